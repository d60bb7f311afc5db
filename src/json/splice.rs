//! Edits as splices of the text: every byte outside the edit stays, and new text follows the file's layout.

use std::ops::Range;

use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions, ast};
use serde::Serialize;
use serde_json::{Value, json};

use super::parse::without_lone_surrogates;
use super::{Key, parse, parse_leniently};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Creates missing parents. With duplicate keys it edits the last.
    Set(Key, Value),
    /// Removes a list item, or every member of that name. A missing key is no error.
    Remove(Key),
    /// Removes many items of lists in one pass. The keys are those of the text before the edit.
    RemoveAll(Vec<Key>),
    /// As `Remove`, and then each parent object that it leaves empty.
    Prune(Key),
    /// Adds an item to a list, which is created if it is missing.
    Append(Key, Value),
    /// As `Append`, for many items in one pass.
    Extend(Key, Vec<Value>),
    Rename(Key, String),
    /// Removes the members of that name which the last one replaces.
    Deduplicate(Key),
}

#[derive(Debug, thiserror::Error)]
pub enum SpliceError {
    #[error("it is not valid JSON: {0}")]
    Syntax(#[from] super::SyntaxError),
    #[error("`{0}` holds another kind of value, which the change would destroy")]
    InTheWay(Key),
    #[error("its top level is not an object")]
    NotAnObject,
    #[error("the edited text does not have the intended value")]
    Mismatch,
}

/// The text after `edit`. The result is parsed again and held against the same edit made as a JSON Patch.
pub fn apply(text: &str, edit: &Edit) -> Result<String, SpliceError> {
    let mut expected = parse(text, 0)?.root.to_value();
    if !expected.is_object() {
        return Err(SpliceError::NotAnObject);
    }
    let Some(operation) = Operation::of(edit, &expected)? else { return Ok(text.to_owned()) };
    let edited = operation.splice(if text.trim().is_empty() { "{}\n" } else { text }).ok_or(SpliceError::Mismatch)?;
    let patch: json_patch::Patch = serde_json::from_value(operation.as_patch()).map_err(|_| SpliceError::Mismatch)?;
    json_patch::patch(&mut expected, &patch).map_err(|_| SpliceError::Mismatch)?;
    let intended = parse(&expected.to_string(), 0)?.root.to_value();
    if parse(&edited, 0)?.root.to_value() == intended { Ok(edited) } else { Err(SpliceError::Mismatch) }
}

/// An edit whose parent exists.
enum Operation {
    Replace(Key, Value),
    Insert(Key, Value),
    Push(Key, Vec<Value>),
    Remove(Key),
    /// In the order of the text.
    RemoveAll(Vec<Key>),
    Rename(Key, String),
    Deduplicate(Key),
}

fn pointer(key: &[String]) -> String {
    json_patch::jsonptr::PointerBuf::from_tokens(key).to_string()
}

impl Operation {
    /// `None` if the edit changes nothing.
    fn of(edit: &Edit, root: &Value) -> Result<Option<Self>, SpliceError> {
        let at = |key: &[String]| root.pointer(&pointer(key));
        let create = |key: &Key, value: Value| {
            let existing = (0..key.len()).rev().find(|length| at(&key[..*length]).is_some()).unwrap_or(0);
            if !at(&key[..existing]).is_some_and(Value::is_object) {
                return Err(SpliceError::InTheWay(key.prefix(existing)));
            }
            let nested = key[existing + 1..].iter().rev().fold(value, |value, name| json!({ name: value }));
            Ok(Some(Self::Insert(key.prefix(existing + 1), nested)))
        };
        match edit {
            Edit::Set(key, value) => match at(key) {
                Some(old) => Ok((old != value).then(|| Self::Replace(key.clone(), value.clone()))),
                None => create(key, value.clone()),
            },
            Edit::Append(key, item) => Self::of(&Edit::Extend(key.clone(), vec![item.clone()]), root),
            Edit::Extend(key, items) => match at(key) {
                Some(Value::Array(old)) if old.is_empty() => Ok(Some(Self::Replace(key.clone(), json!(items)))),
                Some(Value::Array(_)) => Ok(Some(Self::Push(key.clone(), items.clone()))),
                Some(_) => Err(SpliceError::InTheWay(key.clone())),
                None => create(key, json!(items)),
            },
            Edit::Remove(key) => Ok(at(key).map(|_| Self::Remove(key.clone()))),
            Edit::RemoveAll(keys) => {
                let mut keys = keys.clone();
                keys.sort_by_key(|key| (key.parent(), key.name().parse::<usize>().ok()));
                Ok(Some(Self::RemoveAll(keys)))
            }
            Edit::Prune(key) => {
                let is_only_member =
                    |length: usize| at(&key[..length - 1]).and_then(Value::as_object).is_some_and(|o| o.len() == 1);
                let length = (2..=key.len()).rev().find(|length| !is_only_member(*length)).unwrap_or(1);
                Ok(at(key).map(|_| Self::Remove(key.prefix(length))))
            }
            Edit::Rename(key, name) => match at(&key.parent().child(name)) {
                Some(_) => Err(SpliceError::InTheWay(key.parent().child(name))),
                None => Ok(at(key).map(|_| Self::Rename(key.clone(), name.clone()))),
            },
            Edit::Deduplicate(key) => Ok(at(key).map(|_| Self::Deduplicate(key.clone()))),
        }
    }

