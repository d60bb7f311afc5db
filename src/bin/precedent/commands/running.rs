//! `running`.

use precedent::running::{self, Running};
use serde_json::json;

use super::Finish;
use crate::context::{Context, Outcome};
use crate::output::{BLUE, BOLD, DIM, Output, PLAIN, YELLOW};
use crate::render::local_time;

fn describe(running: &Running, output: &mut Output) {
    let folder = running.folder.as_ref().map_or_else(|| "?".to_owned(), |folder| folder.native());
    let release = running.release.as_ref().map_or_else(|| "?".to_owned(), ToString::to_string);
    let kind = if running.terminal { "terminal" } else { "-p" };
    let started = local_time(running.started);
    output.gap();
    output.line(&[
        (BOLD, &format!("{}  ", running.pid)),
        (BLUE, &folder),
        (DIM, &format!("  Claude Code {release} · {kind} · since {started}")),
    ]);
    if !running.arguments.is_empty() {
        output.line(&[(PLAIN, "  claude "), (PLAIN, &running.arguments.join(" "))]);
    }
    running.unknowns.iter().for_each(|unknown| output.line(&[(PLAIN, "  "), (DIM, unknown)]));
    running.late_edits.iter().for_each(|edit| output.line(&[(PLAIN, "  "), (YELLOW, &edit.text)]));
}

/// What a reader of any command's answer must know of the launch that `--pid` names.
pub fn introduce(running: &Running, output: &mut Output) {
    output.attach("process", running);
    let edits = running.late_edits.iter().map(|edit| &edit.text);
    running.unknowns.iter().chain(edits).for_each(|sentence| output.aside(sentence));
}

pub fn running(context: &Context, output: &mut Output) -> Finish {
    let launches = context.running.clone().map_or_else(|| running::list(&context.machine), |one| Ok(vec![one]))?;
    if output.is_json {
        output.json(json!({"running": launches}));
    } else if launches.is_empty() {
        output.text("You have no Claude Code running.");
    } else {
        launches.iter().for_each(|running| describe(running, output));
        output.gap();
        output.line(&[(DIM, "`precedent --pid PID COMMAND` inspects one with its own folder, flags and variables.")]);
    }
    Ok(Outcome::Done)
}
