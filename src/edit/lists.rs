//! `add`, `remove` and `move`.

use serde_json::Value;

use super::draft::Draft;
use super::error::Refusal;
use super::set::check;
use crate::catalog::{Facts, Kind, canonical, name_of};
use crate::change::SetOptions;
use crate::entry::Scope;
use crate::json::splice::Edit;
use crate::json::{Key, Node};
use crate::permissions::{Behavior, anchor, carry_rule, quoted_rule};
use crate::secrets::mask_value;
use crate::settings::{SettingsFile, Written};
use crate::site::quoted;

impl Draft<'_> {
    pub(super) fn add(&mut self, key: &Key, item: &Value, scope: Option<Scope>) -> Result<(), Refusal> {
        if Facts::of(key).shape.is_some_and(|shape| !matches!(shape.body().kind, Kind::List | Kind::Any | Kind::Union))
        {
            return Err(Refusal::BadValue(format!("`{}` is not a list, so it is set and not added to.", name_of(key))));
        }
        check(key, &Value::Array(vec![item.clone()]), false)?;
        let options = SetOptions { scope, ..SetOptions::default() };
        self.place(key, options, |draft, path| {
            let key = draft.spelling(key, path, options);
            let items = draft.written_in(path, &key).map_or(&[][..], Node::items);
            let (present, length) = (items.iter().position(|known| known.equals(item)), items.len());
            if present.is_none() {
                draft.edit(path, &Edit::Append(key.clone(), item.clone()))?;
            }
            Ok(key.child(present.unwrap_or(length)))
        })
    }

    /// Every copy of the items.
    fn items_of(&self, key: &Key, items: &[Value]) -> Vec<Written<'_>> {
        let is_wanted = |node: &Node| items.iter().any(|item| is_item(key, node, item));
        let lists = self.report().settings.holders(key);
        let each = lists.into_iter().flat_map(|list| {
            let items = list.node.items().iter().enumerate();
            items.map(move |(index, node)| Written { key: list.key.child(index), file: list.file, node })
        });
        each.filter(|written| is_wanted(written.node)).collect()
    }

    pub(super) fn remove(&mut self, key: &Key, item: &Value, scope: Option<Scope>) -> Result<(), Refusal> {
        let items = std::slice::from_ref(item);
        let (path, keys) = self.pick(&item_of(key, item), self.items_of(key, items), scope)?;
        self.take_out(&path, keys)?;
        let settings = &self.report().settings;
        let other = self
            .items_of(key, items)
            .into_iter()
            .find(|written| settings.verdict_at(written.file, &written.key).acts());
        if let Some(place) = other.map(|written| settings.place(written.node.origin)) {
            self.note(format!("It still applies, from `{place}`."));
        }
        Ok(())
    }

    pub(super) fn relocate(
        &mut self,
        key: &Key,
        items: &[Value],
        from: Option<Scope>,
        to: Scope,
    ) -> Result<(), Refusal> {
        let settings = &self.report().settings;
        let mut holders = if items.is_empty() { settings.holders(key) } else { self.items_of(key, items) };
        holders.retain(|written| written.file.absence.is_none());
        let what = items.first().map_or_else(|| format!("`{}`", name_of(key)), |item| item_of(key, item));
        if !holders.is_empty() && holders.iter().all(|written| written.file.scope == to) {
            return Err(Refusal::NotSet(format!("There is nothing to move: it is only in {}.", to.phrase())));
        }
        holders.retain(|written| written.file.scope != to);
        let (path, keys) = self.pick(&what, holders.clone(), from)?;
        holders.retain(|written| written.file.path() == Some(&path));
        if let Some(missing) = items.iter().find(|item| !holders.iter().any(|held| is_item(key, held.node, item))) {
            return Err(Refusal::NotSet(format!("{} is not in `{}`.", item_of(key, missing), self.label(&path))));
        }
        if let Some(rule) = holders.iter().find_map(|written| leaves_its_exception(written)) {
            return Err(Refusal::WouldNotAct(format!(
                "{} has an exception in its file, and without it would match other files.",
                quoted_rule(rule)
            )));
        }
        let mut parts = Vec::new();
        for written in &holders {
            let (key, value) = (canonical(key), written.node.to_value());
            split(key, if items.is_empty() { value } else { Value::Array(vec![value]) }, &mut parts);
        }
        let parts: Result<Vec<_>, _> = parts.into_iter().map(|part| self.carried(part, holders[0].file, to)).collect();
        let parts = parts?;
        self.take_out(&path, keys)?;
        let options = SetOptions { scope: Some(to), ..SetOptions::default() };
        parts.iter().try_for_each(|part| match part {
            Part::Item(key, item) => self.add(key, item, Some(to)),
            Part::Value(key, value) => self.set(key, value, options),
        })
    }

    /// `/x` in a rule starts in a different place in each scope, so a moved rule is respelt to match the same files.
    fn carried(&self, part: Part, from: &SettingsFile, to: Scope) -> Result<Part, Refusal> {
        let settings = &self.report().settings;
        match &part {
            Part::Item(key, Value::String(rule)) if Behavior::ALL.iter().any(|behavior| key.is(behavior.key())) => {
                let target = settings.file_of(to).and_then(|file| anchor(settings, file));
                let carried = carry_rule(&settings.site, rule, anchor(settings, from).as_ref(), target.as_ref());
                let changes = || {
                    Refusal::WouldNotAct(format!("{} would match other files in {}.", quoted_rule(rule), to.phrase()))
                };
                Ok(Part::Item(key.clone(), carried.ok_or_else(changes)?.into()))
            }
            _ => Ok(part),
        }
    }
}

/// An item may be given as it is shown, with its secrets masked.
fn is_item(key: &Key, node: &Node, item: &Value) -> bool {
    node.equals(item) || mask_value(key.name(), &node.to_value()) == *item
}

fn item_of(key: &Key, item: &Value) -> String {
    format!("The item {} of `{}`", quoted(key.name(), item), name_of(key))
}

/// The rule's text, if a later `!` rule of its list makes an exception to it.
fn leaves_its_exception<'a>(written: &Written<'a>) -> Option<&'a str> {
    let (rule, position) = (written.node.as_str()?, written.key.name().parse::<usize>().ok()?);
    let (tool, content) = rule.split_once('(')?;
    let mut later = written.file.written.at(&written.key.parent())?.items()[position..].iter().filter_map(Node::as_str);
    (!content.starts_with(['/', '~']) && later.any(|other| other.starts_with(&format!("{tool}(!")))).then_some(rule)
}

enum Part {
    Item(Key, Value),
    Value(Key, Value),
}

/// Takes a value apart as far as Claude Code would merge it, so that a move adds to what its target has.
fn split(key: Key, value: Value, parts: &mut Vec<Part>) {
    let facts = Facts::of(&key);
    let is_whole = facts
        .shape
        .is_none_or(|shape| shape.merge == Some(crate::catalog::Merge::Replace) || !shape.body().required.is_empty());
    match value {
        Value::Array(items) if !is_whole && !items.is_empty() => {
            parts.extend(items.into_iter().map(|item| Part::Item(key.clone(), item)))
        }
        Value::Object(members) if !is_whole && !members.is_empty() => {
            members.into_iter().for_each(|(name, value)| split(key.child(name), value, parts));
        }
        value => parts.push(Part::Value(key, value)),
    }
}
