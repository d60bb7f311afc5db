//! The key that was meant by one that Claude Code does not know.

use super::{CATALOG, Facts, KEYS, NEWER_PLUGIN_ID, OLDER_PLUGIN_ID, Stray, option_key};
use crate::json::Key;
use crate::wording::nearest;

#[derive(Debug)]
pub enum Suggestion {
    /// The right place, the wrong spelling or letter case.
    Spelling(Key),
    /// `"permissions.deny"` as one name.
    Dotted(Key),
    /// The right name at the wrong depth.
    Nesting(Key),
    Stray(&'static Stray),
}

impl Suggestion {
    pub fn meant(&self) -> Option<Key> {
        match self {
            Self::Spelling(key) | Self::Dotted(key) | Self::Nesting(key) => Some(key.clone()),
            Self::Stray(stray) => stray.meant.and_then(|name| super::key_named(name).ok()),
        }
    }
}

/// `fits` says whether the written value would do for a candidate; it keeps common words from matching by chance.
pub fn suggest(key: &Key, fits: impl Fn(&Key) -> bool) -> Option<Suggestion> {
    let (parent, name) = (key.parent(), key.name());
    if let Some(stray) = CATALOG.strays.get(key.to_string().as_str()) {
        return Some(Suggestion::Stray(stray));
    }
    let is_under_plugin = |id: &&str| key.len() > 2 && key[1] == *id;
    if let Some(option) = nearest(name, CATALOG.plugin_options.keys().copied()) {
        let id = [OLDER_PLUGIN_ID].into_iter().find(is_under_plugin).unwrap_or(NEWER_PLUGIN_ID);
        let meant = option_key(id, option);
        return Some(if meant.parent() == parent { Suggestion::Spelling(meant) } else { Suggestion::Nesting(meant) });
    }
    let undotted = Key::of(parent.iter().map(String::as_str).chain(name.split('.')));
    if name.contains('.') && Facts::of(&undotted).shape.is_some() {
        return Some(Suggestion::Dotted(undotted));
    }
    let siblings = if parent.is_empty() { Some(&CATALOG.settings) } else { Facts::of(&parent).shape };
    if let Some(sibling) = siblings.and_then(|shape| nearest(name, shape.body().members.keys().copied())) {
        return Some(Suggestion::Spelling(parent.child(sibling)));
    }
    // `defaultMode` is one letter from the stray `defaultModel`, and is still the real key at the wrong depth.
    let is_a_real_name = KEYS.iter().any(|(known, _)| known.name() == name);
    let may_be_stray = (parent.is_empty() || parent.is("permissions")) && !is_a_real_name;
    if let Some(stray) = nearest(name, CATALOG.strays.keys().copied()).filter(|_| may_be_stray) {
        return Some(Suggestion::Stray(&CATALOG.strays[stray]));
    }
    if parent.is_empty() && is_variable_name(name) {
        return Some(Suggestion::Nesting(Key::of(["env", name])));
    }
    let namesakes = || KEYS.iter().map(|(known, _)| known).filter(|known| known.name().eq_ignore_ascii_case(name));
    // `enabled` is a member of many objects, so it says nothing about which was meant.
    let is_distinctive =
        name.len() > 8 || ["allow", "deny", "ask"].contains(&name) || namesakes().any(|key| key.len() == 1);
    let closeness = |known: &&Key| (known.first() != parent.first(), known.len(), !known.is_under("permissions"));
    let meant = namesakes().filter(|known| is_distinctive && fits(known)).min_by_key(closeness);
    meant.cloned().map(Suggestion::Nesting)
}

fn is_variable_name(name: &str) -> bool {
    name.trim_matches('_').contains('_')
        && name
            .chars()
            .all(|character| character.is_ascii_uppercase() || character.is_ascii_digit() || character == '_')
}
