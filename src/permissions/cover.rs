//! Which rules can never make a difference, because another matches all that they do.

use super::broad::lets_any_code_run;
use super::invocation::Invocation;
use super::paths::{self, Start};
use super::rules::Rule;
use super::shell;
use super::syntax::{Behavior, PATH_TOOLS};
use super::wildcard::CommandPattern;
use crate::collections::HashMap;
use crate::entry::Scope;

/// The text that all matches of a rule start with. A rule can cover only those whose own start extends it.
fn start(rule: &Rule) -> &str {
    match rule.spec.content.as_deref() {
        None => "",
        Some(content) if rule.spec.tool == "Bash" => CommandPattern::of(content).start(),
        Some(content) => content.split(['*', '?', '[']).next().unwrap_or_default(),
    }
}

/// One simple command that Claude Code puts no further questions to, so that any matching rule does the same for it.
fn is_plain_command(text: &str) -> bool {
    let script = shell::parse(text);
    let is_plain = |part: &shell::Part| {
        let takes_paths = Invocation::of(&part.words)
            .is_some_and(|invocation| !invocation.paths().is_empty() || invocation.resists_wildcards());
        part.redirects.is_empty() && part.assignments.is_empty() && !takes_paths
    };
    script.limit.is_none() && matches!(&script.parts[..], [part] if is_plain(part))
}

/// Errs towards no.
pub fn covers(wide: &Rule, narrow: &Rule) -> bool {
    let is_path = PATH_TOOLS.contains(&narrow.spec.tool.as_str());
    match (wide.spec.content.as_deref(), narrow.spec.content.as_deref()) {
        (None, None) => true,
        (Some(_), None) => false,
        // A bare `Edit` leaves Write alone, and a bare `Read` leaves `cat`.
        (None, Some(_)) => !is_path,
        (Some(wider), Some(narrower)) if is_path => {
            let has_same_start = paths::split(wider).0 != Start::Anchor || wide.anchor == narrow.anchor;
            let folder = wider
                .strip_suffix("**")
                .filter(|folder| folder.ends_with('/') && !folder.contains(['*', '?', '[', '!']));
            has_same_start
                && (wider == narrower || folder.is_some_and(|folder| folder.len() > 2 && narrower.starts_with(folder)))
        }
        (Some(wider), Some(narrower)) if wide.spec.tool == "Bash" => {
            let narrow_pattern = CommandPattern::of(narrower);
            let is_member_rule = narrow.behavior != Behavior::Allow
                && narrower.split(' ').next().is_some_and(|word| word.trim_end_matches(":*").contains(':'));
            wider == narrower
                || (CommandPattern::of(wider).covers(narrow_pattern)
                    && !is_member_rule
                    && (!matches!(narrow_pattern, CommandPattern::Exact(_)) || is_plain_command(narrower)))
        }
        (Some(wider), Some(narrower)) => wider == narrower,
    }
}

/// For each rule in force, by index: a stronger rule that always beats it, or else a like one that makes it needless.
pub fn covering(rules: &[Rule]) -> Vec<(usize, usize)> {
    let in_force = || rules.iter().enumerate().filter(|(_, rule)| rule.verdict.acts());
    let has_exceptions = |tool: &str| {
        in_force().any(|(_, rule)| {
            rule.spec.tool == tool && rule.spec.content.as_ref().is_some_and(|content| content.starts_with('!'))
        })
    };
    let unsure: Vec<_> = ["Read", "Edit"].into_iter().filter(|tool| has_exceptions(tool)).collect();
    let mut by_start: HashMap<(&str, &str), Vec<usize>> = HashMap::default();
    for (index, rule) in in_force().filter(|(_, rule)| !unsure.contains(&rule.spec.tool.as_str())) {
        by_start.entry((&rule.spec.tool, start(rule))).or_default().push(index);
    }
    let lengths: std::collections::BTreeSet<usize> = by_start.keys().map(|(_, start)| start.len()).collect();

    let cover_of = |index: usize, rule: &Rule| {
        let own_start = start(rule);
        let starts = lengths.range(..=own_start.len()).filter_map(|length| own_start.get(..*length));
        let candidates = starts.filter_map(|start| by_start.get(&(rule.spec.tool.as_str(), start))).flatten().copied();
        let counts = |other: usize| {
            let wide = &rules[other];
            let same_file = wide.origin.zip(rule.origin).is_some_and(|(a, b)| a.file == b.file);
            // A rule in a shared file is needed by people who lack this machine's other files.
            let reaches_as_far = same_file || (rule.scope == Scope::Local && wide.scope == Scope::User);
            let is_earlier_twin = || same_file && other > index && covers(rule, wide);
            match wide.behavior.cmp(&rule.behavior) {
                std::cmp::Ordering::Less => covers(wide, rule),
                std::cmp::Ordering::Equal => {
                    // `auto` sets a broad rule aside, and the narrow one then does the work.
                    let lapses_first = || {
                        wide.behavior == Behavior::Allow
                            && lets_any_code_run(&wide.spec)
                            && !lets_any_code_run(&rule.spec)
                    };
                    other != index && reaches_as_far && covers(wide, rule) && !is_earlier_twin() && !lapses_first()
                }
                std::cmp::Ordering::Greater => false,
            }
        };
        candidates.filter(|other| counts(*other)).min_by_key(|other| rules[*other].behavior)
    };
    in_force().filter_map(|(index, rule)| Some((index, cover_of(index, rule)?))).collect()
}
