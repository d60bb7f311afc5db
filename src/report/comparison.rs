//! What changes for one configuration between two releases.

use serde::Serialize;
use ts_rs::TS;

use super::{Effect, Report, diff, resolve};
use crate::launch::Launch;
use crate::problem::{Problem, Severity};
use crate::release::Release;
use crate::wording::count;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Comparison {
    /// The report's own release.
    pub from: Release,
    pub to: Release,
    /// One sentence.
    pub headline: String,
    /// One sentence, if `to` is outside what Precedent knows.
    pub note: Option<String>,
    /// What is different on `to`.
    pub effects: Vec<Effect>,
    /// The errors and warnings that only `to` has. They give the reasons for most effects.
    pub problems: Vec<Problem>,
}

impl Report {
    pub fn compare(&self, to: Release) -> Comparison {
        let site = self.site();
        let other = resolve(&site.machine, &Launch { release: Some(to.clone()), ..site.launch.clone() });
        let effects = diff(self, &other);
        // Not by id: a message may name the release.
        let is_new = |problem: &&Problem| {
            problem.severity != Severity::Note
                && !self.problems().iter().any(|own| (own.code, &own.place) == (problem.code, &problem.place))
        };
        let from = site.release.clone();
        let headline = match effects.len() {
            0 => format!("Precedent knows of no difference between {from} and {to} for this launch."),
            number => format!("{} on {to}, against {from}.", count(number, "difference")),
        };
        let note = other.release_note().filter(|_| to != from);
        Comparison {
            from,
            to,
            headline,
            note,
            effects,
            problems: other.problems().iter().filter(is_new).cloned().collect(),
        }
    }
}
