//! Problems in the forms that CI systems read: SARIF 2.1.0, and GitHub's workflow commands.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{Code, Problem, Severity};
use crate::path::AbsPath;
use crate::secrets::mask_text;

const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

fn message(problem: &Problem) -> String {
    let fixes = problem.fixes.first().map(|fix| format!("Fix: {}.", fix.title));
    mask_text(
        &[problem.message.clone()]
            .into_iter()
            .chain(problem.details.iter().cloned())
            .chain(fixes)
            .collect::<Vec<_>>()
            .join(" "),
    )
    .into_owned()
}

/// Paths are given from `root`, where they are below it.
pub fn sarif(problems: &[Problem], root: &AbsPath) -> Value {
    let rule = |code: &Code| json!({"id": code, "shortDescription": {"text": code.summary()}, "defaultConfiguration": {"level": code.severity()}});
    let result = |problem: &Problem| {
        let location = problem.place.file.as_ref().map(|file| {
            let uri = match file.below(root) {
                Some(inside) => utf8_percent_encode(if inside.is_empty() { "." } else { inside }, NOT_IN_A_PATH).to_string(),
                None => format!("file:///{}", utf8_percent_encode(file.as_str().trim_start_matches('/'), NOT_IN_A_PATH)),
            };
            json!({"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": problem.place.line.unwrap_or(1)}}})
        });
        // In a SARIF message, braces mark placeholders and brackets make links.
        let text = message(problem).replace('{', "{{").replace('}', "}}").replace('[', "\\[").replace(']', "\\]");
        json!({"ruleId": problem.code, "level": problem.severity, "message": {"text": text}, "locations": Vec::from_iter(location)})
    };
    let driver = json!({"name": "Precedent", "version": env!("CARGO_PKG_VERSION"), "rules": Code::ALL.iter().map(rule).collect::<Vec<_>>()});
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "results": problems.iter().map(result).collect::<Vec<_>>()}],
    })
}

/// One line, whatever the problem's text holds.
pub fn workflow_command(problem: &Problem, root: &AbsPath) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let level = if problem.severity == Severity::Note { "notice" } else { problem.severity.name() };
    let file = problem
        .place
        .file
        .as_ref()
        .map(|file| format!("file={},", property(file.below(root).unwrap_or(file.as_str()))));
    let line = problem.place.line.map(|line| format!("line={line},"));
    format!(
        "::{level} {}{}title={}::{}",
        file.unwrap_or_default(),
        line.unwrap_or_default(),
        problem.code.name(),
        data(&message(problem))
    )
}
