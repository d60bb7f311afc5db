//! A change before it is made: each file's new text, checked by resolving the result.

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::error::Refusal;
use super::secret::Kept;
use crate::change::Change;
use crate::json::Encoding;
use crate::machine::git::Repository;
use crate::machine::ignored::IgnoreRules;
use crate::path::AbsPath;
use crate::problem::{Code, Problem, Severity};
use crate::report::{Effect, Report, diff};

const LOCAL_FILE_PATTERN: &str = "**/.claude/settings.local.json";
const GIT_EXCLUDE: &str = "info/exclude";

/// Part of the history's format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileChange {
    /// As Claude Code names it.
    pub path: AbsPath,
    /// Where its links lead.
    pub real: AbsPath,
    pub encoding: Encoding,
    /// None if there is no file.
    pub before: Option<String>,
    pub after: Option<String>,
}

impl FileChange {
    pub fn bytes(&self, text: &Option<String>) -> Option<Vec<u8>> {
        text.as_ref().map(|text| self.encoding.encode(text))
    }

    /// Whether it only keeps a new local file out of git.
    pub(super) fn is_git_exclude(&self) -> bool {
        self.path.as_str().ends_with(GIT_EXCLUDE)
    }
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub title: String,
    /// Empty if all is as asked already.
    pub files: Vec<FileChange>,
    pub notes: Vec<String>,
    pub effects: Vec<Effect>,
    /// Whom it affects and when it applies, as sentences.
    pub reach: Vec<String>,
    /// The errors and warnings that the changed files will have.
    pub remaining: Vec<Problem>,
    /// A project file that is a link out of its repository, and the file that would be written.
    pub outward_link: Option<(AbsPath, AbsPath)>,
    /// The history entry that it takes back.
    pub undoes: Option<u64>,
    pub(super) kept: Vec<Kept>,
}

pub fn plan(report: &Report, title: &str, change: &Change) -> Result<Plan, Refusal> {
    let mut draft = Draft::new(report);
    draft.make(change)?;
    draft.checked(title)
}

impl Draft<'_> {
    pub(super) fn checked(mut self, title: &str) -> Result<Plan, Refusal> {
        self.keep_local_file_out_of_git()?;
        self.refuse_new_faults()?;
        Ok(self.finish(title))
    }

    fn keep_local_file_out_of_git(&mut self) -> Result<(), Refusal> {
        let machine = &self.base.site().machine;
        let is_new_local =
            |change: &&FileChange| change.before.is_none() && change.path.as_str().ends_with(&LOCAL_FILE_PATTERN[2..]);
        let Some(path) = self.files.values().find(is_new_local).map(|change| change.path.clone()) else {
            return Ok(());
        };
        let Some(repository) = Repository::find(machine, &path.folder()) else { return Ok(()) };
        if IgnoreRules::down_to(machine, &repository, &path.folder()).ignores_file(&path) {
            return Ok(());
        }
        let exclude = repository.common_dir.child(GIT_EXCLUDE);
        let text = self.text(&exclude)?.unwrap_or_default();
        let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        self.note("The new local file is kept out of git.");
        self.put(&exclude, Some(format!("{text}{line_end}{LOCAL_FILE_PATTERN}\n")))
    }

    /// A file that was void already may stay so: mending one of its faults must be possible.
    pub(super) fn refuse_new_faults(&self) -> Result<(), Refusal> {
        let before = self.base.settings_problems();
        let is_new = |problem: &&Problem| {
            let is_like = |old: &Problem| match problem.code {
                Code::LaunchRefused => old.code == Code::LaunchRefused,
                _ => old.code.voids_a_file() && old.place.file == problem.place.file,
            };
            // In a draft, a refusal by a sound file is often the point, and the preview says for whom.
            let is_policy = problem.code == Code::LaunchRefused
                && self.report().settings.files().any(|file| file.is_draft && file.damage.is_none());
            problem.code.voids_a_file() && !is_policy && !before.iter().any(is_like)
        };
        self.report()
            .settings_problems()
            .iter()
            .find(is_new)
            .map_or(Ok(()), |problem| Err(Refusal::AddsFault(problem.message.clone())))
    }

    pub(super) fn is_personal(&self, path: &AbsPath) -> bool {
        path.is_within(&self.base.settings.config_folder)
    }

    pub(super) fn is_in_project(&self, path: &AbsPath) -> bool {
        let site = self.base.site();
        let top = site.repository.as_ref().map_or(&site.cwd, |repository| &repository.top);
        path.is_within(top) || path.is_within(site.project_root())
    }

    pub(super) fn outward_link(&self) -> Option<(AbsPath, AbsPath)> {
        let leaves = |change: &&FileChange| {
            self.is_in_project(&change.path) && !self.is_in_project(&change.real) && !self.is_personal(&change.path)
        };
        self.files.values().find(leaves).map(|change| (change.path.clone(), change.real.clone()))
    }

    pub(super) fn finish(self, title: &str) -> Plan {
        let effects = diff(self.base, self.report());
        let is_in_changed_file =
            |problem: &&Problem| self.files.values().any(|change| problem.place.file.as_ref() == Some(&change.path));
        let remaining = self.report().near_problems().iter().filter(|problem| problem.severity != Severity::Note);
        Plan {
            title: title.to_owned(),
            reach: self.reach(&effects),
            remaining: remaining.filter(is_in_changed_file).cloned().collect(),
            outward_link: self.outward_link(),
            effects,
            undoes: None,
            kept: Vec::new(),
            notes: self.notes,
            files: self.files.into_values().collect(),
        }
    }
}
