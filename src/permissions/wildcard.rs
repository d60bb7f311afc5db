//! The patterns of `Bash(…)` rules, in which `*` stands for any text and nothing else is special.

/// Whether all of `text` fits `pattern`. `\*` is a literal star.
pub fn matches(pattern: &str, text: &str) -> bool {
    if pattern.contains("\\*") {
        let literal_stars = |pattern: &str| pattern.replace("\\*", "\0");
        return matches(&literal_stars(pattern), &text.replace('*', "\0"));
    }
    let mut pieces = pattern.split('*');
    let Some(mut rest) = text.strip_prefix(pieces.next().unwrap_or_default()) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    for piece in pieces {
        let Some((_, after)) = rest.split_once(piece) else { return false };
        rest = after;
    }
    rest.ends_with(last)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CommandPattern<'a> {
    Exact(&'a str),
    /// `a *` and `a:*`: `a` alone, or `a`, a space and more.
    Words(&'a str),
    Wild(&'a str),
}

impl<'a> CommandPattern<'a> {
    pub fn of(content: &'a str) -> Self {
        let is_wild = |text: &str| text.matches('*').count() > text.matches("\\*").count();
        match (content.strip_suffix(":*"), content.trim_end().strip_suffix(" *")) {
            (Some(words), _) => Self::Words(words),
            (_, Some(words)) if !is_wild(words) => Self::Words(words.trim()),
            _ if is_wild(content) => Self::Wild(content.trim()),
            _ => Self::Exact(content),
        }
    }

    pub fn matches(self, command: &str) -> bool {
        match self {
            Self::Exact(text) => command == text,
            Self::Words(words) => {
                command.strip_prefix(words).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
            }
            Self::Wild(pattern) => matches(pattern, command),
        }
    }

    /// The text that every match starts with.
    pub fn start(self) -> &'a str {
        match self {
            Self::Exact(text) | Self::Words(text) => text,
            Self::Wild(pattern) => pattern.split(['*', '\\']).next().unwrap_or_default(),
        }
    }

    /// Whether every command that `other` matches, this matches too.
    pub fn covers(self, other: Self) -> bool {
        // No pattern holds this character, so only a `*` can match it, and then it could match any text there.
        const ANYTHING: &str = "\u{1}";
        match other {
            Self::Exact(text) => self.matches(text),
            Self::Words(words) => self.matches(words) && self.matches(&format!("{words} {ANYTHING}")),
            Self::Wild(pattern) => self.matches(&pattern.replace('*', ANYTHING)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_covering_pattern_matches_all_that_the_covered_one_does(wide in "[ab *]{1,4}(:\\*)?", narrow in "[ab *]{1,5}(:\\*)?", command in "[ab ]{0,6}") {
            let (wide, narrow) = (CommandPattern::of(&wide), CommandPattern::of(&narrow));
            prop_assert!(!(wide.covers(narrow) && narrow.matches(&command)) || wide.matches(&command));
        }
    }
}
