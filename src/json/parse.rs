//! Strict JSON to nodes, and the name of the slip when it is not JSON.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions, ast};
use regex::{Captures, Regex};
use serde::de::IgnoredAny;
use serde_json::Value;

use super::{Data, FileId, Members, Node, Origin};

/// How deep lists and objects may nest. It is the parser's limit, not Claude Code's.
pub const MAX_DEPTH: usize = 512;

const STRICT: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

#[derive(Clone, Debug)]
pub struct Document {
    pub root: Node,
    pub duplicates: Vec<Duplicate>,
}

/// A member that a later one of the same name replaces.
#[derive(Clone, Debug)]
pub struct Duplicate {
    pub name: String,
    pub lost: Node,
    pub winner: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slip {
    Comment,
    TrailingComma,
    MissingComma,
    SingleQuotes,
    CurlyQuotes,
    UnquotedName,
    Backslash,
    InvisibleCharacter(char),
    Utf16,
    TooDeep,
    Other(String),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{slip} at line {line}, column {column}")]
pub struct SyntaxError {
    pub slip: Slip,
    pub line: u32,
    pub column: u32,
}

impl std::fmt::Display for Slip {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Comment => "a comment",
            Self::TrailingComma => "a trailing comma",
            Self::MissingComma => "a missing comma",
            Self::SingleQuotes => "single quotes",
            Self::CurlyQuotes => "a curly quote",
            Self::UnquotedName => "a name without quotes",
            Self::Backslash => "a backslash that is not doubled",
            Self::Utf16 => "UTF-16 that is big-endian or has no byte order mark",
            Self::InvisibleCharacter(character) => {
                return write!(formatter, "the invisible character U+{:04X}", u32::from(*character));
            }
            Self::TooDeep => return write!(formatter, "nesting deeper than Precedent's limit of {MAX_DEPTH}"),
            Self::Other(message) => return write!(formatter, "invalid JSON ({message})"),
        })
    }
}

/// Accepts what `JSON.parse` accepts; blank text counts as `{}`.
pub fn parse(text: &str, file: FileId) -> Result<Document, SyntaxError> {
    if text.trim().is_empty() {
        return Ok(Document { root: Node::empty_map(Origin { file, ..Origin::default() }), duplicates: Vec::new() });
    }
    // serde_json is the judge, because the span parser lets some characters through that JSON forbids.
    match serde_json::from_str::<IgnoredAny>(text) {
        Ok(_) => parse_part(text, 0..text.len(), file),
        Err(error) => Err(diagnose(text, &error)),
    }
}

/// One value inside a larger text that is known to be JSON.
pub fn parse_part(text: &str, range: Range<usize>, file: FileId) -> Result<Document, SyntaxError> {
    build(text, range, file, &STRICT).map_err(|error| from_span_error(&error))
}

/// What the author of a broken file meant, where its slips are ordinary ones.
pub fn parse_leniently(text: &str, file: FileId) -> Option<Document> {
    build(text, 0..text.len(), file, &ParseOptions::default()).ok()
}

/// `JSON.parse` takes half a surrogate pair, which cutting a string in JavaScript can leave, and the span parser does not.
/// Each becomes the escape of U+FFFD, which is as long, so that every offset holds.
pub(super) fn without_lone_surrogates(text: &str) -> Cow<'_, str> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        let source = r"(?x) \\\\ | \\u[dD][89abAB][[:xdigit:]]{2} \\u[dD][c-fC-F][[:xdigit:]]{2}
                          | (?<lone> \\u[dD][89a-fA-F][[:xdigit:]]{2} )";
        Regex::new(source).expect("the pattern above is valid")
    });
    if !text.contains(r"\ud") && !text.contains(r"\uD") {
        return text.into();
    }
    ESCAPE.replace_all(text, |found: &Captures<'_>| found.name("lone").map_or(&found[0], |_| r"\ufffd").to_owned())
}

fn build(text: &str, range: Range<usize>, file: FileId, options: &ParseOptions) -> Result<Document, ParseError> {
    let part = without_lone_surrogates(&text[range.clone()]);
    let parsed = jsonc_parser::parse_to_ast(&part, &CollectOptions::default(), options)?;
    let mut builder = Builder { text, base: range.start, file, counted: 0, line: 1, duplicates: Vec::new() };
    let root = match parsed.value {
        Some(value) => builder.node(value.start(), value),
        None => Node::empty_map(Origin { file, ..Origin::default() }),
    };
    Ok(Document { root, duplicates: builder.duplicates })
}

struct Builder<'a> {
    text: &'a str,
    base: usize,
    file: FileId,
    /// Values come in the order of the text, so lines are counted once.
    counted: usize,
    line: u32,
    duplicates: Vec<Duplicate>,
}

