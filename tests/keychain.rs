//! The keychain round trip, against a real gnome-keyring on a private bus.
#![cfg(target_os = "linux")]

mod support;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use support::scratch::{PROJECT_FILE, Scratch, USER_FILE};

const SECRET: &str = "made-up-key-0123456789";

fn with_key(variable: &str) -> String {
    format!("{{\n  \"env\": {{\n    \"{variable}\": \"{SECRET}\"\n  }}\n}}\n")
}

/// Runs a shell script with a keychain of its own. `$P` is the command, at a path with a space and a quote.
fn with_keychain(scratch: &Scratch, script: &str) -> String {
    let program = scratch.path("it's installed/precedent");
    scratch.write("run/keep", "");
    fs::set_permissions(scratch.path("run"), fs::Permissions::from_mode(0o700)).unwrap();
    let prelude = r#"mkdir -p "${P%/*}"; cp "$BUILT" "$P"
        mkfifo "$XDG_RUNTIME_DIR/password"
        gnome-keyring-daemon --foreground --unlock --components=secrets <"$XDG_RUNTIME_DIR/password" >/dev/null 2>&1 &
        daemon=$!; trap 'kill $daemon' EXIT; printf test >"$XDG_RUNTIME_DIR/password"
        for _ in $(seq 200); do
            dbus-send --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.ListNames | grep -q org.freedesktop.secrets && break
            sleep 0.05
        done"#;
    let mut session = scratch.program("dbus-run-session");
    session.env("P", program).env("BUILT", env!("CARGO_BIN_EXE_precedent")).args([
        "--",
        "sh",
        "-ec",
        &format!("{prelude}\n{script}"),
    ]);
    let output = session.output().unwrap();
    assert!(
        output.status.success(),
        "{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_moved_key_is_read_back_left_nowhere_and_restored_by_undo() {
    let scratch = Scratch::new(&[(USER_FILE, &with_key("ANTHROPIC_API_KEY"))]);
    let printed = with_keychain(
        &scratch,
        &format!(
            r#""$P" set verbose true >/dev/null; cp ~/.claude/settings.json "$XDG_RUNTIME_DIR/before"
            "$P" secret move env.ANTHROPIC_API_KEY | grep -c 'Authorization. is now filled by .apiKeyHelper'
            sh -c "$(python3 -c 'import json, os; print(json.load(open(os.path.expanduser("~/.claude/settings.json")))["apiKeyHelper"])')"
            grep -rl {SECRET} ~/.claude "$PRECEDENT_DATA_DIR" || echo nowhere
            "$P" history 2 | grep -c '•'
            "$P" secret list
            "$P" secret delete ANTHROPIC_API_KEY 2>/dev/null || echo in use
            "$P" undo >/dev/null; cmp ~/.claude/settings.json "$XDG_RUNTIME_DIR/before"
            grep -rl {SECRET} "$PRECEDENT_DATA_DIR" || echo still nowhere
            echo replaced | "$P" secret set ANTHROPIC_API_KEY >/dev/null; "$P" secret get ANTHROPIC_API_KEY
            "$P" secret delete ANTHROPIC_API_KEY >/dev/null
            "$P" undo 1 2>&1 || true"#
        ),
    );
    let expected = format!(
        "1\n{SECRET}\nnowhere\n1\n  ANTHROPIC_API_KEY  ~/.claude/settings.json:3\nin use\nstill nowhere\nreplaced\n\
         precedent: The keychain holds no secret `ANTHROPIC_API_KEY`. Nothing was changed.\n"
    );
    assert_eq!(printed, expected);
}

#[test]
fn a_tracked_projects_token_gets_a_local_helper_and_must_be_rotated() {
    let scratch = Scratch::new(&[(PROJECT_FILE, &with_key("ANTHROPIC_AUTH_TOKEN"))]);
    let printed = with_keychain(
        &scratch,
        r#"git init -q; git add .claude
        "$P" check | grep -c 'error.plain-text-secret'
        "$P" secret move env.ANTHROPIC_AUTH_TOKEN | grep -c 'rotate it'
        grep -c apiKeyHelper .claude/settings.local.json; cat .claude/settings.json"#,
    );
    assert_eq!(printed, "1\n1\n1\n{}\n");
}

#[test]
fn a_helper_that_does_not_print_the_secret_changes_nothing() {
    let scratch = Scratch::new(&[(USER_FILE, &with_key("ANTHROPIC_API_KEY"))]);
    let printed = with_keychain(
        &scratch,
        r#"mv "$P" "$P-desktop"; printf '#!/bin/sh\necho other' >"$P"; chmod +x "$P"
        "$P-desktop" secret move env.ANTHROPIC_API_KEY 2>&1 | tail -n 1
        "$P-desktop" secret get ANTHROPIC_API_KEY 2>/dev/null || echo not stored"#,
    );
    assert_eq!(
        printed,
        "precedent: The helper does not give the secret back: it printed something else. Nothing was changed.\nnot stored\n"
    );
    assert_eq!(scratch.read(USER_FILE), with_key("ANTHROPIC_API_KEY"));
}

#[test]
fn without_a_keychain_or_beside_a_rival_nothing_changes() {
    let rival = |member: &str| with_key("ANTHROPIC_API_KEY").replacen('{', &format!("{{{member},"), 1);
    let both =
        with_key("ANTHROPIC_API_KEY").replace("\"ANTHROPIC_API", "\"ANTHROPIC_AUTH_TOKEN\": \"t\", \"ANTHROPIC_API");
    for (text, code) in [
        (with_key("ANTHROPIC_API_KEY"), "keychain"),
        (rival(r#""apiKeyHelper": "x""#), "would-not-act"),
        (both, "would-not-act"),
    ] {
        let scratch = Scratch::new(&[(USER_FILE, &text)]);
        assert_eq!(scratch.refused(&["secret", "move", "env.ANTHROPIC_API_KEY"]), code);
        assert_eq!(scratch.read(USER_FILE), text);
    }
}
