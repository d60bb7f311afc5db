//! Ends whatever a launch started.

use std::ffi::OsString;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

/// A hook's child outlives its parent and leaves the process group, but it inherits the variables.
pub const MARK_VARIABLE: &str = "PRECEDENT_VERIFY_RUN";

/// Kills the processes that carry `mark`, and their descendants.
pub fn end(mark: &str) {
    let Ok(mut system) = System::new() else { return };
    let variables = ProcessRefreshKind::nothing().without_tasks().with_environ(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, variables);
    let marked = OsString::from(format!("{MARK_VARIABLE}={mark}"));
    let parent = |process: &&Process| {
        system.process(process.parent()?).filter(|parent| parent.start_time() <= process.start_time())
    };
    let own_pid = Pid::from_u32(std::process::id());
    for process in system.processes().values() {
        // The bound ends a cycle, which reused ids can form.
        let line = std::iter::successors(Some(process), parent).take(system.processes().len());
        if line.take_while(|process| process.pid() != own_pid).any(|process| process.environ().contains(&marked)) {
            process.kill();
        }
    }
}
