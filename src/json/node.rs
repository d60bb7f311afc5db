//! A JSON value in which every part, down to each list item, knows where it was written.

use serde_json::Value;

use super::Key;
use crate::collections::IndexMap;

pub type Members = IndexMap<String, Node>;

/// Tells the files of one launch apart.
pub type FileId = u32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Origin {
    pub file: FileId,
    /// In bytes. With `file`, it is the value's identity.
    pub offset: u32,
    pub line: u32,
    /// Claude Code made this value out of the one written here.
    pub derived: bool,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub origin: Origin,
    pub data: Data,
}

#[derive(Clone, Debug)]
pub enum Data {
    /// Never an array or an object.
    Scalar(Value),
    List(Vec<Node>),
    Map(Members),
}

impl Node {
    pub fn empty_map(origin: Origin) -> Self {
        Self { origin, data: Data::Map(Members::default()) }
    }

    /// `value` standing at `origin`; its parts count as derived.
    pub fn from_value(value: &Value, origin: Origin) -> Self {
        let part = |value| Self::from_value(value, Origin { derived: true, ..origin });
        let data = match value {
            Value::Array(items) => Data::List(items.iter().map(part).collect()),
            Value::Object(members) => Data::Map(members.iter().map(|(name, v)| (name.clone(), part(v))).collect()),
            scalar => Data::Scalar(scalar.clone()),
        };
        Self { origin, data }
    }

    pub fn to_value(&self) -> Value {
        match &self.data {
            Data::Scalar(value) => value.clone(),
            Data::List(items) => items.iter().map(Self::to_value).collect(),
            Data::Map(members) => members.iter().map(|(name, node)| (name.clone(), node.to_value())).collect(),
        }
    }

    pub fn scalar(&self) -> Option<&Value> {
        if let Data::Scalar(value) = &self.data { Some(value) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        self.scalar()?.as_str()
    }

    pub fn as_bool(&self) -> Option<bool> {
        self.scalar()?.as_bool()
    }

    pub fn is_null(&self) -> bool {
        self.scalar().is_some_and(Value::is_null)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.data, Data::List(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.data, Data::Map(_))
    }

    /// An empty list or map.
    pub fn is_empty(&self) -> bool {
        self.scalar().is_none() && self.items().is_empty() && self.members().next().is_none()
    }

    pub fn equals(&self, value: &Value) -> bool {
        self.scalar().map_or_else(|| self.to_value() == *value, |own| own == value)
    }

    /// The items of a list; none for anything else.
    pub fn items(&self) -> &[Self] {
        if let Data::List(items) = &self.data { items } else { &[] }
    }

    pub fn strings(&self) -> impl Iterator<Item = &str> {
        self.items().iter().filter_map(Self::as_str)
    }

    /// The members of a map; none for anything else.
    pub fn members(&self) -> impl DoubleEndedIterator<Item = (&str, &Self)> {
        let members = if let Data::Map(members) = &self.data { Some(members) } else { None };
        members.into_iter().flatten().map(|(name, node)| (name.as_str(), node))
    }

    pub fn items_mut(&mut self) -> Option<&mut Vec<Self>> {
        if let Data::List(items) = &mut self.data { Some(items) } else { None }
    }

    pub fn members_mut(&mut self) -> Option<&mut Members> {
        if let Data::Map(members) = &mut self.data { Some(members) } else { None }
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        match &self.data {
            Data::Map(members) => members.get(name),
            Data::List(items) => items.get(name.parse::<usize>().ok()?),
            Data::Scalar(_) => None,
        }
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_str()
    }

    pub fn at(&self, key: &[String]) -> Option<&Self> {
        key.iter().try_fold(self, |node, name| node.get(name))
    }

    /// As `at`, for a path whose segments hold no dot.
    pub fn find(&self, dotted: &str) -> Option<&Self> {
        dotted.split('.').try_fold(self, Self::get)
    }

    pub fn find_mut(&mut self, dotted: &str) -> Option<&mut Self> {
        dotted.split('.').try_fold(self, |node, name| node.members_mut()?.get_mut(name))
    }

    pub fn remove(&mut self, name: &str) -> Option<Self> {
        self.members_mut()?.shift_remove(name)
    }

    /// Drops every part, at any depth, that `keep` turns down.
    pub fn retain(&mut self, keep: &impl Fn(&Self) -> bool) {
        let visit = |node: &mut Self| {
            let kept = keep(node);
            if kept {
                node.retain(keep);
            }
            kept
        };
        match &mut self.data {
            Data::List(items) => items.retain_mut(visit),
            Data::Map(members) => members.retain(|_, node| visit(node)),
            Data::Scalar(_) => {}
        }
    }

    /// The key of the part written at `origin`.
    pub fn key_of(&self, origin: Origin) -> Option<Key> {
        let mut segments = Vec::new();
        let mut node = self;
        while node.origin.offset != origin.offset {
            let starts_before = |part: &Self| part.origin.offset <= origin.offset;
            let (name, part) = if let Data::List(items) = &node.data {
                let index = items.partition_point(starts_before).checked_sub(1)?;
                (index.to_string(), &items[index])
            } else {
                let before = node.members().filter(|(_, part)| starts_before(part));
                before.max_by_key(|(_, part)| part.origin.offset).map(|(name, part)| (name.to_owned(), part))?
            };
            segments.push(name);
            node = part;
        }
        Some(Key::of(segments))
    }
}

/// A value as JavaScript's `String()` prints it.
pub fn printed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let part = |item: &Value| if item.is_null() { String::new() } else { printed(item) };
            items.iter().map(part).collect::<Vec<_>>().join(",")
        }
        Value::Object(_) => "[object Object]".to_owned(),
        other => other.to_string(),
    }
}
