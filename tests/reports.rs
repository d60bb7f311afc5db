//! Each case of `reports.json` is somebody's "why is it not doing that?". Precedent must name the cause.

mod support;

use precedent::permissions::{Call, Decision};
use precedent::problem::Code::{self, *};
use support::case::{LOCAL, PROJECT, USER, recorded, report};
use support::place::{is_at, listing};

/// The case, the problem's code, its file, and text on its line.
const CAUSES: &[(&str, Code, &str, &str)] = &[
    ("subfolder-launch-skips-root-settings", FileNotRead, PROJECT, ""),
    ("home-settings-local-is-not-a-user-layer", FileNotRead, "/home/user/.claude/settings.local.json", ""),
    ("bypass-mode-in-local-file-is-ignored", WrongScope, LOCAL, "bypassPermissions"),
    ("flag-spelling-as-a-settings-key-does-nothing", MisspeltKey, LOCAL, "permission-mode"),
    ("flag-spelling-as-a-settings-key-does-nothing", MisspeltKey, LOCAL, "dangerouslySkipPermissions"),
    ("malformed-pre-tool-hook-voids-the-file", GuardHookMalformed, USER, "{\n        \"matcher\": {"),
    ("trailing-comma-voids-the-file", SyntaxError, PROJECT, "make test"),
    ("mcp-servers-in-settings-or-mcp-json-under-dot-claude", WrongFile, USER, "tickets"),
    ("mcp-servers-in-settings-or-mcp-json-under-dot-claude", WrongFile, "/home/user/.claude/mcp.json", "wiki"),
    ("personal-note-switches-off-agents-md", AgentsMdHidden, "/srv/repo/AGENTS.md", ""),
    ("subagent-file-without-frontmatter", DefinitionFails, "/srv/repo/.claude/agents/planner.md", "# Planner"),
    ("single-slash-deny-is-not-an-absolute-path", RuleInert, LOCAL, "Edit(/srv/repo/vendor"),
    ("untrusted-runner-folder-drops-allow-rules", NeedsTrust, PROJECT, "make report"),
    ("effort-level-max-is-dropped-silently", ValueDropped, PROJECT, "effortLevel"),
    ("env-values-are-not-expanded", EnvNotExpanded, PROJECT, "TOOL_CACHE"),
    ("env-values-are-not-expanded", EnvNotExpanded, PROJECT, "TOOL_DATA"),
    ("env-values-are-not-expanded", EnvNotExpanded, PROJECT, "TOOL_CONF"),
    ("import-in-parent-claude-md-needs-approval", ImportUnapproved, "/srv/repo/CLAUDE.md", "@AGENTS.md"),
    ("managed-hooks-only-silences-project-hooks", LockedOut, PROJECT, "PreToolUse"),
    ("managed-bypass-lock-downgrades-instead-of-refusing", ModeLocked, "", "--dangerously-skip-permissions"),
    ("broad-user-ask-voids-narrow-project-allow", RuleBeaten, PROJECT, "make test"),
    ("globs-frontmatter-does-not-scope-a-rule", RuleScopeBroken, "/srv/repo/.claude/rules/sql.md", "globs"),
];

#[test]
fn the_errors_and_warnings_of_each_report_are_exactly_its_causes() {
    let mut failures = Vec::new();
    for (name, case) in recorded("reports.json") {
        let report = report(case);
        let causes: Vec<_> = CAUSES.iter().filter(|(case, ..)| *case == name).collect();
        let alarms: Vec<_> = report.problems().iter().filter(|problem| problem.severity.name() != "note").collect();
        let is_raised = |(_, code, file, text): &&(&str, Code, &str, &str)| {
            alarms.iter().any(|problem| problem.code == *code && is_at(&report, &problem.place, file, text))
        };
        if causes.is_empty() || causes.len() != alarms.len() || !causes.iter().all(is_raised) {
            failures.push(format!("{name}:\n{}", listing(&report)));
        }
    }
    assert!(failures.is_empty(), "{}", failures.concat());
}

#[test]
fn why_names_what_beats_the_entry() {
    let cases = recorded("reports.json");
    for (case, name, cause) in [
        ("personal-note-switches-off-agents-md", "AGENTS.md", "CLAUDE.local.md"),
        ("broad-user-ask-voids-narrow-project-allow", "Bash(make test)", "Bash(make *)"),
        ("untrusted-runner-folder-drops-allow-rules", "Bash(make report)", "not trusted"),
        ("managed-hooks-only-silences-project-hooks", "locked-out", "allowManagedHooksOnly"),
        ("managed-bypass-lock-downgrades-instead-of-refusing", "mode-locked", "disableBypassPermissionsMode"),
    ] {
        let explanation = report(cases[case].clone()).why(name).unwrap().remove(0);
        let text = serde_json::to_string(&explanation).unwrap();
        assert!(text.contains(cause), "{case}: {text}");
    }
}

#[test]
fn can_shows_the_broad_ask_rule_that_wins_and_the_allow_rule_that_loses() {
    let report = report(recorded("reports.json")["broad-user-ask-voids-narrow-project-allow"].clone());
    let answer = report.can(&Call::typed("Bash", "make test"));
    let part = &answer.parts[0];
    assert_eq!(answer.decision, Decision::Ask);
    assert!(is_at(&report, &part.rule.as_ref().unwrap().place, USER, "make *"));
    assert!(is_at(&report, &part.lost[0].place, PROJECT, "make test"));
}
