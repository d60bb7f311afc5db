//! Where a launch sends its requests.

use super::Settings;

pub const BASE_URL: &str = "ANTHROPIC_BASE_URL";

/// The switch of each cloud provider, and its name in `allowedProviders`.
pub const PROVIDERS: [(&str, &str); 5] = [
    ("CLAUDE_CODE_USE_BEDROCK", "bedrock"),
    ("CLAUDE_CODE_USE_VERTEX", "vertex"),
    ("CLAUDE_CODE_USE_FOUNDRY", "foundry"),
    ("CLAUDE_CODE_USE_ANTHROPIC_AWS", "anthropicAws"),
    ("CLAUDE_CODE_USE_MANTLE", "mantle"),
];

pub fn is_custom_endpoint(base_url: &str) -> bool {
    !url::Url::parse(base_url).is_ok_and(|url| url.scheme() == "https" && url.host_str() == Some("api.anthropic.com"))
}

impl Settings {
    pub fn cloud_provider(&self) -> Option<(&'static str, &'static str)> {
        PROVIDERS.into_iter().find(|(switch, _)| self.environment.is_on(switch))
    }
}
