//! What an editor for a key offers: a control that suits its type, and the scopes in which it works.

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::catalog::{CATALOG, Facts, Kind, Shape, canonical, name_of, option_name};
use crate::entry::{Place, Scope, Subject};
use crate::hook_syntax::EVENTS;
use crate::json::Key;
use crate::permissions::{Behavior, KNOWN};
use crate::report::Report;
use crate::settings::wrong_scope_reason;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Control {
    Switch,
    Choice {
        choices: Vec<Value>,
    },
    Number {
        min: Option<f64>,
        max: Option<f64>,
        whole: bool,
    },
    Text {
        suggestions: Vec<&'static str>,
    },
    List {
        item: Box<Control>,
    },
    Map {
        item: Box<Control>,
    },
    Fields {
        fields: Vec<Field>,
    },
    /// One of several forms, such as the kinds of hook handler.
    Either {
        options: Vec<(String, Control)>,
    },
    /// A permission rule: `Tool`, or `Tool(content)`.
    Rule {
        tools: Vec<&'static str>,
    },
    Json,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Field {
    pub name: &'static str,
    pub description: Option<&'static str>,
    pub required: bool,
    pub default: Option<Value>,
    pub control: Control,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ScopeChoice {
    pub scope: Scope,
    pub place: Option<Place>,
    /// Why the key cannot be set here; none if it can.
    pub why_not: Option<String>,
    /// Where only some values work here.
    pub caveats: Vec<&'static str>,
    /// What this scope's file says, masked.
    pub value: Option<Value>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct KeyForm {
    pub key: String,
    pub description: Option<&'static str>,
    pub control: Control,
    pub default: Option<Value>,
    /// Strongest first.
    pub scopes: Vec<ScopeChoice>,
    /// It is an option of the AGENTS.md plugin, which can be written under the older id.
    pub has_older_id: bool,
}

/// What a `Request::AddHook` is made from.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HookForm {
    pub events: Vec<&'static str>,
    /// The events whose matcher names tools.
    pub tool_events: Vec<&'static str>,
    pub tools: Vec<&'static str>,
    pub handler: Control,
    pub scopes: Vec<ScopeChoice>,
}

fn control(shape: &'static Shape) -> Control {
    let body = shape.body();
    let item = || Box::new(body.items.as_deref().map_or(Control::Json, control));
    match body.kind {
        _ if !body.choices.is_empty() => Control::Choice { choices: body.choices.clone() },
        Kind::Boolean => Control::Switch,
        Kind::Number | Kind::Integer => {
            Control::Number { min: body.min.or(body.above), max: body.max, whole: body.kind == Kind::Integer }
        }
        Kind::String | Kind::Printed => Control::Text { suggestions: shape.suggestions.clone() },
        Kind::List => Control::List { item: item() },
        Kind::Map => Control::Map { item: item() },
        Kind::Object if !body.members.is_empty() => {
            let field = |(name, member): (&'static str, &'static Shape)| Field {
                name,
                description: member.description.as_deref(),
                required: body.required.contains(&name),
                default: member.default.clone(),
                control: control(member),
            };
            Control::Fields { fields: body.named_members().map(field).collect() }
        }
        Kind::Union => {
            let tag = |option: &'static Shape| {
                option
                    .body()
                    .members
                    .values()
                    .find_map(|member| member.choices.first()?.as_str().filter(|_| member.choices.len() == 1))
            };
            let option = |option: &'static Shape| {
                (tag(option).map_or_else(|| option.expectation(), str::to_owned), control(option))
            };
            Control::Either { options: body.any_of.iter().map(option).collect() }
        }
        Kind::Object | Kind::Any => Control::Json,
    }
}

fn hook_handler() -> Control {
    control(&CATALOG.shapes["hookHandler"])
}

/// The list of one event.
fn hook_groups() -> Control {
    let field = |name, required, control| Field { name, description: None, required, default: None, control };
    let fields = vec![
        field("matcher", false, Control::Text { suggestions: Vec::new() }),
        field("hooks", true, Control::List { item: Box::new(hook_handler()) }),
    ];
    Control::List { item: Box::new(Control::Fields { fields }) }
}

