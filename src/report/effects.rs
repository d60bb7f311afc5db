//! What differs between two reports. Edits, policy drafts and releases are all described by this.

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::Report;
use super::inventory::{self, Active};
use crate::catalog::{Facts, Shape, name_of};
use crate::collections::{HashMap, IndexSet};
use crate::definitions::Definition;
use crate::entry::{Place, Scope, SubjectKind};
use crate::json::{Key, Node};
use crate::permissions::Behavior;
use crate::site::quoted;
use crate::wording::series;

/// A change of one of these can let a subagent or skill do more.
const GRANTING_FIELDS: [&str; 6] =
    ["tools", "disallowedTools", "allowed-tools", "permissionMode", "hooks", "mcpServers"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    Starts,
    Stops,
    Changes,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Effect {
    pub kind: SubjectKind,
    pub direction: Direction,
    /// The key, rule, file, hook or server.
    pub name: String,
    /// One sentence.
    pub text: String,
    #[serde(flatten)]
    pub place: Place,
    /// Claude may do something that it could not before, or something new runs.
    pub widens: bool,
    /// A deny or ask rule, a guard hook or a lock stops, and nothing takes its place.
    pub loses_protection: bool,
    /// "deny rule".
    #[serde(skip)]
    pub noun: String,
    /// The entry is a managed one.
    #[serde(skip)]
    pub is_managed: bool,
    /// The key whose value changes.
    #[serde(skip)]
    pub key: Option<Key>,
}

impl Effect {
    fn new(kind: SubjectKind, direction: Direction, name: String, text: String, place: Place) -> Self {
        Self {
            kind,
            direction,
            name,
            text,
            place,
            widens: false,
            loses_protection: false,
            noun: String::new(),
            is_managed: false,
            key: None,
        }
    }
}

/// Keys that are described by what they hold, one by one.
fn is_itemised(key: &Key) -> bool {
    key.is_under("hooks") || Behavior::ALL.iter().any(|behavior| key.is(behavior.key()))
}

/// Anything that touches what may run, or where data goes, is taken to widen unless it plainly tightens.
fn value_widens(key: &Key, after: Option<&Value>) -> bool {
    let facts = Facts::of(key);
    if let (Some(strict), Some(after)) = (facts.shape.and_then(Shape::strict_value), after) {
        return after != strict
            && !(key.is("permissions.defaultMode") && matches!(after.as_str(), Some("plan" | "dontAsk")));
    }
    let guarded = ["permissions", "sandbox", "autoMode", "enabledPlugins", "extraKnownMarketplaces", "disableAllHooks"];
    let starts = after.is_some() && (facts.runs_a_command() || key.is_under("env"));
    let is_restriction = facts.shape.is_some_and(|shape| shape.managed.invalid.is_some());
    starts || is_restriction || key.name().contains("Mcp") || guarded.iter().any(|section| key.is_under(section))
}

fn value_effects(before: &Report, after: &Report) -> Vec<Effect> {
    let (old, new) = (&before.settings, &after.settings);
    let mut keys: IndexSet<Key> = new.keys(false).into_keys().chain(old.keys(false).into_keys()).collect();
    keys.extend(new.rulings.keys().cloned());
    let effect = |key: Key| {
        let facts = Facts::of(&key);
        let value =
            |settings: &crate::settings::Settings| settings.in_effect(&key).or_else(|| facts.shape?.default.clone());
        let (from, to) = (value(old), value(new));
        let is_void = |value: &Option<Value>| value.as_ref().is_none_or(|value| *value == serde_json::json!({}));
        if from == to || (is_void(&from) && is_void(&to)) || (facts.shape.is_none() && !key.is_under("pluginConfigs")) {
            return None;
        }
        let name = name_of(&key);
        let text = match [&from, &to].map(|value| value.as_ref().map(|value| quoted(key.name(), value))) {
            [Some(from), Some(to)] if from != to => format!("`{name}` changes from {from} to {to}."),
            [Some(_), Some(_)] => format!("`{name}` changes."),
            [None, Some(to)] => format!("`{name}` becomes {to}."),
            [_, None] => format!("`{name}` is no longer set."),
        };
        let holder = |settings: &crate::settings::Settings| {
            let acting = settings
                .holders(&key)
                .into_iter()
                .find(|written| settings.verdict_at(written.file, &written.key).acts());
            acting.map(|written| settings.place(written.node.origin))
        };
        let place = holder(old).or_else(|| holder(new)).unwrap_or_default();
        let widens = value_widens(&key, to.as_ref());
        let is_strict = |value: &Value| facts.shape.and_then(Shape::strict_value) == Some(value);
        let was_locked = old.holders(&key).iter().any(|held| held.file.scope == Scope::Managed && held.file.loads())
            && from.as_ref().is_some_and(is_strict);
        let loses_protection =
            was_locked && widens && facts.shape.and_then(|shape| shape.default.as_ref()) != from.as_ref();
        Some(Effect {
            widens,
            loses_protection,
            key: Some(key),
            ..Effect::new(SubjectKind::Key, Direction::Changes, name, text, place)
        })
    };
    keys.into_iter().filter(|key| !is_itemised(key)).filter_map(effect).collect()
}

/// For a subagent, skill or style that loads before and after, under one name.
fn definition_effects(before: &Report, after: &Report) -> Vec<Effect> {
    fn acting(report: &Report) -> impl Iterator<Item = &Definition> {
        report.definitions().all.iter().filter(|definition| definition.verdict.acts() && definition.page.is_some())
    }
    let old: HashMap<_, _> = acting(before).map(|one| ((one.kind, &one.name, &one.place.file), one)).collect();
    let effect = |new: &Definition| {
        let old = old.get(&(new.kind, &new.name, &new.place.file))?;
        let value = |definition: &Definition, name| definition.field(name).map(Node::to_value);
        let names: IndexSet<_> = old.fields.members().chain(new.fields.members()).map(|(name, _)| name).collect();
        let fields: Vec<_> = names.into_iter().filter(|name| value(old, name) != value(new, name)).collect();
        let text_changes = old.page.as_ref()?.body() != new.page.as_ref()?.body();
        let parts = fields.iter().map(|name| format!("`{name}`")).chain(text_changes.then(|| "text".to_owned()));
        let parts = Some(series(parts, "and")).filter(|parts| !parts.is_empty())?;
        let text = format!("The {} `{}` changes its {parts}.", new.kind.noun(), new.name);
        Some(Effect {
            widens: fields.iter().any(|name| GRANTING_FIELDS.contains(name)),
            noun: new.kind.noun().to_owned(),
            ..Effect::new(new.subject().kind, Direction::Changes, new.name.clone(), text, new.place.clone())
        })
    };
    acting(after).filter_map(effect).collect()
}

pub fn diff(before: &Report, after: &Report) -> Vec<Effect> {
    let mut effects = Vec::new();
    let launch = match (before.refusal(), after.refusal()) {
        (None, Some(refusal)) => Some((Direction::Stops, refusal.message.clone(), refusal.place.clone())),
        (Some(refusal), None) => {
            Some((Direction::Starts, "Claude Code starts again.".to_owned(), refusal.place.clone()))
        }
        _ => None,
    };
    effects.extend(
        launch.map(|(direction, text, place)| {
            Effect::new(SubjectKind::Launch, direction, "launch".to_owned(), text, place)
        }),
    );
    effects.extend(value_effects(before, after));
    effects.extend(definition_effects(before, after));
    // Only these two reach into nested folders often enough to be worth a walk of the tree.
    let with_later = before.settings.agents_md.mode != after.settings.agents_md.mode
        || effects.iter().any(|effect| effect.key.as_ref().is_some_and(|key| key.is("claudeMdExcludes")));
    let (old, new) = (inventory::all(before, with_later), inventory::all(after, with_later));
    for (direction, these, others) in [(Direction::Stops, &old, &new), (Direction::Starts, &new, &old)] {
        let is_refilled = |item: &Active| {
            direction == Direction::Stops
                && item.kind == SubjectKind::Credential
                && new.values().any(|other| other.name == item.name)
        };
        effects.extend(
            these.iter().filter(|(identity, item)| !others.contains_key(*identity) && !is_refilled(item)).map(
                |(_, item)| {
                    let verb = if direction == Direction::Starts { &item.starts } else { item.stops };
                    let text = [&item.phrase(), " ", verb, "."].concat();
                    let is_unguarded = || {
                        item.rule.map_or(item.is_guard, |index| {
                            let rule = &before.permissions.rules[index];
                            rule.behavior != Behavior::Allow
                                && rule.verdict.acts()
                                && !after.permissions.still_restricts(rule)
                        })
                    };
                    let loses_protection = direction == Direction::Stops && is_unguarded();
                    Effect {
                        widens: item.widens == Some(direction) || loses_protection,
                        loses_protection,
                        noun: item.noun.clone(),
                        is_managed: item.source == Scope::Managed.into(),
                        ..Effect::new(item.kind, direction, item.name.clone(), text, item.place.clone())
                    }
                },
            ),
        );
    }
    effects
}
