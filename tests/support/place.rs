//! Where a problem stands, named by the text of its line so that a test reads without counting.

use precedent::Report;
use precedent::entry::Place;

/// Whether `place` is the line of `file` on which `text` first starts. With no text it must have no line, and with no
/// file it must be a flag or the shell.
pub fn is_at(report: &Report, place: &Place, file: &str, text: &str) -> bool {
    let Some(path) = &place.file else { return file.is_empty() && place.label.contains(text) };
    let content = report.site().machine.read_text(path, u64::from(u32::MAX)).unwrap_or_default();
    let line = content.find(text).map(|start| 1 + content[..start].matches('\n').count() as u32);
    path.as_str() == file && if text.is_empty() { place.line.is_none() } else { line.is_some() && place.line == line }
}

/// The report's problems, one a line, for the message of a failed test.
pub fn listing(report: &Report) -> String {
    let lines = report.problems().iter().map(|problem| {
        format!("  {} {} at {}: {}\n", problem.severity.name(), problem.code.name(), problem.place, problem.message)
    });
    lines.collect()
}
