//! The `precedent` command. It holds no rules: it shows the library's report and applies its plans.

mod arguments;
mod commands;
mod context;
mod output;
mod render;

use std::process::ExitCode;

use clap::Parser;

use arguments::Arguments;
use context::{Context, Outcome};
use output::Output;

/// A report is many small values, on which glibc's allocator spends a fifth of the time.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let mut arguments = Arguments::parse();
    let mut output = Output::new(arguments.json, arguments.reveal);
    let command = arguments.command.take().unwrap_or_default();
    let outcome = Context::new(arguments).and_then(|context| commands::run(command, &context, &mut output));
    let status = match outcome {
        Ok(Outcome::Done) => 0,
        Ok(Outcome::Found) => 1,
        Err(failure) => {
            output.failure(&failure);
            failure.status
        }
    };
    output.flush();
    ExitCode::from(status)
}
