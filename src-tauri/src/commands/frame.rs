//! The launch bar and the sources.

use precedent::catalog::CATALOG;
use precedent::path::AbsPath;
use precedent::release::{RELEASES, Release};
use precedent::report::Overview;
use precedent::running::Running;
use precedent::secrets::mask_value;
use serde::Serialize;
use serde_json::{Value, json};
use tauri::{AppHandle, WebviewWindow};
use tauri_plugin_dialog::DialogExt;
use ts_rs::TS;

use super::reply::{Reply, reply};
use crate::launch_form::LaunchChange;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    overview: Overview,
    folder_exists: bool,
    flags: String,
    assume_trust: bool,
    /// The user's changes to the environment. `null` is unset.
    variables: Vec<(String, Value)>,
    running: Option<Running>,
    /// Why the process that was chosen cannot be inspected any longer.
    process_fault: Option<String>,
    /// From `~` where they lie below it.
    recent_folders: Vec<String>,
    oldest_release: Release,
    newest_release: Release,
}

#[tauri::command]
pub async fn frame(app: AppHandle) -> Reply {
    reply(app, |session, now| {
        let label = |folder: &AbsPath| match folder.below(&now.own_machine.home) {
            Some("") => "~".to_owned(),
            Some(inside) => format!("~/{inside}"),
            None => folder.native(),
        };
        let others = session.preferences.recent_folders().into_iter().filter(|folder| *folder != now.form.folder);
        Ok(Frame {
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
            running: now.running().and_then(|running| running.as_ref().ok()).cloned(),
            process_fault: now.running().and_then(|running| running.as_ref().err()).map(ToString::to_string),
            recent_folders: others.map(|folder| label(&folder)).collect(),
            oldest_release: RELEASES.oldest.clone(),
            newest_release: CATALOG.release.clone(),
        })
    })
    .await
}

#[tauri::command]
pub async fn change_launch(app: AppHandle, change: LaunchChange) -> Reply {
    reply(app, |session, _| session.change_launch(change)).await
}

/// Returns the folder that the user chose in the system's dialog, if any.
#[tauri::command]
pub async fn pick_folder(app: AppHandle, window: WebviewWindow) -> Reply {
    reply(app, move |_, now| {
        let dialog = window.dialog().file().set_parent(&window).set_directory(now.form.folder.as_std());
        Ok(dialog.blocking_pick_folder().and_then(|picked| AbsPath::from_std(picked.as_path()?)))
    })
    .await
}

#[tauri::command]
pub async fn refresh(app: AppHandle) -> Reply {
    reply(app, |session, _| {
        session.refresh();
        Ok(())
    })
    .await
}
