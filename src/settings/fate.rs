//! What became of each written value that does not simply apply.

use serde_json::Value;

use crate::collections::HashMap;
use crate::entry::{Status, Verdict};
use crate::json::{Key, Origin};
use crate::problem::Code;

#[derive(Clone, Debug)]
pub struct Fate {
    pub verdict: Verdict,
    /// The problem that it is, if it is one.
    pub code: Option<Code>,
    /// The value that was plainly meant.
    pub correction: Option<Value>,
    /// The key that was plainly meant.
    pub meant: Option<Key>,
}

impl Fate {
    pub fn problem(code: Code, verdict: Verdict) -> Self {
        Self { verdict, code: Some(code), correction: None, meant: None }
    }

    pub fn corrected(self, correction: Option<Value>) -> Self {
        Self { correction, ..self }
    }

    pub fn meaning(self, meant: Option<Key>) -> Self {
        Self { meant, ..self }
    }
}

impl From<Verdict> for Fate {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, code: None, correction: None, meant: None }
    }
}

/// A value with no fate, in a file that loads, is in effect.
#[derive(Default)]
pub struct Fates(HashMap<Origin, Fate>);

impl Fates {
    /// The first reason for which a value does not act is the one that stays.
    pub fn mark(&mut self, origin: Origin, fate: impl Into<Fate>) {
        if self.acts(origin) {
            self.0.insert(origin, fate.into());
        }
    }

    /// As `mark`, but it also undoes or rewords an overriding.
    pub fn overrule(&mut self, origin: Origin, fate: impl Into<Fate>) {
        if self.status(origin) <= Status::Unknown {
            self.0.insert(origin, fate.into());
        }
    }

    pub fn get(&self, origin: Origin) -> Option<&Fate> {
        self.0.get(&origin)
    }

    /// The fates that are problems, in the order of the files' text.
    pub fn problems(&self) -> Vec<(Origin, &Fate, Code)> {
        let mut found: Vec<_> = self.0.iter().filter_map(|(origin, fate)| Some((*origin, fate, fate.code?))).collect();
        found.sort_by_key(|(origin, ..)| (origin.file, origin.offset));
        found
    }

    pub fn status(&self, origin: Origin) -> Status {
        self.get(origin).map_or(Status::Effective, |fate| fate.verdict.status)
    }

    pub fn acts(&self, origin: Origin) -> bool {
        self.status(origin).acts()
    }
}

/// Why a value is not valid.
#[derive(Clone, Debug)]
pub struct Fault {
    pub origin: Origin,
    pub key: Key,
    /// A clause that follows the key's name: "must be a list, not `7`".
    pub complaint: String,
    pub correction: Option<Value>,
    pub meant: Option<Key>,
    pub code: Code,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "`{}` {}", crate::catalog::name_of(&self.key), self.complaint)
    }
}

/// What checking one file found.
#[derive(Default)]
pub struct Findings {
    pub fates: Vec<(Origin, Fate)>,
    /// Outside managed settings, any one of these rejects the file.
    pub faults: Vec<Fault>,
}
