//! Seeded noise for everything that Precedent parses itself. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer or another run.

mod support;

use precedent::entry::SubjectKind;
use precedent::permissions::Call;
use precedent::policy::{self, ExportForm, Options, PolicyDraft, Setting};
use precedent::snapshot::Snapshot;
use precedent::{Report, resolve};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use support::case::{PROJECT, USER, machine_and_launch, path, recorded, report};

const SECRET: &str = "sk-ant-api03-0123456789abcdefghijklmnopqrstuvwxyz";
const ANYWHERE: [&str; 30] = [
    " ",
    "\n",
    "\r\n",
    "\t",
    "\"",
    "'",
    "\\",
    "/",
    "*",
    "**",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "-",
    "#",
    "~",
    ".",
    "..",
    "a",
    "한",
    "😀",
    "İ",
    "\u{feff}",
    "\0",
    "\u{1b}[31m",
];

fn noise(own: &'static [&'static str]) -> impl Strategy<Value = String> {
    let piece = prop_oneof![prop::sample::select(own), prop::sample::select(&ANYWHERE[..])];
    prop::collection::vec(piece, 0..14).prop_map(|pieces| pieces.concat())
}

fn config() -> ProptestConfig {
    let given = ProptestConfig::default();
    let rng_seed = if given.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { given.rng_seed };
    ProptestConfig { rng_seed, failure_persistence: None, ..given }
}

