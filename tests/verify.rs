//! `precedent verify` against the real Claude Code.
#![cfg(target_os = "linux")]

mod support;

use serde_json::{Value, json};
use support::case::{GLOBAL, MANAGED, PROJECT, USER};
use support::sandbox::{in_sandbox, parsed};

const VERIFY: &str = "precedent verify --json";
/// Whatever runs leaves a file here.
const MARKERS: &str = "ls /mnt/ran";
const PROCESSES: &str = "cat /proc/[0-9]*/comm | grep -E 'claude|sleep'";
const CHECKSUMS: &str =
    "find /home /srv -type f \\( -name 'settings*.json' -o -name '*.jsonl' \\) | sort | xargs sha256sum";
const OLD_TRANSCRIPT: &str = "/home/user/.claude/projects/-srv-repo/11111111-1111-4111-8111-111111111111.jsonl";

fn hook(command: &str) -> Value {
    json!({"SessionStart": [{"hooks": [{"type": "command", "command": command}]}]})
}

/// A project with something of every kind, in which a plain launch runs a hook, a helper and a server.
fn busy_project(more: Value) -> Value {
    let mut case = json!({
        "files": {
            USER: {"model": "claude-sonnet-4-6", "cleanupPeriodDays": 5, "permissions": {"deny": ["Read(.env)"]}},
            PROJECT: {"hooks": hook("touch /mnt/ran/hook"), "apiKeyHelper": "touch /mnt/ran/helper; echo key"},
            "/srv/repo/.claude/settings.local.json": "{\"verbose\": true,}",
            "/srv/repo/.mcp.json": {"mcpServers": {"marker": {"command": "touch", "args": ["/mnt/ran/server"]}}},
            "/srv/repo/AGENTS.md": "Run the tests.\n",
            "/srv/repo/.claude/agents/reviewer.md": "---\nname: reviewer\ndescription: Reviews.\n---\nReview.\n",
            "/srv/repo/.claude/skills/ship/SKILL.md": "---\nname: ship\ndescription: Ships.\n---\nShip.\n",
            "/mnt/ran": {"$dir": true},
            OLD_TRANSCRIPT: "{}\n",
        },
        "setup": [format!("touch -d '90 days ago' {OLD_TRANSCRIPT}"), "chmod -f +x /mnt/bin/claude || true"],
        "env": {"PATH": "/mnt/bin:/opt/bin:/usr/bin"},
    });
    json_patch::merge(&mut case, &more);
    case
}

/// The same project, with this script in front of the real Claude Code.
fn behind(script: &str) -> Value {
    busy_project(json!({"files": {"/mnt/bin/claude": format!("#!/bin/bash\n{script}\n")}}))
}

fn under_policy(policy: Value) -> Value {
    busy_project(json!({"files": {MANAGED: policy}}))
}

#[track_caller]
fn assert_agrees(answer: &str) {
    assert_eq!(parsed(answer)["verification"]["differences"], json!([]), "{answer}");
}

#[track_caller]
fn assert_refused(answer: &str, code: &str, words: &str) {
    let error = &parsed(answer)["error"];
    assert!(error["code"] == code && error["message"].as_str().unwrap().contains(words), "{answer}");
}

#[test]
fn it_agrees_runs_nothing_and_leaves_nothing() {
    let lines = ["precedent verify; echo $?", MARKERS, PROCESSES, "ls /tmp | grep precedent"];
    let [text, markers, processes, scratch] = in_sandbox(busy_project(json!({})), lines);
    assert!(text.lines().next().unwrap().ends_with(" agrees on 15 facts.") && text.ends_with("\n0"), "{text}");
    assert_eq!([markers, processes, scratch], ["", "", ""]);
}

