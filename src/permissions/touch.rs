//! The files that one part of a command reads or writes, and what they have against it.

use super::finding::{Decision, Finding};
use super::invocation::Invocation;
use super::judge::Judge;
use super::moves::Tracking;
use super::rules::Rule;
use super::shell::Part;
use super::syntax::Behavior;
use super::word::Word;
use super::{Access, paths};
use crate::path::AbsPath;

pub struct Touch<'a> {
    access: Access,
    /// For a pattern, the folder in which it starts.
    path: AbsPath,
    word: Word,
    is_redirect: bool,
    /// Claude Code takes the word for this path, and does not just allow for it.
    is_judged: bool,
    pub rules: Vec<&'a Rule>,
}

/// A `..` after a folder's name leads elsewhere if that folder is a link.
fn turns_back(path: &str) -> bool {
    path.split('/').skip_while(|name| matches!(*name, "" | "." | "..")).any(|name| name == "..")
}

/// Claude Code takes a variable for a plain name if it starts a name in a path that is only read.
fn is_known_too_late(access: Access, word: &Word) -> bool {
    let hides = |name: &str| name.contains('`') || name.starts_with("$(") || name.rfind('$').is_some_and(|at| at > 0);
    !word.is_literal && (access == Access::Write || word.text.split('/').any(hides))
}

impl<'a> Judge<'a> {
    /// `folder` is where earlier parts have changed to. If Claude Code does not follow them, a path starts where the
    /// shell was, and only deny rules are tried from `folder` too.
    pub(super) fn touches(
        &self,
        part: &Part,
        invocation: Option<&Invocation<'_>>,
        folder: &AbsPath,
        tracking: Tracking,
    ) -> Vec<Touch<'a>> {
        let (home, here) = (Word { starts_at_home: true, ..Word::literal("~") }, Word::literal("."));
        let mut operands = invocation.map(Invocation::paths).unwrap_or_default();
        let landings = invocation.map(Invocation::landings).unwrap_or_default();
        operands.extend(landings.iter().map(|word| (Access::Write, word)));
        operands.extend(matches!(&part.words[..], [only] if only.text == "cd").then_some((Access::Read, &home)));
        let reads_here = tracking == Tracking::Lost && invocation.is_some_and(Invocation::starts_here);
        operands.extend(reads_here.then_some((Access::Read, &here)));
        let redirects = part.redirects.iter().filter(|(_, word)| word.text != "/dev/null");
        let named = (operands.into_iter().map(|(access, word)| (access, word, false)))
            .chain(redirects.map(|(access, word)| (*access, word, true)))
            .filter(|(_, word, _)| word.text != "-");
        let mut touches = Vec::new();
        for (access, word, is_redirect) in named {
            let judged = self.resolved(if tracking == Tracking::Followed { folder } else { &self.folder }, word);
            let mut places = vec![judged.clone(), self.resolved(folder, word)];
            places.dedup();
            for path in places {
                let is_seen = !word.has_glob || access == Access::Read;
                let mut rules = if is_seen { self.rules_on(access, &path) } else { Vec::new() };
                rules.retain(|rule| match rule.behavior {
                    Behavior::Deny => access == Access::Read || rule.spec.tool == "Edit",
                    other => other == Behavior::Allow,
                });
                touches.push(Touch { access, is_judged: path == judged, path, word: word.clone(), is_redirect, rules });
            }
        }
        touches
    }

    /// Removing the launch folder, the shell's, home or a top-level folder asks in every mode.
    pub(super) fn reckless_removal(&self, text: &str, program: &str, touch: &Touch<'a>) -> Option<Finding<'a>> {
        let (site, path) = (&self.settings.site, &touch.path);
        let is_vital = site.cwd.is_within(path)
            || self.folder.is_within(path)
            || *path == site.machine.home
            || path.ancestors().count() <= 2;
        let is_whole = !touch.word.has_glob || touch.word.text.rsplit('/').next() == Some("*");
        (matches!(program, "rm" | "rmdir") && !touch.is_redirect && is_vital && is_whole)
            .then(|| Finding::asks_firmly(text, format!("Removing `{}` asks in every mode.", site.label(path))))
    }

    /// Why a file makes the command ask even under a bare `Bash` rule.
    pub(super) fn firm_objection(&self, text: &str, touch: &Touch<'a>) -> Option<Finding<'a>> {
        let blocked = self.block_on(touch.access, &touch.path).map(|why| Finding::asks_firmly(text, why));
        let is_protected = touch.access == Access::Write && paths::protected_name(&touch.path).is_some();
        let protection = || is_protected.then(|| self.unrestricted(text, touch.access, &touch.path, &touch.rules));
        blocked.or_else(protection).filter(|finding| finding.decision == Decision::Ask)
    }

    /// Why a file makes it ask in a command whose `cd` Claude Code does not follow.
    pub(super) fn objection_to_a_move(&self, text: &str, touch: &Touch<'a>, tracking: Tracking) -> Option<Finding<'a>> {
        let guards_reads =
            || self.permissions.listed().any(|rule| rule.behavior == Behavior::Deny && rule.spec.tool == "Read");
        let what = match touch.access {
            _ if tracking == Tracking::Followed => return None,
            Access::Write => "a write asks",
            Access::Read if touch.word.text.starts_with('/') => return None,
            Access::Read if touch.is_redirect => "input from a relative path asks",
            Access::Read if (tracking == Tracking::Lost || touch.word.has_glob) && guards_reads() => {
                "a relative path asks, since a `Read` deny rule could cover it"
            }
            Access::Read => return None,
        };
        let reason =
            format!("Beside a `cd`, {what}. Claude Code follows only a first `cd ./x` or `cd /x` in a chain of `&&`.");
        Some(Finding::new(text, Decision::Ask, reason))
    }

    /// Why a file that a permitted program touches makes it ask.
    pub(super) fn objection(&self, text: &str, touch: &Touch<'a>) -> Option<Finding<'a>> {
        if is_known_too_late(touch.access, &touch.word) {
            return Some(Finding::new(text, Decision::Ask, "A path that is known only when the command runs asks."));
        }
        if turns_back(&touch.word.text) {
            return Some(Finding::new(text, Decision::Ask, "A path with `..` after a folder's name asks."));
        }
        let finding = self.unrestricted(text, touch.access, &touch.path, &touch.rules);
        let is_covered_by_the_command =
            !touch.is_redirect && self.is_inside(&touch.path) && finding.wanted_rule.is_some();
        (touch.is_judged && finding.decision == Decision::Ask && !is_covered_by_the_command).then_some(finding)
    }
}
