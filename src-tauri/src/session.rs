//! What the window has open: one launch, and its report as of one moment.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::SystemTime;

use precedent::machine::Machine;
use precedent::{Report, resolve};

use crate::failure::Failure;
use crate::launch_form::{LaunchChange, LaunchForm};
use crate::plans::Plans;
use crate::preferences::Preferences;

/// One command that panics must not take the others with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A launch on the machine as it is at one moment. It is replaced, never updated.
pub struct Resolution {
    pub machine: Machine,
    pub form: LaunchForm,
    pub began: SystemTime,
    report: OnceLock<Report>,
}

impl Resolution {
    fn new(machine: &Machine, form: LaunchForm) -> Arc<Self> {
        Arc::new(Self { machine: machine.fresh(), form, began: SystemTime::now(), report: OnceLock::new() })
    }

    pub fn report(&self) -> &Report {
        self.report.get_or_init(|| resolve(&self.machine, &self.form.launch()))
    }

    /// A second report, with secrets shown. It is never kept.
    pub fn revealing(&self) -> Report {
        resolve(&self.machine, &self.form.launch()).revealing()
    }
}

pub struct Session {
    current: Mutex<Arc<Resolution>>,
    pub plans: Plans,
    pub preferences: Preferences,
}

impl Session {
    pub fn new(machine: Machine, form: LaunchForm, preferences: Preferences) -> Self {
        if machine.is_folder(&form.folder) {
            preferences.remember_folder(&form.folder);
        }
        Self { current: Mutex::new(Resolution::new(&machine, form)), plans: Plans::default(), preferences }
    }

    pub fn current(&self) -> Arc<Resolution> {
        lock(&self.current).clone()
    }

    pub fn refresh(&self) {
        let mut current = lock(&self.current);
        *current = Resolution::new(&current.machine, current.form.clone());
    }

    pub fn change_launch(&self, change: LaunchChange) -> Result<(), Failure> {
        let mut current = lock(&self.current);
        let find_folder = |typed: &str| {
            let folder = current.report().site().expand(typed);
            current.machine.fresh().is_folder(&folder).then_some(folder)
        };
        let form = current.form.clone().changed(change, find_folder)?;
        if form.folder != current.form.folder {
            self.preferences.remember_folder(&form.folder);
        }
        *current = Resolution::new(&current.machine, form);
        Ok(())
    }
}
