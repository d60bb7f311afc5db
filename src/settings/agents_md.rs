//! `instructionFiles`: the option of the built-in plugin that loads AGENTS.md, and all that can beat it.

use super::Settings;
use super::fate::Fate;
use super::rivals::Ruling;
use super::validate::check_value;
use crate::catalog::{CATALOG, NEWER_PLUGIN_ID, OLDER_PLUGIN_ID, option_key};
use crate::entry::{Entry, Place, Source, Verdict};
use crate::json::{Key, Node, Origin};
use crate::problem::Code;
use crate::release::Gate;
use crate::site::quoted;

pub const OPTION: &str = "instructionFiles";
const OLDER_OPTION: &str = "projectInstructions";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InstructionFiles {
    #[default]
    ClaudeOrAgents,
    Both,
    ClaudeOnly,
    ManagedOnly,
}

impl InstructionFiles {
    /// Each value, its name, and its name under `projectInstructions`.
    const NAMES: [(Self, &str, &str); 4] = [
        (Self::ClaudeOrAgents, "claude-md-or-agents-md", "agents-fallback"),
        (Self::Both, "claude-md-and-agents-md", "both"),
        (Self::ClaudeOnly, "claude-md", "claude"),
        (Self::ManagedOnly, "managed-only", "none"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    fn named(node: &Node) -> Option<Self> {
        Self::NAMES.iter().find(|(_, name, _)| node.as_str() == Some(name)).map(|(value, ..)| *value)
    }

    fn named_the_older_way(node: &Node) -> Self {
        Self::NAMES.iter().find(|(.., name)| node.as_str() == Some(name)).map_or(Self::ClaudeOnly, |(value, ..)| *value)
    }
}

/// The value in effect, and what set it.
#[derive(Clone, Debug, Default)]
pub struct AgentsMd {
    pub mode: InstructionFiles,
    /// The `enabledPlugins` entry that switches the plugin off.
    pub disabled_by: Option<Origin>,
    /// The `projectInstructions` entry that decides.
    pub older_option: Option<Origin>,
    /// Why the mode is what it is, as a clause.
    pub cause: String,
}

impl Settings {
    /// The ids that this release reads, weakest first.
    pub fn plugin_ids(&self) -> &'static [&'static str] {
        if self.site.has(Gate::NewerPluginId) { &[OLDER_PLUGIN_ID, NEWER_PLUGIN_ID] } else { &[OLDER_PLUGIN_ID] }
    }

    /// The scope decides first, and then the newer id. Marks the losers and returns the winner.
    fn across_ids(&mut self, key_for: impl Fn(&str) -> Key) -> Option<Node> {
        let mut found = Vec::new();
        for id in [OLDER_PLUGIN_ID, NEWER_PLUGIN_ID] {
            found.extend(
                self.loaded().filter_map(|file| Some((file.scope, id, file.accepted.at(&key_for(id))?.clone()))),
            );
        }
        found.sort_by_key(|(scope, ..)| *scope);
        for (_, id, node) in found.extract_if(.., |(_, id, _)| !self.plugin_ids().contains(id)).collect::<Vec<_>>() {
            let reason = format!(
                "Claude Code {} reads only the id `{OLDER_PLUGIN_ID}`; `{id}` needs {}.",
                self.site.release,
                Gate::NewerPluginId.since()
            );
            self.fates
                .overrule(node.origin, Fate::problem(Code::NeedsNewerRelease, Verdict::ignored("too new", reason)));
        }
        let (winning_scope, winning_id, winner) = found.pop()?;
        for (scope, id, node) in found.into_iter().filter(|(_, id, _)| *id != winning_id) {
            let place = self.place(winner.origin);
            let why = if scope == winning_scope {
                format!(", since the newer plugin id beats `{id}`")
            } else {
                String::new()
            };
            self.fates.overrule(node.origin, Verdict::overridden(format!("The value at `{place}` wins{why}.")));
        }
        Some(winner)
    }

    pub(super) fn apply_agents_md(&mut self) {
        let switch = self.across_ids(|id| Key::of(["enabledPlugins", id])).filter(|node| node.as_bool() == Some(false));
        let newer = self.across_ids(|id| option_key(id, OPTION));
        let older = self.across_ids(|id| option_key(id, OLDER_OPTION));
        if let Some(node) = &newer {
            self.check_choice(node);
        }
        let chosen = newer.as_ref().and_then(InstructionFiles::named).unwrap_or_default();
        let deciding_older = older.as_ref().filter(|node| {
            chosen == InstructionFiles::default() && InstructionFiles::named_the_older_way(node) != chosen
        });

        let at = |node: &Node| self.place(node.origin);
        let (mode, cause, overruled) = if !self.site.has(Gate::AgentsMd) {
            let server = if self.site.has(Gate::AgentsMdBehindServerFlag) {
                ", unless Anthropic's servers switch it on"
            } else {
                ""
            };
            let cause = format!(
                "Claude Code {} does not read AGENTS.md{server}; {} does",
                self.site.release,
                Gate::AgentsMd.since()
            );
            (InstructionFiles::ClaudeOnly, cause, Some((Code::NeedsNewerRelease, Source::Default, Place::default())))
        } else if let Some(node) = &switch {
            let cause = format!("`enabledPlugins` at `{}` switches off the plugin that loads AGENTS.md", at(node));
            (
                InstructionFiles::ClaudeOnly,
                cause,
                Some((Code::AgentsMdOptionBeaten, self.scope_of(node).into(), at(node))),
            )
        } else if let Some(node) = deciding_older {
            let cause = format!("the older `{OLDER_OPTION}` at `{}` is {}", at(node), quoted("", &node.to_value()));
            (
                InstructionFiles::named_the_older_way(node),
                cause,
                Some((Code::AgentsMdOptionBeaten, self.scope_of(node).into(), at(node))),
            )
        } else {
            let set_at = newer.as_ref().map_or_else(|| "by default".to_owned(), |node| format!("at `{}`", at(node)));
            (chosen, format!("`{OPTION}` is `{}` {set_at}", chosen.name()), None)
        };

        if let (Some(node), None) = (&older, deciding_older.filter(|_| switch.is_none())) {
            self.fates.mark(node.origin, Verdict::overridden(format!("It has no say here: {cause}.")));
        }
        let mut outside = Vec::new();
        if let Some((code, source, place)) = overruled {
            let reason =
                format!("{}, so the value in effect is `{}`.", crate::wording::capitalised(&cause), mode.name());
            if let Some(node) = newer.as_ref().filter(|_| chosen != mode) {
                self.fates.mark(node.origin, Fate::problem(code, Verdict::ignored("beaten", &reason)));
            }
            outside.push(Entry::new(source, mode.name(), place, Verdict::effective(reason)));
        }
        self.rulings.insert(option_key(NEWER_PLUGIN_ID, OPTION), Ruling { value: mode.name().into(), outside });
        if let Some(node) = &older {
            self.rulings.insert(
                option_key(NEWER_PLUGIN_ID, OLDER_OPTION),
                Ruling { value: node.to_value(), outside: Vec::new() },
            );
        }
        let older_option = deciding_older.map(|node| node.origin);
        self.agents_md = AgentsMd { mode, disabled_by: switch.map(|node| node.origin), older_option, cause };
    }

    /// An invalid winner means the default, not the next scope's value.
    fn check_choice(&mut self, node: &Node) {
        let (shape, value) = (&CATALOG.plugin_options[OPTION], node.to_value());
        if let Err(fault) = check_value(&option_key(NEWER_PLUGIN_ID, OPTION), &value, shape) {
            let older_name =
                InstructionFiles::NAMES.iter().find(|(.., name)| value == *name).map(|(_, name, _)| (*name).into());
            let verdict =
                Verdict::rejected("invalid", format!("{}, so the default applies.", fault.trim_end_matches('.')));
            self.fates.mark(
                node.origin,
                Fate::problem(Code::ValueDropped, verdict).corrected(older_name.or_else(|| shape.correction(&value))),
            );
        }
    }
}
