//! `agents`, `skills`, `plugins`, `hooks`, `mcp` and `auth`.

use precedent::Report;
use precedent::entry::{Item, Status, SubjectKind};
use precedent::secrets::mask_text;
use precedent::wording::shortened;
use serde_json::json;

use super::Finish;
use crate::context::Outcome;
use crate::output::{BLUE, BOLD, DIM, Output, PLAIN, cell};
use crate::render::status_cell;

fn tables(items: &[Item], output: &mut Output) {
    for group in items.chunk_by(|a, b| a.group == b.group) {
        output.heading(&group[0].group);
        let row = |item: &Item| {
            let is_plain = item.verdict.status == Status::Effective && item.verdict.reason.is_empty();
            let (name, summary) = (shortened(&mask_text(&item.name), 80), shortened(&mask_text(&item.summary), 80));
            let remark = if is_plain {
                summary
            } else {
                [summary.as_str(), &item.verdict.reason].map(str::trim).join(" · ").trim_matches([' ', '·']).to_owned()
            };
            vec![
                status_cell(&item.verdict),
                cell(PLAIN, name),
                cell(DIM, item.scope.name()),
                cell(BLUE, &item.place),
                cell(DIM, remark),
            ]
        };
        output.table(group.iter().map(row).collect());
    }
}

pub fn list(report: &Report, kind: SubjectKind, output: &mut Output) -> Finish {
    let (member, nothing) = match kind {
        SubjectKind::Agent => ("agents", "There are no subagents."),
        SubjectKind::Skill => ("skills", "There are no skills."),
        SubjectKind::Plugin => ("plugins", "No plugin is installed or enabled."),
        SubjectKind::Hook => ("hooks", "There are no hooks."),
        _ => ("servers", "There are no MCP servers."),
    };
    let items = report.items(kind);
    if output.is_json {
        output.json(json!({"launch": report.overview(), member: items}));
        return Ok(Outcome::Done);
    }
    output.launch(&report.overview());
    tables(&items, output);
    if items.is_empty() {
        output.gap();
        output.text(nothing);
    }
    Ok(Outcome::Done)
}

pub fn auth(report: &Report, output: &mut Output) -> Finish {
    let credentials = report.credentials();
    if output.is_json {
        output.json(json!(credentials));
        return Ok(Outcome::Done);
    }
    output.line(&[(BOLD, &credentials.summary)]);
    output.heading("Headers");
    let header = |header: &precedent::credentials::Header| match &header.source {
        Some(source) => vec![cell(PLAIN, header.name), cell(PLAIN, &source.name), cell(BLUE, &source.place)],
        None => vec![cell(PLAIN, header.name), cell(DIM, "not sent")],
    };
    output.table(credentials.headers.iter().map(header).collect());
    tables(&credentials.sources, output);
    credentials.problems.iter().for_each(|problem| output.problem(problem));
    Ok(Outcome::Done)
}
