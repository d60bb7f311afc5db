//! What one simple command does, by Claude Code's lists: whether it only reads, and its paths.

use super::flag::Flag;
use super::known::{Command, KNOWN, Operands};
use super::spellings::{started_by, unwrapped};
use super::word::Word;
use super::{Access, sed};

pub struct Invocation<'a> {
    pub known: &'static Command,
    /// The words before the program: `timeout 5`.
    wrappers: &'a [Word],
    words: &'a [Word],
    flags: Vec<Flag<'a>>,
    operands: Vec<&'a Word>,
    flag_paths: Vec<Word>,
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
                _ if known.flags_first && !operands.is_empty() => operands.push(word),
                "--" => {
                    flags.extend(known.only_flags.is_some().then_some(Flag { text: "--", value: None }));
                    operands.extend(rest.by_ref());
                }
                text if text.starts_with('-') && text.len() > 1 => {
                    let next = known.takes_a_value(text).then(|| rest.next()).flatten();
                    let joined = text.split_once('=').map(|(_, value)| value);
                    let flag = Flag { text, value: next.map(|word| word.text.as_str()).or(joined) };
                    let is_path = known.path_flags.has(flag.name());
                    flag_paths.extend(next.filter(|_| is_path || known.values_are_paths).cloned());
                    flag_paths.extend(joined.filter(|_| is_path).map(Word::literal));
                    flags.push(flag);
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
        self.flags.iter().any(|flag| names.contains(&flag.name()))
    }

    fn has_only_flags(&self, names: &[&str]) -> bool {
        self.flags.iter().all(|flag| names.contains(&flag.text))
    }

    fn first_operand(&self) -> &str {
        self.operands.first().map_or("", |word| &word.text)
    }

    fn is_behind_xargs(&self) -> bool {
        self.wrappers.iter().any(|word| word.text == "xargs")
    }

    fn edits_in_place(&self) -> bool {
        self.program() == "sed"
            && self.flags.iter().any(|flag| flag.text.starts_with("-i") || flag.text == "--in-place")
    }

    fn is_within_bounds(&self) -> bool {
        let known = self.known;
        !self.resists_wildcards()
            && !known.unless_text.iter().any(|text| self.first_operand().contains(text))
            && (known.max_operands.is_none_or(|most| self.operands.len() <= most) || self.has_flag(&known.list_flags))
            && known.only_flags.as_ref().is_none_or(|allowed| self.has_only_flags(allowed))
    }

    fn is_plainly_wrapped(&self) -> bool {
        match self.wrappers.first().map(|word| word.text.as_str()) {
            Some("xargs") => {
                // These two flags hide a file command from Claude Code.
                let fits = |xargs: Self| {
                    xargs.is_read_only() && !(self.known.paths.is_some() && xargs.has_flag(&["-L", "-P"]))
                };
                self.known.after_xargs && Self::of(self.wrappers).is_some_and(fits)
            }
            other => matches!(other, None | Some("timeout" | "command")) && !self.is_behind_xargs(),
        }
    }

    /// Whether `ps` could take an `e` for the dashless option that shows each process's environment.
    fn could_show_environments(&self) -> bool {
        let is_short_flag = |text: &str| text.starts_with('-') && !text.starts_with("--");
        let mut texts = self.words.iter().skip(1).map(|word| word.text.as_str());
        let is_mixed = !texts.clone().all(is_short_flag);
        texts.any(|text| {
            text.contains('e') && (text.chars().all(char::is_alphabetic) || (is_mixed && is_short_flag(text)))
        })
    }

    fn has_read_only_form(&self) -> bool {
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
            "ps" => !self.could_show_environments(),
            _ => true,
        };
        self.is_plainly_wrapped()
            && has_own_form
            && !checked.iter().any(|word| word.text.contains('$'))
            && (self.known.globs || !self.words.iter().any(|word| word.has_glob))
    }

    /// Whether it needs no rule.
    pub fn is_read_only(&self) -> bool {
        self.known.read_only
            && self.is_within_bounds()
            && self.has_read_only_form()
            && self.flags.iter().all(|flag| flag.is_safe(self.program(), self.known))
    }

    /// Whether it reads the current folder although it names no path.
    pub fn starts_here(&self) -> bool {
        let is_recursive = |flag: &Flag<'_>| {
            flag.text.ends_with("-recursive") || (!flag.text.starts_with("--") && flag.text.contains(['r', 'R']))
        };
        let searches =
            self.known.starts_here || (self.program().ends_with("grep") && self.flags.iter().any(is_recursive));
        searches && self.paths().is_empty()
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

    pub fn paths(&self) -> Vec<(Access, &Word)> {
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
        named.chain(self.flag_paths.iter().map(|word| (Read, word))).collect()
    }
}
