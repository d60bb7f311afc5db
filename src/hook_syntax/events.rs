//! The hook events, from `schemas/hooks.json`.

use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'static"), deny_unknown_fields, rename_all = "camelCase")]
pub struct Events {
    /// Their hooks can block a call, so Claude Code would rather lose a file than one of them.
    pub guard_events: Vec<&'static str>,
    /// Their matcher is compared with a tool's name.
    pub tool_events: Vec<&'static str>,
    /// In the order in which they are shown.
    pub events: Vec<&'static str>,
}

pub static EVENTS: LazyLock<Events> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../schemas/hooks.json")).expect("schemas/hooks.json fits its format")
});
