//! The history's format: one file for each write. `docs/history.md` describes it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::plan::FileChange;
use super::preview::FileDiff;
use crate::path::AbsPath;
use crate::site::Site;

pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub format: u32,
    pub id: u64,
    pub time: Timestamp,
    pub title: String,
    /// The entry that this one took back.
    pub undoes: Option<u64>,
    pub files: Vec<FileChange>,
    /// Outermost first.
    pub created_folders: Vec<AbsPath>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HistoryRow {
    pub id: u64,
    #[ts(type = "string")]
    pub time: Timestamp,
    pub title: String,
    pub undoes: Option<u64>,
    pub undone_by: Option<u64>,
    pub files: Vec<FileDiff>,
}

impl Record {
    /// The later entry that took this one back, unless that was taken back in turn.
    pub fn undone_by(&self, history: &[Self]) -> Option<u64> {
        let stands =
            |undo: &&Self| undo.undoes == Some(self.id) && undo.id > self.id && undo.undone_by(history).is_none();
        history.iter().find(stands).map(|undo| undo.id)
    }

    pub fn row(&self, history: &[Self], site: &Site) -> HistoryRow {
        let files = self.files.iter().map(|change| change.diff(site)).collect();
        HistoryRow {
            id: self.id,
            time: self.time,
            title: self.title.clone(),
            undoes: self.undoes,
            undone_by: self.undone_by(history),
            files,
        }
    }
}
