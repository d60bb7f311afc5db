//! The catalogue as a JSON Schema for one scope, for editors.

use serde_json::{Map, Value, json};

use super::{CATALOG, Facts, Kind, NEWER_PLUGIN_ID, OLDER_PLUGIN_ID, Shape};
use crate::entry::Scope;
use crate::json::Key;

/// `events` are the names that may stand under `hooks`.
pub fn json_schema(scope: Scope, events: &[&str]) -> Value {
    let mut schema = convert(&CATALOG.settings, Some(&Key::default()), scope);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = format!("Claude Code {} settings, {} scope", CATALOG.release, scope.name()).into();
    schema["definitions"] = CATALOG.shapes.iter().map(|(name, shape)| (*name, convert(shape, None, scope))).collect();

    let handlers = json!({"type": "array", "items": {"$ref": "#/definitions/hookHandler"}});
    let group = json!({"type": "object", "required": ["hooks"], "properties": {"matcher": {"type": "string"}, "hooks": handlers}});
    let properties = &mut schema["properties"];
    properties["hooks"]["propertyNames"] = json!({"enum": events});
    properties["hooks"]["additionalProperties"] = json!({"type": "array", "items": group});
    for list in ["allow", "ask", "deny"] {
        properties["permissions"]["properties"][list]["items"] = json!({"type": "string", "minLength": 1});
    }
    if properties["pluginConfigs"].get("not").is_none() {
        let options: Map<_, _> = CATALOG
            .plugin_options
            .iter()
            .map(|(name, shape)| ((*name).to_owned(), convert(shape, None, scope)))
            .collect();
        let plugin = json!({"type": "object", "properties": {"options": {"type": "object", "properties": options}}});
        properties["pluginConfigs"]["properties"] = json!({NEWER_PLUGIN_ID: plugin, OLDER_PLUGIN_ID: plugin});
    }
    schema
}

/// `key` is absent below a list, a map or a union, where the catalogue has no scopes.
fn convert(shape: &'static Shape, key: Option<&Key>, scope: Scope) -> Value {
    let works = |key: &Key| {
        key.is("$schema")
            || (key.is("managedSourcesBehavior") && scope == Scope::Managed)
            || Facts::of(key).scopes().contains(&scope)
    };
    if key.is_some_and(|key| !works(key)) {
        let why = format!("Claude Code ignores this key in {} settings.", scope.name());
        return json!({"not": {}, "description": why, "errorMessage": why, "doNotSuggest": true});
    }
    let item = || shape.items.as_deref().map_or_else(|| json!({}), |item| convert(item, None, scope));
    let mut schema = match shape.kind {
        _ if shape.reference.is_some() => {
            json!({"allOf": [{"$ref": format!("#/definitions/{}", shape.reference.unwrap_or_default())}]})
        }
        Kind::Any => json!({}),
        Kind::Boolean => json!({"type": "boolean"}),
        Kind::Number | Kind::Integer => {
            json!({"type": if shape.kind == Kind::Integer { "integer" } else { "number" }, "minimum": shape.min, "maximum": shape.max, "exclusiveMinimum": shape.above})
        }
        Kind::String => {
            json!({"type": "string", "minLength": shape.min.map(|min| min as u64), "maxLength": shape.max.map(|max| max as u64)})
        }
        Kind::Printed => json!({"type": ["string", "number", "boolean"]}),
        Kind::List => json!({"type": "array", "items": item(), "minItems": shape.min.map(|min| min as u64)}),
        Kind::Map => json!({"type": "object", "additionalProperties": item()}),
        Kind::Object => {
            let member = |(name, member): (&str, &'static Shape)| {
                ((*name).to_owned(), convert(member, key.map(|key| key.child(name)).as_ref(), scope))
            };
            let required = (!shape.required.is_empty()).then_some(&shape.required);
            json!({"type": "object", "properties": shape.named_members().map(member).collect::<Map<_, _>>(), "required": required, "additionalProperties": shape.strict.then_some(false)})
        }
        Kind::Union => {
            json!({"anyOf": shape.any_of.iter().map(|option| convert(option, None, scope)).collect::<Vec<_>>()})
        }
    };
    let is_barred = |value: &&Value| {
        shape
            .limits
            .iter()
            .any(|limit| limit.when.is_none() && limit.scopes.contains(&scope) && limit.values.contains(value))
    };
    let is_barred_mode = |value: &&Value| {
        key.is_some_and(|key| key.is("permissions.defaultMode"))
            && scope.is_in_repository()
            && matches!(value.as_str(), Some("auto" | "bypassPermissions"))
    };
    schema["enum"] = json!((!shape.choices.is_empty()).then(|| {
        shape.choices.iter().filter(|value| !is_barred(value) && !is_barred_mode(value)).collect::<Vec<_>>()
    }));
    schema["examples"] = json!((!shape.suggestions.is_empty()).then_some(&shape.suggestions));
    schema.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !value.is_null()));
    if !shape.rewrites.is_empty() {
        let (texts, values): (Vec<_>, Vec<_>) = shape.rewrites.iter().partition(|rewrite| rewrite.matching.is_some());
        let values: Vec<_> = values.iter().map(|rewrite| &rewrite.from).collect();
        let others =
            [(!values.is_empty()).then(|| json!({"enum": values})), texts.first().map(|_| json!({"type": "string"}))];
        schema = json!({"anyOf": std::iter::once(schema).chain(others.into_iter().flatten()).collect::<Vec<_>>()});
    }
    let notes = [
        ("description", json!(shape.description)),
        ("default", json!(shape.default)),
        ("deprecationMessage", json!(shape.deprecated)),
    ];
    notes.into_iter().filter(|(_, note)| !note.is_null()).for_each(|(name, note)| schema[name] = note);
    schema
}
