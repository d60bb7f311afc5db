//! Subagents, skills, plugins, hooks, servers and credentials as lists, and the explanation of one of them.

use super::Report;
use crate::definitions::{Definition, Kind};
use crate::entry::{Entry, Item, Source, Status, Subject, SubjectKind};
use crate::explanation::Explanation;
use crate::json::printed;
use crate::permissions::{Behavior, Call, Decision, quoted_rule};
use crate::plugins::Plugin;
use crate::problem::Fix;
use crate::wording::{count, series, shortened};

impl Report {
    /// Empty for a kind that has a view of its own.
    pub fn items(&self, kind: SubjectKind) -> Vec<Item> {
        match kind {
            SubjectKind::Agent | SubjectKind::Skill => {
                let mut found: Vec<_> =
                    self.definitions().all.iter().filter(|definition| definition.subject().kind == kind).collect();
                found.sort_by_cached_key(|definition| {
                    (definition.kind as usize, definition.source == Source::BuiltIn, definition.name.to_lowercase())
                });
                let no_skill_tool = (kind == SubjectKind::Skill).then(|| self.skill_tool_absence()).flatten();
                found.into_iter().map(|definition| self.definition_item(definition, no_skill_tool.as_deref())).collect()
            }
            SubjectKind::Plugin => self.plugins().iter().map(|plugin| self.plugin_item(plugin)).collect(),
            SubjectKind::Hook => self.hooks().all.iter().map(|hook| hook.item(&self.settings)).collect(),
            SubjectKind::Server => self.servers().all.iter().map(|server| server.item(&self.settings)).collect(),
            SubjectKind::Credential => self.credentials().sources.clone(),
            _ => Vec::new(),
        }
    }

    /// Why the launch has no `Skill` tool, without which the model is told of no skill.
    pub(super) fn skill_tool_absence(&self) -> Option<String> {
        let findings = self.judge().decide(&Call::typed("Skill", ""));
        findings.into_iter().find(|finding| finding.decision == Decision::Deny).map(|finding| finding.reason)
    }

    fn definition_item(&self, definition: &Definition, no_skill_tool: Option<&str>) -> Item {
        let mut item = definition.item(self.site());
        let is_skill = matches!(definition.kind, Kind::Skill | Kind::Command);
        if is_skill
            && item.verdict.acts()
            && let Some(why) = no_skill_tool
        {
            (item.verdict.tag, item.verdict.reason) = ("user only", format!("Only you can call it. {why}"));
        }
        if definition.kind != Kind::Agent || !item.verdict.acts() {
            return item;
        }
        let denies = |rule: &&crate::permissions::Rule| {
            rule.behavior == Behavior::Deny
                && rule.spec.tool == "Agent"
                && rule.spec.content.as_ref().is_none_or(|name| *name == definition.name)
        };
        if self.main_agent().is_some_and(|main| std::ptr::eq(main, definition)) {
            (item.verdict.tag, item.verdict.reason) =
                ("main thread", "It runs the main thread, with its own tools and model.".to_owned());
        } else if let Some(rule) = self.permissions.listed().find(denies) {
            let reason = format!(
                "It loads, but the deny rule {} at `{}` refuses every call to it.",
                quoted_rule(&rule.text),
                rule.place(&self.settings)
            );
            item.verdict = crate::entry::Verdict::ignored("denied", reason);
        }
        item
    }

    fn plugin_item(&self, plugin: &Plugin) -> Item {
        let is_own = |definition: &&Definition| definition.plugin.as_ref() == Some(&plugin.id);
        let defined = [Kind::Agent, Kind::Skill, Kind::Command, Kind::OutputStyle].map(|kind| {
            (
                self.definitions().all.iter().filter(is_own).filter(|definition| definition.kind == kind).count(),
                kind.noun(),
            )
        });
        let is_inside = |file: &Option<crate::path::AbsPath>| {
            file.as_ref().zip(plugin.root.as_ref()).is_some_and(|(file, root)| file.is_within(root))
        };
        let hooks = self.hooks().all.iter().filter(|hook| is_inside(&hook.place.file)).count();
        let servers = self.servers().all.iter().filter(|server| is_inside(&server.place.file)).count();
        let counts =
            defined.into_iter().chain([(hooks, "hook"), (servers, "MCP server")]).filter(|(number, _)| *number > 0);
        Item {
            subject: plugin.subject(),
            group: "Plugins".to_owned(),
            name: plugin.id.clone(),
            summary: series(counts.map(|(number, noun)| count(number, noun)), "and"),
            scope: plugin.source,
            place: plugin.place.clone(),
            verdict: plugin.verdict.clone(),
            fields: serde_json::json!({"folder": plugin.root}),
        }
    }

