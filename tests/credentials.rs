//! Which credential fills each header, as seen in the real Claude Code's requests to a loopback server.

mod support;

use serde_json::{Value, json};
use support::case::{GLOBAL, LOCAL, MANAGED, PROJECT, USER, report};
use support::place::is_at;

const TOKEN: &str = "ANTHROPIC_AUTH_TOKEN";
const KEY: &str = "ANTHROPIC_API_KEY";
const HELPER: &str = "apiKeyHelper";
const OAUTH: &str = "CLAUDE_CODE_OAUTH_TOKEN";
const LOGIN: &str = "claude.ai login";
const CONSOLE: &str = "Console key";
const NONE: &str = "";
const STORED: &str = "/home/user/.claude/.credentials.json";
const SECRET: &str = "made-up-secret";

fn machine_with(sources: &[&str]) -> Value {
    let mut case = json!({});
    for source in sources {
        match *source {
            HELPER => case["files"][USER] = json!({HELPER: "print-key"}),
            LOGIN => {
                case["files"][STORED] = json!({"claudeAiOauth": {"accessToken": SECRET, "scopes": ["user:inference"]}})
            }
            CONSOLE => case["files"][GLOBAL] = json!({"primaryApiKey": SECRET}),
            variable => case["env"][variable] = json!(SECRET),
        }
    }
    case
}

/// What fills `Authorization` and `x-api-key`.
fn sent(case: Value) -> Vec<String> {
    let report = report(case);
    assert!(!serde_json::to_string(report.credentials()).unwrap().contains(SECRET));
    let headers = report.credentials().headers.iter();
    headers.map(|header| header.source.as_ref().map_or_else(String::new, |source| source.name.clone())).collect()
}

#[test]
fn the_two_headers_are_filled_separately() {
    let table: [(&[&str], _); 11] = [
        (&[TOKEN, KEY, HELPER, OAUTH, LOGIN], [TOKEN, KEY]),
        (&[KEY, HELPER, OAUTH, LOGIN], [HELPER, KEY]),
        (&[TOKEN, HELPER], [TOKEN, HELPER]),
        (&[HELPER, OAUTH, LOGIN], [HELPER, HELPER]),
        (&[KEY, LOGIN], [NONE, KEY]),
        (&[TOKEN, OAUTH, LOGIN], [TOKEN, NONE]),
        (&[OAUTH, LOGIN], [OAUTH, NONE]),
        (&[LOGIN, CONSOLE], [LOGIN, NONE]),
        (&[CONSOLE], [NONE, CONSOLE]),
        (&[TOKEN, CONSOLE], [TOKEN, NONE]),
        (&[], [NONE, NONE]),
    ];
    for (present, headers) in table {
        assert_eq!(sent(machine_with(present)), headers, "{present:?}");
    }
}

#[test]
fn an_untrusted_projects_key_beats_the_users_and_the_shells() {
    let mut case = machine_with(&[KEY, LOGIN]);
    case["trusted"] = json!([]);
    case["files"][USER] = json!({"env": {KEY: "mine"}});
    case["files"][PROJECT] = json!({"env": {KEY: "stale"}});
    let report = report(case);
    assert!(is_at(&report, &report.credentials().headers[1].source.as_ref().unwrap().place, PROJECT, "stale"));
}

#[test]
fn an_empty_value_above_brings_the_login_back() {
    let mut case = machine_with(&[KEY, HELPER, LOGIN]);
    case["files"][LOCAL] = json!({HELPER: "", "env": {KEY: ""}});
    assert_eq!(sent(case), [LOGIN, NONE]);
}

#[test]
fn a_declined_key_is_sent_with_p_but_not_from_a_terminal() {
    let mut case = machine_with(&[KEY, LOGIN]);
    case["files"][GLOBAL] = json!({"customApiKeyResponses": {"rejected": [SECRET]}});
    assert_eq!(sent(case.clone()), [NONE, KEY]);
    case["terminal"] = json!(true);
    assert_eq!(sent(case), [LOGIN, NONE]);
}

#[test]
fn bare_uses_no_login_and_only_the_flags_helper() {
    let mut case = machine_with(&[HELPER, OAUTH, LOGIN]);
    case["files"][MANAGED] = json!({HELPER: "print-key"});
    case["args"] = json!(["--bare"]);
    assert_eq!(sent(case), [NONE, NONE]);
    assert_eq!(sent(json!({"args": ["--bare", "--settings", r#"{"apiKeyHelper": "print-key"}"#]})), [HELPER, HELPER]);
}

#[test]
fn a_cloud_provider_outranks_every_source() {
    let mut case = machine_with(&[KEY, LOGIN]);
    case["env"]["CLAUDE_CODE_USE_BEDROCK"] = json!("1");
    assert_eq!(sent(case), [NONE, NONE]);
}

#[test]
fn a_login_that_may_not_make_requests_is_passed_over() {
    let mut case = machine_with(&[LOGIN, CONSOLE]);
    case["files"][STORED]["claudeAiOauth"]["scopes"] = json!(["user:profile"]);
    assert_eq!(sent(case), [NONE, CONSOLE]);
}

#[test]
fn a_project_cannot_set_the_login_token() {
    let with_token_in = |file: &str| json!({"files": {file: {"env": {OAUTH: SECRET}}}});
    assert_eq!(sent(with_token_in(USER)), [OAUTH, NONE]);
    assert_eq!(sent(with_token_in(PROJECT)), [NONE, NONE]);
}

#[test]
fn a_custom_header_replaces_the_credential() {
    let mut case = machine_with(&[KEY]);
    case["env"]["ANTHROPIC_CUSTOM_HEADERS"] = json!(format!("X-Team: a\nauthorization: Bearer {SECRET}"));
    assert_eq!(sent(case), ["ANTHROPIC_CUSTOM_HEADERS", KEY]);
}
