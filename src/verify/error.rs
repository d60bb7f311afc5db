//! Why there is no comparison.

use std::io;

use super::Caution;
use crate::release::Release;
use crate::wording::count;

#[derive(Debug, thiserror::Error)]
pub enum VerifyError {
    #[error("No `claude` command was found.")]
    NotInstalled,
    #[error(
        "`{0}` is not trusted, and this kind of launch skips the trust dialog. Start Claude Code there and answer it first."
    )]
    Untrusted(String),
    #[error("{0} So there is nothing to ask.")]
    WouldNotStart(String),
    #[error("`PRECEDENT_MANAGED_DIR` hides the managed settings that Claude Code would really read. Unset it.")]
    ManagedFolderMoved,
    /// A sentence on the policy that defeats the recipe.
    #[error("Claude Code cannot be started safely here. {0}")]
    PolicyForbids(String),
    /// A clause on what would be rewritten.
    #[error("At its next start Claude Code {0}. Start it once yourself, then verify.")]
    MigrationPending(String),
    #[error("Managed settings keep transcripts for {days} days, so a start could delete `{file}`.")]
    TranscriptsExpired { days: u64, file: String },
    #[error("Claude Code {release} is not safe to ask: in a dry run on a scratch home, {finding}.")]
    UnsafeRelease { release: Release, finding: String },
    #[error("Managed settings make Claude Code run things that Precedent cannot switch off.")]
    NeedsConsent(Vec<Caution>),
    #[error("Claude Code did not answer within {}, and was stopped.", count(*.0 as usize, "second"))]
    TimedOut(u64),
    #[error("The check was cancelled.")]
    Cancelled,
    /// What it printed, if anything.
    #[error("Claude Code ended without answering. {0}")]
    NoAnswer(String),
    #[error("`{0}` changed while Claude Code ran, so the comparison would not hold.")]
    SettingsChanged(String),
    #[error("Claude Code could not be started: {0}.")]
    Io(#[from] io::Error),
}

impl VerifyError {
    /// A stable name, for scripts and for the window.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotInstalled => "not-installed",
            Self::Untrusted(_) => "untrusted",
            Self::WouldNotStart(_) => "would-not-start",
            Self::ManagedFolderMoved => "managed-folder-moved",
            Self::PolicyForbids(_) => "policy-forbids",
            Self::MigrationPending(_) => "migration-pending",
            Self::TranscriptsExpired { .. } => "transcripts-expired",
            Self::UnsafeRelease { .. } => "unsafe-release",
            Self::NeedsConsent(_) => "needs-consent",
            Self::TimedOut(_) => "timed-out",
            Self::Cancelled => "cancelled",
            Self::NoAnswer(_) => "no-answer",
            Self::SettingsChanged(_) => "settings-changed",
            Self::Io(_) => "io",
        }
    }
}
