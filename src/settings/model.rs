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
    /// In lower case, like `denied`.
    available: Option<Vec<String>>,
    denied: Vec<String>,
    exact: bool,
}

const LONG_CONTEXT: &str = "[1m]";
/// Retired models, in whose place Claude Code takes the newest Opus.
const RETIRED: [&str; 4] = ["claude-opus-4-0", "claude-opus-4-20250514", "claude-opus-4-1", "claude-opus-4-1-20250805"];
/// Entries that allow a generation of models, and are not taken for the retired model of that name.
const GENERATIONS: [&str; 2] = ["claude-opus-4", "claude-sonnet-4"];

/// A name as the lists compare it.
fn plain(name: &str) -> String {
    name.trim().to_lowercase().trim_end_matches(LONG_CONTEXT).to_owned()
}

/// `claude-sonnet-4-5` for `claude-sonnet-4-5-20250929`.
fn undated(id: &str) -> &str {
    let is_date = |part: &str| part.len() == 8 && part.bytes().all(|digit| digit.is_ascii_digit());
    id.rsplit_once('-').filter(|(_, last)| is_date(last)).map_or(id, |(name, _)| name)
}

fn is_alias(name: &str) -> bool {
    RELEASES.model_aliases.contains_key(name)
}

/// The family whose newest model a launch starts with, for a name that is neither a family's nor a model's.
fn family_behind(name: &str) -> Option<&'static str> {
    match name {
        "opusplan" => Some("sonnet"),
        "best" => Some("opus"),
        _ => None,
    }
}

/// `claude-opus-4` is extended by `claude-opus-4-7`, and so is `opus-4`.
fn extends(id: &str, entry: &str) -> bool {
    let rest = id.strip_prefix(entry).or_else(|| id.strip_prefix("claude-")?.strip_prefix(entry));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['-', '[', '@']))
}

/// The models of the family that `name` is the alias of, newest first.
fn models_of(name: &str) -> impl Iterator<Item = &'static String> + Clone + use<> {
    RELEASES.model_aliases.get(name).into_iter().flatten()
}

/// `id`, with `[1m]` if `name` asks for that and it makes a difference.
fn with_context(id: &str, name: &str) -> String {
    let plain_id = plain(id);
    let needs_no_suffix = |known: &String| {
        known == undated(&plain_id)
            && !RELEASES.long_context_on_request.contains(known)
            && !RELEASES.long_context_never.contains(known)
    };
    let bare = id.strip_suffix(LONG_CONTEXT).unwrap_or(id);
    if RELEASES.model_aliases.values().flatten().any(needs_no_suffix) {
        bare.to_owned()
    } else if name.to_lowercase().ends_with(LONG_CONTEXT) && !id.to_lowercase().ends_with(LONG_CONTEXT) {
        [id, LONG_CONTEXT].concat()
    } else {
        id.to_owned()
    }
}

