//! A shape in words, and a typed word as a value of that shape.

use serde_json::Value;

use super::{Kind, Shape};
use crate::json::printed;
use crate::wording::{nearest, series};

impl Shape {
    /// What a value must be: `a whole number of at least 1`.
    pub fn expectation(&'static self) -> String {
        let body = self.body();
        if let Some(words) = &body.expects {
            return words.clone();
        }
        if !body.choices.is_empty() {
            return series(body.choices.iter().map(|choice| format!("`{choice}`")), "or");
        }
        let bounds = match (body.min, body.above, body.max) {
            (Some(min), _, Some(max)) => format!(" from {min} to {max}"),
            (Some(min), _, None) => format!(" of at least {min}"),
            (None, Some(above), Some(max)) => format!(" above {above} and at most {max}"),
            (None, Some(above), None) => format!(" above {above}"),
            (None, None, Some(max)) => format!(" of at most {max}"),
            (None, None, None) => String::new(),
        };
        let sized =
            |noun: &str| if bounds.is_empty() { noun.to_owned() } else { format!("{noun} with a length{bounds}") };
        match body.kind {
            Kind::Boolean => "`true` or `false`, without quotes".to_owned(),
            Kind::Number => format!("a number{bounds}"),
            Kind::Integer => format!("a whole number{bounds}"),
            Kind::String | Kind::Printed => sized("text"),
            Kind::List => sized("a list"),
            Kind::Object if !body.required.is_empty() => {
                format!("an object with {}", series(body.required.iter().map(|name| format!("`{name}`")), "and"))
            }
            Kind::Object | Kind::Map => "an object".to_owned(),
            Kind::Union if body.any_of.iter().all(|shape| shape.body().kind == Kind::Object) => "an object".to_owned(),
            Kind::Union => series(body.any_of.iter().map(Self::expectation), "or"),
            Kind::Any => "any value".to_owned(),
        }
    }

    /// Reads what somebody typed by this shape, so that text needs no JSON quotes.
    pub fn read(&'static self, typed: &str) -> Value {
        let body = self.body();
        let json = serde_json::from_str::<Value>(typed).ok();
        match (body.kind, json) {
            (Kind::String | Kind::Printed, Some(Value::String(text))) => text.into(),
            (Kind::String | Kind::Printed, _) => typed.into(),
            (Kind::List, Some(list @ Value::Array(_))) => list,
            (Kind::List, _) if !typed.trim_start().starts_with('[') => {
                vec![body.items.as_deref().map_or_else(|| typed.into(), |item| item.read(typed))].into()
            }
            (_, json) => json.unwrap_or_else(|| typed.into()),
        }
    }

    /// Whether `text` could be a choice that a newer release added, and is no slip for one that is known.
    pub fn could_be_a_new_choice(&'static self, text: &str) -> bool {
        let forms = std::iter::once(self).chain(&self.body().any_of).map(Self::body);
        let known: Vec<_> = forms.flat_map(|form| &form.choices).filter_map(Value::as_str).collect();
        let plain = text.trim().to_lowercase();
        let is_cut_short = known.iter().any(|choice| choice.to_lowercase().starts_with(&plain));
        let is_quoted_value = serde_json::from_str::<Value>(&plain).is_ok();
        !known.is_empty() && !is_cut_short && !is_quoted_value && nearest(text, known).is_none()
    }

    /// The value that `written` was plainly meant to be: `true` for `"true"`, `"plan"` for `"Plan"`.
    pub fn correction(&'static self, written: &Value) -> Option<Value> {
        let body = self.body();
        let corrected = match (written, &body.choices[..]) {
            (Value::Bool(true), [only]) => only.clone(),
            (Value::String(text), [_, ..]) => nearest(text, body.choices.iter().filter_map(Value::as_str))?.into(),
            (Value::String(text), []) => match body.kind {
                Kind::Boolean | Kind::Union => text.trim().to_lowercase().parse::<bool>().ok()?.into(),
                Kind::Number | Kind::Integer => text.trim().parse::<serde_json::Number>().ok()?.into(),
                Kind::List => vec![written.clone()].into(),
                Kind::Object if body.required.contains(&"command") && body.members.contains_key("type") => {
                    serde_json::json!({"type": "command", "command": text})
                }
                _ => return None,
            },
            (Value::Number(_), []) if body.kind == Kind::String => printed(written).into(),
            (Value::Object(members), []) => {
                // A required member with one possible value, such as `"type": "command"`.
                let mut members = members.clone();
                for name in &body.required {
                    if let [only] = &body.members.get(name)?.choices[..] {
                        members.entry(*name).or_insert_with(|| only.clone());
                    }
                }
                members.into()
            }
            _ => return None,
        };
        (corrected != *written).then_some(corrected)
    }
}
