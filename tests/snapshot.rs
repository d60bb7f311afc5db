//! A snapshot gives the answers of the machine that it was taken on, without its secrets.

mod support;

use precedent::report::facts;
use precedent::resolve;
use precedent::snapshot::Snapshot;
use serde_json::json;
use support::case::{machine_and_launch, recorded};
use support::scratch::{PROJECT_FILE, Scratch, USER_FILE};

const SECRET: &str = "sk-ant-api03-0123456789abcdefghijklmnopqrstuvwxyz";

#[test]
fn snapshots_of_the_mixed_cases_give_the_same_facts() {
    for (name, case) in recorded("mixed.json") {
        let (machine, launch) = machine_and_launch(&case);
        let calls = case["calls"].as_array().cloned().unwrap_or_default();
        let original = facts(&resolve(&machine, &launch), &calls, &[]);
        for with_text in [false, true] {
            let taken = Snapshot::take(&machine, &launch, with_text).to_json().to_string();
            let (machine, launch) = Snapshot::parse(taken.as_bytes()).unwrap();
            let copy = facts(&resolve(&machine, &launch), &calls, &[]);
            for fact in case["observed"].as_object().unwrap().keys().filter(|fact| *fact != "merged") {
                assert_eq!(copy[fact], original[fact], "{name}: {fact}");
            }
        }
    }
}

fn taken(more: &[&str]) -> Scratch {
    let user = json!({"env": {"ANTHROPIC_API_KEY": SECRET, "DB_PASSWORD": "hunter2hunter2"}, "model": "opus"});
    let servers = json!({"mcpServers": {"api": {"type": "http", "url": "https://a.example", "headers": {"Authorization": "Bearer hunter3hunter3"}}}});
    let scratch = Scratch::new(&[
        (USER_FILE, &format!("{user:#}")),
        (PROJECT_FILE, "{\n  \"model\": \"haiku\",\n  \"permissions\": {\"deny\": [\"WebFetch\"]}\n}"),
        ("home/shop/.mcp.json", &servers.to_string()),
        ("home/shop/CLAUDE.md", &format!("Our merger plans. {SECRET}\n@notes.md")),
        ("home/shop/notes.md", "---\nMore merger plans.\n---\nAnd merger dates."),
        ("home/shop/.claude/agents/a.md", "---\nname: a\ndescription: A.\nDB_SECRET: |\n  hunter7\n  hunter8\n---\nA."),
        ("home/.claude/.credentials.json", r#"{"claudeAiOauth": {"accessToken": "hunter4hunter4"}}"#),
    ]);
    let mut command = scratch.command(&[&["snapshot"], more].concat());
    command.env("UNRELATED", "hunter5hunter5").env("ANTHROPIC_AUTH_TOKEN", "hunter6hunter6");
    scratch.write("taken.json", command.output().unwrap().stdout);
    scratch
}

#[test]
fn a_snapshot_holds_no_secret_and_text_only_if_asked() {
    for (more, has_text) in [(&[][..], false), (&["--with-text"], true)] {
        let text = taken(more).read("taken.json");
        assert!(!text.contains(SECRET) && !text.contains("hunter"), "{text}");
        assert_eq!(text.contains("merger"), has_text);
    }
}

#[test]
fn a_secret_in_utf_16_that_is_read_as_utf_8_stays_out() {
    let scratch = Scratch::new(&[]);
    let utf_16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let settings = json!({"env": {"ANTHROPIC_API_KEY": SECRET}}).to_string();
    scratch.write(USER_FILE, utf_16(&format!("\u{feff}{settings}"), u16::to_be_bytes));
    scratch.write(PROJECT_FILE, utf_16(&settings, u16::to_le_bytes));
    scratch.write("home/shop/CLAUDE.md", utf_16(&format!("\u{feff}Use {SECRET}"), u16::to_le_bytes));
    let taken = scratch.command(&["snapshot", "--with-text"]).output().unwrap().stdout;
    scratch.write("taken.json", taken);
    assert!(!scratch.read("taken.json").replace("\\u0000", "").contains(SECRET));
    let problems = scratch.run(&["--snapshot", "../../taken.json", "check"]).text;
    assert_eq!(problems.matches("UTF-16 that is big-endian or has no byte order mark").count(), 2, "{problems}");
}

#[test]
fn a_link_in_a_snapshot_does_not_steer_a_write_to_the_draft() {
    let scratch = taken(&[]);
    scratch.write("policy/managed-settings.d/lock.json", r#"{"allowManagedPermissionRulesOnly": true}"#);
    let mut snapshot = scratch.json("taken.json");
    snapshot["files"][scratch.abs("policy/managed-settings.json").as_str()] = json!({"link": "../elsewhere.json"});
    scratch.write("taken.json", snapshot.to_string());
    assert_eq!(scratch.refused(&["--snapshot", "../../taken.json", "preview", "../../policy", "--protect"]), "stale");
    assert!(!scratch.path("elsewhere.json").exists());
}

#[test]
fn commands_read_a_snapshot_and_write_nothing() {
    let (scratch, snapshot) = (taken(&[]), ["--snapshot", "../../taken.json"]);
    let why = scratch.ok(&["why", "model"]).text;
    scratch.write(PROJECT_FILE, "{}");
    assert_eq!(scratch.ok(&[&snapshot[..], &["why", "model"]].concat()).text, why);
    assert!(scratch.ok(&[&snapshot[..], &["instructions"]].concat()).text.contains("notes.md"));

    scratch.write("home/shop/draft.json", r#"{"allowManagedPermissionRulesOnly": true}"#);
    assert!(scratch.run(&[&snapshot[..], &["preview", "draft.json"]].concat()).text.contains("WebFetch"));
    for command in [&["set", "model", "sonnet"][..], &["agents", "new", "a", "--description", "A"]] {
        assert_eq!(scratch.refused(&[&snapshot[..], command].concat()), "not-writable", "{command:?}");
    }
    for command in [&["undo"][..], &["verify"], &["secret", "list"]] {
        assert_eq!(scratch.refused(&[&snapshot[..], command].concat()), "read-only", "{command:?}");
    }
    assert_eq!(scratch.read(PROJECT_FILE), "{}");
}

#[test]
fn a_damaged_or_newer_snapshot_is_refused() {
    let scratch = taken(&[]);
    let whole = scratch.read("taken.json");
    for text in [&whole[..whole.len() / 2], &whole.replacen("\"format\": 1", "\"format\": 2", 1), "[]"] {
        scratch.write("taken.json", text);
        assert_eq!(scratch.refused(&["--snapshot", "../../taken.json", "show"]), "bad-snapshot");
    }
}
