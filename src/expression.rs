//! JavaScript's regular expressions, as far as the `regex` crate shares their syntax.

use regex::Regex;

/// The errors that both dialects have.
const SHARED_ERRORS: [&str; 4] = ["unclosed group", "unopened group", "unclosed character class", "missing expression"];
/// JavaScript takes these as plain text or as a class, where the crate may give one of those errors.
const OWN_FORMS: [&str; 4] = ["{", "[[", "[]", "[^]"];

pub enum Expression {
    Usable(Regex),
    Invalid,
    /// It has a form that only JavaScript knows, such as a look-ahead.
    Unknown,
}

impl Expression {
    pub fn parse(text: &str) -> Self {
        let error = match Regex::new(text) {
            Ok(expression) => return Self::Usable(expression),
            Err(error) => error.to_string(),
        };
        let is_shared = SHARED_ERRORS.iter().any(|kind| error.contains(kind));
        if is_shared && !OWN_FORMS.iter().any(|form| text.contains(form)) { Self::Invalid } else { Self::Unknown }
    }

    pub fn is_invalid(&self) -> bool {
        matches!(self, Self::Invalid)
    }

    /// `None` if that cannot be told.
    pub fn matches(&self, text: &str) -> Option<bool> {
        match self {
            Self::Usable(expression) => Some(expression.is_match(text)),
            Self::Invalid => Some(false),
            Self::Unknown => None,
        }
    }
}
