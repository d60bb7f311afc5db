//! `schema`, `completions` and `man`: what is made from the catalogue and from the command line's own definition.

use clap::CommandFactory;
use precedent::catalog::{KEYS, json_schema, name_of};
use precedent::entry::Scope;
use precedent::hook_syntax::EVENTS;
use precedent::problem::Code;
use serde_json::json;

use super::Finish;
use crate::arguments::Arguments;
use crate::context::{Failure, Outcome};
use crate::output::Output;

fn print(text: &[u8], output: &mut Output) -> Finish {
    if output.is_json {
        output.unmasked_value(&json!({"format": 1, "text": String::from_utf8_lossy(text)}))
    } else {
        output.bytes(text)
    }
    Ok(Outcome::Done)
}

pub fn schema(scope: Scope, output: &mut Output) -> Finish {
    let schema = json_schema(scope, &EVENTS.events);
    output.unmasked_value(&if output.is_json { json!({"format": 1, "schema": schema}) } else { schema });
    Ok(Outcome::Done)
}

pub fn completions(shell: clap_complete::Shell, output: &mut Output) -> Finish {
    let keys: Vec<_> = KEYS.iter().map(|(key, _)| name_of(key)).filter(|name| !name.starts_with('$')).collect();
    let offer = |argument: clap::Arg| match argument.get_id().as_str() {
        "key" => argument.value_parser(keys.clone()),
        "code" | "ignore" => argument.value_parser(Code::ALL.iter().map(|code| code.name()).collect::<Vec<_>>()),
        "scope" | "to" => argument.value_parser(Scope::ALL.map(Scope::name)),
        _ => argument,
    };
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut Arguments::command().mut_subcommands(|command| command.mut_args(offer)),
        "precedent",
        &mut script,
    );
    print(&script, output)
}

/// One page for the whole command.
pub fn man(output: &mut Output) -> Finish {
    fn sections(command: &clap::Command, page: &mut Vec<u8>) -> std::io::Result<()> {
        for subcommand in command.get_subcommands().filter(|subcommand| subcommand.get_name() != "help") {
            let (own, mut part) = (
                subcommand.clone().mut_args(|argument| {
                    let is_global = argument.is_global_set();
                    argument.hide(is_global)
                }),
                Vec::new(),
            );
            let man = clap_mangen::Man::new(own);
            man.render_description_section(&mut part)?;
            man.render_options_section(&mut part)?;
            let heading = format!(".SS \"{}\"", subcommand.get_bin_name().unwrap_or(subcommand.get_name()));
            page.extend(
                String::from_utf8_lossy(&part)
                    .replace(".SH DESCRIPTION", &heading)
                    .replace(".SH OPTIONS\n", "")
                    .bytes(),
            );
            sections(subcommand, page)?;
        }
        Ok(())
    }
    let (mut command, mut page) = (Arguments::command(), Vec::new());
    command.build();
    let man = clap_mangen::Man::new(command.clone());
    let parts = [
        clap_mangen::Man::render_title,
        clap_mangen::Man::render_name_section,
        clap_mangen::Man::render_synopsis_section,
        clap_mangen::Man::render_options_section,
        clap_mangen::Man::render_extra_section,
    ];
    parts.iter().try_for_each(|part| part(&man, &mut page)).map_err(|error| Failure::refused("io", error))?;
    page.extend(b".SH COMMANDS\n");
    sections(&command, &mut page).map_err(|error| Failure::refused("io", error))?;
    print(&page, output)
}
