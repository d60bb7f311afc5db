//! Where a terminal launch differs from `-p`. These were seen through a terminal, so no case records them.

mod support;

use precedent::Report;
use precedent::permissions::{Call, Decision, Mode};
use precedent::problem::{Code, Severity};
use serde_json::{Value, json};
use support::case::{LOCAL, PROJECT, USER, report};

const GIT_HEAD: &str = "/srv/repo/.git/HEAD";

fn in_terminal(mut case: Value) -> Report {
    case["terminal"] = json!(true);
    report(case)
}

#[test]
fn a_terminal_starts_in_auto_unless_something_says_otherwise() {
    let mode = |file: &str, mode: &str| json!({"files": {file: {"permissions": {"defaultMode": mode}}}});
    assert_eq!(report(json!({})).permissions.mode, Mode::Default);
    for (case, expected) in [
        (json!({}), Mode::Auto),
        (json!({"args": ["--model", "haiku"]}), Mode::Auto),
        (json!({"args": ["--model", "claude-sonnet-4-5"]}), Mode::Default),
        (json!({"files": {USER: {"disableAutoMode": "disable"}}}), Mode::Default),
        (json!({"files": {USER: "{\"permissions\": {\"defaultMode\": \"plan\"},}"}}), Mode::Auto),
        (json!({"version": "2.1.281"}), Mode::Default),
        (mode(USER, "plan"), Mode::Plan),
        (mode(PROJECT, "auto"), Mode::Auto),
        (mode(PROJECT, "bypassPermissions"), Mode::Default),
    ] {
        assert_eq!(in_terminal(case.clone()).permissions.mode, expected, "{case}");
    }
}

fn project_with_grants(trusted: &[&str]) -> Value {
    let hooks = json!({"Stop": [{"hooks": [{"type": "command", "command": "notify"}]}]});
    json!({"trusted": trusted, "args": ["--permission-mode", "default"], "files": {
        PROJECT: {"permissions": {"allow": ["Bash(make)"]}, "hooks": hooks},
        LOCAL: {"permissions": {"allow": ["Bash(just)"]}},
    }})
}

fn hook_runs(report: &Report) -> bool {
    report.hooks().all[0].verdict.acts()
}

fn allows(report: &Report, command: &str) -> bool {
    report.can(&Call::typed("Bash", command)).decision == Decision::Allow
}

#[test]
fn an_untrusted_projects_hook_runs_with_p_but_waits_in_a_terminal() {
    assert!(hook_runs(&report(project_with_grants(&[]))));
    let report = in_terminal(project_with_grants(&[]));
    assert!(!hook_runs(&report));
    let awaiting: String = report.permissions_view().awaiting_trust.into_iter().map(|entry| entry.text).collect();
    assert!(awaiting.contains("notify") && awaiting.contains("Bash(make)"), "{awaiting}");
    let waiting = report.problems().iter().find(|problem| problem.code == Code::NeedsTrust).unwrap();
    assert_eq!(waiting.severity, Severity::Note);
}

#[test]
fn under_a_trusted_parent_only_the_shared_allow_rules_wait() {
    let report = in_terminal(project_with_grants(&["/srv"]));
    assert_eq!([hook_runs(&report), allows(&report, "just"), allows(&report, "make")], [true, true, false]);
}

#[test]
fn a_trusted_parent_does_not_count_for_a_repository() {
    let mut case = project_with_grants(&["/srv"]);
    case["files"][GIT_HEAD] = json!("ref: refs/heads/main\n");
    assert!(!hook_runs(&in_terminal(case)));
}

#[test]
fn a_projects_server_needs_an_approval_that_an_untrusted_folder_cannot_give_itself() {
    let (all, named) = (|on| json!({"enableAllProjectMcpServers": on}), json!({"enabledMcpjsonServers": ["wiki"]}));
    for (mut files, is_trusted, loads) in [
        (json!({}), true, false),
        (json!({LOCAL: named}), true, true),
        (json!({LOCAL: named}), false, false),
        (json!({PROJECT: all(true)}), false, false),
        (json!({USER: all(true)}), false, true),
        (json!({USER: all(true), LOCAL: all(false)}), true, false),
    ] {
        files["/srv/repo/.mcp.json"] = json!({"mcpServers": {"wiki": {"command": "wiki"}}});
        let case = json!({"files": files, "trusted": [if is_trusted { "/srv/repo" } else { "/mnt" }]});
        assert!(report(case.clone()).servers().all[0].verdict.acts(), "{case}");
        assert_eq!(in_terminal(case.clone()).servers().all[0].verdict.acts(), loads, "{case}");
    }
}
