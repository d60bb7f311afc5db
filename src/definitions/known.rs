//! The built-in definitions, and a subagent's fields (`schemas/agents.json`).

use std::sync::LazyLock;

use serde::Deserialize;

use crate::catalog::Shape;
use crate::collections::IndexMap;

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'static"), deny_unknown_fields, rename_all = "camelCase")]
pub struct Known {
    /// The fields of each built-in subagent.
    pub built_in: IndexMap<&'static str, serde_json::Value>,
    /// When the main thread's agent disallows one of these tools, Claude Code adds a deny rule for it.
    pub denied_by_rule: Vec<&'static str>,
    pub built_in_styles: Vec<&'static str>,
    pub read_only_tools: Vec<&'static str>,
    pub fields: IndexMap<&'static str, Shape>,
}

pub static KNOWN: LazyLock<Known> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../schemas/agents.json")).expect("schemas/agents.json fits its format")
});
