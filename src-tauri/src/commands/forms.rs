//! What the editors start from.

use precedent::catalog::key_named;
use precedent::entry::{Scope, Subject};
use precedent::{definitions, edit};
use tauri::AppHandle;

use super::reply::{Reply, reply};

#[tauri::command]
pub async fn key_to_edit(app: AppHandle, subject: Subject, on_draft: bool) -> Reply {
    reply(app, move |session, now| session.with_report(now, on_draft, |report| edit::key_to_edit(report, &subject)))
        .await
}

#[tauri::command]
pub async fn key_form(app: AppHandle, key: String, on_draft: bool) -> Reply {
    reply(app, move |session, now| {
        let key = key_named(&key).map_err(edit::Refusal::BadValue)?;
        session.with_report(now, on_draft, |report| edit::key_form(report, &key))
    })
    .await
}

#[tauri::command]
pub async fn hook_form(app: AppHandle) -> Reply {
    reply(app, |_, now| Ok(edit::hook_form(now.report()))).await
}

/// With no `subject`, the form for a new subagent.
#[tauri::command]
pub async fn agent_form(app: AppHandle, subject: Option<Subject>) -> Reply {
    reply(app, move |_, now| {
        let agent = now.report().definitions().all.iter().find(|agent| Some(agent.subject()) == subject);
        Ok(definitions::agent_form(agent))
    })
    .await
}

#[tauri::command]
pub async fn source_view(app: AppHandle, subject: Subject, on_draft: bool) -> Reply {
    reply(app, move |session, now| session.with_report(now, on_draft, |report| edit::source_view(report, &subject)))
        .await
}

#[tauri::command]
pub async fn completions(app: AppHandle, scope: Scope, path: Vec<String>) -> Reply {
    reply(app, move |_, _| Ok(edit::completions(scope, &path))).await
}
