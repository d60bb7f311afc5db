//! What a problem or an explanation says, where its code and place alone do not show that it is right.

mod support;

use precedent::Report;
use serde_json::{Value, json};
use support::case::{MANAGED, USER, report};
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
