//! Plugins that load straight from a folder: by `--plugin-dir`, or from a skills folder.

use serde_json::json;

use super::manifest::MANIFEST;
use super::{NOT_INSTALLED, Plugin, policy};
use crate::entry::{Place, Scope, Source, Verdict};
use crate::json::{Node, Origin};
use crate::path::AbsPath;
use crate::settings::{Settings, Trust};
use crate::site::Site;

const VARIABLE: &str = "CLAUDE_CODE_PLUGIN_DIRS";

fn plugins_in(site: &Site, folder: &AbsPath) -> Vec<AbsPath> {
    let inside = site.machine.list(folder).into_iter().map(|(name, _)| folder.child(&name));
    inside.filter(|root| site.machine.is_file(&root.child(MANIFEST))).collect()
}

/// Such a plugin is on unless `NAME@origin` in `enabledPlugins`, or else its own manifest, says no.
fn switched_off(settings: &Settings, plugin: &Plugin, origin: &str) -> Option<Verdict> {
    let switch = settings.get("enabledPlugins").and_then(|all| all.get(&format!("{}@{origin}", plugin.name)));
    match switch {
        Some(switch) => (switch.as_bool() == Some(false)).then(|| super::disabled(&settings.place(switch.origin))),
        None => (plugin.manifest.as_ref()?.get("defaultEnabled")?.as_bool() == Some(false))
            .then(|| Verdict::ignored("not enabled", "Its manifest sets `defaultEnabled` to `false`.")),
    }
}

/// A name that managed settings turn on or off cannot be brought in from a folder.
fn pinned(settings: &Settings, plugin: &Plugin) -> Option<Verdict> {
    let is_pin = |(id, node): &(&str, &Node)| {
        id.split_once('@').is_some_and(|(name, origin)| name == plugin.name && origin != "inline")
            && settings.scope_of(node) == Scope::Managed
    };
    let (_, node) = settings.get("enabledPlugins")?.members().find(is_pin)?;
    let reason = format!("Managed `enabledPlugins` at `{}` decides this name.", settings.place(node.origin));
    Some(Verdict::ignored("managed lock", reason))
}

pub fn from_flags(settings: &Settings) -> Vec<Plugin> {
    let site = &settings.site;
    let separator = if site.machine.platform == crate::machine::Platform::Windows { ';' } else { ':' };
    let listed = settings.environment.get(VARIABLE).into_iter().flat_map(|variable| variable.value.split(separator));
    let named = site.flags().all("--plugin-dir").map(|folder| ("--plugin-dir", folder));
    let mut plugins = Vec::new();
    for (by, folder) in listed.filter(|folder| !folder.is_empty()).map(|folder| (VARIABLE, folder)).chain(named) {
        let folder = site.expand(folder);
        let is_one_plugin = [MANIFEST, "agents", "skills", "commands", "hooks"]
            .iter()
            .any(|part| site.machine.exists(&folder.child(part)));
        let several = if is_one_plugin { Vec::new() } else { plugins_in(site, &folder) };
        for root in if several.is_empty() { vec![folder] } else { several } {
            let verdict = match site.machine.is_folder(&root) {
                true => Verdict::effective(format!("`{by}` loads it.")),
                false => Verdict::ignored(NOT_INSTALLED, "There is no such folder."),
            };
            let mut plugin =
                Plugin::at(site, root.name(), Some(root.clone()), None, Source::Flag, Place::named(by), verdict);
            plugin.verdict.yield_to(pinned(settings, &plugin).or_else(|| switched_off(settings, &plugin, "inline")));
            plugins.push(plugin);
        }
    }
    plugins
}

/// Of the project's skills folders, only the launch folder's counts.
pub fn from_skills_folders(settings: &Settings) -> Vec<Plugin> {
    let (site, mut plugins) = (&settings.site, Vec::new());
    let source = Node::from_value(&json!({"source": "skills-dir"}), Origin::default());
    let (users, projects) = (settings.config_folder.child("skills"), site.cwd.child(".claude/skills"));
    let projects = (projects != users).then_some((Scope::Project, projects));
    for (scope, folder) in [(Scope::User, users)].into_iter().chain(projects) {
        for root in plugins_in(site, &folder) {
            let verdict = Verdict::effective("A folder with a plugin manifest in a skills folder needs no setting.");
            let place = site.place(&root.child(MANIFEST), None);
            let mut plugin = Plugin::at(site, root.name(), Some(root.clone()), None, scope.into(), place, verdict);
            let untrusted = (scope == Scope::Project && settings.trust != Trust::Trusted)
                .then(|| Verdict::ignored("needs trust", "It waits until the folder is trusted."));
            plugin
                .verdict
                .yield_to(site.flags().exclusion(scope).or(untrusted).or_else(|| policy::bar(settings, &source)));
            plugin.verdict.yield_to(switched_off(settings, &plugin, "skills-dir"));
            plugins.push(plugin);
        }
    }
    plugins
}