    fn as_patch(&self) -> Value {
        match self {
            Self::Replace(key, value) => json!([{"op": "replace", "path": pointer(key), "value": value}]),
            Self::Insert(key, value) => json!([{"op": "add", "path": pointer(key), "value": value}]),
            Self::Push(key, items) => {
                items.iter().map(|item| json!({"op": "add", "path": pointer(key) + "/-", "value": item})).collect()
            }
            Self::Remove(key) => json!([{"op": "remove", "path": pointer(key)}]),
            Self::RemoveAll(keys) => {
                keys.iter().rev().map(|key| json!({"op": "remove", "path": pointer(key)})).collect()
            }
            Self::Rename(key, name) => {
                json!([{"op": "move", "from": pointer(key), "path": pointer(&key.parent().child(name))}])
            }
            Self::Deduplicate(_) => json!([]),
        }
    }

    fn splice(&self, text: &str) -> Option<String> {
        let readable = without_lone_surrogates(text);
        let root =
            jsonc_parser::parse_to_ast(&readable, &CollectOptions::default(), &ParseOptions::default()).ok()?.value?;
        let layout = Layout::of(text, &root);
        let (range, new) = match self {
            Self::Replace(key, value) => {
                let old = find(&root, key)?;
                let inline = !parts(old).is_empty() && !text[span(old)].contains('\n');
                (span(old), layout.render(value, old.start(), inline || is_inline(text, find(&root, &key.parent())?)))
            }
            Self::Insert(key, value) => layout.addition(find(&root, &key.parent())?, Some(key.name()), value),
            Self::RemoveAll(keys) => {
                let mut ranges = Vec::new();
                for items in keys.chunk_by(|a, b| a.parent() == b.parent()) {
                    let indexes: Option<Vec<usize>> = items.iter().map(|key| key.name().parse().ok()).collect();
                    ranges.extend(removals(find(&root, &items[0].parent())?, &indexes?));
                }
                ranges.sort_by_key(|range| range.start);
                return Some(spliced(text, ranges.into_iter().map(|range| (range, String::new()))));
            }
            Self::Push(key, items) => {
                let list = find(&root, key)?;
                return Some(spliced(text, items.iter().map(|item| layout.addition(list, None, item))));
            }
            Self::Remove(key) | Self::Deduplicate(key) | Self::Rename(key, _) => {
                let parent = find(&root, &key.parent())?;
                let named = positions(parent, key.name());
                // Earlier members of the same name go first, or one of them would take over.
                if named.len() > 1 {
                    return self.splice(&spliced(text, [(removals(parent, &named[..1]).pop()?, String::new())]));
                }
                match self {
                    Self::Remove(_) => (removals(parent, &named).pop()?, String::new()),
                    Self::Rename(_, name) => {
                        (span(&parent.as_object()?.properties[*named.first()?].name), json!(name).to_string())
                    }
                    _ => (0..0, String::new()),
                }
            }
        };
        Some(spliced(text, [(range, new)]))
    }
}

/// The splices come in the order of the text.
fn spliced(text: &str, splices: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for (range, new) in splices {
        result.extend([&text[copied..range.start.max(copied)], &new]);
        copied = range.end;
    }
    result + &text[copied..]
}

fn span(part: &impl Ranged) -> Range<usize> {
    part.start()..part.end()
}

/// The spans of an object's members or a list's items.
fn parts(value: &ast::Value<'_>) -> Vec<Range<usize>> {
    match value {
        ast::Value::Object(object) => object.properties.iter().map(span).collect(),
        ast::Value::Array(list) => list.elements.iter().map(span).collect(),
        _ => Vec::new(),
    }
}

fn positions(parent: &ast::Value<'_>, name: &str) -> Vec<usize> {
    match parent.as_object() {
        Some(object) => (0..object.properties.len()).filter(|i| object.properties[*i].name.as_str() == name).collect(),
        None => name.parse().into_iter().collect(),
    }
}

fn find<'a, 'b>(root: &'a ast::Value<'b>, key: &[String]) -> Option<&'a ast::Value<'b>> {
    key.iter().try_fold(root, |value, name| {
        let index = *positions(value, name).last()?;
        match value {
            ast::Value::Object(object) => Some(&object.properties[index].value),
            _ => value.as_array()?.elements.get(index),
        }
    })
}

/// The parts at `indexes`, which ascend, each with the separator that goes with it.
fn removals(parent: &ast::Value<'_>, indexes: &[usize]) -> Vec<Range<usize>> {
    let parts = parts(parent);
    if indexes.len() == parts.len() {
        return std::iter::once(parent.start() + 1..parent.end() - 1).collect();
    }
    let range = |(position, index): (usize, &usize)| match position == *index {
        true => Some(parts.get(*index)?.start..parts.get(index + 1)?.start),
        false => Some(parts.get(index - 1)?.end..parts.get(*index)?.end),
    };
    indexes.iter().enumerate().filter_map(range).collect()
}

fn is_inline(text: &str, container: &ast::Value<'_>) -> bool {
    parts(container).last().is_some_and(|last| !text[container.start()..last.start].contains('\n'))
}

struct Layout<'a> {
    text: &'a str,
    line_end: &'static str,
    /// One level of indentation; `None` in a file that is all on one line.
    indent: Option<&'a str>,
    /// What stands between a name and its value.
    colon: &'a str,
}

