//! The effects in all projects, grouped by what changes and by its cause.

use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::causes::Causes;
use super::setting::{Options, Setting};
use crate::collections::{HashSet, IndexMap};
use crate::entry::{Place, SubjectKind};
use crate::path::AbsPath;
use crate::report::{Direction, Effect, Report};
use crate::wording::count;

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

/// What a group's effects share, in the order in which groups are sorted: no protection is lost, nothing stops, and so on.
type Identity<'a> = (bool, bool, Direction, SubjectKind, &'a str, &'a String);
/// One effect, with the index of each project that has it.
type Sightings<'a> = Vec<(usize, &'a Effect)>;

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

pub(super) fn group(
    setting: &Setting,
    options: &Options,
    alone: &Report,
    folders: &[AbsPath],
    effects: &[&[Effect]],
) -> Vec<ChangeGroup> {
    let all = || effects.iter().enumerate().flat_map(|(project, own)| own.iter().map(move |effect| (project, effect)));
    let mut examples = IndexMap::default();
    all().for_each(|(project, effect)| _ = examples.entry(signature(effect)).or_insert((project, effect)));
    let (finder, examples) = (Causes::new(setting, alone), examples.into_values().collect::<Vec<_>>());
    let trace = |same_project: &[(usize, &Effect)]| {
        finder.of(&folders[same_project[0].0], &same_project.iter().map(|(_, effect)| *effect).collect::<Vec<_>>())
    };
    let causes: Vec<_> = examples.par_chunk_by(|a, b| a.0 == b.0).flat_map_iter(trace).collect();
    let causes: IndexMap<_, _> = examples.iter().map(|(_, effect)| signature(effect)).zip(causes).collect();

    let mut groups: IndexMap<_, IndexMap<&str, Sightings<'_>>> = IndexMap::default();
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
    let item = |found: &Sightings<'_>| {
        let (effect, mut places) = (found[0].1, found.iter().map(place).collect::<Vec<_>>());
        places.dedup();
        ChangedItem {
            name: effect.name.clone(),
            text: effect.text.clone(),
            projects: found.len(),
            places,
            is_accepted: effect.loses_protection && options.accepted.contains(&effect.name),
        }
    };
    let finish = |(identity, items): (Identity<'_>, IndexMap<&str, Sightings<'_>>)| {
        let (keeps_protection, _, direction, kind, heading, cause) = identity;
        let projects = items.values().flatten().map(|(project, _)| *project).collect::<HashSet<_>>().len();
        let mut items: Vec<_> = Vec::from_iter(items.values()).into_par_iter().map(item).collect();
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