impl Policy<'_> {
    fn id_of(&self, name: &str) -> String {
        let settings = self.settings;
        let remaps = settings.cloud_provider().is_none()
            && !settings.environment.is_on("CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP");
        let plain = plain(name);
        let family = match plain.as_str() {
            retired if remaps && RETIRED.contains(&retired) => "opus",
            other => family_behind(other).unwrap_or(other),
        };
        with_context(models_of(family).next().map_or(name, |newest| self.pinned(family).unwrap_or(newest)), name)
    }

    fn pinned(&self, family: &str) -> Option<&str> {
        Some(&self.settings.environment.get(&format!("ANTHROPIC_DEFAULT_{}_MODEL", family.to_uppercase()))?.value)
    }

    fn is_denied(&self, id: &str) -> bool {
        let id = plain(id);
        self.denied.iter().any(|entry| if is_alias(entry) { id.contains(entry) } else { extends(&id, entry) })
    }

    fn is_available(&self, id: &str) -> bool {
        let (Some(entries), id) = (&self.available, plain(id)) else { return true };
        // A family's name allows all its models, unless the list also names some of them.
        let names_models = |entry: &&String| !is_alias(entry) && family_behind(entry).is_none();
        let is_narrowed = |family: &str| entries.iter().filter(names_models).any(|entry| entry.contains(family));
        entries.iter().any(|entry| match is_alias(entry) {
            true => id.contains(entry) && !is_narrowed(entry),
            false if family_behind(entry).is_some() => !self.exact && id == self.id_of(entry),
            false if self.exact => {
                [&id[..], undated(&id)].iter().any(|id| id == entry || id.strip_prefix("claude-") == Some(entry))
            }
            false => extends(&id, entry),
        })
    }

    fn allows(&self, id: &str) -> bool {
        self.is_available(id) && !self.is_denied(id)
    }

    /// The model that `name` stands for, if the policy lets it.
    fn admit_as_named(&self, name: &str) -> Option<String> {
        // A retired model that is listed brings its successor along, unless the list is exact.
        let is_brought = !self.exact && RETIRED.contains(&plain(name).as_str()) && self.is_available(name);
        Some(self.id_of(name)).filter(|id| (is_brought || self.is_available(id)) && !self.is_denied(id))
    }

    /// The model that `name` leads to, if the policy lets it.
    fn admit(&self, name: &str) -> Option<String> {
        if let Some(id) = self.admit_as_named(name) {
            return Some(id);
        }
        // A family's alias steps down to the newest model that is allowed. A newer release may know more of them.
        let family = plain(name);
        let allows = |id: &&String| self.allows(id);
        let may_know_more = is_alias(&family) && self.settings.site.release.is_newer_than_known();
        let listed = self.available.iter().flatten().filter(|entry| !is_alias(entry) && entry.contains(&family));
        let older =
            models_of(&family).find(allows).or_else(|| listed.filter(|_| may_know_more).filter(allows).max())?;
        Some(if RELEASES.long_context_never.contains(older) { older.clone() } else { with_context(older, name) })
    }

    /// The model that an entry of `availableModels` offers as the default.
    fn offered_by(&self, entry: &str) -> Option<String> {
        let entry = entry.trim().to_lowercase();
        // Any word before a number is taken for a family of Claude's, even in `gpt-4`.
        let is_short = entry.split_once('-').is_some_and(|(word, rest)| {
            let is_word = word != "claude" && word.bytes().all(|letter| letter.is_ascii_lowercase());
            is_alias(word) || (is_word && rest.starts_with(|first: char| first.is_ascii_digit()))
        });
        let name = if is_short { format!("claude-{entry}") } else { entry };
        let names_a_model = match name.starts_with("claude-") {
            true => self.exact || !GENERATIONS.contains(&name.as_str()),
            false => {
                self.id_of(&name) != name || name.contains("anthropic.") || self.settings.cloud_provider().is_some()
            }
        };
        self.admit_as_named(&name).filter(|_| names_a_model)
    }

    /// The first model that the lists allow, by the order of the families and then from the newest.
    fn first_allowed(&self, families: &[String]) -> Option<String> {
        let models = |family| std::iter::once(self.id_of(family)).chain(models_of(family).cloned());
        families.iter().flat_map(|family| models(family)).find(|id| self.allows(id))
    }

    fn default_model(&self) -> Option<String> {
        let (settings, families) = (self.settings, &RELEASES.default_models[..]);
        let chosen = settings.environment.get("ANTHROPIC_DEFAULT_MODEL").and_then(|named| self.admit(&named.value));
        let usual = chosen.unwrap_or_else(|| self.id_of(&families[0]));
        if self.allows(&usual) {
            return Some(usual);
        }

        let entries = self.available.as_deref().unwrap_or_default();
        let is_exact = self.exact && entries.iter().any(|entry| family_behind(entry).is_none() && entry != "default");
        // Only an exact list never gives way to a model that it leaves out.
        let past_the_list = |id: &str| (!is_exact && !self.is_denied(id)).then(|| id.to_owned());
        let listed = || settings.get("availableModels")?.strings().find_map(|entry| self.offered_by(entry));
        let former = RELEASES.former_default.as_str();
        if !entries.is_empty() && settings.is_on("enforceAvailableModels") {
            return (self.allows(former).then(|| former.to_owned()))
                .or_else(|| self.first_allowed(&families[..1]).filter(|_| !is_exact && self.is_available(&usual)))
                .or_else(listed)
                .or_else(|| past_the_list(former))
                .or_else(|| self.first_allowed(families));
        }
        // A list that is not enforced decides only once the former default, or a pinned one, is denied.
        match past_the_list(self.pinned(&families[0]).unwrap_or(former)) {
            Some(fallback) => past_the_list(&usual).or(Some(fallback)),
            None => self.first_allowed(families).or_else(listed).or_else(|| past_the_list(&usual)),
        }
    }
}

impl Settings {
    /// `of_agent` is the model of the agent that runs the main thread.
    pub fn apply_model(&mut self, of_agent: Option<Claim>) {
        let list = |key| self.get(key).map(|node| node.strings().map(plain).collect::<Vec<_>>());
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
