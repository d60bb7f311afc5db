//! Files that look like settings and that this launch never reads.

use super::file::MAX_SETTINGS_BYTES;
use crate::entry::Scope;
use crate::json::{self, Text};
use crate::path::AbsPath;
use crate::site::Site;

pub struct NearMiss {
    pub path: AbsPath,
    /// The scope that its author had in mind.
    pub scope: Scope,
    pub reason: String,
}

/// Misnamed files in a folder that Claude Code does read from.
fn is_misnamed(name: &str) -> bool {
    let lower = name.to_lowercase();
    let stems =
        ["settings", "setting", "settings.local", "settings-local", "settings_local", "local.settings", ".settings"];
    let endings = [".json", ".jsonc", ".json5", ".json.txt", ".json.json", ".json "];
    stems.iter().any(|stem| lower.strip_prefix(stem).is_some_and(|ending| endings.contains(&ending)))
        && !matches!(name, "settings.json" | "settings.local.json")
}

/// For places where other programs keep files of the same name.
fn has_claude_keys(site: &Site, path: &AbsPath) -> bool {
    let text = site.machine.read(path, MAX_SETTINGS_BYTES).map(|bytes| Text::decode(&bytes).text);
    text.ok().and_then(|text| json::parse_leniently(&text, 0)).is_some_and(|document| {
        let telling = [
            "permissions.allow",
            "permissions.deny",
            "hooks.PreToolUse",
            "apiKeyHelper",
            "enabledPlugins",
            "outputStyle",
        ];
        telling.iter().any(|key| document.root.find(key).is_some())
    })
}

/// It may name files that are read after all; the caller knows those.
pub fn find(site: &Site, config_folder: &AbsPath) -> Vec<NearMiss> {
    if !site.launch.seeks_strays {
        return Vec::new();
    }
    let (machine, cwd) = (&site.machine, &site.cwd);
    let mut misses = Vec::new();
    let mut consider = |path: AbsPath, scope, reason: &str| {
        if machine.is_file(&path) {
            misses.push(NearMiss { path, scope, reason: reason.to_owned() });
        }
    };

    let top = site.repository.as_ref().map(|repository| &repository.top);
    let is_above = |folder: &AbsPath| top.is_some_and(|top| folder.is_within(top)) && *folder != machine.home;
    for folder in cwd.ancestors().skip(1).take_while(is_above) {
        let reason = format!(
            "Claude Code reads the shared settings file from the launch folder only, so this one applies only to launches in `{}`.",
            site.label(&folder)
        );
        consider(folder.child(".claude/settings.json"), Scope::Project, &reason);
        let reason = "Claude Code reads local settings from the launch folder and the main checkout's root only.";
        consider(folder.child(".claude/settings.local.json"), Scope::Local, reason);
    }

    let user_file = format!(
        "Claude Code reads your user settings from `{}` only.",
        site.label(&config_folder.child("settings.json"))
    );
    let no_overlay =
        "There is no local layer for the user: this file is read only by launches in the home folder itself.";
    consider(config_folder.child("settings.local.json"), Scope::User, no_overlay);
    let xdg = machine.var("XDG_CONFIG_HOME").and_then(AbsPath::parse).unwrap_or_else(|| machine.home.child(".config"));
    for name in ["claude/settings.json", "claude-code/settings.json"] {
        consider(xdg.child(name), Scope::User, &user_file);
    }

    let project_file =
        "Claude Code reads a project's settings from `.claude/settings.json` and `.claude/settings.local.json` only.";
    for (folder, scope, reason) in
        [(config_folder, Scope::User, &*user_file), (&cwd.child(".claude"), Scope::Project, project_file)]
    {
        for (name, _) in machine.list(folder).iter().filter(|(name, _)| is_misnamed(name)) {
            // Where names ignore letter case, `Settings.json` is the file that is read.
            let is_read = *name != name.to_lowercase()
                && machine.exists(&folder.child(&name.to_lowercase()))
                && !machine.list(folder).iter().any(|(other, _)| *other == name.to_lowercase());
            if !is_read {
                consider(folder.child(name), scope, reason);
            }
        }
        let drop_ins = folder.child("settings.d");
        for (name, _) in machine.list(&drop_ins).iter().filter(|(name, _)| name.ends_with(".json")) {
            consider(drop_ins.child(name), scope, "Only managed settings have a folder of drop-ins.");
        }
    }
    for path in
        ["settings.json", "settings.local.json", ".claude.json", "claude/settings.json"].map(|name| cwd.child(name))
    {
        if *cwd != machine.home && has_claude_keys(site, &path) {
            consider(path, Scope::Project, project_file);
        }
    }

    let managed_file = format!(
        "Claude Code reads managed settings from `{}` and the `.json` files in `managed-settings.d` beside it.",
        site.label(&machine.managed_folder.child("managed-settings.json"))
    );
    consider(machine.managed_folder.child("settings.json"), Scope::Managed, &managed_file);
    consider(config_folder.child("managed-settings.json"), Scope::Managed, &managed_file);
    let drop_ins = machine.managed_folder.child("managed-settings.d");
    for (name, _) in machine.list(&drop_ins) {
        if name.ends_with(".JSON") || name.ends_with(".jsonc") {
            consider(drop_ins.child(&name), Scope::Managed, &managed_file);
        }
    }
    misses
}
