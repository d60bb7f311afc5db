//! A `cd` in a command: where Claude Code takes its parts to run, and where it leaves the shell.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::judge::Judge;
use super::shell::{self, Part, Script};
use super::word::Word;
use crate::path::AbsPath;

/// Where the parts of one command run, as Claude Code sees it.
pub struct Route {
    /// One for each part.
    pub folders: Vec<AbsPath>,
    pub changes_folder: bool,
    /// It changes folder in a way that Claude Code does not follow, so it cannot tell where a relative path leads.
    pub is_lost: bool,
}

fn is_move(part: &Part) -> bool {
    matches!(part.program(), "cd" | "pushd" | "popd")
}

/// The target of a `cd` that no `CDPATH` and no link can lead elsewhere.
fn sure_target(part: &Part) -> Option<&Word> {
    let [program, target] = &part.words[..] else { return None };
    let is_sure = (target.text.starts_with('/') || target.text.starts_with("./") || target.text == ".")
        && !target.text.split('/').any(|name| name == "..");
    (program.text == "cd" && is_sure && target.is_literal && !target.has_glob).then_some(target)
}

impl Judge<'_> {
    /// The file that a word names in `folder`; for a pattern, the folder in which it starts.
    pub(super) fn resolved(&self, folder: &AbsPath, word: &Word) -> AbsPath {
        let names = word.text.split_inclusive('/');
        let path: String = names.take_while(|name| !word.has_glob || !name.contains(['*', '?', '['])).collect();
        if word.starts_at_home { self.settings.site.expand(&path) } else { folder.join(&path) }
    }

    /// Where a part that starts in `folder` tries to go, if it says.
    fn destination(&self, folder: &AbsPath, part: &Part) -> Option<AbsPath> {
        match &part.words[..] {
            _ if !matches!(part.program(), "cd" | "pushd") => None,
            [_] => Some(self.settings.site.machine.home.clone()),
            [.., target] if target.is_literal && !target.text.starts_with('-') => Some(self.resolved(folder, target)),
            _ => None,
        }
    }

    /// Claude Code follows one sure `cd` at the start of a chain of `&&`, and no other.
    pub(super) fn route(&self, parts: &[Part]) -> Route {
        let stays =
            |part: &Part| sure_target(part).is_some_and(|target| self.resolved(&self.folder, target) == self.folder);
        let changes_folder = parts.iter().any(|part| is_move(part) && !stays(part));
        let is_followed = parts.split_first().is_some_and(|(first, rest)| {
            sure_target(first).is_some()
                && first.redirects.is_empty()
                && rest.iter().all(|part| part.joint == " && " && !is_move(part))
        });
        let mut here = self.folder.clone();
        let step = |part: &Part| {
            let next = self.destination(&here, part).unwrap_or_else(|| here.clone());
            std::mem::replace(&mut here, next)
        };
        Route { folders: parts.iter().map(step).collect(), changes_folder, is_lost: changes_folder && !is_followed }
    }

    /// Where the shell can be after `command` has run, the likeliest first. It keeps a folder only if the command
    /// succeeds, which no file tells for most programs. `made` gathers the folders that commands create.
    pub fn folders_after(&self, command: &str, made: &mut HashSet<AbsPath>) -> Vec<AbsPath> {
        let (settings, script) = (self.settings, shell::parse(command));
        if settings.environment.is_on("CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR") {
            return vec![settings.site.cwd.clone()];
        }
        let kept = |(folder, has_succeeded): (AbsPath, bool)| match settings.site.machine.real_path(&folder) {
            _ if !has_succeeded => self.folder.clone(),
            real if self.is_inside(&real) => real,
            _ => settings.site.cwd.clone(),
        };
        self.endings(&script, made).into_iter().map(kept).collect()
    }

    /// Each folder in which the script can end, and whether it has then succeeded.
    fn endings(&self, script: &Script, made: &mut HashSet<AbsPath>) -> IndexSet<(AbsPath, bool)> {
        let mut states = IndexSet::from([(self.folder.clone(), true)]);
        for stages in script.parts.chunk_by(|_, next| next.joint == " | ") {
            let mut next = IndexSet::new();
            for (folder, has_succeeded) in states {
                let is_skipped = stages[0].joint == if has_succeeded { " || " } else { " && " };
                match stages {
                    _ if is_skipped => next.extend([(folder.clone(), has_succeeded)]),
                    [part] => next.extend(self.after_part(&folder, part, made)),
                    _ => next.extend([(folder.clone(), true), (folder.clone(), false)]),
                }
                // In a block or a substitution, a part may not run, or run in a shell of its own.
                next.extend(stages[0].is_nested.then_some((folder, true)));
            }
            states = next;
        }
        states
    }

    fn after_part(&self, folder: &AbsPath, part: &Part, made: &mut HashSet<AbsPath>) -> Vec<(AbsPath, bool)> {
        if let Some(target) = self.destination(folder, part) {
            let exists = self.settings.site.machine.is_folder(&target) || made.contains(&target);
            return vec![if exists { (target, true) } else { (folder.clone(), false) }];
        }
        if part.program() == "mkdir" {
            made.extend(part.words[1..].iter().flat_map(|word| self.resolved(folder, word).ancestors()));
        }
        let results: &[bool] = match (part.program(), part.words.len()) {
            ("true" | "echo" | "pwd", _) | ("ls", 1) if part.redirects.is_empty() => &[true],
            ("cat" | "head" | "tail", 2)
                if self.settings.site.machine.is_file(&self.resolved(folder, &part.words[1])) =>
            {
                &[true]
            }
            ("false", _) => &[false],
            _ => &[true, false],
        };
        results.iter().map(|has_succeeded| (folder.clone(), *has_succeeded)).collect()
    }
}
