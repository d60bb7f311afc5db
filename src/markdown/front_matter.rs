//! The YAML between a file's two `---`, with the repairs that Claude Code makes to it.

use std::ops::Range;

use serde_json::Value;

use super::yaml::{self, YamlError};
use crate::json::{Node, Origin};

#[derive(Clone, Debug)]
pub struct FrontMatter {
    /// Empty if the YAML is broken.
    pub fields: Node,
    pub error: Option<YamlError>,
    /// The YAML's own bytes.
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Page {
    pub text: String,
    pub front_matter: Option<FrontMatter>,
    pub body_start: usize,
}

/// Quotes one-line values that hold a character special to YAML, and turns leading tabs into spaces.
fn repaired(yaml: &str) -> String {
    let repair = |line: &str| {
        let rest = line.trim_start_matches('\t');
        let is_name =
            |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic() || "_-".contains(c));
        let needs_quotes = |value: &str| {
            let is_whole =
                ['"', '\''].iter().any(|quote| value.len() > 1 && value.starts_with(*quote) && value.ends_with(*quote));
            let is_list = value.starts_with('[') && yaml::parse(value, 1).is_ok_and(|list| list.is_list());
            !is_whole
                && !is_list
                && (value.contains(": ")
                    || value.starts_with(',')
                    || value.contains(['{', '}', '[', ']', '*', '&', '#', '!', '|', '>', '%', '@', '`']))
        };
        // JavaScript ends a line at these two as well, so the repair passes such a line by.
        let field = line
            .split_once(':')
            .filter(|(_, value)| value.starts_with([' ', '\t']) && !value.contains(['\u{2028}', '\u{2029}']));
        match field.map(|(name, value)| (name, value.trim())) {
            Some((name, value)) if is_name(name) && needs_quotes(value) => format!("{name}: {}\n", Value::from(value)),
            _ => format!("{}{rest}\n", "  ".repeat(line.len() - rest.len())),
        }
    };
    yaml.lines().map(repair).collect()
}

/// The length of the white space at the start of `text`, up to and including its last line end.
fn blank_lines(text: &str) -> Option<usize> {
    text[..text.len() - text.trim_start().len()].rfind('\n').map(|end| end + 1)
}

impl Page {
    /// The front matter must open on the first line, and ends at the next `---`, even inside a value.
    pub fn parse(text: String) -> Self {
        let start = text.strip_prefix("---").and_then(blank_lines).map(|blank| 3 + blank);
        let Some(span) = start.and_then(|start| Some(start..start + text[start..].find("---")?)) else {
            return Self { text, front_matter: None, body_start: 0 };
        };
        let (source, first_line) = (&text[span.clone()], text[..span.start].matches('\n').count() as u32 + 1);
        let parsed = yaml::parse(source, first_line).or_else(|_| yaml::parse(&repaired(source), first_line));
        let error = parsed.as_ref().err().cloned();
        let fields = parsed.ok().filter(Node::is_map).unwrap_or_else(|| Node::empty_map(Origin::default()));
        let body_start = span.end + 3 + blank_lines(&text[span.end + 3..]).unwrap_or(0);
        Self { text, front_matter: Some(FrontMatter { fields, error, span }), body_start }
    }

    pub fn body(&self) -> &str {
        &self.text[self.body_start..]
    }

    pub fn field(&self, name: &str) -> Option<&Node> {
        self.front_matter.as_ref()?.fields.get(name)
    }

    pub fn line_of(&self, offset: usize) -> u32 {
        self.text[..offset].matches('\n').count() as u32 + 1
    }

    pub fn line_end(&self) -> &'static str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }

