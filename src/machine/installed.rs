//! Which release of Claude Code is installed, told from its files without running it.

use super::{Machine, Platform};
use crate::path::AbsPath;
use crate::release::Release;

const MAX_MANIFEST_BYTES: u64 = 1 << 20;
const NPM_PACKAGE: &str = "@anthropic-ai/claude-code";

/// Tried after `PATH`, because an app started from the desktop does not inherit a terminal's.
const USUAL_FOLDERS: [&str; 6] =
    [".local/bin", ".claude/local", ".npm-global/bin", "AppData/Roaming/npm", "/opt/homebrew/bin", "/usr/local/bin"];

/// The first `claude` command whose release can be told, and that release.
pub fn installed_release(machine: &Machine) -> Option<(AbsPath, Release)> {
    commands(machine).find_map(|command| release_of(machine, &command).map(|release| (command, release)))
}

/// The command that typing `claude` starts.
pub fn installed_command(machine: &Machine) -> Option<AbsPath> {
    commands(machine).find(|command| machine.stat(command).is_some_and(|stat| stat.executable))
}

/// A relative folder on `PATH` is passed over, since it could be a project's.
fn commands(machine: &Machine) -> impl Iterator<Item = AbsPath> {
    let (separator, names): (_, &[&str]) =
        if machine.platform == Platform::Windows { (';', &["claude.exe", "claude.cmd"]) } else { (':', &["claude"]) };
    let on_path = machine.var("PATH").unwrap_or_default().split(separator).filter_map(AbsPath::parse);
    on_path
        .chain(USUAL_FOLDERS.iter().map(|folder| machine.home.join(folder)))
        .flat_map(move |folder| names.iter().map(move |name| folder.child(name)))
        .filter(|command| machine.is_file(command))
}

pub fn release_of(machine: &Machine, command: &AbsPath) -> Option<Release> {
    let real = machine.real_path(command);
    let folder = real.folder();
    // The native installer names the file after the release, and Homebrew names its folder so.
    let named = real.name().parse().ok().or_else(|| folder.name().parse().ok().filter(|_| real.name() == "claude"));
    let package_folders = [folder.clone(), folder.folder(), folder.child("node_modules").child(NPM_PACKAGE)];
    named.or_else(|| package_folders.iter().find_map(|folder| npm_release(machine, folder))).or_else(|| {
        // On Windows the native installer copies its newest download instead of linking to it.
        let versions = (folder == machine.home.child(".local/bin")).then(|| folder.join("../share/claude/versions"))?;
        machine.list(&versions).iter().filter_map(|(name, _)| name.parse().ok()).max()
    })
}

fn npm_release(machine: &Machine, folder: &AbsPath) -> Option<Release> {
    let manifest = machine.read(&folder.child("package.json"), MAX_MANIFEST_BYTES).ok()?;
    let manifest: serde_json::Value = serde_json::from_slice(&manifest).ok()?;
    manifest["name"].as_str()?.starts_with(NPM_PACKAGE).then(|| manifest["version"].as_str()?.parse().ok())?
}
