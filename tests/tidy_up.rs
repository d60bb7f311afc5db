//! Removing the rules that `rule-covered` names changes no decision.

mod support;

use precedent::permissions::{Call, Decision};
use precedent::problem::Code;
use precedent::{Report, edit, resolve};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};
use support::case::{LOCAL, PROJECT, USER, report};

const COMMANDS: &[&str] = &[
    "make",
    "make test",
    "make test -j2",
    "make test > log",
    "make test && make all",
    "make $GOAL",
    "make 'test'",
    "CI=1 make test",
    "A=1 make test",
    "timeout 5 make test",
    "sudo make test",
    "makers",
    "git push",
    "git push -f",
    "cat /srv/other/a",
    "cat src/a",
    "cp -r src lib",
    "find . -exec ls {} +",
    "sed s/a/b/ src/a",
    "python3 a.py",
];
const OTHER_RULES: &[&str] = &[
    "Bash",
    "Bash(make *)",
    "Bash(make:*)",
    "Bash(make*)",
    "Bash(make test *)",
    "Bash(* test)",
    "Bash(git *)",
    "Bash(git push:*)",
    "Bash(git * -f)",
    "Bash(cat *)",
    "Bash(cp *)",
    "Bash(find *)",
    "Bash(sed *)",
    "Bash(timeout *)",
    "Bash(python3 *)",
    "Read",
    "Read(src/**)",
    "Read(src/a)",
    "Read(src/db/**)",
    "Read(/src/**)",
    "Read(!src/a)",
    "Read(//srv/**)",
    "Read(//srv/other/a)",
    "Edit",
    "Edit(src/**)",
    "Edit(src/db/*)",
    "Edit(/src/**)",
    "Edit(/src/a)",
];
const PATHS: &[&str] = &["src/a", "src/db/b", "lib/src/a", "/srv/other/a", "~/.claude/src/a"];

fn settings() -> impl Strategy<Value = Value> {
    let exact = COMMANDS.iter().map(|command| format!("Bash({command})"));
    let rules: Vec<_> = exact.chain(OTHER_RULES.iter().map(|rule| (*rule).to_owned())).collect();
    let list = |most| subsequence(rules.clone(), 0..=most).prop_shuffle();
    (list(14), list(3), list(4))
        .prop_map(|(allow, ask, deny)| json!({"permissions": {"allow": allow, "ask": ask, "deny": deny}}))
}

fn decisions(report: &Report) -> Vec<(String, Decision)> {
    let on_files = PATHS.iter().flat_map(|path| ["Read", "Edit", "Write"].map(|tool| Call::typed(tool, path)));
    let calls = COMMANDS.iter().map(|command| Call::typed("Bash", command)).chain(on_files);
    calls.map(|call| (format!("{} {}", call.tool, call.subject()), report.can(&call).decision)).collect()
}

#[test]
fn the_tidy_up_changes_no_decision() {
    let modes = select(&["default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"]);
    let config = Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let tidied = std::cell::Cell::new(0);
    let outcome =
        TestRunner::new(config).run(&(settings(), settings(), settings(), modes), |(user, project, local, mode)| {
            let case = json!({"files": {USER: user, PROJECT: project, LOCAL: local}});
            // The tidy-up is offered in one mode, and the file is then used in any.
            let (offering, before) =
                (report(case.clone()), report(json!({"files": case["files"], "args": ["--permission-mode", mode]})));
            let expected = decisions(&before);
            let covered = offering.settings_problems().iter().filter(|problem| problem.code == Code::RuleCovered);
            for fix in covered.flat_map(|problem| &problem.fixes) {
                let plan = edit::plan(&offering, &fix.title, &fix.change).unwrap();
                let written = plan.files.iter().map(|file| (file.real.clone(), file.bytes(&file.after)));
                let after = resolve(&before.site().machine.overlay(written), &before.site().launch);
                let changed = decisions(&after).into_iter().find(|decision| !expected.contains(decision));
                prop_assert_eq!(changed, None);
                tidied.set(tidied.get() + 1);
            }
            Ok(())
        });
    outcome.unwrap();
    assert!(tidied.get() > 32, "only {} tidy-ups were tried", tidied.get());
}
