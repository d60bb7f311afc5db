//! `precedent running` and `--pid`, on a Claude Code that really runs.
#![cfg(target_os = "linux")]

mod support;

use serde_json::json;
use support::sandbox::{in_sandbox, parsed};

const OTHER_USER_FILE: &str = "/mnt/config/settings.json";
/// In another folder, with variables that Precedent's own shell lacks. It waits for input that never comes.
const START: &str = "cd /srv/other; sleep 100 | \
    CLAUDE_CONFIG_DIR=/mnt/config ANTHROPIC_MODEL=claude-haiku-4-5 ANTHROPIC_API_KEY=shell-secret \
    claude -p --verbose --input-format stream-json --output-format stream-json --permission-mode plan \
    --settings '{\"env\": {\"GITHUB_TOKEN\": \"ghp_0123456789abcdefghijklmnopqrstuvwxyz\"}}' >/dev/null 2>&1 & \
    pid=$!; cd /srv/repo; timeout 60 sh -c \"until test -s /mnt/config/sessions/$pid.json; do sleep 0.1; done\"; echo $pid";

#[test]
fn a_running_launch_is_listed_and_inspected_as_it_really_is() {
    let case = json!({"files": {
        OTHER_USER_FILE: {"outputStyle": "Learning", "permissions": {"deny": ["WebFetch"]}},
        "/mnt/config/.claude.json": {"hasCompletedOnboarding": true},
        "/srv/other/.claude/settings.json": {"language": "korean"},
    }});
    let edit = format!(
        "touch {OTHER_USER_FILE}; echo '{{\"env\": {{\"A\": \"1\"}}}}' >.claude.tmp; mv .claude.tmp /srv/other/.claude/settings.local.json"
    );
    let [none, pid, listed, facts, own, _, later, remark, write, _, gone] = in_sandbox(
        case,
        [
            "precedent running",
            START,
            "precedent running --json",
            "precedent --pid $pid facts",
            "precedent facts",
            &edit,
            "precedent --pid $pid show --json",
            "precedent --pid $pid get language 2>&1",
            "precedent --pid $pid set verbose true --json",
            "kill -9 $pid; while grep -qs '^State:.[^Z]' /proc/$pid/status; do sleep 0.1; done",
            "precedent --pid $pid show --json",
        ],
    );
    assert_eq!(none, "You have no Claude Code running.");

    assert!(!listed.contains("0123456789abcdef") && !listed.contains("shell-secret"), "{listed}");
    let launches = parsed(&listed)["running"].take();
    let [launch] = &launches.as_array().unwrap()[..] else { panic!("{listed}") };
    let release = precedent::catalog::CATALOG.release.to_string();
    let seen = ["pid", "folder", "release", "terminal", "unknowns", "lateEdits"].map(|name| &launch[name]);
    assert_eq!(json!(seen), json!([parsed(&pid), "/srv/other", release, false, [], []]));

    let chosen = |facts: &str| ["model", "permission_mode", "output_style"].map(|name| parsed(facts)[name].take());
    assert_eq!(chosen(&facts), ["claude-haiku-4-5", "plan", "Learning"]);
    assert!(chosen(&own).iter().zip(chosen(&facts)).all(|(own, inspected)| *own != inspected), "{own}");

    // The local file changed too, but `env` is read again.
    let edits = parsed(&later)["process"]["lateEdits"].take();
    let [edit] = &edits.as_array().unwrap()[..] else { panic!("{later}") };
    assert_eq!(json!([edit["file"], edit["needsRestart"]]), json!([OTHER_USER_FILE, ["outputStyle"]]));
    assert!(remark.contains("needs a restart for `outputStyle`") && remark.ends_with("\"korean\""), "{remark}");

    assert_eq!(parsed(&write)["error"]["code"], "wrong-call");
    assert_eq!(parsed(&gone)["error"]["code"], "not-running");
}
