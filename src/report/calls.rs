//! The answer on a tool call, from the permissions, the hooks, the skills and the servers together.

use super::Report;
use crate::conversation::{Conversation, Outcome};
use crate::definitions::{Definition, Kind};
use crate::entry::Verdict;
use crate::hooks::Hook;
use crate::instructions::File;
use crate::json::Node;
use crate::permissions::{Answer, Call, Decision, Extensions, Judge, Skill, split_flag};

impl Report {
    /// The permission that a call gets in the launch folder, whether or not the tool could then do it.
    pub fn can(&self, call: &Call) -> Answer {
        self.answer(&self.judge(), call)
    }

    /// How each call of one conversation ends, and what it attaches. Whatever asks is declined.
    pub fn converse(&self, calls: &[Call]) -> Vec<(Outcome, Vec<File>)> {
        let at_start = self.judge();
        let mut conversation = Conversation::new(&at_start, self.at_launch());
        calls.iter().map(|call| conversation.make(call, |judge| self.answer(judge, call).decision)).collect()
    }

    fn answer(&self, judge: &Judge<'_>, call: &Call) -> Answer {
        let answer = judge.answer(call);
        let applies = |hook: &&Hook| hook.handler.text("if").is_none_or(|rule| judge.meets(rule, call));
        let guards: Vec<_> = self.hooks().guarding(&call.tool).filter(applies).collect();
        let fixed = guards
            .iter()
            .filter_map(|hook| Some((hook.fixed_decision(&call.tool)?, hook)))
            .max_by_key(|(decision, _)| *decision);
        let prevails =
            |decision| decision > answer.decision || (decision == Decision::Allow && judge.can_be_waived(call));
        if let Some((decision, hook)) = fixed.filter(|(decision, _)| prevails(*decision)) {
            let reason = format!("The `PreToolUse` hook at `{}` always answers {}.", hook.place, decision.name());
            return Answer { decision, reason, change: None, ..answer };
        }
        if answer.decision == Decision::Deny {
            return answer;
        }
        let places: Vec<_> = guards.iter().map(|hook| &hook.place).collect();
        let power = if answer.decision == Decision::Allow {
            "block it"
        } else {
            "block it, or waive a question that no rule asks for"
        };
        let note =
            format!("A `PreToolUse` hook ({}) sees the call first, and can {power}.", crate::wording::sample(&places));
        Answer { hooks_note: (!guards.is_empty()).then_some(note), ..answer }
    }
}

fn rules_in<'a>(skill: &'a Definition, field: &str) -> Vec<&'a str> {
    let texts = skill.field(field).into_iter().flat_map(|node| node.strings().chain(node.as_str()));
    texts.flat_map(split_flag).collect()
}

impl Extensions for Report {
    fn server_verdicts(&self) -> Vec<(&str, &Verdict)> {
        self.servers().all.iter().map(|server| (server.name.as_str(), &server.verdict)).collect()
    }

    fn skill(&self, name: &str) -> Option<Skill<'_>> {
        let skills = self.definitions().all.iter().filter(|found| matches!(found.kind, Kind::Skill | Kind::Command));
        let named = skills.filter(|skill| skill.identity == name || skill.name == name);
        let skill = named.min_by_key(|skill| (!skill.verdict.acts(), !skill.is_offered))?;
        // The model is not told of a plugin's skill that has no description, and can still call it.
        let is_only_unlisted = skill.plugin.is_some() && skill.field("disable-model-invocation").is_none();
        let has_hooks = skill
            .field("hooks")
            .map(Node::to_value)
            .is_some_and(|hooks| hooks.as_object().is_some_and(|events| !events.is_empty()));
        let lists_tools =
            ["allowed-tools", "disallowed-tools"].into_iter().find(|field| !rules_in(skill, field).is_empty());
        Some(Skill {
            names: [&skill.identity, &skill.name],
            is_callable: skill.verdict.acts() && (skill.is_offered || is_only_unlisted),
            weighty_field: lists_tools.or(has_hooks.then_some("hooks")),
            grants: rules_in(skill, "allowed-tools"),
        })
    }
}
