//! Decides one tool call.

use super::call::Call;
use super::extensions::Extensions;
use super::finding::{Decision, Finding, first};
use super::known::KNOWN;
use super::mode::{Mode, has_a_model_judge};
use super::rules::Rule;
use super::syntax::Behavior;
use super::tools::ToolLimits;
use super::{Access, Permissions, paths};
use crate::path::AbsPath;
use crate::settings::Settings;

#[derive(Clone)]
pub struct Judge<'a> {
    pub settings: &'a Settings,
    pub permissions: &'a Permissions,
    pub extensions: &'a dyn Extensions,
    /// Auto memory is writable although it is outside.
    pub memory_folder: Option<AbsPath>,
    pub main_agent_tools: ToolLimits,
    /// Where the shell is. Relative paths and rules start there.
    pub folder: AbsPath,
    /// Until a command has run, Claude Code does not know the shell's variables.
    pub has_run_a_command: bool,
}

impl<'a> Judge<'a> {
    /// One finding for each part of a command; one in all for any other call.
    pub fn decide(&self, call: &Call) -> Vec<Finding<'a>> {
        let text = call.subject();
        if let Some(why) = self.absence_of(&call.tool) {
            return vec![Finding::new(text, Decision::Deny, why)];
        }
        let general = self.general_rules(call);
        let findings = match call.access() {
            _ if call.is_command() => self.command(text, &general),
            Some(access) => vec![self.file_call(call.searched(), access, general)],
            None if call.tool == "Skill" => vec![self.skill_call(text, general)],
            None => vec![self.other_call(call, general)],
        };
        findings.into_iter().map(|finding| self.in_mode(call, finding)).collect()
    }

    /// The rules that match whatever the call's files and commands are. What restricts `Bash` restricts `Monitor`.
    pub(super) fn general_rules(&self, call: &Call) -> Vec<&'a Rule> {
        let restricts_commands = |rule: &Rule| rule.behavior != Behavior::Allow && rule.spec.tool == "Bash";
        let applies = |rule: &Rule| rule.names_tool(&call.tool) || (call.is_command() && restricts_commands(rule));
        self.permissions.listed().filter(|rule| applies(rule) && rule.matches_generally(call)).collect()
    }

    pub(super) fn mode(&self) -> Mode {
        self.permissions.mode
    }

    /// `auto` asks its model only about what `acceptEdits` would not allow.
    pub(super) fn accepts_edits(&self) -> bool {
        matches!(self.mode(), Mode::AcceptEdits | Mode::Auto)
    }

    /// What the mode makes of a question.
    fn in_mode(&self, call: &Call, finding: Finding<'a>) -> Finding<'a> {
        let settings = self.settings;
        let never_asks = self.mode() == Mode::DontAsk
            || settings.is_on("permissions.denyInsteadOfPrompting")
            || settings.site.flags().last("--permission-prompts") == Some("none");
        let is_planned_write = self.mode() == Mode::Plan
            && call.access() == Some(Access::Write)
            && paths::protected_name(&self.expand(call.subject())).is_none();
        let goes_to_a_model = finding.rule.is_none()
            && !is_planned_write
            && !KNOWN.tools_that_always_ask.contains(&call.tool.as_str())
            && has_a_model_judge(settings, self.mode());
        let (decision, consequence) = match finding.decision {
            Decision::Ask if goes_to_a_model && call.access() == Some(Access::Read) => {
                (Decision::Allow, format!("In `{}` mode a read passes anyway.", self.mode().name()))
            }
            Decision::Ask if goes_to_a_model => {
                (Decision::Unknown, format!("In `{}` mode a model then decides.", self.mode().name()))
            }
            Decision::Ask if never_asks => {
                (Decision::Deny, "This launch denies whatever it would have to ask about.".to_owned())
            }
            _ => return finding,
        };
        Finding { decision, reason: format!("{} {consequence}", finding.reason), ..finding }
    }

    /// The deny or ask rule among `matched`, or else what `bypassPermissions` says.
    pub(super) fn restriction(&self, text: &str, matched: &[&'a Rule]) -> Option<Finding<'a>> {
        let by_rule = first(matched, Behavior::Deny)
            .or_else(|| first(matched, Behavior::Ask))
            .map(|rule| Finding::by_rule(text, rule));
        let bypassed =
            || Finding::new(text, Decision::Allow, "`bypassPermissions` allows whatever no deny or ask rule stops.");
        by_rule.or_else(|| (self.mode() == Mode::BypassPermissions).then(bypassed))
    }

    fn other_call(&self, call: &Call, matched: Vec<&'a Rule>) -> Finding<'a> {
        let (tool, text) = (call.tool.as_str(), call.subject());
        let restriction = self.restriction(text, &matched);
        let finding = if KNOWN.tools_that_always_ask.contains(&tool) {
            let asks = || Finding::asks_firmly(text, "Asking is what this tool does.");
            restriction.filter(|finding| finding.rule.is_some()).unwrap_or_else(asks)
        } else {
            let allowed = || first(&matched, Behavior::Allow).map(|rule| Finding::by_rule(text, rule));
            restriction.or_else(allowed).unwrap_or_else(|| unruled(call, has_a_model_judge(self.settings, self.mode())))
        };
        let reason = match self.want_of_a_server(tool) {
            Some(caveat) => format!("{} {caveat}", finding.reason),
            None => finding.reason,
        };
        Finding { matched, reason, ..finding }
    }
}

/// A call that names no file, command or skill, and that no rule matches.
fn unruled(call: &Call, is_judged_by_a_model: bool) -> Finding<'static> {
    let (tool, text) = (call.tool.as_str(), call.subject());
    let schedules = KNOWN.tools_that_schedule.contains(&tool);
    if KNOWN.tools_that_never_ask.contains(&tool) || (schedules && !is_judged_by_a_model) {
        Finding::new(text, Decision::Allow, format!("`{tool}` needs no permission."))
    } else if tool == "WebFetch" {
        unruled_fetch(text, &call.host().unwrap_or_default())
    } else if schedules || KNOWN.tools_that_need_a_rule.contains(&tool) || tool.starts_with("mcp__") {
        Finding::unallowed(text, format!("No rule allows `{tool}`."), tool.to_owned())
    } else {
        let reason = format!("No rule matches, and Precedent does not know whether `{tool}` asks.");
        Finding::new(text, Decision::Unknown, reason)
    }
}

fn unruled_fetch(url: &str, host: &str) -> Finding<'static> {
    let finding = Finding::unallowed(url, format!("No rule allows `{host}`."), format!("WebFetch(domain:{host})"));
    if !host.contains(char::is_alphabetic) || host == "localhost" || host.split('.').any(|label| label == "example") {
        return finding;
    }
    let reason =
        format!("{} It asks unless the host is on Claude Code's own list of documentation sites.", finding.reason);
    Finding { decision: Decision::Unknown, reason, ..finding }
}
