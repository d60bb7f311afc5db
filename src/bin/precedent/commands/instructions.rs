//! `instructions`.

use precedent::Report;
use precedent::edit::Request;
use precedent::instructions::{InstructionRow, Timing};
use precedent::wording::{count, grouped, sample};
use serde_json::json;

use super::Finish;
use super::write::carry_out;
use crate::arguments::InstructionsQuery;
use crate::context::{Context, Failure, Outcome};
use crate::output::{BLUE, BOLD, DIM, GREEN, Output, PLAIN, YELLOW, cell};
use crate::render::status_cell;

pub fn run(context: &Context, query: InstructionsQuery, output: &mut Output) -> Finish {
    if let Some(file) = &query.share {
        return carry_out(context, query.writing, output, |report, _| {
            let offered = report
                .why(file)
                .into_iter()
                .flatten()
                .find_map(|explanation| Some((explanation.offers.first()?.id.clone(), explanation.subject)));
            let (id, subject) = offered.ok_or_else(|| {
                Failure::refused("not-found", format!("`{file}` is not a project file that only Codex reads."))
            })?;
            Ok(Request::Fix { subject, id }.plan(report)?)
        });
    }
    let report = context.report();
    match &query.touch {
        Some(path) => touch(report, path, &query.with, output),
        None if query.codex => beside_codex(report, output),
        None if query.clean => clean(report, query.no_tools, output),
        None => list(report, output),
    }
    Ok(Outcome::Done)
}

fn table(rows: &[InstructionRow], output: &mut Output) {
    let row = |row: &InstructionRow| {
        let branch = if row.depth > 0 { format!("{}└ ", "  ".repeat(row.depth - 1)) } else { String::new() };
        vec![
            status_cell(&row.verdict),
            cell(BLUE, branch + &row.place.label),
            cell(PLAIN, format!("≈{:>7}", grouped(row.tokens))),
            cell(DIM, &row.verdict.reason),
        ]
    };
    output.table(rows.iter().map(row).collect());
}

fn list(report: &Report, output: &mut Output) {
    let view = report.instructions_view();
    if output.is_json {
        return output.json(json!(view));
    }
    output.launch(&report.overview());
    output.text(&view.cause);
    for rows in view.files.chunk_by(|a, b| a.timing == b.timing) {
        output.heading(&match rows[0].timing {
            Timing::Launch => format!(
                "At launch, in order: {}, about {} in each request",
                count(rows.len(), "file"),
                count(view.tokens, "token")
            ),
            Timing::OnDemand => "On demand".to_owned(),
            Timing::Never => "Never".to_owned(),
        });
        table(rows, output);
    }
    output.heading("Auto memory");
    output.line(&[
        (PLAIN, "  "),
        (BLUE, &view.memory.label),
        (PLAIN, "  "),
        (PLAIN, view.memory.off.as_deref().unwrap_or("It is on.")),
    ]);
    if !view.memory.shared_with.is_empty() {
        output.line(&[(YELLOW, &format!("  It is shared with {}.", sample(&view.memory.shared_with)))]);
    }
    output.gap();
    output.line(&[(
        DIM,
        if view.files.is_empty() { "There are no instruction files." } else { "Token counts are estimates." },
    )]);
}

fn touch(report: &Report, path: &str, tool: &str, output: &mut Output) {
    let attachment = report.touch(path, tool);
    if output.is_json {
        return output.json(json!(attachment));
    }
    output.line(&[(BOLD, &attachment.summary)]);
    table(&attachment.files, output);
    attachment.tips.iter().for_each(|tip| output.line(&[(YELLOW, tip)]));
}

fn beside_codex(report: &Report, output: &mut Output) {
    let comparison = report.beside_codex();
    if output.is_json {
        return output.json(json!(comparison));
    }
    let reads = |does: bool| if does { cell(GREEN, "reads") } else { cell(DIM, "no") };
    let head =
        ["File", "Claude Code", "Codex"].map(|name| cell(BOLD, name)).into_iter().chain([cell(PLAIN, " ")]).collect();
    let rows = comparison
        .rows
        .iter()
        .map(|row| vec![cell(BLUE, &row.label), reads(row.claude), reads(row.codex), cell(DIM, &row.note)]);
    output.table(std::iter::once(head).chain(rows).collect());
    output.gap();
    for row in comparison
        .rows
        .iter()
        .filter(|row| row.file.as_ref().is_some_and(|file| comparison.offer(report.site(), file).is_some()))
    {
        output.text(&format!("`precedent instructions --share {}` moves its text into AGENTS.md.", row.label));
    }
    comparison.notes.iter().for_each(|note| output.line(&[(DIM, note)]));
}

fn clean(report: &Report, no_tools: bool, output: &mut Output) {
    let clean = report.clean_launch(no_tools);
    if output.is_json {
        return output.json(json!(clean));
    }
    output.heading(&format!("This launch sends {}", count(clean.leaks.len(), "file")));
    table(&clean.leaks, output);
    output.heading(&format!("A launch that loads nothing, in {}", clean.folder));
    output.line(&[(PLAIN, "  "), (GREEN, &clean.command)]);
    output.heading("What remains");
    clean.remaining.iter().for_each(|sentence| output.line(&[(PLAIN, "  "), (PLAIN, sentence)]));
    output.heading("The same for Codex");
    output.line(&[(PLAIN, "  "), (GREEN, clean.codex_command)]);
    output.line(&[(PLAIN, "  "), (DIM, clean.codex_note)]);
}