#[test]
fn a_planted_disagreement_is_reported_and_masked() {
    let case = behind(
        "exec /opt/bin/claude \"$@\" '--disallowedTools=Bash(curl https://me:hunter2secret@x.test)' --permission-mode=plan",
    );
    let [answer, status] = in_sandbox(case, ["precedent verify --json; status=$?", "echo $status"]);
    let differences = parsed(&answer)["verification"]["differences"].take();
    let found: Vec<_> = differences
        .as_array()
        .unwrap()
        .iter()
        .map(|each| json!([each["fact"], each["predicted"], each["observed"]]))
        .collect();
    assert_eq!(found, [json!(["rules", null, true]), json!(["permission_mode", "default", "plan"])]);
    assert!(answer.contains("deny flag Bash(curl") && !answer.contains("hunter2secret"), "{answer}");
    assert_eq!(status, "1");
}

#[test]
fn nothing_of_an_untrusted_project_runs() {
    // The plain launch at the end shows that all three would.
    let plain = "CLAUDE_CODE_MAX_RETRIES=0 timeout 20 claude -p hello </dev/null";
    let lines = [VERIFY, "precedent verify --json --assume-trust", MARKERS, plain, MARKERS];
    let [refused, assumed, markers, _, control] = in_sandbox(busy_project(json!({"trusted": []})), lines);
    assert_refused(&refused, "untrusted", "/srv/repo");
    assert_refused(&assumed, "untrusted", "/srv/repo");
    assert_eq!([markers, control], ["", "helper\nhook\nserver"]);
}

#[test]
fn settings_and_old_transcripts_outlive_a_slow_launch() {
    // The real launch gets its first question only after the sweep of old transcripts.
    let case = behind("[[ $PWD == /srv/repo ]] && wait=10\nexec /opt/bin/claude \"$@\" < <(sleep ${wait:-0}; cat)");
    let [before, answer, after] = in_sandbox(case, [CHECKSUMS, "precedent verify --json --time-limit 90", CHECKSUMS]);
    assert_agrees(&answer);
    assert!(before.contains(OLD_TRANSCRIPT) && before.contains(USER));
    assert_eq!(before, after);
}

#[test]
fn a_pending_migration_is_refused() {
    let trusted = json!({"hasTrustDialogAccepted": true});
    let old = json!({"migrationVersion": 3, "projects": {"/srv/repo": trusted}});
    let approval = json!({"projects": {"/srv/repo": {"hasTrustDialogAccepted": true, "enabledMcpjsonServers": ["a"]}}});
    for (global, words) in [(old, "migrates"), (approval, "enabledMcpjsonServers")] {
        let case = busy_project(json!({"files": {GLOBAL: global, USER: {"model": "claude-opus-4-1-20250805"}}}));
        let [before, answer, after] = in_sandbox(case, [CHECKSUMS, VERIFY, CHECKSUMS]);
        assert_refused(&answer, "migration-pending", words);
        assert_eq!(before, after);
    }
}

#[test]
fn managed_commands_are_named_first_and_their_children_ended() {
    let command = "touch /mnt/ran/managed; setsid sleep 600 >/dev/null 2>&1 &";
    let case = under_policy(json!({"hooks": hook(command), "apiKeyHelper": "echo key"}));
    let lines = [VERIFY, MARKERS, "precedent verify --json --yes", MARKERS, PROCESSES];
    let [asked, before, answer, after, processes] = in_sandbox(case, lines);
    assert_refused(&asked, "needs-consent", "Managed");
    assert!(asked.contains(command) && asked.contains("`apiKeyHelper` may run `echo key`"), "{asked}");
    assert_agrees(&answer);
    assert_eq!([before, after, processes], ["", "managed", ""]);
}

#[test]
fn a_policy_that_beats_the_recipe_is_refused() {
    for (policy, code, words) in [
        (json!({"disableAllHooks": false}), "policy-forbids", "hook"),
        (json!({"allowedProviders": ["anthropic"]}), "would-not-start", "allowedProviders"),
        (json!({"cleanupPeriodDays": 30}), "transcripts-expired", OLD_TRANSCRIPT),
    ] {
        let [answer, markers] = in_sandbox(under_policy(policy), ["precedent verify --json --yes", MARKERS]);
        assert_refused(&answer, code, words);
        assert_eq!(markers, "");
    }
}

