//! A policy that is not deployed yet, in whatever form an admin has it.

use super::registry;
use crate::edit::Plan;
use crate::json::{Text, plist};
use crate::machine::{Delivery, Machine, Mount, ReadError, Role};
use crate::markdown::files_below;
use crate::path::AbsPath;

/// Above Claude Code's own limit, so that a draft past that can still be previewed as refused.
const MAX_DRAFT_BYTES: u64 = 8 << 20;

const DROP_INS: &str = "managed-settings.d";
/// What a managed folder holds beside its settings.
pub(super) const OTHER_PARTS: [&str; 3] = ["managed-mcp.json", "CLAUDE.md", ".claude"];

#[derive(Debug, thiserror::Error)]
#[error("The draft `{path}` cannot be opened: {why}.")]
pub struct DraftError {
    path: AbsPath,
    why: String,
}

#[derive(Clone, Debug)]
pub struct PolicyDraft {
    /// The file that holds the settings. For pasted text nothing is there.
    pub file: AbsPath,
    /// How a draft of this form is usually delivered.
    pub delivery: Delivery,
    /// A whole managed folder, with its drop-ins, servers, instructions and subagents.
    pub folder: Option<AbsPath>,
    /// The settings as JSON, with any edits; none for a folder without a base file.
    json: Option<Vec<u8>>,
    /// The file itself holds that JSON, so it has real lines and can be edited in place.
    is_json: bool,
    /// The file has bytes of another encoding.
    is_lossy: bool,
    /// A folder's other files. They are held here so that the draft can be tried on another machine's snapshot.
    beside: Vec<(AbsPath, Vec<u8>)>,
}

/// A PowerShell here-string opens at the end of a line, and closes at the start of one.
fn here_string(script: &str) -> Result<String, String> {
    let script: String = script.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    let blocks: Vec<_> = script.split("@'\n").skip(1).filter_map(|rest| Some(rest.split_once("\n'@")?.0)).collect();
    match blocks[..] {
        [json] => Ok(format!("{json}\n")),
        _ => Err(format!("the script needs one `@' … '@` block with the JSON, and has {}", blocks.len())),
    }
}

impl PolicyDraft {
    pub fn open(machine: &Machine, path: &AbsPath) -> Result<Self, DraftError> {
        let folder = machine.is_folder(path).then(|| path.clone());
        let file = folder.as_ref().map_or_else(|| path.clone(), |folder| folder.child("managed-settings.json"));
        let fail = |why: String| DraftError { path: path.clone(), why };
        let in_folder = |name: &&str| [files_below(machine, &path.child(name)), vec![path.child(name)]].concat();
        let beside = [DROP_INS].iter().chain(&OTHER_PARTS).filter(|_| folder.is_some()).flat_map(in_folder);
        let beside: Vec<_> =
            beside.filter_map(|file| Some((file.clone(), machine.read(&file, MAX_DRAFT_BYTES).ok()?))).collect();
        match machine.read(&file, MAX_DRAFT_BYTES) {
            Err(ReadError::Missing) if folder.is_some() => {
                let holds_policy = !beside.is_empty();
                let draft = Self { folder, json: None, beside, ..Self::from_bytes(file, Vec::new())? };
                holds_policy.then_some(draft).ok_or_else(|| {
                    fail("the folder has no `managed-settings.json`, nor anything else that is managed".to_owned())
                })
            }
            bytes => {
                Ok(Self { folder, beside, ..Self::from_bytes(file, bytes.map_err(|error| fail(error.to_string()))?)? })
            }
        }
    }

    /// Text from the admin console, or `{}` to start from nothing. `file` names it.
    pub fn pasted(file: AbsPath, bytes: Vec<u8>) -> Result<Self, DraftError> {
        if bytes.len() as u64 > MAX_DRAFT_BYTES {
            return Err(DraftError { path: file, why: ReadError::TooLarge { limit: MAX_DRAFT_BYTES }.to_string() });
        }
        Self::from_bytes(file, bytes)
    }

