//! Hooks so simple that their answer can be read off their command.

use serde_json::Value;

use super::Hook;
use crate::permissions::Decision;

impl Hook {
    /// What it answers whatever it is given: it plainly ends in exit status 2, or only prints a decision.
    pub fn fixed_decision(&self) -> Option<Decision> {
        if self.handler.text("type") != Some("command") || self.handler.get("async").is_some() {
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
