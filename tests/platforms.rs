//! The paths of macOS and Windows, and finding the installed release, on machines in memory.

mod support;

use precedent::permissions::{Call, Decision};
use precedent::site::ReleaseBasis;
use serde_json::json;
use support::case::report;

#[test]
fn windows_has_its_own_folders_and_no_root_local_file() {
    let report = report(json!({
        "platform": "windows", "home": "C:/Users/kim", "cwd": "C:/code/shop/web",
        "files": {
            "C:/Program Files/ClaudeCode/managed-settings.json": {"language": "managed"},
            "C:/Users/kim/.claude/settings.json": {"theme": "dark", "permissions": {"deny": ["Read(//c/keys/**)"]}},
            "C:/Users/kim/.claude.json": {"projects": {"C:/code/shop": {"hasTrustDialogAccepted": true}}},
            "C:/code/shop/.git/HEAD": "",
            "C:/code/shop/.claude/settings.local.json": {"verbose": true},
            "C:/code/shop/CLAUDE.md": "Root.",
            "C:/code/shop/web/ci/flag.json": {"model": "opus"},
        },
        "args": ["--settings", "ci\\flag.json"],
    }));
    let merged = report.settings.merged();
    assert_eq!(
        [&merged["language"], &merged["theme"], &merged["model"], &merged["verbose"]],
        [&json!("managed"), &json!("dark"), &json!("opus"), &json!(null)]
    );
    assert_eq!(report.settings.trust, precedent::settings::Trust::Trusted);
    assert_eq!(report.can(&Call::typed("Read", "C:\\keys\\a")).decision, Decision::Deny);
    assert_eq!(report.at_launch().sent[0].listed_name(), "C:/code/shop/CLAUDE.md");
    assert_eq!(report.memory().folder.as_str(), "C:/Users/kim/.claude/projects/C--code-shop/memory");
}

#[test]
fn macos_reads_its_own_managed_folder() {
    let files = json!({
        "/Library/Application Support/ClaudeCode/managed-settings.json": {"language": "macos"},
        "/etc/claude-code/managed-settings.json": {"language": "linux"},
    });
    assert_eq!(report(json!({"platform": "macos", "files": files})).settings.merged(), json!({"language": "macos"}));
}

#[test]
fn the_installed_release_is_told_from_files() {
    let package = json!({"name": "@anthropic-ai/claude-code", "version": "2.1.300"});
    for files in [
        json!({"/home/user/.local/bin/claude": {"$symlink": "../share/claude/versions/2.1.300"}, "/home/user/.local/share/claude/versions/2.1.300": ""}),
        json!({"/opt/homebrew/bin/claude": {"$symlink": "../Caskroom/claude-code/2.1.300/claude"}, "/opt/homebrew/Caskroom/claude-code/2.1.300/claude": ""}),
        json!({
            "/usr/bin/claude": {"$symlink": "../lib/node_modules/@anthropic-ai/claude-code/bin/claude.exe"},
            "/usr/lib/node_modules/@anthropic-ai/claude-code/bin/claude.exe": "",
            "/usr/lib/node_modules/@anthropic-ai/claude-code/package.json": package,
        }),
    ] {
        let overview = report(json!({"files": files})).overview();
        assert_eq!(
            (overview.release.to_string(), overview.release_basis),
            ("2.1.300".to_owned(), ReleaseBasis::Installed)
        );
    }
    let nothing = report(json!({})).overview();
    assert!(nothing.release_basis == ReleaseBasis::Assumed && nothing.release_note.unwrap().contains("is assumed"));
}
