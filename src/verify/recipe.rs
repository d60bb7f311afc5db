//! The flags and settings under which a launch runs nothing of the user's, sends nothing and deletes nothing.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::Command;
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::entry::Scope;
use crate::json::Key;
use crate::launch::Launch;
use crate::path::AbsPath;
use crate::release::Release;
use crate::settings::{MAX_SETTINGS_BYTES, PROVIDERS};
use crate::{Report, resolve};

/// `schemas/verify.json`.
#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'static"), deny_unknown_fields, rename_all = "camelCase")]
pub struct Ingredients {
    flags: Vec<&'static str>,
    /// The user's flags that only choose what is loaded. Any other could resume, create or run something.
    passed_flags: Vec<&'static str>,
    /// Keys that hold a command, and that an empty value cancels.
    pub helpers: Vec<&'static str>,
    settings: Value,
}

pub static INGREDIENTS: LazyLock<Ingredients> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../schemas/verify.json")).expect("schemas/verify.json fits its format")
});

pub struct Recipe {
    /// What the recipe itself sets.
    pub overlay: Value,
    /// The overlay on top of the user's own `--settings`, since only one can be given.
    settings: Value,
    /// It holds `settings`, which may hold secrets and so stay off the command line.
    file: NamedTempFile,
    flags: Vec<&'static str>,
    /// The user's flags that the launch keeps.
    passed: Vec<String>,
    /// The user's flags that the launch goes without.
    pub left_out: Vec<String>,
}

impl Recipe {
    pub fn new(own: &Report, base_url: &str) -> io::Result<Self> {
        let mut overlay = INGREDIENTS.settings.clone();
        overlay["env"]["ANTHROPIC_BASE_URL"] = base_url.into();
        PROVIDERS.iter().for_each(|(switch, _)| overlay["env"][switch] = "".into());
        INGREDIENTS.helpers.iter().for_each(|helper| overlay[helper] = "".into());
        let (exclusive, servers) = managed_servers(own);
        if !servers.is_empty() {
            overlay["deniedMcpServers"] = servers.iter().map(|name| json!({"serverName": name})).collect();
        }
        let mut flags = INGREDIENTS.flags.clone();
        // Beside `managed-mcp.json` this flag stops the launch, and no other source of servers counts anyway.
        flags.extend((!exclusive).then_some("--strict-mcp-config"));

        let given = own.site().flags();
        let (mut passed, mut left_out) = (Vec::new(), given.unknown.clone());
        for (name, values) in given.each().filter(|(name, _)| *name != "--settings" && !flags.contains(name)) {
            if !INGREDIENTS.passed_flags.contains(&name) {
                left_out.push(name.to_owned());
            } else if values.is_empty() {
                passed.push(name.to_owned());
            } else {
                // Attached, so that no value can pass for a flag or a prompt.
                passed.extend(values.iter().map(|value| format!("{name}={value}")));
            }
        }
        let own_settings = own.settings.loaded().find(|file| file.scope == Scope::Flag);
        let mut settings = own_settings.map_or_else(|| json!({}), |file| file.written.to_value());
        json_patch::merge(&mut settings, &overlay);
        Ok(Self { overlay, file: written(&settings)?, settings, flags, passed, left_out })
    }

    /// The same without the user's own flags and `--settings`; `None` if there are none.
    pub fn plain(&self) -> io::Result<Option<Self>> {
        if self.settings == self.overlay && self.passed.is_empty() {
            return Ok(None);
        }
        let (overlay, flags, passed, left_out) = (self.overlay.clone(), self.flags.clone(), Vec::new(), Vec::new());
        Ok(Some(Self { file: written(&overlay)?, settings: overlay.clone(), overlay, flags, passed, left_out }))
    }

    /// Whether the value at `key` is the recipe's and not the user's.
    pub fn sets(&self, key: &Key) -> bool {
        key.iter().try_fold(&self.overlay, |value, name| value.get(name)).is_some_and(|value| !value.is_object())
    }

    fn arguments(&self, settings: &str) -> Vec<String> {
        let own = self.flags.iter().map(|flag| (*flag).to_owned());
        own.chain(self.passed.iter().cloned()).chain([format!("--settings={settings}")]).collect()
    }

    pub fn command(&self, program: &AbsPath, folder: &AbsPath, variables: &BTreeMap<String, String>) -> Command {
        let mut command = Command::new(program.as_std());
        command.args(self.arguments(&self.file.path().to_string_lossy()));
        command.current_dir(folder.as_std()).env_clear().envs(variables).env("PWD", folder.as_std());
        command
    }

    /// The prediction for the launch that `command` starts.
    pub fn predict(&self, own: &Report, release: Release) -> Report {
        self.predict_with(own, release, &self.file.path().to_string_lossy())
    }

    /// Claude Code lists the hooks that `disableAllHooks` switches off, so they are predicted as if it did not.
    pub fn predict_with_hooks_on(&self, own: &Report, release: Release) -> Report {
        let mut settings = self.settings.clone();
        settings["disableAllHooks"] = false.into();
        self.predict_with(own, release, &settings.to_string())
    }

    fn predict_with(&self, own: &Report, release: Release, settings: &str) -> Report {
        let site = own.site();
        let launch = Launch::new(site.launch.folder.clone(), &self.arguments(settings));
        resolve(&site.machine, &Launch { release: Some(release), ..launch })
    }
}

fn written(settings: &Value) -> io::Result<NamedTempFile> {
    let mut file = tempfile::Builder::new().prefix("precedent-verify-").suffix(".json").tempfile()?;
    file.write_all(settings.to_string().as_bytes())?;
    Ok(file)
}

/// Whether `managed-mcp.json` exists, and the servers that it and managed settings name.
fn managed_servers(own: &Report) -> (bool, Vec<String>) {
    let machine = &own.site().machine;
    let file = machine.managed_folder.child("managed-mcp.json");
    let text = machine.read_text(&file, MAX_SETTINGS_BYTES).unwrap_or_default();
    let listed: Value = serde_json::from_str(&text).unwrap_or_default();
    let from_file = listed["mcpServers"].as_object().into_iter().flat_map(|servers| servers.keys().cloned());
    let from_key = own.settings.get("managedMcpServers").into_iter().flat_map(|servers| servers.members());
    (machine.exists(&file), from_file.chain(from_key.map(|(name, _)| name.to_owned())).collect())
}
