//! The launch and its sources, as they head every view.

use serde::Serialize;
use ts_rs::TS;

use super::Report;
use crate::catalog::CATALOG;
use crate::entry::{Place, Scope, Subject, SubjectKind, Verdict};
use crate::path::AbsPath;
use crate::permissions::Mode;
use crate::release::{RELEASES, Release};
use crate::settings::{SettingsFile, Trust};
use crate::site::ReleaseBasis;
use crate::wording::count;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    pub folder: AbsPath,
    pub folder_label: String,
    pub terminal: bool,
    pub release: Release,
    pub release_basis: ReleaseBasis,
    /// One sentence, if the release is assumed or outside what Precedent knows.
    pub release_note: Option<String>,
    pub trust: Trust,
    pub mode: Mode,
    pub model: Option<String>,
    /// Why Claude Code would not start.
    pub refusal: Option<String>,
    /// Strongest first. A scope's usual file is listed even if it is missing.
    pub sources: Vec<SourceRow>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SourceRow {
    pub subject: Subject,
    pub scope: Scope,
    #[serde(flatten)]
    pub place: Place,
    pub exists: bool,
    /// `4 keys`, `no file`, `file rejected`.
    pub summary: String,
    /// Absent for a file that does not exist.
    pub verdict: Option<Verdict>,
}

impl Report {
    pub(super) fn release_note(&self) -> Option<String> {
        let (site, newest) = (self.site(), &CATALOG.release);
        let release = &site.release;
        if site.release_basis == ReleaseBasis::Assumed {
            Some(format!("No installed Claude Code was found, so the newest known release, {newest}, is assumed."))
        } else if release > newest {
            Some(format!(
                "Claude Code {release} is newer than {newest}, the last release that Precedent was checked against."
            ))
        } else {
            (*release < RELEASES.oldest).then(|| {
                format!(
                    "Claude Code {release} is older than {}, the first release that Precedent knows.",
                    RELEASES.oldest
                )
            })
        }
    }

    pub(super) fn source_row(&self, file: &SettingsFile) -> SourceRow {
        let place = file.place(self.site(), None);
        let verdict = file.verdict().or_else(|| file.skipped.clone()).filter(|_| file.exists);
        let summary = match &verdict {
            _ if !file.exists => "no file".to_owned(),
            Some(verdict) => verdict.tag.to_owned(),
            None => count(file.written.members().count(), "key"),
        };
        let verdict = verdict.or_else(|| {
            file.exists.then(|| Verdict::effective(format!("Claude Code reads it as {}.", file.scope.phrase())))
        });
        SourceRow {
            subject: Subject::new(SubjectKind::Source, (file.scope, &place)),
            scope: file.scope,
            place,
            exists: file.exists,
            summary,
            verdict,
        }
    }

    pub fn overview(&self) -> Overview {
        let (site, settings) = (self.site(), &self.settings);
        let stands_for_scope = |file: &SettingsFile| {
            settings.file_of(file.scope).is_some_and(|usual| usual.id == file.id)
                && !settings.loaded().any(|other| other.scope == file.scope)
        };
        Overview {
            folder: site.cwd.clone(),
            folder_label: site.label(&site.cwd),
            terminal: site.launch.is_terminal(),
            release: site.release.clone(),
            release_basis: site.release_basis,
            release_note: self.release_note(),
            trust: settings.trust,
            mode: self.permissions.mode,
            model: settings.model.clone(),
            refusal: self.refusal().map(|problem| problem.message.clone()),
            sources: settings
                .files()
                .rev()
                .filter(|file| file.exists || stands_for_scope(file))
                .map(|file| self.source_row(file))
                .collect(),
        }
    }
}
