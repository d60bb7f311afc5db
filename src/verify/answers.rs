//! What Claude Code answered, and the same in the form of `report::facts`.

use serde_json::{Map, Value, json};

use crate::release::Release;

/// Claude Code's name for each source, and Precedent's.
pub const SOURCES: [(&str, &str); 8] = [
    ("userSettings", "user"),
    ("projectSettings", "project"),
    ("localSettings", "local"),
    ("flagSettings", "flag"),
    ("cliArg", "flag"),
    ("policySettings", "managed"),
    ("pluginHook", "plugin"),
    ("plugin", "plugin"),
];

/// An answer is `null` where the release does not know the request.
pub struct Answers {
    pub settings: Value,
    pub rules: Value,
    pub hooks: Value,
    pub servers: Value,
    /// The `init` event.
    pub start: Value,
    pub context: Value,
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn known_source(entry: &Value) -> Option<&'static str> {
    SOURCES.iter().find(|(theirs, _)| entry["source"] == *theirs).map(|(_, ours)| *ours)
}

fn source(entry: &Value) -> Value {
    known_source(entry).map_or_else(|| entry["source"].clone(), Value::from)
}

/// `null` unless `list` is one, so that a missing answer is not taken for an empty one.
fn listed(list: &Value, each: impl Fn(&Value) -> Option<Value>) -> Value {
    list.as_array().map(|entries| entries.iter().filter_map(each).collect::<Vec<_>>()).into()
}

fn named(list: &Value, name: &str, each: impl Fn(&Value) -> Option<Value>) -> Value {
    let member = |entry: &Value| Some((entry[name].as_str()?.to_owned(), each(entry)?));
    list.as_array().map(|entries| entries.iter().filter_map(member).collect::<Map<_, _>>()).into()
}

impl Answers {
    pub fn release(&self) -> Option<Release> {
        self.start["claude_code_version"].as_str()?.parse().ok()
    }

    /// One layer's own settings, by Claude Code's name for it.
    pub fn source(&self, name: &str) -> Option<&Value> {
        items(&self.settings["sources"]).find(|layer| layer["source"] == name).map(|layer| &layer["settings"])
    }

    pub fn started_a_server(&self) -> bool {
        items(&self.servers["mcpServers"]).any(|server| server["status"] != "disabled")
    }

    pub fn names_agent_files(&self) -> bool {
        items(&self.context["agents"]).all(|agent| agent.get("path").is_some() || known_source(agent) == Some("flag"))
    }

    /// Under these locks the listing hides managed hooks that run, and does not say which others would.
    pub fn hooks_are_locked(&self) -> bool {
        ["disabledByPolicy", "managedOnly", "pluginOnly"].iter().any(|lock| self.hooks["policy"][lock] == true)
    }

    /// A fact that was not reported is `null`.
    pub fn facts(&self) -> Value {
        let (state, context, start) = (&self.rules["state"], &self.context, &self.start);
        let rejected = items(&self.settings["errors"]).filter_map(|error| error.get("file"));
        let in_force = |rule: &Value| {
            let is_idle = !matches!(rule["notInEffect"], Value::Null | Value::Bool(false));
            (!is_idle && rule["source"] != "toolsNarrowing")
                .then(|| json!([rule["behavior"], source(rule), rule["rule"]]))
        };
        let hook = |hook: &Value| Some(json!([hook["event"], hook["matcher"], source(hook), hook["commandText"]]));
        let path = |entry: &Value| entry.get("path").cloned();
        let no_skills = if context.is_object() { json!([]) } else { Value::Null };
        let skills = context["skills"].get("skillFrontmatter").unwrap_or(&no_skills);
        json!({
            "merged": self.settings["effective"],
            "rejected": self.settings.is_object().then(|| rejected.collect::<Vec<_>>()),
            "rules": listed(&state["rules"], in_force),
            "directories": listed(&state["workspaceDirectories"], path),
            "hooks": listed(&self.hooks["hooks"], hook),
            "instructions": listed(&context["memoryFiles"], path),
            "agents": named(&context["agents"], "agentType", |agent| path(agent).or_else(|| Some(source(agent)))),
            "skills": named(skills, "name", |skill| known_source(skill).map(Value::from)),
            "permission_mode": start["permissionMode"],
            "output_style": start["output_style"],
            "memory_dir": start["memory_paths"]["auto"].as_str().unwrap_or_default(),
            "model": start["model"],
        })
    }
}
