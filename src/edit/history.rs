//! The history's format: one file for each write. `docs/formats.md` describes it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::plan::FileChange;
use super::preview::FileDiff;
use super::secret::Kept;
use crate::path::AbsPath;
use crate::secrets::MASK;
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
    /// Only in the journal of a write under way: the secrets to take out of the history once it is done.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) kept: Vec<Kept>,
}

/// In a text, this and a name and a NUL stand for the keychain's secret of that name. No file that is edited holds a NUL.
const REFERENCE: &str = "\0keychain:";

/// `text` with each reference replaced by what `fill` gives for its name.
fn filled<E>(text: &str, fill: &mut impl FnMut(&str) -> Result<String, E>) -> Result<String, E> {
    let mut pieces = text.split(REFERENCE);
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once('\0').unwrap_or((piece, ""));
        result.extend([&fill(name)?, rest]);
    }
    Ok(result)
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
    fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        self.files.iter_mut().flat_map(|change| [&mut change.before, &mut change.after]).flatten()
    }

    /// Replaces the secrets by references to the keychain, and says whether it held any.
    pub(super) fn conceal(&mut self, secrets: &[Kept]) -> bool {
        let mut held_any = false;
        for Kept { name, secret, .. } in secrets {
            self.title = self.title.replace(secret, MASK);
            for text in self.texts().filter(|text| text.contains(secret)) {
                *text = text.replace(secret, &format!("{REFERENCE}{name}\0"));
                held_any = true;
            }
        }
        held_any
    }

    /// The entry with its references filled by `fill`.
    pub(super) fn filled<E>(&self, mut fill: impl FnMut(&str) -> Result<String, E>) -> Result<Self, E> {
        let mut record = self.clone();
        for text in record.texts() {
            *text = filled(text, &mut fill)?;
        }
        Ok(record)
    }

    /// The later entry that took this one back, unless that was taken back in turn.
    pub fn undone_by(&self, history: &[Self]) -> Option<u64> {
        let stands =
            |undo: &&Self| undo.undoes == Some(self.id) && undo.id > self.id && undo.undone_by(history).is_none();
        history.iter().find(stands).map(|undo| undo.id)
    }

    pub fn row(&self, history: &[Self], site: &Site) -> HistoryRow {
        let Ok(masked) = self.filled(|_| Ok::<_, std::convert::Infallible>(MASK.to_owned()));
        let files = masked.files.iter().map(|change| change.diff(site)).collect();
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
