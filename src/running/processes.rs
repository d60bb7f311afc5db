//! This user's processes, as far as the system reveals them.

use std::collections::BTreeMap;

use jiff::Timestamp;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

use crate::launch::is_subcommand;
use crate::machine::Machine;
use crate::path::AbsPath;

const PROGRAM_NAMES: [&str; 2] = ["claude", "claude.exe"];

#[derive(Default)]
pub struct Process {
    pub pid: u32,
    pub name: String,
    pub started: Timestamp,
    pub program: Option<AbsPath>,
    pub folder: Option<AbsPath>,
    /// Without the program's name.
    pub arguments: Option<Vec<String>>,
    pub variables: Option<BTreeMap<String, String>>,
    /// Claude Code runs its own program for some tools, such as its search.
    pub is_started_by_itself: bool,
}

impl Process {
    pub fn is_claude_code(&self, machine: &Machine) -> bool {
        // Claude's desktop app has the same name on Windows.
        let is_desktop_app = |program: &AbsPath| machine.exists(&program.folder().child("resources/app.asar"));
        is_named_so(&self.name, self.program.as_ref()) && !self.program.as_ref().is_some_and(is_desktop_app)
    }

    pub fn could_be_a_launch(&self) -> bool {
        !self.is_started_by_itself && !self.arguments.iter().flatten().next().is_some_and(|first| is_subcommand(first))
    }
}

/// The native installer names the program after its release.
fn is_named_so(name: &str, program: Option<&AbsPath>) -> bool {
    PROGRAM_NAMES.contains(&name)
        || program.is_some_and(|program| program.folder().as_str().ends_with("/claude/versions"))
}

fn program_of(process: &sysinfo::Process) -> Option<AbsPath> {
    AbsPath::from_std(process.exe()?)
}

/// This user's processes that are named like Claude Code; all of them, or the one with that id.
pub fn own(only: Option<u32>) -> Result<Vec<Process>, sysinfo::Error> {
    let mut system = System::new()?;
    let identity =
        ProcessRefreshKind::nothing().without_tasks().with_user(UpdateKind::Always).with_exe(UpdateKind::Always);
    let own_pid = Pid::from_u32(std::process::id());
    let named = only.map(|pid| [Pid::from_u32(pid), own_pid]);
    let wanted = named.as_ref().map_or(ProcessesToUpdate::All, |pids| ProcessesToUpdate::Some(pids));
    system.refresh_processes_specifics(wanted, false, identity);
    let user = system.process(own_pid).and_then(sysinfo::Process::user_id);
    let is_candidate = |process: &&sysinfo::Process| {
        process.user_id() == user
            && process.status() != sysinfo::ProcessStatus::Zombie
            && is_named_so(&process.name().to_string_lossy(), program_of(process).as_ref())
    };
    let pids: Vec<_> = system.processes().values().filter(is_candidate).map(sysinfo::Process::pid).collect();
    // Variables hold secrets, so no other program's are read.
    let details = identity.with_cmd(UpdateKind::Always).with_cwd(UpdateKind::Always).with_environ(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), true, details);
    Ok(pids.iter().filter_map(|pid| system.process(*pid)).map(|process| described(process, &pids)).collect())
}

fn described(process: &sysinfo::Process, namesakes: &[Pid]) -> Process {
    let text = |text: &std::ffi::OsString| text.to_string_lossy().into_owned();
    let pair = |line: String| line.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned()));
    let variables: BTreeMap<_, _> = process.environ().iter().map(text).filter_map(pair).collect();
    Process {
        pid: process.pid().as_u32(),
        name: process.name().to_string_lossy().into_owned(),
        started: Timestamp::from_second(process.start_time().cast_signed()).unwrap_or_default(),
        program: program_of(process),
        folder: process.cwd().and_then(AbsPath::from_std),
        arguments: process.cmd().split_first().map(|(_, rest)| rest.iter().map(text).collect()),
        variables: (!variables.is_empty()).then_some(variables),
        is_started_by_itself: process.parent().is_some_and(|parent| namesakes.contains(&parent)),
    }
}
