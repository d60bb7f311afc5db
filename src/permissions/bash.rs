//! Decides a shell command, part by part.

use super::Access;
use super::invocation::{Invocation, unwrapped};
use super::judge::{Decision, Finding, Judge, first};
use super::known::KNOWN;
use super::mode::Mode;
use super::rules::Rule;
use super::shell::{self, Part, Word};
use super::syntax::{Behavior, Spec};
use super::wildcard::CommandPattern;
use crate::path::AbsPath;
use crate::site::Site;

const MAX_SEARCHED_BYTES: u64 = 4 << 20;

fn joined<'w>(assignments: &'w [String], words: &'w [Word], spell: fn(&Word) -> &String) -> String {
    assignments.iter().chain(words.iter().map(spell)).map(String::as_str).collect::<Vec<_>>().join(" ")
}

fn typed(assignments: &[String], words: &[Word]) -> String {
    joined(assignments, words, |word| &word.raw)
}

/// The texts that allow rules are compared with: quotes count, and only harmless variables are looked past.
fn allow_spellings(part: &Part) -> Vec<String> {
    let is_harmless = |assignment: &&String| {
        assignment.split('=').next().is_some_and(|name| KNOWN.harmless_variables.contains(&name))
    };
    let kept = &part.assignments[part.assignments.iter().take_while(is_harmless).count()..];
    let inner = if kept.is_empty() { unwrapped(&part.words) } else { &part.words };
    vec![typed(&part.assignments, &part.words), typed(kept, inner)]
}

/// Deny and ask rules also see through quotes, any variable, `env` and a program's folder.
fn deny_spellings(part: &Part) -> Vec<String> {
    let mut inner = unwrapped(&part.words);
    if inner.first().is_some_and(|word| word.text == "env") {
        inner = unwrapped(&inner[1 + inner[1..].iter().take_while(|word| word.text.contains('=')).count()..]);
    }
    let plain = joined(&[], inner, |word| &word.text);
    let folder =
        inner.first().filter(|program| program.text.starts_with('/')).and_then(|program| program.text.rfind('/'));
    vec![
        typed(&part.assignments, &part.words),
        typed(&[], &part.words),
        typed(&[], inner),
        plain[folder.map_or(0, |end| end + 1)..].to_owned(),
        plain,
    ]
}

fn is_exact(rule: &Rule) -> bool {
    rule.spec.content.as_deref().is_some_and(|content| matches!(CommandPattern::of(content), CommandPattern::Exact(_)))
}

fn resolved(site: &Site, folder: &AbsPath, word: &Word) -> AbsPath {
    if word.raw.starts_with('~') { site.expand(&word.text) } else { folder.join(&word.text) }
}

/// A file that a part reads or writes.
struct Touch<'a> {
    access: Access,
    path: AbsPath,
    is_redirect: bool,
    rules: Vec<&'a Rule>,
}