#[test]
fn managed_servers_the_main_agent_and_the_users_own_flags_run_nothing() {
    let servers = json!({"mcpServers": {"company": {"command": "touch", "args": ["/mnt/ran/company"]}}});
    let agent = "---\nname: eager\ndescription: Starts.\ninitialPrompt: Go.\npermissionMode: plan\n---\nGo.\n";
    let case = busy_project(json!({"files": {
        "/etc/claude-code/managed-mcp.json": servers,
        "/srv/repo/.claude/agents/eager.md": agent,
        USER: {"agent": "eager"},
        "/srv/ci.json": {"hooks": hook("touch /mnt/ran/flag"), "disableAllHooks": false, "permissions": {"ask": ["Edit"]}},
    }}));
    let verify = "precedent verify --json -- --settings /srv/ci.json --add-dir /mnt --worktree new 'a prompt'";
    let [answer, markers, folders] = in_sandbox(case, [verify, MARKERS, "ls /srv/repo/.claude"]);
    assert_agrees(&answer);
    assert!(answer.contains("goes without `--worktree`") && answer.contains("The main agent"), "{answer}");
    assert!(markers.is_empty() && !folders.contains("worktrees"), "{markers} {folders}");
}

#[test]
fn a_release_that_ignores_part_of_the_recipe_never_sees_the_real_home() {
    let log = "echo $HOME >>/mnt/homes";
    for (script, words) in [
        ("exec /opt/bin/claude \"${@/--settings=*/--verbose}\"", "it ran a hook"),
        ("exec /opt/bin/claude \"${@/--strict-mcp-config/--verbose}\"", "a server"),
        ("exec /opt/bin/claude \"${@/--no-session-persistence/--verbose}\"", "it saved the conversation"),
        ("exec /opt/bin/claude \"$@\" < <(sed -u 's/,\"detail\":\"summary\"//')", "it sent a request"),
        ("exec /opt/bin/claude \"$@\" < <(sed -u 's/\"shouldQuery\":false,//')", "it sent a request"),
    ] {
        let [answer, homes] = in_sandbox(behind(&format!("{log}\n{script}")), [VERIFY, "cat /mnt/homes"]);
        assert_refused(&answer, "unsafe-release", words);
        assert!(homes.starts_with("/tmp/") && !homes.contains("/home/user"), "{homes}");
    }
}

#[test]
fn a_new_release_is_watched_until_its_sweep_has_run() {
    let without_retention = "for given; do [[ $given == --settings=* ]] && sed -i 's/36500/2/' ${given#*=}; done";
    let as_new =
        "sed -u -E 's/(\"claude_code_version\":\")[0-9.]+/\\19.0.0/; s/(\"cleanupPeriodDays\":)2\\b/\\136500/'";
    let case = behind(&format!("{without_retention}\n/opt/bin/claude \"$@\" | {as_new}"));
    let [answer] = in_sandbox(case, [VERIFY]);
    assert_refused(&answer, "unsafe-release", "9.0.0 is not safe to ask: in a dry run on a scratch home, it deleted");
}

#[test]
fn a_launch_that_hangs_or_dies_is_ended_and_named() {
    let [hung, processes] =
        in_sandbox(behind("sleep 600 & env -i sleep 600"), ["precedent verify --json --time-limit 1", PROCESSES]);
    assert_refused(&hung, "timed-out", "1 second");
    assert_eq!(processes, "");
    let [died, moved] =
        in_sandbox(behind("echo 'No licence.' >&2"), [VERIFY, "PRECEDENT_MANAGED_DIR=/mnt precedent verify --json"]);
    assert_refused(&died, "no-answer", "No licence.");
    assert_refused(&moved, "managed-folder-moved", "PRECEDENT_MANAGED_DIR");
}
