//! Planning, applying and taking back.

use precedent::edit::{Preview, Record, Request, Store, data_folder, plan_undo};
use precedent::path::AbsPath;
use precedent::policy::{NewBlock, protect};
use serde::{Deserialize, Serialize};
use tauri::AppHandle;
use ts_rs::TS;

use super::reply::{Reply, reply};
use crate::failure::Failure;
use crate::plans::Kept;

/// What the page wants planned.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Wish {
    Request(Box<Request>),
    /// The id of a history entry.
    Undo(u64),
    /// Adds these lost rules to the draft.
    Protect(Vec<String>),
    SaveDraft,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Planned {
    id: u32,
    preview: Preview,
    is_for_draft: bool,
    /// Where rules that are added to the draft will newly hold.
    new_blocks: Vec<NewBlock>,
}

pub fn history_folder() -> Result<AbsPath, Failure> {
    data_folder().ok_or_else(|| Failure::new("io", "There is no folder for the history. Set `PRECEDENT_DATA_DIR`."))
}

fn records() -> Result<Vec<Record>, Failure> {
    Ok(Store::open_existing(&history_folder()?)?.map(|store| store.history()).transpose()?.unwrap_or_default())
}

#[tauri::command]
pub async fn plan(app: AppHandle, wish: Wish, on_draft: bool) -> Reply {
    reply(app, move |session, now| {
        if now.form.process.is_some() && !on_draft {
            let message = "A running launch is only inspected. Stop inspecting it to make changes.";
            return Err(Failure::new("read-only", message));
        }
        let (plan, is_for_draft, new_blocks) = match wish {
            Wish::Request(request) => {
                (session.with_report(now, on_draft, |report| request.plan(report))??, on_draft, vec![])
            }
            Wish::Undo(id) => (plan_undo(now.report(), &records()?, Some(id))?, false, vec![]),
            Wish::SaveDraft => (session.desk(now)?.plan_save(now)?, false, vec![]),
            Wish::Protect(names) => {
                let protection = protect(&session.desk(now)?.setting(now), &names)?;
                (protection.plan, true, protection.new_blocks)
            }
        };
        let preview = plan.preview(now.report().site());
        Ok(Planned { id: session.plans.keep(Kept { plan, is_for_draft }), preview, is_for_draft, new_blocks })
    })
    .await
}

/// Returns the id of the history entry, if a file was written.
#[tauri::command]
pub async fn apply(app: AppHandle, id: u32, link_confirmed: bool) -> Reply {
    reply(app, move |session, _| {
        let kept = session.plans.get(id)?;
        if kept.is_for_draft {
            return session.with_desk(|desk| desk.accept(&kept.plan)).map(|()| None);
        }
        let written = Store::open(&history_folder()?)?.apply(&kept.plan, link_confirmed);
        // After a failure too: the usual one is a file that has changed.
        session.refresh();
        Ok(written?)
    })
    .await
}

#[tauri::command]
pub async fn history(app: AppHandle) -> Reply {
    reply(app, |_, now| {
        let records = records()?;
        Ok(records.iter().map(|record| record.row(&records, now.report().site())).collect::<Vec<_>>())
    })
    .await
}
