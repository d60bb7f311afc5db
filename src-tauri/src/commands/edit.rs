//! Planning, applying and taking back.

use precedent::Report;
use precedent::catalog::{Facts, Kind, name_of, option_name};
use precedent::edit::{Plan, Preview, Record, Request, Store, data_folder, plan_undo, typed_value};
use precedent::entry::{Scope, Subject};
use precedent::path::AbsPath;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tauri::AppHandle;
use ts_rs::TS;

use super::reply::{Reply, reply};
use crate::failure::Failure;

/// What the page wants planned.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Wish {
    Request(Request),
    /// The id of a history entry.
    Undo(u64),
}

#[derive(Serialize, TS)]
pub struct Planned {
    id: u32,
    preview: Preview,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct KeyForm {
    key: String,
    choices: Vec<Value>,
    suggestions: Vec<&'static str>,
    /// Those in which the key works.
    scopes: Vec<Scope>,
    has_older_id: bool,
}

fn history_folder() -> Result<AbsPath, Failure> {
    data_folder().ok_or_else(|| Failure::new("io", "There is no folder for the history. Set `PRECEDENT_DATA_DIR`."))
}

fn records() -> Result<Vec<Record>, Failure> {
    Ok(Store::open_existing(&history_folder()?)?.map(|store| store.history()).transpose()?.unwrap_or_default())
}

/// The page sends a value as it was typed, and the key's type decides what it is.
fn read_typed(request: &mut Request) {
    match request {
        Request::Set { key, value, .. } => {
            if let Value::String(typed) = value {
                *value = typed_value(key, typed);
            }
        }
        Request::RepairFirst { request } => read_typed(request),
        _ => {}
    }
}

impl Wish {
    fn plan(self, report: &Report) -> Result<Plan, Failure> {
        Ok(match self {
            Self::Request(mut request) => {
                read_typed(&mut request);
                request.plan(report)?
            }
            Self::Undo(id) => plan_undo(report, &records()?, Some(id))?,
        })
    }
}

#[tauri::command]
pub async fn key_form(app: AppHandle, subject: Subject) -> Reply {
    reply(app, move |_, now| {
        Ok(now.report().key_of(&subject).map(|key| {
            let facts = Facts::of(&key);
            let body = facts.shape.map(|shape| shape.body());
            KeyForm {
                key: name_of(&key),
                choices: match body {
                    Some(body) if body.kind == Kind::Boolean => vec![true.into(), false.into()],
                    _ => body.map(|body| body.choices.clone()).unwrap_or_default(),
                },
                suggestions: body.map(|body| body.suggestions.clone()).unwrap_or_default(),
                scopes: facts.scopes(),
                has_older_id: option_name(&key).is_some(),
            }
        }))
    })
    .await
}

#[tauri::command]
pub async fn plan(app: AppHandle, wish: Wish) -> Reply {
    reply(app, |session, now| {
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
