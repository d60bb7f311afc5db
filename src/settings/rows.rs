//! The settings as people think of them: one row for each key, with every entry that was written for it.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::Settings;
use super::file::{Absence, SettingsFile};
use super::merge::drop_repeats;
use crate::catalog::{ALIASES, CATALOG, Facts, KEYS, Kind, Merge, canonical, name_of};
use crate::collections::IndexMap;
use crate::entry::{Entry, Place, Scope, Source, Status, Subject, SubjectKind, Verdict};
use crate::json::{Key, Node, printed};
use crate::wording::{count, shortened};

const UNKNOWN_CATEGORY: &str = "Not settings keys";

pub fn key_subject(key: &Key) -> Subject {
    Subject::new(SubjectKind::Key, canonical(key))
}

/// One file's value of a row's key.
#[derive(Clone)]
pub struct Written<'a> {
    /// As the file spells it.
    pub key: Key,
    pub file: &'a SettingsFile,
    pub node: &'a Node,
}

/// What one scope does for a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Wins,
    Adds,
    Unknown,
    Ignored,
    Overridden,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SettingRow {
    pub subject: Subject,
    pub key: String,
    pub category: &'static str,
    pub description: Option<&'static str>,
    /// In effect; the default if nothing else is.
    pub value: Option<Value>,
    /// `value` in a few characters.
    pub summary: String,
    pub is_default: bool,
    pub marks: BTreeMap<Scope, Mark>,
    /// How many of its entries have each status. Empty for a key that nobody sets.
    pub counts: BTreeMap<Status, usize>,
    /// Strongest first, with a list's items one by one.
    pub entries: Vec<Entry>,
}

/// The part of a row that a plain list shows.
pub struct Listing {
    pub key: String,
    pub category: &'static str,
    pub entries: Vec<Entry>,
}

impl From<SettingRow> for Listing {
    fn from(SettingRow { key, category, entries, .. }: SettingRow) -> Self {
        Self { key, category, entries }
    }
}

fn has_rows_inside(key: &Key, node: &Node) -> bool {
    if !node.is_map() || node.is_empty() {
        return false;
    }
    let facts = Facts::of(&canonical(key));
    let is_whole = |merge| matches!(merge, Some(Merge::Replace | Merge::ReplaceBetweenScopes));
    let in_whole_entries =
        || Facts::of(&canonical(&key.parent())).shape.is_some_and(|map| map.merge == Some(Merge::ReplaceEntries));
    key.is_under("pluginConfigs")
        || facts.shape.is_some_and(|shape| {
            matches!(shape.body().kind, Kind::Object | Kind::Map) && !is_whole(shape.merge) && !in_whole_entries()
        })
}

/// The rows at or below `key` in one file.
pub(super) fn written_rows<'a>(file: &'a SettingsFile, key: Key, node: &'a Node, rows: &mut Vec<Written<'a>>) {
    if key.is_empty() || has_rows_inside(&key, node) {
        node.members().for_each(|(name, member)| written_rows(file, key.child(name), member, rows));
    } else {
        rows.push(Written { key, file, node });
    }
}

/// The key of the row that a part of a file shows in.
pub(super) fn row_key(file: &SettingsFile, key: &Key) -> Key {
    let is_row = |prefix: &Key| file.written.at(prefix).is_none_or(|node| !has_rows_inside(prefix, node));
    (1..key.len()).map(|length| key.prefix(length)).find(is_row).unwrap_or_else(|| key.clone())
}

fn summary(key: &Key, value: &Value) -> String {
    match value {
        Value::Array(items) if key.is_under("hooks") => count(items.len(), "group"),
        Value::Array(items) if items.len() > 20 || value.to_string().len() > 40 => {
            count(items.len(), if matches!(key.name(), "allow" | "ask" | "deny") { "rule" } else { "item" })
        }
        Value::String(text) if text == crate::secrets::MASK => printed(value),
        _ => shortened(&value.to_string(), 120),
    }
}

