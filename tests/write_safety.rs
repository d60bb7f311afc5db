//! No file is lost, torn or silently reverted.

mod support;

use std::fs;
use std::process::Stdio;
use std::time::{Duration, Instant};

use precedent::edit::{Plan, Request, Store, WriteError, plan_undo};
use precedent::json::{Encoding, Text};
use precedent::resolve;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed, TestRng};
use serde_json::{Value, json};
use support::scratch::{LOCAL_FILE, Scratch, USER_FILE};

fn plan(scratch: &Scratch, request: Value) -> Plan {
    let (machine, launch) = scratch.machine_and_launch();
    serde_json::from_value::<Request>(request).unwrap().plan(&resolve(&machine, &launch)).unwrap()
}

fn set(key: &str, value: Value) -> Value {
    json!({"action": "set", "key": key, "value": value, "scope": "user", "replace": true, "olderId": false, "force": false})
}

fn store(scratch: &Scratch) -> Store {
    Store::open(&scratch.abs("data")).unwrap()
}

/// A settings file as some editor might have saved it.
fn saved_file() -> impl Strategy<Value = (String, Encoding)> {
    let members = prop::sample::subsequence(
        vec![
            r#""language"§"한국어""#,
            r#""model"§"sonnet""#,
            r#""model"§"haiku""#,
            r#""x-ratio"§1.50"#,
            r#""x-text"§"caf\u00e9 \"}\", 😀""#,
            r#""env"§{¶»»"A"§"1",¶»»"B"§"2"¶»}"#,
            r#""permissions"§{"deny"§["Read(a)", "Read(b)"]}"#,
            r#""permissions"§{¶»»"deny"§[¶»»»"Read(a)"¶»»]¶»}"#,
            r#""companyAnnouncements"§[]"#,
        ],
        0..=9,
    );
    let layouts = prop::sample::select(vec![("\n", "  "), ("\n", "    "), ("\r\n", "\t"), ("\r\n", "  "), ("", "")]);
    let encodings = prop::sample::select(vec![Encoding::Utf8, Encoding::Utf8WithBom, Encoding::Utf16LittleEndian]);
    (members.prop_shuffle(), layouts, prop::sample::select(vec![": ", ":", " : "]), any::<bool>(), encodings).prop_map(
        |(members, (line_end, indent), colon, final_line_end, encoding)| {
            let text = format!("{{¶»{}¶}}{}", members.join(",¶»"), if final_line_end { "¶" } else { "" });
            (text.replace('¶', line_end).replace('»', indent).replace('§', colon), encoding)
        },
    )
}

fn is_subsequence(short: &str, long: &str) -> bool {
    let mut rest = long.chars();
    short.chars().all(|wanted| rest.any(|character| character == wanted))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_edit_gives_the_value_keeps_other_bytes_and_undoes_exactly((text, encoding) in saved_file(), choice in 0..5_usize, word in "[a-z한\"\\\\ ]{1,6}") {
        let mut expected: Value = serde_json::from_str(&text).unwrap();
        let had = |pointer: &str| expected.pointer(pointer).is_some();
        let (is_addition, is_removal) = ([!had("/model"), true, true, false, false][choice], choice >= 3);
        prop_assume!([true, true, true, had("/model"), had("/permissions/deny")][choice]);
        let request = match choice {
            0 => { expected["model"] = "opus".into(); set("model", "opus".into()) }
            1 => { expected["env"]["NEW"] = word.as_str().into(); set("env.NEW", word.into()) }
            2 => {
                let old = expected.pointer("/permissions/deny").and_then(Value::as_array).cloned().unwrap_or_default();
                expected["permissions"]["deny"] = [old, vec!["Read(한글)".into()]].concat().into();
                json!({"action": "add", "key": "permissions.deny", "item": "Read(한글)", "scope": "user"})
            }
            3 => { expected.as_object_mut().unwrap().remove("model"); json!({"action": "unset", "key": "model", "scope": null}) }
            _ => { expected["permissions"]["deny"].as_array_mut().unwrap().remove(0); json!({"action": "remove", "key": "permissions.deny", "item": "Read(a)", "scope": null}) }
        };
        let (scratch, original) = (Scratch::new(&[]), encoding.encode(&text));
        scratch.write(USER_FILE, &original);
        store(&scratch).apply(&plan(&scratch, request), false).unwrap();

        let after = Text::decode(&fs::read(scratch.path(USER_FILE)).unwrap());
        prop_assert_eq!(after.encoding, encoding);
        prop_assert_eq!(serde_json::from_str::<Value>(&after.text).unwrap(), expected);
        prop_assert!(!text.contains("\r\n") || !after.text.replace("\r\n", "").contains('\n'));
        let is_blank = !text.contains('"');
        if is_addition && !is_blank {
            let shared_start = text.bytes().zip(after.text.bytes()).take_while(|(a, b)| a == b).count();
            prop_assert!(after.text.as_bytes().ends_with(&text.as_bytes()[shared_start..]), "not one insertion: {}", after.text);
        } else if is_removal {
            prop_assert!(is_subsequence(&after.text, &text));
        } else if !is_blank {
            let start = text.rfind("\"sonnet\"").max(text.rfind("\"haiku\"")).unwrap();
            let end = start + 2 + text[start + 1..].find('"').unwrap();
            prop_assert_eq!(&after.text, &[&text[..start], "\"opus\"", &text[end..]].concat());
        }

        let (store, (machine, launch)) = (store(&scratch), scratch.machine_and_launch());
        store.apply(&plan_undo(&resolve(&machine, &launch), &store.history().unwrap(), None).unwrap(), false).unwrap();
        prop_assert_eq!(fs::read(scratch.path(USER_FILE)).unwrap(), original);
    }
}

