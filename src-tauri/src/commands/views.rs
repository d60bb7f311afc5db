//! The rows of each view, and the questions that can be typed into one.

use precedent::Report;
use precedent::entry::SubjectKind;
use precedent::permissions::{Call, KNOWN};
use precedent::settings::SettingRow;
use serde::Serialize;
use tauri::AppHandle;
use ts_rs::TS;

use super::reply::{Reply, reply};

/// A row without its entries and value, which only the inspector shows: for 10,000 rules they are megabytes.
#[derive(Serialize, TS)]
pub struct ListedSetting {
    #[serde(flatten)]
    row: SettingRow,
    /// The values and files of its entries, for the search.
    words: String,
}

impl ListedSetting {
    pub fn list(report: &Report, all: bool) -> Vec<Self> {
        let listed = |mut row: SettingRow| {
            let entries = std::mem::take(&mut row.entries);
            let by_file = entries.chunk_by(|a, b| a.scope == b.scope && a.place.file == b.place.file);
            let files = by_file.map(|entries| entries[0].place.label.clone());
            let words = entries.iter().map(|entry| entry.value.to_string()).chain(files).collect::<Vec<_>>().join("\n");
            row.value.take_if(|_| !row.is_default);
            Self { row, words }
        };
        report.settings.rows(all).into_iter().map(listed).collect()
    }
}

#[tauri::command]
pub async fn problems(app: AppHandle) -> Reply {
    reply(app, |_, now| Ok(now.report().problems().to_vec())).await
}

/// With `all`, also the keys that nothing sets.
#[tauri::command]
pub async fn settings(app: AppHandle, all: bool) -> Reply {
    reply(app, move |_, now| Ok(ListedSetting::list(now.report(), all))).await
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