impl<'a> Layout<'a> {
    fn of(text: &'a str, root: &ast::Value<'_>) -> Self {
        let first = root.as_object().and_then(|object| object.properties.first());
        let colon = first.map(|member| &text[member.name.end()..member.value.start()]);
        let mut layout = Self {
            text,
            line_end: if text.contains("\r\n") { "\r\n" } else { "\n" },
            indent: Some("  "),
            colon: colon.filter(|colon| !colon.contains('\n')).unwrap_or(": "),
        };
        if let Some(last) = parts(root).last() {
            layout.indent = (!is_inline(text, root)).then(|| layout.margin(last.start));
        }
        layout
    }

    /// The white space that starts the line of `offset`.
    fn margin(&self, offset: usize) -> &'a str {
        let line = &self.text[self.text[..offset].rfind('\n').map_or(0, |index| index + 1)..offset];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    fn comma(&self) -> &'static str {
        if self.colon.ends_with(' ') { ", " } else { "," }
    }

    fn one_line(&self, value: &Value) -> String {
        let joined = |parts: Vec<String>| parts.join(self.comma());
        match value {
            Value::Array(items) => format!("[{}]", joined(items.iter().map(|item| self.one_line(item)).collect())),
            Value::Object(members) => {
                let member = |(name, value)| format!("{}{}{}", json!(name), self.colon, self.one_line(value));
                format!("{{{}}}", joined(members.iter().map(member).collect()))
            }
            scalar => scalar.to_string(),
        }
    }

    /// `value` as it should be written on the line of `offset`.
    fn render(&self, value: &Value, offset: usize, inline: bool) -> String {
        let Some(indent) = self.indent.filter(|_| !inline) else { return self.one_line(value) };
        let mut bytes = Vec::new();
        let formatter = serde_json::ser::PrettyFormatter::with_indent(indent.as_bytes());
        value.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, formatter)).expect("memory takes JSON");
        String::from_utf8_lossy(&bytes).replace('\n', &[self.line_end, self.margin(offset)].concat())
    }

    /// The splice that adds a last member or item.
    fn addition(&self, container: &ast::Value<'_>, name: Option<&str>, value: &Value) -> (Range<usize>, String) {
        let Some(last) = parts(container).pop() else {
            let whole = name.map_or_else(|| json!([value]), |name| json!({ name: value }));
            return (span(container), self.render(&whole, container.start(), false));
        };
        let inline = is_inline(self.text, container);
        let separator =
            if inline { self.comma().to_owned() } else { [",", self.line_end, self.margin(last.start)].concat() };
        let label = name.map_or_else(String::new, |name| format!("{}{}", json!(name), self.colon));
        (last.end..last.end, [separator, label, self.render(value, last.start, inline)].concat())
    }
}

