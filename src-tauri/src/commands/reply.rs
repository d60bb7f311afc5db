//! The only way out to the page. Work runs off the main thread, and what it returns has its secrets masked.

use precedent::secrets::mask_strings;
use serde::Serialize;
use serde_json::{Value, json};
use tauri::ipc::Response;
use tauri::{AppHandle, Manager};

use crate::failure::Failure;
use crate::session::{Resolution, Session};
use crate::watcher::Watcher;

pub type Reply = Result<Response, Value>;

pub fn masked(answer: impl Serialize) -> Value {
    let mut value = json!(answer);
    mask_strings(&mut value);
    value
}

async fn run<T>(
    app: AppHandle,
    work: impl FnOnce(&Session, &Resolution) -> Result<T, Failure> + Send + 'static,
    to_value: fn(T) -> Value,
) -> Reply
where
    T: 'static,
{
    let task = tauri::async_runtime::spawn_blocking(move || {
        let session = app.state::<Session>();
        let resolution = session.current();
        let answer = work(&session, &resolution);
        app.state::<Watcher>().follow(resolution);
        answer.map(|answer| Response::new(to_value(answer).to_string()))
    });
    let crashed = |error| Failure::new("internal", format!("Precedent ran into a bug of its own: {error}."));
    task.await.unwrap_or_else(|error| Err(crashed(error))).map_err(masked)
}

pub async fn reply<T: Serialize + 'static>(
    app: AppHandle,
    work: impl FnOnce(&Session, &Resolution) -> Result<T, Failure> + Send + 'static,
) -> Reply {
    run(app, work, masked).await
}

/// Only for a secret that the user has asked to see.
pub async fn reply_unmasked<T: Serialize + 'static>(
    app: AppHandle,
    work: impl FnOnce(&Session, &Resolution) -> Result<T, Failure> + Send + 'static,
) -> Reply {
    run(app, work, |answer| json!(answer)).await
}
