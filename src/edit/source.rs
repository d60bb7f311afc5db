//! A settings file as text with each entry's status in place, and taking an edited text back in.

use serde::Serialize;
use similar::{DiffOp, TextDiff};
use ts_rs::TS;

use super::error::Refusal;
use crate::change::Change;
use crate::entry::{Scope, Subject, Verdict, fingerprint};
use crate::json::Text;
use crate::report::Report;
use crate::secrets::{MASK, mask_text};
use crate::settings::{Location, MAX_SETTINGS_BYTES, SettingsFile, key_subject};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SourceView {
    pub label: String,
    pub scope: Scope,
    /// Masked, and with `\n` for every line end. Empty if there is no file yet.
    pub text: String,
    /// Goes back with an edit, so that a file that has changed meanwhile is not overwritten.
    pub version: String,
    pub is_writable: bool,
    pub marks: Vec<SourceMark>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SourceMark {
    pub line: u32,
    pub subject: Option<Subject>,
    #[serde(flatten)]
    pub verdict: Verdict,
}

fn text_of(report: &Report, file: &SettingsFile) -> Option<String> {
    match &file.location {
        Location::File(path) => Some(Text::decode(&report.site().machine.read(path, MAX_SETTINGS_BYTES).ok()?).text),
        other => other.text().map(str::to_owned),
    }
}

/// The NULs of UTF-16 that Claude Code reads as UTF-8 would hide a secret from the mask.
fn shown(real: &str) -> String {
    mask_text(&real.replace('\0', "")).replace("\r\n", "\n")
}

/// `subject` is that of a row of the overview's sources.
pub fn source_view(report: &Report, subject: &Subject) -> Option<SourceView> {
    let (settings, file) = (&report.settings, report.source_of(subject)?);
    let text = text_of(report, file);
    let mut marks = Vec::new();
    for (key, written) in settings.written() {
        let entries = written
            .iter()
            .filter(|written| written.file.id == file.id)
            .flat_map(|written| settings.entries_of(written));
        marks.extend(entries.filter_map(|entry| {
            Some(SourceMark { line: entry.place.line?, subject: Some(key_subject(&key)), verdict: entry.verdict })
        }));
    }
    let place = file.place(&settings.site, None);
    let unmarked = report
        .near_problems()
        .iter()
        .filter(|problem| problem.place.file.is_some() && problem.place.file == place.file);
    for problem in unmarked.filter(|problem| problem.severity != crate::problem::Severity::Note) {
        let is_said =
            marks.iter().any(|mark| Some(mark.line) == problem.place.line && mark.verdict.reason == problem.message);
        let verdict = Verdict::ignored(problem.code.name(), &problem.message);
        marks.extend(problem.place.line.filter(|_| !is_said).map(|line| SourceMark {
            line,
            subject: problem.subject.clone(),
            verdict,
        }));
    }
    marks.sort_by_key(|mark| mark.line);
    Some(SourceView {
        label: place.label,
        scope: file.scope,
        text: shown(text.as_deref().unwrap_or_default()),
        version: fingerprint(&text),
        is_writable: file.writable_path().is_some(),
        marks,
    })
}

/// `edited`, with each line that is as it was shown given back its real bytes: its secrets and its line end.
fn restored(real: &str, edited: &str) -> Result<String, Refusal> {
    let (shown, real_lines) = (shown(real), real.split_inclusive('\n').collect::<Vec<_>>());
    let [shown_lines, edited_lines] = [&shown, edited].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let line_end = if real.contains("\r\n") { "\r\n" } else { "\n" };
    let mut text = String::new();
    for operation in TextDiff::from_slices(&shown_lines, &edited_lines).ops() {
        if let DiffOp::Equal { old_index, len, .. } = *operation {
            text.extend(real_lines[old_index..old_index + len].iter().copied());
            continue;
        }
        for (index, line) in
            edited_lines.iter().enumerate().take(operation.new_range().end).skip(operation.new_range().start)
        {
            // Adding a member puts a comma after the one before, which may be a secret.
            let bare = |line: &str| line.trim().trim_end_matches(',').to_owned();
            let mut twins = operation.old_range().filter(|old| bare(shown_lines[*old]) == bare(line));
            let line = match (line.contains(MASK), twins.next(), twins.next()) {
                (false, ..) => (*line).to_owned(),
                (true, Some(old), None) => line.replace(&bare(line), &bare(real_lines[old])),
                _ => {
                    return Err(Refusal::BadValue(format!(
                        "Line {} holds the mask of a secret. Type the real value there.",
                        index + 1
                    )));
                }
            };
            text += &line.replace('\n', line_end);
        }
    }
    Ok(text)
}

pub fn source_change(
    report: &Report,
    subject: &Subject,
    version: &str,
    edited: &str,
) -> Result<(String, Change), Refusal> {
    let file = report
        .source_of(subject)
        .ok_or_else(|| Refusal::NotSet("That file is no longer part of this launch.".to_owned()))?;
    let (label, real) = (file.place(report.site(), None).label, text_of(report, file));
    let path =
        file.path().ok_or_else(|| Refusal::NotWritable { file: label.clone(), why: "it is not a file".to_owned() })?;
    if fingerprint(&real) != version {
        return Err(Refusal::Stale(label));
    }
    let to = Some(restored(real.as_deref().unwrap_or_default(), edited)?);
    Ok((format!("Edit `{label}`"), Change::Write { file: path.clone(), from: real, to }))
}

#[cfg(test)]
mod tests {
    use super::*;

    const REAL: &str = "{\r\n  \"env\": {\r\n    \"MY_TOKEN\": \"hunter2\"\r\n  }\r\n}";

    #[test]
    fn an_edit_beside_a_secret_keeps_the_secret_and_the_line_ends() {
        let edited = format!("{{\n  \"env\": {{\n    \"MY_TOKEN\": \"{MASK}\",\n    \"A\": \"1\"\n  }}\n}}");
        assert_eq!(restored(REAL, &edited).unwrap(), REAL.replace("2\"", "2\",\r\n    \"A\": \"1\""));
    }

    #[test]
    fn a_secret_in_unmarked_utf_16_is_masked() {
        let unmarked: String = REAL.chars().flat_map(|character| [character, '\0']).collect();
        assert_eq!(shown(&unmarked), REAL.replace("hunter2", MASK).replace('\r', ""));
    }

    #[test]
    fn a_mask_is_never_written() {
        let edited = format!("{{\n  \"env\": {{\n    \"RENAMED_TOKEN\": \"{MASK}\"\n  }}\n}}");
        assert!(restored(REAL, &edited).unwrap_err().to_string().starts_with("Line 3 holds the mask"));
    }
}