impl Builder<'_> {
    /// A member starts at its name, so that is the line it gets.
    fn node(&mut self, start: usize, value: ast::Value<'_>) -> Node {
        let offset = self.base + start;
        self.line += self.text.as_bytes()[self.counted..offset].iter().filter(|byte| **byte == b'\n').count() as u32;
        self.counted = offset;
        let origin = Origin { file: self.file, offset: offset as u32, line: self.line, derived: false };
        let data = match value {
            ast::Value::StringLit(text) => Data::Scalar(text.value.into_owned().into()),
            ast::Value::NumberLit(number) => Data::Scalar(javascript_number(number.value)),
            ast::Value::BooleanLit(switch) => Data::Scalar(switch.value.into()),
            ast::Value::NullKeyword(_) => Data::Scalar(Value::Null),
            ast::Value::Array(list) => {
                Data::List(list.elements.into_iter().map(|item| self.node(item.start(), item)).collect())
            }
            ast::Value::Object(object) => Data::Map(self.members(object)),
        };
        Node { origin, data }
    }

    fn members(&mut self, object: ast::Object<'_>) -> Members {
        let mut members = Members::with_capacity_and_hasher(object.properties.len(), Default::default());
        for property in object.properties {
            let node = self.node(property.start(), property.value);
            let winner = node.origin;
            if let Some(lost) = members.insert(property.name.as_str().to_owned(), node) {
                self.duplicates.push(Duplicate { name: property.name.into_string(), lost, winner });
            }
        }
        members
    }
}

/// JavaScript has one kind of number, so `30.0` and `3e1` are the integer 30.
fn javascript_number(text: &str) -> Value {
    const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;
    let number: f64 = text.parse().unwrap_or(f64::NAN);
    if number.fract() == 0.0 && number.abs() <= MAX_SAFE_INTEGER { (number as i64).into() } else { number.into() }
}

fn diagnose(text: &str, error: &serde_json::Error) -> SyntaxError {
    let (line, byte_column) = (error.line().max(1), error.column().saturating_sub(1));
    let line_text = text.split('\n').nth(line - 1).unwrap_or_default();
    let (before, after) = line_text.split_at(line_text.floor_char_boundary(byte_column));
    let here = |slip| SyntaxError { slip, line: line as u32, column: before.chars().count() as u32 + 1 };
    let message = error.to_string();
    let message = message.split(" at line").next().unwrap_or_default();
    match after.chars().next() {
        _ if text.chars().take(4).any(|character| character == '\0') => here(Slip::Utf16),
        _ if message.contains("escape") => here(Slip::Backslash),
        Some('“' | '”' | '‘' | '’') => here(Slip::CurlyQuotes),
        Some('#') => here(Slip::Comment),
        Some(odd @ ('\u{a0}' | '\u{200b}' | '\u{feff}' | '\u{3000}' | '\u{c}')) => here(Slip::InvisibleCharacter(odd)),
        _ => match jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &STRICT) {
            Err(error) => Some(from_span_error(&error)).filter(|error| !matches!(error.slip, Slip::Other(_))),
            Ok(_) => None,
        }
        .unwrap_or_else(|| here(Slip::Other(message.replace("EOF", "the file ends")))),
    }
}

fn from_span_error(error: &ParseError) -> SyntaxError {
    let slip = match error.kind() {
        ParseErrorKind::CommentsNotAllowed => Slip::Comment,
        ParseErrorKind::TrailingCommasNotAllowed => Slip::TrailingComma,
        ParseErrorKind::ExpectedComma => Slip::MissingComma,
        ParseErrorKind::SingleQuotedStringsNotAllowed => Slip::SingleQuotes,
        ParseErrorKind::ExpectedStringObjectProperty => Slip::UnquotedName,
        ParseErrorKind::NestingDepthExceeded => Slip::TooDeep,
        other => Slip::Other(other.to_string()),
    };
    SyntaxError { slip, line: error.line_display() as u32, column: error.column_display() as u32 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_slips_are_named_with_their_line() {
        for (text, slip, line) in [
            ("{\n  // note\n  \"a\": 1\n}", Slip::Comment, 2),
            ("{\n  # note\n  \"a\": 1\n}", Slip::Comment, 2),
            ("{\n  \"a\": [1,\n  2,\n  ]\n}", Slip::TrailingComma, 3),
            ("{\n  \"a\": 1\n  \"b\": 2\n}", Slip::MissingComma, 2),
            ("{'a': 1}", Slip::SingleQuotes, 1),
            ("{\n“a”: 1}", Slip::CurlyQuotes, 2),
            ("{a: 1}", Slip::UnquotedName, 1),
            (r#"{"a": "C:\Users"}"#, Slip::Backslash, 1),
            ("{\n\u{a0}\"a\": 1}", Slip::InvisibleCharacter('\u{a0}'), 2),
            ("{\0\"\0", Slip::Utf16, 1),
            (&("[".repeat(100_000) + &"]".repeat(100_000)), Slip::TooDeep, 1),
        ] {
            let error = parse(text, 0).unwrap_err();
            assert_eq!((error.slip, error.line), (slip, line), "{text:.40}");
        }
    }

    #[test]
    fn half_a_surrogate_pair_is_json() {
        let root = parse(r#"["\ud83d", "\uDE00\ud83d\ude00", "\\ud83d"]"#, 0).unwrap().root;
        assert_eq!(root.strings().collect::<Vec<_>>(), ["\u{fffd}", "\u{fffd}😀", r"\ud83d"]);
    }

    #[test]
    fn the_last_duplicate_wins_and_numbers_are_javascripts() {
        let document = parse("{\"a\": 1,\n\"b\": [3e1,\n1.50],\n\"a\": 2.0}", 0).unwrap();
        assert_eq!(document.root.to_value(), serde_json::json!({"a": 2, "b": [30, 1.5]}));
        assert_eq!((document.duplicates[0].lost.origin.line, document.duplicates[0].winner.line), (1, 4));
        let item = document.root.find("b.1").unwrap();
        assert_eq!((item.origin.line, document.root.key_of(item.origin).unwrap().to_string()), (3, "b.1".to_owned()));
    }
}
