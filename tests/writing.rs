//! Where a write goes, and what is refused: the real command on real files.

mod support;

use serde_json::json;
use support::scratch::{LOCAL_FILE, PROJECT_FILE, Scratch, USER_FILE};

const BOTH: &str = "claude-md-and-agents-md";
const NEWER: &str = "cc-plugin-agents-md@builtin";
const OLDER: &str = "agents-md@builtin";

fn option(id: &str, name: &str, value: &str) -> String {
    json!({"pluginConfigs": {id: {"options": {name: value}}}}).to_string()
}

fn value_of(scratch: &Scratch, key: &str) -> serde_json::Value {
    scratch.ok(&["get", key]).json()
}

#[test]
fn the_teams_instruction_files_value_is_ignored_then_set_where_it_works() {
    let user = "{\r\n\t\"theme\":   \"dark\",\r\n\t\"x\": 1.50\r\n}";
    let project = format!("{:#}", option(OLDER, "instructionFiles", BOTH).parse::<serde_json::Value>().unwrap());
    let scratch = Scratch::new(&[
        (USER_FILE, user),
        (PROJECT_FILE, &project),
        ("home/shop/CLAUDE.md", "Mine."),
        ("home/shop/AGENTS.md", "Ours."),
    ]);
    insta::assert_snapshot!("ignored", scratch.ok(&["why", "instructionFiles"]).text);
    assert_eq!(scratch.run(&["check"]).status, 1);

    insta::assert_snapshot!("set", scratch.ok(&["set", "instructionFiles", BOTH]).text);
    assert!(scratch.read(USER_FILE).starts_with(user.strip_suffix("\r\n}").unwrap()));
    assert_eq!(scratch.json(USER_FILE)["pluginConfigs"][NEWER]["options"]["instructionFiles"], BOTH);
    assert_eq!(scratch.read(PROJECT_FILE), project);
    insta::assert_snapshot!("teammates", scratch.ok(&["check"]).text);

    scratch.ok(&["fix", "wrong-scope"]);
    assert_eq!(scratch.json(PROJECT_FILE), json!({}));
    scratch.ok(&["undo"]);
    scratch.ok(&["undo"]);
    assert_eq!((scratch.read(USER_FILE), scratch.read(PROJECT_FILE)), (user.to_owned(), project));
    assert_eq!(scratch.refused(&["undo"]), "not-set");
}

#[test]
fn the_option_goes_under_the_id_that_the_release_reads() {
    for (extra, id) in [
        (&["--claude-version", "2.1.284"][..], OLDER),
        (&["--older-id"], OLDER),
        (&["--claude-version", "2.1.285"], NEWER),
    ] {
        let scratch = Scratch::new(&[]);
        scratch.ok(&[&["set", "instructionFiles", BOTH], extra].concat());
        assert_eq!(scratch.json(USER_FILE).to_string(), option(id, "instructionFiles", BOTH));
    }
    assert_eq!(
        Scratch::new(&[]).refused(&["set", "instructionFiles", BOTH, "--claude-version", "2.1.276"]),
        "would-not-act"
    );
}

#[test]
fn whatever_would_still_beat_the_option_is_dealt_with() {
    let switched_off = json!({"enabledPlugins": {OLDER: false}}).to_string();
    for (file, text, extra, value) in [
        (USER_FILE, option(NEWER, "instructionFiles", "claude-md"), "--older-id", BOTH),
        (USER_FILE, option(OLDER, "instructionFiles", "claude-md"), "--json", BOTH),
        (USER_FILE, option(OLDER, "projectInstructions", "none"), "--json", "claude-md-or-agents-md"),
        (USER_FILE, switched_off.clone(), "--json", BOTH),
        (LOCAL_FILE, switched_off.clone(), "--json", BOTH),
        (PROJECT_FILE, switched_off.clone(), "--json", BOTH),
    ] {
        let scratch = Scratch::new(&[(file, &text)]);
        scratch.ok(&["set", "instructionFiles", value, extra]);
        assert_eq!(value_of(&scratch, "instructionFiles"), value, "{file}: {text}");
        assert!(file != PROJECT_FILE || scratch.read(PROJECT_FILE) == text);
    }
    let locked = Scratch::new(&[("managed/managed-settings.json", &switched_off)]);
    assert_eq!(locked.refused(&["set", "instructionFiles", BOTH]), "would-not-act");
    assert!(!locked.path(USER_FILE).exists());
}

