//! An entry that does not do what its author plainly meant, and the ways to put it right.

mod annotations;
mod code;

use serde::Serialize;
use ts_rs::TS;

pub use annotations::{sarif, workflow_command};
pub use code::Code;

use crate::change::Change;
use crate::entry::{Place, Subject, fingerprint};
use crate::json::Origin;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Problem {
    pub id: String,
    #[ts(type = "string")]
    pub code: Code,
    pub severity: Severity,
    /// One sentence.
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
    /// Further sentences: what is lost, or what to do where no fix can.
    pub details: Vec<String>,
    pub fixes: Vec<Fix>,
    /// The key, rule or file that it belongs to.
    pub subject: Option<Subject>,
    /// The value in a settings file that it is about.
    #[serde(skip)]
    pub origin: Option<Origin>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Fix {
    pub id: String,
    pub title: String,
    /// Never serialised: it holds real values, secrets included.
    #[serde(skip)]
    pub change: Change,
    /// It only deletes what is wrong, and the author's intent goes with it.
    #[serde(skip)]
    pub discards: bool,
}

impl Fix {
    /// `owner` tells it from fixes of the same title elsewhere.
    pub fn new(owner: &str, title: impl Into<String>, change: Change) -> Self {
        let title = title.into();
        Self { id: fingerprint((owner, &title)), title, change, discards: false }
    }
}

impl Problem {
    pub fn new(code: Code, place: Place, message: impl Into<String>) -> Self {
        let message = message.into();
        let id = fingerprint((code.name(), &place, &message));
        let (details, fixes) = (Vec::new(), Vec::new());
        Self { id, code, severity: code.severity(), message, place, details, fixes, subject: None, origin: None }
    }

    pub fn severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    pub fn about(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }

    pub fn detail(mut self, sentence: impl Into<String>) -> Self {
        self.details.push(sentence.into());
        self
    }

    /// Adds the fix of last resort, which deletes the entry.
    pub fn or_remove(mut self, title: impl Into<String>, change: Option<Change>) -> Self {
        self.fixes.extend(change.map(|change| Fix { discards: true, ..Fix::new(&self.id, title, change) }));
        self
    }

    /// Adds a fix, if there is a change to make.
    pub fn fix(mut self, title: impl Into<String>, change: impl Into<Option<Change>>) -> Self {
        self.fixes.extend(change.into().map(|change| Fix::new(&self.id, title, change)));
        self
    }
}
