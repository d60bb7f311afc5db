//! Claude Code's built-in lists, as far as they have been observed (`schemas/permissions.json`).

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'static"), deny_unknown_fields, rename_all = "camelCase")]
pub struct Known {
    pub tools: Vec<&'static str>,
    pub retired_tools: Vec<&'static str>,
    pub tools_that_never_ask: Vec<&'static str>,
    /// Names that people guess, and the tool that they mean.
    pub tool_guesses: IndexMap<&'static str, &'static str>,
    /// Allow rules look past a leading assignment to one of these.
    pub harmless_variables: Vec<&'static str>,
    pub protected_folders: Vec<&'static str>,
    pub protected_files: Vec<&'static str>,
    /// By program, or by program and subcommands.
    pub commands: IndexMap<&'static str, Command>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'static"), deny_unknown_fields, rename_all = "camelCase")]
pub struct Command {
    /// It needs no rule, within the bounds below.
    pub read_only: bool,
    /// It needs no rule in `acceptEdits`, within the bounds below.
    pub accept_edits: bool,
    /// Flags with which it needs a rule after all.
    pub unless: Vec<&'static str>,
    /// Flags with which only an exact rule allows it.
    pub never_allowed: Vec<&'static str>,
    pub only_flags: Option<Vec<&'static str>>,
    pub max_operands: Option<usize>,
    /// What it does to the files that its operands name.
    pub paths: Option<Operands>,
    /// How many leading operands are no paths.
    pub skip: usize,
    /// Flags whose value is the next word.
    pub value_flags: Vec<&'static str>,
    /// Its paths end at the first flag.
    pub operands_first: bool,
    /// On one file it counts as a read of that file, for attaching instructions.
    pub shows: bool,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Operands {
    Read,
    Write,
    /// The last is written, the others are read.
    Copy,
}

pub static KNOWN: LazyLock<Known> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../schemas/permissions.json"))
        .expect("schemas/permissions.json fits its format")
});
