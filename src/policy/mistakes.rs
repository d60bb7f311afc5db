//! What is wrong with a draft itself, whatever the project.

use super::setting::Setting;
use crate::collections::IndexMap;
use crate::credentials::KEY;
use crate::entry::Scope;
use crate::launch::Launch;
use crate::problem::{Code, Problem, Severity};
use crate::release::{RELEASES, Release};
use crate::report::{Report, resolve};
use crate::wording::series;

/// Ways to sign in, each with the variable that stands for it.
const LOGINS: [(&str, Option<(&str, &str)>); 6] = [
    ("a claude.ai login", None),
    ("an API key", Some((KEY, "a key"))),
    ("their own base URL", Some(("ANTHROPIC_BASE_URL", "https://gateway.example.com"))),
    ("Bedrock", Some(("CLAUDE_CODE_USE_BEDROCK", "1"))),
    ("Vertex", Some(("CLAUDE_CODE_USE_VERTEX", "1"))),
    ("Foundry", Some(("CLAUDE_CODE_USE_FOUNDRY", "1"))),
];

impl Setting {
    fn alone_on(&self, release: &Release, login: Option<(&str, &str)>) -> Report {
        let machine = self
            .after
            .without_user()
            .with_variables(login.map(|(name, value)| (name.to_owned(), Some(value.to_owned()))));
        let launch = Launch {
            release: Some(release.clone()),
            assume_trust: true,
            shown_from: Some(self.launch.folder.clone()),
            ..Launch::new::<&str>(machine.nowhere().child("project"), &[])
        };
        resolve(&machine, &launch)
    }

    /// The draft with no project and no user beside it. The ordinary editors work on this report, with the scope `managed`.
    pub fn alone(&self) -> Report {
        self.alone_on(&self.release, None)
    }

    /// The releases worth trying: this one, the fleet's oldest, and the draft's own bounds.
    fn releases(&self, alone: &Report) -> Vec<Release> {
        let bound = |key| alone.settings.get(key)?.as_str()?.parse().ok();
        let releases = [
            Some(self.release.clone()),
            self.oldest.clone(),
            bound("requiredMinimumVersion"),
            bound("requiredMaximumVersion"),
        ];
        releases.into_iter().flatten().collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    /// Why the draft would stop every launch, on any release and with any login.
    pub fn stops_everyone(&self) -> Option<Problem> {
        let alone = self.alone();
        let is_refused =
            |release: &Release| LOGINS.iter().all(|(_, login)| self.alone_on(release, *login).refusal().is_some());
        alone.refusal().filter(|_| self.releases(&alone).iter().all(is_refused)).cloned()
    }

    /// One problem for each cause, saying for whom. Refusing others than the admin and the named fleet is often the point.
    fn refusals(&self, alone: &Report, here: &Report) -> Vec<Problem> {
        if let Some(problem) = self.stops_everyone() {
            return vec![problem.detail("This stops every launch.")];
        }
        let mut causes: IndexMap<_, (Problem, Vec<String>)> = IndexMap::default();
        let mut note = |report: &Report, who: String, severity: Severity| {
            if let Some(refusal) = report.refusal() {
                let (problem, whom) = causes
                    .entry(refusal.place.clone())
                    .or_insert_with(|| (refusal.clone().severity(severity), Vec::new()));
                problem.severity = problem.severity.min(severity);
                whom.push(who);
            }
        };
        if alone.refusal().is_none() {
            LOGINS.iter().for_each(|(who, login)| {
                note(&self.alone_on(&self.release, *login), format!("people with {who}"), Severity::Note)
            });
        }
        note(alone, format!("people on {}", self.release), Severity::Error);
        let (oldest, severity) =
            self.oldest.as_ref().map_or((&RELEASES.oldest, Severity::Note), |oldest| (oldest, Severity::Error));
        if *oldest != self.release {
            note(&self.alone_on(oldest, None), format!("people on {oldest}"), severity);
        }
        if self.projects.is_none() {
            note(here, "this launch".to_owned(), Severity::Error);
        }
        causes
            .into_values()
            .map(|(problem, whom)| problem.detail(format!("It stops {}.", series(whom, "and"))))
            .collect()
    }

    pub(super) fn mistakes(&self, alone: &Report, here: &Report) -> Vec<Problem> {
        let is_in_draft = |problem: &&Problem| {
            problem.code != Code::LaunchRefused && problem.place.file.as_ref().is_some_and(|file| self.draft.owns(file))
        };
        // What is installed here says nothing of the machines that the draft is for.
        let is_of_this_machine = |problem: &Problem| {
            matches!(problem.code, Code::HookScriptBroken | Code::PluginMissing | Code::NameNotFound)
        };
        let judged = |problem: &Problem| match problem.code {
            _ if is_of_this_machine(problem) => problem.clone().severity(Severity::Note),
            Code::NoEffect if !problem.message.contains("on this machine") => {
                problem.clone().severity(Severity::Warning)
            }
            Code::SourceSkipped => problem.clone().severity(Severity::Error),
            _ => problem.clone(),
        };
        let mut mistakes = self.refusals(alone, here);
        mistakes.extend(alone.problems().iter().filter(is_in_draft).map(judged));

        let message = "It is neither UTF-8 nor UTF-16, so some of its characters are lost. Save it as UTF-8.";
        let lossy = |file| Problem::new(Code::UnreadableFile, alone.site().place(file, None), message);
        mistakes.extend(self.draft.lossy_files().map(lossy));

        let floor = alone
            .settings
            .each("requiredMinimumVersion")
            .filter(|(file, _)| file.scope == Scope::Managed)
            .find_map(|(_, node)| node.as_str()?.parse().ok());
        let named = self.oldest.clone().max(floor);
        let on_oldest = self.alone_on(named.as_ref().unwrap_or(&RELEASES.oldest), None);
        let is_news = |problem: &&Problem| {
            problem.code == Code::NeedsNewerRelease
                && !mistakes.iter().any(|known| known.code == problem.code && known.origin == problem.origin)
        };
        let too_new: Vec<_> =
            on_oldest.settings_problems().iter().filter(is_in_draft).filter(is_news).cloned().collect();
        mistakes.extend(
            too_new
                .into_iter()
                .map(|problem| problem.severity(if named.is_some() { Severity::Warning } else { Severity::Note })),
        );
        mistakes.sort_by_key(|problem| problem.severity);
        mistakes
    }
}
