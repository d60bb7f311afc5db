//! What a developer or a repository can still change under a policy.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::catalog::{Facts, Rival, key_named, name_of};
use crate::report::Report;

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Gap {
    /// The policy's key that does less than it seems to.
    pub with: String,
    /// One sentence.
    pub gap: String,
    /// The key that closes it, if there is one, and the value to give it, if one is plain.
    pub closed_by: Option<String>,
    pub value: Option<Value>,
}

static KNOWN: LazyLock<Vec<Gap>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../schemas/gaps.json")).expect("schemas/gaps.json fits its format")
});

/// `report` has the policy and nothing else.
pub fn find(report: &Report) -> Vec<Gap> {
    let settings = &report.settings;
    let value = |name: &str| {
        let key = key_named(name).ok().filter(|key| !settings.holders(key).is_empty());
        let has_instructions = name == "claudeMd" && !report.at_launch().sent.is_empty();
        key.and_then(|key| settings.in_effect(&key)).or(has_instructions.then_some(Value::Bool(true)))
    };
    let is_closed = |gap: &Gap| {
        gap.closed_by
            .as_deref()
            .and_then(value)
            .is_some_and(|own| gap.value.as_ref().is_none_or(|closing| *closing == own))
    };
    let mut gaps: Vec<_> =
        KNOWN.iter().filter(|gap| value(&gap.with).is_some_and(|value| value != false)).cloned().collect();
    for key in settings.written().into_keys().filter(|key| !KNOWN.iter().any(|gap| key.is(&gap.with))) {
        let with = name_of(&key);
        // A rival that can only give the policy's own value opens nothing.
        let differs =
            |rival: &&Rival| rival.key.is_none() && value(&with).is_some_and(|own| rival.means.as_ref() != Some(&own));
        for rival in Facts::of(&key).shape.into_iter().flat_map(|shape| &shape.beaten_by).filter(differs) {
            let gap = format!("`{}` beats `{with}`.", rival.env.or(rival.flag).unwrap_or_default());
            gaps.push(Gap {
                with: with.clone(),
                gap,
                closed_by: rival.env.map(|name| format!("env.{name}")),
                value: None,
            });
        }
    }
    gaps.retain(|gap| !is_closed(gap));
    gaps
}
