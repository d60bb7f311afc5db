//! The system's menu. Its items are the page's own actions, which the palette and the shortcuts share.

use serde::Deserialize;
use tauri::menu::{AboutMetadata, Menu, MenuEvent, MenuItem, SubmenuBuilder};
use tauri::{AppHandle, Emitter, Manager, Wry};

use crate::window;

const ACTIONS: &str = include_str!("../../ui/src/frame/actions.json");
const QUIT: &str = "quit";

#[derive(Deserialize)]
struct Action {
    menu: String,
    id: String,
    title: String,
    key: Option<String>,
}

pub fn build(app: &AppHandle) -> tauri::Result<Menu<Wry>> {
    let actions: Vec<Action> = serde_json::from_str(ACTIONS)?;
    let item = |id: &str, title: &str, key: Option<&str>| {
        MenuItem::with_id(app, id, title, true, key.map(|key| format!("CmdOrCtrl+{key}")))
    };
    let submenu = |name: &str| {
        let mut own = actions.iter().filter(|action| action.menu == name);
        own.try_fold(SubmenuBuilder::new(app, name), |menu, action| {
            item(&action.id, &action.title, action.key.as_deref()).map(|item| menu.item(&item))
        })
    };
    // Not the system's own Quit, which would end the app without asking about unsaved work.
    let quit = item(QUIT, "Quit Precedent", Some("Q"))?;
    let version = Some(app.package_info().version.to_string());
    let about = Some(AboutMetadata { name: Some("Precedent".into()), version, ..AboutMetadata::default() });

    let menus = if cfg!(target_os = "macos") {
        // On macOS, a text field has its usual shortcuts only through the Edit menu.
        vec![
            submenu("Precedent")?.about(about).separator().hide().hide_others().separator().item(&quit),
            submenu("File")?,
            submenu("Edit")?.undo().redo().separator().cut().copy().paste().select_all(),
            submenu("View")?,
            submenu("Go")?,
            submenu("Window")?.minimize().fullscreen(),
        ]
    } else {
        vec![submenu("File")?.separator().item(&quit), submenu("View")?, submenu("Go")?, submenu("Help")?.about(about)]
    };
    let menu = Menu::new(app)?;
    menus.into_iter().try_for_each(|submenu| menu.append(&submenu.build()?))?;
    Ok(menu)
}

pub fn handle(app: &AppHandle, event: MenuEvent) {
    // Either fails only when the window is gone.
    let _ = match app.get_webview_window(window::LABEL) {
        Some(window) if event.id() == QUIT => window.close(),
        _ => app.emit("action", event.id().as_ref()),
    };
}
