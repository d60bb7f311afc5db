//! `check` as a repository's CI runs it, and the schema for editors.

mod support;

use serde_json::json;
use support::scratch::{PROJECT_FILE, Scratch, USER_FILE};

fn repository() -> Scratch {
    let scratch = Scratch::new(&[
        (USER_FILE, "{ broken"),
        ("managed/managed-settings.json", r#"{"allowManagedPermissionRulesOnly": true}"#),
        (
            PROJECT_FILE,
            "{\n  \"permissions\": {\"allow\": [\"Bash(ls *)\"]},\n  \"Model\": \"opus\",\n  \"x\\n::error::y\": 1\n}",
        ),
    ]);
    scratch.write("home/.claude.json", "{}");
    scratch
}

#[test]
fn sarif_holds_the_repositorys_own_problems() {
    let run = repository().run(&["check", "--format", "sarif"]);
    let results = run.json()["runs"][0]["results"].clone();
    let codes: Vec<_> = results.as_array().unwrap().iter().map(|result| result["ruleId"].as_str().unwrap()).collect();
    assert_eq!((run.status, codes), (1, vec!["misspelt-key", "unknown-key"]));
    let place = json!({"artifactLocation": {"uri": ".claude/settings.json"}, "region": {"startLine": 3}});
    assert_eq!(results[0]["locations"][0]["physicalLocation"], place);
}

#[test]
fn each_problem_is_one_workflow_command_and_a_code_can_be_silenced() {
    let scratch = repository();
    let text = scratch.run(&["check", "--format", "github"]).text;
    let starts: Vec<_> = text.lines().map(|line| line[2..].split("::").next().unwrap()).collect();
    assert_eq!(
        starts,
        [
            "warning file=.claude/settings.json,line=3,title=misspelt-key",
            "notice file=.claude/settings.json,line=4,title=unknown-key"
        ]
    );
    scratch.ok(&["check", "--repo", "--ignore", "misspelt-key"]);
}

#[test]
fn a_scopes_schema_rejects_the_keys_that_it_ignores() {
    let scratch = Scratch::new(&[]);
    let rejects = |scope, key: &str| scratch.ok(&["schema", scope]).json()["properties"][key].get("not").is_some();
    assert!(rejects("project", "pluginConfigs") && !rejects("user", "pluginConfigs"));
    assert!(rejects("user", "allowManagedHooksOnly") && !rejects("managed", "allowManagedHooksOnly"));
}

#[test]
fn a_schema_takes_a_text_that_claude_code_reads_as_a_list() {
    let schema = Scratch::new(&[]).ok(&["schema", "user"]).json();
    assert_eq!(schema["properties"]["enabledMcpjsonServers"]["anyOf"][1], json!({"type": "string"}));
}
