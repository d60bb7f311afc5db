//! The launches of Claude Code that this user has running, each with its real folder, flags, variables and release.

mod edits;
mod processes;
mod session;

use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use ts_rs::TS;

pub use edits::LateEdit;

use crate::launch::{Flags, Launch};
use crate::machine::{Machine, release_of};
use crate::path::AbsPath;
use crate::release::Release;
use crate::secrets::mask_text;
use crate::wording::shortened;
use crate::{Report, resolve};
use processes::Process;
use session::Session;

/// The system gives a start in whole seconds, counted from a boot time in whole seconds, so up to this much early.
const START_ROUNDING: SignedDuration = SignedDuration::from_secs(2);
/// A prompt or inline JSON can be very long.
const MAX_SHOWN_ARGUMENT: usize = 120;

#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Running {
    pub pid: u32,
    /// Absent if the system does not reveal it. Such a launch cannot be inspected.
    pub folder: Option<AbsPath>,
    /// As they may be shown: masked and cut short.
    pub arguments: Vec<String>,
    pub terminal: bool,
    pub release: Option<Release>,
    #[ts(type = "string")]
    pub started: Timestamp,
    /// One sentence for each thing that the system does not reveal, with what is assumed instead.
    pub unknowns: Vec<String>,
    pub late_edits: Vec<LateEdit>,
    /// Never serialised: it holds the launch's variables.
    #[serde(skip)]
    view: Option<(Machine, Launch)>,
}

#[derive(Debug, thiserror::Error)]
pub enum Uninspectable {
    #[error("Process {0} is not a running Claude Code launch of yours.")]
    NotRunning(u32),
    #[error("The system does not reveal the folder of process {0}, so it cannot be inspected.")]
    FolderHidden(u32),
    #[error("The system does not reveal its processes: {0}.")]
    ProcessesHidden(#[from] sysinfo::Error),
}

impl Uninspectable {
    /// A stable name, for scripts and for the window.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotRunning(_) => "not-running",
            Self::FolderHidden(_) => "folder-hidden",
            Self::ProcessesHidden(_) => "processes-hidden",
        }
    }
}

/// Oldest first. `machine` must be the real one.
pub fn list(machine: &Machine) -> Result<Vec<Running>, Uninspectable> {
    let mut launches: Vec<_> =
        processes::own(None)?.into_iter().filter_map(|process| Running::of(machine, process)).collect();
    launches.sort_by_key(|running| (running.started, running.pid));
    Ok(launches)
}

pub fn find(machine: &Machine, pid: u32) -> Result<Running, Uninspectable> {
    let process = processes::own(Some(pid))?.pop();
    process.and_then(|process| Running::of(machine, process)).ok_or(Uninspectable::NotRunning(pid))
}

impl Running {
    /// What to `resolve` to see what this launch sees, with the files as they are now.
    pub fn machine_and_launch(&self) -> Result<(Machine, Launch), Uninspectable> {
        let (machine, launch) = self.view.as_ref().ok_or(Uninspectable::FolderHidden(self.pid))?;
        Ok((machine.fresh(), launch.clone()))
    }

    fn of(own: &Machine, process: Process) -> Option<Self> {
        if !process.is_claude_code(own) {
            return None;
        }
        let machine = own.fresh().with_environment(process.variables.as_ref().unwrap_or(own.env()).clone());
        let arguments = process.arguments.clone().unwrap_or_default();
        let report = |folder: &AbsPath| -> Report { resolve(&machine, &Launch::new(folder.clone(), &arguments)) };
        let config_folder = report(process.folder.as_ref().unwrap_or(&machine.home)).settings.config_folder;
        let session = Session::of(&machine, &config_folder, &process);
        // A launch has no record while a start-up dialog waits.
        if session.is_none() && !process.could_be_a_launch() {
            return None;
        }
        let started = session.as_ref().map_or(process.started + START_ROUNDING, |session| session.started_at);
        let (recorded_folder, recorded_release) = session.map(|session| (session.cwd, session.version)).unzip();
        let release = recorded_release.or_else(|| release_of(&machine, process.program.as_ref()?));
        let folder = recorded_folder.as_deref().and_then(AbsPath::parse).or(process.folder);
        let launch = folder.as_ref().map(|folder| Launch {
            release: release.clone(),
            ..Launch::new(machine.as_the_shell_names(folder), &arguments)
        });
        let unknowns = [
            (folder.is_none(), "The system does not reveal its folder."),
            (process.arguments.is_none(), "The system does not reveal its flags, so none are assumed."),
            (process.variables.is_none(), "The system does not reveal its variables, so Precedent's own are assumed."),
            (release.is_none(), "Its release cannot be told, so the installed one is assumed."),
        ];
        Some(Self {
            pid: process.pid,
            folder,
            arguments: arguments.iter().map(|argument| shortened(&mask_text(argument), MAX_SHOWN_ARGUMENT)).collect(),
            terminal: !Flags::parse(&arguments).has("--print"),
            release,
            started,
            unknowns: unknowns.iter().filter(|(holds, _)| *holds).map(|(_, text)| (*text).to_owned()).collect(),
            late_edits: launch.iter().flat_map(|launch| edits::since(&resolve(&machine, launch), started)).collect(),
            view: launch.map(|launch| (machine, launch)),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::sync::Arc;

    use super::*;
    use crate::machine::{Memory, Platform, Stored};

    const RECORD: &str = r#"{"cwd": "/srv/repo", "version": "2.1.310", "startedAt": 1000500}"#;

    fn path(text: &str) -> AbsPath {
        AbsPath::parse(text).unwrap()
    }

    fn running(files: &[(&str, &str)], process: Process) -> Option<Running> {
        let mut memory = Memory::default();
        files.iter().for_each(|(name, text)| memory.insert(path(name), Stored::file(*text)));
        Running::of(&Machine::new(Platform::Macos, path("/home"), BTreeMap::new(), Arc::new(memory)), process)
    }

    /// All that is left when a system reveals nothing but a name and a start.
    fn hidden(started_second: i64) -> Process {
        let started = Timestamp::from_second(started_second).unwrap();
        Process { pid: 7, name: "claude".into(), started, ..Process::default() }
    }

    #[test]
    fn what_the_system_hides_is_said() {
        let running = running(&[], hidden(1000)).unwrap();
        assert_eq!(running.unknowns.len(), 4);
        assert!(matches!(running.machine_and_launch(), Err(Uninspectable::FolderHidden(7))));
    }

    #[test]
    fn the_session_record_counts_unless_an_earlier_process_left_it() {
        let files = [("/home/.claude/sessions/7.json", RECORD)];
        let (_, launch) = running(&files, hidden(1000)).unwrap().machine_and_launch().unwrap();
        assert_eq!((launch.folder, launch.release), (path("/srv/repo"), "2.1.310".parse().ok()));
        assert_eq!(running(&files, hidden(2000)).unwrap().release, None);
    }

    #[test]
    fn subcommands_children_and_the_desktop_app_are_no_launches() {
        let with = |argument: &str| Process { arguments: Some(vec![argument.into()]), ..hidden(0) };
        assert!(running(&[], with("fix the build")).is_some());
        assert!(running(&[], with("mcp")).is_none());
        assert!(running(&[], Process { is_started_by_itself: true, ..hidden(0) }).is_none());
        let app = Process { program: Some(path("/app/claude.exe")), ..hidden(0) };
        assert!(running(&[("/app/resources/app.asar", "")], app).is_none());
    }
}