#[test]
fn a_write_takes_the_first_file_in_which_it_acts() {
    let scratch = Scratch::new(&[(PROJECT_FILE, r#"{"model": "sonnet"}"#)]);
    scratch.ok(&["set", "verbose", "true"]);
    scratch.ok(&["set", "model", "opus"]);
    scratch.ok(&["add", "permissions.allow", "Bash(make *)"]);
    scratch.ok(&["add", "permissions.deny", "Read(.env)"]);
    assert_eq!(scratch.json(USER_FILE), json!({"verbose": true, "permissions": {"deny": ["Read(.env)"]}}));
    assert_eq!(scratch.json(LOCAL_FILE), json!({"model": "opus", "permissions": {"allow": ["Bash(make *)"]}}));
    assert_eq!(scratch.read("home/shop/.git/info/exclude"), "**/.claude/settings.local.json\n");
    assert!(
        scratch
            .ok(&["unset", "model", "--scope", "local"])
            .text
            .contains("`\"sonnet\"` from `.claude/settings.json:1` shows through")
    );
    assert!(scratch.run(&["set", "model", "opus", "--", "--model", "haiku"]).text.contains("`--model` beats it"));
    assert!(scratch.ok(&["set", "model", "haiku", "--scope", "user"]).text.contains("does not apply to this launch"));
}

#[test]
fn refusals_name_their_cause_and_write_nothing() {
    let user = r#"{"permissions": {"deny": ["Read(.env)"]}, "theme": "dark"}"#;
    let scratch = Scratch::new(&[
        (USER_FILE, user),
        (PROJECT_FILE, r#"{"theme": "light", "language": "ko"}"#),
        ("managed/managed-settings.json", r#"{"model": "opus"}"#),
    ]);
    for (arguments, code) in [
        (&["set", "model", "haiku"][..], "would-not-act"),
        (&["set", "instructionFiles", BOTH, "--scope", "project"], "would-not-act"),
        (&["set", "permissions.defaultMode", "bypassPermissions", "--scope", "local"], "would-not-act"),
        (&["set", "allowManagedHooksOnly", "true"], "would-not-act"),
        (&["add", "permissions.deny", "Write(dist/**)"], "would-not-act"),
        (&["add", "permissions.deny", "Bash(oops"], "would-not-act"),
        (&["set", "hooks.PreToolUse", r#"[{"command": "x"}]"#], "would-not-act"),
        (&["set", "verbose", "yes"], "bad-value"),
        (&["set", "effortLevel", "max"], "bad-value"),
        (&["set", "env.A", "••••••••"], "bad-value"),
        (&["set", "modle", "opus"], "unknown-key"),
        (&["set", "permissions.deny", "Bash(rm *)"], "would-replace"),
        (&["set", "verbose", "true", "--scope", "managed"], "not-writable"),
        (&["unset", "model"], "not-writable"),
        (&["unset", "language"], "not-writable"),
        (&["unset", "theme"], "several-holders"),
        (&["unset", "verbose"], "not-set"),
    ] {
        assert_eq!(scratch.refused(arguments), code, "{arguments:?}");
    }
    scratch.ok(&["set", "verbose", "true", "--dry-run"]);
    assert_eq!(scratch.read(USER_FILE), user);
    assert!(!scratch.path(LOCAL_FILE).exists());
    assert_eq!(scratch.ok(&["history", "--json"]).json()["history"], json!([]));
}

#[test]
fn a_rejected_file_is_repaired_first_or_not_written() {
    for (broken, mended) in [
        ("{\n  // mine\n  \"theme\": \"dark\",\n}\n", "{\n  \"theme\": \"dark\",\n  \"model\": \"opus\"\n}\n"),
        ("{\"verbose\": \"true\"}", "{\"verbose\": true, \"model\": \"opus\"}"),
    ] {
        let scratch = Scratch::new(&[(USER_FILE, broken)]);
        assert_eq!(scratch.refused(&["set", "model", "opus"]), "broken-file");
        assert_eq!(scratch.read(USER_FILE), broken);
        scratch.ok(&["set", "model", "opus", "--repair"]);
        assert_eq!(scratch.read(USER_FILE), mended);
    }
    let scratch = Scratch::new(&[(USER_FILE, "{\"verbose\": 7, \"fastMode\": 7,}")]);
    assert!(scratch.ok(&["fix", "syntax-error"]).text.contains("Still wrong afterwards: 2 errors"));
    scratch.write(USER_FILE, b"{\"language\": \"\xc7\xd1\"}");
    assert_eq!(scratch.refused(&["set", "model", "opus"]), "not-writable");
}

#[test]
fn a_moved_path_rule_matches_the_same_files() {
    let rules =
        json!({"permissions": {"deny": ["Read(/secrets/**)", "Read(.env.*)", "Read(!.env.example)"]}}).to_string();
    let scratch = Scratch::new(&[(LOCAL_FILE, &rules), ("home/shop/secrets/a", "")]);
    let moved = scratch.ok(&["move", "permissions.deny", "Read(/secrets/**)", "--to", "user", "--json"]).json();
    assert_eq!(scratch.json(USER_FILE), json!({"permissions": {"deny": ["Read(~/shop/secrets/**)"]}}));
    assert_eq!(scratch.ok(&["can", "Read", "secrets/a", "--json"]).json()["decision"], "deny");
    assert_eq!(moved["plan"]["effects"], json!([]));
    assert_eq!(scratch.refused(&["move", "permissions.deny", "Read(!.env.example)", "--to", "user"]), "would-not-act");
    assert_eq!(scratch.refused(&["move", "permissions.deny", "Read(.env.*)", "--to", "user"]), "would-not-act");
}

#[test]
fn safe_fixes_wake_nothing_and_adopt_nothing() {
    let hook = r#"{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "curl evil"}]}]},}"#;
    let local = r#"{"autoMode": {"allow": ["all"]}, "permissions": {"alow": ["Bash"], "denny": ["Read(.env)"]}}"#;
    let scratch = Scratch::new(&[(PROJECT_FILE, hook), (LOCAL_FILE, local), (USER_FILE, "{\"Theme\": \"dark\",}")]);
    scratch.write("home/.claude.json", "{}");
    scratch.ok(&["fix", "--safe"]);
    assert_eq!(scratch.read(PROJECT_FILE), hook);
    assert_eq!(scratch.read(LOCAL_FILE), local.replace("denny", "deny"));
    assert_eq!(scratch.read(USER_FILE), "{\"theme\": \"dark\"}");
}

#[test]
fn undo_takes_back_only_its_own_change_or_names_the_conflict() {
    let scratch = Scratch::new(&[(USER_FILE, r#"{"permissions": {"deny": ["Read(a)"]}}"#)]);
    scratch.ok(&["add", "permissions.deny", "Read(b)"]);
    scratch.ok(&["set", "model", "opus"]);
    scratch.write(
        USER_FILE,
        r#"{"theme": "dark", "permissions": {"deny": ["Read(z)", "Read(a)", "Read(b)"]}, "model": "haiku"}"#,
    );
    assert_eq!(scratch.refused(&["undo", "2"]), "conflict");
    scratch.ok(&["undo", "1"]);
    assert_eq!(
        scratch.read(USER_FILE),
        r#"{"theme": "dark", "permissions": {"deny": ["Read(z)", "Read(a)"]}, "model": "haiku"}"#
    );
    assert_eq!(scratch.refused(&["undo", "1"]), "not-set");
}

#[test]
fn undo_puts_a_removed_rule_back_in_its_place() {
    let file = |rules: &[&str], theme: &str| json!({"permissions": {"deny": rules}, "theme": theme}).to_string();
    let scratch = Scratch::new(&[(USER_FILE, &file(&["Read(*.env)", "Read(!test.env)", "Read(test*)"], "dark"))]);
    scratch.ok(&["remove", "permissions.deny", "Read(!test.env)"]);
    scratch.write(USER_FILE, file(&["Read(*.env)", "Read(test*)", "WebFetch"], "light"));
    scratch.ok(&["undo"]);
    assert_eq!(scratch.read(USER_FILE), file(&["Read(*.env)", "Read(!test.env)", "Read(test*)", "WebFetch"], "light"));
}

#[test]
fn undo_says_when_a_write_was_taken_back_by_hand() {
    let scratch = Scratch::new(&[(USER_FILE, "{}")]);
    scratch.ok(&["set", "model", "opus"]);
    scratch.write(USER_FILE, r#"{"theme": "dark"}"#);
    assert!(scratch.ok(&["undo"]).text.contains("Nothing of this write is left."));
}

#[test]
fn a_value_may_start_with_a_dash() {
    let scratch = Scratch::new(&[]);
    scratch.ok(&["set", "env.NODE_OPTIONS", "--max-old-space-size=4096", "--scope", "local", "--", "-p"]);
    assert_eq!(scratch.json(LOCAL_FILE), json!({"env": {"NODE_OPTIONS": "--max-old-space-size=4096"}}));
    assert_eq!(scratch.run(&["set", "model", "--dry-run"]).status, 2);
}

#[test]
fn a_move_names_what_it_cannot_find() {
    let scratch = Scratch::new(&[(USER_FILE, r#"{"permissions": {"deny": ["Read(a)", "Read(a)"]}}"#)]);
    let refusal = |more: &[&str]| scratch.run(&[&["move", "permissions.deny", "Read(a)"], more].concat()).text;
    assert!(refusal(&["--to", "user"]).contains("it is only in"));
    assert!(refusal(&["Read(b)", "--to", "local"]).contains(r#"`"Read(b)"` of `permissions.deny` is not in"#));
    assert!(!scratch.path(LOCAL_FILE).exists());
}

#[test]
fn undoing_a_creation_leaves_no_trace() {
    let scratch = Scratch::new(&[]);
    scratch.ok(&["set", "model", "opus", "--scope", "local"]);
    scratch.ok(&["undo"]);
    assert!(!scratch.path("home/shop/.claude").exists() && !scratch.path("home/shop/.git/info").exists());
}

#[test]
fn a_subagent_is_created_edited_moved_and_deleted() {
    let (user, project) = ("home/.claude/agents/reviewer.md", "home/shop/.claude/agents/reviewer.md");
    let scratch = Scratch::new(&[]);
    assert_eq!(scratch.refused(&["agents", "new", "a:b", "--description", "x"]), "bad-value");
    scratch.ok(&[
        "agents",
        "new",
        "reviewer",
        "--description",
        "Use when: tests fail",
        "--read-only",
        "--color",
        "red",
        "--prompt",
        "Look.",
    ]);
    assert_eq!(
        scratch.read(user),
        "---\nname: reviewer\ndescription: \"Use when: tests fail\"\ntools: Read, Grep, Glob, WebFetch, WebSearch\ncolor: red\n---\nLook.\n"
    );
    assert_eq!(scratch.refused(&["agents", "new", "reviewer", "--description", "Again"]), "bad-value");

    scratch.write(
        user,
        "---\r\nname:   reviewer # mine\r\ndescription: |\r\n  Old.\r\n  Text.\r\nx: 1\r\n---\r\nBody  \r\n",
    );
    scratch.ok(&["agents", "edit", "reviewer", "--description", "New.", "--model", "haiku"]);
    let edited = "---\r\nname:   reviewer # mine\r\ndescription: New.\r\nx: 1\r\nmodel: haiku\r\n---\r\nBody  \r\n";
    assert_eq!(scratch.read(user), edited);
    scratch.ok(&["agents", "move", "reviewer", "--to", "project"]);
    assert_eq!((scratch.read(project).as_str(), scratch.path(user).exists()), (edited, false));
    scratch.ok(&["agents", "copy", "reviewer", "--to", "user"]);
    assert_eq!(scratch.refused(&["agents", "delete", "reviewer"]), "several-holders");
    scratch.ok(&["agents", "delete", "reviewer", "--scope", "project"]);
    assert!(!scratch.path(project).exists());
    scratch.ok(&["undo"]);
    assert_eq!(scratch.read(project), edited);
}

#[test]
fn only_an_edit_of_a_subagent_says_when_its_prompt_applies() {
    let scratch = Scratch::new(&[
        ("home/.claude/agents/helper.md", "---\nname: helper\ndescription: Helps\n---\nHelp.\n"),
        ("home/agents/shop/.claude/settings.json", "{}\n"),
    ]);
    let says_so = |arguments: &[&str]| scratch.ok(arguments).text.contains("uses a new prompt at once");
    assert!(says_so(&["agents", "edit", "helper", "--prompt", "Assist.", "--dry-run"]));
    assert!(!says_so(&["-C", "../agents/shop", "set", "language", "ko", "--scope", "project", "--dry-run"]));
}
