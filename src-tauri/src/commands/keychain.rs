//! The secrets that Precedent has put in the system keychain. No command reads one back.

use precedent::edit::{self, Store, secret_user};
use precedent::entry::{Place, Subject};
use serde::Serialize;
use tauri::AppHandle;
use ts_rs::TS;

use super::edit::history_folder;
use super::reply::{Reply, reply};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StoredSecret {
    name: String,
    /// The helper of this launch that reads it.
    read_at: Option<Place>,
}

#[tauri::command]
pub async fn secrets(app: AppHandle) -> Reply {
    reply(app, |_, now| {
        let names = Store::open_existing(&history_folder()?)?.map(|store| store.secret_names()).transpose()?;
        let stored = |name: String| StoredSecret { read_at: secret_user(now.report(), &name), name };
        Ok(names.into_iter().flatten().map(stored).collect::<Vec<_>>())
    })
    .await
}

#[tauri::command]
pub async fn movable_secret(app: AppHandle, subject: Subject) -> Reply {
    reply(app, move |_, now| Ok(edit::movable_secret(now.report(), &subject).map(|key| key.to_string()))).await
}

#[tauri::command]
pub async fn set_secret(app: AppHandle, name: String, secret: String) -> Reply {
    reply(app, move |_, _| Ok(Store::open(&history_folder()?)?.set_secret(&name, secret.trim())?)).await
}

#[tauri::command]
pub async fn delete_secret(app: AppHandle, name: String) -> Reply {
    reply(app, move |_, _| Ok(Store::open(&history_folder()?)?.delete_secret(&name)?)).await
}
