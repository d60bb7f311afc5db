//! A parallel search of a project's tree that skips what git ignores.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::git::Repository;
use super::ignored::IgnoreRules;
use super::{FileKind, Machine};
use crate::path::AbsPath;

/// Past this many folders the search stops, and says so.
pub const MAX_FOLDERS: usize = 100_000;
/// Skipped even where nothing says to ignore them.
const DEPENDENCY_FOLDERS: [&str; 6] =
    ["node_modules", "__pycache__", "site-packages", "bower_components", "Library", "AppData"];

pub struct Found {
    /// In byte order.
    pub paths: Vec<AbsPath>,
    pub is_complete: bool,
}

struct Search<'a> {
    machine: &'a Machine,
    is_wanted: &'a (dyn Fn(&str) -> bool + Sync),
    folders: AtomicUsize,
}

/// The files and folders below `root` with a wanted name. It follows no link, and enters no hidden or wanted folder.
pub fn search(
    machine: &Machine,
    repository: Option<&Repository>,
    root: &AbsPath,
    is_wanted: &(dyn Fn(&str) -> bool + Sync),
) -> Found {
    let rules =
        repository.map(|repository| IgnoreRules::down_to(machine, repository, &root.folder())).unwrap_or_default();
    let search = Search { machine, is_wanted, folders: AtomicUsize::new(0) };
    let mut paths = search.folder(root, &rules);
    paths.sort();
    Found { paths, is_complete: search.folders.into_inner() <= MAX_FOLDERS }
}

impl Search<'_> {
    fn folder(&self, folder: &AbsPath, inherited: &IgnoreRules) -> Vec<AbsPath> {
        if self.folders.fetch_add(1, Ordering::Relaxed) >= MAX_FOLDERS {
            return Vec::new();
        }
        let (mut found, mut folders, mut own_rules) = (Vec::new(), Vec::new(), None);
        for (name, kind) in self.machine.list_real(folder) {
            if (self.is_wanted)(&name) {
                found.push(folder.child(&name));
            } else if name == ".gitignore" {
                own_rules.insert(inherited.clone()).add(self.machine, folder, &folder.child(&name));
            } else if kind == FileKind::Folder && !name.starts_with('.') && !DEPENDENCY_FOLDERS.contains(&name.as_str())
            {
                folders.push(folder.child(&name));
            }
        }
        let rules = own_rules.as_ref().unwrap_or(inherited);
        found.par_extend(
            folders
                .par_iter()
                .filter(|below| !rules.ignores_folder(below))
                .flat_map_iter(|below| self.folder(below, rules)),
        );
        found
    }
}
