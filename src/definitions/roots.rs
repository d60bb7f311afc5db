//! The folders that each kind of definition is read from.

use super::{Definition, Kind};
use crate::collections::IndexSet;
use crate::entry::{Scope, Source, Verdict};
use crate::json::Node;
use crate::markdown::files_below;
use crate::path::AbsPath;
use crate::plugins::Plugin;
use crate::settings::Settings;

pub struct Root {
    pub source: Source,
    /// A folder, or for a plugin possibly one file.
    pub path: AbsPath,
    /// The id and the name of its plugin.
    pub plugin: Option<(String, String)>,
    /// The name that a plugin's manifest gives to the one command in it.
    pub name: Option<String>,
    /// Why nothing in it loads.
    pub bar: Option<Verdict>,
}

impl Root {
    /// Each file in it, with its path from the root.
    pub fn files(&self, settings: &Settings) -> Vec<(AbsPath, String)> {
        let machine = &settings.site.machine;
        if machine.is_file(&self.path) {
            return vec![(self.path.clone(), self.path.name().to_owned())];
        }
        let named = |path: AbsPath| (path.clone(), path.below(&self.path).unwrap_or_default().to_owned());
        let is_own_agents = self.plugin.is_none() && self.path.name() == Kind::Agent.folder();
        let is_searched =
            |(_, inside): &(AbsPath, String)| is_own_agents || !inside.split('/').any(|name| name == "node_modules");
        files_below(machine, &self.path).into_iter().map(named).filter(is_searched).collect()
    }

    pub fn read(&self, settings: &Settings, kind: Kind, name: &str, path: &AbsPath) -> Definition {
        let mut definition = Definition::read(&settings.site, kind, &self.prefixed(name), self.source, path);
        definition.plugin = self.plugin.as_ref().map(|(id, _)| id.clone());
        definition.verdict = self.bar.clone().unwrap_or(definition.verdict);
        definition
    }

    pub fn prefixed(&self, name: &str) -> String {
        let prefix = self.plugin.as_ref().map(|(_, plugin)| format!("{plugin}:")).unwrap_or_default();
        [&prefix, name.strip_prefix(&prefix).unwrap_or(name)].concat()
    }
}

pub fn not_read(reason: impl Into<String>) -> Verdict {
    Verdict::ignored("not read", reason)
}

fn bar(settings: &Settings, kind: Kind, scope: Scope) -> Option<Verdict> {
    let lock = match kind {
        Kind::Agent => settings.plugin_only_lock("agents"),
        Kind::Skill | Kind::Command => settings.plugin_only_lock("skills"),
        Kind::OutputStyle => None,
    };
    let off = settings.minimal_mode().map(|claim| claim.switched_off());
    off.or_else(|| settings.site.flags().exclusion(scope)).or(lock.filter(|_| scope != Scope::Managed))
}

pub struct Roots<'a> {
    pub settings: &'a Settings,
    pub kind: Kind,
}

impl Roots<'_> {
    fn root(&self, scope: Scope, path: AbsPath) -> Root {
        Root { source: scope.into(), path, plugin: None, name: None, bar: bar(self.settings, self.kind, scope) }
    }

    fn in_project(&self, folder: &AbsPath) -> Root {
        self.root(Scope::Project, folder.child(".claude").child(self.kind.folder()))
    }

    pub fn managed(&self) -> Root {
        self.root(Scope::Managed, self.settings.site.machine.managed_folder.child(".claude").child(self.kind.folder()))
    }

    pub fn user(&self) -> Root {
        self.root(Scope::User, self.settings.config_folder.child(self.kind.folder()))
    }

    /// Closest first, up to the repository's top, and never the home folder.
    pub fn project(&self) -> Vec<Root> {
        let (site, machine) = (&self.settings.site, &self.settings.site.machine);
        let is_reached = |folder: &AbsPath| {
            *folder != machine.home
                && site.repository.as_ref().is_none_or(|repository| folder.is_within(&repository.top))
        };
        let mut roots: Vec<_> =
            site.cwd.ancestors().take_while(is_reached).map(|folder| self.in_project(&folder)).collect();
        let lacks_own = |repository: &&crate::machine::git::Repository| {
            repository.is_worktree() && !machine.is_folder(&self.in_project(&repository.top).path)
        };
        roots.extend(site.repository.as_ref().filter(lacks_own).map(|repository| self.in_project(&repository.main)));
        roots
    }

    pub fn added(&self) -> Vec<Root> {
        let site = &self.settings.site;
        let own: Vec<_> = self.project().into_iter().map(|root| root.path).collect();
        site.flags()
            .all("--add-dir")
            .map(|folder| self.in_project(&site.expand(folder)))
            .filter(|root| !own.contains(&root.path))
            .collect()
    }

    /// A manifest's `skills` add to the usual folder; its other lists replace it.
    pub fn of_plugins(&self, plugins: &[Plugin]) -> Vec<Root> {
        let member = if self.kind == Kind::OutputStyle { "outputStyles" } else { self.kind.folder() };
        let mut roots = Vec::new();
        for (plugin, folder) in plugins.iter().filter_map(|plugin| Some((plugin, plugin.root.as_ref()?))) {
            let listed = plugin.listed(member);
            let usual = folder.child(self.kind.folder());
            let is_one_skill = self.kind == Kind::Skill
                && listed.is_none()
                && !self.settings.site.machine.is_folder(&usual)
                && self.settings.site.machine.is_file(&folder.child("SKILL.md"));
            let usual = (listed.is_none() || (self.kind == Kind::Skill && !plugin.shares_root))
                .then(|| if is_one_skill { folder.clone() } else { usual });
            let named = plugin.manifest.iter().filter_map(|manifest| manifest.get(member)).flat_map(Node::members);
            let named =
                named.filter_map(|(name, command)| Some((folder.join(command.text("source")?), Some(name.to_owned()))));
            let bar = (!plugin.verdict.acts())
                .then(|| Verdict::ignored("plugin off", format!("Its plugin is off. {}", plugin.verdict.reason)));
            let paths: IndexSet<_> = usual.into_iter().chain(listed.into_iter().flatten()).collect();
            roots.extend(paths.into_iter().map(|path| (path, None)).chain(named).map(|(path, name)| Root {
                name,
                source: Source::Plugin,
                path,
                plugin: Some((plugin.id.clone(), plugin.name.clone())),
                bar: bar.clone(),
            }));
        }
        roots
    }

    /// Folders that people take for this kind's.
    pub fn near_misses(&self) -> Vec<Root> {
        let (site, folder) = (&self.settings.site, self.kind.folder());
        if !site.launch.seeks_strays {
            return Vec::new();
        }
        let singular = folder.trim_end_matches('s');
        let reason = format!("Claude Code reads {}s from `.claude/{folder}` only.", self.kind.noun());
        let candidates = [
            (Scope::Project, site.cwd.child(".claude").child(singular)),
            (Scope::User, self.settings.config_folder.child(singular)),
            (Scope::Managed, site.machine.managed_folder.child(folder)),
        ];
        let shared = Root {
            bar: Some(Verdict::ignored("other tool", "Nothing in `.agents` loads in Claude Code.")),
            ..self.root(Scope::Project, site.cwd.child(".agents").child(folder))
        };
        let misses =
            candidates.into_iter().map(|(scope, path)| Root { bar: Some(not_read(&reason)), ..self.root(scope, path) });
        misses.chain([shared]).filter(|root| !site.machine.is_link(&root.path)).collect()
    }
}
