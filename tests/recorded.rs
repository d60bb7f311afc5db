//! Precedent's prediction against what the real Claude Code did, for every recorded case.

mod support;

use precedent::launch::Launch;
use precedent::policy::{Options, PolicyDraft, Setting};
use precedent::problem::Code;
use precedent::report::{diff, facts, resolve};
use serde_json::Value;
use support::case::{machine_and_launch, path, recorded, report, strings};

/// Older releases word these two reports differently, without acting differently.
const REWORDED_FACTS: [&str; 2] = ["merged", "rules"];
/// Its cases stay clear of that wording, and some gates show in no other fact.
const GATE_CASES: &str = "releases.json";

/// The places at which two values differ.
fn differences(at: String, observed: &Value, predicted: &Value, found: &mut Vec<String>) {
    match (observed, predicted) {
        _ if observed == predicted => {}
        (Value::Object(left), Value::Object(right)) => {
            for name in left.keys().chain(right.keys().filter(|name| !left.contains_key(*name))) {
                let absent = Value::from("(absent)");
                differences(
                    format!("{at}.{name}"),
                    left.get(name).unwrap_or(&absent),
                    right.get(name).unwrap_or(&absent),
                    found,
                );
            }
        }
        (Value::Array(left), Value::Array(right)) if left.len() == right.len() && at.ends_with("calls") => {
            left.iter()
                .zip(right)
                .enumerate()
                .for_each(|(index, (a, b))| differences(format!("{at}[{index}]"), a, b, found));
        }
        _ => found.push(format!("{at}: Claude Code {observed}, Precedent {predicted}")),
    }
}

fn agree(file: &str, expected_cases: usize) {
    let cases = recorded(file);
    let mut disagreements = Vec::new();
    for (name, case) in &cases {
        assert_eq!(case.get("setup").is_some(), case.get("tree").is_some(), "{name} needs `reference trees`");
        let calls = case["calls"].as_array().cloned().unwrap_or_default();
        let report = report(case.clone());
        let predicted = facts(&report, &calls, &strings(&case["watch_env"]));
        // A preview relies on this.
        let site = report.site();
        let lean = resolve(&site.machine, &Launch { seeks_strays: false, ..site.launch.clone() });
        disagreements
            .extend(diff(&report, &lean).iter().map(|effect| format!("{name}, without strays: {}", effect.text)));
        let lean = facts(&lean, &calls, &strings(&case["watch_env"]));
        differences(format!("{name}, without strays"), &predicted, &lean, &mut disagreements);
        // A release reports a key that came after it, as it does any unknown key.
        let is_plain = || report.settings_problems().iter().all(|problem| problem.code != Code::NeedsNewerRelease);
        let is_worded_alike = case.get("version").is_none() || (file == GATE_CASES && is_plain());
        for (fact, observed) in case["observed"].as_object().unwrap_or_else(|| panic!("{name} is not recorded")) {
            if is_worded_alike || !REWORDED_FACTS.contains(&fact.as_str()) {
                differences(format!("{name}: {fact}"), observed, &predicted[fact], &mut disagreements);
            }
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    assert_eq!(cases.len(), expected_cases);
}

/// Each recorded policy is taken out of its managed folder and previewed as a draft.
#[test]
fn a_previewed_draft_does_what_claude_code_did_with_it_installed() {
    let (mut drafts, mut disagreements) = (0, Vec::new());
    for (name, case) in
        ["managed.json", "mixed.json", "permissions.json", "hooks-mcp.json"].into_iter().flat_map(recorded)
    {
        let moved = |value: &Value| {
            serde_json::from_str::<Value>(&value.to_string().replace("/etc/claude-code/", "/etc/draft/")).unwrap()
        };
        let (machine, launch) = machine_and_launch(&moved(&case));
        let Ok(draft) = PolicyDraft::open(&machine, &path("/etc/draft")) else { continue };
        let after = Setting::new(&machine, &launch, &draft, &Options::default()).deployed();
        let predicted =
            facts(&after, &case["calls"].as_array().cloned().unwrap_or_default(), &strings(&case["watch_env"]));
        for (fact, observed) in moved(&case["observed"]).as_object().unwrap() {
            if case.get("version").is_none() || !REWORDED_FACTS.contains(&fact.as_str()) {
                differences(format!("{name}: {fact}"), observed, &predicted[fact], &mut disagreements);
            }
        }
        drafts += 1;
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    assert!(drafts >= 80, "only {drafts} drafts opened");
}

macro_rules! case_files {
    ($($test:ident: $file:literal, $cases:literal;)*) => {
        $(#[test] fn $test() { agree($file, $cases) })*

        #[test]
        fn no_case_file_is_left_out() {
            let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap();
            for entry in folder {
                let name = entry.unwrap().file_name();
                assert!([$($file),*].contains(&name.to_str().unwrap()), "{name:?} is not run");
            }
        }
    };
}

case_files! {
    settings: "settings.json", 123;
    managed: "managed.json", 111;
    shapes: "shapes.json", 71;
    permissions: "permissions.json", 100;
    hooks_and_mcp: "hooks-mcp.json", 55;
    instructions: "instructions.json", 158;
    agents: "agents.json", 77;
    mixed: "mixed.json", 30;
    calls_mixed: "calls-mixed.json", 150;
    calls_in_turn: "calls-in-turn.json", 87;
    files_mixed: "files-mixed.json", 124;
    reports: "reports.json", 18;
    releases: "releases.json", 58;
}
