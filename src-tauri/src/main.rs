//! The Precedent window: a webview over the library's report. It holds no rules of its own.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

#[cfg(test)]
mod bindings;
mod commands;
mod desk;
mod editor;
mod failure;
mod files;
mod gpu;
mod job;
mod launch_form;
mod menu;
mod plans;
mod preferences;
mod session;
mod watcher;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use precedent::machine::Machine;
use precedent::path::AbsPath;
use precedent::release::Release;
use tauri::Manager;

use crate::desk::Desk;
use crate::launch_form::LaunchForm;
use crate::preferences::Preferences;
use crate::session::Session;
use crate::watcher::Watcher;

/// With glibc's, the answers for a large report take twice as long.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Shows which Claude Code setting wins, which is ignored and why, and fixes it in the right file.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The folder in which Claude Code starts [default: the last one opened, else the current one]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// The release of Claude Code [default: the installed one]
    #[arg(long, value_name = "VERSION")]
    claude_version: Option<Release>,
    /// Shows the machine in this snapshot, read-only
    #[arg(long, value_name = "FILE")]
    snapshot: Option<PathBuf>,
    /// Opens this draft of a managed policy in the preview
    #[arg(long, value_name = "PATH")]
    draft: Option<PathBuf>,
    /// Claude Code's own flags
    #[arg(last = true)]
    claude_flags: Vec<String>,
}

fn first_folder(named: Option<PathBuf>, preferences: &Preferences, machine: &Machine) -> AbsPath {
    let last = || preferences.recent_folders().into_iter().find(|folder| machine.is_folder(folder));
    // A desktop starts its apps in the root folder, which nobody means.
    let current = || AbsPath::from_std(".".as_ref()).filter(|folder| folder.parent().is_some());
    let named = named.and_then(|folder| AbsPath::from_std(&folder));
    named.or_else(last).or_else(current).unwrap_or_else(|| machine.home.clone())
}

fn run(arguments: Arguments) -> Result<(), Box<dyn std::error::Error>> {
    let machine = Machine::real().ok_or("There is no home folder. Set HOME.")?;
    // After the machine has noted the user's own variables.
    for (name, value) in *gpu::VARIABLES {
        // SAFETY: no other thread has started yet.
        #[expect(unsafe_code)]
        unsafe {
            std::env::set_var(name, value);
        }
    }
    let preferences = Preferences::load(precedent::edit::data_folder());
    let folder = first_folder(arguments.folder, &preferences, &machine);
    let form = LaunchForm::new(folder, arguments.claude_flags, arguments.claude_version);
    let session = Session::new(machine.clone(), form, preferences);
    if let Some(file) = arguments.snapshot.and_then(|file| AbsPath::from_std(&file)) {
        session.open_snapshot(&file).map_err(|failure| failure.message)?;
    }
    if let Some(path) = arguments.draft.and_then(|path| AbsPath::from_std(&path)) {
        Desk::open(&machine, &path).and_then(|desk| session.open_draft(desk)).map_err(|failure| failure.message)?;
    }

    // Resolved while the toolkit starts.
    let first = session.current();
    let resolving = std::thread::spawn(move || first.report().overview());

    tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(session)
        .on_menu_event(menu::handle)
        .invoke_handler(commands::handler())
        .setup(move |app| {
            let handle = app.handle().clone();
            app.manage(Watcher::start(move || window::refresh(&handle)));
            // The window never waits for a slow report. Its page then shows that it is loading, and asks.
            let script = if resolving.is_finished() { commands::first::script(&app.state()) } else { String::new() };
            window::open(app.handle(), script)?;
            // Built while the page's process starts.
            app.set_menu(menu::build(app.handle())?)?;
            Ok(())
        })
        .run(tauri::generate_context!())?;
    Ok(())
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("precedent-desktop: {error}");
            ExitCode::FAILURE
        }
    }
}
