//! `@path` imports: which mentions are imports, and which were meant to be.

use crate::markdown::Mention;
use crate::path::AbsPath;
use crate::site::Site;

const PROSE_ENDINGS: [&str; 5] = [".md", ".mdx", ".mdc", ".txt", ".rst"];

#[derive(Debug)]
pub enum Reading {
    Import(AbsPath),
    /// It names a file that exists, in a form that is not imported. `mended` replaces the `@` and what follows it.
    Botched {
        why: &'static str,
        mended: String,
    },
    /// It looks like an import and names no file.
    Missing(AbsPath),
    /// A handle, a package, a decorator.
    Prose,
}

/// `folder` holds the real file that has the mention.
pub fn read(site: &Site, folder: &AbsPath, mention: &Mention) -> Reading {
    let locate =
        |path: &str| if path.starts_with("~/") { site.expand(path) } else { folder.join(&path.replace("\\ ", " ")) };
    let whole = mention.written.split('#').next().unwrap_or_default();
    let path = whole.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '/']);
    let starts_well = path.starts_with(|first: char| first.is_ascii_alphanumeric() || "._-/".contains(first))
        || path.starts_with("~/");
    if path.is_empty() || (!mention.stands_free && !PROSE_ENDINGS.iter().any(|ending| path.contains(ending))) {
        return Reading::Prose;
    }
    if site.machine.is_file(&locate(path)) {
        return match (mention.stands_free, starts_well) {
            (true, true) => Reading::Import(locate(path)),
            (true, false) => Reading::Botched {
                why: "a path must start with an ASCII letter, a digit or `./`",
                mended: format!("@./{}", mention.written),
            },
            (false, _) => Reading::Botched {
                why: "white space must stand before the `@`",
                mended: format!(" @{}", mention.written),
            },
        };
    }
    let prose_ends = PROSE_ENDINGS.iter().filter_map(|ending| path.find(ending).map(|start| start + ending.len()));
    let attached = prose_ends.clone().find(|end| *end < path.len() && site.machine.is_file(&locate(&path[..*end])));
    if let Some(end) = attached
        .filter(|end| mention.stands_free && !path[*end..].starts_with(|next: char| next.is_ascii_alphanumeric()))
    {
        let (file, rest) = mention.written.split_at(end);
        Reading::Botched {
            why: "the text attached to it counts as part of the path",
            mended: format!("@{file} {rest}"),
        }
    } else if mention.stands_free && starts_well && prose_ends.into_iter().any(|end| end == path.len()) {
        Reading::Missing(locate(path))
    } else {
        Reading::Prose
    }
}

/// Whether a mention in `file` is an import, or a botched one.
pub fn is_meant_as_import(site: &Site, file: &AbsPath, mention: &Mention) -> bool {
    !matches!(read(site, &site.machine.real_path(file).folder(), mention), Reading::Prose)
}
