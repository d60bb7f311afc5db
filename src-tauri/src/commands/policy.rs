//! The policy preview.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use precedent::machine::Delivery;
use precedent::policy::{self, ChangeGroup, PolicyPreview, Progress};
use precedent::release::Release;
use precedent::report::SourceRow;
use serde::Serialize;
use tauri::AppHandle;
use tauri::ipc::Channel;
use ts_rs::TS;

use super::reply::{Reply, reply};
use crate::desk::{Desk, DeskChange};
use crate::failure::Failure;
use crate::job::Job;
use crate::session::lock;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DeskState {
    name: String,
    /// The draft as a file, for the source view.
    source: Option<SourceRow>,
    has_edits: bool,
    can_undo: bool,
    can_be_saved: bool,
    delivery: Option<Delivery>,
    drop_in: Option<String>,
    against: Option<String>,
    projects: Option<String>,
    oldest: Option<Release>,
    expectations: Option<String>,
    accepted: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct Previewed {
    preview: Arc<PolicyPreview>,
    summary: String,
    /// One for each of its changes.
    headings: Vec<&'static str>,
}

/// None while no draft is open.
#[tauri::command]
pub async fn desk(app: AppHandle) -> Reply {
    reply(app, |session, now| {
        let Ok(desk) = session.desk(now) else { return Ok(None) };
        let mut sources = desk.report(now).overview().sources.into_iter();
        Ok(Some(DeskState {
            name: desk.draft.folder.as_ref().unwrap_or(&desk.draft.file).name().to_owned(),
            source: sources.find(|source| source.place.file.as_ref() == Some(&desk.draft.file)),
            has_edits: desk.has_edits(),
            can_undo: desk.can_undo(),
            can_be_saved: desk.can_be_saved(&now.own_machine),
            delivery: desk.options.delivery,
            drop_in: desk.options.drop_in,
            against: desk.options.against.map(|old| now.label(old.folder.as_ref().unwrap_or(&old.file))),
            projects: desk.options.projects.map(|folder| now.label(&folder)),
            oldest: desk.options.oldest,
            expectations: desk.expectations_file.map(|file| now.label(&file)),
            accepted: desk.options.accepted,
        }))
    })
    .await
}

/// With no `text`, it closes the draft.
#[tauri::command]
pub async fn paste_draft(app: AppHandle, text: Option<String>) -> Reply {
    reply(app, |session, now| {
        *lock(&session.desk) = text.map(|text| Desk::pasted(&now.own_machine, text)).transpose()?;
        Ok(())
    })
    .await
}

#[tauri::command]
pub async fn change_desk(app: AppHandle, change: DeskChange) -> Reply {
    reply(app, |session, now| session.with_desk(|desk| desk.change(change, now))).await
}

/// `progress` gets the number of projects done, and their total.
#[tauri::command]
pub async fn preview_policy(app: AppHandle, progress: Channel<[usize; 2]>) -> Reply {
    reply(app, move |session, now| {
        let (desk, cancel, shared) = (session.desk(now)?, session.jobs.start(Job::Policy), &Progress::default());
        let (finished, wait) = channel::<()>();
        let preview = std::thread::scope(|scope| {
            scope.spawn(move || {
                while wait.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    shared.cancel.store(cancel.load(Relaxed), Relaxed);
                    let _ = progress.send([shared.done.load(Relaxed), shared.total.load(Relaxed)]);
                }
            });
            let _ends_the_reports = finished;
            policy::preview(&desk.setting(now), &desk.options, shared)
        });
        let preview = Arc::new(preview.ok_or_else(|| Failure::new("cancelled", "The preview was cancelled."))?);
        lock(&session.desk).iter_mut().for_each(|desk| desk.preview = Some(preview.clone()));
        let headings = preview.changes.iter().map(ChangeGroup::heading).collect();
        Ok(Previewed { summary: preview.summary(), headings, preview })
    })
    .await
}
