//! `show --against`.

use precedent::Report;
use precedent::release::Release;
use serde_json::json;

use super::Finish;
use crate::context::Outcome;
use crate::output::{BLUE, DIM, Output, PLAIN, YELLOW, cell};

pub fn compare(report: &Report, against: Release, output: &mut Output) -> Finish {
    let (overview, comparison) = (report.overview(), report.compare(against));
    if output.is_json {
        output.json(json!({"launch": overview, "comparison": comparison}));
        return Ok(Outcome::Done);
    }
    output.launch(&overview);
    comparison.note.iter().for_each(|note| output.line(&[(DIM, note)]));
    output.heading(&comparison.headline);
    let row = |effect: &precedent::report::Effect| {
        vec![cell(if effect.widens { YELLOW } else { PLAIN }, &effect.text), cell(BLUE, &effect.place)]
    };
    output.table(comparison.effects.iter().map(row).collect());
    if !comparison.problems.is_empty() {
        output.heading(&format!("Problems only on {}", comparison.to));
        comparison.problems.iter().for_each(|problem| output.problem(problem));
    }
    Ok(Outcome::Done)
}
