//! What one simple command does, by Claude Code's lists: whether it only reads, and its paths.

use super::known::{Command, KNOWN, Operands};
use super::spellings::{started_by, unwrapped};
use super::word::Word;
use super::{Access, sed};

/// Whether a command needs no rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReadOnly<'a> {
    Yes,
    No,
    /// It depends on whether Claude Code's list has this flag.
    Unsure(&'a str),
}

pub struct Invocation<'a> {
    pub known: &'static Command,
    /// The words before the program: `timeout 5`.
    wrappers: &'a [Word],
    words: &'a [Word],
    /// As typed, so `-rn` and `--color=never` are one each.
    flags: Vec<&'a str>,
    operands: Vec<&'a Word>,
    flag_paths: Vec<&'a Word>,
}

fn flag_name(flag: &str) -> &str {
    flag.split('=').next().unwrap_or(flag)
}

impl<'a> Invocation<'a> {
    /// `None` for a program that is on no list.
    pub fn of(all: &'a [Word]) -> Option<Self> {
        let inner = unwrapped(all);
        let words = started_by(inner).filter(|_| inner[0].text == "xargs").unwrap_or(inner);
        let name = |length: usize| words[..length].iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
        let (length, known) = (1..=words.len().min(4))
            .rev()
            .find_map(|length| Some((length, KNOWN.commands.get(name(length).as_str())?)))?;
        let (mut flags, mut operands, mut flag_paths) = (Vec::new(), Vec::new(), Vec::new());
        let mut rest = words[length..].iter();
        while let Some(word) = rest.next() {
            match word.text.as_str() {
                "-L" | "-H" | "-P" if known.operands_first => {}
                "--" => {
                    flags.extend((known.paths == Some(Operands::Copy)).then_some("--"));
                    operands.extend(rest.by_ref());
                }
                flag if flag.starts_with('-') && flag.len() > 1 => {
                    flags.push(flag);
                    if known.path_flags.contains(&flag) {
                        flag_paths.extend(rest.next());
                    } else if known.value_flags.contains(&flag) {
                        rest.next();
                    }
                }
                _ if known.operands_first && !flags.is_empty() => {}
                _ => operands.push(word),
            }
        }
        Some(Self { known, wrappers: &all[..all.len() - words.len()], words, flags, operands, flag_paths })
    }

    pub fn program(&self) -> &str {
        &self.words[0].text
    }

    pub fn has_flag(&self, names: &[&str]) -> bool {
        self.flags.iter().any(|flag| names.contains(&flag_name(flag)))
    }

    fn has_only_flags(&self, names: &[&str]) -> bool {
        self.flags.iter().all(|flag| names.contains(flag))
    }

    fn first_operand(&self) -> &str {
        self.operands.first().map_or("", |word| &word.text)
    }

    fn is_behind_xargs(&self) -> bool {
        self.wrappers.iter().any(|word| word.text == "xargs")
    }

    fn edits_in_place(&self) -> bool {
        self.program() == "sed" && self.flags.iter().any(|flag| flag.starts_with("-i") || *flag == "--in-place")
    }

    fn is_within_bounds(&self) -> bool {
        let known = self.known;
        !self.has_flag(&known.unless)
            && !self.resists_wildcards()
            && !known.unless_text.iter().any(|text| self.first_operand().contains(text))
            && (known.max_operands.is_none_or(|most| self.operands.len() <= most) || self.has_flag(&known.list_flags))
            && known.only_flags.as_ref().is_none_or(|allowed| self.has_only_flags(allowed))
    }

