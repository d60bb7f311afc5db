//! `sessions/PID.json`, which a launch keeps while it runs and leaves behind when it is killed.

use jiff::Timestamp;
use serde::Deserialize;

use super::processes::Process;
use crate::machine::Machine;
use crate::path::AbsPath;
use crate::release::Release;

const MAX_RECORD_BYTES: u64 = 1 << 20;
/// The start time is field 22 of `/proc/PID/stat`, and the fields after the name begin with the third.
const START_AFTER_NAME: usize = 22 - 3;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Session {
    pub cwd: String,
    pub version: Release,
    #[serde(with = "jiff::fmt::serde::timestamp::millisecond::required")]
    pub started_at: Timestamp,
    proc_start: Option<String>,
}

impl Session {
    /// `None` too if the record is that of an earlier process with the same id.
    pub fn of(machine: &Machine, config_folder: &AbsPath, process: &Process) -> Option<Self> {
        let file = config_folder.child(&format!("sessions/{}.json", process.pid));
        let session: Self = serde_json::from_slice(&machine.read(&file, MAX_RECORD_BYTES).ok()?).ok()?;
        let is_current = match (&session.proc_start, start_ticks(machine, process.pid)) {
            (Some(recorded), Some(real)) => *recorded == real,
            _ => session.started_at >= process.started,
        };
        is_current.then_some(session)
    }
}

/// Linux only. Unlike a time of day, it does not move when the clock is set.
fn start_ticks(machine: &Machine, pid: u32) -> Option<String> {
    let stat = machine.read_text(&AbsPath::parse(&format!("/proc/{pid}/stat"))?, MAX_RECORD_BYTES).ok()?;
    Some(stat.rsplit_once(')')?.1.split_whitespace().nth(START_AFTER_NAME)?.to_owned())
}
