//! Which managed source counts. These follow the documentation, since only the files can be observed on Linux.

mod support;

use precedent::resolve;
use serde_json::{Value, json};
use support::case::{MANAGED, machine_and_launch, path};

const CACHE: &str = "/home/user/.claude/remote-settings.json";

fn merged(case: Value, hklm: Option<Value>, hkcu: Option<Value>) -> Value {
    let (mut machine, launch) = machine_and_launch(&case);
    (machine.os_policy.hklm, machine.os_policy.hkcu) =
        (hklm.map(|json| json.to_string()), hkcu.map(|json| json.to_string()));
    machine.os_policy.profile_folder = Some(path("/Library/Managed Preferences"));
    resolve(&machine, &launch).settings.merged()
}

fn on_linux(files: Value, env: Value) -> Value {
    merged(json!({"files": files, "env": env}), None, None)
}

#[test]
fn the_server_displaces_the_files_unless_it_is_not_fetched() {
    let files = json!({CACHE: {"model": "opus"}, MANAGED: {"language": "Korean"}});
    assert_eq!(on_linux(files.clone(), json!({})), json!({"model": "opus"}));
    assert_eq!(on_linux(files, json!({"CLAUDE_CODE_USE_BEDROCK": "1"})), json!({"language": "Korean"}));
    assert_eq!(on_linux(json!({CACHE: {}, MANAGED: {"language": "Korean"}}), json!({})), json!({"language": "Korean"}));
}

#[test]
fn some_locks_count_from_a_skipped_source() {
    let lock = json!({"network": {"allowManagedDomainsOnly": true}});
    let files = json!({CACHE: {"model": "opus"}, MANAGED: {"language": "Korean", "sandbox": lock}});
    assert_eq!(on_linux(files, json!({})), json!({"model": "opus", "sandbox": lock}));
}

#[test]
fn merging_joins_lists_and_keeps_the_stricter_lock() {
    let server = json!({"managedSourcesBehavior": "merge", "model": "opus", "allowManagedHooksOnly": false, "permissions": {"deny": ["WebFetch"]}});
    let file = json!({"model": "haiku", "language": "Korean", "allowManagedHooksOnly": true, "permissions": {"deny": ["WebSearch"]}});
    let merged = on_linux(json!({CACHE: server, MANAGED: file}), json!({}));
    assert_eq!(
        [&merged["model"], &merged["language"], &merged["allowManagedHooksOnly"]],
        [&json!("opus"), &json!("Korean"), &json!(true)]
    );
    assert_eq!(merged["permissions"]["deny"], json!(["WebSearch", "WebFetch"]));
}

#[test]
fn windows_takes_hklm_then_the_files_then_hkcu() {
    let case = |files| json!({"platform": "windows", "home": "C:/Users/kim", "cwd": "C:/shop", "files": files});
    let file = json!({"C:/Program Files/ClaudeCode/managed-settings.json": {"language": "file"}});
    let from = |name| Some(json!({"language": name}));
    assert_eq!(merged(case(file.clone()), from("hklm"), from("hkcu"))["language"], "hklm");
    assert_eq!(merged(case(file), None, from("hkcu"))["language"], "file");
    assert_eq!(merged(case(json!({})), None, from("hkcu"))["language"], "hkcu");
}

#[test]
fn a_macos_profile_displaces_the_files() {
    let profile =
        r#"<?xml version="1.0"?><plist version="1.0"><dict><key>model</key><string>opus</string></dict></plist>"#;
    let files = json!({
        "/Library/Managed Preferences/com.anthropic.claudecode.plist": profile,
        "/Library/Application Support/ClaudeCode/managed-settings.json": {"language": "Korean"},
    });
    assert_eq!(merged(json!({"platform": "macos", "files": files}), None, None), json!({"model": "opus"}));
}

#[test]
fn wsl_inherits_the_windows_files_only_if_they_say_so() {
    let language = |inherits: bool| {
        let windows = json!({"language": "windows", "wslInheritsWindowsSettings": inherits});
        let files =
            json!({"/mnt/c/Program Files/ClaudeCode/managed-settings.json": windows, MANAGED: {"language": "linux"}});
        on_linux(files, json!({"WSL_DISTRO_NAME": "Debian"}))["language"].clone()
    };
    assert_eq!([language(true), language(false)], ["windows", "linux"]);
}
