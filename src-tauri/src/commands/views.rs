//! The rows of each view.

use tauri::AppHandle;

use super::reply::{Reply, reply};

#[tauri::command]
pub async fn problems(app: AppHandle) -> Reply {
    reply(app, |_, now| Ok(now.report().problems().to_vec())).await
}

/// With `all`, also the keys that nothing sets.
#[tauri::command]
pub async fn settings(app: AppHandle, all: bool) -> Reply {
    reply(app, move |_, now| Ok(now.report().settings.rows(all))).await
}
