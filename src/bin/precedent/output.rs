//! The only way out to the terminal. Whatever passes here has its secrets masked and its control codes defused.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::Write as _;

use anstyle::{AnsiColor, Style};
use precedent::secrets::{mask_strings, mask_text};
use serde::Serialize;
use serde_json::{Map, Value, json};
use unicode_width::UnicodeWidthStr;

use crate::context::Failure;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const RED: Style = AnsiColor::Red.on_default();
pub const BLUE: Style = AnsiColor::Cyan.on_default();

/// A longer cell pushes the rest of its own row along, and no other.
const MAX_COLUMN_WIDTH: usize = 48;

pub type Cell = (Style, String);

pub fn cell(style: Style, text: impl ToString) -> Cell {
    (style, text.to_string())
}

pub struct Output {
    pub is_json: bool,
    is_coloured: bool,
    reveal: bool,
    buffer: String,
    /// Members for whichever JSON object is printed, a failure included.
    attached: Map<String, Value>,
}

fn is_unsafe(character: char) -> bool {
    (character.is_control() && character != '\t')
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// In columns. Most cells are ASCII, for which the tables of Unicode are slow.
fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

/// Spells out what a terminal would obey.
fn defused(text: Cow<'_, str>, spell: fn(char) -> String) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(is_unsafe) {
        return text;
    }
    text.chars().map(|character| if is_unsafe(character) { spell(character) } else { character.to_string() }).collect()
}

impl Output {
    pub fn new(is_json: bool, reveal: bool) -> Self {
        let is_coloured = anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
        Self { is_json, is_coloured, reveal, buffer: String::new(), attached: Map::new() }
    }

    fn safe<'a>(&self, text: &'a str) -> Cow<'a, str> {
        defused(if self.reveal { text.into() } else { mask_text(text) }, |character| {
            character.escape_default().collect()
        })
    }

    fn push(&mut self, style: Style, text: &str) {
        match self.is_coloured {
            true => _ = write!(self.buffer, "{style}{text}{style:#}"),
            false => self.buffer.push_str(text),
        }
    }

    pub fn line(&mut self, parts: &[(Style, &str)]) {
        for (style, text) in parts {
            self.push(*style, &self.safe(text));
        }
        self.buffer.push('\n');
    }

    pub fn text(&mut self, text: &str) {
        self.line(&[(PLAIN, text)]);
    }

    /// A heading, set off from whatever came before.
    pub fn heading(&mut self, text: &str) {
        self.gap();
        self.line(&[(BOLD, text)]);
    }

    pub fn gap(&mut self) {
        if !self.buffer.is_empty() && !self.buffer.ends_with("\n\n") {
            self.buffer.push('\n');
        }
    }

    /// Indented rows in aligned columns. A row's last cell does not widen its column.
    pub fn table(&mut self, mut rows: Vec<Vec<Cell>>) {
        let mut widths = Vec::new();
        for row in &mut rows {
            while row.pop_if(|(_, text)| text.is_empty()).is_some() {}
            let last = row.len().saturating_sub(1);
            widths.resize(widths.len().max(last), 0);
            for (column, (_, text)) in row.iter_mut().enumerate() {
                if let Cow::Owned(safe) = self.safe(text) {
                    *text = safe;
                }
                if let Some(own) = (column < last).then(|| width(text)).filter(|own| *own <= MAX_COLUMN_WIDTH) {
                    widths[column] = own.max(widths[column]);
                }
            }
        }
        for row in rows {
            for (column, (style, text)) in row.iter().enumerate() {
                self.buffer.push_str("  ");
                self.push(*style, text);
                if column + 1 < row.len() {
                    self.buffer.extend(std::iter::repeat_n(' ', widths[column].saturating_sub(width(text))));
                }
            }
            self.buffer.push('\n');
        }
    }

    pub fn attach(&mut self, name: &str, value: impl Serialize) {
        self.attached.insert(name.to_owned(), json!(value));
    }

    /// A remark for people, at once and on standard error, so that it stays out of a pipe.
    pub fn aside(&self, text: &str) {
        if !self.is_json {
            anstream::eprintln!("{DIM}{}{DIM:#}", self.safe(text));
        }
    }

    /// `members` must be an object.
    pub fn json(&mut self, members: Value) {
        let mut value = json!({"format": 1});
        if let (Some(object), Value::Object(members)) = (value.as_object_mut(), members) {
            object.extend(members.into_iter().chain(std::mem::take(&mut self.attached)));
        }
        self.value(value);
    }

    pub fn value(&mut self, mut value: Value) {
        if !self.reveal {
            mask_strings(&mut value);
        }
        self.unmasked_value(&value);
    }

    pub fn unmasked_value(&mut self, value: &Value) {
        for line in format!("{value:#}").lines() {
            self.buffer.extend([&*defused(line.into(), |character| format!("\\u{:04x}", u32::from(character))), "\n"]);
        }
    }

    /// For output that a program reads, and that must be exact.
    pub fn verbatim(&mut self, text: &str) {
        self.is_coloured = false;
        self.buffer += text;
    }

    /// As `verbatim`, for what is not UTF-8.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.flush();
        let _ = std::io::stdout().write_all(bytes);
    }

    pub fn failure(&mut self, failure: &Failure) {
        if self.is_json {
            return self.json(json!({"error": {"code": failure.code, "message": failure.message}}));
        }
        self.flush();
        let hint = failure.hint.map_or_else(String::new, |hint| format!(" {hint}"));
        anstream::eprintln!("{RED}precedent:{RED:#} {}{hint}", self.safe(&failure.message));
    }

    pub fn flush(&mut self) {
        let text = std::mem::take(&mut self.buffer);
        // A reader that has gone away, as `head` does, is no error.
        let _ = match self.is_coloured {
            true => anstream::stdout().write_all(text.as_bytes()),
            false => std::io::stdout().write_all(text.as_bytes()),
        };
    }
}
