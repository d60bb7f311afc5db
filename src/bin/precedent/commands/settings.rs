//! `show`, `get` and `why`.

use precedent::Report;
use precedent::catalog::{Facts, canonical, key_named};
use precedent::entry::{Entry, Source, Status};
use precedent::settings::Listing;
use precedent::wording::count;
use serde_json::json;

use super::Finish;
use crate::context::{Failure, Outcome};
use crate::output::{BLUE, BOLD, Cell, DIM, Output, PLAIN, YELLOW, cell};
use crate::render::{status_cell, status_style, value_cell};

fn entry_cells(name: &str, entry: &Entry, all: bool) -> Vec<Cell> {
    let mut cells = vec![cell(PLAIN, name), value_cell(entry), cell(DIM, entry.scope.name()), cell(BLUE, &entry.place)];
    if all && entry.verdict.status != Status::Effective {
        cells.extend([status_cell(&entry.verdict), cell(DIM, &entry.verdict.reason)]);
    }
    cells
}

pub fn show(report: &Report, all: bool, output: &mut Output) -> Finish {
    let (overview, settings) = (report.overview(), &report.settings);
    let has_some_to_show = |entries: &mut Vec<Entry>| {
        entries.retain(|entry| all || (entry.verdict.acts() && entry.scope != Source::Default));
        all || !entries.is_empty()
    };
    if output.is_json {
        let mut rows = settings.rows(false);
        rows.retain_mut(|row| has_some_to_show(&mut row.entries));
        output.json(json!({"launch": overview, "settings": rows}));
        return Ok(Outcome::Done);
    }
    let mut rows =
        if all { settings.rows(false).into_iter().map(Listing::from).collect() } else { settings.listings() };
    let idle = rows.iter().flat_map(|row| &row.entries).filter(|entry| entry.verdict.status >= Status::Ignored).count();
    rows.retain_mut(|row| has_some_to_show(&mut row.entries));
    output.launch(&overview);
    output.heading("Sources, strongest first");
    let source = |source: &precedent::report::SourceRow| {
        let style = source.verdict.as_ref().map_or(DIM, |verdict| status_style(verdict.status));
        vec![
            cell(PLAIN, source.scope.name()),
            cell(if source.exists { BLUE } else { DIM }, &source.place),
            cell(style, &source.summary),
        ]
    };
    output.table(overview.sources.iter().map(source).collect());
    for group in rows.chunk_by(|a, b| a.category == b.category) {
        output.heading(group[0].category);
        let lines = |row: &Listing| {
            let names = std::iter::once(row.key.as_str()).chain(std::iter::repeat(""));
            names.zip(&row.entries).map(|(name, entry)| entry_cells(name, entry, all)).collect::<Vec<_>>()
        };
        output.table(group.iter().flat_map(lines).collect());
    }
    output.gap();
    if idle > 0 {
        let verb = if idle == 1 { "is" } else { "are" };
        output.line(&[
            (YELLOW, &format!("{} {verb} ignored or rejected.", count(idle, "entry"))),
            (PLAIN, " `precedent check` says why, and what to do."),
        ]);
    } else if rows.is_empty() {
        output.line(&[
            (BOLD, "Nothing is set, so Claude Code runs on its defaults."),
            (PLAIN, " `precedent why KEY` explains a key, and `precedent set KEY VALUE` sets it."),
        ]);
    }
    Ok(Outcome::Done)
}

pub fn get(report: &Report, name: &str, output: &mut Output) -> Finish {
    let key = canonical(&key_named(name).map_err(Failure::wrong_call)?);
    let row = report.settings.row(&key, &report.settings.holders(&key));
    let Some(value) = &row.value else {
        let known = Facts::of(&key).shape.is_some();
        let unknown = || report.why(name).err().map(|error| error.to_string());
        return Err(Failure::refused(
            "not-set",
            (!known)
                .then(unknown)
                .flatten()
                .unwrap_or_else(|| format!("`{name}` has no value in effect, and no default.")),
        ));
    };
    if output.is_json {
        output.json(json!(row))
    } else {
        output.value(value.clone())
    }
    Ok(Outcome::Done)
}

pub fn why(report: &Report, name: &str, output: &mut Output) -> Finish {
    let explanations = report.why(name).map_err(|error| Failure::refused("not-found", error))?;
    if output.is_json {
        output.json(json!({"explanations": explanations}));
    } else {
        explanations.iter().for_each(|explanation| output.explanation(explanation));
    }
    Ok(Outcome::Done)
}
