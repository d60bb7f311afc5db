//! Decides a shell command, part by part.

use super::finding::{Decision, Finding, first};
use super::invocation::Invocation;
use super::judge::Judge;
use super::known::KNOWN;
use super::moves::{Route, Tracking};
use super::rules::Rule;
use super::shell::{self, Limit, Part, Script};
use super::spellings::{self, Spacing, typed};
use super::syntax::{Behavior, Spec};
use super::wildcard::CommandPattern;
use crate::path::AbsPath;

/// What the parts of one command have in common.
struct Line<'a, 'c> {
    command: &'c str,
    script: Script,
    /// The rules that match the command as a whole.
    general: Vec<&'a Rule>,
    route: Route,
}

impl<'a> Line<'a, '_> {
    fn bare_allow(&self) -> Option<&'a Rule> {
        self.general.iter().copied().find(|rule| rule.behavior == Behavior::Allow && rule.spec.content.is_none())
    }
}

impl<'a> Judge<'a> {
    fn command_rules(&self) -> impl Iterator<Item = (&'a Rule, CommandPattern<'a>)> + use<'a> {
        let of_bash = self.permissions.listed().filter(|rule| rule.spec.tool == "Bash");
        of_bash.filter_map(|rule| Some((rule, CommandPattern::of(rule.spec.content.as_deref()?))))
    }

    fn line<'c>(&self, command: &'c str, general: &[&'a Rule]) -> Line<'a, 'c> {
        let script = shell::parse(command);
        // A pipeline is taken apart before any allow rule is tried.
        let is_split_first = script.has_pipe && script.limit.is_none();
        let as_a_whole = self.command_rules().filter(|(rule, pattern)| {
            *pattern == CommandPattern::Exact(command) && !(is_split_first && rule.behavior == Behavior::Allow)
        });
        let general = general.iter().copied().chain(as_a_whole.map(|(rule, _)| rule)).collect();
        Line { command, route: self.route(&script.parts), script, general }
    }

    /// `general` holds the rules that match whatever the command is.
    pub(super) fn command(&self, command: &str, general: &[&'a Rule]) -> Vec<Finding<'a>> {
        let line = self.line(command.trim(), general);
        let parts = line.script.parts.iter().zip(&line.route.folders);
        let mut findings: Vec<_> = parts.map(|(part, folder)| self.part(&line, part, folder)).collect();
        if let Some((limit, cause)) = line.script.limit {
            // Past a limit, only a restriction of a part still counts.
            findings.retain(|finding| finding.rule.is_some_and(|rule| rule.behavior != Behavior::Allow));
            findings.push(self.past_limit(&line, limit, cause));
        } else if findings.is_empty() {
            let nothing = || Finding::new(line.command, Decision::Allow, "It runs nothing.");
            findings.push(self.restriction(line.command, &line.general).unwrap_or_else(nothing));
        }
        findings.extend(self.restriction_across_parts(&line));
        if findings.iter().all(|finding| finding.decision < Decision::Ask || !finding.is_firm) {
            let breach = self.breach_of_confinement(&line.script);
            findings.extend(breach.map(|why| Finding::asks_firmly(line.command, why)));
        }
        findings
    }

    /// A rule like `curl * | sh` is tried on the whole line, but only if some part is not allowed by itself.
    fn restriction_across_parts(&self, line: &Line<'a, '_>) -> Option<Finding<'a>> {
        let (script, whole) = (&line.script, spellings::whole_line(&line.script.parts));
        if script.parts.len() < 2 || script.limit.is_some_and(|(limit, _)| limit == Limit::AlwaysAsks) {
            return None;
        }
        let is_tried = |pattern: &CommandPattern<'_>| {
            script.has_pipe || (pattern.start().is_empty() && line.bare_allow().is_some())
        };
        let restricting =
            self.command_rules().filter(|(rule, pattern)| rule.behavior != Behavior::Allow && is_tried(pattern));
        let (rule, _) =
            restricting.filter(|(_, pattern)| pattern.matches(&whole)).min_by_key(|(rule, _)| rule.behavior)?;
        let mut is_allowed = true;
        for part in &script.parts {
            let text = typed(&part.assignments, &part.words);
            let mut own = self.rules_matching(line, part, &text);
            own.retain(|rule| rule.spec.content.is_some());
            if own.iter().any(|known| std::ptr::eq(*known, rule)) {
                return None;
            }
            let allowing = first(&own, Behavior::Allow);
            is_allowed &= self.program(line, part, &text, Invocation::of(&part.words).as_ref(), allowing).decision
                == Decision::Allow;
        }
        (!is_allowed).then(|| Finding { matched: vec![rule], ..Finding::by_rule(line.command, rule) })
    }

    fn past_limit(&self, line: &Line<'a, '_>, limit: Limit, cause: &str) -> Finding<'a> {
        let text = line.command;
        let allowing = match limit {
            Limit::AlwaysAsks => line.bare_allow(),
            _ => first(&line.general, Behavior::Allow),
        };
        let decided = self.restriction(text, &line.general).or_else(|| Some(Finding::by_rule(text, allowing?)));
        let finding = decided.unwrap_or_else(|| match limit {
            Limit::Unmodelled => Finding::new(
                text,
                Decision::Unknown,
                format!("It holds {cause}, which only Claude Code's own analysis decides."),
            ),
            _ => self.sandboxed(Finding::new(
                text,
                Decision::Ask,
                format!("It holds {cause}, so it asks even if every part is allowed."),
            )),
        });
        Finding { matched: line.general.clone(), ..finding }
    }

    fn rules_matching(&self, line: &Line<'a, '_>, part: &Part, text: &str) -> Vec<&'a Rule> {
        let (mut for_allow, for_deny) = (spellings::for_allow(part, Spacing::Single), spellings::for_deny(part));
        // A stage of a pipeline is also tried with its redirects.
        let stages =
            line.command.split('|').map(str::trim).filter(|stage| line.script.has_pipe && stage.starts_with(text));
        let stages = stages.filter(|stage| !stage.contains(['\n', ';']) && !stage.contains("&&")).map(str::to_owned);
        let mut for_exact = spellings::for_allow(part, Spacing::AsTyped);
        for_exact.extend(stages.clone());
        for_allow.extend(stages);
        let own = self.command_rules().filter(|(rule, pattern)| match rule.behavior {
            Behavior::Allow if matches!(pattern, CommandPattern::Exact(_)) => {
                for_exact.iter().any(|spelling| pattern.matches(spelling))
            }
            Behavior::Allow => for_allow.iter().any(|spelling| pattern.matches(spelling)),
            _ => for_deny.iter().any(|spelling| pattern.matches(spelling)),
        });
        let is_new = |rule: &&Rule| !line.general.iter().any(|known| std::ptr::eq(*known, *rule));
        line.general.iter().copied().chain(own.map(|(rule, _)| rule).filter(is_new)).collect()
    }

    fn part(&self, line: &Line<'a, '_>, part: &Part, folder: &AbsPath) -> Finding<'a> {
        let text = typed(&part.assignments, &part.words);
        let mut matched = self.rules_matching(line, part, &text);
        let invocation = Invocation::of(&part.words);
        let are_files_seen = line.script.limit.is_none_or(|(limit, _)| limit != Limit::TooComplex);
        let touches = if are_files_seen {
            self.touches(part, invocation.as_ref(), folder, line.route.tracking)
        } else {
            Vec::new()
        };
        let by_command = first(&matched, Behavior::Allow);
        matched.extend(touches.iter().flat_map(|touch| &touch.rules).filter(|rule| rule.behavior == Behavior::Deny));

        let restriction = self.restriction(&text, &matched);
        let reckless = touches.iter().find_map(|touch| self.reckless_removal(&text, part.program(), touch));
        let finding = match (restriction, reckless) {
            (Some(finding), _) if finding.decision > Decision::Allow => finding,
            (_, Some(finding)) | (Some(finding), _) => finding,
            (None, None) => {
                let bare = line.bare_allow();
                let finding = bare.map_or_else(
                    || self.program(line, part, &text, invocation.as_ref(), by_command),
                    |bare| Finding::by_rule(&text, bare),
                );
                // The first `cd` still starts from a known folder.
                let is_first_cd = part.program() == "cd" && *folder == self.folder;
                let tracking = if is_first_cd { Tracking::Followed } else { line.route.tracking };
                let objection_to =
                    |touch| self.objection_to_a_move(&text, touch, tracking).or_else(|| self.objection(&text, touch));
                // If no rule lifts the objection, a rule for the program would not alter the answer either.
                let matters =
                    |objection: &Finding<'_>| finding.decision < Decision::Ask || objection.wanted_rule.is_none();
                let usual = || touches.iter().filter(|_| bare.is_none()).filter_map(objection_to).find(matters);
                let objection = touches.iter().find_map(|touch| self.firm_objection(&text, touch)).or_else(usual);
                self.sandboxed(objection.unwrap_or(finding))
            }
        };
        Finding { matched, ..finding }
    }

    /// Whether the program may run at all, its files aside.
    fn program(
        &self,
        line: &Line<'a, '_>,
        part: &Part,
        text: &str,
        invocation: Option<&Invocation<'_>>,
        rule: Option<&'a Rule>,
    ) -> Finding<'a> {
        let asks = |why: &str| Finding::new(text, Decision::Ask, why);
        let is_spelt_out = first(&line.general, Behavior::Allow).is_some();
        match (rule, invocation.and_then(Invocation::hidden_paths)) {
            _ if line.route.changes_folder && part.program() == "git" => {
                asks("Beside a `cd` to another folder, `git` asks.")
            }
            (_, Some(why)) => asks(&format!("It asks whichever rule matches, because {why}.")),
            (Some(_), _) if !is_spelt_out && invocation.is_some_and(Invocation::resists_wildcards) => {
                asks("It could run or delete anything, so only a rule that spells out the whole command allows it.")
            }
            (Some(rule), _) => Finding::by_rule(text, rule),
            _ if part.words.is_empty() => self.assignment(part, text),
            _ => self.without_a_rule(line, part, text, invocation),
        }
    }

    /// A part that only sets variables, which later programs would see if the shell exports them.
    fn assignment(&self, part: &Part, text: &str) -> Finding<'a> {
        let mut names = part.assignments.iter().filter_map(|assignment| Some(assignment.split_once('=')?.0));
        let could_be_exported = |name: &&str| {
            !KNOWN.harmless_variables.contains(name)
                && (!self.has_run_a_command || self.settings.environment.for_commands(name).is_some())
        };
        match names.find(could_be_exported) {
            Some(name) => {
                Finding::new(text, Decision::Ask, format!("Setting `{name}` could change what later programs do."))
            }
            None => Finding::new(text, Decision::Allow, "It runs no program."),
        }
    }

    fn without_a_rule(
        &self,
        line: &Line<'a, '_>,
        part: &Part,
        text: &str,
        known: Option<&Invocation<'_>>,
    ) -> Finding<'a> {
        let unallowed = |why: &str| {
            let barest = spellings::for_allow(part, Spacing::AsTyped).pop().unwrap_or_default();
            Finding::unallowed(text, why, Spec::written("Bash", &barest))
        };
        let is_read_only = known.is_some_and(Invocation::is_read_only);
        let is_accepted_edit = self.accepts_edits() && known.is_some_and(Invocation::is_accepted_edit);
        if !is_read_only && !is_accepted_edit {
            unallowed("No rule allows it, and it is not known to be read-only.")
        } else if !line.script.is_plain {
            unallowed(
                "No rule allows it, and it needs one on a line with a comment, a line break, a variable or the like.",
            )
        } else if is_read_only {
            Finding::new(text, Decision::Allow, "It only reads, so it needs no rule.")
        } else {
            let reason = format!("`{}` allows this file command inside the working directories.", self.mode().name());
            Finding::new(text, Decision::Allow, reason)
        }
    }

    fn sandboxed(&self, finding: Finding<'a>) -> Finding<'a> {
        let auto_allows =
            self.settings.get("sandbox.autoAllowBashIfSandboxed").is_none_or(|node| node.as_bool() != Some(false));
        if finding.decision != Decision::Ask || !self.settings.is_on("sandbox.enabled") || !auto_allows {
            return finding;
        }
        let reason = format!("{} With the sandbox on, it runs unasked if it can run inside it.", finding.reason);
        Finding { decision: Decision::Unknown, reason, ..finding }
    }
}
