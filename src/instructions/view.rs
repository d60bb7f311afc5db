//! Instruction files as people see them.

use serde::Serialize;
use ts_rs::TS;

use super::launch::AtLaunch;
use super::loader::{Family, File, Skipped};
use super::memory::Memory;
use super::survey::Survey;
use super::tokens;
use crate::entry::{Place, Scope, Status, Subject, SubjectKind, Verdict};
use crate::explanation::{Explanation, Tone};
use crate::path::AbsPath;
use crate::settings::Settings;
use crate::wording::{count, sample};

pub fn file_subject(path: Option<&AbsPath>) -> Subject {
    Subject::new(SubjectKind::Instruction, path)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Timing {
    Launch,
    OnDemand,
    Never,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct InstructionRow {
    pub subject: Subject,
    pub timing: Timing,
    pub scope: Scope,
    #[serde(flatten)]
    pub place: Place,
    #[serde(flatten)]
    pub verdict: Verdict,
    /// An estimate.
    pub tokens: usize,
    /// How many imports lead to it. An import follows its importer, so this draws the tree.
    pub depth: usize,
    pub imported_at: Option<Place>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct InstructionsView {
    /// The value of `instructionFiles` in effect.
    pub instruction_files: &'static str,
    /// Why it is that, as a sentence.
    pub cause: String,
    /// An estimate of what every request carries.
    pub tokens: usize,
    pub memory: Memory,
    /// Those of the launch in the order in which they are sent, then the others.
    pub files: Vec<InstructionRow>,
}

impl File {
    fn reason(&self, settings: &Settings, timing: Timing) -> String {
        let (site, root) = (&settings.site, &self.root);
        let folder = site.label(&root.folder);
        match (&self.scoping, &self.import, timing, root.family, root.scope) {
            (Some(scoping), ..) => format!("When Claude opens a file that matches {}.", sample(&scoping.written)),
            (_, Some((place, _)), ..) => format!("Imported at `{place}`."),
            (_, _, Timing::OnDemand, Family::Agents, _) => {
                format!("When Claude opens a file in `{folder}` with Read, but not on Edit, Write or Bash.")
            }
            (_, _, Timing::OnDemand, ..) => format!("When Claude opens a file in `{folder}`."),
            (.., Family::Memory, _) => "Auto memory of this project.".to_owned(),
            (.., Family::Rule, scope) => format!("A {} rule without `paths`.", scope.name()),
            (.., Scope::Managed) => "Managed instructions, for everyone on this machine.".to_owned(),
            (.., Scope::User) => "Your own instructions, for every project.".to_owned(),
            _ if root.folder == site.cwd => "In the launch folder.".to_owned(),
            _ if site.cwd.is_within(&root.folder) => "In a folder above the launch folder.".to_owned(),
            _ => "In an added folder.".to_owned(),
        }
    }

    pub fn row(&self, settings: &Settings, timing: Timing) -> InstructionRow {
        let place = match (&self.path, settings.get("claudeMd")) {
            (Some(path), _) => settings.site.place(path, None),
            (None, key) => key.map(|node| settings.place(node.origin)).unwrap_or_default(),
        };
        let verdict = Verdict::new(
            Status::Effective,
            if timing == Timing::Launch { "loads" } else { "later" },
            self.reason(settings, timing),
        );
        let (imported_at, depth) = self.import.clone().map_or((None, 0), |(place, hops)| (Some(place), hops));
        InstructionRow {
            subject: file_subject(self.path.as_ref()),
            timing,
            scope: self.root.scope,
            place,
            verdict,
            tokens: self.tokens(),
            depth,
            imported_at,
        }
    }
}

impl Skipped {
    fn row(&self, settings: &Settings) -> InstructionRow {
        InstructionRow {
            subject: file_subject(Some(&self.path)),
            timing: Timing::Never,
            scope: self.scope,
            place: settings.site.place(&self.path, None),
            verdict: self.verdict.clone(),
            tokens: settings.site.read_markdown(&self.path).map_or(0, |text| tokens::estimate(&text)),
            depth: 0,
            imported_at: None,
        }
    }
}

impl InstructionsView {
    pub fn new(settings: &Settings, launch: &AtLaunch, survey: &Survey, memory: &Memory) -> Self {
        let mut files: Vec<_> = launch.sent.iter().map(|file| file.row(settings, Timing::Launch)).collect();
        let tokens = files.iter().map(|row| row.tokens).sum();
        files.extend(survey.later.iter().map(|file| file.row(settings, Timing::OnDemand)));
        files.extend(survey.never.iter().map(|skipped| skipped.row(settings)));
        let cause = format!("{}.", crate::wording::capitalised(&settings.agents_md.cause));
        Self { instruction_files: settings.agents_md.mode.name(), cause, tokens, memory: memory.clone(), files }
    }

    pub fn explain(&self, settings: &Settings, row: &InstructionRow) -> Explanation {
        let (tone, headline) = match row.timing {
            Timing::Launch => (Tone::Good, "Claude gets this file at launch."),
            Timing::OnDemand => (Tone::Neutral, "Claude gets this file on demand."),
            Timing::Never if row.verdict.status == Status::Overridden => (Tone::Neutral, "This copy is not sent."),
            Timing::Never => (Tone::Warning, "Claude never sees this file."),
        };
        let imports = self
            .files
            .iter()
            .filter(|other| other.imported_at.as_ref().is_some_and(|place| place.file == row.place.file));
        let imports: Vec<_> = imports.map(|other| &other.place.label).collect();
        let nested_agents = row
            .place
            .file
            .as_ref()
            .filter(|path| row.timing == Timing::OnDemand && row.depth == 0 && path.name() == "AGENTS.md");
        Explanation::new(row.subject.clone(), &row.place.label, tone, headline, &row.verdict.reason)
            .detail("Scope", row.scope.name().to_owned())
            .detail("Size", format!("about {}, an estimate", count(row.tokens, "token")))
            .detail("Imports", sample(&imports))
            .detail(
                "Tip",
                nested_agents.map(|path| {
                    format!(
                        "Launch Claude Code in `{}` to have it from the start.",
                        settings.site.label(&path.folder())
                    )
                }),
            )
    }
}
