//! The views that draw on several sections.

use serde::Serialize;
use ts_rs::TS;

use super::{Report, inventory, resolve};
use crate::conversation::Conversation;
use crate::entry::{Entry, Place, Scope, Source};
use crate::explanation::Explanation;
use crate::instructions::{CodexComparison, InstructionRow, InstructionsView, Timing};
use crate::json::Key;
use crate::launch::Launch;
use crate::permissions::{Call, Decision, RuleRow};
use crate::settings::Trust;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PermissionsView {
    /// The mode that the launch really starts in, and why.
    pub mode: Explanation,
    pub trust: Trust,
    /// What that means for this launch.
    pub trust_note: String,
    /// What accepting the trust dialog would start; empty in a trusted folder.
    pub awaiting_trust: Vec<Awaiting>,
    pub directories: Vec<Entry>,
    /// Deny rules first, then ask, then allow.
    pub rules: Vec<RuleRow>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Awaiting {
    /// "The hook `./format.sh`".
    pub text: String,
    #[serde(flatten)]
    pub place: Place,
}

/// What attaches when Claude opens a file.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Attachment {
    pub decision: Decision,
    /// The answer in a sentence.
    pub summary: String,
    pub files: Vec<InstructionRow>,
    /// What else would bring more in.
    pub tips: Vec<String>,
}

impl Report {
    fn awaiting_trust(&self) -> Vec<Awaiting> {
        let site = self.site();
        let trusted = resolve(&site.machine, &Launch { assume_trust: true, ..site.launch.clone() });
        // Behind the full dialog nothing at all has started; otherwise only what trust adds is news.
        let has_started = !site.launch.is_terminal() || self.settings.trust == Trust::ParentTrusted;
        let running = if has_started { inventory::grants(self) } else { Default::default() };
        let new = inventory::grants(&trusted).into_iter().filter(|(identity, active)| {
            !running.contains_key(identity) && active.source.scope().is_some_and(Scope::is_in_repository)
        });
        new.map(|(_, active)| Awaiting { text: active.phrase(), place: active.place }).collect()
    }

    pub fn permissions_view(&self) -> PermissionsView {
        let (settings, site) = (&self.settings, self.site());
        let root = site.label(site.project_root());
        let trust_note = match (settings.trust, site.launch.is_terminal()) {
            (Trust::Trusted, _) => format!("`{root}` is trusted."),
            (Trust::ParentTrusted, true) => format!(
                "Only a folder above `{root}` is trusted. Its hooks, `env` and local rules apply anyway; its shared allow rules wait for the dialog."
            ),
            (Trust::Untrusted, true) => {
                format!("`{root}` is not trusted. A terminal asks first, and runs nothing until you accept.")
            }
            (_, false) => format!(
                "`{root}` is not trusted. A `-p` launch never asks: the project's hooks, `env` and MCP servers run, and only its allow rules and added directories are withheld."
            ),
        };
        let key = Key::dotted("permissions.additionalDirectories");
        let mut directories = settings.row(&key, &settings.holders(&key)).entries;
        directories.retain(|entry| entry.scope != Source::Default);
        directories.extend(site.flags().all("--add-dir").map(|folder| {
            Entry::new(Scope::Flag, folder, Place::named("--add-dir"), crate::entry::Verdict::effective(""))
        }));
        PermissionsView {
            mode: self.explain_key(&Key::dotted("permissions.defaultMode")),
            trust: settings.trust,
            trust_note,
            awaiting_trust: if settings.trust == Trust::Trusted { Vec::new() } else { self.awaiting_trust() },
            directories,
            rules: self.permissions.rules.iter().map(|rule| rule.row(settings)).collect(),
        }
    }

    pub fn instructions_view(&self) -> InstructionsView {
        InstructionsView::new(&self.settings, self.at_launch(), self.survey(), self.memory())
    }

    pub fn beside_codex(&self) -> CodexComparison {
        CodexComparison::resolve(self.site(), self.at_launch(), self.survey())
    }

    /// `tool` is Read, Edit, Write or Bash, which stands for `cat`.
    pub fn touch(&self, path: &str, tool: &str) -> Attachment {
        let (site, judge) = (self.site(), self.judge());
        let file = site.expand(path);
        let call = |tool: &str| match tool {
            "Bash" => Call::typed(tool, &shlex::try_join(["cat", file.as_str()]).unwrap_or_default()),
            _ => Call::typed(tool, file.as_str()),
        };
        let attached = |tool: &str| Conversation::new(&judge, self.at_launch()).carry_out(&call(tool));
        let answer = self.can(&call(tool));
        let files = if answer.decision == Decision::Deny { Vec::new() } else { attached(tool) };
        let summary = match (answer.decision, files.len()) {
            (Decision::Deny, _) => format!("The call is denied, so nothing attaches. {}", answer.reason),
            (_, 0) if !file.is_within(&site.cwd) => "Nothing attaches for a file outside the launch folder.".to_owned(),
            (_, 0) if tool == "Bash" && !site.machine.is_file(&file) => {
                "`cat` fails on a file that does not exist, so nothing attaches.".to_owned()
            }
            (_, 0) => "Nothing attaches.".to_owned(),
            (decision, number) => {
                let condition = if decision == Decision::Allow { "" } else { ", if the call is approved" };
                format!(
                    "{} attach{}{condition}.",
                    crate::wording::count(number, "file"),
                    if number == 1 { "es" } else { "" }
                )
            }
        };
        let is_missed = |missed: &crate::path::AbsPath| {
            missed.name() == "AGENTS.md" && !files.iter().any(|file| file.path.as_ref() == Some(missed))
        };
        let tip = |missed: crate::path::AbsPath| {
            format!(
                "`{}` attaches only on Read. Launch in `{}` to have it from the start.",
                site.label(&missed),
                site.label(&missed.folder())
            )
        };
        let tips = (tool != "Read")
            .then(|| attached("Read"))
            .into_iter()
            .flatten()
            .filter_map(|file| file.path)
            .filter(is_missed)
            .map(tip)
            .collect();
        Attachment {
            decision: answer.decision,
            summary,
            tips,
            files: files.iter().map(|file| file.row(&self.settings, Timing::OnDemand)).collect(),
        }
    }
}
