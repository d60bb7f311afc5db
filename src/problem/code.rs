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
    UnknownChoice, "unknown-choice", Note, "A choice is near no known one, on a release newer than Precedent knows.";
    DuplicateKey, "duplicate-key", Warning, "A key stands twice in one object, and the first is lost.";
    FileNotRead, "file-not-read", Warning, "A file looks like configuration but is never read from this folder.";
    SourceSkipped, "source-skipped", Note, "A managed source is skipped for a stronger one. For a draft it is an error.";
    EnvNotExpanded, "env-not-expanded", Warning, "An `env` value holds `$VAR` or `~`, which stay literal text.";
    EnvBarred, "env-barred", Warning, "A settings file may not set this variable.";
    ModelBlocked, "model-blocked", Warning, "The chosen model is not allowed, so the default is used.";
    AgentsMdOptionBeaten, "agents-md-option-beaten", Warning, "`instructionFiles` loses to an older key or a disabled plugin.";
    UnknownFlag, "unknown-flag", Note, "Precedent does not know a flag of the launch.";
    CannotTell, "cannot-tell", Note, "Files alone do not decide the result.";
    ModeLocked, "mode-locked", Warning, "The permission mode that was asked for is switched off.";
    RuleSkipped, "rule-skipped", Warning, "A malformed permission rule is skipped. For a deny rule it is an error.";
    RuleInert, "rule-inert", Warning, "A permission rule can match nothing. For a deny rule it is an error.";
    RuleUnused, "rule-unused", Note, "A permission rule matches nothing, and nothing is lost by that.";
    RuleBeaten, "rule-beaten", Warning, "A deny or ask rule always beats an allow rule.";
    RuleCovered, "rule-covered", Note, "Other rules already cover some permission rules.";
    NeedsTrust, "needs-trust", Warning, "Entries wait for the folder to be trusted. In a terminal, which asks, it is a note.";
    LockedOut, "locked-out", Warning, "A managed lock switches entries off.";
    HookSkipped, "hook-skipped", Warning, "A malformed hook is skipped.";
    MatcherNeverFires, "matcher-never-fires", Warning, "A hook's matcher cannot match the tool that was meant.";
    HookScriptBroken, "hook-script-broken", Warning, "A hook's script is missing or not executable.";
    ServerSkipped, "server-skipped", Warning, "A malformed MCP server is skipped.";
    LoginPassedOver, "login-passed-over", Note, "A key, token or helper is sent instead of the stored login.";
    PlainTextSecret, "plain-text-secret", Note, "A credential stands in plain text. In a file that git tracks it is an error.";
    AgentsMdHidden, "agents-md-hidden", Warning, "A CLAUDE file keeps AGENTS.md from loading. If it is the project's own, it is a note.";
    AgentsMdOnlyMentioned, "agents-md-only-mentioned", Warning, "A CLAUDE file points at AGENTS.md in prose, and hides it.";
    AgentsMdSentTwice, "agents-md-sent-twice", Warning, "A hook prints AGENTS.md although it loads by itself.";
    InstructionNotRead, "instruction-not-read", Warning, "An instruction file has a name or place that Claude Code never reads.";
    InstructionSkipped, "instruction-skipped", Warning, "An instruction file is too large, unreadable, or denied by a `Read` rule.";
    InstructionGarbled, "instruction-garbled", Warning, "An instruction file is not UTF-8, so Claude gets it garbled.";
    ImportBroken, "import-broken", Warning, "An `@` import names no file, is miswritten, is too deep or is of a skipped type.";
    ImportUnapproved, "import-unapproved", Warning, "An import from outside the launch folder is not approved.";
    RuleScopeBroken, "rule-scope-broken", Warning, "A rule file's `paths` are not read or can never match.";
    MemoryShared, "memory-shared", Warning, "Two projects share one auto memory folder by accident.";
    MemoryCut, "memory-cut", Note, "`MEMORY.md` is longer than the part that is sent.";
    DefinitionFails, "definition-fails", Warning, "A subagent, skill or plugin fails to load, in silence.";
    DefinitionNotRead, "definition-not-read", Warning, "A subagent or skill is in a layout that never loads.";
    DuplicateName, "duplicate-name", Warning, "Two subagents in one folder have the same name.";
    FieldIgnored, "field-ignored", Warning, "A subagent, skill or command loads without some of its fields.";
    NameNotFound, "name-not-found", Warning, "`agent` or `outputStyle` names something that does not load.";
    PluginMissing, "plugin-missing", Note, "A plugin is enabled but not installed.";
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
