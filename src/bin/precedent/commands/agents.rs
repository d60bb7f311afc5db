//! `agents new`, `edit`, `copy`, `move` and `delete`.

use precedent::Report;
use precedent::definitions::{AgentFields, AgentTask, agent_form};
use precedent::edit::Request;
use precedent::entry::{Item, Subject, SubjectKind};
use precedent::wording::sample;

use super::Finish;
use super::write::carry_out;
use crate::arguments::{AgentCommand, AgentOptions, WhichAgent};
use crate::context::{Context, Failure};
use crate::output::Output;

fn fields(name: Option<String>, options: AgentOptions) -> AgentFields {
    let AgentOptions { description, prompt, tools, read_only, model, color, memory } = options;
    let preset = read_only.then(|| agent_form(None).read_only_tools.into_iter().map(str::to_owned).collect());
    let tools = tools.map(|tools| tools.iter().map(|tool| tool.trim().to_owned()).collect());
    AgentFields { name, description, tools: tools.or(preset), model, color, memory, prompt }
}

fn find(report: &Report, wanted: &WhichAgent) -> Result<Subject, Failure> {
    let path = report.site().expand(&wanted.name);
    let is_it = |item: &Item| {
        (item.name == wanted.name || item.place.file.as_ref() == Some(&path))
            && wanted.scope.is_none_or(|scope| item.scope == scope.into())
    };
    let mut found: Vec<_> = report.items(SubjectKind::Agent).into_iter().filter(is_it).collect();
    if found.len() > 1 {
        found.retain(|item| item.place.file.is_some());
    }
    match &found[..] {
        [only] => Ok(only.subject.clone()),
        [] => Err(Failure::refused("not-found", format!("There is no subagent `{}`.", wanted.name))),
        several => {
            let places: Vec<_> = several.iter().map(|item| &item.place).collect();
            Err(Failure::refused(
                "several-holders",
                format!("{} all have that name. Use `--scope`, or name the file.", sample(&places)),
            ))
        }
    }
}

pub fn manage(context: &Context, command: AgentCommand, output: &mut Output) -> Finish {
    let writing = match &command {
        AgentCommand::New { writing, .. } => *writing,
        AgentCommand::Edit { agent, .. }
        | AgentCommand::Copy { agent, .. }
        | AgentCommand::Move { agent, .. }
        | AgentCommand::Delete { agent } => agent.writing,
    };
    carry_out(context, writing, output, |report, _| {
        let task = match command {
            AgentCommand::New { name, scope, fields: options, .. } => {
                AgentTask::New { scope, fields: fields(Some(name), options) }
            }
            AgentCommand::Edit { agent, rename, fields: options } => {
                AgentTask::Edit { subject: find(report, &agent)?, fields: fields(rename, options) }
            }
            AgentCommand::Copy { agent, to, new_name } => {
                AgentTask::Copy { subject: find(report, &agent)?, to, name: new_name }
            }
            AgentCommand::Move { agent, to } => AgentTask::Move { subject: find(report, &agent)?, to },
            AgentCommand::Delete { agent } => AgentTask::Delete { subject: find(report, &agent)? },
        };
        Ok(Request::Agent { task }.plan(report)?)
    })
}