/// All that the views show, which must come without a panic.
fn shown(report: &Report) -> String {
    let items =
        [SubjectKind::Agent, SubjectKind::Skill, SubjectKind::Hook, SubjectKind::Server].map(|kind| report.items(kind));
    json!([report.overview(), report.problems(), report.permissions_view(), report.instructions_view(), items])
        .to_string()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_denied_tool_stays_denied_whatever_stands_beside_it(
        tool in prop::sample::select(&["Bash", "Read", "Edit", "WebFetch", "Agent", "mcp__a__b", ""][..]),
        content in noise(&["git ", ":*", "domain:", "//", "!", "?", "&&"]),
        input in noise(&["git ", "&&", "|", ";", "$(", "`", "<<E", ">", "$((", "${", "X=1 ", "cd ", "cat ", "timeout 5 ", "https://"]),
    ) {
        let rule = format!("{tool}({content})");
        let report = report(json!({"files": {USER: {"permissions": {"allow": [rule], "deny": ["WebSearch"]}}, PROJECT: {"permissions": {"ask": [rule]}}}}));
        let answer = json!([report.can(&Call::typed(tool, &input)), shown(&report)]);
        prop_assert!(answer[0]["reason"].as_str().is_some_and(|reason| !reason.is_empty()));
        prop_assert_eq!(report.can(&Call::typed("WebSearch", &input)).decision.name(), "deny");
    }

    #[test]
    fn no_exclusion_hides_the_managed_file(
        pattern in noise(&["**/", "/**", "!(", "+(", "*(", "@(", ")", "|", "{a,b}", "{1..3}", "CLAUDE", ".md", "한"]),
    ) {
        let files = json!({USER: {"claudeMdExcludes": [pattern]}, "/etc/claude-code/CLAUDE.md": "A.", "/srv/repo/CLAUDE.md": "@한.md", "/srv/repo/한.md": "B."});
        let report = report(json!({"files": files}));
        shown(&report);
        prop_assert_eq!(report.at_launch().sent[0].path.as_ref().unwrap().as_str(), "/etc/claude-code/CLAUDE.md");
    }

    #[test]
    fn no_front_matter_or_import_hides_the_claude_file(
        head in noise(&["name: ", "description: ", "paths:", "\n  - ", "tools: ", "&a ", "*a", "|", ">", "!!", "{a,b}", "---\n"]),
        body in noise(&["@", " @a.md", "@CLAUDE.md", "@~/", "`", "```", "<!--", "-->", "AGENTS.md"]),
    ) {
        let page = format!("---\n{head}\n---\n{body}");
        let files = json!({
            "/srv/repo/CLAUDE.md": format!("Always.\n\n{body}"), "/srv/repo/a.md": page, "/srv/repo/AGENTS.md": body,
            "/srv/repo/.claude/rules/a.md": page, "/srv/repo/.claude/agents/a.md": page, "/srv/repo/.claude/skills/a/SKILL.md": page,
        });
        let report = report(json!({"files": files}));
        let _ = (shown(&report), report.touch(&body, "Read"), report.beside_codex());
        prop_assert_eq!(report.at_launch().sent[0].listed_name(), "/srv/repo/CLAUDE.md");
    }

    #[test]
    fn a_secret_is_masked_in_a_file_that_is_cut_or_garbled(inserted in noise(&["//", "null", "\"env\""]), at in 0..40_usize, cut in 0..4_usize) {
        let mut text = format!("{{\n  \"model\": \"opus\",\n  \"env\": {{\"MY_KEY\":      \"{SECRET}\"}}\n}}");
        text.truncate(text.len() - cut);
        text.insert_str(at, &inserted);
        let (machine, launch) = machine_and_launch(&json!({"files": {USER: text}}));
        let snapshot = Snapshot::take(&machine, &launch, true).to_json().to_string();
        prop_assert!(!snapshot.contains(SECRET) && !shown(&resolve(&machine, &launch)).contains(SECRET));
    }

    #[test]
    fn flags_never_change_the_managed_scope(words in prop::collection::vec(noise(&["--settings", "--model", "--agents", "--allowedTools", "--add-dir", "--setting-sources", "--mcp-config", "=", "--", "-p"]), 0..5)) {
        let report = report(json!({"files": {"/etc/claude-code/managed-settings.json": {"language": "Korean"}}, "args": words}));
        let _ = shown(&report);
        prop_assert!(report.refusal().is_some() || report.settings.merged()["language"] == "Korean");
    }

    #[test]
    fn any_text_survives_a_registry_export(text in noise(&["\\\"", "=", ";", "hex(2):"])) {
        let (machine, launch) = machine_and_launch(&json!({}));
        let policy = json!({"companyAnnouncements": [text]});
        let draft = PolicyDraft::pasted(path("/srv/a.json"), policy.to_string().into()).unwrap();
        let (bytes, _) = policy::export(&Setting::new(&machine, &launch, &draft, &Options::default()), ExportForm::Reg).unwrap();
        let read_back = PolicyDraft::pasted(path("/srv/a.reg"), bytes).unwrap().text();
        prop_assert_eq!(read_back.parse::<serde_json::Value>().unwrap(), policy);
    }

    #[test]
    fn a_garbled_registry_file_opens_or_names_a_cause(value in noise(&["\"Settings\"=", "hex(2):", "hex(1):", "7b,00", "\\\n", "dword:", "{}"])) {
        let text = format!("Windows Registry Editor Version 5.00\n\n[HKEY_LOCAL_MACHINE\\SOFTWARE\\Policies\\ClaudeCode]\n{value}");
        if let Err(error) = PolicyDraft::pasted(path("/srv/a.reg"), text.into()) {
            prop_assert!(error.to_string().split_once("cannot be opened: ").is_some_and(|(_, why)| why.len() > 1));
        }
    }

    #[test]
    fn a_garbled_snapshot_is_refused_or_stays_read_only(at in any::<prop::sample::Index>(), inserted in noise(&["/..", "C:", "//"])) {
        static WHOLE: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
            let (machine, launch) = machine_and_launch(recorded("mixed.json").values().next().unwrap());
            Snapshot::take(&machine, &launch, false).to_json().to_string()
        });
        let mut text = WHOLE.clone();
        text.insert_str(text.floor_char_boundary(at.index(text.len())), json!(inserted).to_string().trim_matches('"'));
        if let Ok((machine, launch)) = Snapshot::parse(text.as_bytes()) {
            let _ = shown(&resolve(&machine, &launch));
            prop_assert!(machine.snapshot.is_some());
        }
    }
}
