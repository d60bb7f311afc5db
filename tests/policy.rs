//! Previewing, protecting and exporting a policy: the real command on real files.

mod support;

use std::sync::atomic::Ordering;

use precedent::policy::{Options, PolicyDraft, Progress, Setting, preview};
use pulldown_cmark::{Event, Parser, Tag};
use serde_json::{Value, json};
use support::scratch::{Scratch, USER_FILE};

const LOCK: &str = r#"{"allowManagedPermissionRulesOnly": true, "permissions": {"deny": ["Bash(curl *)"]}}"#;
const DRAFT: &str = "home/shop/draft.json";

fn fleet(draft: &str) -> Scratch {
    let deny =
        |rules: &[&str]| json!({"model": "opus", "permissions": {"deny": rules, "allow": ["Bash(ls *)"]}}).to_string();
    Scratch::new(&[
        (DRAFT, draft),
        (USER_FILE, r#"{"permissions": {"deny": ["Bash(sudo *)"]}}"#),
        ("home/all/api/.claude/settings.json", &deny(&["Read(./.env)", "Bash(curl *)"])),
        ("home/all/team/web/.claude/settings.json", &deny(&["Read(./.env)", "Edit(/dist/**)"])),
        ("home/all/docs/CLAUDE.md", "Write plainly."),
    ])
}

fn previewed(scratch: &Scratch, more: &[&str]) -> (i32, Value) {
    let run = scratch.run(&[&["--json", "preview", "draft.json"], more].concat());
    (run.status, run.json())
}

fn codes(preview: &Value) -> Vec<&str> {
    let mistakes = preview["mistakes"].as_array().unwrap().iter().filter(|problem| problem["severity"] != "note");
    mistakes.map(|problem| problem["code"].as_str().unwrap()).collect()
}

#[test]
fn a_lock_shows_the_deny_rules_that_it_takes_from_each_project() {
    let scratch = fleet(LOCK);
    let run = scratch.run(&["preview", "draft.json", "--projects", "../all"]);
    assert_eq!(run.status, 1);
    insta::assert_snapshot!("lock", run.text);
    assert!(!run.text.contains("sudo"));
    assert!(scratch.run(&["preview", "draft.json"]).text.contains("Bash(sudo *)"));

    let accepted = ["--projects", "../all", "--accept", "Read(./.env)"];
    assert_eq!(previewed(&scratch, &accepted).0, 1);
    assert_eq!(previewed(&scratch, &[&accepted[..], &["--accept", "Edit(/dist/**)"]].concat()).0, 0);
}

#[test]
fn protect_adds_the_lost_rules_and_names_the_projects_that_gain_them() {
    let scratch = fleet(LOCK);
    let protect = ["preview", "draft.json", "--projects", "../all", "--protect"];
    scratch.ok(&[&protect[..], &["--dry-run"]].concat());
    assert_eq!(scratch.read(DRAFT), LOCK);
    insta::assert_snapshot!("protect", scratch.ok(&protect).text);
    assert_eq!(previewed(&scratch, &["--projects", "../all"]).0, 0);
    scratch.ok(&["undo"]);
    assert_eq!(scratch.read(DRAFT), LOCK);
}

#[test]
fn mistakes_in_a_draft_fail_the_preview() {
    for (draft, code) in [
        ("{\n// ours\n\"model\": \"opus\"}", "launch-refused"),
        (r#"{"permissions": {"allowManagedPermissionRulesOnly": true}}"#, "misplaced-key"),
        (r#"{"allowManagedHooksOnly": "yes please"}"#, "fails-closed"),
        (r#"{"requiredMinimumVersion": "9.0.0"}"#, "launch-refused"),
    ] {
        let (status, preview) = previewed(&fleet(draft), &[]);
        assert_eq!((status, codes(&preview)), (1, vec![code]), "{draft}");
    }
    let scratch = fleet(r#"{"lockedEffortLevel": "high"}"#);
    assert_eq!(previewed(&scratch, &[]).0, 0);
    assert_eq!(codes(&previewed(&scratch, &["--oldest", "2.1.276"]).1), ["needs-newer-release"]);
}

#[test]
fn the_baseline_is_the_deployed_policy_a_drop_in_beside_it_or_an_older_draft() {
    let scratch = fleet(r#"{"language": "Korean"}"#);
    scratch.write("managed/managed-settings.json", r#"{"permissions": {"deny": ["WebFetch"]}}"#);
    scratch.write("home/shop/old.json", r#"{"language": "German"}"#);
    let titles = |more: &[&str]| {
        let changes = previewed(&scratch, more).1["changes"].clone();
        changes.as_array().unwrap().iter().map(|group| group["title"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    insta::assert_debug_snapshot!(
        "baselines",
        [titles(&[]), titles(&["--as-drop-in", "10-language"]), titles(&["--against", "old.json"])]
    );
}

#[test]
fn a_draft_that_a_stronger_source_shadows_is_a_mistake() {
    let scratch = fleet(r#"{"language": "Korean"}"#);
    scratch.write("home/.claude/remote-settings.json", r#"{"model": "opus"}"#);
    assert_eq!(codes(&previewed(&scratch, &[]).1), ["source-skipped"]);
    assert_eq!(codes(&previewed(&scratch, &["--projects", "../all"]).1), ["source-skipped"]);
    assert_eq!(previewed(&scratch, &["--delivery", "server"]).0, 0);
}

#[test]
fn expectations_are_checked_in_every_project_and_an_unknown_answer_fails() {
    let scratch = fleet(r#"{"permissions": {"deny": ["Bash(curl *)"]}, "language": "Korean"}"#);
    let expect = json!({"format": 1, "expect": [
        {"tool": "Bash", "input": "ls && curl example.com", "is": "deny"},
        {"key": "language", "is": "Korean"},
        {"tool": "Read", "input": ".env", "is": "deny"},
        {"tool": "Bash", "input": "echo \"", "is": "allow"},
    ]});
    scratch.write("home/shop/expect.json", expect.to_string());
    let (status, preview) = previewed(&scratch, &["--projects", "../all", "--expect", "expect.json"]);
    let failing =
        preview["expectations"].as_array().unwrap().iter().map(|result| result["failures"].as_array().unwrap().len());
    assert_eq!((status, failing.collect::<Vec<_>>()), (1, vec![0, 0, 1, 3]));

    scratch.write("home/shop/expect.json", r#"{"format": 1, "expect": [{"key": "langauge", "is": "Korean"}]}"#);
    assert_eq!(scratch.run(&["preview", "draft.json", "--expect", "expect.json"]).status, 2);
}

#[test]
fn a_broken_project_is_reported_and_stops_nothing() {
    let scratch = fleet(LOCK);
    scratch.write("home/all/broken/.claude/settings.json", "{,");
    scratch.write("home/all/folder/.claude/settings.json/x", "");
    let (_, preview) = previewed(&scratch, &["--projects", "../all"]);
    let broken: Vec<_> = preview["brokenProjects"].as_array().unwrap().iter().map(|pair| &pair[0]).collect();
    assert_eq!((&preview["projects"], broken), (&json!(5), vec![&json!("broken"), &json!("folder")]));
}

#[test]
fn a_preview_counts_its_projects_and_can_be_cancelled() {
    let scratch = fleet(LOCK);
    let (machine, launch) = scratch.machine_and_launch();
    let options = Options { projects: Some(scratch.abs("home/all")), ..Options::default() };
    let setting = Setting::new(&machine, &launch, &PolicyDraft::open(&machine, &scratch.abs(DRAFT)).unwrap(), &options);
    let progress = Progress::default();
    assert!(preview(&setting, &options, &progress).is_some());
    assert_eq!([&progress.done, &progress.total].map(|number| number.load(Ordering::Relaxed)), [3, 3]);
    progress.cancel.store(true, Ordering::Relaxed);
    assert!(preview(&setting, &options, &progress).is_none());
}

#[test]
fn every_export_reads_back_as_the_same_policy() {
    let policy = json!({
        "companyAnnouncements": ["안녕 <b>&amp; \"quoted\" C:\\new\\table\nsecond line 😀"],
        "cleanupPeriodDays": 14, "feedbackSurveyRate": 0.25, "disableAllHooks": false,
        "permissions": {"deny": ["Read(./.env)"], "ask": []}, "env": {"ACME_TOKEN": "ghp_0123456789abcdefghijklmnopqrstuvwxyz"},
    });
    let scratch = fleet(&policy.to_string());
    for form in ["json", "plist", "mobileconfig", "reg"] {
        let (name, exported) =
            (format!("policy.{form}"), scratch.command(&["export", "draft.json", "--as", form]).output().unwrap());
        assert_eq!(exported.stdout.starts_with(b"\xff\xfe"), form == "reg");
        scratch.write(&format!("home/shop/{name}"), exported.stdout);
        assert_eq!(scratch.ok(&["export", &name, "--as", "json"]).json(), policy, "{form}");
    }
}

#[test]
fn a_draft_that_stops_every_launch_or_does_not_fit_the_form_is_not_exported() {
    assert_eq!(fleet("{\"model\": \"opus\",}").refused(&["export", "draft.json", "--as", "reg"]), "not-exported");
    assert_eq!(fleet(r#"{"ours": null}"#).refused(&["export", "draft.json", "--as", "plist"]), "not-exported");
    assert_eq!(fleet("{}").refused(&["preview", "missing.reg"]), "bad-draft");
}

#[test]
fn a_folder_is_exported_with_its_drop_ins() {
    let scratch = Scratch::new(&[
        ("home/shop/policy/managed-settings.json", r#"{"model": "opus", "permissions": {"deny": ["WebFetch"]}}"#),
        (
            "home/shop/policy/managed-settings.d/10.json",
            r#"{"model": "haiku", "permissions": {"deny": ["WebSearch"]}}"#,
        ),
    ]);
    let policy = scratch.ok(&["export", "policy", "--as", "json"]).json();
    assert_eq!(policy, json!({"model": "haiku", "permissions": {"deny": ["WebFetch", "WebSearch"]}}));
}

#[test]
fn markup_and_secrets_stay_out_of_the_reports() {
    let secret = "sk-ant-api03-0123456789abcdefghijklmnopqrstuvwxyz";
    let draft = json!({"language": "<img src=x> `<i>` [a](b)\n# \u{1b}[31m", "<script>": 1, "env": {"ANTHROPIC_API_KEY": secret}});
    let scratch = fleet(&draft.to_string());
    let report = |form| scratch.run(&["preview", "draft.json", "--projects", "../all", "--format", form]).text;
    let (html, markdown) = (report("html"), report("markdown"));
    assert!(html.contains("&lt;img src=x&gt;") && html.contains("&lt;script&gt;"), "{html}");
    assert!(["<img", "<i>", "<script"].iter().all(|markup| !html.contains(markup)), "{html}");
    let is_markup =
        |event: &Event| matches!(event, Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Link { .. }));
    assert!(markdown.contains("img src=x") && Parser::new(&markdown).all(|event| !is_markup(&event)), "{markdown}");
    assert!([html, markdown].iter().all(|page| !page.contains(secret) && !page.contains('\u{1b}')));
}

#[test]
fn drafts_open_as_windows_saves_them_or_name_the_cause() {
    let utf_16 =
        |text: &str| [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let (scratch, block) = (Scratch::new(&[]), "$json = @' \r\n{\"language\": \"Grüße\"}\r\n'@\r\n");
    let plist = "<?xml version=\"1.0\" encoding=\"UTF-16\"?><plist><dict><key>language</key><string>Grüße</string></dict></plist>";
    for (name, text) in [("a.ps1", format!("# It goes between @' and '@\r\n{block}")), ("a.plist", plist.to_owned())] {
        scratch.write(&format!("home/shop/{name}"), utf_16(&text));
        assert_eq!(scratch.ok(&["export", name, "--as", "json"]).json(), json!({"language": "Grüße"}));
    }
    scratch.write("home/shop/a.ps1", block.repeat(2));
    assert_eq!(scratch.refused(&["preview", "a.ps1"]), "bad-draft");
    scratch.write(DRAFT, b"{\"language\": \"Gr\xfc\xdfe\"}");
    assert_eq!(scratch.refused(&["export", "draft.json", "--as", "plist"]), "not-exported");
    assert_eq!(codes(&previewed(&scratch, &[]).1), ["unreadable-file"]);
}

#[test]
fn a_draft_is_in_a_wrong_encoding_only_if_its_settings_lose_characters() {
    let scratch = Scratch::new(&[(DRAFT, "{\"language\": \"\u{fffd}\"}")]);
    assert_eq!(scratch.ok(&["export", "draft.json", "--as", "json"]).json(), json!({"language": "\u{fffd}"}));
    scratch.write("home/shop/a.ps1", b"# Gr\xfc\xdfe\n$json = @'\n{}\n'@\n");
    scratch.ok(&["preview", "a.ps1"]);
    scratch.write("home/shop/a.ps1", b"$json = @'\n{\"language\": \"Gr\xfc\xdfe\"}\n'@\n");
    scratch.write("home/shop/policy/managed-settings.d/a.json", b"{\"language\": \"Gr\xfc\xdfe\"}");
    for draft in ["a.ps1", "policy"] {
        assert_eq!(scratch.refused(&["export", draft, "--as", "json"]), "not-exported");
        assert_eq!(codes(&scratch.run(&["preview", draft, "--json"]).json()), ["unreadable-file"]);
    }
}

#[test]
fn a_drop_in_name_that_is_never_read_fails_and_an_export_names_mistakes() {
    assert_eq!(previewed(&fleet("{}"), &["--as-drop-in", ".hidden.json"]).0, 1);
    let scratch = fleet(r#"{"permissions": {"allowManagedHooksOnly": true}}"#);
    assert!(scratch.ok(&["export", "draft.json", "--as", "json"]).text.contains("A mistake in the draft"));
}

#[test]
fn an_exclusion_names_the_nested_files_that_it_stops() {
    let scratch = fleet(r#"{"claudeMdExcludes": ["**/vendor/**"]}"#);
    scratch.write("home/all/docs/vendor/CLAUDE.md", "Theirs.");
    let text = scratch.ok(&["preview", "draft.json", "--projects", "../all"]).text;
    assert!(text.contains("`vendor/CLAUDE.md` no longer attaches"), "{text}");
}
