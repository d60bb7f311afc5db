//! Whether one flag leaves a command read-only.

use super::known::Command;

/// Any other name could be an alias from git's configuration.
const GIT_FORMATS: [&str; 8] = ["", "oneline", "short", "medium", "full", "fuller", "email", "raw"];

pub struct Flag<'a> {
    /// As typed, so `-rn` and `--color=never` are one each.
    pub text: &'a str,
    /// What follows its `=`, or the next word if it takes one.
    pub value: Option<&'a str>,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A placeholder that starts with `G` checks a signature, which runs a program.
fn is_harmless_git_format(format: &str) -> bool {
    let checks_a_signature =
        format.split('%').skip(1).any(|rest| rest.trim_start_matches(['+', '-', ' ']).starts_with('G'));
    let is_spelt_out = format.contains('%') || format.starts_with("format:") || format.starts_with("tformat:");
    GIT_FORMATS.contains(&format) || (is_spelt_out && !checks_a_signature)
}

impl Command {
    pub fn takes_a_value(&self, flag: &str) -> bool {
        [self.value_flags, self.number_flags, self.path_flags].iter().any(|flags| flags.has(flag))
    }
}

impl Flag<'_> {
    pub fn name(&self) -> &str {
        self.text.split_once('=').map_or(self.text, |(name, _)| name)
    }

    pub fn is_safe(&self, program: &str, known: &Command) -> bool {
        let Some(safe) = known.safe_flags else { return true };
        let (name, is_git) = (self.name(), program == "git");
        if known.takes_a_value(name) {
            return self.value.is_some_and(|value| match name {
                _ if known.number_flags.has(name) => is_number(value),
                "--format" | "--pretty" if is_git => is_harmless_git_format(value),
                "--sort" if is_git && self.text != name => true,
                _ => !value.starts_with('-'),
            });
        }
        let letters = &self.text[1..];
        let has_a_joined_number = self
            .text
            .split_at_checked(2)
            .is_some_and(|(short, rest)| known.joins_numbers && known.number_flags.has(short) && is_number(rest));
        safe.has(self.text)
            || (is_git && is_number(letters))
            || has_a_joined_number
            || letters.chars().all(|letter| safe.has(&format!("-{letter}")))
    }
}
