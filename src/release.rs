//! Claude Code releases, and the first one in which each rule holds (`schemas/releases.json`).

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::collections::IndexMap;
use crate::json::Key;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[ts(type = "string")]
pub struct Release(semver::Version);

impl FromStr for Release {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bare = text.trim().trim_start_matches('v');
        bare.parse().map(Self).map_err(|_| format!("`{text}` is not a release number such as 2.1.358"))
    }
}

impl fmt::Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A rule that older releases lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gate {
    AgentsMdBehindServerFlag,
    AgentsMd,
    TerminalStartsInAuto,
    NewerPluginId,
    PrintStartsInAuto,
    PrintStartsInDefaultAgain,
    ManagedFailsClosed,
    AttributionFalse,
    MovedUserLayerHasRules,
    OddManagedFileRefuses,
    ReadDenialDropsInstructions,
    ProjectCannotLoosen,
    IgnoredModeYieldsToUser,
    RejectedSandboxRefuses,
    InstructionsLoadedForAgentsMd,
    DuplicateAgentsSorted,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Releases {
    pub oldest: Release,
    pub gates: IndexMap<Gate, Release>,
    /// The keys, with all inside them, for which `managed-fails-closed` holds from another release.
    fails_closed_since: IndexMap<String, Release>,
    /// The models that each alias can stand for on the newest known release, with an API key, newest first.
    pub model_aliases: IndexMap<String, Vec<String>>,
    /// Of those, the ones that need `[1m]` for the long context, and the ones without it. All others always have it.
    pub long_context_on_request: Vec<String>,
    pub long_context_never: Vec<String>,
    /// The alias of the default model, then those that stand in when it is ruled out.
    pub default_models: Vec<String>,
    /// The model that takes the default's place, if it can, when a policy rules that out.
    pub former_default: String,
}

pub static RELEASES: LazyLock<Releases> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../schemas/releases.json")).expect("schemas/releases.json fits its format")
});

impl Gate {
    pub fn since(self) -> &'static Release {
        &RELEASES.gates[&self]
    }
}

impl Release {
    /// Whether a bad managed value at `key` is repaired by the catalogue's rules, and not simply dropped.
    pub fn fails_closed(&self, key: &Key) -> bool {
        let exception =
            RELEASES.fails_closed_since.iter().filter(|(own, _)| key.is_under(own)).max_by_key(|(own, _)| own.len());
        self >= exception.map_or(Gate::ManagedFailsClosed.since(), |(_, since)| since)
    }

    pub fn has(&self, gate: Gate) -> bool {
        self >= gate.since()
    }
}
