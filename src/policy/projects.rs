//! Finds the projects under a folder.

use rayon::prelude::*;

use crate::machine::{FileKind, Machine};
use crate::path::AbsPath;

const MARKERS: [&str; 5] = [".git", ".claude", ".mcp.json", "CLAUDE.md", "AGENTS.md"];
const MAX_DEPTH: usize = 4;

/// The outermost folders below `root` that have a marker, in order; `root` itself if it is the only one.
/// A folder that cannot be opened is among them, so that it gets reported.
pub fn find(machine: &Machine, root: &AbsPath) -> Vec<AbsPath> {
    fn below(machine: &Machine, folder: &AbsPath, depth: usize) -> Vec<AbsPath> {
        let is_candidate = |(name, kind): &(String, FileKind)| {
            *kind != FileKind::File && !name.starts_with('.') && name != "node_modules"
        };
        let folders: Vec<_> =
            machine.list(folder).into_iter().filter(is_candidate).map(|(name, _)| folder.child(&name)).collect();
        // Threads that share a machine would wait for each other's turn at its record.
        let fork = machine.forks();
        let visit = |folder: AbsPath| {
            let machine = fork();
            match () {
                _ if !machine.is_folder(&folder) => Vec::new(),
                _ if is_project(&machine, &folder) || is_unreadable(&machine, &folder) => vec![folder],
                _ if depth < MAX_DEPTH && !machine.is_link(&folder) => below(&machine, &folder, depth + 1),
                _ => Vec::new(),
            }
        };
        folders.into_par_iter().flat_map_iter(visit).collect()
    }
    let is_one_repository = machine.exists(&root.child(".git"));
    let mut found = below(machine, root, 1);
    found.splice(0..0, (is_one_repository || (found.is_empty() && is_project(machine, root))).then(|| root.clone()));
    found
}

fn is_project(machine: &Machine, folder: &AbsPath) -> bool {
    MARKERS.iter().any(|marker| machine.exists(&folder.child(marker)))
}

fn is_unreadable(machine: &Machine, folder: &AbsPath) -> bool {
    matches!(machine.read(&folder.child(".git"), 0), Err(crate::machine::ReadError::Unreadable(_)))
}
