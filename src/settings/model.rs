//! The model that a launch starts with.

use super::Settings;
use super::fate::Fate;
use super::rivals::{Claim, Ruling};
use crate::entry::{Entry, Place, Source, Verdict};
use crate::json::{Key, Node};
use crate::problem::{Code, Problem};
use crate::release::RELEASES;

/// `availableModels` and `deniedModels`.
struct Policy<'a> {
    settings: &'a Settings,
    available: Option<Vec<&'a str>>,
    denied: Vec<&'a str>,
    exact: bool,
}

fn is_alias(name: &str) -> bool {
    RELEASES.model_aliases.contains_key(name)
}

/// `claude-opus-4` is extended by `claude-opus-4-7`, and so is `opus-4`.
fn extends(id: &str, entry: &str) -> bool {
    let rest = id.strip_prefix(entry).or_else(|| id.strip_prefix("claude-")?.strip_prefix(entry));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['-', '[', '@']))
}

impl Policy<'_> {
    fn id_of(&self, name: &str) -> String {
        let (alias, suffix) = name.strip_suffix("[1m]").map_or((name, ""), |alias| (alias, "[1m]"));
        let alias = if alias == "opusplan" { "sonnet" } else { alias };
        let Some(usual) = RELEASES.model_aliases.get(alias) else { return name.to_owned() };
        let pinned = self.settings.environment.get(&format!("ANTHROPIC_DEFAULT_{}_MODEL", alias.to_uppercase()));
        [pinned.map_or(usual, |variable| &variable.value), suffix].concat()
    }

    fn is_denied(&self, id: &str) -> bool {
        self.denied.iter().any(|entry| if is_alias(entry) { id.contains(entry) } else { extends(id, entry) })
    }

    fn is_available(&self, id: &str) -> bool {
        let Some(entries) = &self.available else { return true };
        // A family's name allows all its models, unless the list also names some of them.
        let is_narrowed = |family: &str| entries.iter().any(|entry| !is_alias(entry) && entry.contains(family));
        entries.iter().any(|entry| match is_alias(entry) {
            true => id.contains(entry) && !is_narrowed(entry),
            false if self.exact => id == *entry,
            false => extends(id, entry),
        })
    }

    /// The model that `name` leads to, if the policy lets it.
    fn admit(&self, name: &str) -> Option<String> {
        let id = self.id_of(name);
        let allows = |id: &str| self.is_available(id) && !self.is_denied(id);
        if allows(&id) {
            return Some(id);
        }
        // An alias steps down to the newest listed model of its family.
        let listed =
            self.available.iter().flatten().filter(|entry| is_alias(name) && !is_alias(entry) && entry.contains(name));
        listed.filter(|entry| allows(entry)).max().map(|entry| (*entry).to_owned())
    }

    fn default_model(&self) -> Option<String> {
        let chosen =
            self.settings.environment.get("ANTHROPIC_DEFAULT_MODEL").and_then(|variable| self.admit(&variable.value));
        let usual = chosen.unwrap_or_else(|| self.id_of(&RELEASES.default_model));
        let listed = self.available.iter().flatten();
        let binds = (self.exact || self.settings.is_on("enforceAvailableModels")) && listed.clone().next().is_some();
        if !self.is_denied(&usual) && (!binds || self.is_available(&usual)) {
            return Some(usual);
        }
        let others = RELEASES.model_aliases.keys().filter(|_| !binds).map(|alias| self.id_of(alias));
        listed.filter_map(|entry| self.admit(entry)).chain(others).find(|id| !self.is_denied(id))
    }
}

impl Settings {
    /// `of_agent` is the model of the agent that runs the main thread.
    pub fn apply_model(&mut self, of_agent: Option<Claim>) {
        let list = |key| self.get(key).map(|node| node.strings().map(str::trim).collect::<Vec<_>>());
        let policy = Policy {
            settings: self,
            available: list("availableModels"),
            denied: list("deniedModels").unwrap_or_default(),
            exact: self.get("availableModelsMatch").and_then(Node::as_str) == Some("exact"),
        };
        let rivals: Vec<_> = [self.flag_claim("--model"), of_agent, self.variable_claim("ANTHROPIC_MODEL")]
            .into_iter()
            .flatten()
            .collect();
        let wanted = rivals.first().cloned().or_else(|| self.key_claim("model"));
        let name = wanted
            .as_ref()
            .and_then(|claim| claim.value.as_str())
            .map(str::trim)
            .filter(|name| !matches!(*name, "" | "default"));
        let admitted = name.and_then(|name| policy.admit(name));
        let list_name = if name.is_some_and(|name| policy.is_denied(&policy.id_of(name))) {
            "deniedModels"
        } else {
            "availableModels"
        };
        self.model = admitted.clone().or_else(|| policy.default_model());

        let key = Key::dotted("model");
        if let [winner, others @ ..] = &rivals[..] {
            self.rule_for(&key, winner, others, "");
        }
        let (Some(name), None, Some(wanted), Some(fallback)) = (name, admitted, &wanted, self.model.clone()) else {
            if let (None, Some(claim)) = (&wanted, self.variable_claim("ANTHROPIC_DEFAULT_MODEL")) {
                let entry = claim
                    .entry(Verdict::effective(format!("{} applies while nothing else names a model.", claim.phrase)));
                self.rulings.insert(key, Ruling { value: claim.value, outside: vec![entry] });
            }
            return;
        };
        let rule = self.key_claim(list_name).map_or_else(String::new, |claim| claim.phrase);
        let blocked = Verdict::ignored(
            "not allowed",
            format!("{rule} rules out `{name}`, so the launch uses the default model."),
        );
        let mut outside = self.rulings.shift_remove(&key).map(|ruling| ruling.outside).unwrap_or_default();
        match (outside.first_mut(), self.acting.get("model")) {
            (Some(entry), _) => {
                self.launch_problems.push(Problem::new(Code::ModelBlocked, wanted.place.clone(), &blocked.reason));
                entry.verdict = blocked;
            }
            (None, Some(node)) => self.fates.mark(node.origin, Fate::problem(Code::ModelBlocked, blocked)),
            (None, None) => {}
        }
        let default = Verdict::effective("The default takes the place of a model that is not allowed.");
        outside.push(Entry::new(Source::Default, fallback.as_str(), Place::default(), default));
        self.rulings.insert(key, Ruling { value: fallback.into(), outside });
    }
}
