//! Finds what a name or a subject stands for, and explains it.

use super::Report;
use crate::catalog::{Facts, KEYS, canonical, key_named, name_of, suggest};
use crate::entry::{Subject, SubjectKind};
use crate::explanation::{Explanation, Tone};
use crate::json::Key;
use crate::problem::{Code, Fix, Problem, Severity};
use crate::settings::{SettingsFile, key_subject};
use crate::wording::count;

#[derive(Debug, thiserror::Error)]
#[error("Nothing here is called `{name}`.{}", .near.as_ref().map_or_else(String::new, |near| format!(" Did you mean `{near}`?")))]
pub struct NotFound {
    name: String,
    near: Option<String>,
}

fn tone_of(problem: &Problem) -> Tone {
    match problem.severity {
        Severity::Error => Tone::Error,
        Severity::Warning => Tone::Warning,
        Severity::Note => Tone::Neutral,
    }
}

impl Report {
    /// What a row of the window stands for; `None` if it is gone.
    pub fn explain(&self, subject: &Subject) -> Option<Explanation> {
        match subject.kind {
            SubjectKind::Key => self.key_of(subject).map(|key| self.explain_key(&key)),
            SubjectKind::Source => self
                .settings
                .files()
                .find(|file| self.source_row(file).subject == *subject)
                .map(|file| self.explain_source(file)),
            SubjectKind::Problem => self
                .problems()
                .iter()
                .find(|problem| problem.id == subject.id)
                .map(|problem| self.explain_problem(problem)),
            _ => None,
        }
    }

    pub fn key_of(&self, subject: &Subject) -> Option<Key> {
        let rows = self.settings.keys(true).into_keys();
        rows.chain(KEYS.iter().map(|(key, _)| key.clone())).find(|key| key_subject(key) == *subject)
    }

    /// Everything of that name. Keys come first, so that asking for one never walks the project's tree.
    pub fn why(&self, name: &str) -> Result<Vec<Explanation>, NotFound> {
        let lookups: [fn(&Self, &str) -> Vec<Explanation>; 3] =
            [Self::keys_named, Self::sources_named, Self::code_named];
        lookups.iter().map(|lookup| lookup(self, name)).find(|found| !found.is_empty()).ok_or_else(|| {
            let near = name.parse().ok().and_then(|key| suggest(&key, |_| true)?.meant());
            NotFound { name: name.to_owned(), near: near.as_ref().map(name_of) }
        })
    }

    fn keys_named(&self, name: &str) -> Vec<Explanation> {
        let Ok(key) = key_named(name).map(|key| canonical(&key)) else { return Vec::new() };
        let written = self.settings.written();
        let mut keys: Vec<_> =
            written.keys().filter(|own| own.starts_with(&key) || own.name() == name).cloned().collect();
        let variable = Key::of(["env", name]);
        if Facts::of(&key).shape.is_some() && !keys.iter().any(|own| own.starts_with(&key)) {
            keys.insert(0, key);
        } else if keys.is_empty() && !self.settings.environment.cascade(name).is_empty() {
            keys.push(variable);
        }
        keys.iter().map(|key| self.explain_key(key)).collect()
    }

    fn sources_named(&self, name: &str) -> Vec<Explanation> {
        let path = self.site().expand(name);
        let is_named = |file: &&SettingsFile| file.path() == Some(&path) || (file.exists && file.scope.name() == name);
        self.settings.files().rev().filter(is_named).map(|file| self.explain_source(file)).collect()
    }

    fn code_named(&self, name: &str) -> Vec<Explanation> {
        let Ok(code) = name.parse::<Code>() else { return Vec::new() };
        let problems: Vec<_> = self.problems().iter().filter(|problem| problem.code == code).cloned().collect();
        let headline = if problems.is_empty() {
            "None here.".to_owned()
        } else {
            format!("{} here.", count(problems.len(), "problem"))
        };
        let tone = problems.first().map_or(Tone::Good, tone_of);
        vec![Explanation {
            problems,
            ..Explanation::new(Subject::new(SubjectKind::Problem, name), name, tone, &headline, code.summary())
        }]
    }

    fn explain_key(&self, key: &Key) -> Explanation {
        let mut explanation = self.settings.explain(key);
        // A file that is rejected or never read is the cause for every key in it.
        let lost_files: Vec<_> = self
            .settings
            .holders(key)
            .into_iter()
            .filter(|written| !written.file.loads())
            .filter_map(|written| written.file.path())
            .collect();
        let voids_the_key = |problem: &Problem| {
            (problem.code.voids_a_file() || problem.code == Code::FileNotRead)
                && problem.place.file.as_ref().is_some_and(|file| lost_files.contains(&file))
        };
        let is_relevant =
            |problem: &&Problem| problem.subject.as_ref() == Some(&explanation.subject) || voids_the_key(problem);
        explanation.problems = self.settings_problems().iter().filter(is_relevant).cloned().collect();
        explanation
    }

    fn explain_source(&self, file: &SettingsFile) -> Explanation {
        let row = self.source_row(file);
        let (tone, headline, answer) = match row.verdict {
            None => (Tone::Neutral, "No such file.", format!("Claude Code would read it as {}.", file.scope.phrase())),
            Some(verdict) => (
                verdict.status.into(),
                if verdict.acts() { "This file loads." } else { "This file gives nothing." },
                verdict.reason,
            ),
        };
        let is_in_file = |problem: &&Problem| {
            problem.place.file == row.place.file && (row.place.file.is_some() || problem.place == row.place)
        };
        let problems = self.settings_problems().iter().filter(is_in_file).cloned().collect();
        Explanation { problems, ..Explanation::new(row.subject, &row.place.label, tone, headline, answer) }
    }

    fn explain_problem(&self, problem: &Problem) -> Explanation {
        let subject = Subject { kind: SubjectKind::Problem, id: problem.id.clone() };
        let about = problem.subject.as_ref().and_then(|about| self.explain(about));
        let title = about.as_ref().map_or(&problem.place.label, |about| &about.title).clone();
        let explanation = Explanation::new(subject, title, tone_of(problem), problem.code.summary(), &problem.message);
        let (description, cascade) = about.map(|about| (about.description, about.cascade)).unwrap_or_default();
        Explanation { problems: vec![problem.clone()], ..explanation.described(description).cascade(cascade) }
    }

    /// A fix or offer of `subject`'s explanation, by its id, with the name of what it is for.
    pub fn fix(&self, subject: &Subject, id: &str) -> Option<(String, Fix)> {
        let explanation = self.explain(subject)?;
        let mut fixes = explanation.problems.into_iter().flat_map(|problem| problem.fixes).chain(explanation.offers);
        fixes.find(|fix| fix.id == id).map(|fix| (explanation.title, fix))
    }
}
