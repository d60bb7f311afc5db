//! Every problem code. The names are stable: scripts match on them.

use super::Severity;

macro_rules! codes {
    ($($code:ident, $name:literal, $severity:ident, $summary:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
        pub enum Code {
            $(#[serde(rename = $name)] $code,)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$code,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$code => $name,)* }
            }

            /// The usual severity. A single problem can be graver or milder.
            pub fn severity(self) -> Severity {
                match self { $(Self::$code => Severity::$severity,)* }
            }

            pub fn summary(self) -> &'static str {
                match self { $(Self::$code => $summary,)* }
            }
        }
    };
}

codes! {
    LaunchRefused, "launch-refused", Error, "Claude Code will not start.";
    SyntaxError, "syntax-error", Error, "A file is not valid JSON, so all of it is lost.";
    UnreadableFile, "unreadable-file", Error, "A file cannot be read, is too large or is no regular file.";
    InvalidValue, "invalid-value", Error, "One bad value voids its whole settings file.";
    ValueDropped, "value-dropped", Warning, "A bad value is dropped in silence; the rest of the file applies.";
    FailsClosed, "fails-closed", Error, "A bad value is replaced by the strictest one, or takes the grants beside it along.";
    WrongScope, "wrong-scope", Warning, "A key or value is ignored in the file that holds it.";
    NoEffect, "no-effect", Note, "A known key does nothing in this launch, wherever it is set.";
    DeprecatedKey, "deprecated-key", Note, "A key still works but has a successor.";
    NeedsNewerRelease, "needs-newer-release", Warning, "The release is too old to read a key.";
    MisspeltKey, "misspelt-key", Warning, "A key is misspelt, in the wrong letter case, or named after a flag.";
    MisplacedKey, "misplaced-key", Warning, "A key is dotted or at the wrong nesting.";
    WrongFile, "wrong-file", Warning, "A key belongs in another file.";
    UnknownKey, "unknown-key", Note, "A key is near no known one.";
    DuplicateKey, "duplicate-key", Warning, "A key stands twice in one object, and the first is lost.";
    FileNotRead, "file-not-read", Warning, "A file looks like configuration but is never read from this folder.";
    EnvNotExpanded, "env-not-expanded", Warning, "An `env` value holds `$VAR` or `~`, which stay literal text.";
    EnvBarred, "env-barred", Warning, "A settings file may not set this variable.";
    ModelBlocked, "model-blocked", Warning, "The chosen model is not allowed, so the default is used.";
    AgentsMdOptionBeaten, "agents-md-option-beaten", Warning, "`instructionFiles` loses to an older key or a disabled plugin.";
    UnknownFlag, "unknown-flag", Note, "Precedent does not know a flag of the launch.";
    CannotTell, "cannot-tell", Note, "Files alone do not decide the result.";
    ModeLocked, "mode-locked", Warning, "The permission mode that was asked for is switched off.";
    RuleSkipped, "rule-skipped", Warning, "A malformed permission rule is skipped. For a deny rule it is an error.";
    HookSkipped, "hook-skipped", Warning, "A malformed hook is skipped.";
    GuardHookMalformed, "guard-hook-malformed", Error, "A malformed `PreToolUse` or `PermissionRequest` hook voids its whole file.";
}

impl Code {
    /// Whether a problem of this kind costs a whole settings file, or the launch.
    pub fn voids_a_file(self) -> bool {
        matches!(
            self,
            Self::LaunchRefused
                | Self::SyntaxError
                | Self::UnreadableFile
                | Self::InvalidValue
                | Self::GuardHookMalformed
        )
    }
}

impl std::str::FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().copied().find(|code| code.name() == text);
        found.ok_or_else(|| format!("`{text}` is not a problem code"))
    }
}
