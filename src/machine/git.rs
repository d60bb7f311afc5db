//! What git's own files say about a folder. `git` itself is never run.

use std::sync::OnceLock;

use super::Machine;
use crate::path::AbsPath;

const MAX_POINTER_BYTES: u64 = 1 << 20;
const MAX_INDEX_BYTES: u64 = 512 << 20;

#[derive(Debug)]
pub struct Repository {
    /// The nearest folder with a `.git` entry.
    pub top: AbsPath,
    /// The main checkout of a linked worktree; otherwise `top`.
    pub main: AbsPath,
    /// Where `config` and `info/exclude` are.
    pub common_dir: AbsPath,
    git_dir: AbsPath,
    index: OnceLock<Option<Box<gix_index::State>>>,
}

impl Repository {
    pub fn find(machine: &Machine, folder: &AbsPath) -> Option<Self> {
        let top = folder.ancestors().find(|folder| machine.exists(&folder.child(".git")))?;
        let pointer = |file: AbsPath| machine.read_text(&file, MAX_POINTER_BYTES).ok();
        let git_dir = match pointer(top.child(".git")) {
            Some(text) => top.join(text.trim().trim_start_matches("gitdir:").trim_start()),
            None => top.child(".git"),
        };
        let shared = pointer(git_dir.child("commondir")).map(|text| machine.real_path(&git_dir.join(text.trim())));
        let main = match &shared {
            Some(shared) if shared.name() == ".git" => shared.folder(),
            Some(bare) => bare.clone(),
            None => top.clone(),
        };
        Some(Self { top, main, common_dir: shared.unwrap_or_else(|| git_dir.clone()), git_dir, index: OnceLock::new() })
    }

    pub fn is_worktree(&self) -> bool {
        self.top != self.main
    }

    /// Whether the file is in git's index; being staged is enough.
    pub fn tracks(&self, machine: &Machine, file: &AbsPath) -> bool {
        let is_tracked = machine
            .snapshot
            .as_ref()
            .map_or_else(|| self.has_in_index(machine, file), |tracked| tracked.contains(file));
        machine.seen().tracked.extend(is_tracked.then(|| file.clone()));
        is_tracked
    }

    fn has_in_index(&self, machine: &Machine, file: &AbsPath) -> bool {
        let Some(name) = file.below(&self.top) else {
            return self.is_worktree()
                && Self::find(machine, &self.main)
                    .is_some_and(|main| !main.is_worktree() && main.tracks(machine, file));
        };
        let index = self.index.get_or_init(|| {
            let bytes = machine.read(&self.git_dir.child("index"), MAX_INDEX_BYTES).ok()?;
            let options = gix_index::decode::Options {
                thread_limit: Some(1),
                alloc_limit_bytes: Some(MAX_INDEX_BYTES as usize),
                ..Default::default()
            };
            let read_at = std::time::SystemTime::UNIX_EPOCH.into();
            let (state, _) = gix_index::State::from_bytes(&bytes, read_at, gix_hash::Kind::Sha1, options).ok()?;
            Some(Box::new(state))
        });
        index.as_ref().is_some_and(|index| index.entry_by_path(name.into()).is_some())
    }
}
