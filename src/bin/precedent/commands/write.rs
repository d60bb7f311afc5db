//! The commands that print a plan and apply it, and their history.

use precedent::Report;
use precedent::edit::{Plan, Record, Request, Store, plan_undo};
use serde_json::json;

use super::Finish;
use crate::arguments::{Target, Writing};
use crate::context::{Context, Failure, Outcome};
use crate::output::{BLUE, BOLD, DIM, Output, PLAIN, cell};
use crate::render::local_time;

/// The store is opened before anything is read, so that writers who start together each plan on the other's result.
pub fn carry_out(
    context: &Context,
    writing: Writing,
    output: &mut Output,
    plan: impl FnOnce(&Report, Option<&Store>) -> Result<Plan, Failure>,
) -> Finish {
    if context.running.is_some() {
        return Err(Failure::wrong_call("`--pid` only inspects. To write, name the folder with `-C`."));
    }
    let folder = context.data_folder()?;
    let store = if writing.dry_run { Store::open_existing(&folder)? } else { Some(Store::open(&folder)?) };
    let report = context.report();
    let plan = plan(report, store.as_ref())?;
    let preview = plan.preview(report.site());
    if !output.is_json {
        output.preview(&preview);
        output.gap();
    }
    let written =
        store.filter(|_| !writing.dry_run).map(|store| store.apply(&plan, writing.follow_link)).transpose()?.flatten();
    match written {
        _ if output.is_json => {
            output.json(json!({"plan": preview, "applied": written.is_some(), "historyId": written}))
        }
        None if plan.files.is_empty() => output.text("No file changes, so nothing was written."),
        _ => output.written(written),
    }
    Ok(Outcome::Done)
}

pub fn request(context: &Context, request: Request, target: &Target, output: &mut Output) -> Finish {
    let request = if target.repair { Request::RepairFirst { request: Box::new(request) } } else { request };
    carry_out(context, target.writing, output, |report, _| Ok(request.plan(report)?))
}

fn records(store: Option<&Store>) -> Result<Vec<Record>, Failure> {
    Ok(store.map(Store::history).transpose()?.unwrap_or_default())
}

pub fn undo(context: &Context, id: Option<u64>, writing: Writing, output: &mut Output) -> Finish {
    carry_out(context, writing, output, |report, store| Ok(plan_undo(report, &records(store)?, id)?))
}

pub fn history(context: &Context, id: Option<u64>, output: &mut Output) -> Finish {
    let records = records(Store::open_existing(&context.data_folder()?)?.as_ref())?;
    let site = context.report().site();
    let rows: Vec<_> = records
        .iter()
        .filter(|record| id.is_none_or(|id| record.id == id))
        .map(|record| record.row(&records, site))
        .collect();
    match (id, rows.first()) {
        (Some(id), None) => return Err(Failure::refused("not-set", format!("The history has no entry {id}."))),
        _ if output.is_json => output.json(json!({"history": rows})),
        (None, None) => output.text("Precedent has written nothing yet."),
        (Some(_), Some(row)) => {
            output.heading(&row.title);
            row.files.iter().for_each(|diff| output.diff(diff));
        }
        (None, Some(_)) => output.table(
            rows.iter()
                .map(|row| {
                    let files = row.files.iter().map(|diff| diff.label.as_str()).collect::<Vec<_>>().join(", ");
                    let undone = row.undone_by.map_or_else(String::new, |undo| format!("undone by {undo}"));
                    vec![
                        cell(BOLD, row.id),
                        cell(DIM, local_time(row.time)),
                        cell(PLAIN, &row.title),
                        cell(BLUE, files),
                        cell(DIM, undone),
                    ]
                })
                .collect(),
        ),
    }
    Ok(Outcome::Done)
}