    /// The text with one field set, or for `None` removed, and every other line as it was. `None` without sound front matter.
    pub fn with_field(&self, name: &str, value: Option<&Value>) -> Option<String> {
        let front_matter = self.front_matter.as_ref().filter(|front_matter| front_matter.error.is_none())?;
        let yaml = &self.text[front_matter.span.clone()];
        let mut lines: Vec<&str> = yaml.split_inclusive('\n').collect();
        let depth = |line: &str| line.len() - line.trim_start().len();
        let is_filler = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#');
        let margin = lines.iter().find(|line| !is_filler(line)).map_or("", |first| &first[..depth(first)]);
        let new_line = value.map(|value| format!("{margin}{name}: {}{}", yaml_value(value), self.line_end()));
        let is_own = |line: &&str| {
            let own = line.strip_prefix(margin).and_then(|line| line.split_once(':'));
            own.is_some_and(|(own, _)| own.trim_end().trim_matches(['"', '\'']) == name)
        };
        let is_part = |line: &str| {
            !line.trim().is_empty() && (depth(line) > margin.len() || line.trim_start().starts_with(['-', ']', '}']))
        };
        // Three dashes inside a value end the front matter in the middle of a line, and nothing can follow that.
        let mut position = if yaml.ends_with('\n') { lines.len() } else { 0 };
        while let Some(start) = lines.iter().position(is_own) {
            let below = lines[start + 1..].iter().take_while(|line| is_part(line) || is_filler(line));
            let length = 1 + below.zip(1..).filter(|(line, _)| is_part(line)).last().map_or(0, |(_, count)| count);
            lines.drain(start..start + length);
            position = start;
        }
        lines.splice(position..position, new_line.as_deref());
        Some([&self.text[..front_matter.span.start], &lines.concat(), &self.text[front_matter.span.end..]].concat())
    }
}

/// Plain where YAML reads it back unchanged, otherwise as JSON, which is YAML too.
fn yaml_value(value: &Value) -> String {
    let reads_back = |text: &&str| {
        let parsed = yaml::parse(&format!("a: {text}"), 1);
        !text.contains("---")
            && !text.contains(['\n', '\r'])
            && parsed.is_ok_and(|fields| fields.text("a") == Some(text))
    };
    // Three dashes would end the front matter, even between quotes.
    value.as_str().filter(reads_back).map_or_else(|| value.to_string().replace("---", "--\\u002d"), str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn setting_a_field_keeps_every_other_line() {
        let page = Page::parse("---\r\n# mine\r\ntools:\r\n  - Read\r\n\r\nx:   1\r\n---\r\nBody\r\n".to_owned());
        assert_eq!(
            page.with_field("tools", Some(&"Bash".into())).unwrap(),
            "---\r\n# mine\r\ntools: Bash\r\n\r\nx:   1\r\n---\r\nBody\r\n"
        );
        assert_eq!(page.with_field("x", None).unwrap(), "---\r\n# mine\r\ntools:\r\n  - Read\r\n\r\n---\r\nBody\r\n");
    }

    #[test]
    fn a_field_is_set_however_the_yaml_is_laid_out() {
        for (before, after) in [
            ("tools:\n- Read\n# why\n- Bash\n# next\nx: 1\n", "tools: Grep\n# next\nx: 1\n"),
            ("tools: [\n  Read\n]\nx: 1\n", "tools: Grep\nx: 1\n"),
            ("  x:\n    tools: 1\n", "  x:\n    tools: 1\n  tools: Grep\n"),
            ("  tools: Read\n  x: 1\n", "  tools: Grep\n  x: 1\n"),
            ("x: a --- b\n", "tools: Grep\nx: a --- b\n"),
        ] {
            let edited = Page::parse(format!("---\n{before}---\n")).with_field("tools", Some(&"Grep".into()));
            assert_eq!(edited, Some(format!("---\n{after}---\n")));
        }
    }

    #[test]
    fn any_text_reads_back_as_it_was_set() {
        for text in [
            "Use when: tests fail",
            "a --- b ----",
            "true",
            "123",
            "# x",
            "two\nlines",
            "한글 \"x\"",
            " padded ",
            "[beta]",
        ] {
            let written = Page::parse("---\n---\n".to_owned()).with_field("description", Some(&text.into())).unwrap();
            assert_eq!(Page::parse(written).field("description").unwrap().as_str(), Some(text));
        }
    }

    #[test]
    fn aliases_cannot_blow_a_small_file_up() {
        let levels = (1..30).map(|level| format!("a{level}: &a{level}\n  - *a{0}\n  - *a{0}\n", level - 1));
        let yaml = format!("a0: &a0 x\n{}", levels.collect::<String>());
        assert!(yaml::parse(&yaml, 1).unwrap_err().message.contains("larger"));
    }
}
