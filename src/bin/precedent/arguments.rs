//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use precedent::entry::Scope;
use precedent::release::Release;

/// Shows which Claude Code setting wins, which is ignored and why, and fixes it in the right file.
#[derive(Parser)]
#[command(
    name = "precedent",
    version,
    after_help = "Claude Code's own flags go after `--`: precedent show -- -p --settings ci.json\n\
                  Exit status: 0 done, 1 problems found or a change refused, 2 a wrong call."
)]
pub struct Arguments {
    /// The folder in which Claude Code would start
    #[arg(short = 'C', value_name = "DIR", global = true)]
    pub folder: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// Predict this release instead of the installed one
    #[arg(long, value_name = "VERSION", global = true)]
    pub claude_version: Option<Release>,
    /// Predict as if the folder's trust dialog had been accepted
    #[arg(long, global = true)]
    pub assume_trust: bool,
    /// Show secrets instead of masking them
    #[arg(long, global = true)]
    pub reveal: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The flags that Claude Code would be started with
    #[arg(last = true, global = true, value_name = "CLAUDE_FLAGS")]
    pub claude_flags: Vec<String>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show the settings in effect, each with its scope and place (the default)
    Show {
        /// Add the entries that are overridden, ignored or rejected
        #[arg(long)]
        all: bool,
    },
    /// Print one value as JSON
    Get { key: String },
    /// Explain a key, rule, file, subagent, skill, server or problem code
    Why { name: String },
    /// List every problem
    Check,
    /// Write a value to the file in which it works
    Set {
        key: String,
        #[arg(allow_negative_numbers = true)]
        value: String,
        /// Replace a list or map that has entries
        #[arg(long)]
        replace: bool,
        /// Write instructionFiles under the plugin id that releases before 2.1.285 read too
        #[arg(long)]
        older_id: bool,
        /// Write a key or choice that Precedent does not know
        #[arg(long)]
        force: bool,
        #[command(flatten)]
        target: Target,
    },
    /// Remove a key from the file that holds it
    Unset {
        key: String,
        #[command(flatten)]
        target: Target,
    },
    /// Add an item to a list
    Add {
        key: String,
        item: String,
        #[command(flatten)]
        target: Target,
    },
    /// Remove an item from a list
    Remove {
        key: String,
        item: String,
        #[command(flatten)]
        target: Target,
    },
    /// Move a key, or some items of its list, to another scope; --scope names where from
    Move {
        key: String,
        items: Vec<String>,
        #[arg(long, value_name = "SCOPE")]
        to: Scope,
        #[command(flatten)]
        target: Target,
    },
    /// List Precedent's writes, or show one with its diff
    History { id: Option<u64> },
    /// Take back a write; the latest by default
    Undo {
        id: Option<u64>,
        #[command(flatten)]
        writing: Writing,
    },
    /// Print the whole prediction as JSON, with nothing masked
    Facts {
        /// A tool call to decide: {"tool": "Read", "input": {...}}
        #[arg(long = "call", value_name = "JSON", value_parser = |text: &str| text.parse::<serde_json::Value>())]
        calls: Vec<serde_json::Value>,
        /// A variable whose value, as commands would see it, is wanted
        #[arg(long, value_name = "NAME")]
        watch_env: Vec<String>,
    },
}

impl Default for Command {
    fn default() -> Self {
        Self::Show { all: false }
    }
}

#[derive(Args)]
pub struct Target {
    /// user, project, local or flag
    #[arg(long)]
    pub scope: Option<Scope>,
    /// First mend the file, if Claude Code rejects it
    #[arg(long)]
    pub repair: bool,
    #[command(flatten)]
    pub writing: Writing,
}

#[derive(Args, Clone, Copy)]
pub struct Writing {
    /// Print the plan and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Write a project file although it is a link out of its repository
    #[arg(long)]
    pub follow_link: bool,
}
