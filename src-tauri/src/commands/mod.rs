//! What the page may ask. Each command forwards to the library through `reply`.

pub mod edit;
pub mod files;
pub mod first;
pub mod forms;
pub mod frame;
pub mod inspect;
pub mod keychain;
pub mod policy;
pub mod releases;
mod reply;
pub mod views;

pub fn handler() -> impl Fn(tauri::ipc::Invoke) -> bool + Send + Sync + 'static {
    tauri::generate_handler![
        frame::frame,
        frame::change_launch,
        frame::refresh,
        frame::hold_unapplied,
        views::problems,
        views::settings,
        views::permissions,
        views::tools,
        views::can,
        views::instructions,
        views::beside_codex,
        views::touch,
        views::clean_launch,
        views::items,
        views::credentials,
        inspect::explain,
        inspect::reveal,
        inspect::open_in_editor,
        forms::key_form,
        forms::key_to_edit,
        forms::hook_form,
        forms::agent_form,
        forms::source_view,
        forms::completions,
        keychain::secrets,
        keychain::movable_secret,
        keychain::set_secret,
        keychain::delete_secret,
        releases::compare,
        releases::running_launches,
        releases::cautions,
        releases::verify,
        releases::cancel,
        files::open_chosen,
        files::open_dropped,
        files::save_as,
        policy::desk,
        policy::paste_draft,
        policy::change_desk,
        policy::preview_policy,
        edit::plan,
        edit::apply,
        edit::history,
    ]
}