#[test]
fn twenty_writers_at_once_all_land() {
    let scratch = Scratch::new(&[(USER_FILE, "{}")]);
    let start =
        |number| scratch.command(&["set", &format!("env.V{number}"), "1"]).stdout(Stdio::null()).spawn().unwrap();
    for mut writer in (0..20).map(start).collect::<Vec<_>>() {
        assert!(writer.wait().unwrap().success());
    }
    assert_eq!(scratch.json(USER_FILE)["env"].as_object().unwrap().len(), 20);
    assert_eq!(store(&scratch).history().unwrap().len(), 20);
}

#[test]
fn a_killed_plan_over_two_files_completes_or_rolls_back() {
    let before = [r#"{"model": "opus", "theme": "dark"}"#, r#"{"verbose": true}"#];
    let after = [r#"{"theme": "dark"}"#, r#"{"verbose": true, "model": "opus"}"#];
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for _ in 0..60 {
        let scratch = Scratch::new(&[(USER_FILE, before[0]), (LOCAL_FILE, before[1])]);
        let mut writer = scratch.command(&["move", "model", "--to", "local"]).stdout(Stdio::null()).spawn().unwrap();
        // Most of a run is spent planning, so the random moment is counted from the journal's first sign.
        while !scratch.path("data/history/pending.json").exists() && writer.try_wait().unwrap().is_none() {}
        let moment = Instant::now() + Duration::from_micros(u64::from(random.next_u32() % 4000));
        while Instant::now() < moment {}
        writer.kill().unwrap();
        writer.wait().unwrap();

        let read = || [USER_FILE, LOCAL_FILE].map(|file| scratch.read(file));
        assert!(
            (0..2).all(|index| [before[index], after[index]].contains(&read()[index].as_str())),
            "torn: {:?}",
            read()
        );
        let entries = store(&scratch).history().unwrap().len();
        assert_eq!(read(), if entries == 1 { after } else { before });
        for folder in ["home/.claude", "home/shop/.claude"] {
            assert_eq!(fs::read_dir(scratch.path(folder)).unwrap().count(), 1, "something was left in {folder}");
        }
    }
}

#[test]
fn recovery_rolls_back_half_a_plan_and_spares_an_outside_edit() {
    let scratch = Scratch::new(&[(USER_FILE, r#"{"model": "opus"}"#), (LOCAL_FILE, "{}")]);
    scratch.ok(&["move", "model", "--to", "local"]);
    fs::rename(scratch.path("data/history/1.json"), scratch.path("data/history/pending.json")).unwrap();
    scratch.write(LOCAL_FILE, r#"{"theme": "dark"}"#);
    assert!(store(&scratch).history().unwrap().is_empty());
    assert_eq!([scratch.read(USER_FILE), scratch.read(LOCAL_FILE)], [r#"{"model": "opus"}"#, r#"{"theme": "dark"}"#]);
}

#[test]
fn an_outside_edit_between_plan_and_apply_stays() {
    let scratch = Scratch::new(&[(USER_FILE, "{}")]);
    let plan = plan(&scratch, set("model", "opus".into()));
    scratch.write(USER_FILE, r#"{"theme": "dark"}"#);
    assert!(matches!(store(&scratch).apply(&plan, false), Err(WriteError::Stale(_))));
    assert_eq!(scratch.read(USER_FILE), r#"{"theme": "dark"}"#);
}

#[test]
#[cfg(unix)]
fn a_new_settings_file_with_a_secret_is_its_owners_alone() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::new(&[(USER_FILE, r#"{"env": {"GH_TOKEN": "hunter2hunter2"}}"#)]);
    scratch.ok(&["move", "env.GH_TOKEN", "--to", "local"]);
    assert_eq!(fs::metadata(scratch.path(LOCAL_FILE)).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn claude_codes_own_lock_is_honoured() {
    let scratch = Scratch::new(&[(USER_FILE, "{}")]);
    let lock = scratch.path("home/.claude/settings.json.lock");
    fs::create_dir(&lock).unwrap();
    assert_eq!(scratch.refused(&["set", "model", "opus"]), "locked");
    assert!(lock.exists() && scratch.read(USER_FILE) == "{}");
}

#[test]
fn a_read_only_file_is_refused_with_the_rest_of_its_plan() {
    let scratch = Scratch::new(&[(USER_FILE, r#"{"model": "opus"}"#), (LOCAL_FILE, "{}")]);
    let mut permissions = fs::metadata(scratch.path(LOCAL_FILE)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(scratch.path(LOCAL_FILE), permissions).unwrap();
    assert_eq!(scratch.refused(&["move", "model", "--to", "local"]), "read-only");
    assert_eq!([scratch.read(USER_FILE), scratch.read(LOCAL_FILE)], [r#"{"model": "opus"}"#, "{}"]);
}

#[test]
fn the_history_is_bounded() {
    let scratch = Scratch::new(&[]);
    let store = store(&scratch);
    for number in 0..203 {
        store.apply(&plan(&scratch, set("env.N", number.to_string().into())), false).unwrap();
    }
    let ids: Vec<_> = store.history().unwrap().iter().map(|record| record.id).collect();
    assert_eq!((ids.len(), ids[0], ids[199]), (200, 203, 4));
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::support::scratch::PROJECT_FILE;
    use super::*;

    fn mode(scratch: &Scratch, name: &str) -> u32 {
        fs::metadata(scratch.path(name)).unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn a_chain_of_links_and_the_mode_survive_and_the_history_is_private() {
        let scratch = Scratch::new(&[("dots/real.json", "{}"), ("home/.claude/keep", "")]);
        fs::set_permissions(scratch.path("dots/real.json"), fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real.json", scratch.path("dots/middle.json")).unwrap();
        symlink("../../dots/middle.json", scratch.path(USER_FILE)).unwrap();
        scratch.ok(&["set", "model", "opus"]);
        assert!(scratch.path(USER_FILE).is_symlink() && scratch.path("dots/middle.json").is_symlink());
        assert_eq!(scratch.json("dots/real.json"), json!({"model": "opus"}));
        assert_eq!(
            ["dots/real.json", "data/history", "data/history/1.json"].map(|name| mode(&scratch, name)),
            [0o640, 0o700, 0o600]
        );
    }

    #[test]
    fn a_project_link_out_of_its_repository_needs_confirming_and_never_reaches_claude_json() {
        let scratch = Scratch::new(&[("elsewhere/a.json", "{}"), ("home/shop/.claude/keep", "")]);
        symlink(scratch.path("elsewhere/a.json"), scratch.path(PROJECT_FILE)).unwrap();
        symlink(scratch.path("home/.claude.json"), scratch.path(LOCAL_FILE)).unwrap();
        let refused = scratch.run(&["set", "model", "opus", "--scope", "project"]);
        assert!(refused.status == 1 && refused.text.contains("/elsewhere/a.json"));
        assert_eq!(scratch.read("elsewhere/a.json"), "{}");
        scratch.ok(&["set", "model", "opus", "--scope", "project", "--follow-link"]);
        assert_eq!(scratch.json("elsewhere/a.json"), json!({"model": "opus"}));
        assert_eq!(scratch.refused(&["set", "model", "haiku", "--scope", "local", "--follow-link"]), "not-writable");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_full_disk_loses_nothing_and_rolls_the_other_file_back() {
        let scratch = Scratch::new(&[(USER_FILE, r#"{"model": "opus"}"#), (LOCAL_FILE, "{}")]);
        let script = r#"printf '{"verbose": true}' > .claude/settings.local.json; cat /dev/zero > .claude/filler 2>/dev/null
            "$0" move model --to local --json | grep -c 'No space left'; cat .claude/settings.local.json; ls -A .claude"#;
        let mut sandbox = scratch.program("bwrap");
        sandbox.args(["--dev-bind", "/", "/", "--size", "16384", "--tmpfs"]).arg(scratch.path("home/shop/.claude"));
        sandbox.args(["sh", "-c", script, env!("CARGO_BIN_EXE_precedent")]);
        assert_eq!(scratch.finish(sandbox).text, "1\n{\"verbose\": true}filler\nsettings.local.json\n");
        assert_eq!(scratch.read(USER_FILE), r#"{"model": "opus"}"#);
    }
}
