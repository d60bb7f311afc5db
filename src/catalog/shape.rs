//! The format of `schemas/catalog.json`: what a value must look like, and what Claude Code does with it.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{Part, Pattern};
use crate::collections::IndexMap;
use crate::entry::Scope;
use crate::release::Release;

/// A key, or any part of one. Every member is optional.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Shape {
    #[serde(rename = "type")]
    pub kind: Kind,
    /// Take the type and its bounds from this entry of the catalogue's `shapes`.
    #[serde(rename = "ref")]
    pub reference: Option<&'static str>,
    /// The only values allowed.
    pub choices: Vec<Value>,
    /// Usual values of a text that may hold others too.
    pub suggestions: Vec<&'static str>,
    /// Values that are read as another, before they are checked.
    pub rewrites: Vec<Rewrite>,
    /// Inclusive bounds on a number, or on the length of a text or list.
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// An exclusive lower bound on a number.
    pub above: Option<f64>,
    /// A regular expression that a text must match.
    pub pattern: Option<Pattern>,
    /// The text must itself be a regular expression.
    pub is_regex: bool,
    /// What `pattern` asks for, in words: "an https URL".
    pub expects: Option<String>,
    /// The items of a list, or the values of a map.
    pub items: Option<Box<Shape>>,
    /// What the names in a map must look like. A bad name is a fault of its entry.
    pub names: Option<Box<Shape>>,
    pub members: IndexMap<&'static str, Part>,
    pub required: Vec<&'static str>,
    /// Exactly one of these members must be present.
    pub exactly_one: Vec<&'static str>,
    /// No two members may have the same value.
    pub distinct: bool,
    /// Unknown members stay. Otherwise they are stripped, with no error.
    pub open: bool,
    /// An unknown member is a fault.
    pub strict: bool,
    /// The alternatives of a union; the first that fits is taken.
    pub any_of: Vec<Shape>,
    /// The object or list vanishes when nothing is left in it.
    pub omit_empty: bool,

    /// What a fault here, or an uncaught one below, does outside managed settings.
    /// With none it passes to the parent, and from the top it rejects the file.
    pub invalid: Option<Recovery>,
    /// `null` is read as if the key were absent, outside managed settings.
    pub null_is_absent: bool,
    pub managed: Managed,

    /// One line. A member that has one is a key in its own right.
    pub description: Option<String>,
    /// One of the catalogue's `categories`. Members inherit it.
    pub category: Option<&'static str>,
    pub default: Option<Value>,
    /// The scopes from which the key reaches the merged settings; all of them if absent.
    pub scopes: Option<Vec<Scope>>,
    /// Where the key is in the merged settings and still does nothing.
    pub limits: Vec<Limit>,
    pub merge: Option<Merge>,
    pub strictest: Option<Strictest>,
    /// A project file cannot change this value once the user's file has it.
    pub project_cannot_undo: Option<Value>,
    /// The flags, variables and keys that beat this key, strongest first.
    pub beaten_by: Vec<Rival>,
    /// The first release known to read the key.
    pub since: Option<Release>,
    /// When an edit takes effect. Members inherit it.
    pub applies: Option<Applies>,
    /// The top-level key that this one is renamed to.
    pub alias_of: Option<&'static str>,
    /// One sentence on what to use instead.
    pub deprecated: Option<String>,
    /// The value holds a command that Claude Code runs.
    pub runs: bool,
}

