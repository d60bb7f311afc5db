//! A `cd` in a command: where Claude Code takes its parts to run, and where it leaves the shell.

use super::judge::Judge;
use super::shell::{self, Part, Script};
use super::word::Word;
use crate::collections::{HashSet, IndexSet};
use crate::path::AbsPath;

/// Where the parts of one command run, as Claude Code sees it.
pub struct Route {
    /// One for each part.
    pub folders: Vec<AbsPath>,
    pub changes_folder: bool,
    pub tracking: Tracking,
}

/// How well Claude Code knows where a relative path leads.
#[derive(Clone, Copy, PartialEq)]
pub enum Tracking {
    /// There is no `cd`, or one sure `cd` starts a chain of `&&`.
    Followed,
    /// One sure `cd` to an existing folder comes first, and the rest may run although it fails.
    EitherFolder,
    Lost,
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

    pub(super) fn route(&self, parts: &[Part]) -> Route {
        let stays =
            |part: &Part| sure_target(part).is_some_and(|target| self.resolved(&self.folder, target) == self.folder);
        let changes_folder = parts.iter().any(|part| is_move(part) && !stays(part));
        // A `cd` to the shell's own absolute path is passed over; beside a pipe, only as the start of a chain.
        let has_pipe = parts.iter().any(|part| part.joint == " | ");
        let starts_a_chain = |index: usize| index == 0 && parts.get(1).is_some_and(|next| next.joint == " && ");
        let is_passed_over = |index: usize, part: &Part| {
            stays(part) && part.words[1].text.starts_with('/') && (!has_pipe || starts_a_chain(index))
        };
        let tracking = match parts {
            _ if parts.iter().enumerate().all(|(index, part)| !is_move(part) || is_passed_over(index, part)) => {
                Tracking::Followed
            }
            [first, rest @ ..]
                if sure_target(first).is_some() && first.redirects.is_empty() && !rest.iter().any(is_move) =>
            {
                let exists = |target: AbsPath| self.settings.site.machine.is_folder(&target);
                if rest.iter().all(|part| part.joint == " && ") {
                    Tracking::Followed
                } else if self.destination(&self.folder, first).is_some_and(exists) {
                    Tracking::EitherFolder
                } else {
                    Tracking::Lost
                }
            }
            _ => Tracking::Lost,
        };
        let mut here = self.folder.clone();
        let step = |part: &Part| {
            let next = self.destination(&here, part).unwrap_or_else(|| here.clone());
            std::mem::replace(&mut here, next)
        };
        Route { folders: parts.iter().map(step).collect(), changes_folder, tracking }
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
        let mut states = IndexSet::from_iter([(self.folder.clone(), true)]);
        for stages in script.parts.chunk_by(|_, next| next.joint == " | ") {
            let mut next = IndexSet::default();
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
