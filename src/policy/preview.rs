//! Before and after, for one project or for many.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use indexmap::IndexMap;
use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::causes::Causes;
use super::draft::PolicyDraft;
use super::expectations::{ExpectationResult, Expectations};
use super::gaps::{self, Gap};
use super::projects;
use crate::entry::{Place, SubjectKind};
use crate::launch::Launch;
use crate::machine::{Delivery, Machine};
use crate::path::AbsPath;
use crate::problem::{Problem, Severity};
use crate::release::Release;
use crate::report::{Direction, Effect, Report, diff, resolve};
use crate::site::Site;
use crate::wording::count;

#[derive(Clone, Default)]
pub struct Options {
    /// With none, the usual one for the draft's form.
    pub delivery: Option<Delivery>,
    /// Adds the draft to the managed files under this name, instead of replacing a source.
    pub drop_in: Option<String>,
    /// The policy to compare with, instead of the one that is deployed here.
    pub against: Option<PolicyDraft>,
    /// Every project below this folder, instead of the launch's own.
    pub projects: Option<AbsPath>,
    /// The oldest release in the fleet.
    pub oldest: Option<Release>,
    pub expectations: Expectations,
    /// Rules, hooks and keys whose loss is accepted, and problem codes.
    pub accepted: Vec<String>,
}

/// Shared with whoever shows progress or cancels.
#[derive(Default)]
pub struct Progress {
    pub done: AtomicUsize,
    pub total: AtomicUsize,
    pub cancel: AtomicBool,
}

/// The two machines that a preview compares.
pub struct Setting {
    pub(super) draft: PolicyDraft,
    pub(super) before: Machine,
    pub(super) after: Machine,
    pub(super) launch: Launch,
    pub(super) release: Release,
    pub(super) oldest: Option<Release>,
    pub(super) projects: Option<AbsPath>,
    pub(super) delivery: Delivery,
}

impl Setting {
    pub fn new(machine: &Machine, launch: &Launch, draft: &PolicyDraft, options: &Options) -> Self {
        let release = Site::new(machine, launch).release;
        let delivery = options.delivery.unwrap_or(draft.delivery);
        let base = if options.projects.is_some() { machine.without_user() } else { machine.clone() };
        let install = |draft: &PolicyDraft| draft.install(&base, delivery, options.drop_in.as_deref());
        let (before, after) = (options.against.as_ref().map_or_else(|| base.clone(), install), install(draft));
        let launch = Launch {
            release: Some(release.clone()),
            assume_trust: launch.assume_trust || options.projects.is_some(),
            ..launch.clone()
        };
        let delivery = after.draft.as_ref().map_or(delivery, |mount| mount.delivery);
        Self {
            draft: draft.clone(),
            before,
            after,
            launch,
            release,
            oldest: options.oldest.clone(),
            projects: options.projects.clone(),
            delivery,
        }
    }

    pub(super) fn resolve(&self, machine: &Machine, project: &AbsPath) -> Report {
        resolve(machine, &Launch { folder: project.clone(), ..self.launch.clone() })
    }

    /// The launch's own folder with the draft deployed.
    pub fn deployed(&self) -> Report {
        self.resolve(&self.after, &self.launch.folder)
    }

    pub(super) fn project_folders(&self) -> Vec<AbsPath> {
        self.projects.as_ref().map_or_else(
            || vec![self.launch.folder.clone()],
            |root| projects::find(&self.before, &self.before.real_path(root)),
        )
    }

