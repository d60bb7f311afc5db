//! Files that could hang or crash a reader: the real command, under a cap on memory and time.
#![cfg(target_os = "linux")]

mod support;

use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;

use support::scratch::{LOCAL_FILE, PROJECT_FILE, Scratch, USER_FILE};

const COMMANDS: [&str; 8] =
    ["show", "check", "instructions", "agents", "permissions", "mcp", "snapshot", "fix --safe --dry-run"];

/// What `check` says, once every command has ended by itself with an answer.
fn survived(scratch: &Scratch) -> String {
    let outputs = COMMANDS.map(|words| {
        let mut command = scratch.program("sh");
        command.args([
            "-c",
            &format!("ulimit -d 1048576; exec timeout 120 \"$0\" {words}"),
            env!("CARGO_BIN_EXE_precedent"),
        ]);
        let run = scratch.finish(command);
        assert!(matches!(run.status, 0 | 1) && !run.text.contains('\u{1b}'), "{words}: {run:?}");
        run.text
    });
    outputs[1].clone()
}

#[test]
fn pipes_and_devices_are_not_opened() {
    let scratch = Scratch::new(&[("home/shop/.claude/agents/a.txt", "")]);
    for name in [
        PROJECT_FILE,
        "home/shop/CLAUDE.md",
        "home/shop/.mcp.json",
        "home/shop/.claude/agents/a.md",
        "home/shop/.gitignore",
        "home/shop/.git/index",
    ] {
        assert!(scratch.program("mkfifo").arg(scratch.path(name)).status().unwrap().success());
    }
    symlink("/dev/zero", scratch.path(LOCAL_FILE)).unwrap();
    assert!(survived(&scratch).matches("unreadable-file").count() >= 2);
}

#[test]
fn link_loops_end() {
    let scratch = Scratch::new(&[
        ("home/shop/.claude/rules/a.md", "A. @../../CLAUDE.md"),
        ("home/shop/.claude/agents/a.txt", ""),
    ]);
    for (name, target) in [
        (PROJECT_FILE, "settings.json"),
        ("home/shop/CLAUDE.md", "AGENTS.md"),
        ("home/shop/AGENTS.md", "CLAUDE.md"),
        ("home/shop/.claude/rules/again", "."),
        ("home/shop/.claude/agents/again", "."),
        ("home/shop/again", "."),
    ] {
        symlink(target, scratch.path(name)).unwrap();
    }
    survived(&scratch);
    assert_eq!(scratch.ok(&["instructions"]).text.matches("a.md").count(), 1);
}

#[test]
fn deep_and_huge_files_are_named() {
    let deep = |open: &str| open.repeat(200_000);
    let aliases: String =
        (1..40).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1)).collect();
    let scratch = Scratch::new(&[
        (PROJECT_FILE, &format!("{{\"a\": {}", deep("["))),
        ("home/shop/.mcp.json", &deep("{\"a\":")),
        ("home/shop/CLAUDE.md", &deep("> ")),
        ("home/shop/.claude/agents/deep.md", &format!("---\nname: {}\n---\n", deep("["))),
        ("home/shop/.claude/agents/aliases.md", &format!("---\na0: &a0 x\n{aliases}---\n")),
        ("home/shop/.claude/rules/braces.md", &format!("---\npaths: \"{}\"\n---\nA.", "{a,b}".repeat(60))),
        (USER_FILE, ""),
    ]);
    std::fs::File::create(scratch.path(USER_FILE)).unwrap().set_len(8 << 30).unwrap();
    let text = survived(&scratch);
    assert!(
        ["~/.claude/settings.json", " .claude/settings.json", "deep.md", "aliases.md"]
            .iter()
            .all(|name| text.contains(name)),
        "{text}"
    );
}

#[test]
fn odd_names_stay_text() {
    let scratch = Scratch::new(&[
        ("home/shop/.claude/agents/\u{1b}[31m<b>\n.md", "---\nname: a\n---\n"),
        (PROJECT_FILE, r#"{"\u001b[2J": 1}"#),
    ]);
    let not_utf_8 = std::ffi::OsStr::from_bytes(b"caf\xe9.md");
    for folder in ["home/shop", "home/shop/.claude/agents"] {
        std::fs::write(scratch.path(folder).join(not_utf_8), "---\nname: b\ndescription: B\n---\n").unwrap();
    }
    assert!(survived(&scratch).contains("[31m<b>"));
}

#[test]
fn an_exclusion_with_too_many_groups_is_named() {
    let patterns = [16, 17, 100_000].map(|groups| format!("**/{}", "*(a|b)*".repeat(groups)));
    let settings = serde_json::json!({"claudeMdExcludes": patterns}).to_string();
    let text = survived(&Scratch::new(&[(PROJECT_FILE, &settings), ("home/shop/CLAUDE.md", "A.")]));
    assert_eq!(text.matches("over 16 groups").count(), 2, "{text}");
}
