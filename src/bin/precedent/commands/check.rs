//! `check`.

use precedent::Report;
use precedent::problem::Severity;
use serde_json::json;

use super::Finish;
use crate::context::Outcome;
use crate::output::{BOLD, GREEN, Output};
use crate::render::tally;

pub fn check(report: &Report, output: &mut Output) -> Finish {
    let (overview, problems) = (report.overview(), report.problems());
    if output.is_json {
        output.json(json!({"launch": overview, "problems": problems}));
    } else {
        output.launch(&precedent::report::Overview { refusal: None, ..overview });
        problems.iter().for_each(|problem| output.problem(problem));
        output.gap();
        if problems.is_empty() {
            output.line(&[(GREEN, "No problems.")])
        } else {
            output.line(&[(BOLD, &(tally(problems) + "."))])
        }
    }
    Ok(if problems.iter().all(|problem| problem.severity == Severity::Note) { Outcome::Done } else { Outcome::Found })
}
