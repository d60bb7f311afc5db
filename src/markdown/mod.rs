//! Markdown files as Claude Code reads them.

mod body;
mod front_matter;
mod slip;
mod yaml;

pub use body::{Body, Mention};
pub use front_matter::{FrontMatter, Page};

use crate::collections::HashSet;
use crate::machine::{FileKind, Machine};
use crate::path::AbsPath;

/// Claude Code's own limit on an instruction file.
pub const MAX_MARKDOWN_BYTES: u64 = 4 << 20;

/// Every file below `folder`, in byte order and under the path that leads to it. Links are followed, but not in circles.
pub fn files_below(machine: &Machine, folder: &AbsPath) -> Vec<AbsPath> {
    fn visit(machine: &Machine, folder: &AbsPath, visited: &mut HashSet<AbsPath>, files: &mut Vec<AbsPath>) {
        if !visited.insert(machine.real_path(folder)) {
            return;
        }
        for (name, kind) in machine.list(folder) {
            let path = folder.child(&name);
            if kind == FileKind::Folder || (kind == FileKind::Link && machine.is_folder(&path)) {
                visit(machine, &path, visited, files);
            } else if kind == FileKind::File || machine.is_file(&path) {
                files.push(path);
            }
        }
    }
    let mut files = Vec::new();
    visit(machine, folder, &mut Default::default(), &mut files);
    files.sort();
    files
}
