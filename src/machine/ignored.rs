//! Git's ignore rules, read through the machine.

use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::Machine;
use super::git::Repository;
use crate::path::AbsPath;

const MAX_IGNORE_BYTES: u64 = 1 << 20;

/// `lines` as one gitignore file. A line that is no valid pattern matches nothing, as in git.
pub fn gitignore<'a>(lines: impl IntoIterator<Item = &'a str>, ignore_case: bool) -> Gitignore {
    let mut builder = GitignoreBuilder::new(".");
    let _ = builder.case_insensitive(ignore_case);
    for line in lines {
        let _ = builder.add_line(None, line);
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

    pub fn ignores(&self, path: &AbsPath, is_folder: bool) -> bool {
        let verdict = |rules: &Arc<(AbsPath, Gitignore)>| {
            let matched = rules.1.matched_path_or_any_parents(path.below(&rules.0)?, is_folder);
            (!matched.is_none()).then(|| matched.is_ignore())
        };
        self.0.iter().rev().find_map(verdict).unwrap_or(false)
    }
}
