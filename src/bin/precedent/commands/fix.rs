//! `fix`.

use precedent::edit::FixSelection;
use serde_json::json;

use super::Finish;
use super::write::carry_out;
use crate::arguments::Writing;
use crate::context::{Context, Outcome};
use crate::output::{DIM, Output};

pub fn fix(context: &Context, selection: FixSelection, writing: Writing, output: &mut Output) -> Finish {
    if selection.code.is_some() || selection.safe {
        return carry_out(context, writing, output, |report, _| Ok(selection.plan(report)?));
    }
    let problems: Vec<_> = selection.among(context.report()).map(|(problem, _)| problem).collect();
    if output.is_json {
        output.json(json!({"problems": problems}));
    } else if problems.is_empty() {
        output.text("Nothing here has a fix.");
    } else {
        problems.iter().for_each(|problem| output.problem(problem));
        output.gap();
        output.line(&[(DIM, "`precedent fix CODE` applies each first fix of that code, `--choice 2` the second, and `precedent fix --safe` all the harmless ones.")]);
    }
    Ok(Outcome::Done)
}
