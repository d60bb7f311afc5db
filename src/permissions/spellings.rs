//! The texts of one part of a command that rules are compared with.

use super::known::KNOWN;
use super::shell::Part;
use super::word::{Word, is_simple};

/// The command inside `timeout 30`, `nice`, `xargs` and their like.
pub fn unwrapped(mut words: &[Word]) -> &[Word] {
    loop {
        let text = |index: usize| words.get(index).map_or("", |word| word.text.as_str());
        let flags = words.iter().skip(1).take_while(|word| word.text.starts_with('-')).count();
        let length = match text(0) {
            "time" | "nohup" | "command" | "builtin" | "noglob" | "xargs" if flags == 0 => 1,
            "nice" if text(1) == "-n" => 3,
            "nice" | "stdbuf" => 1 + flags,
            "timeout" if matches!(text(flags), "-k" | "-s") => 3 + flags,
            "timeout" => 2 + flags,
            _ => return words,
        };
        if length >= words.len() {
            return words;
        }
        words = &words[length..];
    }
}

/// The command that `sudo`, `env` or another runner starts.
pub fn started_by(words: &[Word]) -> Option<&[Word]> {
    let (value_flags, mut rest) = (KNOWN.runners.get(words.first()?.text.as_str())?, &words[1..]);
    while let Some(word) = rest.first().filter(|word| word.text.starts_with('-') || word.text.contains('=')) {
        rest = rest.get(1 + usize::from(value_flags.contains(&word.text.as_str()))..)?;
    }
    Some(rest).filter(|rest| !rest.is_empty())
}

impl Part {
    /// The program inside any wrappers.
    pub fn program(&self) -> &str {
        unwrapped(&self.words).first().map_or("", |word| &word.text)
    }
}

fn joined<'w>(assignments: &'w [String], words: &'w [Word], spell: fn(&Word) -> &String) -> String {
    assignments.iter().chain(words.iter().map(spell)).map(String::as_str).collect::<Vec<_>>().join(" ")
}

pub fn typed(assignments: &[String], words: &[Word]) -> String {
    joined(assignments, words, |word| &word.raw)
}

fn is_harmless(assignment: &str) -> bool {
    assignment.split_once('=').is_some_and(|(name, value)| KNOWN.harmless_variables.contains(&name) && is_simple(value))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    Single,
    /// As an allow rule with no wildcard sees it.
    AsTyped,
}

/// Quotes count, except around the program, and only harmless variables are looked past. The barest comes last.
pub fn for_allow(part: &Part, spacing: Spacing) -> Vec<String> {
    let spelt = |assignments: &[String], words: &[Word]| {
        let (program, arguments) = words.split_at(words.len().min(1));
        arguments.iter().fold(typed(assignments, program), |text, word| {
            let gap = word.odd_gap.as_deref().filter(|_| spacing == Spacing::AsTyped);
            text + gap.unwrap_or(" ") + &word.raw
        })
    };
    let kept = &part.assignments[part.assignments.iter().take_while(|text| is_harmless(text)).count()..];
    let mut inner = if kept.is_empty() { unwrapped(&part.words) } else { &part.words }.to_vec();
    let quoted = spelt(kept, &inner);
    if let Some(program) = inner.first_mut().filter(|program| !program.starts_at_home) {
        program.raw.clone_from(&program.text);
    }
    vec![spelt(&part.assignments, &part.words), quoted, spelt(kept, &inner)]
}

/// Deny and ask rules also see through quotes, any variable, runners and a program's folder.
pub fn for_deny(part: &Part) -> Vec<String> {
    let mut spellings = vec![typed(&part.assignments, &part.words), typed(&[], &part.words)];
    for words in std::iter::successors(Some(unwrapped(&part.words)), |words| started_by(words).map(unwrapped)) {
        let plain = joined(&[], words, |word| &word.text);
        let folder = words.first().and_then(|program| program.text.rfind('/'));
        spellings.extend(folder.map(|end| plain[end + 1..].to_owned()));
        spellings.extend([typed(&[], words), plain]);
    }
    spellings.dedup();
    spellings
}

/// The whole line, with one space on each side of an operator and no redirects.
pub fn whole_line(parts: &[Part]) -> String {
    let spelt = |(index, part): (usize, &Part)| {
        [if index == 0 { "" } else { part.joint }, &typed(&part.assignments, &part.words)].concat()
    };
    parts.iter().enumerate().map(spelt).collect()
}
