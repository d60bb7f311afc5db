//! Why a change is not made. In every case, no file has changed.

use std::io;

use crate::change::Change;
use crate::json::splice::SpliceError;
use crate::path::AbsPath;
use crate::secrets::keychain::KeychainError;

/// A change that cannot be planned.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{0}")]
    BadValue(String),
    #[error("`{key}` is not a key that Precedent knows.{}", .meant.as_ref().map_or_else(String::new, |meant| format!(" Did you mean `{meant}`?")))]
    UnknownKey { key: String, meant: Option<String> },
    #[error("{0}")]
    WouldNotAct(String),
    #[error("`{key}` in `{file}` already holds {held}, which this would replace.")]
    WouldReplace { key: String, file: String, held: String },
    #[error("{what} is in {places}. Name the scope.")]
    SeveralHolders { what: String, places: String },
    #[error("{0}")]
    NotSet(String),
    #[error("Precedent does not write `{file}`: {why}.")]
    NotWritable { file: String, why: String },
    /// `repair` mends the file, if anything plainly does.
    #[error("Claude Code rejects `{file}`, as {why}. Repair it first.")]
    BrokenFile { file: String, why: String, repair: Option<Box<Change>> },
    #[error("`{file}` cannot be edited: {source}.")]
    Splice { file: String, source: SpliceError },
    #[error("The change would add a fault. {0}")]
    AddsFault(String),
    #[error("`{0}` has changed since it was read.")]
    Stale(String),
    #[error("`{file}` has changed since, at {at}, so this cannot be taken back.")]
    Conflict { file: String, at: String },
    #[error("{0} Nothing was changed.")]
    Keychain(#[from] KeychainError),
}

impl Refusal {
    /// A stable name, for scripts and for the window.
    pub fn code(&self) -> &'static str {
        match self {
            Self::BadValue(_) => "bad-value",
            Self::UnknownKey { .. } => "unknown-key",
            Self::WouldNotAct(_) => "would-not-act",
            Self::WouldReplace { .. } => "would-replace",
            Self::SeveralHolders { .. } => "several-holders",
            Self::NotSet(_) => "not-set",
            Self::NotWritable { .. } => "not-writable",
            Self::BrokenFile { .. } => "broken-file",
            Self::Splice { .. } => "cannot-edit",
            Self::AddsFault(_) => "adds-fault",
            Self::Stale(_) => "stale",
            Self::Conflict { .. } => "conflict",
            Self::Keychain(_) => "keychain",
        }
    }
}

/// A plan that cannot be applied.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("`{0}` has changed since the plan was made. Nothing was written.")]
    Stale(AbsPath),
    #[error("`{0}` is read-only. Nothing was written.")]
    ReadOnly(AbsPath),
    #[error("Another program holds the lock `{0}`. Nothing was written.")]
    Locked(AbsPath),
    #[error("`{link}` is a link that leaves its repository, to `{real}`. Nothing was written.")]
    UnconfirmedLink { link: AbsPath, real: AbsPath },
    #[error("Cannot write `{path}`: {source}.")]
    Io { path: AbsPath, source: io::Error },
    #[error("The history entry `{path}` cannot be read: {why}.")]
    BadRecord { path: AbsPath, why: String },
    #[error(transparent)]
    Keychain(#[from] KeychainError),
    #[error("The helper does not give the secret back: {0}. Nothing was changed.")]
    Helper(String),
}

impl WriteError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Stale(_) => "stale",
            Self::ReadOnly(_) => "read-only",
            Self::Locked(_) => "locked",
            Self::UnconfirmedLink { .. } => "unconfirmed-link",
            Self::Io { .. } => "io",
            Self::BadRecord { .. } => "bad-history",
            Self::Keychain(_) => "keychain",
            Self::Helper(_) => "helper",
        }
    }

    pub(crate) fn at(path: &AbsPath) -> impl Fn(io::Error) -> Self + '_ {
        move |source| Self::Io { path: path.clone(), source }
    }
}
