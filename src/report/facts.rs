//! The prediction as data, in the form in which Claude Code's own answers are recorded. Nothing is masked.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::Report;
use crate::conversation::Outcome;
use crate::definitions::{Definition, Kind};
use crate::entry::{Scope, Source};
use crate::instructions::File;
use crate::json::Node;
use crate::path::AbsPath;
use crate::permissions::{Behavior, Call, Decision};

pub fn facts(report: &Report, calls: &[Value], watched: &[String]) -> Value {
    if report.refusal().is_some() {
        return json!({"starts": false});
    }
    let settings = &report.settings;
    let rejected: BTreeSet<_> = settings
        .files()
        .filter(|file| file.is_reported())
        .filter_map(|file| file.reported_path(&settings.site))
        .collect();
    let env: Map<_, _> =
        watched.iter().map(|name| (name.clone(), json!(settings.environment.for_commands(name)))).collect();
    let servers = report.servers().all.iter().filter(|server| server.verdict.acts());
    let told_of: &[Kind] = if report.skill_tool_absence().is_none() { &[Kind::Skill, Kind::Command] } else { &[] };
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
        "hooks": hooks(report),
        "instructions": report.at_launch().sent.iter().map(File::listed_name).collect::<Vec<_>>(),
        "memory_dir": report.memory().reported_folder(settings),
        "agents": definitions(report, &[Kind::Agent], |agent| agent.place.file.as_ref().map_or(agent.source.name(), AbsPath::as_str)),
        "skills": definitions(report, told_of, |skill| skill.source.name()),
        "mcp_servers": servers.map(|server| (server.name.clone(), server.reported_scope.into())).collect::<Map<_, _>>(),
        "calls": outcomes(report, calls),
    })
}

fn rules(report: &Report) -> Vec<(&'static str, &'static str, String)> {
    let mut listed = BTreeSet::new();
    for rule in report.permissions.listed() {
        let is_twin = rule.origin.is_some_and(|origin| report.settings.file(origin).doubles_as_project);
        let text = if rule.origin.is_none() && rule.behavior == Behavior::Deny {
            rule.text.clone()
        } else {
            rule.spec.to_string()
        };
        for scope in [rule.scope].into_iter().chain(is_twin.then_some(Scope::Project)) {
            listed.insert((rule.behavior.name(), scope.name(), text.clone(), rule.origin.is_some()));
        }
    }
    // `--settings` and the tool flags are both `flag`, and each lists its own copy.
    listed.into_iter().map(|(behavior, scope, text, _)| (behavior, scope, text)).collect()
}

fn hooks(report: &Report) -> Vec<[&str; 4]> {
    let listed = report.hooks().all.iter().filter(|hook| hook.is_listed);
    let mut hooks: Vec<_> =
        listed.map(|hook| [&hook.event, &hook.matcher, hook.source.name(), &hook.command]).collect();
    hooks.sort();
    hooks
}

fn definitions(report: &Report, kinds: &[Kind], describe: fn(&Definition) -> &str) -> Map<String, Value> {
    let active = kinds.iter().flat_map(|kind| report.definitions().active(*kind));
    let offered = active.filter(|definition| definition.is_offered && definition.source != Source::BuiltIn);
    offered.map(|definition| (definition.name.clone(), describe(definition).into())).collect()
}

fn outcomes(report: &Report, calls: &[Value]) -> Vec<Value> {
    let call = |call: &Value| Call::new(call["tool"].as_str().unwrap_or_default(), call["input"].clone());
    let recorded = |(outcome, attached): (Outcome, Vec<File>)| {
        let decision = match outcome {
            Outcome::Decided(decision) => decision,
            // A recording calls whatever is neither asked about nor denied `allow`.
            Outcome::Invalid => Decision::Allow,
        };
        let paths = attached.iter().filter_map(|file| file.path.as_ref());
        let files: BTreeSet<_> = paths.map(|path| report.site().machine.real_path(path)).collect();
        json!({"decision": decision, "attaches": files})
    };
    report.converse(&calls.iter().map(call).collect::<Vec<_>>()).into_iter().map(recorded).collect()
}