fn control_for(key: &Key) -> Control {
    if key.is("hooks") {
        Control::Map { item: Box::new(hook_groups()) }
    } else if key.is_under("hooks") && key.len() == 2 {
        hook_groups()
    } else if Behavior::ALL.iter().any(|behavior| key.is(behavior.key())) {
        Control::List { item: Box::new(Control::Rule { tools: KNOWN.tools.clone() }) }
    } else {
        Facts::of(key).shape.map_or(Control::Json, control)
    }
}

/// A member such as `statusLine.command` is invalid without its siblings, so their whole object is edited.
pub fn key_to_edit(report: &Report, subject: &Subject) -> Option<String> {
    let key = report.key_of(subject)?;
    let parent = Key::of(key.split_last()?.1);
    let needs_siblings = Facts::of(&parent).shape.is_some_and(|shape| !shape.body().required.is_empty());
    Some(name_of(if needs_siblings { &parent } else { &key }))
}

pub fn hook_form(report: &Report) -> HookForm {
    HookForm {
        events: EVENTS.events.clone(),
        tool_events: EVENTS.tool_events.clone(),
        tools: KNOWN.tools.clone(),
        handler: hook_handler(),
        scopes: key_form(report, &Key::of(["hooks"])).scopes,
    }
}

pub fn key_form(report: &Report, key: &Key) -> KeyForm {
    let (settings, key) = (&report.settings, canonical(key));
    let (facts, holders) = (Facts::of(&key), settings.holders(&key));
    let choice = |scope: Scope| {
        let file = settings.file_of(scope);
        let why_not = match file {
            _ if !facts.scopes().contains(&scope) => Some(wrong_scope_reason(&key, scope)),
            Some(file) if file.writable_path().is_some() => {
                settings.site.flags().exclusion(scope).map(|verdict| verdict.reason)
            }
            _ if scope == Scope::Managed => {
                Some("Managed settings belong to the administrator; edit a draft in the policy preview.".to_owned())
            }
            _ => Some("This launch names no `--settings` file.".to_owned()),
        };
        let limits = facts
            .shape
            .into_iter()
            .flat_map(|shape| &shape.limits)
            .filter(|limit| limit.scopes.contains(&scope) && why_not.is_none());
        let own = holders.iter().find(|written| file.is_some_and(|file| file.id == written.file.id));
        ScopeChoice {
            scope,
            place: file.map(|file| file.place(&settings.site, None)),
            caveats: limits.map(|limit| limit.reason.as_str()).collect(),
            value: own.map(|written| settings.site.shown(key.name(), written.node.to_value())),
            why_not,
        }
    };
    KeyForm {
        key: name_of(&key),
        description: facts.description(),
        control: control_for(&key),
        default: facts.shape.and_then(|shape| shape.default.clone()),
        scopes: Scope::ALL.into_iter().rev().map(choice).collect(),
        has_older_id: option_name(&key).is_some(),
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Completions {
    /// The members that may stand in the object, each with its description.
    pub names: Vec<(&'static str, &'static str)>,
    /// The usual values.
    pub values: Vec<Value>,
}

/// For the value at `path` in a file of `scope`. A list item's segment is its index.
pub fn completions(scope: Scope, path: &[String]) -> Completions {
    let key = Key::of(path);
    let shape = if key.is_empty() { Some(&CATALOG.settings) } else { Facts::of(&key).shape };
    let members = shape
        .into_iter()
        .flat_map(Shape::named_members)
        .filter(|(name, _)| Facts::of(&key.child(name)).scopes().contains(&scope));
    let events = EVENTS.events.iter().filter(|_| key.is("hooks")).map(|event| (*event, ""));
    let options = CATALOG.plugin_options.iter().filter(|(name, _)| option_name(&key.child(name)).is_some());
    let names = members
        .chain(options.map(|(name, shape)| (*name, shape)))
        .map(|(name, member)| (name, member.description.as_deref().unwrap_or_default()))
        .chain(events)
        .collect();
    let values = match shape.map(control) {
        Some(Control::Switch) => vec![true.into(), false.into()],
        Some(Control::Choice { choices }) => choices,
        Some(Control::Text { suggestions }) => suggestions.into_iter().map(Into::into).collect(),
        _ => Vec::new(),
    };
    Completions { names, values }
}
