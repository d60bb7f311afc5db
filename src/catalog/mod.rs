//! The facts about each key, from `schemas/catalog.json`.

mod describe;
mod part;
mod pattern;
mod schema;
mod shape;
mod suggest;

use std::sync::LazyLock;

pub use part::Part;
pub use pattern::Pattern;
pub use schema::json_schema;
pub use shape::*;
pub use suggest::{Suggestion, suggest};

use crate::entry::Scope;
use crate::json::Key;

pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    // `build.rs` writes it.
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/catalog.json")))
        .expect("schemas/catalog.json fits its format")
});

/// The ids of the built-in plugin that loads AGENTS.md.
pub const NEWER_PLUGIN_ID: &str = "cc-plugin-agents-md@builtin";
pub const OLDER_PLUGIN_ID: &str = "agents-md@builtin";

/// Where an option of the built-in plugin is really written.
pub fn option_key(plugin_id: &str, option: &str) -> Key {
    Key::of(["pluginConfigs", plugin_id, "options", option])
}

/// The short name of the built-in plugin's option that `key` is the long path of.
pub fn option_name(key: &Key) -> Option<&'static str> {
    match &key[..] {
        [configs, id, options, name]
            if configs == "pluginConfigs"
                && options == "options"
                && [NEWER_PLUGIN_ID, OLDER_PLUGIN_ID].contains(&&**id) =>
        {
            CATALOG.plugin_options.get_key_value(name.as_str()).map(|(name, _)| *name)
        }
        _ => None,
    }
}

/// The one name of a key that has several: aliases are renamed, and the plugin's options go under the newer id.
pub fn canonical(key: &Key) -> Key {
    if let Some(option) = option_name(key) {
        return option_key(NEWER_PLUGIN_ID, option);
    }
    match key.first().and_then(|first| CATALOG.settings.members.get(first.as_str())?.alias_of) {
        Some(real) => Key::of([real].into_iter().chain(key[1..].iter().map(String::as_str))),
        None => key.clone(),
    }
}

/// A key as people type it, where `instructionFiles` stands for its long path.
pub fn key_named(name: &str) -> Result<Key, String> {
    if CATALOG.plugin_options.contains_key(name) { Ok(option_key(NEWER_PLUGIN_ID, name)) } else { name.parse() }
}

/// The inverse of `key_named`.
pub fn name_of(key: &Key) -> String {
    match option_name(key) {
        Some(option) => option.to_owned(),
        None if key.len() == 1 && CATALOG.plugin_options.contains_key(key.name()) => format!("\"{key}\""),
        None => key.to_string(),
    }
}

impl crate::release::Release {
    /// Whether it may have keys and choices that the catalogue has not heard of.
    pub fn is_newer_than_known(&self) -> bool {
        *self > CATALOG.release
    }
}

impl Shape {
    /// The shape that holds the type and its bounds.
    pub fn body(&'static self) -> &'static Self {
        self.reference.map_or(self, |name| &CATALOG.shapes[name])
    }

    pub fn part(&'static self, name: &str) -> Option<&'static Self> {
        let body = self.body();
        match body.kind {
            Kind::Object => body.members.get(name).map(|part| &**part),
            Kind::List | Kind::Map => body.items.as_deref(),
            Kind::Union => body.any_of.iter().find_map(|alternative| alternative.part(name)),
            _ => None,
        }
    }

    pub fn named_members(&'static self) -> impl Iterator<Item = (&'static str, &'static Self)> {
        self.body().members.iter().map(|(name, member)| (*name, &**member))
    }

    /// Whether it only groups other keys, as `permissions` does.
    pub fn is_section(&'static self) -> bool {
        self.body().members.values().any(|member| member.description.is_some())
    }
}

/// The shapes along a key's path, as far as the catalogue knows them.
pub struct Facts {
    chain: Vec<&'static Shape>,
    /// The key's own shape.
    pub shape: Option<&'static Shape>,
}

impl Facts {
    pub fn of(key: &Key) -> Self {
        let mut chain: Vec<&'static Shape> = Vec::new();
        for name in key.iter() {
            let Some(part) = chain.last().copied().unwrap_or(&CATALOG.settings).part(name) else { break };
            chain.push(part);
        }
        let option = option_name(key).map(|name| &CATALOG.plugin_options[name]);
        let shape = option.or_else(|| chain.last().copied().filter(|_| chain.len() == key.len()));
        chain.extend(option);
        Self { chain, shape }
    }

    fn inherited<T>(&self, fact: impl Fn(&'static Shape) -> Option<T>) -> Option<T> {
        self.chain.iter().rev().find_map(|shape| fact(shape))
    }

    pub fn description(&self) -> Option<&'static str> {
        self.inherited(|shape| shape.description.as_deref())
    }

    pub fn category(&self) -> Option<&'static str> {
        self.inherited(|shape| shape.category)
    }

    pub fn applies(&self) -> Applies {
        self.inherited(|shape| shape.applies).unwrap_or_default()
    }

    pub fn runs_a_command(&self) -> bool {
        self.chain.iter().any(|shape| shape.runs)
    }

    /// The scopes in which the key can act, with some value and in some launch.
    pub fn scopes(&self) -> Vec<Scope> {
        let works = |shape: &Shape, scope: &Scope| {
            let always =
                |limit: &Limit| limit.values.is_empty() && limit.when.is_none() && limit.scopes.contains(scope);
            shape.scopes.as_ref().is_none_or(|scopes| scopes.contains(scope)) && !shape.limits.iter().any(always)
        };
        Scope::ALL.into_iter().filter(|scope| self.chain.iter().all(|shape| works(shape, scope))).collect()
    }
}

type Keys = Vec<(Key, &'static Shape)>;

fn described_keys(is_wanted: fn(&Part) -> bool) -> Keys {
    fn collect(parent: &Key, shape: &'static Shape, is_wanted: fn(&Part) -> bool, keys: &mut Keys) {
        for (name, member) in &shape.body().members {
            if is_wanted(member) && member.description.is_some() {
                keys.push((parent.child(name), member));
                collect(&parent.child(name), member, is_wanted, keys);
            }
        }
    }
    let options = CATALOG.plugin_options.iter();
    let mut keys = options.map(|(name, shape)| (option_key(NEWER_PLUGIN_ID, name), shape)).collect();
    collect(&Key::default(), &CATALOG.settings, is_wanted, &mut keys);
    keys
}

/// Every described key, sections included, in the catalogue's order.
pub static KEYS: LazyLock<Keys> = LazyLock::new(|| described_keys(|_| true));

/// Among these are all that a flag, a variable or another key can beat.
pub static RIVALLED_KEYS: LazyLock<Keys> = LazyLock::new(|| described_keys(|part| part.may_have("beatenBy")));

/// The other names of top-level keys, each with its real one.
pub static ALIASES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let candidates = CATALOG.settings.members.iter().filter(|(_, part)| part.may_have("aliasOf"));
    candidates.filter_map(|(name, shape)| Some((*name, shape.alias_of?))).collect()
});