    fn from_bytes(file: AbsPath, bytes: Vec<u8>) -> Result<Self, DraftError> {
        let Text { text, lossy, .. } = Text::decode(&bytes);
        let ending = file.name().rsplit('.').next().unwrap_or_default().to_lowercase();
        let pretty = |json: String| {
            serde_json::from_str::<serde_json::Value>(&json).map_or(json, |value| format!("{value:#}\n"))
        };
        let converted = match ending.as_str() {
            _ if ending == "reg" || registry::is_registry_file(&text) => {
                Some(registry::read(&text).map(|(delivery, json)| (delivery, pretty(json))))
            }
            // A Group Policy template only declares the value; the JSON is typed into the editor that shows it.
            "admx" | "adml" => Some(Ok((Delivery::Mdm, "{}\n".to_owned()))),
            _ if matches!(ending.as_str(), "plist" | "mobileconfig")
                || text.starts_with("<?xml")
                || text.starts_with("bplist") =>
            {
                let settings = plist::settings_in(if text.starts_with('<') { text.as_bytes() } else { &bytes });
                Some(settings.map(|settings| (Delivery::Mdm, format!("{settings:#}\n"))))
            }
            "ps1" => Some(here_string(&text).map(|json| (Delivery::Files, json))),
            _ => None,
        };
        let converted = converted.transpose().map_err(|why| DraftError { path: file.clone(), why })?;
        let is_json = converted.is_none();
        let (delivery, json) = converted.map_or((Delivery::Files, bytes), |(delivery, json)| (delivery, json.into()));
        Ok(Self { file, delivery, folder: None, json: Some(json), is_json, is_lossy: lossy, beside: Vec::new() })
    }

    /// Whether `path` is the draft's own file, or lies in its folder.
    pub(super) fn owns(&self, path: &AbsPath) -> bool {
        *path == self.file || self.folder.as_ref().is_some_and(|folder| path.is_within(folder))
    }

    /// Its folder, or else its file.
    pub(super) fn path(&self) -> &AbsPath {
        self.folder.as_ref().unwrap_or(&self.file)
    }

    /// The files whose settings lose characters, since they are in an encoding that Claude Code does not read.
    pub(super) fn lossy_files(&self) -> impl Iterator<Item = &AbsPath> {
        // In a script or a `.reg` file the lost characters may all be in comments.
        let own = self.is_lossy && (self.is_json || self.text().contains(char::REPLACEMENT_CHARACTER));
        let is_drop_in = |path: &AbsPath| {
            path.folder() == self.path().child(DROP_INS)
                && path.name().ends_with(".json")
                && !path.name().starts_with('.')
        };
        let drop_ins = self.beside.iter().filter(move |(path, bytes)| is_drop_in(path) && Text::decode(bytes).lossy);
        own.then_some(&self.file).into_iter().chain(drop_ins.map(|(path, _)| path))
    }

    pub fn text(&self) -> String {
        Text::decode(self.json.as_deref().unwrap_or(b"{}\n")).text
    }

    /// `machine` with this draft deployed.
    pub fn install(&self, machine: &Machine, delivery: Delivery, drop_in: Option<&str>) -> Machine {
        let beside = self.beside.iter().map(|(path, bytes)| (path.clone(), Some(bytes.clone())));
        let mut machine = machine.overlay(beside.chain([(self.file.clone(), self.json.clone())]));
        let role = match (drop_in, &self.folder) {
            (Some(name), _) => {
                Role::DropIn(if name.ends_with(".json") { name.to_owned() } else { format!("{name}.json") })
            }
            (None, Some(folder)) => {
                machine.managed_folder = folder.clone();
                Role::Base
            }
            (None, None) => Role::Whole,
        };
        let delivery = if role == Role::Whole { delivery } else { Delivery::Files };
        machine.draft = Some(Mount { file: self.file.clone(), delivery, role, has_lines: self.is_json });
        machine
    }

    /// Takes in a plan that was made with the scope `managed` on a machine with this draft. Nothing is written.
    pub fn accept(&mut self, plan: &Plan) {
        if let Some(change) = plan.files.iter().find(|change| change.path == self.file) {
            self.json = change.bytes(&change.after);
        }
    }

    /// Whether a plan for it can be applied to its own file. A deployed policy never can.
    pub fn can_be_saved(&self, machine: &Machine) -> bool {
        let is_deployed = machine.real_path(&self.file).is_within(&machine.real_path(&machine.managed_folder));
        self.is_json && !is_deployed && machine.read(&self.file, MAX_DRAFT_BYTES).ok() == self.json
    }
}
