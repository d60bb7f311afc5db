//! One file that reproduces a machine: everything that `resolve` read, with secrets masked. See `docs/formats.md`.

mod redact;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::json::{printed, read_stored};
use crate::launch::Launch;
use crate::machine::{FileKind, MAX_PATH_BYTES, Machine, Memory, OsPolicy, Platform, ReadError, Stored};
use crate::path::AbsPath;
use crate::release::Release;
use crate::report::resolve;
use crate::secrets::{mask_text, mask_value};

const FORMAT: u32 = 1;
const MAX_SNAPSHOT_BYTES: u64 = 64 << 20;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Snapshot {
    format: u32,
    platform: Platform,
    home: AbsPath,
    managed_folder: AbsPath,
    os_policy: OsPolicy,
    folder: AbsPath,
    flags: Vec<String>,
    release: Release,
    env: BTreeMap<String, String>,
    files: BTreeMap<AbsPath, Held>,
    /// Of the files that were asked about, those that git tracks.
    tracked: BTreeSet<AbsPath>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Held {
    Folder,
    Link(String),
    Text(String),
    /// A file whose content was not needed, or was past its limit.
    Unread {
        size: u64,
        executable: bool,
    },
    Unreadable,
}

#[derive(Debug, thiserror::Error)]
#[error("The snapshot `{path}` cannot be opened: {why}.")]
pub struct SnapshotError {
    path: AbsPath,
    why: String,
}

impl Snapshot {
    /// `with_text` keeps the text of instruction files, subagents and skills; otherwise filler of the same size stands for it.
    pub fn take(machine: &Machine, launch: &Launch, with_text: bool) -> Self {
        let machine = machine.fresh();
        let report = resolve(&machine, launch);
        // Asking for every section makes the machine's record complete.
        let _ = (report.problems(), report.instructions_view(), report.beside_codex(), report.permissions_view());
        let (record, site) = (machine.record(), report.site());
        let held = |path: &AbsPath| {
            if let Some(target) = machine.link_target(path) {
                return Some(Held::Link(target));
            }
            let stat = machine.stat(path)?;
            let unread = Held::Unread { size: stat.size, executable: stat.executable };
            Some(match record.read.get(path).map(|limit| machine.read(path, *limit)) {
                _ if stat.kind != FileKind::File => Held::Folder,
                Some(Ok(bytes)) => redact::file(&report, path, &bytes, with_text)
                    .map_or(Held::Unread { size: 0, executable: false }, Held::Text),
                Some(Err(ReadError::Unreadable(_))) => Held::Unreadable,
                _ => unread,
            })
        };
        let is_real = |path: &&AbsPath| path.parent().is_some_and(|folder| machine.real_path(&folder) == folder);
        let masked = |name: &str, value: &str| printed(&mask_value(name, &value.into()));
        let env = machine.env().iter().filter(|(name, _)| redact::is_relevant_variable(&report, name));
        let flags = launch.flags.each().flat_map(|(flag, values)| {
            [flag.to_owned()]
                .into_iter()
                .chain(values.iter().map(move |value| redact::flag_value(flag, value, with_text)))
        });
        let registry = |json: &Option<String>| json.as_deref().map(|json| redact::settings(json, with_text));
        Self {
            format: FORMAT,
            platform: machine.platform,
            home: machine.home.clone(),
            managed_folder: machine.managed_folder.clone(),
            os_policy: OsPolicy {
                hklm: registry(&machine.os_policy.hklm),
                hkcu: registry(&machine.os_policy.hkcu),
                ..machine.os_policy.clone()
            },
            folder: launch.folder.clone(),
            flags: flags.map(|word| mask_text(&word).into_owned()).collect(),
            release: site.release.clone(),
            env: env.map(|(name, value)| (name.clone(), masked(name, value))).collect(),
            files: record.paths.iter().filter(is_real).filter_map(|path| Some((path.clone(), held(path)?))).collect(),
            tracked: record.tracked.into_iter().collect(),
        }
    }

    pub fn to_json(&self) -> Value {
        serde_json::json!(self)
    }

    /// The file is untrusted: it only ever becomes a machine in memory, which nothing can be written to.
    pub fn open(machine: &Machine, path: &AbsPath) -> Result<(Machine, Launch), SnapshotError> {
        let bytes = machine.read(path, MAX_SNAPSHOT_BYTES).map_err(|error| error.to_string());
        bytes.and_then(|bytes| Self::parse(&bytes)).map_err(|why| SnapshotError { path: path.clone(), why })
    }

    /// An error is a clause.
    pub fn parse(bytes: &[u8]) -> Result<(Machine, Launch), String> {
        let snapshot: Self = read_stored(bytes, FORMAT)?;
        if snapshot.files.keys().chain([&snapshot.folder]).any(|path| path.as_str().len() > MAX_PATH_BYTES) {
            return Err(format!("it has a path of more than {MAX_PATH_BYTES} bytes"));
        }
        let mut files = Memory::default();
        for (path, held) in snapshot.files {
            let stored = match held {
                Held::Folder => Stored::Folder,
                Held::Link(target) => Stored::Link(target),
                Held::Text(text) => Stored::file(text),
                Held::Unread { size, executable } => Stored::Unread { size, executable },
                Held::Unreadable => Stored::File { bytes: Vec::new(), readable: false, executable: false },
            };
            files.insert(path, stored);
        }
        let mut machine = Machine::new(snapshot.platform, snapshot.home, snapshot.env, Arc::new(files));
        (machine.managed_folder, machine.os_policy) = (snapshot.managed_folder, snapshot.os_policy);
        machine.snapshot = Some(Arc::new(snapshot.tracked));
        Ok((machine, Launch { release: Some(snapshot.release), ..Launch::new(snapshot.folder, &snapshot.flags) }))
    }
}
