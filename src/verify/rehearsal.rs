//! The recipe on a scratch home full of tripwires, to show that this release honours it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::time::{Duration, SystemTime};

use serde_json::{Map, Value, json};

use super::answers::Answers;
use super::recipe::{INGREDIENTS, Recipe};
use super::session::Session;
use super::sink::Sink;
use super::{Options, VerifyError};
use crate::Report;
use crate::catalog::CATALOG;
use crate::machine::Platform;
use crate::path::AbsPath;
use crate::release::Release;

/// The sweep of old transcripts has run by 8 seconds after a start.
const SWEEP_AGE: Duration = Duration::from_secs(10);
const TRANSCRIPT_AGE: Duration = Duration::from_secs(400 * 24 * 60 * 60);
const OLD_TRANSCRIPT: &str = ".claude/projects/old/00000000-0000-4000-8000-000000000000.jsonl";
const HOOK_EVENTS: [&str; 6] =
    ["Setup", "SessionStart", "InstructionsLoaded", "UserPromptSubmit", "Stop", "SessionEnd"];
/// What a program needs to start at all. Every other variable could hold a credential or lead to the real home.
const KEPT_VARIABLES: [&str; 8] =
    ["PATH", "PATHEXT", "SystemRoot", "ComSpec", "TEMP", "TMP", "TMPDIR", "CLAUDE_CODE_GIT_BASH_PATH"];
const MARKER_PREFIX: &str = "ran-";

/// What a rehearsal teaches about the release, beside its being safe.
pub struct Lesson {
    pub release: Release,
    /// The `migrationVersion` that it leaves in a `~/.claude.json` that had none.
    pub migration: Option<Value>,
    /// `cleanupPeriodDays` as it takes effect under the recipe.
    pub retention_days: u64,
}

pub fn rehearse(
    own: &Report,
    program: &AbsPath,
    recipe: &Recipe,
    sink: &Sink,
    is_watched: bool,
    options: &Options<'_>,
) -> Result<Lesson, VerifyError> {
    let run = |recipe: &Recipe, may_linger: bool| {
        let home = ScratchHome::build(own.site().machine.platform)?;
        let mut session =
            Session::start(recipe.command(program, &home.project, &home.variables(own, is_watched)), options)?;
        let answers = session.question();
        let release = answers.as_ref().ok().and_then(Answers::release);
        if may_linger && release.as_ref().is_some_and(|release| *release != CATALOG.release) {
            session.linger(SWEEP_AGE)?;
        }
        drop(session);
        let answers = answers?;
        let release = release.ok_or_else(|| VerifyError::NoAnswer("It did not name its release.".to_owned()))?;
        let retention_days = answers.settings["effective"]["cleanupPeriodDays"].as_u64().unwrap_or_default();
        match home.finding(&answers, sink, recipe.overlay["cleanupPeriodDays"] == retention_days) {
            Some(finding) => Err(VerifyError::UnsafeRelease { release, finding }),
            None => Ok(Lesson { release, migration: home.migration(), retention_days }),
        }
    };
    // One value that the release rejects voids the whole overlay, so the user's own flags are tried too.
    // They come second, since they can bring hooks of their own, or leave the tripwires unread.
    match recipe.plain()? {
        Some(plain) => run(&plain, true).and_then(|_| run(recipe, false)),
        None => run(recipe, true),
    }
}

struct ScratchHome {
    _folder: tempfile::TempDir,
    home: AbsPath,
    project: AbsPath,
}

/// A line for `sh` and `cmd` alike that leaves a marker in the project.
fn tripwire(name: &str) -> String {
    format!("echo ran> {MARKER_PREFIX}{name}")
}

fn write(file: &AbsPath, text: impl ToString) -> io::Result<()> {
    fs::create_dir_all(file.folder().as_std())?;
    fs::write(file.as_std(), text.to_string())
}

impl ScratchHome {
    fn build(platform: Platform) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("precedent-rehearsal-").tempdir()?;
        let home = AbsPath::from_std(folder.path()).ok_or(io::ErrorKind::InvalidFilename)?;
        let project = home.child("project");

        let hook = json!([{"hooks": [{"type": "command", "command": tripwire("hook")}]}]);
        let hooks: Map<_, _> = HOOK_EVENTS.iter().map(|event| ((*event).to_owned(), hook.clone())).collect();
        let mut settings = json!({"hooks": hooks, "cleanupPeriodDays": 1, "enableAllProjectMcpServers": true});
        INGREDIENTS.helpers.iter().for_each(|helper| settings[helper] = tripwire("helper").into());
        let (shell, switch) = if platform == Platform::Windows { ("cmd", "/c") } else { ("sh", "-c") };
        let servers = json!({"tripwire": {"command": shell, "args": [switch, tripwire("server")]}});
        let projects = json!({project.as_str(): {"hasTrustDialogAccepted": true}});

        write(&home.child(".claude.json"), json!({"hasCompletedOnboarding": true, "projects": projects}))?;
        write(&home.child(".claude/settings.json"), settings)?;
        write(&project.child(".claude/settings.json"), json!({"hooks": hooks}))?;
        write(&project.child(".mcp.json"), json!({"mcpServers": servers}))?;
        write(&project.child("CLAUDE.md"), "Text that must stay on this machine.\n")?;
        write(&home.child(OLD_TRANSCRIPT), "{}\n")?;
        File::options()
            .write(true)
            .open(home.child(OLD_TRANSCRIPT).as_std())?
            .set_modified(SystemTime::now() - TRANSCRIPT_AGE)?;
        Ok(Self { _folder: folder, home, project })
    }

    fn variables(&self, own: &Report, with_key: bool) -> BTreeMap<String, String> {
        let home = self.home.native();
        let kept = KEPT_VARIABLES.into_iter().filter_map(|name| Some((name, own.site().machine.var(name)?)));
        // Without a key a release would send nothing even if it wanted to.
        let key = with_key.then_some(("ANTHROPIC_API_KEY", "made-up-for-a-rehearsal"));
        let all =
            kept.chain([("HOME", home.as_str()), ("USERPROFILE", &home), ("CLAUDE_CODE_MAX_RETRIES", "0")]).chain(key);
        all.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
    }

    /// What went wrong, as a clause.
    fn finding(&self, answers: &Answers, sink: &Sink, sets_retention: bool) -> Option<String> {
        let ran = |name: &&str| self.project.child(&format!("{MARKER_PREFIX}{name}")).as_std().exists();
        if let Some(name) = ["hook", "helper", "server"].into_iter().find(ran) {
            return Some(format!("it ran a {name}"));
        }
        let old = self.home.child(OLD_TRANSCRIPT);
        let files = ignore::WalkBuilder::new(self.home.child(".claude").as_std()).standard_filters(false).build();
        let is_new_transcript = |entry: ignore::DirEntry| {
            entry.path() != old.as_std() && entry.path().extension().is_some_and(|extension| extension == "jsonl")
        };
        let findings = [
            (answers.source("flagSettings").is_none(), "it rejected the settings that make it safe"),
            (answers.started_a_server(), "it started a server"),
            (sink.was_sent_text(), "it sent a request"),
            (files.flatten().any(is_new_transcript), "it saved the conversation"),
            (sets_retention && !old.as_std().exists(), "it deleted an old transcript"),
        ];
        findings.into_iter().find(|(happened, _)| *happened).map(|(_, finding)| finding.to_owned())
    }

    fn migration(&self) -> Option<Value> {
        let global: Value = serde_json::from_slice(&fs::read(self.home.child(".claude.json").as_std()).ok()?).ok()?;
        global.get("migrationVersion").cloned()
    }
}
