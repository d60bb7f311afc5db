//! A launch on a machine: what every part of a report starts from.

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::catalog::CATALOG;
use crate::entry::Place;
use crate::json::{self, Key, Node};
use crate::launch::{Flags, Launch};
use crate::machine::git::Repository;
use crate::machine::{Machine, installed_release};
use crate::markdown::MAX_MARKDOWN_BYTES;
use crate::path::AbsPath;
use crate::release::{Gate, Release};
use crate::secrets::mask_value;
use crate::wording::shortened;

/// Precedent's own limit. A marketplace's listing can be larger than any settings file.
const MAX_JSON_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ReleaseBasis {
    Installed,
    Chosen,
    /// None is installed, so the newest known is used.
    Assumed,
}

pub struct Site {
    pub machine: Machine,
    pub launch: Launch,
    /// The launch folder, with links resolved.
    pub cwd: AbsPath,
    pub repository: Option<Repository>,
    pub release: Release,
    pub release_basis: ReleaseBasis,
    /// Values are shown unmasked.
    pub reveal: bool,
}

impl Site {
    pub fn new(machine: &Machine, launch: &Launch) -> Self {
        let cwd = machine.real_path(&launch.folder);
        let chosen = launch.release.clone().map(|release| (release, ReleaseBasis::Chosen));
        let (release, release_basis) = chosen
            .or_else(|| installed_release(machine).map(|(_, release)| (release, ReleaseBasis::Installed)))
            .unwrap_or_else(|| (CATALOG.release.clone(), ReleaseBasis::Assumed));
        let repository = Repository::find(machine, &cwd);
        Self {
            machine: machine.clone(),
            launch: launch.clone(),
            cwd,
            repository,
            release,
            release_basis,
            reveal: false,
        }
    }

    pub fn flags(&self) -> &Flags {
        &self.launch.flags
    }

    pub fn has(&self, gate: Gate) -> bool {
        self.release.has(gate)
    }

    /// The folder under which Claude Code files what it knows of this project: the main checkout, else the cwd.
    pub fn project_root(&self) -> &AbsPath {
        self.repository.as_ref().map_or(&self.cwd, |repository| &repository.main)
    }

    /// The top of the checkout that holds the launch folder, else the cwd.
    pub fn checkout(&self) -> &AbsPath {
        self.repository.as_ref().map_or(&self.cwd, |repository| &repository.top)
    }

    /// A JSON file that is no settings file; `None` unless it is there and valid.
    pub fn read_json(&self, path: &AbsPath) -> Option<Node> {
        Some(json::parse(&self.machine.read_text(path, MAX_JSON_BYTES).ok()?, 0).ok()?.root)
    }

    /// The text of an instruction file; `None` unless it is there and readable.
    pub fn read_markdown(&self, path: &AbsPath) -> Option<String> {
        self.machine.read_text(path, MAX_MARKDOWN_BYTES).ok()
    }

    pub fn is_tracked(&self, file: &AbsPath) -> bool {
        self.repository.as_ref().is_some_and(|repository| repository.tracks(&self.machine, file))
    }

    /// The shortest clear name of a path: from the launch folder, from home, or whole.
    pub fn label(&self, path: &AbsPath) -> String {
        let (home, here) = (&self.machine.home, self.launch.shown_from.as_ref().unwrap_or(&self.cwd));
        match (path.below(here), path.below(home)) {
            (Some(inside), _) if !inside.is_empty() && !home.is_within(here) => inside.to_owned(),
            (_, Some("")) => "~".to_owned(),
            (_, Some(inside)) => format!("~/{inside}"),
            _ => path.native(),
        }
    }

    pub fn place(&self, file: &AbsPath, line: impl Into<Option<u32>>) -> Place {
        // JSON that was made from a profile or a registry export has lines that its file does not.
        let is_converted = file.name().ends_with(".plist")
            || self.machine.draft.as_ref().is_some_and(|draft| draft.file == *file && !draft.has_lines);
        let line = line.into().filter(|line| *line > 0 && !is_converted);
        let mut label = self.label(file);
        if let Some(line) = line {
            label.extend([":", &line.to_string()]);
        }
        Place { file: Some(file.clone()), line, label }
    }

    /// A value as it may be shown.
    pub fn shown(&self, name: &str, value: Value) -> Value {
        if self.reveal { value } else { mask_value(name, &value) }
    }

    /// Resolves a path as people write it in a setting: `~/x`, absolute, or from the launch folder.
    pub fn expand(&self, path: &str) -> AbsPath {
        match path.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with('/')) {
            Some(rest) => self.machine.home.join(rest.trim_start_matches('/')),
            None => self.cwd.join(path),
        }
    }
}

/// A value inside a sentence: masked, cut short, and between backticks.
pub fn quoted(name: &str, value: &Value) -> String {
    format!("`{}`", shortened(&mask_value(name, value).to_string(), 80).replace('`', "'"))
}

pub fn quoted_node(key: &Key, node: &Node) -> String {
    quoted(key.name(), &node.to_value())
}
