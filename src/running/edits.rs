//! Settings files that changed after a launch started, and hold keys that it does not read again.

use jiff::Timestamp;
use serde::Serialize;
use ts_rs::TS;

use crate::Report;
use crate::catalog::{Applies, Facts, name_of};
use crate::entry::Place;
use crate::settings::SettingsFile;
use crate::wording::sample;

/// What the file held at the start is not known, so these are the keys that it holds now, changed or not.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LateEdit {
    #[serde(flatten)]
    pub place: Place,
    #[ts(type = "string")]
    pub changed: Timestamp,
    pub needs_restart: Vec<String>,
    /// Keys for which it is neither documented nor observed when an edit takes effect.
    pub may_need_restart: Vec<String>,
    /// One sentence.
    pub text: String,
}

pub fn since(report: &Report, started: Timestamp) -> Vec<LateEdit> {
    report.settings.loaded().rev().filter_map(|file| late_edit(report, file, started)).collect()
}

fn late_edit(report: &Report, file: &SettingsFile, started: Timestamp) -> Option<LateEdit> {
    let modified = std::fs::metadata(file.path()?.as_std()).and_then(|metadata| metadata.modified()).ok()?;
    let changed = Timestamp::try_from(modified).ok().filter(|changed| *changed > started)?;
    let written = report.settings.written();
    let keys = |applies: Applies| -> Vec<String> {
        let own = written.iter().filter(|(_, holders)| holders.iter().any(|holder| holder.file.id == file.id));
        let known = own.map(|(key, _)| (key, Facts::of(key))).filter(|(_, facts)| facts.shape.is_some());
        known.filter(|(_, facts)| facts.applies() == applies).map(|(key, _)| name_of(key)).collect()
    };
    let (needs_restart, may_need_restart) = (keys(Applies::Restart), keys(Applies::Unknown));
    let consequence = match (&needs_restart[..], &may_need_restart[..]) {
        ([], []) => return None,
        ([], unsure) => format!("may need a restart for {}", sample(unsure)),
        (sure, []) => format!("needs a restart for {}", sample(sure)),
        (sure, unsure) => format!("needs a restart for {}, and may for {}", sample(sure), sample(unsure)),
    };
    let place = file.place(report.site(), None);
    let text = format!("`{place}` changed after this launch started; an edit {consequence}.");
    Some(LateEdit { place, changed, needs_restart, may_need_restart, text })
}
