//! What a problem or an explanation says, where its code and place alone do not show that it is right.

mod support;

use precedent::Report;
use precedent::change::Change;
use precedent::entry::SubjectKind;
use precedent::permissions::Call;
use precedent::problem::Code;
use serde_json::{Value, json};
use support::case::{LOCAL, MANAGED, PROJECT, USER, path, report};
use support::place::listing;

const MCP_JSON: &str = "/srv/repo/.mcp.json";

fn with_file(path: &str, content: impl Into<Value>) -> Report {
    report(json!({"files": {path: content.into()}}))
}

#[track_caller]
fn assert_only_problem(report: &Report, text: &str) {
    assert!(matches!(report.problems(), [only] if only.message.contains(text)), "{}", listing(report));
}

#[test]
fn a_failed_union_is_blamed_on_the_variant_that_its_tag_selects() {
    let blocked = |entry| with_file(MANAGED, json!({"blockedMarketplaces": [entry]}));
    assert_only_problem(&blocked(json!({"source": "github"})), "lacks `repo`");
    assert_only_problem(&blocked(json!({"source": "git", "url": 7})), "url` must be text");
    assert_only_problem(&blocked(json!({"source": "zebra"})), "needs a `source` of `\"github\"`, `\"git\"`");

    let server = |config| with_file(MCP_JSON, json!({"mcpServers": {"wiki": config}}));
    assert_only_problem(&server(json!({"type": "http"})), "lacks `url`");
    assert_only_problem(&server(json!({"args": []})), "lacks `command`");
    assert_only_problem(&server(json!({"type": "zebra", "command": "wiki"})), "or `\"stdio\"`");

    let masked = json!({"sandbox": {"credentials": {"files": [{"mode": "mask"}]}}});
    assert_only_problem(&with_file(USER, masked), "lacks `path`, so");
}

#[test]
fn the_deny_rules_of_a_main_agent_are_placed_at_it_and_are_no_problem() {
    let report = with_file(USER, json!({"agent": "Explore"}));
    let places: Vec<_> = report.permissions.listed().map(|rule| rule.place(&report.settings).label).collect();
    assert_eq!(places, ["built-in Explore"; 3]);
    assert!(report.problems().is_empty(), "{}", listing(&report));
}

#[test]
fn a_dollar_inside_a_secret_is_neither_a_variable_nor_shown() {
    let report = with_file(USER, json!({"env": {"DB_PASSWORD": "x9!$KQWZ", "URL": "pg://app:$ECRET!x@db/shop"}}));
    assert!(report.problems().iter().all(|problem| problem.code == Code::PlainTextSecret), "{}", listing(&report));
    assert_only_problem(&with_file(USER, json!({"env": {"API_TOKEN": "${GH_TOKEN}"}})), "`${GH_TOKEN}`");
    assert_only_problem(&with_file(USER, json!({"env": {"JDK": "$JAVA11_HOME/bin"}})), "`$JAVA11_HOME`");
}

#[test]
fn a_secret_after_a_flag_is_in_plain_text_too() {
    let servers = json!({"mcpServers": {"wiki": {"command": "wiki", "args": ["--token", "hunter2hunter2"]}}});
    assert_only_problem(&with_file(MCP_JSON, servers), "`args.1`");
}

#[test]
fn why_shows_the_problems_that_other_sections_find_in_a_key() {
    let helper = format!("echo sk-ant-api03-{}", "a1B2".repeat(10));
    let settings = json!({"mcpServers": {"wiki": {"command": "wiki"}}, "apiKeyHelper": helper, "agent": "nobody"});
    let report = with_file(PROJECT, settings);
    for (key, code) in
        [("mcpServers", Code::WrongFile), ("apiKeyHelper", Code::PlainTextSecret), ("agent", Code::NameNotFound)]
    {
        let codes: Vec<_> = report.why(key).unwrap()[0].problems.iter().map(|problem| problem.code).collect();
        assert_eq!(codes, [code]);
    }
}

#[test]
fn personal_servers_are_not_moved_to_the_shared_file() {
    let fixes = |file| with_file(file, json!({"mcpServers": {"wiki": {"command": "wiki"}}})).problems()[0].fixes.len();
    assert_eq!([fixes(PROJECT), fixes(LOCAL), fixes(USER)], [1, 0, 0]);
}

