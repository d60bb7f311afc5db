//! Planning, applying and taking back.

use precedent::Report;
use precedent::edit::{Plan, Preview, Record, Request, Store, data_folder, plan_undo};
use precedent::path::AbsPath;
use serde::{Deserialize, Serialize};
use tauri::AppHandle;
use ts_rs::TS;

use super::reply::{Reply, reply};
use crate::failure::Failure;

/// What the page wants planned.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Wish {
    Request(Box<Request>),
    /// The id of a history entry.
    Undo(u64),
}

#[derive(Serialize, TS)]
pub struct Planned {
    id: u32,
    preview: Preview,
}

pub fn history_folder() -> Result<AbsPath, Failure> {
    data_folder().ok_or_else(|| Failure::new("io", "There is no folder for the history. Set `PRECEDENT_DATA_DIR`."))
}

fn records() -> Result<Vec<Record>, Failure> {
    Ok(Store::open_existing(&history_folder()?)?.map(|store| store.history()).transpose()?.unwrap_or_default())
}

impl Wish {
    fn plan(self, report: &Report) -> Result<Plan, Failure> {
        Ok(match self {
            Self::Request(request) => request.plan(report)?,
            Self::Undo(id) => plan_undo(report, &records()?, Some(id))?,
        })
    }
}

#[tauri::command]
pub async fn plan(app: AppHandle, wish: Wish) -> Reply {
    reply(app, |session, now| {
        if now.form.process.is_some() {
            return Err(Failure::new(
                "read-only",
                "A running launch is only inspected. Stop inspecting it to make changes.",
            ));
        }
        let plan = wish.plan(now.report())?;
        Ok(Planned { preview: plan.preview(now.report().site()), id: session.plans.keep(plan) })
    })
    .await
}

/// Returns the id of the history entry, unless nothing had to change.
#[tauri::command]
pub async fn apply(app: AppHandle, id: u32, link_confirmed: bool) -> Reply {
    reply(app, move |session, _| {
        let written = Store::open(&history_folder()?)?.apply(&*session.plans.get(id)?, link_confirmed);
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
