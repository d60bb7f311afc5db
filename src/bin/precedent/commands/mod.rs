//! One function for each command.

mod check;
mod settings;
mod write;

use precedent::edit::{Request, typed_item, typed_value};

use crate::arguments::Command;
use crate::context::{Context, Failure, Outcome};
use crate::output::Output;

type Finish = Result<Outcome, Failure>;

pub fn run(command: Command, context: &Context, output: &mut Output) -> Finish {
    match command {
        Command::Show { all } => settings::show(context.report(), all, output),
        Command::Get { key } => settings::get(context.report(), &key, output),
        Command::Why { name } => settings::why(context.report(), &name, output),
        Command::Check => check::check(context.report(), output),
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
        Command::History { id } => write::history(context, id, output),
        Command::Undo { id, writing } => write::undo(context, id, writing, output),
        Command::Facts { calls, watch_env } => {
            output.unmasked_value(&precedent::report::facts(context.report(), &calls, &watch_env));
            Ok(Outcome::Done)
        }
    }
}
