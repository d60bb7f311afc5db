//! The rows of each view, and the questions that can be typed into one.

use precedent::entry::SubjectKind;
use precedent::permissions::{Call, KNOWN};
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

#[tauri::command]
pub async fn permissions(app: AppHandle) -> Reply {
    reply(app, |_, now| Ok(now.report().permissions_view())).await
}

#[tauri::command]
pub async fn tools(app: AppHandle) -> Reply {
    reply(app, |_, _| Ok(&KNOWN.tools)).await
}

#[tauri::command]
pub async fn can(app: AppHandle, tool: String, input: String) -> Reply {
    reply(app, move |_, now| Ok(now.report().can(&Call::typed(&tool, &input)))).await
}

#[tauri::command]
pub async fn instructions(app: AppHandle) -> Reply {
    reply(app, |_, now| Ok(now.report().instructions_view())).await
}

#[tauri::command]
pub async fn beside_codex(app: AppHandle) -> Reply {
    reply(app, |_, now| Ok(now.report().beside_codex())).await
}

#[tauri::command]
pub async fn touch(app: AppHandle, path: String, tool: String) -> Reply {
    reply(app, move |_, now| Ok(now.report().touch(&path, &tool))).await
}

#[tauri::command]
pub async fn clean_launch(app: AppHandle, no_tools: bool) -> Reply {
    reply(app, move |_, now| Ok(now.report().clean_launch(no_tools))).await
}

#[tauri::command]
pub async fn items(app: AppHandle, kind: SubjectKind) -> Reply {
    reply(app, move |_, now| Ok(now.report().items(kind))).await
}

#[tauri::command]
pub async fn credentials(app: AppHandle) -> Reply {
    reply(app, |_, now| Ok(now.report().credentials().clone())).await
}