#[test]
fn servers_as_a_list_are_reported() {
    assert_only_problem(&with_file(MCP_JSON, json!({"mcpServers": [{"command": "wiki"}]})), "must be an object");
}

#[test]
fn each_slip_in_front_matter_is_named_in_every_kind_of_file() {
    let fields = "name: a\ndescription: Helps.\npaths: src/**\n";
    for file in ["agents/a.md", "agents/리뷰.md", "rules/a.md", "skills/a/SKILL.md", "commands/a.md"] {
        for (text, cause) in [
            (format!("\n---\n{fields}---\nText.\n"), "very first line"),
            (format!("\n---\n{fields}---\nText.\n").replace('\n', "\r\n"), "very first line"),
            (format!("---\n{fields}---\nText.\n").replace('\n', "\r"), "carriage return"),
            (format!("---\n{fields}Text.\n"), "no closing"),
            (format!("---\n{fields}a:\n  - b\n c: d\n---\nText.\n"), "not valid YAML"),
            (format!("---\n{fields}model:\u{a0}opus\n---\nText.\n"), "no-break space"),
        ] {
            assert_only_problem(&with_file(&format!("/srv/repo/.claude/{file}"), text), cause);
        }
    }
    assert_only_problem(&with_file("/srv/repo/.claude/agents/리뷰.md", "Text.\n"), "no front matter");
    assert!(with_file("/srv/repo/.claude/agents/README.md", "Text.\n").problems().is_empty());
    assert!(with_file("/srv/repo/.claude/commands/a.md", "---\nText below a rule.\n").problems().is_empty());
}

#[test]
fn renaming_a_field_to_paths_leaves_other_text_alone() {
    let report = with_file("/srv/repo/.claude/rules/a.md", "---\nfilepath: a\npath: src/**\n---\nText.\n");
    let Change::Write { to: Some(text), .. } = &report.problems()[0].fixes[0].change else { panic!("it is a write") };
    assert_eq!(text, "---\nfilepath: a\npaths: src/**\n---\nText.\n");
}

#[test]
fn a_folder_that_is_gone_shares_no_memory() {
    let case = json!({"cwd": "/srv/a-b", "trusted": ["/srv/a-b", "/srv/a_b"]});
    assert!(report(case).problems().is_empty());
}

#[test]
fn a_matcher_that_only_javascript_reads_may_fire() {
    for matcher in ["^(?!Bash).*", r"R\ead"] {
        let group = json!({"matcher": matcher, "hooks": [{"type": "command", "command": "exit 2"}]});
        let report = with_file(USER, json!({"hooks": {"PreToolUse": [group]}}));
        assert!(report.problems().is_empty(), "{}", listing(&report));
        assert!(report.can(&Call::typed("Read", "a.txt")).hooks_note.is_some());
    }
}

