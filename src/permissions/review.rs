//! The rules that are in force and still do nothing: their verdicts and their problems.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::inert::{self, Inert};
use super::rules::Rule;
use super::syntax::{Behavior, Spec, quoted_rule};
use super::{Permissions, cover};
use crate::change::Change;
use crate::collections::HashSet;
use crate::entry::{Status, Verdict};
use crate::json::splice::Edit;
use crate::problem::{Code, Problem, Severity};
use crate::settings::{Fate, Settings, key_subject};
use crate::wording::{count, sample};

/// Each by its index, and with whether the rule that it meant is there too.
fn inert_rules(settings: &Settings, rules: &[Rule]) -> Vec<(usize, Inert, bool)> {
    let listed = LazyCell::new(|| {
        rules.iter().filter(|rule| rule.is_listed).map(|rule| (rule.behavior, &rule.spec)).collect::<HashSet<_>>()
    });
    let diagnose = |(index, rule): (usize, &Rule)| {
        let found = inert::diagnose(&settings.site, rule)?;
        let meant = found.meant.as_ref().map(|meant| Spec::parse(meant, rule.behavior));
        Some((index, found, meant.is_some_and(|meant| listed.contains(&(rule.behavior, &meant)))))
    };
    rules.iter().enumerate().filter(|(_, rule)| rule.verdict.acts()).filter_map(diagnose).collect()
}

/// Gives inert and beaten rules their verdicts, and returns the pairs of a needless rule and the one that covers it.
pub fn review(settings: &mut Settings, rules: &mut [Rule]) -> Vec<(usize, usize)> {
    for (index, found, is_backed) in inert_rules(settings, rules) {
        let rule = &mut rules[index];
        let name = format!("The {} rule {}", rule.behavior.name(), quoted_rule(&rule.text));
        let fate = match found.code {
            Code::CannotTell => {
                Fate::problem(found.code, Verdict::unknown(format!("{name} may match nothing: {}.", found.why)))
            }
            _ if is_backed => Fate::problem(
                Code::RuleUnused,
                Verdict::ignored(
                    "inert",
                    format!("{name} matches nothing, as {}; another rule does its job.", found.why),
                ),
            ),
            code => {
                let outcome = if rule.behavior == Behavior::Deny && code == Code::RuleInert {
                    "protects nothing"
                } else {
                    "matches nothing"
                };
                Fate::problem(code, Verdict::ignored("inert", format!("{name} {outcome}: {}.", found.why)))
                    .corrected(found.meant.map(Into::into))
            }
        };
        condemn(settings, rule, fate);
    }
    let (needless, beaten): (Vec<_>, Vec<_>) =
        cover::covering(rules).into_iter().partition(|(index, by)| rules[*index].behavior == rules[*by].behavior);
    for (index, by) in beaten {
        let (rule, winner) = (&rules[index], &rules[by]);
        let reason = format!(
            "The {} rule {} never decides: the {} rule {} at `{}` matches all that it does, and wins whatever the scope.",
            rule.behavior.name(),
            quoted_rule(&rule.text),
            winner.behavior.name(),
            quoted_rule(&winner.text),
            winner.place(settings)
        );
        // Denying what another file asks about or allows is what a deny rule is for, unless the allow is the exception.
        let is_deliberate =
            rule.behavior == Behavior::Ask || (winner.scope > rule.scope && rule.scope == crate::entry::Scope::User);
        let verdict = Verdict::overridden(reason);
        condemn(
            settings,
            &mut rules[index],
            if is_deliberate { verdict.into() } else { Fate::problem(Code::RuleBeaten, verdict) },
        );
    }
    needless
}

fn condemn(settings: &mut Settings, rule: &mut Rule, fate: Fate) {
    rule.verdict = fate.verdict.clone();
    match (rule.origin, fate.code) {
        (Some(origin), _) => settings.fates.mark(origin, fate),
        (None, Some(code)) => {
            let problem = Problem::new(code, rule.place(settings), fate.verdict.reason).about(rule.subject());
            let protects_nothing = code == Code::RuleInert && rule.behavior == Behavior::Deny;
            settings.launch_problems.push(if protects_nothing { problem.severity(Severity::Error) } else { problem });
        }
        (None, None) => {}
    }
}

impl Permissions {
    /// One problem for each file's needless rules, and for each file's rules that trust or a lock holds back.
    pub fn problems(&self, settings: &Settings) -> Vec<Problem> {
        let mut needless: BTreeMap<_, Vec<&Rule>> = BTreeMap::new();
        for rule in self.needless.iter().map(|(index, _)| &self.rules[*index]) {
            needless.entry(rule.origin.map(|origin| origin.file)).or_default().push(rule);
        }
        let mut held: BTreeMap<_, Vec<&Rule>> = BTreeMap::new();
        for rule in self.rules.iter().filter(|rule| {
            rule.verdict.status == Status::Ignored && matches!(rule.verdict.tag, "needs trust" | "managed lock")
        }) {
            held.entry(rule.origin.map(|origin| origin.file)).or_default().push(rule);
        }
        let tidy_ups = needless.into_values().map(|rules| tidy_up(settings, rules));
        tidy_ups.chain(held.values().map(|rules| held_back(settings, rules))).collect()
    }
}

fn texts(rules: &[&Rule]) -> String {
    sample(
        &rules
            .iter()
            .take(5)
            .map(|rule| quoted_rule(&rule.text).replace('`', ""))
            .chain(std::iter::repeat(String::new()))
            .take(rules.len())
            .collect::<Vec<_>>(),
    )
}

fn tidy_up(settings: &Settings, mut rules: Vec<&Rule>) -> Problem {
    rules.sort_by_key(|rule| rule.origin.map(|origin| origin.offset));
    let message = format!("Other rules already cover {} here: {}.", count(rules.len(), "rule"), texts(&rules));
    let addresses: Option<Vec<_>> = rules.iter().map(|rule| settings.address(rule.origin?)).collect();
    let removal = addresses.map(|addresses| {
        let file = addresses[0].0;
        Change::edit(file, Edit::RemoveAll(addresses.iter().map(|(_, key)| key.clone()).collect()))
    });
    Problem::new(Code::RuleCovered, rules[0].place(settings), message)
        .about(rules[0].subject())
        .fix("Remove them, which changes no decision", removal)
}

fn held_back(settings: &Settings, rules: &[&Rule]) -> Problem {
    let first = rules[0];
    let is_trust = first.verdict.tag == "needs trust";
    let message = format!(
        "{} here {} not in force: {}.",
        count(rules.len(), "rule"),
        if rules.len() == 1 { "is" } else { "are" },
        texts(rules)
    );
    let problem =
        Problem::new(if is_trust { Code::NeedsTrust } else { Code::LockedOut }, first.place(settings), message)
            .detail(&first.verdict.reason);
    let problem = problem.about(key_subject(&crate::json::Key::dotted(first.behavior.key())));
    // In a terminal the dialog comes first, and accepting it puts the rules in force.
    if is_trust && settings.site.launch.is_terminal() { problem.severity(Severity::Note) } else { problem }
}
