//! The working directories beside the launch folder.

use super::rules::awaiting_trust;
use crate::entry::Verdict;
use crate::path::AbsPath;
use crate::problem::Code;
use crate::settings::{Fate, Settings};
use crate::site::Site;

pub const KEY: &str = "permissions.additionalDirectories";

fn folder(site: &Site, written: &str) -> Result<AbsPath, Box<Fate>> {
    if written.starts_with("//") {
        let reason =
            format!("`{written}` starts with two slashes, which only rules use, so Claude Code leaves it out.");
        return Err(Fate::problem(Code::ValueDropped, Verdict::ignored("left out", reason))
            .corrected(Some(written[1..].into()))
            .into());
    }
    let path = site.expand(written);
    let dropped = |code, why: &str| {
        let reason = format!("`{written}` {why}, so Claude Code leaves it out.");
        Box::new(Fate::problem(code, Verdict::ignored("left out", reason)))
    };
    if site.machine.is_folder(&path) {
        let inside = Verdict::overridden("It is inside the launch folder, which is a working directory already.");
        if path.is_within(&site.cwd) { Err(Box::new(inside.into())) } else { Ok(path) }
    } else if written.contains(['$', '*']) {
        Err(dropped(Code::ValueDropped, "is not expanded and names no folder"))
    } else {
        Err(dropped(Code::NoEffect, "is not a folder on this machine"))
    }
}

pub fn resolve(settings: &mut Settings) -> Vec<AbsPath> {
    let (mut folders, mut dropped) = (Vec::new(), Vec::new());
    for (file, list) in settings.each(KEY) {
        for item in list.items() {
            match awaiting_trust(settings, file).map_or_else(
                || folder(&settings.site, item.as_str().unwrap_or_default()),
                |held| Err(Box::new(held.into())),
            ) {
                Ok(path) => folders.push(path),
                Err(fate) => dropped.push((item.origin, *fate)),
            }
        }
    }
    folders.extend(settings.site.flags().all("--add-dir").filter_map(|written| folder(&settings.site, written).ok()));
    // A launch through a link keeps the link's own path as a working directory.
    folders.extend(Some(settings.site.launch.folder.clone()).filter(|named| *named != settings.site.cwd));
    for (origin, fate) in dropped {
        settings.fates.mark(origin, fate);
    }
    folders.sort();
    folders.dedup();
    folders
}
