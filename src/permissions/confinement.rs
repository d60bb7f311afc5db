//! `blockReadsOutsideWorkingDirectories` against commands: whatever could read outside asks, in every mode.

use super::Access;
use super::invocation::Invocation;
use super::judge::Judge;
use super::known::KNOWN;
use super::shell::{Limit, Part, Script};
use super::spellings::unwrapped;
use super::word::Word;

const KEY: &str = "permissions.blockReadsOutsideWorkingDirectories";

/// An interpreter that takes its code from standard input or from the command line.
fn runs_unseen_code(part: &Part) -> bool {
    let Some((program, arguments)) = unwrapped(&part.words).split_first() else { return false };
    KNOWN.interpreters.contains(&program.text.trim_end_matches(|character: char| character.is_ascii_digit()))
        && arguments.first().is_none_or(|first| matches!(first.text.as_str(), "-c" | "-e"))
}

impl Judge<'_> {
    /// Why the setting makes this command ask.
    pub(super) fn breach_of_confinement(&self, script: &Script) -> Option<String> {
        let (site, claim) = (&self.settings.site, self.settings.key_claim(KEY).filter(|claim| claim.value == true)?);
        if script.limit.is_some_and(|(limit, _)| limit > Limit::Unmodelled) || script.parts.iter().any(runs_unseen_code)
        {
            return Some(format!("It could read anything, and {} shuts off reads from outside.", claim.phrase));
        }
        // Of a program that is on no list, any argument could be a file.
        let read_by = |part: &Part| -> Vec<Word> {
            match Invocation::of(&part.words) {
                Some(known) => known
                    .paths()
                    .into_iter()
                    .filter(|(access, _)| *access == Access::Read)
                    .map(|(_, word)| word.clone())
                    .collect(),
                None => part.words.iter().skip(1).cloned().collect(),
            }
        };
        let paths = script.parts.iter().flat_map(read_by).map(|word| self.resolved(&self.folder, &word));
        paths.filter(|path| site.machine.exists(path)).find_map(|path| self.block_on(Access::Read, &path))
    }
}
