//! Workarounds from before Claude Code read AGENTS.md, and hooks that expect more of it than a release gives.

use super::launch::AtLaunch;
use super::loader::Family;
use crate::change::Change;
use crate::hooks::Hook;
use crate::problem::{Code, Problem};
use crate::release::Gate;
use crate::settings::Settings;

pub fn leftovers(settings: &Settings, launch: &AtLaunch, hooks: &[Hook]) -> Vec<Problem> {
    let site = &settings.site;
    let Some((file, path)) = launch
        .sent
        .iter()
        .filter_map(|file| Some((file, file.path.as_ref()?)))
        .find(|(_, path)| path.name() == "AGENTS.md")
    else {
        return Vec::new();
    };
    let problem = |hook: &Hook| match hook.event.as_str() {
        "SessionStart" if prints_agents_md(&hook.command) => {
            let message = format!(
                "This hook prints AGENTS.md, which loads by itself, so Claude gets its text twice (about {} more).",
                crate::wording::count(file.tokens(), "token")
            );
            Some(
                Problem::new(Code::AgentsMdSentTwice, hook.place.clone(), message)
                    .about(hook.subject.clone())
                    .fix("Remove the hook", hook.removal(settings)),
            )
        }
        "InstructionsLoaded"
            if file.root.family == Family::Agents && !site.has(Gate::InstructionsLoadedForAgentsMd) =>
        {
            let since = Gate::InstructionsLoadedForAgentsMd.since();
            let message = format!(
                "On Claude Code {}, this hook does not fire for `{}`; from {since} it does.",
                site.release,
                site.label(path)
            );
            let import = Change::Write {
                file: path.folder().child("CLAUDE.md"),
                from: None,
                to: Some("@AGENTS.md\n".to_owned()),
            };
            let import = (!site.machine.exists(&path.folder().child("CLAUDE.md"))).then_some(import);
            let problem = Problem::new(Code::NeedsNewerRelease, hook.place.clone(), message);
            Some(
                problem
                    .about(hook.subject.clone())
                    .fix("Import AGENTS.md from a CLAUDE.md, which does fire it", import),
            )
        }
        _ => None,
    };
    hooks.iter().filter(|hook| hook.verdict.acts()).filter_map(problem).collect()
}

fn prints_agents_md(command: &str) -> bool {
    let prints = |word: &str| matches!(word, "cat" | "type" | "Get-Content" | "head" | "bat");
    command.contains("AGENTS.md")
        && command.split(|character: char| character.is_whitespace() || ";|&(".contains(character)).any(prints)
}
