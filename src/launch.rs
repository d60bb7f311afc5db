//! One start of Claude Code: its folder, flags and release.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::collections::IndexMap;
use crate::entry::{Scope, Verdict};
use crate::path::AbsPath;
use crate::release::Release;

#[derive(Clone, Debug)]
pub struct Launch {
    pub folder: AbsPath,
    pub flags: Flags,
    /// With none, the installed release.
    pub release: Option<Release>,
    /// Resolve as if the trust dialog had been accepted.
    pub assume_trust: bool,
    /// Paths are shown from this folder, instead of from the launch folder.
    pub shown_from: Option<AbsPath>,
    /// Also look for what Claude Code never reads, such as misplaced files. What is in force is the same without.
    pub seeks_strays: bool,
}

impl Launch {
    pub fn new<S: AsRef<str>>(folder: AbsPath, arguments: &[S]) -> Self {
        Self {
            folder,
            flags: Flags::parse(arguments),
            release: None,
            assume_trust: false,
            shown_from: None,
            seeks_strays: true,
        }
    }

    pub fn is_terminal(&self) -> bool {
        !self.flags.has("--print")
    }
}

/// `schemas/flags.json`: Claude Code's flags, by how many values they take.
#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'static"), deny_unknown_fields)]
struct KnownFlags {
    none: Vec<&'static str>,
    optional: Vec<&'static str>,
    one: Vec<&'static str>,
    many: Vec<&'static str>,
    aliases: IndexMap<&'static str, &'static str>,
    subcommands: Vec<&'static str>,
}

static KNOWN: LazyLock<KnownFlags> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../schemas/flags.json")).expect("schemas/flags.json fits its format")
});

/// Whether `claude WORD` does something other than a launch.
pub fn is_subcommand(word: &str) -> bool {
    KNOWN.subcommands.contains(&word)
}

/// Claude Code's flags, under their long names.
#[derive(Clone, Debug, Default)]
pub struct Flags {
    given: Vec<(&'static str, Vec<String>)>,
    pub unknown: Vec<String>,
    /// Flags that need a value and have none.
    pub incomplete: Vec<&'static str>,
}

impl Flags {
    pub fn parse<S: AsRef<str>>(arguments: &[S]) -> Self {
        let mut flags = Self::default();
        let mut rest = arguments.iter().map(AsRef::as_ref).take_while(|argument| *argument != "--").peekable();
        while let Some(argument) = rest.next() {
            // Anything else is the prompt, or the value of a flag that is not known.
            if !argument.starts_with('-') {
                continue;
            }
            let (written, attached) = argument.split_once('=').map_or((argument, None), |(a, b)| (a, Some(b)));
            let name = KNOWN.aliases.get(written).copied().unwrap_or(written);
            let kinds =
                [(&KNOWN.none, 0, 0), (&KNOWN.optional, 0, 1), (&KNOWN.one, 1, 1), (&KNOWN.many, 1, usize::MAX)];
            let known = kinds.iter().find_map(|(names, least, most)| {
                names.iter().find(|known| **known == name).map(|name| (*name, *least, *most))
            });
            let Some((name, least, most)) = known else {
                flags.unknown.push(written.to_owned());
                continue;
            };
            let mut values: Vec<String> = attached.into_iter().map(Into::into).collect();
            while attached.is_none() && values.len() < most {
                let Some(value) = rest.next_if(|next| values.len() < least || !next.starts_with('-')) else { break };
                values.push(value.to_owned());
            }
            if values.len() < least {
                flags.incomplete.push(name);
            }
            flags.given.push((name, values));
        }
        flags
    }

    pub fn has(&self, name: &str) -> bool {
        self.given.iter().any(|(given, _)| *given == name)
    }

    /// Every known flag that was given, with its values, in order.
    pub fn each(&self) -> impl Iterator<Item = (&'static str, &[String])> {
        self.given.iter().map(|(name, values)| (*name, values.as_slice()))
    }

    /// The values of every use of the flag, in order.
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.given.iter().filter(move |(given, _)| *given == name).flat_map(|(_, values)| values).map(String::as_str)
    }

    pub fn last<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        self.all(name).last()
    }

    /// The names given to `--setting-sources`, valid or not.
    pub fn setting_sources(&self) -> Option<impl Iterator<Item = &str>> {
        let list = self.last("--setting-sources")?;
        Some(list.split(',').map(str::trim).filter(move |_| !list.is_empty()))
    }

    /// The verdict on what comes from a scope that this launch leaves out.
    pub fn exclusion(&self, scope: Scope) -> Option<Verdict> {
        let flag = self.excluding(scope)?;
        Some(Verdict::ignored("left out", format!("`{flag}` leaves the {} scope out of this launch.", scope.name())))
    }

    /// The flag that keeps this scope's files from being read, if one does.
    pub fn excluding(&self, scope: Scope) -> Option<&'static str> {
        if scope >= Scope::Flag {
            None
        } else if self.has("--restricted") {
            Some("--restricted")
        } else {
            (!self.setting_sources()?.any(|name| name == scope.name())).then_some("--setting-sources")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_take_as_many_values_as_claude_code_gives_them() {
        let flags = Flags::parse(&[
            "--add-dir",
            "a",
            "b",
            "-p",
            "a prompt",
            "--settings=x",
            "--allowed-tools",
            "Read",
            "--novel",
            "--model",
        ]);
        assert_eq!(flags.all("--add-dir").collect::<Vec<_>>(), ["a", "b"]);
        assert_eq!((flags.last("--settings"), flags.last("--allowedTools")), (Some("x"), Some("Read")));
        assert!(flags.has("--print"));
        assert_eq!((flags.unknown, flags.incomplete), (vec!["--novel".to_owned()], vec!["--model"]));
    }
}
