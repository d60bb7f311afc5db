//! Why a key has the value that it has.

use super::Settings;
use super::rows::SettingRow;
use crate::catalog::{Applies, Facts, canonical};
use crate::entry::{Entry, Scope, Source, Status};
use crate::explanation::{Explanation, Tone};
use crate::json::Key;
use crate::wording::{count, series};

impl Applies {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Live => "A running Claude Code picks it up at once.",
            Self::NextPrompt => "It applies from your next message.",
            Self::Restart => "Restart Claude Code for it to apply.",
            Self::Unknown => "Restart Claude Code to be sure that it applies.",
        }
    }
}

fn answer(row: &SettingRow) -> (Tone, String, String) {
    let written = || row.entries.iter().filter(|entry| entry.scope != Source::Default);
    let acting: Vec<&Entry> = written().filter(|entry| entry.verdict.acts()).collect();
    let lost: Vec<&Entry> = written().filter(|entry| entry.verdict.status >= Status::Ignored).collect();
    let is_list = row.value.as_ref().is_some_and(serde_json::Value::is_array);
    let instead = match (acting.first(), &row.value) {
        (Some(_), _) if is_list => format!("{} in effect.", count(acting.len(), "other")),
        (Some(winner), _) => format!("`{}` from `{}` applies.", row.summary, winner.place),
        (None, Some(_)) if row.is_default => format!("The default, `{}`, applies.", row.summary),
        (None, Some(_)) => format!("`{}` applies.", row.summary),
        (None, None) => String::new(),
    };
    let surprise = lost.iter().find(|entry| row.value.as_ref() != Some(&entry.value) || acting.is_empty());
    match (surprise, acting.first()) {
        (Some(first), _) => {
            let word = if first.verdict.status == Status::Rejected { "rejected" } else { "ignored" };
            let headline = match lost.len() {
                1 if acting.is_empty() => format!("Your value is {word}."),
                1 => format!("The {} value is {word}.", first.scope.name()),
                several => format!("{} have no effect.", count(several, "entry")),
            };
            (first.verdict.status.into(), headline, format!("{} {instead}", first.verdict.reason).trim_end().to_owned())
        }
        (None, Some(first)) if first.verdict.status == Status::Unknown => {
            (Tone::Neutral, "Cannot tell.".into(), first.verdict.reason.clone())
        }
        (None, Some(first)) if !first.verdict.reason.is_empty() => {
            (Tone::Good, format!("`{}` is in effect.", row.summary), first.verdict.reason.clone())
        }
        (None, Some(first)) if is_list => {
            let mut scopes: Vec<_> = acting.iter().map(|entry| entry.scope.name()).collect();
            scopes.dedup();
            let from = if scopes.len() > 1 {
                format!("The {} lists add up.", series(scopes, "and"))
            } else {
                format!("It comes from `{}`.", first.place)
            };
            (Tone::Good, "In effect.".into(), from)
        }
        (None, Some(first)) => {
            let beaten = row
                .counts
                .get(&Status::Overridden)
                .map_or_else(String::new, |n| format!(", and overrides {}", count(*n, "other value")));
            (Tone::Good, "In effect.".into(), format!("`{}` comes from `{}`{beaten}.", row.summary, first.place))
        }
        (None, None) => {
            let why = row.entries.iter().map(|entry| entry.verdict.reason.clone()).find(|reason| !reason.is_empty());
            let otherwise = if instead.is_empty() { "No settings file sets this key.".to_owned() } else { instead };
            (
                Tone::Neutral,
                if row.counts.is_empty() { "Not set." } else { "Overridden." }.into(),
                why.unwrap_or(otherwise),
            )
        }
    }
}

impl Settings {
    pub fn explain(&self, key: &Key) -> Explanation {
        let key = canonical(key);
        let row = self.row(&key, &self.holders(&key));
        let facts = Facts::of(&key);
        let (tone, headline, answer) = answer(&row);
        let scopes = facts.scopes();
        let works_in = match scopes.len() {
            0 => "no scope".to_owned(),
            5 => "every scope".to_owned(),
            _ => format!("{} settings", series(scopes.into_iter().map(Scope::name), "and")),
        };
        let known = facts.shape;
        Explanation::new(row.subject, row.key.as_str(), tone, &headline, answer)
            .described(row.description)
            .cascade(row.entries)
            .detail("Takes", known.map(|shape| shape.expectation()))
            .detail("Works in", known.map(|_| works_in))
            .detail("Written as", (row.key != key.to_string() && known.is_some()).then(|| format!("`{key}`")))
            .detail("After an edit", known.map(|_| facts.applies().sentence().to_owned()))
            .detail("Deprecated", known.and_then(|shape| shape.deprecated.clone()))
    }
}