impl Settings {
    /// What each file says, by canonical key and strongest first.
    pub fn written(&self) -> IndexMap<Key, Vec<Written<'_>>> {
        let mut all = Vec::new();
        for file in self.files().rev() {
            written_rows(file, Key::default(), &file.written, &mut all);
        }
        let mut by_key: IndexMap<Key, Vec<_>> = IndexMap::default();
        for written in all {
            by_key.entry(canonical(&written.key)).or_default().push(written);
        }
        by_key
    }

    /// Each file's value of any key, a whole section included, strongest first.
    pub fn holders(&self, key: &Key) -> Vec<Written<'_>> {
        let key = canonical(key);
        let older = crate::catalog::option_name(&key)
            .map(|name| crate::catalog::option_key(crate::catalog::OLDER_PLUGIN_ID, name));
        let aliases = ALIASES.iter().filter(|(_, real)| key.first().is_some_and(|first| first == real));
        let aliases =
            aliases.map(|(alias, _)| Key::of([*alias].into_iter().chain(key[1..].iter().map(String::as_str))));
        let spellings: Vec<_> = [key.clone()].into_iter().chain(older).chain(aliases).collect();
        let pairs = self.files().rev().flat_map(|file| spellings.iter().map(move |key| (file, key)));
        pairs.filter_map(|(file, key)| Some(Written { key: key.clone(), file, node: file.written.at(key)? })).collect()
    }

    /// The verdict on the part of `file` at `key`: its own, or that of what holds it.
    pub fn verdict_at(&self, file: &SettingsFile, key: &[String]) -> Verdict {
        let along = (1..=key.len()).filter_map(|length| self.fates.get(file.written.at(&key[..length])?.origin));
        let own = along.map(|fate| &fate.verdict).min_by_key(|verdict| verdict.acts());
        let env_applied = file.absence == Some(Absence::Moved) && key.first().is_some_and(|first| first == "env");
        let is_cause = file.absence.is_none() && own.is_some_and(|verdict| verdict.status == Status::Rejected);
        let whole = file.verdict().filter(|_| !env_applied && !is_cause);
        let mut verdict = whole.or_else(|| own.cloned()).unwrap_or_else(|| Verdict::effective(""));
        // The fate is that of the top-level key; the reader asked about this one.
        let asked = (verdict.tag == "wrong scope").then(|| Key::of(key));
        if let Some(key) = asked.filter(|key| !Facts::of(key).scopes().contains(&file.scope)) {
            verdict.reason = super::wrong_scope_reason(&key, file.scope);
        }
        verdict
    }

    pub fn entries_of(&self, written: &Written<'_>) -> Vec<Entry> {
        let Written { key, file, node } = written;
        let entry = |node: &Node, verdict| {
            Entry::new(file.scope, self.site.shown(key.name(), node.to_value()), self.place(node.origin), verdict)
        };
        let verdict = self.verdict_at(file, key);
        if node.items().is_empty() {
            return vec![entry(node, verdict)];
        }
        let item_verdict = |item: &Node| {
            self.fates.get(item.origin).filter(|_| verdict.acts()).map_or(&verdict, |fate| &fate.verdict).clone()
        };
        node.items().iter().map(|item| entry(item, item_verdict(item))).collect()
    }

    /// The value that acts, unmasked. It leaves defaults out.
    pub fn in_effect(&self, key: &Key) -> Option<Value> {
        if let Some(ruling) = self.rulings.get(key) {
            return Some(ruling.value.clone());
        }
        if let [env, name] = &key[..]
            && env == "env"
        {
            return self.environment.cascade(name).last().map(|variable| variable.value.as_str().into());
        }
        let mut node = self.acting.at(key).filter(|node| self.fates.acts(node.origin))?.clone();
        node.retain(&|part| self.fates.acts(part.origin));
        fn tidy(node: &mut Node) {
            node.items_mut().into_iter().for_each(drop_repeats);
            node.members_mut().into_iter().flat_map(|members| members.values_mut()).for_each(tidy);
        }
        tidy(&mut node);
        let mut value = node.to_value();
        for (ruled, ruling) in self.rulings.iter().filter(|(ruled, _)| ruled.parent() == *key) {
            if let Some(member) = value.get_mut(ruled.name()) {
                *member = ruling.value.clone();
            }
        }
        Some(value)
    }

    /// The shell's and `~/.claude.json`'s values of an `env` key.
    fn variable_entries(&self, key: &Key) -> Vec<Entry> {
        let cascade = if key.len() == 2 && key.is_under("env") { self.environment.cascade(key.name()) } else { &[] };
        let outside = cascade.iter().enumerate().rev().filter(|(_, variable)| variable.source.scope().is_none());
        let entry = |(index, variable): (usize, &super::Variable)| {
            let verdict = match cascade.last().filter(|_| index + 1 < cascade.len()) {
                Some(winner) => {
                    Verdict::overridden(format!("The value at `{}` wins.", self.variable_place(key.name(), winner)))
                }
                None => Verdict::effective(""),
            };
            Entry::new(variable.source, variable.value.as_str(), self.variable_place(key.name(), variable), verdict)
        };
        outside.map(entry).collect()
    }

    /// Every entry for a key, strongest first: those that somebody gave, and the defaults of its ruling.
    fn entries(&self, key: &Key, written: &[Written<'_>]) -> (Vec<Entry>, Vec<Entry>) {
        let shown = |entry: &Entry| Entry { value: self.site.shown(key.name(), entry.value.clone()), ..entry.clone() };
        let outside = self.rulings.get(key).into_iter().flat_map(|ruling| &ruling.outside);
        let (defaults, mut given): (Vec<_>, Vec<_>) =
            outside.map(shown).partition(|entry| entry.scope == Source::Default);
        given.extend(written.iter().flat_map(|written| self.entries_of(written)));
        given.extend(self.variable_entries(key).iter().map(shown));
        (given, defaults)
    }

    pub fn row(&self, key: &Key, written: &[Written<'_>]) -> SettingRow {
        let facts = Facts::of(key);
        let (mut entries, defaults) = self.entries(key, written);
        let adds = written.iter().any(|written| written.node.is_list())
            && facts.shape.is_some_and(|shape| shape.merge != Some(Merge::Replace));
        let (mut marks, mut counts) = (BTreeMap::new(), BTreeMap::new());
        for entry in &entries {
            *counts.entry(entry.verdict.status).or_insert(0) += 1;
            let mark = match entry.verdict.status {
                Status::Effective if adds => Mark::Adds,
                Status::Effective => Mark::Wins,
                Status::Overridden => Mark::Overridden,
                Status::Unknown => Mark::Unknown,
                Status::Ignored | Status::Rejected => Mark::Ignored,
            };
            if let Some(scope) = entry.scope.scope() {
                marks.entry(scope).and_modify(|known: &mut Mark| *known = mark.min(*known)).or_insert(mark);
            }
        }

        let acts = entries.iter().any(|entry| entry.verdict.acts());
        // The sandbox's rule lists act under other names.
        let renamed = || {
            written
                .iter()
                .find(|written| acts && self.verdict_at(written.file, &written.key).acts())
                .map(|written| written.node.to_value())
        };
        let in_effect = self
            .in_effect(key)
            .filter(|value| acts || value.as_array().is_none_or(|_| written.iter().all(|w| w.node.items().is_empty())))
            .or_else(renamed);
        let default = facts.shape.and_then(|shape| shape.default.clone());
        let is_default = !acts && (in_effect.is_none() || in_effect == default || !defaults.is_empty());
        let value = in_effect.or(default).map(|value| self.site.shown(key.name(), value));
        if let Some(value) = value.as_ref().filter(|_| !acts && defaults.is_empty()) {
            let reason = if is_default { "" } else { "Claude Code derives this value from another entry." };
            entries.push(Entry::new(Source::Default, value.clone(), Place::default(), Verdict::effective(reason)));
        }
        entries.extend(defaults);
        SettingRow {
            subject: key_subject(key),
            key: name_of(key),
            category: facts.category().unwrap_or(UNKNOWN_CATEGORY),
            description: facts.description().filter(|_| facts.shape.is_some() || key.is_under("pluginConfigs")),
            summary: value.as_ref().map_or_else(|| "not set".to_owned(), |value| summary(key, value)),
            value,
            is_default,
            marks,
            counts,
            entries,
        }
    }

    /// The keys that something sets, and with `all` every other known key too, by category.
    pub fn keys(&self, all: bool) -> IndexMap<Key, Vec<Written<'_>>> {
        let mut keys = self.written();
        let ruled =
            self.rulings.iter().filter(|(_, ruling)| ruling.outside.iter().any(|entry| entry.scope != Source::Default));
        let variables = self
            .environment
            .names()
            .filter(|name| self.environment.cascade(name).iter().any(|v| v.source == Source::GlobalConfig));
        let known = if all { &KEYS[..] } else { &[] };
        let known = known.iter().filter(|(_, shape)| !shape.is_section() && shape.alias_of.is_none());
        for key in ruled
            .map(|(key, _)| key.clone())
            .chain(variables.map(|name| Key::of(["env", name])))
            .chain(known.map(|(key, _)| key.clone()))
        {
            keys.entry(key).or_default();
        }
        keys.sort_by_cached_key(|key, _| {
            let category =
                Facts::of(key).category().and_then(|name| CATALOG.categories.iter().position(|known| *known == name));
            (category.unwrap_or(usize::MAX), crate::catalog::option_name(key).is_none(), key.to_string().to_lowercase())
        });
        keys
    }

    pub fn rows(&self, all: bool) -> Vec<SettingRow> {
        self.keys(all).iter().map(|(key, written)| self.row(key, written)).collect()
    }

    /// As `rows(false)`, without the defaults and without working out what each key adds up to.
    pub fn listings(&self) -> Vec<Listing> {
        let listing = |(key, written): (&Key, &Vec<Written<'_>>)| Listing {
            key: name_of(key),
            category: Facts::of(key).category().unwrap_or(UNKNOWN_CATEGORY),
            entries: self.entries(key, written).0,
        };
        self.keys(false).iter().map(listing).collect()
    }
}
