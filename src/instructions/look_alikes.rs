//! Files that look like instructions and that Claude Code never reads.

use super::loader::{AGENTS_FILES, CLAUDE_FILES, Skipped};
use crate::entry::{Scope, Verdict};
use crate::markdown::files_below;
use crate::path::AbsPath;
use crate::problem::Code;
use crate::settings::Settings;

const OTHER_TOOLS: [&str; 4] = [".cursorrules", ".windsurfrules", "GEMINI.md", ".clinerules"];

/// Whether the search of the tree should stop at this name.
pub fn is_of_interest(name: &str) -> bool {
    let starts_with = |stem: &str| name.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem));
    matches!(name, ".claude" | ".agents")
        || ((starts_with("claude.") || starts_with("agents.") || starts_with("agent."))
            && name.to_lowercase().contains(".md"))
}

fn not_read(path: AbsPath, scope: Scope, reason: &str, is_a_slip: bool) -> Skipped {
    Skipped {
        code: is_a_slip.then_some(Code::InstructionNotRead),
        ..Skipped::new(&path, scope, Verdict::ignored("not read", reason))
    }
}

/// The name that Claude Code reads, if `name` is that in another letter case or with a second ending.
pub fn meant_name(name: &str) -> Option<&'static str> {
    let lower = name.to_lowercase();
    let plain = lower
        .strip_suffix(".txt")
        .or_else(|| lower.strip_suffix(".md").filter(|stem| stem.ends_with(".md")))
        .unwrap_or(&lower);
    [CLAUDE_FILES[0], CLAUDE_FILES[2], AGENTS_FILES[0]]
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(plain) && *known != name)
}

/// In a folder of the project. Below the launch folder a file called `agents.md` is most likely a page of some manual.
pub fn in_folder(settings: &Settings, folder: &AbsPath, is_nested: bool) -> Vec<Skipped> {
    let (machine, mut found) = (&settings.site.machine, Vec::new());
    for holder in [folder.clone(), folder.child(".claude")].iter().filter(|holder| **holder != settings.config_folder) {
        for (name, _) in machine.list(holder) {
            let path = holder.child(&name);
            let (reason, is_a_slip) = match (name.as_str(), meant_name(&name)) {
                ("AGENTS.override.md", _) => ("Only Codex reads this name.".to_owned(), false),
                ("AGENTS.local.md", _) => {
                    ("No tool reads this name; personal notes go in `CLAUDE.local.md`.".to_owned(), true)
                }
                ("AGENT.md", _) => ("Claude Code reads `AGENTS.md`, with an S.".to_owned(), false),
                ("CLAUDE.local.md", _) if holder != folder => {
                    ("`CLAUDE.local.md` is read beside `.claude`, not inside it.".to_owned(), true)
                }
                // Where names ignore letter case, the file is found under its proper name.
                (_, Some(meant))
                    if !machine.exists(&holder.child(meant))
                        && (!is_nested || name.starts_with(char::is_uppercase)) =>
                {
                    (format!("Claude Code reads the exact name `{meant}` only."), true)
                }
                (other, _) if OTHER_TOOLS.contains(&other) => ("It is another tool's file.".to_owned(), false),
                _ => continue,
            };
            found.extend(machine.is_file(&path).then(|| not_read(path, Scope::Project, &reason, is_a_slip)));
        }
    }
    let shared = folder.child(".agents");
    let is_instruction = |path: &AbsPath| {
        path.name().ends_with(".md") && (path.folder() == shared || path.is_within(&shared.child("rules")))
    };
    found.extend(
        files_below(machine, &shared)
            .into_iter()
            .filter(is_instruction)
            .map(|path| not_read(path, Scope::Project, "Nothing in `.agents` loads.", false)),
    );
    found
}

/// In the user's and the managed folder.
pub fn outside_the_project(settings: &Settings) -> Vec<Skipped> {
    let (site, machine) = (&settings.site, &settings.site.machine);
    let (user, managed) = (&settings.config_folder, &machine.managed_folder);
    let reads_only = |folder: &AbsPath, rules: &str| {
        format!("Here Claude Code reads `{}` and `{rules}` only.", site.label(&folder.child("CLAUDE.md")))
    };
    let in_user = ["CLAUDE.local.md", "AGENTS.md", "claude.md", "Claude.md"].map(|name| user.child(name));
    let is_read_after_all =
        |path: &AbsPath| meant_name(path.name()).is_some_and(|meant| machine.exists(&user.child(meant)));
    let in_user = in_user
        .into_iter()
        .filter(|path| !is_read_after_all(path))
        .map(|path| (path, Scope::User, reads_only(user, "rules/")));
    let in_managed = [managed.child("AGENTS.md"), managed.child(".claude/CLAUDE.md")]
        .into_iter()
        .chain(files_below(machine, &managed.child("rules")));
    let in_managed = in_managed.map(|path| (path, Scope::Managed, reads_only(managed, ".claude/rules/")));
    let present = in_user.chain(in_managed).filter(|(path, ..)| machine.is_file(path) && !machine.is_link(path));
    present.map(|(path, scope, reason)| not_read(path, scope, &reason, true)).collect()
}
