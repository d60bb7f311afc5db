//! What the page may ask. Each command forwards to the library through `reply`.

pub mod edit;
pub mod frame;
pub mod inspect;
mod reply;
pub mod views;

pub fn handler() -> impl Fn(tauri::ipc::Invoke) -> bool + Send + Sync + 'static {
    tauri::generate_handler![
        frame::frame,
        frame::change_launch,
        frame::pick_folder,
        frame::refresh,
        views::problems,
        views::settings,
        inspect::explain,
        inspect::reveal,
        inspect::open_in_editor,
        edit::key_form,
        edit::plan,
        edit::apply,
        edit::history,
    ]
}
