//! Adding to a draft the deny and ask rules that it would switch off.

use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::setting::Setting;
use crate::change::Change;
use crate::collections::IndexMap;
use crate::edit::{Plan, Refusal, plan};
use crate::json::Key;
use crate::json::splice::Edit;
use crate::path::AbsPath;
use crate::permissions::{Behavior, Rule, carry_rule};
use crate::secrets::mask_text;
use crate::wording::count;

pub struct Protection {
    /// On the draft's own file: apply it, or have the draft `accept` it.
    pub plan: Plan,
    pub new_blocks: Vec<NewBlock>,
}

/// The projects that lack a rule today, and would get it with the draft.
#[derive(Clone, Debug, Serialize, TS)]
pub struct NewBlock {
    pub rule: String,
    pub projects: Vec<String>,
}

/// The chosen rules that a project loses, spelt so that they match the same files from the managed scope.
fn lost_in(setting: &Setting, project: &AbsPath, names: &[String]) -> Vec<(Behavior, String)> {
    let [before, after] = [&setting.before, &setting.after].map(|machine| setting.resolve(&machine.fresh(), project));
    let is_chosen = |rule: &Rule| names.is_empty() || names.iter().any(|name| *name == mask_text(&rule.text));
    let is_exception = |rule: &Rule| rule.spec.content.as_ref().is_some_and(|content| content.starts_with('!'));
    let lost: Vec<_> = before
        .permissions
        .in_force()
        .filter(|rule| rule.behavior != Behavior::Allow && !after.permissions.still_restricts(rule))
        .collect();
    // An exception goes along with the rules of its file that it stands after.
    let excepts_a_chosen_one = |rule: &Rule| {
        let is_earlier = |other: &&&Rule| {
            other.origin.zip(rule.origin).is_some_and(|(a, b)| a.file == b.file && a.offset < b.offset)
        };
        lost.iter()
            .filter(is_earlier)
            .any(|other| other.spec.tool == rule.spec.tool && !is_exception(other) && is_chosen(other))
    };
    let carried = |rule: &&Rule| match is_exception(rule) {
        true => excepts_a_chosen_one(rule).then(|| (rule.behavior, rule.text.clone())),
        false => carry_rule(before.site(), &rule.text, rule.anchor.as_ref(), Some(&before.site().cwd))
            .filter(|_| is_chosen(rule))
            .map(|text| (rule.behavior, text)),
    };
    lost.iter().filter_map(carried).collect()
}

/// With no `names`, every lost rule.
pub fn protect(setting: &Setting, names: &[String]) -> Result<Protection, Refusal> {
    let folders = setting.project_folders();
    let by_project: Vec<_> = folders.par_iter().map(|project| lost_in(setting, project, names)).collect();
    let mut holders: IndexMap<_, Vec<usize>> = IndexMap::default();
    for (project, rules) in by_project.iter().enumerate() {
        rules.iter().for_each(|rule| holders.entry(rule).or_default().push(project));
    }
    if holders.is_empty() {
        return Err(Refusal::NotSet("The draft switches no such deny or ask rule off.".to_owned()));
    }
    // Exceptions go last, since each holds only for the rules before it.
    holders.sort_by_key(|(_, text), _| text.contains("(!"));
    let addition = |behavior: Behavior| {
        let rules: Vec<_> =
            holders.keys().filter(|(own, _)| *own == behavior).map(|(_, text)| text.as_str().into()).collect();
        (!rules.is_empty()).then(|| Change::edit(&setting.draft.file, Edit::Extend(Key::dotted(behavior.key()), rules)))
    };
    let change = Change::All(Behavior::ALL.into_iter().filter_map(addition).collect());
    let plan = plan(&setting.alone(), &format!("Add {} to the draft", count(holders.len(), "rule")), &change)?;
    let new_block = |((_, text), own): (&&(Behavior, String), &Vec<usize>)| {
        let others = (0..folders.len()).filter(|project| own.binary_search(project).is_err());
        NewBlock {
            rule: mask_text(text).into_owned(),
            projects: others.map(|project| setting.project_name(&folders[project])).collect(),
        }
    };
    Ok(Protection {
        plan,
        new_blocks: holders.iter().map(new_block).filter(|block| !block.projects.is_empty()).collect(),
    })
}
