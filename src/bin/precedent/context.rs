//! What every command starts from, and how one ends.

use std::path::PathBuf;

use precedent::edit::{Refusal, WriteError, data_folder};
use precedent::launch::{Flags, Launch};
use precedent::machine::Machine;
use precedent::path::AbsPath;
use precedent::running::{self, Running, Uninspectable};
use precedent::snapshot::Snapshot;
use precedent::{Report, resolve};

use crate::arguments::Arguments;

pub enum Outcome {
    Done,
    /// Problems were found, or there is no answer.
    Found,
}

pub struct Failure {
    pub status: u8,
    pub code: &'static str,
    pub message: String,
    /// What to type instead.
    pub hint: Option<&'static str>,
}

impl Failure {
    pub fn wrong_call(message: impl ToString) -> Self {
        Self { status: 2, code: "wrong-call", message: message.to_string(), hint: None }
    }

    pub fn refused(code: &'static str, message: impl ToString) -> Self {
        Self { status: 1, code, message: message.to_string(), hint: None }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let hint = match &refusal {
            Refusal::WouldReplace { .. } => Some("Use `add`, or `--replace`."),
            Refusal::UnknownKey { meant: None, .. } => Some("`--force` writes it anyway."),
            Refusal::SeveralHolders { .. } => Some("Use `--scope`."),
            Refusal::BrokenFile { repair: Some(_), .. } => Some("`--repair` does both in one plan."),
            _ => None,
        };
        Self { hint, ..Self::refused(refusal.code(), refusal) }
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        let hint = matches!(error, WriteError::UnconfirmedLink { .. }).then_some("`--follow-link` writes it.");
        Self { hint, ..Self::refused(error.code(), error) }
    }
}

impl From<Uninspectable> for Failure {
    fn from(error: Uninspectable) -> Self {
        let hint = matches!(error, Uninspectable::NotRunning(_)).then_some("`precedent running` lists them.");
        Self { hint, ..Self::refused(error.code(), error) }
    }
}

pub struct Context {
    pub machine: Machine,
    pub launch: Launch,
    /// The machine that this runs on, which `machine` is not when it comes from a snapshot.
    pub local: Machine,
    /// The launch that `--pid` names.
    pub running: Option<Running>,
    reveal: bool,
}

impl Context {
    pub fn new(arguments: Arguments) -> Result<Self, Failure> {
        let machine = Machine::real().ok_or_else(|| Failure::wrong_call("There is no home folder. Set HOME."))?;
        let running = arguments.pid.map(|pid| running::find(&machine, pid)).transpose()?;
        let local = machine.clone();
        let (machine, launch) = match (&running, &arguments.snapshot) {
            (Some(running), _) => running.machine_and_launch()?,
            (None, Some(file)) => {
                let (machine, mut launch) = Snapshot::open(&local, &absolute(file)?)
                    .map_err(|error| Failure::refused("bad-snapshot", error))?;
                launch.folder = arguments
                    .folder
                    .map_or(launch.folder.clone(), |folder| launch.folder.join(&folder.to_string_lossy()));
                launch.flags = if arguments.claude_flags.is_empty() {
                    launch.flags
                } else {
                    Flags::parse(&arguments.claude_flags)
                };
                (machine, launch)
            }
            (None, None) => {
                let folder = launch_folder(&machine, arguments.folder)?;
                (machine, Launch::new(folder, &arguments.claude_flags))
            }
        };
        let release = arguments.claude_version.or(launch.release);
        let launch = Launch { release, assume_trust: arguments.assume_trust, ..launch };
        Ok(Self { machine, launch, local, running, reveal: arguments.reveal })
    }

    /// The report lives until the process ends, which saves taking it apart.
    pub fn report(&self) -> &'static Report {
        let report = resolve(&self.machine, &self.launch);
        Box::leak(Box::new(if self.reveal { report.revealing() } else { report }))
    }

    /// The repository alone, as anybody who trusts it gets it.
    pub fn repository_report(&self) -> &'static Report {
        Box::leak(Box::new(resolve(
            &self.machine.without_user_or_policy(),
            &Launch { assume_trust: true, ..self.launch.clone() },
        )))
    }

    pub fn data_folder(&self) -> Result<AbsPath, Failure> {
        data_folder()
            .ok_or_else(|| Failure::refused("io", "There is no folder for the history. Set PRECEDENT_DATA_DIR."))
    }
}

pub fn absolute(path: &std::path::Path) -> Result<AbsPath, Failure> {
    AbsPath::from_std(path).ok_or_else(|| Failure::wrong_call(format!("`{}` is not a path.", path.display())))
}

fn launch_folder(machine: &Machine, named: Option<PathBuf>) -> Result<AbsPath, Failure> {
    let path = named.as_deref().unwrap_or(".".as_ref());
    let folder = AbsPath::from_std(path).filter(|folder| machine.is_folder(folder));
    let folder = folder.ok_or_else(|| Failure::wrong_call(format!("`{}` is not a folder.", path.display())))?;
    Ok(if named.is_some() { folder } else { machine.as_the_shell_names(&folder) })
}
