//! Git's ignore rules, read through the machine.

use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::Machine;
use super::git::Repository;
use crate::path::AbsPath;

const MAX_IGNORE_BYTES: u64 = 1 << 20;

/// Gitignore lines as Claude Code's rules and `paths` use them: blind to letter case.
#[derive(Clone, Debug)]
pub struct Patterns(Gitignore);

impl Patterns {
    pub fn new(lines: impl IntoIterator<Item = String>) -> Self {
        Self(gitignore(lines, true))
    }

    /// As in git, nothing below a matched folder can be excepted.
    pub fn matches(&self, relative: &str) -> bool {
        let folders = relative.match_indices('/').map(|(end, _)| (&relative[..end], true));
        !relative.is_empty()
            && folders.chain([(relative, false)]).any(|(path, is_folder)| self.0.matched(path, is_folder).is_ignore())
    }
}

/// A line that is no valid pattern matches nothing, as in git.
fn gitignore<S: AsRef<str>>(lines: impl IntoIterator<Item = S>, ignore_case: bool) -> Gitignore {
    let mut builder = GitignoreBuilder::new(".");
    let _ = builder.case_insensitive(ignore_case);
    for line in lines {
        // The library expands braces; git does not.
        let _ = builder.add_line(None, &line.as_ref().replace('{', "\\{").replace('}', "\\}"));
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}

/// The ignore files that hold in one folder, outermost first.
#[derive(Clone, Default)]
pub struct IgnoreRules(Vec<Arc<(AbsPath, Gitignore)>>);

impl IgnoreRules {
    /// Those of the repository, the user, and each folder from the repository's top down to `folder`.
    pub fn down_to(machine: &Machine, repository: &Repository, folder: &AbsPath) -> Self {
        let config =
            machine.var("XDG_CONFIG_HOME").and_then(AbsPath::parse).unwrap_or_else(|| machine.home.child(".config"));
        let mut rules = Self::default();
        for file in [config.child("git/ignore"), repository.common_dir.child("info/exclude")] {
            rules.add(machine, &repository.top, &file);
        }
        let mut folders: Vec<_> = folder.ancestors().take_while(|above| above.is_within(&repository.top)).collect();
        while let Some(folder) = folders.pop() {
            rules.add(machine, &folder, &folder.child(".gitignore"));
        }
        rules
    }

    pub fn add(&mut self, machine: &Machine, base: &AbsPath, file: &AbsPath) {
        if let Ok(text) = machine.read_text(file, MAX_IGNORE_BYTES) {
            self.0.push(Arc::new((base.clone(), gitignore(text.lines(), false))));
        }
    }

    fn decide(&self, path: &AbsPath, is_folder: bool) -> bool {
        let verdict = |rules: &Arc<(AbsPath, Gitignore)>| {
            let matched = rules.1.matched(path.below(&rules.0).filter(|inside| !inside.is_empty())?, is_folder);
            (!matched.is_none()).then(|| matched.is_ignore())
        };
        self.0.iter().rev().find_map(verdict).unwrap_or(false)
    }

    /// For a walk, which has asked about the folders above already.
    pub fn ignores_folder(&self, folder: &AbsPath) -> bool {
        self.decide(folder, true)
    }

    pub fn ignores_file(&self, file: &AbsPath) -> bool {
        self.decide(file, false) || file.ancestors().skip(1).any(|folder| self.ignores_folder(&folder))
    }
}
