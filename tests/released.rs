//! The files of a released build stay readable. `tests/released/1` holds those of commit 5a6ce7c, and is never edited.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use support::scratch::{LOCAL_FILE, PROJECT_FILE, Scratch, USER_FILE};

const AGENT_FILE: &str = "home/shop/.claude/agents/reviewer.md";
const EXCLUDE_FILE: &str = "home/shop/.git/info/exclude";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/1").join(name)
}

/// The data folder with its home moved to the scratch one, and the files as its last write left them.
fn after_the_writes() -> Scratch {
    let scratch = Scratch::new(&[]);
    for name in (1..=6).map(|id| format!("data/history/{id}.json")).chain(["data/secrets.json".to_owned()]) {
        let text = fs::read_to_string(fixture(&name)).unwrap();
        scratch.write(&name, text.replace("/home/user", scratch.abs("home").as_str()));
    }
    let snapshot: Value = serde_json::from_slice(&fs::read(fixture("snapshot.json")).unwrap()).unwrap();
    for name in [USER_FILE, PROJECT_FILE, LOCAL_FILE, AGENT_FILE, EXCLUDE_FILE] {
        scratch.write(name, snapshot["files"][name.replacen("home", "/home/user", 1)]["text"].as_str().unwrap());
    }
    scratch
}

#[test]
fn the_history_is_listed() {
    let history = after_the_writes().ok(&["history", "--json"]).json()["history"].take();
    let links: Vec<_> =
        history.as_array().unwrap().iter().map(|row| json!([row["id"], row["undoes"], row["undoneBy"]])).collect();
    assert_eq!(
        json!(links),
        json!([[6, 5, null], [5, null, 6], [4, null, null], [3, null, null], [2, null, null], [1, null, null]])
    );
    assert_eq!(history[4]["title"], "Move `env.ANTHROPIC_API_KEY` into the system keychain");
    assert_eq!(history[4]["files"][0]["hunks"][0][1]["text"], r#"  "env": {"ANTHROPIC_API_KEY": "••••••••"},"#);
}

#[test]
fn its_writes_are_undone_and_redone() {
    let scratch = after_the_writes();
    assert_eq!(scratch.ok(&["undo", "--json"]).json()["historyId"], 7);
    assert!(!scratch.path(LOCAL_FILE).exists() && !scratch.path("home/shop/.git/info").exists());
    scratch.ok(&["undo"]);
    assert!(!scratch.path("home/shop/.claude/agents").exists());
    scratch.ok(&["undo", "6"]);
    assert_eq!(scratch.json(PROJECT_FILE), json!({"permissions": {"deny": ["WebFetch"]}, "verbose": true}));
}

#[test]
fn the_names_of_the_secrets_are_listed() {
    let listed = after_the_writes().ok(&["secret", "list"]).text;
    assert_eq!(listed, "  ANTHROPIC_API_KEY  ~/.claude/settings.json:3\n");
}

#[test]
fn the_snapshot_opens_and_the_expectations_are_checked_on_it() {
    let scratch = Scratch::new(&[("home/shop/draft.json", "{}")]);
    let [snapshot, expect] = ["snapshot.json", "expect.json"].map(|name| fixture(name).display().to_string());
    let run = |arguments: &[&str]| scratch.run(&[&["--snapshot", &snapshot], arguments].concat()).json();
    let facts = run(&["facts"]);
    assert_eq!(facts["rules"], json!([["allow", "local", "Bash(npm test *)"], ["deny", "project", "WebFetch"]]));
    assert_eq!(facts["instructions"], json!(["/home/user/shop/CLAUDE.md"]));
    assert_eq!(facts["agents"], json!({"reviewer": "/home/user/shop/.claude/agents/reviewer.md"}));

    let results = run(&["preview", "draft.json", "--expect", &expect, "--json"])["expectations"].take();
    assert_eq!([&results[0]["failures"], &results[1]["failures"]], [&json!([]), &json!([["shop", "It is not set."]])]);
}

#[test]
fn another_version_is_refused_by_name_whatever_its_shape() {
    let scratch = after_the_writes();
    for name in ["data/history/7.json", "home/shop/newer.json"] {
        scratch.write(name, r#"{"steps": [], "format": 2}"#);
    }
    for command in
        [&["history"][..], &["--snapshot", "newer.json"], &["preview", "newer.json", "--expect", "newer.json"]]
    {
        let run = scratch.run(command);
        assert!(run.status != 0 && run.text.contains("it has format 2, and this Precedent reads format 1"), "{run:?}");
    }
}