    pub(super) fn explain_item(&self, subject: &Subject) -> Option<Explanation> {
        let items = self.items(subject.kind);
        let item = items.iter().find(|item| item.subject == *subject)?;
        let headline = match (item.verdict.status, subject.kind) {
            (Status::Effective, SubjectKind::Hook) => "This hook runs.",
            (Status::Effective, SubjectKind::Credential) => "This is sent.",
            (Status::Effective, _) => "This loads.",
            (Status::Unknown, _) => "Cannot tell.",
            (Status::Overridden, _) => "Another one is used.",
            (_, SubjectKind::Hook) => "This hook does not run.",
            _ => "This is not used.",
        };
        let answer = match item.verdict.reason.as_str() {
            "" if item.scope == Source::BuiltIn => "It is built into Claude Code.".to_owned(),
            "" => format!("It comes from `{}`.", item.place),
            reason => reason.to_owned(),
        };
        let is_rival = |other: &&Item| {
            subject.kind == SubjectKind::Credential
                || (other.name == item.name && (subject.kind != SubjectKind::Hook || other.group == item.group))
        };
        let entry =
            |other: &Item| Entry::new(other.scope, other.name.as_str(), other.place.clone(), other.verdict.clone());
        let fields = item.fields.as_object().into_iter().flatten().filter(|(name, value)| {
            !matches!(name.as_str(), "name" | "description") && !value.is_null() && *value != ""
        });
        let fields = fields.map(|(name, value)| {
            format!(
                "{name}: `{}`",
                shortened(&if value.is_string() { printed(value) } else { value.to_string() }, 300).replace('`', "'")
            )
        });
        let title = shortened(&crate::secrets::mask_text(&item.name), 120);
        let mut explanation = Explanation::new(subject.clone(), title, item.verdict.status.into(), headline, answer)
            .described(Some(&item.summary).filter(|summary| !summary.is_empty()))
            .cascade(items.iter().filter(is_rival).map(entry))
            .detail("Fields", fields.collect::<Vec<_>>().join(", "));
        if let Some(definition) = self.definitions().all.iter().find(|definition| definition.subject() == *subject) {
            explanation = definition
                .ignored_fields
                .iter()
                .fold(explanation, |explanation, (_, why)| explanation.detail("Ignored", why.clone()));
        }
        let hook = self.hooks().all.iter().find(|hook| hook.subject == *subject);
        explanation.offers.extend(
            hook.and_then(|hook| hook.removal(&self.settings))
                .map(|change| Fix::new(&subject.id, "Remove this hook", change)),
        );
        let is_relevant = |problem: &&crate::problem::Problem| {
            let is_here = problem.origin.is_some()
                && problem.place == item.place
                && problem.code != crate::problem::Code::PlainTextSecret;
            problem.subject.as_ref() == Some(subject)
                || is_here
                || (item.verdict.status == Status::Rejected && voids(problem, &item.place))
        };
        explanation.problems = self.near_problems().iter().filter(is_relevant).cloned().collect();
        Some(explanation)
    }
}

/// Whether the problem is why the whole file at `place` gives nothing.
pub(super) fn voids(problem: &crate::problem::Problem, place: &crate::entry::Place) -> bool {
    (problem.code.voids_a_file() || problem.code == crate::problem::Code::FileNotRead)
        && problem.place.file.is_some()
        && problem.place.file == place.file
}
