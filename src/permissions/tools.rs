//! Which tools a launch has at all.

use super::judge::Judge;
use super::known::KNOWN;
use super::syntax::{Behavior, Spec, current_name, split_flag};
use super::wildcard;
use crate::machine::Platform;

const POWERSHELL_SWITCH: &str = "CLAUDE_CODE_USE_POWERSHELL_TOOL";
const TASKS_SWITCH: &str = "CLAUDE_CODE_ENABLE_TASKS";
const TASK_TOOLS_SWITCH: &str = "CLAUDE_CODE_ENABLE_TODO_TOOLS";

/// The tools of the agent that runs the main thread.
#[derive(Clone, Default)]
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
        if !self.main_agent_tools.admit(tool) {
            Some(format!("The main thread's agent has no `{tool}`."))
        } else if tool.starts_with("mcp__") {
            self.bar_on_its_server(tool)
        } else {
            self.left_out_by_a_flag(tool).or_else(|| self.not_offered(tool))
        }
    }

    /// Whether the model is never shown the tool: the launch lacks it, or a bare deny rule removes it.
    pub fn hides(&self, tool: &str) -> bool {
        self.absence_of(tool).is_some() || self.denies_outright(tool)
    }

    fn denies_outright(&self, tool: &str) -> bool {
        let mut denials = self.permissions.listed().filter(|rule| rule.behavior == Behavior::Deny);
        denials.any(|rule| rule.spec.content.is_none() && rule.names_tool(tool))
    }

    fn left_out_by_a_flag(&self, tool: &str) -> Option<String> {
        let (settings, flags) = (self.settings, self.settings.site.flags());
        let is_listed =
            flags.all("--tools").flat_map(split_flag).any(|name| current_name(name) == tool || name == "default");
        let bare = settings.minimal_mode().filter(|_| settings.safe_mode().is_none());
        if flags.has("--tools") && !is_listed {
            Some(format!("`--tools` leaves `{tool}` out of this launch."))
        } else if flags.has("--restricted") && !flags.has("--tools") && KNOWN.tools_not_when_restricted.contains(&tool)
        {
            Some(format!("`--restricted` leaves `{tool}` out of this launch, unless `--tools` names it."))
        } else if flags.last("--permission-prompts") == Some("none") && KNOWN.tools_for_a_person.contains(&tool) {
            Some(format!("`--permission-prompts none` leaves `{tool}` out of this launch."))
        } else {
            let claim = bare.filter(|_| !KNOWN.tools_when_bare.contains(&tool))?;
            Some(format!("{} leaves `{tool}` out of this launch.", claim.phrase))
        }
    }

    /// The tools that only some launches have.
    fn not_offered(&self, tool: &str) -> Option<String> {
        let settings = self.settings;
        let is_windows = settings.site.machine.platform == Platform::Windows;
        match tool {
            _ if KNOWN.retired_tools.contains(&tool) => Some(format!("Claude Code no longer has a tool `{tool}`.")),
            _ if KNOWN.task_tools.contains(&tool) => self.want_of_task_tool(tool),
            "Glob" | "Grep" if !is_windows && !self.is_named_in_a_flag(&["Glob", "Grep"]) && !self.hides("Bash") => {
                Some(format!("Claude searches through `Bash`, and has `{tool}` only if a flag names it."))
            }
            "PowerShell" if !is_windows && !settings.environment.is_on(POWERSHELL_SWITCH) => {
                Some(format!("Outside Windows, Claude has `{tool}` only with `{POWERSHELL_SWITCH}`."))
            }
            _ => None,
        }
    }

    fn want_of_task_tool(&self, tool: &str) -> Option<String> {
        let environment = &self.settings.environment;
        let has_a_plain_list = environment.get(TASKS_SWITCH).and_then(|variable| variable.switch()) == Some(false);
        if !(self.model_is_among(&KNOWN.models_with_task_tools)
            || environment.is_on(TASK_TOOLS_SWITCH)
            || self.is_named_in_a_flag(&KNOWN.task_tools))
        {
            Some(format!("This model has `{tool}` only with `{TASK_TOOLS_SWITCH}`, or if a flag names it."))
        } else {
            (has_a_plain_list != (tool == "TodoWrite")).then(|| {
                format!("`TodoWrite` takes the place of the other task tools exactly when `{TASKS_SWITCH}` is off.")
            })
        }
    }

    /// Whether the model may change a file only after it has read it, wherever the file is.
    pub fn model_must_read_first(&self) -> bool {
        self.model_is_among(&KNOWN.models_that_must_read_first)
    }

    fn model_is_among(&self, names: &[&str]) -> bool {
        self.settings.model.as_ref().is_some_and(|id| names.iter().any(|name| id.contains(name)))
    }

    fn is_named_in_a_flag(&self, tools: &[&str]) -> bool {
        let flags = self.settings.site.flags();
        let mut named = flags.all("--tools").chain(flags.all("--allowedTools")).flat_map(split_flag);
        named.any(|name| tools.contains(&Spec::parse(name, Behavior::Allow).tool.as_str()))
    }
}