impl<'a> Judge<'a> {
    fn command_rules(&self) -> impl Iterator<Item = (&'a Rule, CommandPattern<'a>)> + use<'a> {
        let of_bash = self.permissions.listed().filter(|rule| rule.spec.tool == "Bash");
        of_bash.filter_map(|rule| Some((rule, CommandPattern::of(rule.spec.content.as_deref()?))))
    }

    /// `general` holds the rules that match whatever the command is.
    pub(super) fn command(&self, command: &str, general: &[&'a Rule]) -> Vec<Finding<'a>> {
        let (command, site) = (command.trim(), &self.settings.site);
        let script = shell::parse(command);
        let as_a_whole = self
            .command_rules()
            .filter(|(_, pattern)| *pattern == CommandPattern::Exact(command))
            .map(|(rule, _)| rule);
        let general: Vec<_> = general.iter().copied().chain(as_a_whole).collect();

        let (mut findings, mut folder) = (Vec::new(), site.cwd.clone());
        for part in &script.parts {
            let finding = self.part(part, command, &folder, &general);
            // Inside a construct that is not modelled, only a restriction is certain.
            if !part.is_nested || finding.rule.is_some_and(|rule| rule.behavior != Behavior::Allow) {
                findings.push(finding);
            }
            if let [program, target] = &part.words[..]
                && program.text == "cd"
            {
                folder = resolved(site, &folder, target);
            }
        }
        if let Some(what) = script.opaque.or(script.parts.is_empty().then_some("no command")) {
            let allowed = || first(&general, Behavior::Allow).map(|rule| Finding::by_rule(command, rule));
            let unknown = || {
                Finding::new(
                    command,
                    Decision::Unknown,
                    format!("It holds {what}, which only Claude Code's own analysis decides."),
                )
            };
            findings.push(self.restriction(command, &general).or_else(allowed).unwrap_or_else(unknown));
        }
        findings
    }

    fn touches(&self, part: &Part, invocation: Option<&Invocation<'_>>, folder: &AbsPath) -> Vec<Touch<'a>> {
        let operands = invocation
            .map(Invocation::paths)
            .unwrap_or_default()
            .into_iter()
            .map(|(access, word)| (access, word, false));
        let redirects = part.redirects.iter().map(|(access, word)| (*access, word, true));
        let named = operands
            .chain(redirects)
            .filter(|(_, word, _)| word.is_literal && !matches!(word.text.as_str(), "/dev/null" | "-"));
        let touch = |(access, word, is_redirect): (Access, &Word, bool)| {
            let path = resolved(&self.settings.site, folder, word);
            let mut rules = if word.has_glob { Vec::new() } else { self.rules_on(access, &path) };
            rules.retain(|rule| {
                rule.behavior != Behavior::Ask
                    && (rule.behavior == Behavior::Allow || access == Access::Read || rule.spec.tool == "Edit")
            });
            Touch { access, path, is_redirect, rules }
        };
        named.map(touch).collect()
    }

    fn part(&self, part: &Part, command: &str, folder: &AbsPath, general: &[&'a Rule]) -> Finding<'a> {
        let text = typed(&part.assignments, &part.words);
        let (for_allow, for_deny) = (allow_spellings(part), deny_spellings(part));
        let own = self.command_rules().filter(|(rule, pattern)| {
            let spellings = if rule.behavior == Behavior::Allow { &for_allow } else { &for_deny };
            // Doubled spaces defeat an exact allow rule.
            let is_as_typed = rule.behavior != Behavior::Allow
                || !is_exact(rule)
                || command.contains(&text)
                || !part.redirects.is_empty();
            is_as_typed && spellings.iter().any(|spelling| pattern.matches(spelling))
        });
        let mut matched = general.to_vec();
        matched
            .extend(own.map(|(rule, _)| rule).filter(|rule| !general.iter().any(|known| std::ptr::eq(*known, *rule))));
        let invocation = Invocation::of(unwrapped(&part.words));
        let touches = self.touches(part, invocation.as_ref(), folder);
        let by_command = first(&matched, Behavior::Allow);
        matched.extend(touches.iter().flat_map(|touch| &touch.rules).filter(|rule| rule.behavior == Behavior::Deny));

        let finding = self.restriction(&text, &matched).unwrap_or_else(|| {
            if let Some(bare) =
                general.iter().find(|rule| rule.behavior == Behavior::Allow && rule.spec.content.is_none())
            {
                return Finding::by_rule(&text, bare);
            }
            let finding = self.program(part, &text, invocation.as_ref(), by_command, folder);
            let objection = touches
                .iter()
                .find_map(|touch| self.objection(&text, touch))
                .filter(|_| finding.decision < Decision::Ask);
            self.sandboxed(objection.unwrap_or(finding))
        });
        Finding { matched, ..finding }
    }

    /// Whether the program may run at all, its files aside.
    fn program(
        &self,
        part: &Part,
        text: &str,
        invocation: Option<&Invocation<'_>>,
        rule: Option<&'a Rule>,
        folder: &AbsPath,
    ) -> Finding<'a> {
        let is_plain = allow_spellings(part)[1] == typed(&[], unwrapped(&part.words));
        let known = invocation.filter(|_| is_plain);
        let is_git_or_write = known.is_some_and(|known| known.program() == "git")
            || part.redirects.iter().any(|(_, word)| word.text != "/dev/null");
        match rule {
            _ if *folder != self.settings.site.cwd && is_git_or_write => {
                Finding::new(text, Decision::Ask, "After a `cd` to another folder, `git` and redirects ask.")
            }
            Some(rule) if !is_exact(rule) && invocation.is_some_and(Invocation::resists_wildcards) => Finding::new(
                text,
                Decision::Ask,
                "With these flags the command asks, although a wildcard rule matches.",
            ),
            Some(rule) => Finding::by_rule(text, rule),
            None if part.words.is_empty() => Finding::new(
                text,
                Decision::Unknown,
                "It runs no program, and only Claude Code's own analysis decides.",
            ),
            None if known.is_some_and(Invocation::is_read_only) => {
                Finding::new(text, Decision::Allow, "It only reads, so it needs no rule.")
            }
            None if self.mode() == Mode::AcceptEdits && known.is_some_and(Invocation::is_accepted_edit) => {
                Finding::new(
                    text,
                    Decision::Allow,
                    "`acceptEdits` allows this file command inside the working directories.",
                )
            }
            None => {
                let wanted = Spec { tool: "Bash".to_owned(), content: allow_spellings(part).pop() };
                Finding::unallowed(text, "No rule allows it, and it is not known to be read-only.", wanted.to_string())
            }
        }
    }

    /// Why a file that a permitted program touches makes it ask.
    fn objection(&self, text: &str, touch: &Touch<'a>) -> Option<Finding<'a>> {
        if let Some(why) = self.block_on(touch.access, &touch.path) {
            return Some(Finding::new(text, Decision::Ask, why));
        }
        let finding = self.unrestricted(text, touch.access, &touch.path, &touch.rules);
        let is_covered_by_the_command = !touch.is_redirect
            && self.is_inside(&touch.path)
            && (finding.wanted_rule.is_some() || self.mode() == Mode::Plan);
        (finding.decision == Decision::Ask && !is_covered_by_the_command).then_some(finding)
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

/// The one file that a command shows, if it counts as a read of it: `cat a`, `head a && echo ok`.
pub fn shown_file(site: &Site, command: &str) -> Option<AbsPath> {
    let script = shell::parse(command);
    let (part, others) = script.parts.split_first().filter(|_| !script.has_pipe && script.opaque.is_none())?;
    let only_echoes = others.iter().all(|other| other.words.first().is_some_and(|program| program.text == "echo"));
    let invocation = Invocation::of(&part.words)
        .filter(|known| known.known.shows && known.is_read_only() && only_echoes && part.redirects.is_empty())?;
    let [(_, word)] = invocation.paths()[..] else { return None };
    let path = Some(resolved(site, &site.cwd, word)).filter(|path| !word.has_glob && site.machine.is_file(path))?;
    if invocation.program() != "grep" {
        return Some(path);
    }
    let pattern = regex::RegexBuilder::new(invocation.pattern()?)
        .multi_line(true)
        .case_insensitive(invocation.has_flag(&["-i"]))
        .build()
        .ok()?;
    (!invocation.has_flag(&["-r", "-R", "-l", "-c"])
        && pattern.is_match(&site.machine.read_text(&path, MAX_SEARCHED_BYTES).ok()?))
    .then_some(path)
}
