//! The catalogue's regular expressions. They meet a few short texts, so they use the engine that is quickest to compile.

use std::sync::OnceLock;

use regex_lite::{Captures, Regex};
use serde::Deserialize;

/// JavaScript's `\s`, of which the engine's own is the ASCII part. So the catalogue writes `\s` only inside brackets.
const SPACES: &str = r"\s\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff";

/// Compiled on first use, since most launches need none.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Pattern {
    source: String,
    #[serde(skip)]
    compiled: OnceLock<Regex>,
}

impl Pattern {
    fn regex(&self) -> &Regex {
        let compile = || Regex::new(&self.source.replace(r"\s", SPACES)).expect("the catalogue's patterns are valid");
        self.compiled.get_or_init(compile)
    }

    pub fn matches(&self, text: &str) -> bool {
        self.regex().is_match(text)
    }

    pub(super) fn groups<'a>(&self, text: &'a str) -> Option<Captures<'a>> {
        self.regex().captures(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_compiles_and_has_its_spaces_in_brackets() {
        let written = Regex::new(r#""(?:pattern|matching)": ?("(?:[^"\\]|\\.)*")"#).unwrap();
        let brackets = Regex::new(r"\[(?:\\.|[^\]\\])*\]").unwrap();
        let patterns: Vec<Pattern> = written
            .captures_iter(include_str!("../../schemas/catalog.json"))
            .map(|found| serde_json::from_str(&found[1]).unwrap())
            .collect();
        assert!(!patterns.is_empty());
        for pattern in patterns {
            pattern.regex();
            assert!(!brackets.replace_all(&pattern.source, "").to_lowercase().contains(r"\s"), "{}", pattern.source);
        }
    }

    #[test]
    fn a_space_is_what_javascript_takes_for_one() {
        let space: Pattern = serde_json::from_str(r#""[\\s]""#).unwrap();
        assert!([" ", "\u{a0}", "\u{3000}", "\u{feff}"].iter().all(|text| space.matches(text)));
        assert!(!space.matches("\u{85}\u{200b}"));
    }
}