    pub(super) fn project_name(&self, project: &AbsPath) -> String {
        let root = self.projects.as_ref().map(|root| self.before.real_path(root));
        root.and_then(|root| project.below(&root).filter(|name| !name.is_empty()).map(str::to_owned))
            .unwrap_or_else(|| project.name().to_owned())
    }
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

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ChangeGroup {
    /// `14 deny rules`, or the change of one value.
    pub title: String,
    pub kind: SubjectKind,
    pub direction: Direction,
    /// The policy's key that causes it.
    pub cause: String,
    /// Something stops protecting, and nothing in the draft takes its place.
    pub loses_protection: bool,
    pub projects: usize,
    pub items: Vec<ChangedItem>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ChangedItem {
    /// What `accepted` and `protect` take.
    pub name: String,
    pub text: String,
    pub projects: usize,
    pub places: Vec<Place>,
    pub is_accepted: bool,
}

/// The same for the same effect in two projects, or under two drafts.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct EffectId(Direction, String);

impl EffectId {
    pub fn of(effect: &Effect) -> Self {
        Self(effect.direction, effect.text.clone())
    }
}

struct Outcome {
    effects: Vec<Effect>,
    failed_expectations: Vec<Option<String>>,
    damage: Option<String>,
}

fn examine(setting: &Setting, options: &Options, project: &AbsPath) -> Outcome {
    let before = setting.resolve(&setting.before.fresh(), project);
    let after = setting.resolve(&setting.after.fresh(), project);
    let broken = before.settings.files().filter(|file| file.scope.is_in_repository() && file.absence.is_none());
    let damage = broken
        .filter_map(|file| Some(format!("`{}` gives nothing: {}.", file.place(before.site(), None), file.complaint()?)))
        .next();
    Outcome { effects: diff(&before, &after), failed_expectations: options.expectations.failures(&after), damage }
}

/// Effects with one signature are taken to have one cause, so only the first project with it is tried key by key.
fn signature(effect: &Effect) -> (&str, Direction, bool, Option<&str>) {
    let is_particular =
        matches!(effect.kind, SubjectKind::Key | SubjectKind::Server | SubjectKind::Instruction) || effect.is_managed;
    (
        &effect.noun,
        effect.direction,
        effect.is_managed,
        (is_particular && effect.kind != SubjectKind::Rule).then_some(&effect.name),
    )
}

fn group(
    setting: &Setting,
    options: &Options,
    alone: &Report,
    folders: &[AbsPath],
    outcomes: &[Outcome],
) -> Vec<ChangeGroup> {
    let all = || {
        outcomes
            .iter()
            .enumerate()
            .flat_map(|(project, outcome)| outcome.effects.iter().map(move |effect| (project, effect)))
    };
    let mut examples = IndexMap::new();
    all().for_each(|(project, effect)| _ = examples.entry(signature(effect)).or_insert((project, effect)));
    let (finder, examples) = (Causes::new(setting, alone), examples.into_values().collect::<Vec<_>>());
    let trace = |same_project: &[(usize, &Effect)]| {
        finder.of(&folders[same_project[0].0], &same_project.iter().map(|(_, effect)| *effect).collect::<Vec<_>>())
    };
    let causes: Vec<_> = examples.par_chunk_by(|a, b| a.0 == b.0).flat_map_iter(trace).collect();
    let causes: IndexMap<_, _> = examples.iter().map(|(_, effect)| signature(effect)).zip(causes).collect();

    let mut groups: IndexMap<_, IndexMap<&str, Vec<(usize, &Effect)>>> = IndexMap::new();
    for (project, effect) in all() {
        let heading = if effect.kind == SubjectKind::Key || effect.kind == SubjectKind::Launch {
            effect.text.as_str()
        } else {
            &effect.noun
        };
        let identity = (
            !effect.loses_protection,
            effect.direction != Direction::Stops,
            effect.direction,
            effect.kind,
            heading,
            &causes[&signature(effect)],
        );
        groups.entry(identity).or_default().entry(&effect.text).or_default().push((project, effect));
    }
    groups.sort_keys();
    let names: Vec<_> = folders.iter().map(|folder| setting.project_name(folder)).collect();
    let place = |(project, effect): &(usize, &Effect)| {
        let is_own = setting.projects.is_some()
            && effect.place.file.as_ref().is_some_and(|file| file.is_within(&folders[*project]));
        Place {
            label: if is_own {
                [&names[*project], "/", &effect.place.label].concat()
            } else {
                effect.place.label.clone()
            },
            ..effect.place.clone()
        }
    };
    let item = |found: &Vec<(usize, &Effect)>| {
        let (effect, mut places) = (found[0].1, found.iter().map(place).collect::<Vec<_>>());
        places.dedup();
        ChangedItem {
            name: effect.name.clone(),
            text: effect.text.clone(),
            projects: found.len(),
            places,
            is_accepted: options.accepted.contains(&effect.name),
        }
    };
    let finish = |((keeps_protection, _, direction, kind, heading, cause), items): (
        (bool, _, _, _, &str, &String),
        IndexMap<_, Vec<(usize, &Effect)>>,
    )| {
        let projects =
            items.values().flatten().map(|(project, _)| *project).collect::<std::collections::HashSet<_>>().len();
        let mut items: Vec<_> = items.values().map(item).collect();
        items.sort_by_key(|item| std::cmp::Reverse(item.projects));
        let title = match kind {
            SubjectKind::Key | SubjectKind::Launch => heading.trim_end_matches('.').to_owned(),
            _ => count(items.len(), if heading.is_empty() { "instruction file" } else { heading }),
        };
        ChangeGroup {
            title,
            kind,
            direction,
            cause: cause.clone(),
            loses_protection: !keeps_protection,
            projects,
            items,
        }
    };
    groups.into_iter().map(finish).collect()
}

fn baseline(setting: &Setting, options: &Options, site: &Site) -> Vec<String> {
    let source = setting.delivery.phrase();
    let comparison = match (&options.against, &options.drop_in) {
        (Some(old), _) => format!(
            "It is compared with `{}`, both delivered as {source}.",
            site.label(old.folder.as_ref().unwrap_or(&old.file))
        ),
        (None, Some(name)) => format!("It is added to this machine's managed settings files as the drop-in `{name}`."),
        (None, None) => format!("It replaces {source} on this machine."),
    };
    let assumption = setting.projects.as_ref().map(|_| {
        "Every project is taken as trusted, and your own user settings and environment are left out.".to_owned()
    });
    let is_empty = setting.draft.folder.is_none() && setting.draft.text().split_whitespace().eq(["{}"]);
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
    let examine = |project: &AbsPath| {
        let outcome = (!progress.cancel.load(Ordering::Relaxed)).then(|| examine(setting, options, project));
        progress.done.fetch_add(1, Ordering::Relaxed);
        outcome
    };
    let outcomes: Vec<_> = folders.par_iter().map(examine).collect::<Option<_>>()?;

    let (mut expectations, mut broken_projects) = (options.expectations.results(), Vec::new());
    for (folder, outcome) in folders.iter().zip(&outcomes) {
        broken_projects.extend(outcome.damage.clone().map(|damage| (setting.project_name(folder), damage)));
        for (result, failure) in expectations.iter_mut().zip(&outcome.failed_expectations) {
            result.failures.extend(failure.clone().map(|failure| (setting.project_name(folder), failure)));
        }
    }
    let (mistakes, changes) = (setting.mistakes(&alone, &here), group(setting, options, &alone, &folders, &outcomes));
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
    Some(PolicyPreview {
        draft: here.site().label(setting.draft.folder.as_ref().unwrap_or(&setting.draft.file)),
        delivery: setting.delivery,
        baseline: baseline(setting, options, here.site()),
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
