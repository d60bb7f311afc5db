//! Before and after, for one project or for many.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::expectations::ExpectationResult;
use super::gaps::{self, Gap};
use super::groups::{ChangeGroup, group};
use super::setting::{Options, Setting};
use crate::machine::{Delivery, Machine};
use crate::path::AbsPath;
use crate::problem::{Problem, Severity};
use crate::report::{Direction, Effect, diff};
use crate::site::Site;
use crate::wording::count;

/// Shared with whoever shows progress or cancels.
#[derive(Default)]
pub struct Progress {
    pub done: AtomicUsize,
    pub total: AtomicUsize,
    pub cancel: AtomicBool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PolicyPreview {
    pub draft: String,
    pub delivery: Delivery,
    /// What is compared with what, and what is assumed, as sentences.
    pub baseline: Vec<String>,
    pub projects: usize,
    pub projects_changed: usize,
    /// Over all projects.
    pub entries_stopped: usize,
    pub mistakes: Vec<Problem>,
    /// Lost protection first, then what else stops, what starts, and values.
    pub changes: Vec<ChangeGroup>,
    pub gaps: Vec<Gap>,
    pub expectations: Vec<ExpectationResult>,
    /// Projects whose own files are broken or unreadable, and how.
    pub broken_projects: Vec<(String, String)>,
    /// Why the draft does not pass, as clauses; empty if it does.
    pub failures: Vec<String>,
}

struct Outcome {
    effects: Vec<Effect>,
    failed_expectations: Vec<Option<String>>,
    damage: Option<String>,
}

fn examine(setting: &Setting, machines: &[Machine; 2], options: &Options, project: &AbsPath) -> Outcome {
    let [before, after] = machines.each_ref().map(|machine| setting.resolve(machine, project));
    let broken = before.settings.files().filter(|file| file.scope.is_in_repository() && file.absence.is_none());
    let damage = broken
        .filter_map(|file| Some(format!("`{}` gives nothing: {}.", file.place(before.site(), None), file.complaint()?)))
        .next();
    Outcome { effects: diff(&before, &after), failed_expectations: options.expectations.failures(&after), damage }
}

fn baseline(setting: &Setting, options: &Options, site: &Site) -> Vec<String> {
    let source = setting.delivery.phrase();
    let comparison = match (&options.against, &options.drop_in) {
        (Some(old), _) => format!("It is compared with `{}`, both delivered as {source}.", site.label(old.path())),
        (None, Some(name)) => format!("It is added to this machine's managed settings files as the drop-in `{name}`."),
        (None, None) => format!("It replaces {source} on this machine."),
    };
    let assumption = setting.projects.as_ref().map(|_| {
        "Every project is taken as trusted, and your own user settings and environment are left out.".to_owned()
    });
    let is_empty =
        setting.draft.folder.is_none() && setting.draft.text().chars().all(|c| c.is_whitespace() || "{}".contains(c));
    let emptiness = is_empty.then(|| "The draft holds no settings.".to_owned());
    emptiness
        .into_iter()
        .chain([comparison, format!("The release is {}.", setting.release)])
        .chain(assumption)
        .collect()
}

/// `None` if it was cancelled.
pub fn preview(setting: &Setting, options: &Options, progress: &Progress) -> Option<PolicyPreview> {
    let (folders, alone, here) = (setting.project_folders(), setting.alone(), setting.deployed());
    progress.total.store(folders.len(), Ordering::Relaxed);
    let examine = |machines: &[Machine; 2], project: &AbsPath| {
        let outcome = (!progress.cancel.load(Ordering::Relaxed)).then(|| examine(setting, machines, options, project));
        progress.done.fetch_add(1, Ordering::Relaxed);
        outcome
    };
    // Most of what a project looks for lies above it, so the first one's findings serve the others.
    let machines = [setting.before.fresh(), setting.after.fresh()];
    let mut outcomes = Vec::from_iter(folders.first().map(|project| examine(&machines, project)));
    let (before, after) = (machines[0].forks(), machines[1].forks());
    outcomes.par_extend(folders.par_iter().skip(1).map(|project| examine(&[before(), after()], project)));
    let outcomes: Vec<_> = outcomes.into_iter().collect::<Option<_>>()?;

    let (mut expectations, mut broken_projects) = (options.expectations.results(), Vec::new());
    for (folder, outcome) in folders.iter().zip(&outcomes) {
        broken_projects.extend(outcome.damage.clone().map(|damage| (setting.project_name(folder), damage)));
        for (result, failure) in expectations.iter_mut().zip(&outcome.failed_expectations) {
            result.failures.extend(failure.clone().map(|failure| (setting.project_name(folder), failure)));
        }
    }
    let effects: Vec<_> = outcomes.iter().map(|outcome| outcome.effects.as_slice()).collect();
    let (mistakes, changes) =
        rayon::join(|| setting.mistakes(&alone, &here), || group(setting, options, &alone, &folders, &effects));
    let is_unaccepted = |problem: &&Problem| {
        problem.severity != Severity::Note && !options.accepted.iter().any(|name| name == problem.code.name())
    };
    let losses = changes
        .iter()
        .filter(|group| group.loses_protection)
        .flat_map(|group| &group.items)
        .filter(|item| !item.is_accepted);
    let failures = [
        (mistakes.iter().filter(is_unaccepted).count(), "mistake", "in the draft"),
        (losses.count(), "protection", "lost"),
        (expectations.iter().filter(|result| !result.failures.is_empty()).count(), "expectation", "not met"),
    ];
    let mut failures: Vec<_> = failures
        .iter()
        .filter(|(number, ..)| *number > 0)
        .map(|(number, noun, rest)| format!("{} {rest}", count(*number, noun)))
        .collect();
    failures.extend(folders.is_empty().then(|| "no project found".to_owned()));
    let is_skipped = |name: &&String| name.starts_with('.') || name.contains(['/', '\\']);
    failures
        .extend(options.drop_in.as_ref().filter(is_skipped).map(|name| format!("no drop-in named `{name}` is read")));
    expectations.retain(|_| !folders.is_empty());
    let is_named = |name: &str| {
        mistakes.iter().any(|mistake| mistake.code.name() == name)
            || changes.iter().flat_map(|group| &group.items).any(|item| item.is_accepted && item.name == name)
    };
    let idle = options.accepted.iter().filter(|name| !is_named(name));
    let mut baseline = baseline(setting, options, here.site());
    baseline.extend(idle.map(|name| format!("`{name}` is accepted, but names no loss or mistake.")));
    Some(PolicyPreview {
        draft: here.site().label(setting.draft.path()),
        delivery: setting.delivery,
        baseline,
        projects: folders.len(),
        projects_changed: outcomes.iter().filter(|outcome| !outcome.effects.is_empty()).count(),
        entries_stopped: outcomes
            .iter()
            .flat_map(|outcome| &outcome.effects)
            .filter(|effect| effect.direction == Direction::Stops)
            .count(),
        gaps: gaps::find(&alone),
        mistakes,
        changes,
        expectations,
        broken_projects,
        failures,
    })
}
