//! `check`.

use precedent::problem::{Severity, sarif, workflow_command};
use precedent::report::Overview;
use serde_json::json;

use super::Finish;
use crate::arguments::{CheckForm, CheckQuery};
use crate::context::{Context, Outcome};
use crate::output::{BOLD, GREEN, Output};
use crate::render::tally;

pub fn check(context: &Context, query: &CheckQuery, output: &mut Output) -> Finish {
    let is_for_ci = query.repo || query.format != CheckForm::Text;
    let report = if is_for_ci { context.repository_report() } else { context.report() };
    let (overview, site) = (report.overview(), report.site());
    let root = site.repository.as_ref().map_or(&site.cwd, |repository| &repository.top);
    let is_elsewhere = |file: &precedent::path::AbsPath| is_for_ci && !file.is_within(root);
    let mut problems = report.problems().to_vec();
    problems.retain(|problem| {
        !query.ignore.contains(&problem.code) && !problem.place.file.as_ref().is_some_and(is_elsewhere)
    });
    match query.format {
        _ if output.is_json => output.json(json!({"launch": overview, "problems": problems})),
        CheckForm::Sarif => output.value(sarif(&problems, root)),
        CheckForm::Github => problems.iter().for_each(|problem| output.text(&workflow_command(problem, root))),
        CheckForm::Text => {
            output.launch(&Overview { refusal: None, ..overview });
            problems.iter().for_each(|problem| output.problem(problem));
            output.gap();
            let (style, total) =
                if problems.is_empty() { (GREEN, "No problems".to_owned()) } else { (BOLD, tally(&problems)) };
            output.line(&[(style, &(total + "."))]);
        }
    }
    Ok(if problems.iter().all(|problem| problem.severity == Severity::Note) { Outcome::Done } else { Outcome::Found })
}
