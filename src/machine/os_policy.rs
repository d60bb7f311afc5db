//! The places beside the managed folder from which a policy can come, and a draft put in one of them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::path::AbsPath;

pub const REGISTRY_KEY: &str = r"SOFTWARE\Policies\ClaudeCode";
pub const REGISTRY_VALUE: &str = "Settings";

/// The ways in which managed settings reach a machine, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Delivery {
    Hkcu,
    Files,
    /// A macOS profile, or HKLM.
    Mdm,
    Server,
}

impl Delivery {
    pub fn phrase(self) -> &'static str {
        ["the HKCU registry value", "the managed settings files", "the MDM policy", "the server-managed settings"]
            [self as usize]
    }
}

impl std::str::FromStr for Delivery {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        serde_json::from_value(text.into()).map_err(|_| "the deliveries are server, mdm, files and hkcu".to_owned())
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OsPolicy {
    /// Where macOS keeps managed preferences.
    pub profile_folder: Option<AbsPath>,
    pub hklm: Option<String>,
    pub hkcu: Option<String>,
    /// The cache of server-managed settings, where it is not in the user's own folder.
    pub server_cache: Option<AbsPath>,
}

/// A draft that stands in for one delivery.
#[derive(Clone, Debug)]
pub struct Mount {
    /// It holds JSON, whatever its name.
    pub file: AbsPath,
    pub delivery: Delivery,
    pub role: Role,
    /// False if the JSON was made from another form, whose lines are not its own.
    pub has_lines: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// It replaces the whole source.
    Whole,
    /// It is `managed-settings.json`, and the drop-ins stay.
    Base,
    /// It joins the drop-ins under this name.
    DropIn(String),
}

#[cfg(windows)]
fn registry() -> [Option<String>; 2] {
    [winreg::HKLM, winreg::HKCU]
        .map(|hive| hive.open_subkey(REGISTRY_KEY).and_then(|key| key.get_value(REGISTRY_VALUE)).ok())
}

#[cfg(not(windows))]
fn registry() -> [Option<String>; 2] {
    [None, None]
}

impl OsPolicy {
    pub fn real() -> Self {
        let ([hklm, hkcu], profile_folder) = (registry(), AbsPath::parse("/Library/Managed Preferences"));
        Self { profile_folder, hklm, hkcu, server_cache: None }
    }
}
