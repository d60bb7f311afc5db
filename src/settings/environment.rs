//! The variables of a launch: the shell's, under each `env` block.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Settings;
use super::fate::Fate;
use super::file::{Absence, SettingsFile};
use crate::entry::{Place, Scope, Source, Verdict};
use crate::json::{Node, Origin, printed};
use crate::problem::Code;
use crate::release::Release;

/// `schemas/environment.json`. A `*` in a name stands for any text.
#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'static"), deny_unknown_fields, rename_all = "camelCase")]
struct NameRules {
    barred_in_repository: Vec<&'static str>,
    /// `NAME=value` pairs that only switch something off.
    pass_in_repository: Vec<&'static str>,
    barred_everywhere: Vec<&'static str>,
    /// The barred names that the oldest known release lets through, with the first release that does not.
    barred_since: BTreeMap<&'static str, Release>,
    removed_from_managed: Vec<&'static str>,
    hidden_from_commands: Vec<&'static str>,
}

static RULES: LazyLock<NameRules> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../schemas/environment.json"))
        .expect("schemas/environment.json fits its format")
});

fn is_listed(names: &[&str], name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    names.iter().any(|listed| match listed.split_once('*') {
        Some((start, end)) => name.starts_with(start) && name.ends_with(end),
        None => name == *listed,
    })
}

pub fn as_switch(value: &str) -> Option<bool> {
    match value.trim().to_ascii_lowercase().as_str() {
        "1" | "true" | "yes" | "on" => Some(true),
        "0" | "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub value: String,
    pub source: Source,
    /// Absent for the shell's.
    pub origin: Option<Origin>,
}

impl Variable {
    /// `None` if it says neither yes nor no.
    pub fn switch(&self) -> Option<bool> {
        as_switch(&self.value)
    }
}

/// Every value given to each variable, weakest first.
#[derive(Default)]
pub struct Environment(BTreeMap<String, Vec<Variable>>);

impl Environment {
    pub fn cascade(&self, name: &str) -> &[Variable] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// The winning value, unless it is empty.
    pub fn get(&self, name: &str) -> Option<&Variable> {
        self.cascade(name).last().filter(|variable| !variable.value.is_empty())
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.get(name).and_then(Variable::switch) == Some(true)
    }

    /// What a command that Claude Code runs would see.
    pub fn for_commands(&self, name: &str) -> Option<&str> {
        let variable = self.cascade(name).last().filter(|_| !is_listed(&RULES.hidden_from_commands, name));
        variable.map(|variable| variable.value.as_str())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

pub fn is_barred_everywhere(name: &str) -> bool {
    is_listed(&RULES.barred_everywhere, name)
}

fn is_barred_only_later(name: &str, release: &Release) -> bool {
    RULES.barred_since.iter().any(|(listed, since)| release < since && is_listed(&[listed], name))
}

fn barred(scope: Scope, name: &str, value: &str, release: &Release) -> Option<Fate> {
    let reason = if is_barred_only_later(name, release) {
        return None;
    } else if is_barred_everywhere(name) {
        format!("No settings file can set `{name}`; it has to come from the shell.")
    } else if scope.is_in_repository()
        && is_listed(&RULES.barred_in_repository, name)
        && !RULES.pass_in_repository.contains(&&*format!("{name}={value}"))
    {
        format!("A project's files cannot set `{name}`; user, flag and managed settings can.")
    } else {
        return None;
    };
    Some(Fate::problem(Code::EnvBarred, Verdict::ignored("barred", reason)))
}

fn variables(file: &SettingsFile) -> impl Iterator<Item = (&str, &Node)> {
    file.accepted.get("env").into_iter().flat_map(Node::members)
}

impl Settings {
    pub(super) fn apply_environment(&mut self) {
        let mut cascades: BTreeMap<String, Vec<Variable>> = BTreeMap::new();
        let mut set = |name: &str, value, source, origin| {
            cascades.entry(name.to_owned()).or_default().push(Variable { value, source, origin });
        };
        for (name, value) in self.site.machine.env() {
            set(name, value.clone(), Source::Shell, None);
        }
        let global = self.global.member("env");
        for (name, node) in global.iter().flat_map(Node::members) {
            if !is_barred_everywhere(name) || is_barred_only_later(name, &self.site.release) {
                set(name, printed(&node.to_value()), Source::GlobalConfig, Some(node.origin));
            }
        }
        let applies = |file: &&SettingsFile| file.loads() || file.absence == Some(Absence::Moved);
        let mut barred_ones = Vec::new();
        for file in self.files().filter(applies) {
            for (name, node) in variables(file) {
                let value = node.as_str().unwrap_or_default();
                match barred(file.scope, name, value, &self.site.release) {
                    Some(fate) => barred_ones.push((node.origin, fate)),
                    None => set(name, value.to_owned(), file.scope.into(), Some(node.origin)),
                }
            }
        }
        self.environment = Environment(cascades);
        for (origin, fate) in barred_ones {
            self.fates.mark(origin, fate);
        }
        for file in self.files.iter_mut().filter(|file| file.scope == Scope::Managed) {
            if let Some(variables) = file.accepted.find_mut("env").and_then(Node::members_mut) {
                variables.retain(|name, _| !is_listed(&RULES.removed_from_managed, name));
            }
        }
    }

    pub fn variable_place(&self, name: &str, variable: &Variable) -> Place {
        variable.origin.map_or_else(|| Place::named(format!("${name}")), |origin| self.place(origin))
    }

    /// How a sentence names a variable's winning value: "`X` in the shell".
    pub fn variable_phrase(&self, name: &str, variable: &Variable) -> String {
        match variable.origin {
            Some(origin) => format!("`{name}` at `{}`", self.place(origin)),
            None => format!("`{name}` in the shell"),
        }
    }
}
