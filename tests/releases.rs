//! Comparing two releases, and a release newer than the catalogue.

mod support;

use precedent::problem::Severity;
use precedent::report::facts;
use serde_json::{Value, json};
use support::case::{PROJECT, USER, machine_and_launch, report};
use support::scratch::{Scratch, USER_FILE};

const NEWER: &str = "9.0.0";

fn problems(release: &str, settings: &Value) -> Vec<(&'static str, Severity)> {
    let report = report(json!({"version": release, "files": {USER: settings}}));
    report.problems().iter().map(|problem| (problem.code.name(), problem.severity)).collect()
}

#[test]
fn an_older_release_is_described_by_what_changes() {
    let scratch = Scratch::new(&[
        (USER_FILE, r#"{"attribution": false, "permissions": {"deny": ["WebFetch"]}}"#),
        ("home/shop/AGENTS.md", "Run the tests.\n"),
    ]);
    let text = scratch.ok(&["show", "--against", "2.1.280"]).text;
    for words in ["The deny rule `WebFetch` no longer applies.", "`AGENTS.md` no longer loads.", "error[invalid-value]"]
    {
        assert!(text.contains(words), "{words}: {text}");
    }
    let upgrade = scratch.ok(&["--claude-version", "2.1.280", "show", "--against", "2.1.358", "--json"]).json();
    let effects = upgrade["comparison"]["effects"].as_array().unwrap();
    assert!(effects.iter().any(|effect| effect["name"] == "WebFetch" && effect["direction"] == "starts"), "{upgrade}");
    assert_eq!(upgrade["comparison"]["problems"], json!([]));
}

#[test]
fn a_release_outside_what_is_known_is_named_once() {
    let scratch = Scratch::new(&[(USER_FILE, r#"{"novelty": 1, "permissions": {"defaultMode": "supervised"}}"#)]);
    for arguments in [&["check"][..], &["show"], &["show", "--against", NEWER]] {
        let text = scratch.ok(&[&["--claude-version", NEWER], arguments].concat()).text;
        assert_eq!(text.matches("is newer than").count(), 1, "{text}");
    }
    assert!(scratch.ok(&["show", "--against", "2.1.100"]).text.contains("older than 2.1.276"));
}

#[test]
fn a_newer_release_may_have_choices_and_events_that_are_near_no_known_one() {
    let handler = |handler: Value| json!([{"hooks": [handler]}]);
    for (settings, code) in [
        (json!({"permissions": {"defaultMode": "supervised"}}), "unknown-choice"),
        (json!({"extraKnownMarketplaces": {"team": {"source": {"source": "bucket", "name": "a"}}}}), "unknown-choice"),
        (json!({"effortLevel": "extreme"}), "unknown-choice"),
        (json!({"hooks": {"PreToolUse": handler(json!({"type": "wasm", "module": "a.wasm"}))}}), "unknown-choice"),
        (json!({"hooks": {"BudgetSpent": handler(json!({"type": "command", "command": "true"}))}}), "unknown-key"),
    ] {
        assert_eq!(problems(NEWER, &settings), [(code, Severity::Note)], "{settings}");
        assert!(problems("2.1.358", &settings).iter().any(|(_, severity)| *severity != Severity::Note), "{settings}");
        let merged = facts(&report(json!({"version": NEWER, "files": {USER: settings}})), &[], &[])["merged"].take();
        assert_eq!(merged, settings);
    }
}

#[test]
fn slips_keep_their_severity_on_a_newer_release() {
    for settings in [
        json!({"permissions": {"defaultMode": "Plan"}}),
        json!({"permissions": {"defaultMode": "bypass"}}),
        json!({"permissions": {"defaultMode": 7}}),
        json!({"permissions": {"disableBypassPermissionsMode": "true"}}),
        json!({"verbose": "yes"}),
        json!({"outputStile": "Learning"}),
        json!({"hooks": {"preToolUse": []}}),
        json!({"hooks": {"PreToolUse": [{"hooks": [{"type": "comand", "command": "true"}]}]}}),
        json!({"hooks": {"PreToolUse": [{"hooks": [{"type": "command"}]}]}}),
        json!("{\"verbose\": true,}"),
    ] {
        let found = problems(NEWER, &settings);
        assert!(found[0].1 != Severity::Note && found == problems("2.1.358", &settings), "{settings}: {found:?}");
    }
}

#[test]
fn force_writes_a_new_choice_and_the_file_still_loads() {
    let scratch = Scratch::new(&[(USER_FILE, r#"{"verbose": true}"#)]);
    let set = ["--claude-version", NEWER, "set", "permissions.defaultMode"];
    assert_eq!(scratch.refused(&[&set[..], &["supervised"]].concat()), "bad-value");
    assert_eq!(scratch.refused(&[&set[..], &["plna", "--force"]].concat()), "bad-value");
    scratch.ok(&[&set[..], &["supervised", "--force"]].concat());
    for (key, value) in [("verbose", json!(true)), ("permissions.defaultMode", json!("supervised"))] {
        assert_eq!(scratch.ok(&["--claude-version", NEWER, "get", key]).json(), value);
    }
    scratch.ok(&["--claude-version", NEWER, "check", "--", "--permission-mode", "supervised"]);
}

#[test]
fn a_launch_can_be_resolved_with_other_variables() {
    let (machine, launch) = machine_and_launch(&json!({
        "env": {"ANTHROPIC_MODEL": "claude-haiku-4-5"},
        "files": {"/mnt/home/.claude/settings.json": {"model": "claude-opus-4-7"}, PROJECT: {}},
    }));
    let changed = machine.with_variables([("ANTHROPIC_MODEL".into(), None), ("HOME".into(), Some("/mnt/home".into()))]);
    let models = [machine, changed].map(|machine| precedent::resolve(&machine, &launch).settings.model.unwrap());
    assert_eq!(models, ["claude-haiku-4-5", "claude-opus-4-7"]);
}
