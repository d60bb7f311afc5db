//! Files that the user chooses in the system's dialogs, or drops on the window. The page never names one.

use precedent::path::AbsPath;
use precedent::policy::{self, Expectations, ExportForm};
use precedent::snapshot::Snapshot;
use serde::{Deserialize, Serialize};
use tauri::{AppHandle, WebviewWindow, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder, FilePath};
use ts_rs::TS;

use super::reply::{Reply, masked, reply};
use crate::desk::{Desk, read_draft};
use crate::failure::Failure;
use crate::launch_form::LaunchChange;
use crate::session::{Resolution, Session, lock};

const MAX_EXPECTATIONS_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Openable {
    Folder,
    Snapshot,
    Draft,
    DraftFolder,
    OlderPolicy,
    Expectations,
    Projects,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Savable {
    Policy(ExportForm),
    ReportJson,
    ReportMarkdown,
    ReportHtml,
    Snapshot { with_text: bool },
}

#[derive(Serialize, TS)]
pub struct Saved {
    label: String,
    /// What the file leaves out.
    notes: Vec<String>,
}

fn dialog(window: &WebviewWindow, now: &Resolution) -> FileDialogBuilder<Wry> {
    window.dialog().file().set_parent(window).set_directory(now.form.folder.as_std())
}

fn path_of(picked: Option<FilePath>) -> Option<AbsPath> {
    AbsPath::from_std(picked?.as_path()?)
}

impl Openable {
    fn open(self, path: &AbsPath, session: &Session, now: &Resolution) -> Result<Self, Failure> {
        let machine = now.own_machine.fresh();
        match self {
            Self::Folder => session.change_launch(LaunchChange::Folder(path.to_string()))?,
            Self::Snapshot => session.open_snapshot(path)?,
            Self::Draft | Self::DraftFolder => session.open_draft(Desk::open(&machine, path)?)?,
            Self::OlderPolicy | Self::Expectations | Self::Projects => session.with_desk(|desk| {
                match self {
                    Self::OlderPolicy => desk.options.against = Some(read_draft(&machine, path)?),
                    Self::Projects => desk.options.projects = Some(path.clone()),
                    _ => {
                        let bytes = machine.read(path, MAX_EXPECTATIONS_BYTES);
                        let bytes = bytes.map_err(|error| format!("`{path}` cannot be used: {error}."));
                        let parsed = bytes.and_then(|bytes| Expectations::parse(&bytes));
                        desk.options.expectations = parsed.map_err(|why| Failure::new("bad-expectations", why))?;
                        desk.expectations_file = Some(path.clone());
                    }
                }
                Ok(())
            })?,
        }
        Ok(self)
    }
}

/// Returns what was opened; nothing if the user cancelled.
#[tauri::command]
pub async fn open_chosen(app: AppHandle, window: WebviewWindow, what: Openable) -> Reply {
    reply(app, move |session, now| {
        let picked = match what {
            Openable::Folder | Openable::DraftFolder | Openable::Projects => {
                dialog(&window, now).blocking_pick_folder()
            }
            _ => dialog(&window, now).blocking_pick_file(),
        };
        path_of(picked).map(|path| what.open(&path, session, now)).transpose()
    })
    .await
}

#[tauri::command]
pub async fn open_dropped(app: AppHandle) -> Reply {
    reply(app, |session, now| {
        let Some(path) = lock(&session.dropped).take() else { return Ok(None) };
        let machine = now.own_machine.fresh();
        let what = if !machine.is_folder(&path) {
            if Snapshot::open(&machine, &path).is_ok() { Openable::Snapshot } else { Openable::Draft }
        } else if machine.exists(&path.child("managed-settings.json")) {
            Openable::DraftFolder
        } else {
            Openable::Folder
        };
        what.open(&path, session, now).map(Some)
    })
    .await
}

struct Content {
    /// The usual one for such a file.
    name: &'static str,
    bytes: Vec<u8>,
    notes: Vec<String>,
    /// For a policy, the draft that it was made from.
    draft_text: Option<String>,
}

impl Savable {
    fn content(&self, session: &Session, now: &Resolution) -> Result<Content, Failure> {
        let preview =
            || session.desk(now)?.preview.ok_or_else(|| Failure::new("not-set", "The preview has not finished."));
        let (name, text) = match *self {
            Self::Policy(form) => {
                let desk = session.desk(now)?;
                let exported = policy::export(&desk.setting(now), form);
                let (bytes, notes) = exported.map_err(|why| Failure::new("not-exported", why))?;
                return Ok(Content { name: form.file_name(), bytes, notes, draft_text: Some(desk.draft.text()) });
            }
            Self::ReportJson => {
                let mut report = masked(preview()?);
                report["format"] = 1.into();
                ("policy-preview.json", format!("{report:#}\n"))
            }
            Self::ReportMarkdown => ("policy-preview.md", policy::to_markdown(&*preview()?)),
            Self::ReportHtml => ("policy-preview.html", policy::to_html(&*preview()?)),
            Self::Snapshot { with_text } => {
                let snapshot = Snapshot::take(now.machine(), &now.report().site().launch, with_text);
                ("precedent-snapshot.json", format!("{:#}\n", snapshot.to_json()))
            }
        };
        Ok(Content { name, bytes: text.into(), notes: Vec::new(), draft_text: None })
    }
}

/// Returns nothing if the user cancelled.
#[tauri::command]
pub async fn save_as(app: AppHandle, window: WebviewWindow, what: Savable) -> Reply {
    reply(app, move |session, now| {
        let Content { name, bytes, notes, draft_text } = what.content(session, now)?;
        let Some(path) = path_of(dialog(&window, now).set_file_name(name).blocking_save_file()) else {
            return Ok(None);
        };
        let machine = now.own_machine.fresh();
        let real = machine.real_path(&path);
        if real.is_within(&machine.real_path(&machine.managed_folder)) {
            return Err(Failure::new("not-writable", "Precedent never deploys a policy. Save it elsewhere."));
        }
        let written = crate::files::replace(&real, &bytes);
        written.map_err(|error| Failure::new("io", format!("Cannot write `{path}`: {error}.")))?;
        if let Some(desk) = lock(&session.desk).as_mut().filter(|_| draft_text.is_some()) {
            desk.exported = draft_text;
        }
        Ok(Some(Saved { label: now.label(&path), notes }))
    })
    .await
}
