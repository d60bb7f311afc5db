//! The launch bar and the sources.

use std::sync::atomic::Ordering;

use precedent::catalog::CATALOG;
use precedent::release::{RELEASES, Release};
use precedent::report::Overview;
use precedent::running::Running;
use precedent::secrets::mask_value;
use serde::Serialize;
use serde_json::{Value, json};
use tauri::{AppHandle, State};
use ts_rs::TS;

use super::reply::{Reply, reply};
use crate::launch_form::LaunchChange;
use crate::session::{Resolution, Session, lock};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    overview: Overview,
    folder_exists: bool,
    flags: String,
    assume_trust: bool,
    /// The user's changes to the environment. `null` is unset.
    variables: Vec<(String, Value)>,
    /// The name of the snapshot that is shown.
    snapshot: Option<String>,
    has_draft: bool,
    running: Option<Running>,
    /// Why the process that was chosen cannot be inspected any longer.
    process_fault: Option<String>,
    /// From `~` where they lie below it.
    recent_folders: Vec<String>,
    oldest_release: Release,
    newest_release: Release,
}

impl Frame {
    pub fn new(session: &Session, now: &Resolution) -> Self {
        let others = session.preferences.recent_folders().into_iter().filter(|folder| *folder != now.form.folder);
        Self {
            overview: now.report().overview(),
            folder_exists: now.machine().is_folder(&now.report().site().cwd),
            flags: now.form.flags_line(),
            assume_trust: now.report().site().launch.assume_trust,
            variables: now
                .form
                .variables
                .iter()
                .map(|(name, value)| (name.clone(), mask_value(name, &json!(value))))
                .collect(),
            snapshot: now.form.snapshot.as_ref().map(|snapshot| snapshot.name.clone()),
            has_draft: lock(&session.desk).is_some(),
            running: now.running().and_then(|running| running.as_ref().ok()).cloned(),
            process_fault: now.running().and_then(|running| running.as_ref().err()).map(ToString::to_string),
            recent_folders: others.map(|folder| now.label(&folder)).collect(),
            oldest_release: RELEASES.oldest.clone(),
            newest_release: CATALOG.release.clone(),
        }
    }
}

#[tauri::command]
pub async fn frame(app: AppHandle) -> Reply {
    reply(app, |session, now| Ok(Frame::new(session, now))).await
}

#[tauri::command]
pub async fn change_launch(app: AppHandle, change: LaunchChange) -> Reply {
    reply(app, |session, _| session.change_launch(change)).await
}

#[tauri::command]
pub async fn refresh(app: AppHandle) -> Reply {
    reply(app, |session, _| {
        session.refresh();
        Ok(())
    })
    .await
}

/// The number of edits that only the page has. Told ahead, so that closing never waits for a page that hangs.
#[tauri::command]
pub fn hold_unapplied(session: State<'_, Session>, edits: usize) {
    session.unapplied_edits.store(edits, Ordering::Relaxed);
}