#[test]
fn a_malformed_hook_is_listed_as_it_is_written() {
    let report = with_file(USER, json!({"hooks": {"Stop": [{"hooks": [{"run": "make"}]}]}}));
    assert_eq!(report.items(SubjectKind::Hook)[0].name, r#"{"run":"make"}"#);
}

#[test]
fn a_credential_from_a_flag_is_placed_at_it() {
    let report = report(json!({"args": ["--settings", r#"{"apiKeyHelper": "key.sh"}"#]}));
    assert_eq!(report.credentials().summary, "Requests carry `apiKeyHelper` at `--settings`.");
}

#[test]
fn a_host_that_only_starts_like_anthropics_is_a_custom_endpoint() {
    let starts = |url| {
        let files = json!({MANAGED: {"allowedProviders": ["anthropic"]}});
        report(json!({"files": files, "env": {"ANTHROPIC_BASE_URL": url}})).refusal().is_none()
    };
    assert!(starts("https://api.anthropic.com/") && !starts("https://api.anthropic.com.example"));
}

#[test]
fn settings_are_resolved_without_reading_a_marketplace() {
    let (plugins, listing) = ("/home/user/.claude/plugins", "/mnt/acme/.claude-plugin/marketplace.json");
    let known = json!({"acme": {"source": {"source": "github", "repo": "acme/kit"}, "installLocation": "/mnt/acme"}});
    let mut case = json!({"files": {
        USER: {"enabledPlugins": {"kit@acme": true}},
        format!("{plugins}/known_marketplaces.json"): known,
        format!("{plugins}/installed_plugins.json"): {"plugins": {"kit@acme": [{"installPath": "/mnt/kit"}]}},
        listing: {"plugins": [{"name": "kit", "source": "./kit"}]},
        "/mnt/kit/agents/a.md": "---\nname: a\ndescription: Helps.\n---\nHelp.\n",
    }});
    assert!(!report(case.clone()).site().machine.record().read.contains_key(&path(listing)));
    case["files"]["/mnt/kit/settings.json"] = json!({"agent": "a"});
    assert_eq!(report(case).main_agent().unwrap().name, "kit:a");
}

#[test]
fn one_zero_byte_does_not_make_a_file_utf16() {
    let file = "/srv/repo/CLAUDE.md";
    assert!(with_file(file, "Use\0 tabs.\n").problems().is_empty());
    assert_only_problem(&with_file(file, json!({"$base64": "//5IAGkACgA="})), "UTF-16");
}

/// Claude Code's debug log complains of the second list and not of the first.
#[test]
fn a_field_is_reported_only_if_claude_code_turns_it_down() {
    let with = |field| {
        with_file("/srv/repo/.claude/agents/a.md", format!("---\nname: a\ndescription: Helps.\n{field}\n---\n"))
    };
    for field in [r#"maxTurns: "5""#, r#"background: "true""#, "effort: High", "effort: med", r#"effort: "5""#] {
        assert!(with(field).problems().is_empty(), "{field}");
    }
    for field in ["maxTurns: 0", "maxTurns: 2.5", "background: yes", "background: 1", "effort: zebra", "memory: User"] {
        assert_only_problem(&with(field), "loads without its");
    }
}

#[test]
fn a_list_whose_every_item_is_inert_has_no_value_in_effect() {
    let report = with_file(PROJECT, json!({"permissions": {"deny": ["Write(./db/**)"]}}));
    let [row] = &report.settings.rows(false)[..] else { panic!("there is one key") };
    assert_eq!((&row.value, row.entries.len()), (&None, 1));
}

#[test]
fn why_answers_first_for_the_misplaced_key_that_was_written() {
    let report = with_file(USER, json!({"instructionFiles": "claude-md"}));
    assert_eq!(report.why("instructionFiles").unwrap()[0].headline, "Your value is ignored.");
}

#[test]
fn an_edit_of_a_subagent_is_an_effect() {
    let agent = |fields: &str| with_file("/srv/repo/.claude/agents/a.md", format!("---\ndescription: D\n{fields}\n"));
    let effects = |after: &str| {
        let found = precedent::report::diff(&agent("name: a\ntools: Read\n---\nLook."), &agent(after));
        found.into_iter().map(|effect| (effect.text, effect.widens)).collect::<Vec<_>>()
    };
    assert_eq!(effects("name: a\n---\nLook."), [("The subagent `a` changes its `tools`.".to_owned(), true)]);
    let reworded = "name: a\ntools: Read\nmodel: haiku\n---\nSee.";
    assert_eq!(effects(reworded), [("The subagent `a` changes its `model` and text.".to_owned(), false)]);
    assert_eq!(effects("name: b\ntools: Read\n---\nLook.")[0].0, "The subagent `a` no longer loads.");
    assert_eq!(effects("tools: Read\nname: a\n---\nLook."), []);
}

#[test]
fn only_a_managed_file_that_loads_holds_a_lock_to_lose() {
    let lock = json!({"permissions": {"disableBypassPermissionsMode": "disable"}});
    for (name, is_lost) in [("managed-settings.json", true), ("settings.json", false)] {
        let files = json!({format!("/etc/claude-code/{name}"): lock, "/home/user/.claude/settings.json": lock});
        let found = precedent::report::diff(&report(json!({"files": files})), &report(json!({})));
        assert_eq!(found.iter().map(|effect| effect.loses_protection).collect::<Vec<_>>(), [is_lost], "{name}");
    }
}
