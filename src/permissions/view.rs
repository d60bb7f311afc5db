//! Rules and decisions as people see them.

use serde::Serialize;
use ts_rs::TS;

use super::Permissions;
use super::call::Call;
use super::finding::{Decision, Finding};
use super::judge::Judge;
use super::rules::Rule;
use super::syntax::{Behavior, Spec, quoted_rule};
use crate::change::Change;
use crate::entry::{Entry, Place, Scope, Status, Subject, SubjectKind, Verdict};
use crate::explanation::Explanation;
use crate::json::Key;
use crate::json::splice::Edit;
use crate::problem::Fix;
use crate::settings::Settings;

#[derive(Clone, Debug, Serialize, TS)]
pub struct RuleRow {
    pub subject: Subject,
    pub behavior: Behavior,
    pub rule: String,
    pub scope: Scope,
    #[serde(flatten)]
    pub place: Place,
    #[serde(flatten)]
    pub verdict: Verdict,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Answer {
    pub decision: Decision,
    pub reason: String,
    /// One for each part of a command.
    pub parts: Vec<PartAnswer>,
    /// What hooks can still do to the call, as a sentence.
    pub hooks_note: Option<String>,
    /// The smallest change that would alter the answer.
    pub change: Option<Fix>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PartAnswer {
    pub text: String,
    pub decision: Decision,
    pub reason: String,
    pub rule: Option<RuleRow>,
    /// The rules that match too, and lose.
    pub lost: Vec<RuleRow>,
}

impl Rule {
    pub fn subject(&self) -> Subject {
        Subject::new(SubjectKind::Rule, (self.behavior, &self.text, self.origin.map(|origin| origin.file), self.repeat))
    }

    pub fn row(&self, settings: &Settings) -> RuleRow {
        let verdict = if self.verdict.status == Status::Effective {
            Verdict { tag: "in force", ..self.verdict.clone() }
        } else {
            self.verdict.clone()
        };
        RuleRow {
            subject: self.subject(),
            behavior: self.behavior,
            rule: self.text.clone(),
            scope: self.scope,
            place: self.place(settings),
            verdict,
        }
    }

    fn removal(&self, settings: &Settings) -> Option<Change> {
        settings.address(self.origin?).map(|(file, key)| Change::edit(file, Edit::Remove(key)))
    }
}

impl Permissions {
    pub fn explain(&self, settings: &Settings, rule: &Rule) -> Explanation {
        let cover = self
            .needless
            .iter()
            .find(|(index, _)| std::ptr::eq(&self.rules[*index], rule))
            .map(|(_, by)| &self.rules[*by]);
        let outcome = match rule.behavior {
            Behavior::Deny => "What it matches is denied, whatever any other rule or mode says.",
            Behavior::Ask => "What it matches asks, however narrow an allow rule is.",
            Behavior::Allow => "What it matches is allowed, unless a deny or ask rule matches too.",
        };
        let (headline, answer) = match rule.verdict.status {
            Status::Effective => ("In force.", outcome),
            Status::Unknown => ("Cannot tell.", rule.verdict.reason.as_str()),
            _ => ("This rule does nothing.", rule.verdict.reason.as_str()),
        };
        let copies = self.rules.iter().filter(|other| other.spec == rule.spec);
        let entry = |other: &Rule| {
            Entry::new(
                other.scope,
                format!("{}: {}", other.behavior.name(), other.text),
                other.place(settings),
                other.row(settings).verdict,
            )
        };
        let starts_at = rule.anchor.as_ref().filter(|_| {
            rule.spec.tool != "Bash"
                && rule
                    .spec
                    .content
                    .as_deref()
                    .is_some_and(|path| super::paths::split(path).0 == super::paths::Start::Anchor)
        });
        let mut explanation =
            Explanation::new(rule.subject(), &rule.text, rule.verdict.status.into(), headline, answer)
                .cascade(copies.map(entry))
                .detail("Starts at", starts_at.map(|anchor| format!("`{}`", settings.site.label(anchor))))
                .detail(
                    "Covered by",
                    cover.map(|cover| format!("{} at `{}`", quoted_rule(&cover.text), cover.place(settings))),
                );
        explanation.offers.extend(
            rule.removal(settings)
                .filter(|_| rule.verdict.acts())
                .map(|change| Fix::new(&rule.subject().id, "Remove this rule", change)),
        );
        explanation
    }
}

impl Judge<'_> {
    pub fn answer(&self, call: &Call) -> Answer {
        let findings = self.decide(call);
        let decision = findings.iter().map(|finding| finding.decision).max().unwrap_or(Decision::Unknown);
        let deciding: Vec<_> = findings.iter().filter(|finding| finding.decision == decision).collect();
        let reason = match (&deciding[..], findings.len()) {
            ([only], 1) => only.reason.clone(),
            _ if decision == Decision::Allow => "Every part is allowed.".to_owned(),
            ([first, ..], _) => format!("{} decides. {}", quoted_rule(&first.text), first.reason),
            ([], _) => String::new(),
        };
        let part = |finding: &Finding<'_>| {
            let lost = finding
                .matched
                .iter()
                .filter(|rule| finding.rule.is_none_or(|winner| winner.behavior != rule.behavior));
            PartAnswer {
                text: finding.text.clone(),
                decision: finding.decision,
                reason: finding.reason.clone(),
                rule: finding.rule.map(|rule| rule.row(self.settings)),
                lost: lost.map(|rule| rule.row(self.settings)).collect(),
            }
        };
        Answer {
            decision,
            reason,
            hooks_note: None,
            change: self.smallest_change(call, decision, &deciding),
            parts: findings.iter().map(part).collect(),
        }
    }

    fn smallest_change(&self, call: &Call, decision: Decision, deciding: &[&Finding<'_>]) -> Option<Fix> {
        let add = |behavior: Behavior, rule: &str| {
            let change = Change::Add { key: Key::dotted(behavior.key()), item: rule.into(), scope: None };
            (format!("add the {} rule {}", behavior.name(), quoted_rule(rule)), change)
        };
        let steps = if decision == Decision::Allow {
            let rule = match call.access() {
                Some(access) => self.rule_for(access, &self.expand(call.searched())),
                None if call.is_command() => Spec::written("Bash", &deciding.first()?.text),
                None if call.tool == "WebFetch" => format!("WebFetch(domain:{})", call.host()?),
                None => call.tool.clone(),
            };
            vec![add(Behavior::Ask, &rule)]
        } else {
            let mut restrictions: Vec<&Rule> = Vec::new();
            let mut additions = Vec::new();
            for finding in deciding {
                match finding.rule {
                    Some(winner) => {
                        restrictions.extend(finding.matched.iter().filter(|rule| rule.behavior == winner.behavior))
                    }
                    None => additions.push(add(Behavior::Allow, finding.wanted_rule.as_ref()?)),
                }
            }
            // Later items go first, so that the positions of the others hold.
            restrictions.sort_by_key(|rule| std::cmp::Reverse(rule.origin.map(|origin| (origin.file, origin.offset))));
            restrictions.dedup_by_key(|rule| rule.origin);
            let remove = |rule: &&Rule| {
                Some((
                    format!("remove {} at `{}`", quoted_rule(&rule.text), rule.place(self.settings)),
                    rule.removal(self.settings)?,
                ))
            };
            restrictions.iter().map(remove).chain(additions.into_iter().map(Some)).collect::<Option<_>>()?
        };
        let (titles, changes): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
        Some(Fix::new(
            &call.tool,
            crate::wording::capitalised(&crate::wording::series(titles, "and")),
            Change::All(changes),
        ))
    }
}
