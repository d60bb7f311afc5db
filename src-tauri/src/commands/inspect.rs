//! The inspector.

use precedent::entry::Subject;
use precedent::path::AbsPath;
use tauri::AppHandle;

use super::reply::{Reply, reply, reply_unmasked};
use crate::editor;
use crate::failure::Failure;

#[tauri::command]
pub async fn explain(app: AppHandle, subject: Subject, on_draft: bool) -> Reply {
    reply(app, move |session, now| session.with_report(now, on_draft, |report| report.explain(&subject))).await
}

#[tauri::command]
pub async fn reveal(app: AppHandle, subject: Subject) -> Reply {
    reply_unmasked(app, move |_, now| Ok(now.revealing().explain(&subject))).await
}

#[tauri::command]
pub async fn open_in_editor(app: AppHandle, file: AbsPath, line: Option<u32>) -> Reply {
    reply(app, move |session, now| {
        now.refuse_snapshot()?;
        let machine = now.own_machine.fresh();
        let is_read = now.machine().record().read.contains_key(&machine.real_path(&file));
        if !(is_read || session.desk(now).is_ok_and(|desk| desk.names(&file))) || !machine.is_file(&file) {
            return Err(Failure::new("not-read", format!("`{file}` is not a file that this report has read.")));
        }
        editor::open(&file, line)
    })
    .await
}
