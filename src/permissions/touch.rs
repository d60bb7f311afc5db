//! The files that one part of a command reads or writes, and what they have against it.

use super::invocation::Invocation;
use super::judge::{Decision, Finding, Judge};
use super::rules::Rule;
use super::shell::Part;
use super::syntax::Behavior;
use super::word::Word;
use super::{Access, paths};
use crate::path::AbsPath;
use crate::site::Site;

pub struct Touch<'a> {
    access: Access,
    /// For a pattern, the folder in which it starts.
    path: AbsPath,
    word: Word,
    is_redirect: bool,
    pub rules: Vec<&'a Rule>,
}

pub fn resolved(site: &Site, folder: &AbsPath, word: &Word) -> AbsPath {
    let names: Vec<_> =
        word.text.split_inclusive('/').take_while(|name| !word.has_glob || !name.contains(['*', '?', '['])).collect();
    if word.starts_at_home { site.expand(&names.concat()) } else { folder.join(&names.concat()) }
}

/// A `..` after a folder's name leads elsewhere if that folder is a link.
fn turns_back(path: &str) -> bool {
    path.split('/').skip_while(|name| matches!(*name, "" | "." | "..")).any(|name| name == "..")
}

impl<'a> Judge<'a> {
    /// `folder` is where earlier parts have changed to. A `cd` can fail, so a path counts from the launch folder too.
    pub(super) fn touches(&self, part: &Part, invocation: Option<&Invocation<'_>>, folder: &AbsPath) -> Vec<Touch<'a>> {
        let (site, home) = (&self.settings.site, Word { starts_at_home: true, ..Word::literal("~") });
        let mut operands = invocation.map(Invocation::paths).unwrap_or_default();
        let landings = invocation.map(Invocation::landings).unwrap_or_default();
        operands.extend(landings.iter().map(|word| (Access::Write, word)));
        operands.extend(matches!(&part.words[..], [only] if only.text == "cd").then_some((Access::Read, &home)));
        let redirects = part.redirects.iter().filter(|(_, word)| word.text != "/dev/null");
        let named = (operands.into_iter().map(|(access, word)| (access, word, false)))
            .chain(redirects.map(|(access, word)| (*access, word, true)))
            .filter(|(_, word, _)| word.is_literal && word.text != "-");
        let mut touches = Vec::new();
        for (access, word, is_redirect) in named {
            let mut places = vec![resolved(site, folder, word), resolved(site, &site.cwd, word)];
            places.dedup();
            for path in places {
                let is_seen = !word.has_glob || access == Access::Read;
                let mut rules = if is_seen { self.rules_on(access, &path) } else { Vec::new() };
                rules.retain(|rule| match rule.behavior {
                    Behavior::Deny => access == Access::Read || rule.spec.tool == "Edit",
                    other => other == Behavior::Allow,
                });
                touches.push(Touch { access, path, word: word.clone(), is_redirect, rules });
            }
        }
        touches
    }

    /// Removing the launch folder, home or a top-level folder asks in every mode.
    pub(super) fn reckless_removal(&self, text: &str, program: &str, touch: &Touch<'a>) -> Option<Finding<'a>> {
        let (site, path) = (&self.settings.site, &touch.path);
        let is_vital = site.cwd.is_within(path) || *path == site.machine.home || path.ancestors().count() <= 2;
        let is_whole = !touch.word.has_glob || touch.word.text.rsplit('/').next() == Some("*");
        (matches!(program, "rm" | "rmdir") && !touch.is_redirect && is_vital && is_whole)
            .then(|| Finding::new(text, Decision::Ask, format!("Removing `{}` asks in every mode.", site.label(path))))
    }

    /// Why a file makes the command ask even under a bare `Bash` rule.
    pub(super) fn firm_objection(&self, text: &str, touch: &Touch<'a>) -> Option<Finding<'a>> {
        let blocked = self.block_on(touch.access, &touch.path).map(|why| Finding::new(text, Decision::Ask, why));
        let is_protected = touch.access == Access::Write && paths::protected_name(&touch.path).is_some();
        blocked.or_else(|| is_protected.then(|| self.unrestricted(text, touch.access, &touch.path, &touch.rules)))
    }

    /// Why a file that a permitted program touches makes it ask.
    pub(super) fn objection(&self, text: &str, touch: &Touch<'a>, has_moved: bool) -> Option<Finding<'a>> {
        let asks = |why: &str| Some(Finding::new(text, Decision::Ask, why));
        if has_moved && touch.access == Access::Write && (touch.is_redirect || !touch.word.text.starts_with('/')) {
            return asks("After a `cd` to another folder, a write asks.");
        }
        if turns_back(&touch.word.text) {
            return asks("A path with `..` after a folder's name asks.");
        }
        let finding = self.unrestricted(text, touch.access, &touch.path, &touch.rules);
        let is_covered_by_the_command =
            !touch.is_redirect && self.is_inside(&touch.path) && finding.wanted_rule.is_some();
        (finding.decision == Decision::Ask && !is_covered_by_the_command).then_some(finding)
    }
}
