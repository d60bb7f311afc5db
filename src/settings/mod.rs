//! The five scopes of settings: found, validated, merged, and judged entry by entry.

pub mod agents_md;
mod aws_pairs;
mod discover;
mod environment;
mod explain;
mod fate;
mod file;
mod global;
mod managed;
mod merge;
mod model;
mod near_misses;
mod problems;
mod providers;
mod refusals;
mod rivals;
mod rows;
mod sandbox;
mod scope;
mod special_cases;
mod switches;
mod unknown_keys;
mod validate;

use serde_json::Value;

pub use environment::{Environment, Variable};
pub use fate::{Fate, Fates, Fault, Findings};
pub use file::{Absence, Damage, Location, MAX_SETTINGS_BYTES, Screen, SettingsFile};
pub use global::{GlobalConfig, Trust};
pub use providers::PROVIDERS;
pub use refusals::refusal;
pub use rivals::{Claim, Ruling};
pub use rows::{Listing, Mark, SettingRow, Written, key_subject};
pub use scope::wrong_scope_reason;
pub use validate::{Validator, check_value, unknown_key};

use crate::collections::IndexMap;
use crate::entry::{Place, Scope, Verdict};
use crate::json::{Key, Node, Origin};
use crate::machine::Delivery;
use crate::path::AbsPath;
use crate::problem::Problem;
use crate::site::Site;
use agents_md::AgentsMd;
use merge::{Loss, View};

pub struct Settings {
    pub site: Site,
    /// `~/.claude`, or where `CLAUDE_CONFIG_DIR` moves it.
    pub config_folder: AbsPath,
    pub global: GlobalConfig,
    pub trust: Trust,
    pub fates: Fates,
    pub environment: Environment,
    pub agents_md: AgentsMd,
    /// The id of the model that the launch starts with; none if the model lists rule all out.
    pub model: Option<String>,
    /// The main thread's agent, where only a plugin names one.
    pub plugin_agent: Option<Claim>,
    /// The tools for which the main thread's agent adds a deny rule.
    pub agent_denials: Vec<Claim>,
    pub rulings: IndexMap<Key, Ruling>,
    /// Problems that belong to a flag or variable, not to an entry of a file.
    pub launch_problems: Vec<Problem>,
    /// By id.
    files: Vec<SettingsFile>,
    /// The merged values that act.
    acting: Node,
}

impl Settings {
    /// Everything but the model, which `apply_model` decides once the main thread's agent is known.
    pub fn resolve(site: Site, screens: &[Screen]) -> Self {
        let discover::Discovery { files, fates, config_folder } = discover::discover(&site, screens);
        let global = GlobalConfig::load(&site);
        let mut settings = Self {
            trust: global.trust(&site),
            site,
            config_folder,
            global,
            fates,
            environment: Environment::default(),
            agents_md: AgentsMd::default(),
            model: None,
            plugin_agent: None,
            agent_denials: Vec::new(),
            rulings: IndexMap::default(),
            launch_problems: Vec::new(),
            files,
            acting: Node::empty_map(Origin::default()),
        };
        settings.apply_suggestions();
        settings.apply_limits();
        settings.drop_closed_asks();
        settings.apply_environment();
        settings.apply_merge();
        settings.apply_rivals();
        settings.apply_agents_md();
        settings
    }

    fn apply_merge(&mut self) {
        let merged = merge::merge(self, View::Acting);
        self.acting = merged.tree;
        for (loser, winner, loss) in merged.losses {
            let place = self.place(winner);
            let reason = match loss {
                Loss::Outranked => format!("The value at `{place}` wins."),
                Loss::Stricter => format!("The stricter value at `{place}` wins, whatever its scope."),
                Loss::ProjectCannotUndo => format!("A project's shared settings cannot undo your value at `{place}`."),
            };
            self.fates.mark(loser, Verdict::overridden(reason));
        }
    }

    /// The cascade as Claude Code itself reports it, with values that never act.
    pub fn merged(&self) -> Value {
        let mut merged = merge::merge(self, View::Reported).tree.to_value();
        if let Some(claim) = &self.plugin_agent {
            merged["agent"] = claim.value.clone();
        }
        merged
    }

    /// Every file that was looked for or found, weakest first.
    pub fn files(&self) -> impl DoubleEndedIterator<Item = &SettingsFile> {
        Scope::ALL.into_iter().flat_map(|scope| self.files.iter().filter(move |file| file.scope == scope))
    }

    /// The files whose values are merged, weakest first.
    pub fn loaded(&self) -> impl DoubleEndedIterator<Item = &SettingsFile> {
        self.files().filter(|file| file.loads())
    }

    /// The strongest file that this launch would read for a scope, whether or not it exists.
    pub fn file_of(&self, scope: Scope) -> Option<&SettingsFile> {
        let is_of_scope =
            |file: &&SettingsFile| file.scope == scope || (file.doubles_as_project && scope == Scope::Project);
        let usual = |file: &&SettingsFile| {
            scope != Scope::Managed
                || file.is_draft
                || (self.site.machine.draft.is_none() && file.delivery == Some(Delivery::Files))
        };
        self.files()
            .rev()
            .filter(is_of_scope)
            .filter(usual)
            .find(|file| matches!(file.absence, None | Some(Absence::Excluded(_))))
    }

    /// The managed files as the one file that would say the same.
    pub fn managed_files_as_one(&self) -> Value {
        merge::written_together(self.loaded().filter(|file| file.delivery == Some(Delivery::Files))).to_value()
    }

    pub fn has_managed(&self) -> bool {
        self.loaded().any(|file| file.scope == Scope::Managed && !file.written.is_empty())
    }

    /// Each loaded file's accepted value of a key, weakest first.
    pub fn each<'a>(&'a self, dotted: &'a str) -> impl DoubleEndedIterator<Item = (&'a SettingsFile, &'a Node)> {
        self.loaded().filter_map(move |file| Some((file, file.accepted.find(dotted)?)))
    }

    /// The merged value of a key, before flags and variables have their say.
    pub fn get(&self, dotted: &str) -> Option<&Node> {
        self.acting.find(dotted)
    }

    pub fn is_on(&self, dotted: &str) -> bool {
        self.get(dotted).and_then(Node::as_bool) == Some(true)
    }

    /// The file in which a settings value was written.
    pub fn file(&self, origin: Origin) -> &SettingsFile {
        &self.files[origin.file as usize]
    }

    pub fn scope_of(&self, node: &Node) -> Scope {
        self.file(node.origin).scope
    }

    /// The place of a value from a settings file or from `~/.claude.json`.
    pub fn place(&self, origin: Origin) -> Place {
        match self.files.get(origin.file as usize) {
            Some(file) => file.place(&self.site, origin.line),
            None => self.site.place(&self.global.path, origin.line),
        }
    }

    /// The file and key under which a value can be edited, unless Precedent never writes that file.
    pub fn address(&self, origin: Origin) -> Option<(&AbsPath, Key)> {
        let file = self.files.get(origin.file as usize)?;
        Some((file.writable_path()?, file.written.key_of(origin)?))
    }
}
