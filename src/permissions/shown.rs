//! The commands that count as reading a file.

use super::invocation::Invocation;
use super::judge::Judge;
use super::shell;
use crate::path::AbsPath;

const MAX_SEARCHED_BYTES: u64 = 4 << 20;

impl Judge<'_> {
    /// The one file that a command shows, if it counts as a read of it: `cat a`, `head a && echo ok`.
    pub fn shown_file(&self, command: &str) -> Option<AbsPath> {
        let (machine, script) = (&self.settings.site.machine, shell::parse(command));
        let (part, others) = script.parts.split_first().filter(|_| !script.has_pipe && script.limit.is_none())?;
        let only_echoes = others.iter().all(|other| other.words.first().is_some_and(|program| program.text == "echo"));
        let invocation = Invocation::of(&part.words).filter(|known| {
            known.known.shows
                && known.program() == part.words[0].text
                && known.is_read_only()
                && only_echoes
                && part.redirects.is_empty()
        })?;
        let [(_, word)] = invocation.paths()[..] else { return None };
        let path = Some(self.resolved(&self.folder, word)).filter(|path| !word.has_glob && machine.is_file(path))?;
        if invocation.program() != "grep" {
            return Some(path);
        }
        let pattern = regex::RegexBuilder::new(invocation.pattern()?)
            .multi_line(true)
            .case_insensitive(invocation.has_flag(&["-i"]))
            .build()
            .ok()?;
        (!invocation.has_flag(&["-r", "-R", "-l", "-c"])
            && pattern.is_match(&machine.read_text(&path, MAX_SEARCHED_BYTES).ok()?))
        .then_some(path)
    }
}
