//! A plan as people see it: diffs with secrets masked.

use serde::Serialize;
use similar::{ChangeTag, TextDiff};
use ts_rs::TS;

use super::plan::{FileChange, Plan};
use crate::path::AbsPath;
use crate::problem::Problem;
use crate::report::Effect;
use crate::secrets::mask_text;
use crate::site::Site;

const CONTEXT_LINES: usize = 2;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    pub title: String,
    /// Empty if all is as asked already.
    pub files: Vec<FileDiff>,
    pub notes: Vec<String>,
    pub effects: Vec<Effect>,
    /// Whom it affects and when it applies.
    pub reach: Vec<String>,
    /// The errors and warnings that the changed files will have.
    pub remaining: Vec<Problem>,
    /// The file outside the repository that a link leads to. Writing it needs confirmation.
    pub outward_link: Option<AbsPath>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FileDiff {
    pub file: AbsPath,
    pub label: String,
    #[ts(type = r#""created" | "edited" | "deleted""#)]
    pub action: &'static str,
    /// Runs of changed lines with their context.
    pub hunks: Vec<Vec<DiffLine>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct DiffLine {
    #[ts(type = r#""+" | "-" | " ""#)]
    pub sign: char,
    /// In the new text, or for a removed line in the old.
    pub line: usize,
    pub text: String,
}

impl FileChange {
    /// The real texts are compared and the masked ones shown, so that a changed secret is still a changed line.
    pub fn diff(&self, site: &Site) -> FileDiff {
        let [old, new] = [&self.before, &self.after].map(|text| text.as_deref().unwrap_or_default());
        let shown = [old, new].map(|text| if site.reveal { text.into() } else { mask_text(text) });
        let [old_shown, new_shown] = [&shown[0], &shown[1]].map(|text| text.lines().collect::<Vec<_>>());
        let [old_lines, new_lines] = [old, new].map(|text| text.lines().collect::<Vec<_>>());
        let diff = TextDiff::from_slices(&old_lines, &new_lines);
        let line = |change: similar::Change<_>| {
            let (sign, lines, index) = match change.tag() {
                ChangeTag::Delete => ('-', &old_shown, change.old_index()),
                ChangeTag::Insert => ('+', &new_shown, change.new_index()),
                ChangeTag::Equal => (' ', &new_shown, change.new_index()),
            };
            let index = index.unwrap_or_default();
            DiffLine { sign, line: index + 1, text: lines.get(index).copied().unwrap_or_default().to_owned() }
        };
        let hunk = |group: Vec<similar::DiffOp>| group.iter().flat_map(|op| diff.iter_changes(op)).map(line).collect();
        let action = match (&self.before, &self.after) {
            (None, _) => "created",
            (_, None) => "deleted",
            _ => "edited",
        };
        let via = if self.real == self.path { String::new() } else { format!(" → {}", site.label(&self.real)) };
        let hunks = diff.grouped_ops(CONTEXT_LINES).into_iter().map(hunk).collect();
        FileDiff { file: self.path.clone(), label: site.label(&self.path) + &via, action, hunks }
    }
}

impl Plan {
    pub fn preview(&self, site: &Site) -> Preview {
        Preview {
            title: self.title.clone(),
            files: self.files.iter().map(|change| change.diff(site)).collect(),
            notes: self.notes.clone(),
            effects: self.effects.clone(),
            reach: self.reach.clone(),
            remaining: self.remaining.clone(),
            outward_link: self.outward_link.as_ref().map(|(_, real)| real.clone()),
        }
    }
}
