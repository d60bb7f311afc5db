//! Which instruction files Codex CLI reads, by its documentation, beside those that Claude Code reads.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::launch::AtLaunch;
use super::survey::Survey;
use super::view::file_subject;
use crate::change::Change;
use crate::collections::HashSet;
use crate::entry::Subject;
use crate::path::AbsPath;
use crate::problem::Fix;
use crate::site::Site;

const OVERRIDE: &str = "AGENTS.override.md";
const SHARED: &str = "AGENTS.md";

#[derive(Deserialize)]
#[serde(default)]
struct Config {
    project_root_markers: Vec<String>,
    project_doc_fallback_filenames: Vec<String>,
    project_doc_max_bytes: usize,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            project_root_markers: vec![".git".to_owned()],
            project_doc_fallback_filenames: Vec::new(),
            project_doc_max_bytes: 32 << 10,
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CodexRow {
    pub subject: Subject,
    pub file: Option<AbsPath>,
    pub label: String,
    pub claude: bool,
    pub codex: bool,
    /// Who knows its rules, as a sentence.
    pub note: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CodexComparison {
    pub rows: Vec<CodexRow>,
    /// Where the facts about Codex come from, and anything that could not be read.
    pub notes: Vec<String>,
}

/// Each file that Codex reads, and whether it is cut short.
fn read_by_codex(site: &Site, notes: &mut Vec<String>) -> Vec<(AbsPath, bool)> {
    let machine = &site.machine;
    let home = machine.var("CODEX_HOME").map_or_else(|| machine.home.child(".codex"), |folder| site.cwd.join(folder));
    let config: Config = toml::from_str(&site.read_markdown(&home.child("config.toml")).unwrap_or_default())
        .unwrap_or_else(|error| {
            notes.push(format!(
                "`{}` cannot be read ({}), so Codex's defaults are assumed.",
                site.label(&home.child("config.toml")),
                error.message()
            ));
            Config::default()
        });
    let size = |path: &AbsPath| site.read_markdown(path).filter(|text| !text.trim().is_empty()).map(|text| text.len());
    let mut read: Vec<_> = [OVERRIDE, SHARED]
        .iter()
        .map(|name| home.child(name))
        .find(|path| size(path).is_some())
        .map(|path| (path, false))
        .into_iter()
        .collect();

    let is_root =
        |folder: &AbsPath| config.project_root_markers.iter().any(|marker| machine.exists(&folder.join(marker)));
    let depth = site.cwd.ancestors().position(|folder| is_root(&folder)).unwrap_or(0);
    let mut budget = config.project_doc_max_bytes;
    for folder in site.cwd.ancestors().take(depth + 1).collect::<Vec<_>>().into_iter().rev() {
        let names =
            [OVERRIDE, SHARED].into_iter().chain(config.project_doc_fallback_filenames.iter().map(String::as_str));
        let chosen = names.map(|name| folder.join(name)).find(|path| machine.is_file(path)).filter(|_| budget > 0);
        if let Some((size, path)) = chosen.and_then(|path| Some((size(&path)?, path))) {
            read.push((path, size > budget));
            budget = budget.saturating_sub(size);
        }
    }
    read
}

impl CodexComparison {
    pub fn resolve(site: &Site, launch: &AtLaunch, survey: &Survey) -> Self {
        let mut notes =
            vec!["What Codex CLI reads is taken from its documentation and has not been observed.".to_owned()];
        let by_codex = read_by_codex(site, &mut notes);
        let real = |path: &AbsPath| site.machine.real_path(path);
        let row = |path: Option<&AbsPath>, claude: bool| {
            let codex = by_codex.iter().find(|(own, _)| path.is_some_and(|path| real(path) == real(own)));
            let note = match (claude, codex) {
                (true, Some((_, false))) => "Both know it.",
                (true, Some((_, true))) => "Codex gets only its start, as it passes `project_doc_max_bytes`.",
                (true, None) => "Only Claude Code knows it.",
                (false, _) => "Only Codex knows it.",
            };
            let label = path.map_or_else(|| "claudeMd".to_owned(), |path| site.label(path));
            CodexRow {
                subject: file_subject(path),
                file: path.cloned(),
                label,
                claude,
                codex: codex.is_some(),
                note: note.to_owned(),
            }
        };
        let mut rows: Vec<_> =
            launch.sent.iter().chain(&survey.later).map(|file| row(file.path.as_ref(), true)).collect();
        let by_claude: HashSet<_> = rows.iter().filter_map(|row| row.file.as_ref().map(real)).collect();
        rows.extend(
            by_codex
                .iter()
                .filter(|(path, _)| !by_claude.contains(&real(path)))
                .map(|(path, _)| row(Some(path), false)),
        );
        Self { rows, notes }
    }

    /// For a project file that only Codex reads: the change that puts its text into the AGENTS.md beside it.
    pub fn offer(&self, site: &Site, path: &AbsPath) -> Option<Fix> {
        self.rows.iter().find(|row| {
            row.file.as_ref() == Some(path)
                && !row.claude
                && path.name() != SHARED
                && site.cwd.is_within(&path.folder())
        })?;
        let (text, shared) = (site.read_markdown(path)?, path.folder().child(SHARED));
        let existing = site.read_markdown(&shared);
        let joined = existing.as_ref().map_or_else(
            || text.clone(),
            |existing| {
                let line_end = if existing.contains("\r\n") { "\r\n" } else { "\n" };
                [existing.as_str(), if existing.ends_with('\n') { "" } else { line_end }, line_end, &text].concat()
            },
        );
        let changes = vec![
            Change::Write { file: shared, from: existing, to: Some(joined) },
            Change::Write { file: path.clone(), from: Some(text), to: None },
        ];
        Some(Fix::new(path.as_str(), "Move its text into AGENTS.md, which both can read", Change::All(changes)))
    }
}
