//! Claude Code's built-in lists, as far as they have been observed (`schemas/permissions.json`).

use std::sync::LazyLock;

use serde::Deserialize;

use crate::collections::IndexMap;

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'static"), deny_unknown_fields, rename_all = "camelCase")]
pub struct Known {
    pub tools: Vec<&'static str>,
    pub retired_tools: Vec<&'static str>,
    pub tools_that_never_ask: Vec<&'static str>,
    /// They need no permission, but where a model judges calls it judges them too.
    pub tools_that_schedule: Vec<&'static str>,
    pub tools_that_need_a_rule: Vec<&'static str>,
    /// No rule or mode allows them.
    pub tools_that_always_ask: Vec<&'static str>,
    /// A launch in which nobody can answer lacks them.
    pub tools_for_a_person: Vec<&'static str>,
    pub tools_not_when_restricted: Vec<&'static str>,
    pub task_tools: Vec<&'static str>,
    /// Parts of model ids, like `models_that_must_read_first`.
    pub models_with_task_tools: Vec<&'static str>,
    pub models_that_must_read_first: Vec<&'static str>,
    /// How the tools of claude.ai, an editor or Claude Code's own servers start, after `mcp__`.
    pub servers_without_a_file: Vec<&'static str>,
    pub tools_when_bare: Vec<&'static str>,
    /// Names that people guess, and the tool that they mean.
    pub tool_guesses: IndexMap<&'static str, &'static str>,
    /// Allow rules look past a leading assignment to one of these.
    pub harmless_variables: Vec<&'static str>,
    pub protected_folders: Vec<&'static str>,
    pub protected_files: Vec<&'static str>,
    /// In `auto`, an allow rule that lets one of these run anything is set aside.
    pub interpreters: Vec<&'static str>,
    /// Programs that run another, which deny and ask rules see through, each with its flags that take a value.
    pub runners: IndexMap<&'static str, Vec<&'static str>>,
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
    /// Text in its first operand with which it needs a rule after all.
    pub unless_text: Vec<&'static str>,
    /// Flags with which only a rule that spells out the whole command allows it.
    pub never_allowed: Vec<&'static str>,
    /// It runs text as code, so only such a rule ever allows it.
    pub runs_text: bool,
    /// With any other flag it needs a rule.
    pub only_flags: Option<Vec<&'static str>>,
    /// It needs a rule with any flag but these and those that take a value. Short ones may stand together.
    pub safe_flags: Option<Flags<'static>>,
    /// A number may follow a short flag at once, as in `-A3`.
    pub joins_numbers: bool,
    pub max_operands: Option<usize>,
    /// Flags that lift `max_operands`, since operands are then patterns.
    pub list_flags: Vec<&'static str>,
    /// It stays read-only with an unquoted `*`.
    pub globs: bool,
    /// It stays read-only behind `xargs`.
    pub after_xargs: bool,
    /// What it does to the files that its operands name.
    pub paths: Option<Operands>,
    /// Given no path, it reads the current folder.
    pub starts_here: bool,
    /// How many leading operands are no paths.
    pub skip: usize,
    /// Flags that stand in for those operands.
    pub script_flags: Vec<&'static str>,
    /// Flags whose value is a path.
    pub path_flags: Flags<'static>,
    /// Flags whose value is the next word.
    pub value_flags: Flags<'static>,
    /// Flags whose value is the next word, a number.
    pub number_flags: Flags<'static>,
    /// Claude Code takes a flag's value for a path too, if it is a word of its own.
    pub values_are_paths: bool,
    /// Its flags end at the first operand.
    pub flags_first: bool,
    /// Its paths end at the first flag.
    pub operands_first: bool,
    /// On one file it counts as a read of that file, for attaching instructions.
    pub shows: bool,
}

/// Flags with spaces between them. One text costs far less to load than a list.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Flags<'a>(&'a str);

impl Flags<'_> {
    pub fn has(self, flag: &str) -> bool {
        self.0.split(' ').any(|known| known == flag)
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Operands {
    Read,
    Write,
    /// The last is written, the others are read.
    Copy,
    /// All are written, and all but the last are read too.
    Move,
}

pub static KNOWN: LazyLock<Known> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../schemas/permissions.json"))
        .expect("schemas/permissions.json fits its format")
});
