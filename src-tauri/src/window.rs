//! The one window, and what Rust tells it unasked.

use precedent::path::AbsPath;
use tauri::{
    AppHandle, DragDropEvent, Emitter, Manager, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder, WindowEvent,
};
use tauri_plugin_dialog::{DialogExt, MessageDialogButtons, MessageDialogKind};

use crate::preferences::WindowSize;
use crate::session::{Session, lock};

pub const LABEL: &str = "main";

fn is_own_page(url: &Url) -> bool {
    url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost")
}

pub fn open(app: &AppHandle, first_script: String) -> tauri::Result<()> {
    let size = app.state::<Session>().preferences.window_size();
    let window = WebviewWindowBuilder::new(app, LABEL, WebviewUrl::default())
        .title("Precedent")
        .inner_size(size.width, size.height)
        .min_inner_size(900.0, 600.0)
        .maximized(size.maximized)
        .initialization_script(first_script)
        .on_navigation(is_own_page)
        .build()?;
    window.clone().on_window_event(move |event| match event {
        WindowEvent::CloseRequested { api, .. } => {
            let _ = remember_size(&window);
            if let Some(loss) = window.state::<Session>().unsaved_work() {
                api.prevent_close();
                close_if_confirmed(window.clone(), loss);
            }
        }
        WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) => {
            *lock(&window.state::<Session>().dropped) = paths.first().and_then(|path| AbsPath::from_std(path));
            let _ = window.emit("dropped", ());
        }
        _ => {}
    });
    Ok(())
}

fn close_if_confirmed(window: WebviewWindow, loss: String) {
    let buttons = MessageDialogButtons::OkCancelCustom("Discard and close".into(), "Keep working".into());
    let question = window.dialog().message(loss).title("Close Precedent?").kind(MessageDialogKind::Warning);
    question.buttons(buttons).parent(&window).show(move |is_confirmed| {
        if is_confirmed {
            let _ = window.destroy();
        }
    });
}

fn remember_size(window: &WebviewWindow) -> tauri::Result<()> {
    let preferences = &window.state::<Session>().inner().preferences;
    preferences.remember_window(if window.is_maximized()? {
        WindowSize { maximized: true, ..preferences.window_size() }
    } else {
        let size = window.inner_size()?.to_logical(window.scale_factor()?);
        WindowSize { width: size.width, height: size.height, maximized: false }
    });
    Ok(())
}

/// Drops the report, and has the page ask again for what it shows.
pub fn refresh(app: &AppHandle) {
    app.state::<Session>().refresh();
    // It fails only when the window is gone.
    let _ = app.emit("changed", ());
}
