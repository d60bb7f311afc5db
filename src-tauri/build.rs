//! Builds the UI first, so that `cargo build` and `cargo install` need no other step.

use std::path::Path;
use std::process::Command;

const UI: &str = "../ui";

fn npm(arguments: &[&str]) {
    let status = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" }).args(arguments).current_dir(UI).status();
    let status = status.expect("building the window needs Node.js 20.19 or newer, with npm, on PATH");
    assert!(status.success(), "npm {} failed", arguments.join(" "));
}

fn main() {
    for input in ["src", "index.html", "package-lock.json", "vite.config.ts"] {
        println!("cargo:rerun-if-changed={UI}/{input}");
    }
    println!("cargo:rerun-if-env-changed=SKIP_UI_BUILD");
    if std::env::var_os("SKIP_UI_BUILD").is_none() {
        let modified = |file: &str| Path::new(UI).join(file).metadata().and_then(|found| found.modified()).ok();
        // npm writes the second file last, so it dates the install.
        if modified("package-lock.json") > modified("node_modules/.package-lock.json") {
            npm(&["ci", "--include=dev"]);
        }
        npm(&["run", "build"]);
    }
    tauri_build::build();
}