    /// What Claude Code's list of safe flags makes of one flag, or of a run of short ones.
    fn judge_flag(&self, safe: &[&str], flag: &'a str) -> ReadOnly<'a> {
        let (known, name) = (self.known, flag_name(flag));
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        if known.value_flags.contains(&name)
            || safe.contains(&flag)
            || (self.program() == "git" && is_number(&flag[1..]))
        {
            return ReadOnly::Yes;
        }
        if flag.starts_with("--") {
            return if safe.contains(&name) { ReadOnly::No } else { ReadOnly::Unsure(flag) };
        }
        for (index, letter) in flag.char_indices().skip(1) {
            let short = format!("-{letter}");
            if known.value_flags.contains(&short.as_str()) {
                let is_joined = known.joins_numbers && index == 1 && is_number(&flag[2..]);
                return if is_joined { ReadOnly::Yes } else { ReadOnly::No };
            } else if known.unless.contains(&short.as_str()) || !letter.is_ascii_alphabetic() {
                return ReadOnly::No;
            } else if !safe.contains(&short.as_str()) {
                return ReadOnly::Unsure(flag);
            }
        }
        ReadOnly::Yes
    }

    fn has_read_only_form(&self) -> bool {
        let is_xargs_word = |word: &Word| {
            matches!(word.text.as_str(), "xargs" | "-0" | "-r" | "-n") || word.text.parse::<u32>().is_ok()
        };
        let is_plainly_wrapped = match self.wrappers.first().map(|word| word.text.as_str()) {
            Some("xargs") => self.known.after_xargs && self.wrappers.iter().all(is_xargs_word),
            other => matches!(other, None | Some("timeout" | "command")) && !self.is_behind_xargs(),
        };
        let checked: Vec<_> = match self.known.safe_flags {
            Some(_) => self.words.iter().collect(),
            None => self.paths().into_iter().map(|(_, word)| word).collect(),
        };
        let has_own_form = match self.program() {
            "sed" if self.has_flag(&["-n", "-nE"]) => {
                self.has_only_flags(&["-n", "-nE", "-E", "-r"]) && sed::prints_lines(self.first_operand())
            }
            "sed" => {
                self.has_only_flags(&["-E", "-r"]) && self.operands.len() == 1 && sed::substitutes(self.first_operand())
            }
            // Any other operand sets the clock.
            "date" => self.operands.iter().all(|operand| operand.text.starts_with('+')),
            _ => true,
        };
        is_plainly_wrapped
            && has_own_form
            && !checked.iter().any(|word| word.text.contains('$'))
            && (self.known.globs || !self.words.iter().any(|word| word.has_glob))
    }

    pub fn read_only(&self) -> ReadOnly<'a> {
        if !self.known.read_only || !self.is_within_bounds() || !self.has_read_only_form() {
            return ReadOnly::No;
        }
        let Some(safe) = &self.known.safe_flags else { return ReadOnly::Yes };
        let verdicts: Vec<_> = self.flags.iter().map(|flag| self.judge_flag(safe, flag)).collect();
        let lacks_a_value = self.words.last().is_some_and(|last| self.known.value_flags.contains(&last.text.as_str()));
        if lacks_a_value || verdicts.contains(&ReadOnly::No) {
            return ReadOnly::No;
        }
        verdicts.into_iter().find(|verdict| *verdict != ReadOnly::Yes).unwrap_or(ReadOnly::Yes)
    }

    pub fn is_accepted_edit(&self) -> bool {
        let substitutes = || {
            self.program() == "sed"
                && self.has_only_flags(&["-i", "--in-place", "-E", "-r"])
                && sed::substitutes(self.first_operand())
        };
        self.wrappers.is_empty() && ((self.known.accept_edits && self.is_within_bounds()) || substitutes())
    }

    /// Whether only a rule that spells out the whole command allows it.
    pub fn resists_wildcards(&self) -> bool {
        self.known.runs_text
            || self.has_flag(&self.known.never_allowed)
            || (self.program() == "awk" && self.first_operand().contains("system("))
    }

    fn copies(&self) -> bool {
        matches!(self.known.paths, Some(Operands::Copy | Operands::Move))
    }

    /// Why Claude Code cannot tell which files it touches, as a clause. It then asks, whichever rule matches.
    pub fn hidden_paths(&self) -> Option<&'static str> {
        let paths = self.paths();
        let writes = paths.iter().any(|(access, _)| *access == Access::Write);
        if self.copies() && !self.flags.is_empty() {
            Some("a flag could change where it writes")
        } else if self.is_behind_xargs() && self.known.paths.is_some() && !self.known.after_xargs {
            Some("`xargs` supplies its paths")
        } else {
            (writes && paths.iter().any(|(_, word)| word.text.contains(['*', '?']))).then_some("it writes to a pattern")
        }
    }

    /// Where the sources of a copy or a move land if its target is a folder.
    pub fn landings(&self) -> Vec<Word> {
        let Some((target, sources)) = self.operands.split_last().filter(|_| self.copies()) else { return Vec::new() };
        let name = |source: &'a Word| source.text.trim_end_matches('/').rsplit('/').next().filter(|name| *name != "..");
        let landing = |name| Word { text: format!("{}/{name}", target.text), ..(*target).clone() };
        sources.iter().copied().filter(|source| source.is_literal).filter_map(name).map(landing).collect()
    }

    pub fn pattern(&self) -> Option<&str> {
        self.operands.first().filter(|_| self.known.skip > 0).map(|word| word.text.as_str())
    }

    pub fn paths(&self) -> Vec<(Access, &'a Word)> {
        use Access::{Read, Write};
        let Some(kind) = self.known.paths else { return Vec::new() };
        let accesses = |index: usize| -> &[Access] {
            let is_source = index + 1 < self.operands.len();
            match kind {
                _ if self.edits_in_place() => &[Read, Write],
                Operands::Move if is_source => &[Read, Write],
                Operands::Copy if is_source => &[Read],
                Operands::Read => &[Read],
                _ => &[Write],
            }
        };
        let skipped = if self.has_flag(&self.known.script_flags) { 0 } else { self.known.skip };
        let operands = self.operands.iter().enumerate().skip(skipped);
        let named = operands.flat_map(|(index, word)| accesses(index).iter().map(|access| (*access, *word)));
        named.chain(self.flag_paths.iter().map(|word| (Read, *word))).collect()
    }
}
