//! What the reading commands print.

mod support;

use serde_json::json;
use support::scratch::{LOCAL_FILE, PROJECT_FILE, Scratch, USER_FILE};

fn shop() -> Scratch {
    let user = json!({"model": "opus", "effortLevel": "high", "env": {"ANTHROPIC_API_KEY": "made-up-key-0123456789"}, "permissions": {"ask": ["Bash(git push *)"]}});
    let project = json!({
        "model": "sonnet",
        "effortLevel": "max",
        "outputstyle": "Learning",
        "permissions": {"allow": ["Bash(npm test *)", "Bash(git push origin main)"], "deny": ["Read(./.env)", "Write(dist/**)"]},
        "hooks": {"PostToolUse": [{"matcher": "edit", "hooks": [{"type": "command", "command": "make format"}]}]},
    });
    Scratch::new(&[
        (USER_FILE, &format!("{user:#}")),
        (PROJECT_FILE, &format!("{project:#}")),
        (LOCAL_FILE, "{\n  \"permissions\": {\"deny\": [\"Bash(rm *)\"]},\n}\n"),
        ("home/.claude/.credentials.json", r#"{"claudeAiOauth": {}}"#),
        ("home/.claude/agents/reviewer.md", "---\nname: reviewer\ndescription: Reviews my way.\n---\n"),
        ("home/shop/.claude/agents/reviewer.md", "---\nname: reviewer\ndescription: Reviews changes.\n---\n"),
        ("home/shop/.claude/agents/planner.md", "# Planner\n"),
        ("home/shop/.claude/skills/ship/SKILL.md", "---\ndescription: Ships it.\n---\n"),
        ("home/shop/.claude/rules/sql.md", "---\npaths: \"**/*.sql\"\n---\nUpper-case keywords.\n"),
        ("home/shop/.mcp.json", r#"{"mcpServers": {"docs": {"command": "docs-server"}}}"#),
        ("home/shop/CLAUDE.local.md", "내 메모 @docs/setup.md\n"),
        ("home/shop/docs/setup.md", "Run make first.\n"),
        ("home/shop/AGENTS.md", "Keep commits small.\n"),
        ("home/shop/AGENTS.override.md", "Codex only.\n"),
        ("home/shop/web/CLAUDE.md", "Use tabs.\n"),
    ])
}

#[test]
fn each_command_reads_well() {
    let scratch = shop();
    for arguments in [
        &["show"][..],
        &["show", "--all"],
        &["check"],
        &["why", "effortLevel"],
        &["why", "Bash(rm *)"],
        &["why", "AGENTS.md"],
        &["why", "reviewer"],
        &["instructions", "--codex"],
        &["instructions", "--touch", "web/a.sql"],
        &["instructions", "--clean", "--no-tools"],
        &["agents"],
        &["skills"],
        &["permissions"],
        &["can", "Bash", "npm test && git push"],
        &["hooks"],
        &["mcp"],
        &["auth"],
    ] {
        let name: String = arguments
            .join(" ")
            .chars()
            .map(|character| if character.is_alphanumeric() { character } else { '_' })
            .collect();
        let mut command = scratch.command(arguments);
        // Below the home folder, its path and the column's width are the same on every system.
        command.env("PRECEDENT_MANAGED_DIR", scratch.path("home/managed"));
        insta::assert_snapshot!(name, scratch.finish(command).text);
        assert_eq!(scratch.run(&[arguments, &["--json"]].concat()).json()["format"], 1, "{arguments:?}");
    }
    let instructions = scratch.ok(&["instructions"]).text;
    insta::assert_snapshot!("instructions", instructions.split("Auto memory").next().unwrap());
}

#[test]
fn exit_statuses_tell_done_found_and_wrong() {
    let scratch = shop();
    for (arguments, status) in [
        (&["get", "model"][..], 0),
        (&["get", "cleanupPeriodDays"], 0),
        (&["get", "apiKeyHelper"], 1),
        (&["why", "nothing-like-it"], 1),
        (&["check"], 1),
        (&["get", "a..b"], 2),
        (&["-C", "missing", "show"], 2),
        (&["--claude-version", "latest", "show"], 2),
        (&["show", "--", "--a-flag-from-the-future"], 0),
    ] {
        assert_eq!(scratch.run(arguments).status, status, "{arguments:?}");
    }
    assert_eq!(Scratch::new(&[(USER_FILE, r#"{"myOwnNote": 1}"#)]).run(&["check"]).status, 0);
}

#[test]
fn an_empty_machine_gets_a_useful_answer_and_stays_empty() {
    let scratch = Scratch::new(&[]);
    assert!(scratch.ok(&[]).text.contains("Claude Code runs on its defaults"));
    scratch.ok(&["history"]);
    assert!(!scratch.path("data").exists() && !scratch.path("home/.claude").exists());
}

#[test]
fn text_that_only_codex_reads_moves_into_agents_md() {
    let scratch = shop();
    scratch.ok(&["instructions", "--share", "AGENTS.override.md"]);
    assert_eq!(scratch.read("home/shop/AGENTS.md"), "Keep commits small.\n\nCodex only.\n");
    assert!(!scratch.path("home/shop/AGENTS.override.md").exists());
}

#[test]
fn a_planted_secret_and_an_escape_code_reach_no_output() {
    let (secret, escape) = ("hunter2hunter2", "\u{1b}[31m");
    let settings = json!({
        "env": {"DB_PASSWORD": secret, "URL": format!("postgres://app:{secret}@db/x"), "ODD": escape},
        format!("k{escape}"): 1,
        "apiKeyHelper": format!("vault read --token {secret}"),
        "permissions": {"allow": [format!("Bash(API_TOKEN={secret} make *)"), format!("bash(curl -u kim:{secret} x)")]},
        "hooks": {"Stop": [{"hooks": [{"type": "http", "url": "http://x", "headers": {"Authorization": format!("Bearer {secret}")}}]}]},
        "mcpServers": {"db": {"command": "db", "args": ["--password", secret]}},
    });
    let servers = json!({"mcpServers": {"api": {"command": "api", "args": ["--api-key", secret], "env": {"SERVICE_KEY": secret}}}});
    let scratch = Scratch::new(&[(USER_FILE, &format!("{settings:#}")), ("home/shop/.mcp.json", &servers.to_string())]);
    scratch.ok(&["set", "env.OTHER_TOKEN", secret]);
    for arguments in [
        &["show", "--all"][..],
        &["check"],
        &["fix"],
        &["get", "env"],
        &["why", "env"],
        &["why", "api"],
        &["why", "Stop"],
        &["why", "mcpServers"],
        &["permissions"],
        &["can", "Bash", "make"],
        &["hooks"],
        &["mcp"],
        &["auth"],
        &["history"],
        &["history", "1"],
        &["unset", "env", "--dry-run"],
        &["unset", "hooks", "--dry-run"],
        &["unset", "mcpServers", "--dry-run"],
        &["set", "env", "{}"],
    ] {
        for form in ["--json", "--assume-trust"] {
            let text = scratch.run(&[arguments, &[form]].concat()).text;
            assert!(
                !text.contains("hunter2") && !text.contains('\u{1b}') && !text.is_empty(),
                "{arguments:?} {form}: {text}"
            );
        }
    }
    assert_eq!(scratch.ok(&["get", "env.DB_PASSWORD", "--reveal"]).json(), secret);
}

#[test]
fn completions_offer_keys_scopes_and_codes_and_the_manual_has_each_commands_options() {
    let scratch = Scratch::new(&[]);
    for shell in ["bash", "zsh"] {
        let script = scratch.ok(&["completions", shell]).text;
        for word in ["permissions.defaultMode", "user project local", "misspelt-key"] {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
    let manual = scratch.ok(&["man"]).text;
    assert!(manual.contains(r"\-\-dry\-run") && manual.contains(r"\-\-projects"));
}
