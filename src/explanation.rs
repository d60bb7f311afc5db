//! The answer to "why?", in the one form that the command and the window both show.

use serde::Serialize;
use ts_rs::TS;

use crate::entry::{Entry, Status, Subject};
use crate::problem::{Fix, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    Good,
    Neutral,
    Warning,
    Error,
}

impl From<Status> for Tone {
    fn from(status: Status) -> Self {
        match status {
            Status::Effective => Self::Good,
            Status::Overridden | Status::Unknown => Self::Neutral,
            Status::Ignored => Self::Warning,
            Status::Rejected => Self::Error,
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Detail {
    pub label: &'static str,
    pub text: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Explanation {
    pub subject: Subject,
    pub title: String,
    pub description: Option<String>,
    pub tone: Tone,
    /// The answer in a few words.
    pub headline: String,
    /// Its reason.
    pub answer: String,
    /// Everything that took part, strongest first.
    pub cascade: Vec<Entry>,
    pub details: Vec<Detail>,
    pub problems: Vec<Problem>,
    /// Changes on offer although nothing is wrong.
    pub offers: Vec<Fix>,
}

impl Explanation {
    pub fn new(
        subject: Subject,
        title: impl Into<String>,
        tone: Tone,
        headline: &str,
        answer: impl Into<String>,
    ) -> Self {
        Self {
            subject,
            title: title.into(),
            description: None,
            tone,
            headline: headline.to_owned(),
            answer: answer.into(),
            cascade: Vec::new(),
            details: Vec::new(),
            problems: Vec::new(),
            offers: Vec::new(),
        }
    }

    pub fn described(self, description: Option<impl Into<String>>) -> Self {
        Self { description: description.map(Into::into), ..self }
    }

    pub fn cascade(self, cascade: impl IntoIterator<Item = Entry>) -> Self {
        Self { cascade: cascade.into_iter().collect(), ..self }
    }

    /// Adds a detail, if there is one.
    pub fn detail(mut self, label: &'static str, text: impl Into<Option<String>>) -> Self {
        self.details.extend(text.into().filter(|text| !text.is_empty()).map(|text| Detail { label, text }));
        self
    }
}
