//! Hooks so simple that their answer can be read off their command.

use serde_json::Value;

use super::{Hook, matcher};
use crate::permissions::Decision;

impl Hook {
    /// What it answers to any call of `tool`: it plainly ends in exit status 2, or only prints a decision.
    pub fn fixed_decision(&self, tool: &str) -> Option<Decision> {
        let is_on = |member| self.handler.get(member).is_some_and(|switch| switch.as_bool() == Some(true));
        let is_awaited = self.handler.text("type") == Some("command") && !is_on("async") && !is_on("asyncRewake");
        if !is_awaited || !matcher::fires(&self.matcher, tool)? {
            return None;
        }
        let steps: Vec<_> = self.command.split([';', '\n']).flat_map(|step| step.split("&&")).map(str::trim).collect();
        let (last, before) = steps.split_last()?;
        if *last == "exit 2" && before.iter().all(|step| step.starts_with("echo ") && !step.contains('|')) {
            return Some(Decision::Deny);
        }
        let printed =
            self.command.trim().strip_prefix("echo '")?.strip_suffix('\'').filter(|text| !text.contains('\''))?;
        let output = &serde_json::from_str::<Value>(printed).ok()?["hookSpecificOutput"];
        let decisions = [Decision::Allow, Decision::Ask, Decision::Deny];
        decisions
            .into_iter()
            .find(|decision| output["hookEventName"] == "PreToolUse" && output["permissionDecision"] == decision.name())
    }
}
