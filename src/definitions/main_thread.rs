//! The subagent that runs the main thread, and what it changes about the launch.

use super::known::KNOWN;
use super::{Definition, Kind};
use crate::entry::{Place, Source};
use crate::json::Key;
use crate::permissions::ToolLimits;
use crate::problem::{Code, Problem};
use crate::settings::{Claim, Settings, key_subject};
use crate::site::quoted;

fn wanted_agent(settings: &Settings) -> Option<Claim> {
    settings
        .flag_claim("--agent")
        .or_else(|| settings.key_claim("agent"))
        .or_else(|| settings.plugin_agent.clone())
        .filter(|claim| claim.value != "")
}

/// The subagent that runs the main thread.
pub fn main_agent<'a>(settings: &Settings, definitions: &'a [Definition]) -> Option<&'a Definition> {
    let wanted = wanted_agent(settings)?;
    let active = || definitions.iter().filter(|agent| agent.kind == Kind::Agent && agent.verdict.acts());
    let by_last_part = |agent: &&Definition| {
        agent.source == Source::Plugin && wanted.value == agent.name.rsplit(':').next().unwrap_or_default()
    };
    active().find(|agent| wanted.value == agent.name).or_else(|| active().find(by_last_part))
}

pub fn not_found(settings: &Settings, agents: &[Definition]) -> Option<Problem> {
    let claim = wanted_agent(settings).filter(|_| main_agent(settings, agents).is_none())?;
    let (by, name) = (&claim.phrase, quoted("", &claim.value));
    let message = format!("{by} names {name}, and no such subagent loads, so the main thread is the plain one.");
    Some(Problem::new(Code::NameNotFound, claim.place, message).about(key_subject(&Key::dotted("agent"))))
}

impl Definition {
    /// Its model, as a rival of the `model` key.
    pub fn model_claim(&self) -> Option<Claim> {
        let model = self.field("model")?.as_str().filter(|model| !model.trim().eq_ignore_ascii_case("inherit"))?;
        Some(self.claim("model", model))
    }

    /// The deny rules that it adds as the main thread's agent.
    pub fn denial_claims(&self) -> Vec<Claim> {
        let tools = self.names_in("disallowedTools").into_iter().flatten();
        let denied = tools.filter(|tool| KNOWN.denied_by_rule.contains(&tool.as_str()));
        denied.map(|tool| self.claim("disallowedTools", &tool)).collect()
    }

    fn claim(&self, field: &str, value: &str) -> Claim {
        let place = match self.source {
            Source::BuiltIn => Place::named(format!("built-in {}", self.name)),
            _ => self.place.clone(),
        };
        let phrase = format!("The `{field}` of the main thread's agent, `{}`,", self.name);
        Claim { source: self.source, value: value.into(), place, phrase }
    }

    pub fn tool_limits(&self) -> ToolLimits {
        ToolLimits { only: self.names_in("tools"), never: self.names_in("disallowedTools").unwrap_or_default() }
    }
}
