//! What one simple command does, by Claude Code's lists: its wrappers, whether it only reads, and its paths.

use super::Access;
use super::known::{Command, KNOWN, Operands};
use super::shell::Word;

/// The command inside `timeout 30`, `nice`, `xargs` and their like.
pub fn unwrapped(mut words: &[Word]) -> &[Word] {
    loop {
        let text = |index: usize| words.get(index).map_or("", |word| word.text.as_str());
        let flags = words.iter().skip(1).take_while(|word| word.text.starts_with('-')).count();
        let length = match text(0) {
            "time" | "nohup" | "command" | "builtin" | "xargs" if flags == 0 => 1,
            "stdbuf" => 1 + flags,
            "nice" => {
                if text(1) == "-n" {
                    3
                } else {
                    1 + flags
                }
            }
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

pub struct Invocation<'a> {
    pub known: &'static Command,
    program: &'a str,
    flags: Vec<&'a str>,
    operands: Vec<&'a Word>,
}

impl<'a> Invocation<'a> {
    /// `None` for a program that is on no list.
    pub fn of(words: &'a [Word]) -> Option<Self> {
        let name = |length: usize| words[..length].iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
        let (length, known) = (1..=words.len().min(3))
            .rev()
            .find_map(|length| Some((length, KNOWN.commands.get(name(length).as_str())?)))?;
        let (mut flags, mut operands) = (Vec::new(), Vec::new());
        let mut rest = words[length..].iter();
        while let Some(word) = rest.next() {
            match word.text.as_str() {
                "--" => operands.extend(rest.by_ref()),
                flag if flag.starts_with('-') && flag.len() > 1 => {
                    flags.push(flag.split('=').next().unwrap_or(flag));
                    if known.value_flags.contains(&flag) {
                        rest.next();
                    }
                }
                _ if known.operands_first && !flags.is_empty() => {}
                _ => operands.push(word),
            }
        }
        Some(Self { known, program: &words[0].text, flags, operands })
    }

    pub fn program(&self) -> &str {
        self.program
    }

    pub fn has_flag(&self, names: &[&str]) -> bool {
        self.flags.iter().any(|flag| names.contains(flag))
    }

    fn edits_in_place(&self) -> bool {
        self.program == "sed" && self.flags.iter().any(|flag| flag.starts_with("-i") || *flag == "--in-place")
    }

    fn is_within_bounds(&self) -> bool {
        let known = self.known;
        !self.has_flag(&known.unless)
            && !self.has_flag(&known.never_allowed)
            && known.max_operands.is_none_or(|most| self.operands.len() <= most)
            && known.only_flags.as_ref().is_none_or(|allowed| self.flags.iter().all(|flag| allowed.contains(flag)))
    }

    /// `sed -n 1,5p`, the one form of `sed` on a file that needs no rule.
    fn prints_lines(&self) -> bool {
        let is_print = |script: &&Word| {
            script.text.strip_suffix('p').is_some_and(|range| range.chars().all(|c| c.is_ascii_digit() || c == ','))
        };
        self.has_flag(&["-n"]) && self.operands.first().is_some_and(is_print)
    }

    pub fn is_read_only(&self) -> bool {
        let substitutes_in_a_pipe = || matches!(&self.operands[..], [script] if script.text.starts_with("s/"));
        let is_safe_sed = || !self.edits_in_place() && (self.prints_lines() || substitutes_in_a_pipe());
        self.known.read_only && self.is_within_bounds() && (self.program != "sed" || is_safe_sed())
    }

    pub fn is_accepted_edit(&self) -> bool {
        (self.known.accept_edits && self.is_within_bounds()) || self.edits_in_place()
    }

    /// Whether its form makes Claude Code ask although a wildcard rule matches.
    pub fn resists_wildcards(&self) -> bool {
        self.has_flag(&self.known.never_allowed) || (matches!(self.program, "cp" | "mv") && !self.flags.is_empty())
    }

    pub fn pattern(&self) -> Option<&str> {
        self.operands.first().filter(|_| self.known.skip > 0).map(|word| word.text.as_str())
    }

    pub fn paths(&self) -> Vec<(Access, &'a Word)> {
        let Some(kind) = self.known.paths else { return Vec::new() };
        let access = |index: usize| match kind {
            Operands::Read if !self.edits_in_place() => Access::Read,
            Operands::Copy if index + 1 < self.operands.len() => Access::Read,
            _ => Access::Write,
        };
        self.operands.iter().enumerate().skip(self.known.skip).map(|(index, word)| (access(index), *word)).collect()
    }
}
