//! What `can` and a conversation answer where a recording has no word for it.

mod support;

use precedent::conversation::Outcome;
use precedent::permissions::{Call, Decision};
use precedent::problem::Code;
use precedent::{edit, resolve};
use serde_json::{Value, json};
use support::case::{USER, report};

fn outcomes(case: Value, calls: &[Call]) -> Vec<Outcome> {
    report(case).converse(calls).into_iter().map(|(outcome, _)| outcome).collect()
}

#[test]
fn can_tells_the_permission_of_a_call_that_its_tool_would_refuse() {
    let edit = Call::new("Edit", json!({"file_path": "missing.txt", "old_string": "a", "new_string": "b"}));
    assert_eq!(report(json!({})).can(&edit).decision, Decision::Ask);
    assert_eq!(report(json!({})).can(&Call::typed("Edit", "missing.txt")).decision, Decision::Ask);
    assert_eq!(outcomes(json!({}), &[edit]), [Outcome::Invalid]);
}

#[test]
fn can_judges_the_rules_of_a_server_that_nothing_defines_and_says_so() {
    let settings = json!({"permissions": {"allow": ["mcp__far", "mcp__off"]}, "disabledMcpjsonServers": ["off"]});
    let servers = json!({"mcpServers": {"off": {"command": "serve"}}});
    let report = report(json!({"files": {USER: settings, "/srv/repo/.mcp.json": servers}}));
    for (tool, decision, is_missed) in [
        ("mcp__far__look", Decision::Allow, true),
        ("mcp__off__look", Decision::Deny, false),
        ("mcp__claude_ai_Mail__look", Decision::Ask, false),
    ] {
        let answer = report.can(&Call::typed(tool, ""));
        assert_eq!((answer.decision, answer.reason.contains("No MCP server")), (decision, is_missed), "{tool}");
    }
}

#[test]
fn a_call_is_unknown_if_it_depends_on_whether_an_earlier_program_succeeded() {
    let case = json!({"files": {USER: {"permissions": {"allow": ["Bash(make)"]}}, "/srv/repo/src/a": ""}});
    let calls = ["cd src && make", "cat ../a", "cat a"].map(|command| Call::typed("Bash", command));
    assert_eq!(outcomes(case, &calls), [Decision::Allow, Decision::Unknown, Decision::Allow].map(Outcome::Decided));
}

#[test]
fn what_no_file_decides_is_unknown() {
    for (mode, tool, input) in [
        ("auto", "Bash", "make"),
        ("auto", "CronCreate", ""),
        ("plan", "Write", ".git/config"),
        ("default", "Skill", "simplify"),
        ("default", "ToolOfTomorrow", ""),
    ] {
        let answer = report(json!({"args": ["--permission-mode", mode]})).can(&Call::typed(tool, input));
        assert_eq!(answer.decision, Decision::Unknown, "{tool} {input}");
    }
}

#[test]
fn a_powershell_allow_rule_covers_no_second_command() {
    let settings =
        json!({"permissions": {"allow": ["PowerShell(git *)"]}, "env": {"CLAUDE_CODE_USE_POWERSHELL_TOOL": "1"}});
    let report = report(json!({"files": {USER: settings}}));
    let decision = |command| report.can(&Call::typed("PowerShell", command)).decision;
    assert_eq!(["git status", "git status; Remove-Item a"].map(decision), [Decision::Allow, Decision::Unknown]);
}

#[test]
fn the_offered_rule_matches_the_call_that_it_is_offered_for() {
    for (tool, input) in [("Edit", "app/[id]/(main)/page.tsx"), ("Bash", "make  test"), ("Bash", r"echo 'a\\b'")] {
        let (before, call) = (report(json!({})), Call::typed(tool, input));
        let answer = before.can(&call);
        let fix = answer.change.unwrap();
        let plan = edit::plan(&before, &fix.title, &fix.change).unwrap();
        let written = plan.files.iter().map(|file| (file.real.clone(), file.bytes(&file.after)));
        let after = resolve(&before.site().machine.overlay(written), &before.site().launch);
        assert_ne!(after.can(&call).decision, answer.decision, "{input}");
    }
}

#[test]
fn no_rule_is_offered_where_none_would_help() {
    for command in ["cd src && touch a", "touch .git/a"] {
        let answer = report(json!({})).can(&Call::typed("Bash", command));
        assert_eq!((answer.decision, answer.change.is_some()), (Decision::Ask, false), "{command}");
    }
}

#[test]
fn a_skill_rule_that_is_never_consulted_is_a_problem() {
    for (behavior, rule, is_inert) in [
        ("ask", "Skill(ship)", true),
        ("ask", "Skill", false),
        ("deny", "Skill(ship*)", true),
        ("deny", "Skill(ship:*)", false),
        ("deny", "Skill(args:a*)", false),
    ] {
        let report = report(json!({"files": {USER: {"permissions": {behavior: [rule]}}}}));
        assert_eq!(
            report.settings_problems().iter().any(|problem| problem.code == Code::RuleInert),
            is_inert,
            "{rule}"
        );
    }
}
