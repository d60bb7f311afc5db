//! One function for each command.

mod agents;
mod check;
mod fix;
mod generated;
mod instructions;
mod lists;
mod permissions;
mod policy;
mod releases;
mod running;
mod secret;
mod settings;
mod verify;
mod write;

use precedent::edit::{FixSelection, Request, typed_item, typed_value};
use precedent::entry::SubjectKind;
use precedent::policy::Options;
use precedent::snapshot::Snapshot;

use crate::arguments::Command;
use crate::context::{Context, Failure, Outcome};
use crate::output::Output;

type Finish = Result<Outcome, Failure>;

/// The library refuses to write to a snapshot too; these would otherwise act on the machine that this runs on.
fn needs_this_machine(command: &Command) -> bool {
    use Command::{History, Running, Secret, Undo, Verify};
    matches!(command, Secret { .. } | History { .. } | Undo { .. } | Running | Verify { .. })
}

pub fn run(command: Command, context: &Context, output: &mut Output) -> Finish {
    if context.machine.snapshot.is_some() && needs_this_machine(&command) {
        return Err(Failure::refused("read-only", "A snapshot is another machine, which can only be looked at."));
    }
    if !matches!(command, Command::Running) {
        context.running.iter().for_each(|inspected| running::introduce(inspected, output));
    }
    match command {
        Command::Show { against: Some(release), .. } => releases::compare(context.report(), release, output),
        Command::Show { all, against: None } => settings::show(context.report(), all, output),
        Command::Get { key } => settings::get(context.report(), &key, output),
        Command::Why { name } => settings::why(context.report(), &name, output),
        Command::Check(query) => check::check(context, &query, output),
        Command::Preview(query) => policy::preview(context, &query, output),
        Command::Export { draft, form, delivery } => {
            policy::export(context, &draft, form, &Options { delivery, ..Options::default() }, output)
        }
        Command::Snapshot { with_text } => {
            output.unmasked_value(&Snapshot::take(&context.machine, &context.launch, with_text).to_json());
            Ok(Outcome::Done)
        }
        Command::Schema { scope } => generated::schema(scope, output),
        Command::Completions { shell } => generated::completions(shell, output),
        Command::Man => generated::man(output),
        Command::Instructions(query) => instructions::run(context, query, output),
        Command::Agents { task: None } => lists::list(context.report(), SubjectKind::Agent, output),
        Command::Agents { task: Some(task) } => agents::manage(context, task, output),
        Command::Skills => lists::list(context.report(), SubjectKind::Skill, output),
        Command::Plugins => lists::list(context.report(), SubjectKind::Plugin, output),
        Command::Hooks => lists::list(context.report(), SubjectKind::Hook, output),
        Command::Mcp => lists::list(context.report(), SubjectKind::Server, output),
        Command::Auth => lists::auth(context.report(), output),
        Command::Permissions => permissions::list(context.report(), output),
        Command::Can { tool, input } => permissions::can(context.report(), &tool, &input, output),
        Command::Fix { code, file, safe, choice, writing } => {
            fix::fix(context, FixSelection { code, file, safe, choice: usize::from(choice) - 1 }, writing, output)
        }
        Command::Set { key, value, replace, older_id, force, target } => {
            let value = typed_value(&key, &value);
            write::request(
                context,
                Request::Set { key, value, scope: target.scope, replace, older_id, force },
                &target,
                output,
            )
        }
        Command::Unset { key, target } => {
            write::request(context, Request::Unset { key, scope: target.scope }, &target, output)
        }
        Command::Add { key, item, target } => write::request(
            context,
            Request::Add { item: typed_item(&key, &item), key, scope: target.scope },
            &target,
            output,
        ),
        Command::Remove { key, item, target } => write::request(
            context,
            Request::Remove { item: typed_item(&key, &item), key, scope: target.scope },
            &target,
            output,
        ),
        Command::Move { key, items, to, target } => {
            let items = items.iter().map(|item| typed_item(&key, item)).collect();
            write::request(context, Request::Move { key, items, from: target.scope, to }, &target, output)
        }
        Command::Secret { task } => secret::run(context, task, output),
        Command::History { id } => write::history(context, id, output),
        Command::Undo { id, writing } => write::undo(context, id, writing, output),
        Command::Running => running::running(context, output),
        Command::Verify { yes, time_limit } => verify::verify(context, yes, time_limit, output),
        Command::Facts { calls, watch_env } => {
            output.unmasked_value(&precedent::report::facts(context.report(), &calls, &watch_env));
            Ok(Outcome::Done)
        }
    }
}
