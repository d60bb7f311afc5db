//! The switches that turn whole kinds of customisation off.

use super::{Claim, Settings};
use crate::entry::Verdict;

impl Settings {
    /// A variable that is on.
    pub fn switch_claim(&self, name: &str) -> Option<Claim> {
        self.variable_claim(name).filter(|_| self.environment.is_on(name))
    }

    pub fn safe_mode(&self) -> Option<Claim> {
        self.flag_claim("--safe-mode").or_else(|| self.switch_claim("CLAUDE_CODE_SAFE_MODE"))
    }

    /// `--bare` or `--safe-mode`.
    pub fn minimal_mode(&self) -> Option<Claim> {
        self.flag_claim("--bare").or_else(|| self.switch_claim("CLAUDE_CODE_SIMPLE")).or_else(|| self.safe_mode())
    }

    /// The verdict on a `part` (`skills`, `agents`, `hooks`, `mcp`) that comes from neither a plugin nor managed settings.
    pub fn plugin_only_lock(&self, part: &str) -> Option<Verdict> {
        let claim = self.key_claim("strictPluginOnlyCustomization")?;
        let is_locked = claim.value == true
            || claim.value.as_array().is_some_and(|parts| parts.iter().any(|locked| locked == part));
        is_locked.then(|| {
            Verdict::ignored(
                "managed lock",
                format!("{} lets `{part}` come from plugins and managed settings only.", claim.phrase),
            )
        })
    }
}