impl Shape {
    /// The alternatives of a union, with those of a union among them in its place.
    pub fn variants(&'static self) -> Vec<&'static Self> {
        let flattened =
            |shape: &'static Self| if shape.body().kind == Kind::Union { shape.variants() } else { vec![shape] };
        self.body().any_of.iter().flat_map(flattened).collect()
    }

    /// What an invalid managed value becomes, which is the strictest one.
    pub fn strict_value(&self) -> Option<&Value> {
        if let Some(Recovery::Becomes(value)) = &self.managed.invalid { Some(value) } else { None }
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    #[default]
    Any,
    Boolean,
    Number,
    Integer,
    String,
    /// Any value, turned into text as JavaScript prints it.
    Printed,
    List,
    Map,
    Object,
    Union,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Rewrite {
    pub from: Value,
    /// In place of `from`: any text that matches. In `to`, `$1` stands for the first group.
    pub matching: Option<Pattern>,
    /// With none, the key counts as absent.
    pub to: Option<Value>,
    /// It does not hold in managed files.
    pub not_managed: bool,
}

impl Rewrite {
    /// `None` if it is not about this value; `Some(None)` if the value counts as absent.
    pub fn apply(&self, value: &Value) -> Option<Option<Value>> {
        fn filled(template: &Value, groups: &regex_lite::Captures<'_>) -> Value {
            match template {
                Value::String(template) => {
                    let mut text = String::new();
                    groups.expand(template, &mut text);
                    text.into()
                }
                Value::Array(items) => items.iter().map(|item| filled(item, groups)).collect(),
                Value::Object(members) => members.iter().map(|(name, v)| (name.clone(), filled(v, groups))).collect(),
                other => other.clone(),
            }
        }
        let Some(pattern) = &self.matching else { return (*value == self.from).then(|| self.to.clone()) };
        let text = value.as_str()?;
        let groups = pattern.groups(text)?;
        Some(self.to.as_ref().map(|template| filled(template, &groups)))
    }
}

/// Written `"drop"`, `"keep"`, `"pass"` or `{"becomes": VALUE}`.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Recovery {
    /// The key, member or item is left out.
    Drop,
    /// It stays as written.
    Keep,
    /// The fault passes to the parent.
    Pass,
    Becomes(Value),
}

/// How a managed file, which a bad value never rejects, is repaired.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[serde(bound(deserialize = "'de: 'static"))]
pub struct Managed {
    /// With none, the shape's own `invalid` holds. A fault that reaches the top drops its top-level key.
    pub invalid: Option<Recovery>,
    /// What `null` does. With none it is a fault like any other.
    pub null: Option<Recovery>,
    /// What happens when a list or map had items and all were dropped. With none it stays, empty.
    pub emptied: Option<Recovery>,
    /// `"true"` and `"false"` are read as booleans.
    pub quoted: bool,
    /// Values that are read as another in managed files alone.
    pub rewrites: Vec<Rewrite>,
    /// Sibling grants that go too when this key is invalid.
    pub withholds: Vec<Withheld>,
    /// They also go when only one of its items was dropped.
    pub withholds_for_items: bool,
    /// The object vanishes when repairs leave nothing in it.
    pub omit_empty: bool,
    /// The key is kept when it comes from `--managed-settings`. An empty list keeps any value; else only these.
    pub from_parent: Option<Vec<Value>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Withheld {
    pub key: &'static str,
    /// Only when the sibling has one of these values.
    #[serde(default)]
    pub values: Vec<Value>,
    /// What it becomes; with none it is dropped.
    pub becomes: Option<Value>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limit {
    /// The scopes in which the key does nothing.
    pub scopes: Vec<Scope>,
    /// Only for these values. For a list they are compared with each item; an object matches an item that holds it.
    #[serde(default)]
    pub values: Vec<Value>,
    pub when: Option<Condition>,
    /// The value leaves the merged settings too.
    #[serde(default)]
    pub removed: bool,
    /// One sentence.
    pub reason: String,
    #[serde(default)]
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    /// The folder is not trusted.
    Untrusted,
    /// Some managed settings exist.
    ManagedPresent,
    /// Managed or flag settings set `sandbox.allowUnsandboxedCommands: false`, or managed ones `allowManagedDomainsOnly`.
    SandboxLocked,
    /// User, flag or managed settings give this key another value.
    Contradicted,
    NotMacos,
    /// It depends on something that files do not show, so the status is `unknown`.
    Undecidable,
}

/// How a rule is known.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Basis {
    #[default]
    Observed,
    /// From the documentation or the published type declarations alone.
    Docs,
}

/// The exceptions to merging, by which objects combine member by member and lists add up.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Merge {
    /// Replaced whole. The name triggers this at any depth.
    Replace,
    /// Each entry is replaced whole. The name triggers this at any depth.
    ReplaceEntries,
    /// Replaced whole between scopes, combined between managed files.
    ReplaceBetweenScopes,
    /// A managed list replaces all lower ones.
    ManagedReplaces,
}

/// The strictest value wins, whatever its scope.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strictest {
    /// From the laxest value to the strictest.
    pub order: Vec<Value>,
    /// The scopes that can tighten the key; all of them if absent.
    pub from: Option<Vec<Scope>>,
    /// Claude Code's merged view shows the highest scope's value, although the strictest acts.
    #[serde(default)]
    pub hidden: bool,
}

/// One of `flag`, `env` and `key` is set.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rival {
    pub flag: Option<&'static str>,
    pub env: Option<&'static str>,
    pub key: Option<&'static str>,
    /// It counts only when it is on (`1`, `true`, `yes`, `on`) or only when it is off (`0`, `false`, `no`, `off`).
    #[serde(rename = "if")]
    pub only_if: Option<bool>,
    /// The key's value in effect; with none, the rival's own value.
    pub means: Option<Value>,
    #[serde(default)]
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Applies {
    /// A running launch picks the edit up.
    Live,
    NextPrompt,
    /// Neither documented nor observed: restart to be sure.
    #[default]
    Unknown,
    Restart,
}

/// A name that people write in a settings file, where it does nothing.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stray {
    /// The dotted key that does what was meant, if there is one.
    pub meant: Option<&'static str>,
    /// The value to give `meant`, when the stray's own value does not carry over.
    pub value: Option<Value>,
    /// The file in which the name does work, such as `~/.claude.json`.
    pub file: Option<&'static str>,
    /// One sentence, where the others do not say enough.
    pub note: Option<String>,
}

/// The whole file.
#[derive(Debug, Deserialize)]
#[serde(bound(deserialize = "'de: 'static"), deny_unknown_fields, rename_all = "camelCase")]
pub struct Catalog {
    /// The newest release that the facts were checked against.
    pub release: Release,
    /// In the order in which they are shown.
    pub categories: Vec<&'static str>,
    /// Shapes that several keys share, with `hookHandler` and `pluginManifest`.
    pub shapes: IndexMap<&'static str, Part>,
    /// The settings file: an open object.
    pub settings: Shape,
    /// The options of the built-in AGENTS.md plugin.
    pub plugin_options: IndexMap<&'static str, Shape>,
    /// By dotted path.
    pub strays: IndexMap<&'static str, Stray>,
}
