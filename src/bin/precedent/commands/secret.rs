//! `secret move`, `get`, `set`, `delete` and `list`.

use std::io::IsTerminal;

use precedent::edit::{Request, Store, WriteError, secret_user};
use precedent::secrets::keychain;
use serde_json::json;

use super::Finish;
use super::write::carry_out;
use crate::arguments::SecretCommand;
use crate::context::{Context, Failure, Outcome};
use crate::output::{BLUE, Output, PLAIN, cell};

/// Never from the command line, which other users can see.
fn read_secret() -> Result<String, Failure> {
    let read = match std::io::stdin().is_terminal() {
        true => rpassword::prompt_password("Secret: "),
        false => std::io::read_to_string(std::io::stdin()),
    };
    Ok(read.map_err(Failure::wrong_call)?.trim().to_owned())
}

pub fn run(context: &Context, command: SecretCommand, output: &mut Output) -> Finish {
    let done = |output: &mut Output, name: &str, verb: &str| {
        if output.is_json {
            output.json(json!({"name": name, verb: true}))
        } else {
            output.text(&format!("`{name}` is {verb}."))
        }
    };
    match command {
        SecretCommand::Move { key, writing } => {
            return carry_out(context, writing, output, |report, _| Ok(Request::MoveSecret { key }.plan(report)?));
        }
        SecretCommand::Get { name } => {
            let secret = keychain::get(&name).map_err(WriteError::from)?;
            if output.is_json {
                output.unmasked_value(&json!({"format": 1, "name": name, "secret": secret}))
            } else {
                output.verbatim(&(secret + "\n"))
            }
        }
        SecretCommand::Set { name } => {
            let secret = read_secret()?;
            Store::open(&context.data_folder()?)?.set_secret(&name, &secret)?;
            done(output, &name, "stored");
        }
        SecretCommand::Delete { name, force } => {
            if let Some(place) = secret_user(context.report(), &name).filter(|_| !force) {
                let message = format!(
                    "The helper at `{place}` reads this secret, and Claude Code has no fallback when a helper fails."
                );
                return Err(Failure {
                    hint: Some("`--force` deletes it anyway."),
                    ..Failure::refused("in-use", message)
                });
            }
            Store::open(&context.data_folder()?)?.delete_secret(&name)?;
            done(output, &name, "deleted");
        }
        SecretCommand::List => {
            let names = Store::open_existing(&context.data_folder()?)?
                .map(|store| store.secret_names())
                .transpose()?
                .unwrap_or_default();
            let report = context.report();
            let secrets: Vec<_> = names.iter().map(|name| (name, secret_user(report, name))).collect();
            if output.is_json {
                output.json(json!({"secrets": secrets.iter().map(|(name, user)| json!({"name": name, "readAt": user})).collect::<Vec<_>>()}));
            } else if secrets.is_empty() {
                output.text("Precedent has put nothing in the keychain.");
            } else {
                output.table(
                    secrets
                        .into_iter()
                        .map(|(name, user)| vec![cell(PLAIN, name), cell(BLUE, user.unwrap_or_default())])
                        .collect(),
                );
            }
        }
    }
    Ok(Outcome::Done)
}
