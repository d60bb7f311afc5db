//! What the window has open: one launch, and its report as of one moment.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::SystemTime;

use precedent::machine::Machine;
use precedent::running::{self, Running, Uninspectable};
use precedent::{Report, resolve};

use crate::failure::Failure;
use crate::job::Jobs;
use crate::launch_form::{LaunchChange, LaunchForm};
use crate::plans::Plans;
use crate::preferences::Preferences;

/// One command that panics must not take the others with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A launch on the machine as it is at one moment. It is replaced, never updated.
pub struct Resolution {
    /// The machine that the window itself runs on. The report's may have other variables.
    pub own_machine: Machine,
    pub form: LaunchForm,
    pub began: SystemTime,
    running: OnceLock<Option<Result<Running, Uninspectable>>>,
    report: OnceLock<Report>,
}

impl Resolution {
    fn new(machine: &Machine, form: LaunchForm) -> Arc<Self> {
        let (running, report) = Default::default();
        Arc::new(Self { own_machine: machine.fresh(), form, began: SystemTime::now(), running, report })
    }

    /// The process that is being inspected, or why it no longer can be.
    pub fn running(&self) -> Option<&Result<Running, Uninspectable>> {
        self.running.get_or_init(|| self.form.process.map(|pid| running::find(&self.own_machine, pid))).as_ref()
    }

    pub fn report(&self) -> &Report {
        self.report.get_or_init(|| {
            let inspected = self.running().and_then(|running| running.as_ref().ok()?.machine_and_launch().ok());
            let (machine, launch) = inspected.unwrap_or_else(|| self.form.machine_and_launch(&self.own_machine));
            resolve(&machine, &launch)
        })
    }

    /// The report's machine, with the record of what it has read.
    pub fn machine(&self) -> &Machine {
        &self.report().site().machine
    }

    /// A second report, with secrets shown. It is never kept.
    pub fn revealing(&self) -> Report {
        resolve(self.machine(), &self.report().site().launch).revealing()
    }
}

pub struct Session {
    current: Mutex<Arc<Resolution>>,
    pub plans: Plans,
    pub jobs: Jobs,
    pub preferences: Preferences,
}

impl Session {
    pub fn new(machine: Machine, form: LaunchForm, preferences: Preferences) -> Self {
        if machine.is_folder(&form.folder) {
            preferences.remember_folder(&form.folder);
        }
        let current = Mutex::new(Resolution::new(&machine, form));
        Self { current, plans: Plans::default(), jobs: Jobs::default(), preferences }
    }

    pub fn current(&self) -> Arc<Resolution> {
        lock(&self.current).clone()
    }

    pub fn refresh(&self) {
        let mut current = lock(&self.current);
        *current = Resolution::new(&current.own_machine, current.form.clone());
    }

    pub fn change_launch(&self, change: LaunchChange) -> Result<(), Failure> {
        let mut current = lock(&self.current);
        let find_folder = |typed: &str| {
            let folder = current.report().site().expand(typed);
            current.own_machine.fresh().is_folder(&folder).then_some(folder)
        };
        let form = current.form.clone().changed(change, find_folder)?;
        if form.folder != current.form.folder {
            self.preferences.remember_folder(&form.folder);
        }
        *current = Resolution::new(&current.own_machine, form);
        Ok(())
    }
}
