//! Ends whatever a launch started.

use std::ffi::OsString;
use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

/// A hook's child outlives its parent and leaves the process group, but it inherits the variables.
pub const MARK_VARIABLE: &str = "PRECEDENT_VERIFY_RUN";

const MAX_SWEEPS: usize = 100;

/// Kills the processes that carry `mark`, and their descendants. One may fork, or take a moment to die, so it looks again.
pub fn end(mark: &str) {
    for _ in (0..MAX_SWEEPS).take_while(|_| sweep(mark)) {
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Whether it found any.
fn sweep(mark: &str) -> bool {
    let Ok(mut system) = System::new() else { return false };
    let variables = ProcessRefreshKind::nothing().without_tasks().with_environ(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, variables);
    let marked = OsString::from(format!("{MARK_VARIABLE}={mark}"));
    let parent = |process: &&Process| {
        system.process(process.parent()?).filter(|parent| parent.start_time() <= process.start_time())
    };
    let own_pid = Pid::from_u32(std::process::id());
    let mut found_any = false;
    for process in system.processes().values() {
        // The bound ends a cycle, which reused ids can form.
        let line = std::iter::successors(Some(process), parent).take(system.processes().len());
        if line.take_while(|process| process.pid() != own_pid).any(|process| process.environ().contains(&marked)) {
            process.kill();
            found_any = true;
        }
    }
    found_any
}
