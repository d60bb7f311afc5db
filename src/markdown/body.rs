//! What an instruction file's text comes to: its comments gone, and its `@` mentions found.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// An `@` in running text, and what follows it up to white space.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    /// Of the `@`, in bytes from the start of the body.
    pub offset: usize,
    pub written: String,
    /// It stands at the start of a run of text or after white space, as an import must.
    pub stands_free: bool,
}

pub struct Body {
    /// What is sent.
    pub text: String,
    pub mentions: Vec<Mention>,
}

impl Body {
    pub fn parse(source: &str) -> Self {
        if !source.contains('@') && !source.contains("<!--") {
            return Self { text: source.to_owned(), mentions: Vec::new() };
        }
        let (mut runs, mut comments): (Vec<Range<usize>>, Vec<Range<usize>>) = Default::default();
        let mut is_skipped = false;
        for (event, range) in Parser::new(source).into_offset_iter() {
            match event {
                Event::Start(Tag::CodeBlock(_) | Tag::Image { .. }) => is_skipped = true,
                Event::End(TagEnd::CodeBlock | TagEnd::Image) => is_skipped = false,
                Event::Start(Tag::HtmlBlock) if source[range.clone()].trim_start().starts_with("<!--") => {
                    let found = comments_in(source, range.clone());
                    runs.extend(found.last().map(|last| last.end..range.end));
                    comments.extend(found);
                }
                // The parser cuts a run at every character that might have been markup.
                Event::Text(_) if !is_skipped => match runs.last_mut().filter(|run| run.end == range.start) {
                    Some(run) => run.end = range.end,
                    None => runs.push(range),
                },
                _ => {}
            }
        }
        let ends = comments.iter().map(|comment| comment.start).chain([source.len()]);
        let starts = std::iter::once(0).chain(comments.iter().map(|comment| comment.end));
        let text = starts.zip(ends).map(|(start, end)| &source[start..end]).collect();
        Self { text, mentions: runs.into_iter().flat_map(|run| mentions_in(source, run)).collect() }
    }
}

fn comments_in(source: &str, mut block: Range<usize>) -> Vec<Range<usize>> {
    let mut comments = Vec::new();
    while let Some(start) = source[block.clone()].find("<!--").map(|start| block.start + start) {
        let Some(length) = source[start..block.end].find("-->") else { break };
        block.start = start + length + 3;
        comments.push(start..block.start);
    }
    comments
}

/// As JavaScript has it, for which a byte order mark is one.
fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

fn mentions_in(source: &str, run: Range<usize>) -> Vec<Mention> {
    let (text, mut mentions, mut searched) = (&source[run.clone()], Vec::new(), 0);
    while let Some(at) = text[searched..].find('@').map(|at| searched + at) {
        let rest = &text[at + 1..];
        let ends_here = |(index, character): &(usize, char)| {
            (is_space(*character) && !rest[..*index].ends_with('\\'))
                || (*character == '\\' && !rest[index + 1..].starts_with(' '))
        };
        let length = rest.char_indices().find(ends_here).map_or(rest.len(), |(index, _)| index);
        let stands_free =
            text[..at].chars().next_back().is_none_or(is_space) && !source[..run.start + at].ends_with('\\');
        mentions.push(Mention { offset: run.start + at, written: rest[..length].to_owned(), stands_free });
        searched = at + 1 + length;
    }
    mentions
}
