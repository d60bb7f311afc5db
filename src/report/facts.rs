//! The prediction as data, in the form in which Claude Code's own answers are recorded. Nothing is masked.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::Report;
use crate::entry::Scope;
use crate::json::Node;

pub fn facts(report: &Report, _calls: &[Value], watched: &[String]) -> Value {
    if report.refusal().is_some() {
        return json!({"starts": false});
    }
    let settings = &report.settings;
    let rejected: BTreeSet<_> =
        settings.files().filter(|file| file.is_reported()).filter_map(|file| file.path()).collect();
    let env: Map<_, _> =
        watched.iter().map(|name| (name.clone(), json!(settings.environment.for_commands(name)))).collect();
    json!({
        "starts": true,
        "merged": settings.merged(),
        "rejected": rejected,
        "rules": rules(report),
        "directories": report.permissions.directories,
        "permission_mode": report.permissions.mode,
        "output_style": settings.get("outputStyle").and_then(Node::as_str).filter(|name| !name.is_empty()).unwrap_or("default"),
        "model": settings.model,
        "env": env,
    })
}

fn rules(report: &Report) -> BTreeSet<(&'static str, &'static str, String)> {
    let mut listed = BTreeSet::new();
    for rule in report.permissions.in_force() {
        let is_twin = rule.origin.is_some_and(|origin| report.settings.file(origin).doubles_as_project);
        let text =
            if rule.origin.is_none() && rule.text.ends_with("()") { rule.text.clone() } else { rule.spec.to_string() };
        for scope in [rule.scope].into_iter().chain(is_twin.then_some(Scope::Project)) {
            listed.insert((rule.behavior.name(), scope.name(), text.clone()));
        }
    }
    listed
}
