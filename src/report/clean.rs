//! A launch that loads nothing, for programs that call Claude Code.

use serde::Serialize;
use ts_rs::TS;

use super::{Report, inventory, resolve};
use crate::entry::{Source, SubjectKind};
use crate::instructions::{InstructionRow, Timing};
use crate::launch::{Flags, Launch};

const FLAGS: [&str; 4] = ["-p", "--setting-sources", "", "--disable-slash-commands"];
const VARIABLES: [&str; 2] = ["CLAUDE_CODE_DISABLE_CLAUDE_MDS", "CLAUDE_CODE_DISABLE_AUTO_MEMORY"];
const CODEX: &str = "cd \"$(mktemp -d)\" && CODEX_HOME=\"$(mktemp -d)\" codex exec --skip-git-repo-check -c project_doc_max_bytes=0 'PROMPT'";
const CODEX_NOTE: &str = "From Codex's documentation, not observed. The limit of 0 switches project files off. Only another \
    `CODEX_HOME` keeps the global AGENTS.md out; it has no stored login, so set `CODEX_API_KEY`.";

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CleanLaunch {
    /// What the present launch sends.
    pub leaks: Vec<InstructionRow>,
    pub folder: &'static str,
    pub flags: Vec<&'static str>,
    /// Each is set to `1`.
    pub variables: Vec<&'static str>,
    /// All of it as one shell line.
    pub command: String,
    /// What even that launch would have, as sentences.
    pub remaining: Vec<String>,
    pub codex_command: &'static str,
    pub codex_note: &'static str,
}

impl Report {
    /// With `no_tools`, the launch has no tools and no MCP servers either.
    pub fn clean_launch(&self, no_tools: bool) -> CleanLaunch {
        let site = self.site();
        let mut flags = FLAGS.to_vec();
        if no_tools {
            flags.extend(["--tools", ""]);
            // Beside managed servers, this flag would stop the launch.
            flags.extend(
                (!site.machine.exists(&site.machine.managed_folder.child("managed-mcp.json")))
                    .then_some("--strict-mcp-config"),
            );
        }
        let machine = site.machine.with_variables(VARIABLES.map(|name| (name.to_owned(), Some("1".to_owned()))));
        let clean = resolve(
            &machine,
            &Launch { folder: site.cwd.root().child("tmp/empty"), flags: Flags::parse(&flags), ..site.launch.clone() },
        );
        let stays = |active: &inventory::Active| {
            active.kind != SubjectKind::Rule
                && active.kind != SubjectKind::Credential
                && active.source != Source::BuiltIn
        };
        let mut remaining: Vec<_> = inventory::all(&clean, false)
            .into_values()
            .filter(stays)
            .map(|active| format!("{}, from `{}`.", active.phrase(), active.place))
            .collect();
        remaining.extend(clean.refusal().map(|refusal| refusal.message.clone()));
        remaining.push("Claude Code's own system prompt, which `--system-prompt` replaces.".to_owned());
        let is_from_settings = |item: &crate::entry::Item| {
            item.scope.scope().is_some_and(|scope| scope < crate::entry::Scope::Flag)
                && item.name != crate::credentials::LOGIN
        };
        let lost_key = self
            .credentials()
            .headers
            .iter()
            .filter_map(|header| header.source.as_ref())
            .find(|item| is_from_settings(item));
        remaining.extend(lost_key.map(|item| {
            format!("Not `{}` from `{}`: give that launch its credential another way.", item.name, item.place)
        }));
        let variables = VARIABLES.map(|name| format!("{name}=1")).join(" ");
        CleanLaunch {
            leaks: self.at_launch().sent.iter().map(|file| file.row(&self.settings, Timing::Launch)).collect(),
            folder: "a new, empty folder outside any repository",
            command: format!(
                "cd \"$(mktemp -d)\" && {variables} claude 'PROMPT' {}",
                shlex::try_join(flags.iter().copied()).unwrap_or_default()
            ),
            flags,
            variables: VARIABLES.to_vec(),
            remaining,
            codex_command: CODEX,
            codex_note: CODEX_NOTE,
        }
    }
}
