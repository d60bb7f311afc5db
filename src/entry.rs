//! The words that every part of a report shares: scopes, places, statuses and entries.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::path::AbsPath;

/// The five layers of settings, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    User,
    Project,
    Local,
    Flag,
    Managed,
}

impl Scope {
    pub const ALL: [Self; 5] = [Self::User, Self::Project, Self::Local, Self::Flag, Self::Managed];

    pub fn name(self) -> &'static str {
        Source::from(self).name()
    }

    /// Whether its files come with a repository, and so from other people.
    pub fn is_in_repository(self) -> bool {
        matches!(self, Self::Project | Self::Local)
    }

    /// How a sentence names its file.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::User => "your user settings",
            Self::Project => "the project's shared settings",
            Self::Local => "the project's local settings",
            Self::Flag => "`--settings`",
            Self::Managed => "managed settings",
        }
    }
}

impl std::str::FromStr for Scope {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|scope| scope.name() == text);
        found.ok_or_else(|| "the scopes are user, project, local, flag and managed".to_owned())
    }
}

/// Where an entry comes from: a scope, or something beside the five.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    Default,
    BuiltIn,
    Plugin,
    Shell,
    /// `~/.claude.json`.
    GlobalConfig,
    User,
    Project,
    Local,
    Flag,
    Managed,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::BuiltIn => "built-in",
            Self::Plugin => "plugin",
            Self::Shell => "shell",
            Self::GlobalConfig => "global-config",
            Self::User => "user",
            Self::Project => "project",
            Self::Local => "local",
            Self::Flag => "flag",
            Self::Managed => "managed",
        }
    }

    pub fn scope(self) -> Option<Scope> {
        Scope::ALL.into_iter().find(|scope| Self::from(*scope) == self)
    }
}

impl From<Scope> for Source {
    fn from(scope: Scope) -> Self {
        match scope {
            Scope::User => Self::User,
            Scope::Project => Self::Project,
            Scope::Local => Self::Local,
            Scope::Flag => Self::Flag,
            Scope::Managed => Self::Managed,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, TS)]
pub struct Place {
    /// Absent for a flag or a shell variable.
    pub file: Option<AbsPath>,
    pub line: Option<u32>,
    /// The short form that people read: `.claude/settings.json:14`, `--model`.
    #[serde(rename = "place")]
    pub label: String,
}

impl Place {
    /// A flag, a variable, or anything else that has no file.
    pub fn named(label: impl Into<String>) -> Self {
        Self { file: None, line: None, label: label.into() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.label)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Effective,
    Overridden,
    Unknown,
    Ignored,
    Rejected,
}

impl Status {
    /// Whether the entry acts, as far as can be told.
    pub fn acts(self) -> bool {
        matches!(self, Self::Effective | Self::Unknown)
    }
}

/// A status with its grounds.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Verdict {
    pub status: Status,
    /// Two or three words, for a badge: `wrong scope`.
    pub tag: &'static str,
    /// One sentence.
    pub reason: String,
}

impl Verdict {
    pub fn new(status: Status, tag: &'static str, reason: impl Into<String>) -> Self {
        Self { status, tag, reason: reason.into() }
    }

    pub fn effective(reason: impl Into<String>) -> Self {
        Self::new(Status::Effective, "in effect", reason)
    }

    pub fn overridden(reason: impl Into<String>) -> Self {
        Self::new(Status::Overridden, "overridden", reason)
    }

    pub fn ignored(tag: &'static str, reason: impl Into<String>) -> Self {
        Self::new(Status::Ignored, tag, reason)
    }

    pub fn rejected(tag: &'static str, reason: impl Into<String>) -> Self {
        Self::new(Status::Rejected, tag, reason)
    }

    pub fn unknown(reason: impl Into<String>) -> Self {
        Self::new(Status::Unknown, "cannot tell", reason)
    }

    pub fn acts(&self) -> bool {
        self.status.acts()
    }

    /// The first reason for which an entry does not act is the one that stays.
    pub fn yield_to(&mut self, bar: impl Into<Option<Self>>) {
        if let Some(bar) = bar.into().filter(|_| self.acts()) {
            *self = bar;
        }
    }
}

/// One thing that somebody wrote, and what became of it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Entry {
    pub scope: Source,
    pub value: Value,
    #[serde(flatten)]
    pub place: Place,
    #[serde(flatten)]
    pub verdict: Verdict,
}

impl Entry {
    pub fn new(scope: impl Into<Source>, value: impl Into<Value>, place: Place, verdict: Verdict) -> Self {
        Self { scope: scope.into(), value: value.into(), place, verdict }
    }
}

/// What a row, a problem or an explanation is about. The id is a hash, so it can hold no secret.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Subject {
    pub kind: SubjectKind,
    pub id: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum SubjectKind {
    Launch,
    Source,
    Key,
    Rule,
    Instruction,
    Agent,
    Skill,
    Plugin,
    Hook,
    Server,
    Credential,
    Problem,
}

impl Subject {
    pub fn new(kind: SubjectKind, identity: impl std::hash::Hash) -> Self {
        Self { kind, id: fingerprint(identity) }
    }
}

/// A short id that is the same for the same input, from one run to the next.
pub fn fingerprint(identity: impl std::hash::Hash) -> String {
    use std::hash::BuildHasher;
    format!("{:016x}", std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().hash_one(identity))
}

/// A subagent, skill, plugin, hook, server or credential in a list.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Item {
    pub subject: Subject,
    /// The heading that it stands under.
    pub group: String,
    pub name: String,
    /// One line on what it is.
    pub summary: String,
    pub scope: Source,
    #[serde(flatten)]
    pub place: Place,
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Its own fields, as written.
    pub fields: Value,
}
