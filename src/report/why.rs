//! Finds what a name or a subject stands for, and explains it.

use super::items::voids;
use super::{Report, sorted};
use crate::catalog::{Facts, KEYS, canonical, key_named, name_of, suggest};
use crate::collections::HashSet;
use crate::credentials::plain_text_in;
use crate::entry::{Item, Subject, SubjectKind};
use crate::explanation::{Explanation, Tone};
use crate::instructions::{InstructionRow, Timing};
use crate::json::Key;
use crate::permissions::{Rule, Spec};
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
            SubjectKind::Source => self.source_of(subject).map(|file| self.explain_source(file)),
            SubjectKind::Problem => self
                .problems()
                .iter()
                .find(|problem| problem.id == subject.id)
                .map(|problem| self.explain_problem(problem)),
            SubjectKind::Rule => self
                .permissions
                .rules
                .iter()
                .find(|rule| rule.subject() == *subject)
                .map(|rule| self.explain_rule(rule)),
            SubjectKind::Instruction => self.explain_instructions(|row| row.subject == *subject).pop(),
            _ => self.explain_item(subject),
        }
    }

    pub fn source_of(&self, subject: &Subject) -> Option<&SettingsFile> {
        self.settings.files().find(|file| self.source_row(file).subject == *subject)
    }

    pub fn key_of(&self, subject: &Subject) -> Option<Key> {
        let rows = self.settings.keys(true).into_keys();
        rows.chain(KEYS.iter().map(|(key, _)| key.clone())).find(|key| key_subject(key) == *subject)
    }

    /// Everything of that name. Keys come first, so that asking for one never walks the project's tree.
    pub fn why(&self, name: &str) -> Result<Vec<Explanation>, NotFound> {
        let lookups: [fn(&Self, &str) -> Vec<Explanation>; 6] = [
            Self::keys_named,
            Self::rules_named,
            Self::sources_named,
            Self::code_named,
            Self::items_named,
            Self::instructions_named,
        ];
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
            // After a misplaced namesake, which is what the user is asking about.
            keys.push(key);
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

    fn rules_named(&self, name: &str) -> Vec<Explanation> {
        let is_named = |rule: &&Rule| rule.text == name || rule.spec == Spec::parse(name, rule.behavior);
        self.permissions.rules.iter().filter(is_named).map(|rule| self.explain_rule(rule)).collect()
    }

    /// By name or by file; a hook by its event too. Of several with one name, the winner's cascade shows the rest.
    fn items_named(&self, name: &str) -> Vec<Explanation> {
        use SubjectKind::{Agent, Credential, Hook, Plugin, Server, Skill};
        let path = self.site().expand(name);
        let mut names = HashSet::default();
        let is_named = |item: &Item| {
            item.place.file.as_ref() == Some(&path)
                || (item.subject.kind == Hook && item.group == name)
                || (item.name == name && names.insert((item.subject.kind, item.group.clone())))
        };
        let items = [Agent, Skill, Server, Plugin, Hook, Credential].into_iter().flat_map(|kind| self.items(kind));
        items.filter(is_named).filter_map(|item| self.explain_item(&item.subject)).collect()
    }

    fn instructions_named(&self, name: &str) -> Vec<Explanation> {
        let path = self.site().expand(name);
        let exact = self.explain_instructions(|row| row.place.file.as_ref() == Some(&path));
        if exact.is_empty() {
            self.explain_instructions(|row| row.place.file.as_ref().is_some_and(|file| file.name() == name))
        } else {
            exact
        }
    }

    fn explain_instructions(&self, is_wanted: impl Fn(&InstructionRow) -> bool) -> Vec<Explanation> {
        let view = self.instructions_view();
        let explain = |row: &InstructionRow| {
            let problems = self
                .problems()
                .iter()
                .filter(|problem| problem.subject.as_ref() == Some(&row.subject))
                .cloned()
                .collect();
            let unread = row.place.file.as_ref().filter(|_| row.timing == Timing::Never);
            let offers = unread.and_then(|file| self.beside_codex().offer(self.site(), file)).into_iter().collect();
            Explanation { problems, offers, ..view.explain(&self.settings, row) }
        };
        view.files.iter().filter(|row| is_wanted(row)).map(explain).collect()
    }

    fn explain_rule(&self, rule: &Rule) -> Explanation {
        let (subject, place) = (rule.subject(), rule.place(&self.settings));
        let is_in_lost_file = rule.origin.is_some_and(|origin| !self.settings.file(origin).loads());
        let is_relevant = |problem: &&Problem| {
            (rule.origin.is_some() && problem.origin == rule.origin)
                || problem.subject.as_ref() == Some(&subject)
                || (is_in_lost_file && voids(problem, &place))
        };
        let problems = self.settings_problems().iter().filter(is_relevant).cloned().collect();
        Explanation { problems, ..self.permissions.explain(&self.settings, rule) }
    }

    pub(super) fn explain_key(&self, key: &Key) -> Explanation {
        let mut explanation = self.settings.explain(key);
        let holders = self.settings.holders(key);
        // A file that is rejected or never read is the cause for every key in it.
        let lost: Vec<_> = holders
            .iter()
            .filter(|written| !written.file.loads())
            .map(|written| written.file.place(self.site(), None))
            .collect();
        let is_relevant = |problem: &&Problem| {
            problem.subject.as_ref() == Some(&explanation.subject)
                || holders.iter().any(|written| problem.origin == Some(written.node.origin))
                || lost.iter().any(|place| voids(problem, place))
        };
        // Only the one other section that can speak of this key is computed.
        let of_other_files = match key.first().map(String::as_str) {
            Some("agent" | "outputStyle") => &self.definitions().problems[..],
            Some("mcpServers") => &self.servers().problems,
            _ => &[],
        };
        let secrets: Vec<_> = holders.iter().flat_map(|written| plain_text_in(&self.settings, written)).collect();
        explanation.problems =
            sorted(self.settings_problems().iter().chain(of_other_files).chain(&secrets).filter(is_relevant));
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
        // The rest of a summary is about severities.
        let headline = problem.code.summary().split_inclusive(". ").next().unwrap_or_default().trim_end();
        let explanation = Explanation::new(subject, title, tone_of(problem), headline, &problem.message);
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
