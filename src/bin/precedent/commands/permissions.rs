//! `permissions` and `can`.

use anstyle::Style;
use precedent::Report;
use precedent::permissions::{Call, Decision, RuleRow};
use serde_json::json;

use super::Finish;
use crate::context::Outcome;
use crate::output::{BLUE, BOLD, DIM, GREEN, Output, PLAIN, RED, YELLOW, cell};
use crate::render::status_cell;

pub fn list(report: &Report, output: &mut Output) -> Finish {
    let view = report.permissions_view();
    if output.is_json {
        output.json(json!(view));
        return Ok(Outcome::Done);
    }
    output.launch(&report.overview());
    output.heading(&format!("Mode: {}", report.permissions.mode.name()));
    output.line(&[(PLAIN, "  "), (PLAIN, &view.mode.answer)]);
    output.heading("Trust");
    output.line(&[(PLAIN, "  "), (PLAIN, &view.trust_note)]);
    if !view.awaiting_trust.is_empty() {
        output.heading("Accepting would start");
        output.table(
            view.awaiting_trust
                .iter()
                .map(|waiting| vec![cell(PLAIN, &waiting.text), cell(BLUE, &waiting.place)])
                .collect(),
        );
    }
    if !view.directories.is_empty() {
        output.heading("Added directories");
        output.cascade(&view.directories, "");
    }
    for rules in view.rules.chunk_by(|a, b| a.behavior == b.behavior) {
        output.heading(&precedent::wording::capitalised(rules[0].behavior.name()));
        let row = |rule: &RuleRow| {
            vec![
                status_cell(&rule.verdict),
                cell(PLAIN, &rule.rule),
                cell(DIM, rule.scope.name()),
                cell(BLUE, &rule.place),
                cell(DIM, &rule.verdict.reason),
            ]
        };
        output.table(rules.iter().map(row).collect());
    }
    Ok(Outcome::Done)
}

fn style_of(decision: Decision) -> Style {
    match decision {
        Decision::Allow => GREEN,
        Decision::Unknown => PLAIN,
        Decision::Ask => YELLOW,
        Decision::Deny => RED,
    }
}

pub fn can(report: &Report, tool: &str, input: &str, output: &mut Output) -> Finish {
    let answer = report.can(&Call::typed(tool, input));
    if output.is_json {
        output.json(json!(answer));
        return Ok(Outcome::Done);
    }
    output.line(&[(style_of(answer.decision).bold(), answer.decision.name()), (PLAIN, "  "), (PLAIN, &answer.reason)]);
    answer.hooks_note.iter().for_each(|note| output.line(&[(DIM, note)]));
    report.refusal().iter().for_each(|refusal| output.line(&[(RED, &refusal.message)]));
    for part in &answer.parts {
        output.gap();
        if answer.parts.len() > 1 {
            output.line(&[
                (style_of(part.decision), &format!("{:<7} ", part.decision.name())),
                (BOLD, &part.text),
                (DIM, "  "),
                (DIM, &part.reason),
            ]);
        }
        let row = |role: &str, rule: &RuleRow| {
            vec![cell(DIM, role), cell(PLAIN, rule.behavior.name()), cell(PLAIN, &rule.rule), cell(BLUE, &rule.place)]
        };
        output.table(
            part.rule
                .iter()
                .map(|rule| row("decides", rule))
                .chain(part.lost.iter().map(|rule| row("loses", rule)))
                .collect(),
        );
    }
    if let Some(change) = &answer.change {
        output.gap();
        output.line(&[(DIM, "To alter this: "), (PLAIN, &change.title), (PLAIN, ".")]);
    }
    Ok(Outcome::Done)
}
