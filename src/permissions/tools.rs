//! Which tools a launch has at all.

use super::judge::Judge;
use super::known::KNOWN;
use super::syntax::{Behavior, Spec, split_flag};
use super::wildcard;
use crate::machine::Platform;

const TOOLS_THAT_REACH_OUT: [&str; 2] = ["Bash", "WebFetch"];
const SEARCH_TOOLS: [&str; 2] = ["Glob", "Grep"];

/// The tools of the agent that runs the main thread.
#[derive(Default)]
pub struct ToolLimits {
    /// With none, all.
    pub only: Option<Vec<String>>,
    pub never: Vec<String>,
}

impl ToolLimits {
    fn admit(&self, tool: &str) -> bool {
        let is_named = |names: &Vec<String>| {
            names.iter().any(|name| wildcard::matches(name.split('(').next().unwrap_or(name), tool))
        };
        self.only.as_ref().is_none_or(is_named) && !is_named(&self.never)
    }
}

impl Judge<'_> {
    /// Why the launch lacks a tool, as a sentence.
    pub(super) fn absence_of(&self, tool: &str) -> Option<String> {
        let (settings, is_built_in) = (self.settings, !tool.starts_with("mcp__"));
        let flags = settings.site.flags();
        let is_listed = flags.all("--tools").flat_map(split_flag).any(|name| name == tool || name == "default");
        let bare = settings.minimal_mode().filter(|_| settings.safe_mode().is_none());
        if KNOWN.retired_tools.contains(&tool) {
            Some(format!("Claude Code no longer has a tool `{tool}`."))
        } else if is_built_in && flags.has("--tools") && !is_listed {
            Some(format!("`--tools` leaves `{tool}` out of this launch."))
        } else if flags.has("--restricted") && !flags.has("--tools") && TOOLS_THAT_REACH_OUT.contains(&tool) {
            Some(format!("`--restricted` leaves `{tool}` out of this launch, unless `--tools` names it."))
        } else if let Some(claim) = bare.filter(|_| is_built_in && !KNOWN.tools_when_bare.contains(&tool)) {
            Some(format!("{} leaves `{tool}` out of this launch.", claim.phrase))
        } else if !self.main_agent_tools.admit(tool) {
            Some(format!("The main thread's agent has no `{tool}`."))
        } else {
            (SEARCH_TOOLS.contains(&tool) && !self.has_search_tools())
                .then(|| format!("Claude searches through `Bash`, and has `{tool}` only if a flag names it."))
        }
    }

    fn has_search_tools(&self) -> bool {
        let site = &self.settings.site;
        let mut named = site.flags().all("--tools").chain(site.flags().all("--allowedTools")).flat_map(split_flag);
        let denies_bash = self
            .permissions
            .listed()
            .any(|rule| rule.behavior == Behavior::Deny && rule.spec.tool == "Bash" && rule.spec.content.is_none());
        site.machine.platform == Platform::Windows
            || named.any(|name| SEARCH_TOOLS.contains(&Spec::parse(name, Behavior::Allow).tool.as_str()))
            || denies_bash
            || self.absence_of("Bash").is_some()
    }
}