/// Valid JSON with the value that `text` was meant to have, if its slips are all of the ordinary kinds.
pub fn repair(text: &str) -> Option<String> {
    let collect = CollectOptions { comments: CommentCollectionStrategy::AsTokens, tokens: true };
    let readable = without_lone_surrogates(text);
    let tokens = jsonc_parser::parse_to_ast(&readable, &collect, &ParseOptions::default()).ok()?.tokens?;
    let is_comment = |token: &Token<'_>| matches!(token, Token::CommentLine(_) | Token::CommentBlock(_));
    let mut splices: Vec<(Range<usize>, String)> = Vec::new();
    for (index, current) in tokens.iter().enumerate() {
        let range = current.range.start..current.range.end;
        match &current.token {
            token if is_comment(token) => {
                let before = text[..range.start].trim_end_matches([' ', '\t']);
                let after = text[range.end..].trim_start_matches([' ', '\t', '\r']);
                let is_whole_line = (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n');
                let end = if is_whole_line { text.len() - after.len() + 1 } else { range.end };
                splices.push((before.len()..end, String::new()));
                continue;
            }
            Token::Word(name) => splices.push((range.clone(), json!(name).to_string())),
            Token::String(value) if text[range.clone()].starts_with('\'') => {
                splices.push((range.clone(), json!(value).to_string()));
            }
            _ => {}
        }
        let next = tokens[index + 1..].iter().map(|next| &next.token).find(|next| !is_comment(next));
        match (&current.token, next) {
            (Token::Comma, Some(Token::CloseBrace | Token::CloseBracket)) => splices.push((range, String::new())),
            (Token::Comma | Token::Colon | Token::OpenBrace | Token::OpenBracket, _)
            | (_, None | Some(Token::Comma | Token::Colon | Token::CloseBrace | Token::CloseBracket)) => {}
            _ => splices.push((range.end..range.end, ",".to_owned())),
        }
    }
    let repaired = spliced(text, splices);
    (parse(&repaired, 0).ok()?.root.to_value() == parse_leniently(text, 0)?.root.to_value()).then_some(repaired)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(text: &str, key: &str, value: Value) -> String {
        apply(text, &Edit::Set(Key::dotted(key), value)).unwrap()
    }

    #[test]
    fn new_text_follows_the_files_layout() {
        assert_eq!(set("", "a.b", json!(1)), "{\n  \"a\": {\n    \"b\": 1\n  }\n}\n");
        assert_eq!(
            set("{\r\n\t\"x\": 1.50\r\n}", "a.b", json!(1)),
            "{\r\n\t\"x\": 1.50,\r\n\t\"a\": {\r\n\t\t\"b\": 1\r\n\t}\r\n}"
        );
        assert_eq!(set(r#"{"x":1}"#, "a.b", json!([1, 2])), r#"{"x":1,"a":{"b":[1,2]}}"#);
        assert_eq!(set(r#"{"x":"\ud83d"}"#, "a", json!(1)), r#"{"x":"\ud83d","a":1}"#);
        let appended = apply("{\n  \"a\": [\"x\"]\n}", &Edit::Append(Key::dotted("a"), json!("y"))).unwrap();
        assert_eq!(appended, "{\n  \"a\": [\"x\", \"y\"]\n}");
    }

    #[test]
    fn set_edits_the_last_duplicate_and_remove_takes_all() {
        let text = r#"{"a": 1, "b": 2, "a": 3}"#;
        assert_eq!(set(text, "a", json!(4)), r#"{"a": 1, "b": 2, "a": 4}"#);
        assert_eq!(apply(text, &Edit::Remove(Key::dotted("a"))).unwrap(), r#"{"b": 2}"#);
        assert_eq!(apply(text, &Edit::Deduplicate(Key::dotted("a"))).unwrap(), r#"{"b": 2, "a": 3}"#);
        assert_eq!(apply(text, &Edit::Rename(Key::dotted("a"), "c".into())).unwrap(), r#"{"b": 2, "c": 3}"#);
    }

    #[test]
    fn prune_takes_the_parents_that_it_empties() {
        let pruned = apply(r#"{"a": {"b": {"c": 1}, "d": 2}}"#, &Edit::Prune(Key::dotted("a.b.c"))).unwrap();
        assert_eq!(pruned, r#"{"a": {"d": 2}}"#);
    }

    #[test]
    fn a_value_of_another_kind_is_never_replaced_in_passing() {
        let refused = apply(r#"{"a": "text"}"#, &Edit::Set(Key::dotted("a.b"), json!(1)));
        assert!(matches!(refused, Err(SpliceError::InTheWay(key)) if key.is("a")));
    }

    #[test]
    fn repair_touches_only_the_slips() {
        let broken = "{\r\n  // note\r\n  a: 'x' /* why */\r\n  \"u\": [\"http://x\",],\r\n}\r\n";
        assert_eq!(repair(broken).unwrap(), "{\r\n  \"a\": \"x\",\r\n  \"u\": [\"http://x\"]\r\n}\r\n");
        assert_eq!(repair("{\"a\": "), None);
    }
}
