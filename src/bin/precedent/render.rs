//! The library's explanations, problems and plans as text.

use anstyle::Style;
use precedent::edit::{FileDiff, Preview};
use precedent::entry::{Entry, Status, Verdict};
use precedent::explanation::{Explanation, Tone};
use precedent::problem::{Problem, Severity};
use precedent::report::Overview;
use precedent::settings::Trust;
use precedent::wording::{count, series, shortened};

use crate::output::{BLUE, BOLD, Cell, DIM, GREEN, Output, PLAIN, RED, YELLOW, cell};

/// Longer lists of effects are cut here; `--json` has them whole.
const MAX_EFFECTS: usize = 30;

pub fn status_style(status: Status) -> Style {
    match status {
        Status::Effective => GREEN,
        Status::Overridden | Status::Unknown => DIM,
        Status::Ignored => YELLOW,
        Status::Rejected => RED,
    }
}

pub fn status_cell(verdict: &Verdict) -> Cell {
    let sign = match verdict.status {
        Status::Effective => '●',
        Status::Overridden => '○',
        Status::Unknown => '?',
        Status::Ignored | Status::Rejected => '✕',
    };
    cell(status_style(verdict.status), format!("{sign} {}", verdict.tag))
}

pub fn value_cell(entry: &Entry) -> Cell {
    let style = if entry.verdict.acts() { PLAIN } else { DIM.strikethrough() };
    cell(style, shortened(&entry.value.to_string(), 200))
}

fn severity_style(severity: Severity) -> Style {
    match severity {
        Severity::Error => RED.bold(),
        Severity::Warning => YELLOW.bold(),
        Severity::Note => BLUE.bold(),
    }
}

pub fn local_time(time: jiff::Timestamp) -> String {
    time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
}

/// `2 errors and 1 note`; empty if there are none.
pub fn tally(problems: &[Problem]) -> String {
    let counted = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|severity| (problems.iter().filter(|problem| problem.severity == severity).count(), severity));
    series(
        counted.iter().filter(|(number, _)| *number > 0).map(|(number, severity)| count(*number, severity.name())),
        "and",
    )
}

impl Output {
    pub fn launch(&mut self, overview: &Overview) {
        let kind = if overview.terminal { "terminal" } else { "-p" };
        let trust = if overview.trust == Trust::Trusted { "trusted" } else { "not trusted" };
        self.line(&[
            (BOLD, &overview.folder_label),
            (DIM, &format!("  Claude Code {} · {kind} · {trust}", overview.release)),
        ]);
        overview.release_note.iter().for_each(|note| self.line(&[(DIM, note)]));
        overview.refusal.iter().for_each(|refusal| self.line(&[(RED.bold(), refusal)]));
    }

    pub fn problem(&mut self, problem: &Problem) {
        self.gap();
        let code = format!("[{}]  ", problem.code.name());
        self.line(&[
            (severity_style(problem.severity), problem.severity.name()),
            (DIM, &code),
            (BLUE, &problem.place.label),
        ]);
        for sentence in std::iter::once(&problem.message).chain(&problem.details) {
            self.line(&[(PLAIN, "  "), (PLAIN, sentence)]);
        }
        for (index, fix) in problem.fixes.iter().enumerate() {
            self.line(&[(GREEN, if index == 0 { "  fix: " } else { "   or: " }), (PLAIN, &fix.title)]);
        }
    }

    pub fn cascade(&mut self, entries: &[Entry], answer: &str) {
        let row = |entry: &Entry| {
            let reason = if answer.contains(&entry.verdict.reason) { "" } else { &entry.verdict.reason };
            vec![
                status_cell(&entry.verdict),
                cell(PLAIN, entry.scope.name()),
                value_cell(entry),
                cell(BLUE, &entry.place),
                cell(DIM, reason),
            ]
        };
        self.gap();
        self.table(entries.iter().map(row).collect());
    }

    pub fn explanation(&mut self, explanation: &Explanation) {
        self.heading(&explanation.title);
        explanation.description.iter().for_each(|description| self.line(&[(DIM, description)]));
        let style = match explanation.tone {
            Tone::Good => GREEN,
            Tone::Neutral => PLAIN,
            Tone::Warning => YELLOW,
            Tone::Error => RED,
        };
        self.gap();
        self.line(&[(style.bold(), &explanation.headline), (PLAIN, " "), (PLAIN, &explanation.answer)]);
        self.cascade(&explanation.cascade, &explanation.answer);
        self.gap();
        self.table(
            explanation.details.iter().map(|detail| vec![cell(DIM, detail.label), cell(PLAIN, &detail.text)]).collect(),
        );
        explanation.problems.iter().for_each(|problem| self.problem(problem));
    }

    /// The end of a plan: its history entry, or none after a dry run.
    pub fn written(&mut self, id: Option<u64>) {
        self.gap();
        match id {
            Some(id) => {
                self.line(&[(GREEN.bold(), "Written."), (DIM, &format!(" `precedent undo {id}` takes it back."))])
            }
            None => self.text("Dry run: nothing was written."),
        }
    }

    pub fn diff(&mut self, diff: &FileDiff) {
        self.gap();
        self.line(&[(BLUE, &diff.label), (DIM, &format!("  {}", diff.action))]);
        for (index, hunk) in diff.hunks.iter().enumerate() {
            if index > 0 {
                self.line(&[(DIM, "     ⋮")]);
            }
            for line in hunk {
                let style = match line.sign {
                    '+' => GREEN,
                    '-' => RED,
                    _ => PLAIN,
                };
                self.line(&[(DIM, &format!("{:>4} ", line.line)), (style, &format!("{} {}", line.sign, line.text))]);
            }
        }
    }

    pub fn preview(&mut self, preview: &Preview) {
        self.heading(&preview.title);
        preview.notes.iter().for_each(|note| self.text(note));
        preview.files.iter().for_each(|diff| self.diff(diff));
        self.gap();
        for effect in preview.effects.iter().take(MAX_EFFECTS) {
            self.line(&[(GREEN, "→ "), (PLAIN, &effect.text)]);
        }
        if preview.effects.len() > MAX_EFFECTS {
            self.line(&[(DIM, &format!("  and {}", count(preview.effects.len() - MAX_EFFECTS, "more effect")))]);
        }
        if !preview.files.is_empty() {
            let unchanged = preview.effects.is_empty().then_some("Nothing changes in effect for this launch.");
            self.line(&[(
                DIM,
                &unchanged.into_iter().chain(preview.reach.iter().map(String::as_str)).collect::<Vec<_>>().join(" "),
            )]);
        }
        if !preview.remaining.is_empty() {
            self.heading(&format!("Still wrong afterwards: {}", tally(&preview.remaining)));
            preview.remaining.iter().for_each(|problem| self.problem(problem));
        }
    }
}
