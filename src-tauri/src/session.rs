//! What the window has open: one launch, and its report as of one moment.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::SystemTime;

use precedent::launch::Launch;
use precedent::machine::Machine;
use precedent::path::AbsPath;
use precedent::running::{self, Running, Uninspectable};
use precedent::site::Site;
use precedent::snapshot::Snapshot;
use precedent::wording::count;
use precedent::{Report, resolve};

use crate::desk::Desk;
use crate::failure::Failure;
use crate::job::Jobs;
use crate::launch_form::{LaunchChange, LaunchForm, OpenSnapshot};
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

    /// A path of the window's own machine, from `~` where it lies below that.
    pub fn label(&self, path: &AbsPath) -> String {
        match path.below(&self.own_machine.home) {
            Some("") => "~".to_owned(),
            Some(inside) => format!("~/{inside}"),
            None => path.native(),
        }
    }

    /// A folder of the window's own machine as it was typed: absolute, from `~`, or from the folder that is open.
    pub fn find_folder(&self, typed: &str) -> Result<AbsPath, Failure> {
        let site = Site::new(&self.own_machine.fresh(), &Launch::new::<&str>(self.form.folder.clone(), &[]));
        let folder = Some(site.expand(typed)).filter(|folder| site.machine.is_folder(folder));
        folder.ok_or_else(|| Failure::new("no-folder", format!("`{typed}` is not a folder.")))
    }

    /// For what acts on this machine's real files and programs.
    pub fn refuse_snapshot(&self) -> Result<(), Failure> {
        let refusal = || Failure::new("read-only", "This is a snapshot of a machine, so its files are not here.");
        self.form.snapshot.as_ref().map_or(Ok(()), |_| Err(refusal()))
    }

    /// A second report, with secrets shown. It is never kept.
    pub fn revealing(&self) -> Report {
        resolve(self.machine(), &self.report().site().launch).revealing()
    }
}

pub struct Session {
    current: Mutex<Arc<Resolution>>,
    pub desk: Mutex<Option<Desk>>,
    /// What was last dropped on the window, until the page has it opened.
    pub dropped: Mutex<Option<AbsPath>>,
    /// What the page has staged or typed, and not applied.
    pub unapplied_edits: AtomicUsize,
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
        let (desk, dropped, unapplied_edits, plans, jobs) = Default::default();
        Self { current, desk, dropped, unapplied_edits, plans, jobs, preferences }
    }

    pub fn current(&self) -> Arc<Resolution> {
        lock(&self.current).clone()
    }

    pub fn refresh(&self) {
        let mut current = lock(&self.current);
        *current = Resolution::new(&current.own_machine, current.form.clone());
    }

    pub fn open_snapshot(&self, file: &AbsPath) -> Result<(), Failure> {
        let mut current = lock(&self.current);
        let opened = Snapshot::open(&current.own_machine.fresh(), file);
        let (machine, launch) = opened.map_err(|error| Failure::new("bad-snapshot", error))?;
        let snapshot = OpenSnapshot { name: file.name().to_owned(), machine, launch };
        *current = Resolution::new(&current.own_machine, current.form.clone().showing(snapshot));
        Ok(())
    }

    pub fn open_draft(&self, desk: Desk) -> Result<(), Failure> {
        let mut open = lock(&self.desk);
        if open.as_ref().is_some_and(Desk::has_unsaved_text) {
            return Err(Failure::new("unsaved", "The draft that is open has edits. Save, export or close it first."));
        }
        *open = Some(desk);
        Ok(())
    }

    /// What closing would lose, as a sentence.
    pub fn unsaved_work(&self) -> Option<String> {
        let edits = self.unapplied_edits.load(Ordering::Relaxed);
        let edits = (edits > 0).then(|| format!("{} that you have not applied", count(edits, "edit")));
        let draft = lock(&self.desk).as_ref().is_some_and(Desk::has_unsaved_text);
        let lost: Vec<_> = edits.into_iter().chain(draft.then(|| "the unsaved policy draft".to_owned())).collect();
        (!lost.is_empty()).then(|| format!("Closing discards {}.", lost.join(", and ")))
    }

    pub fn with_desk<T>(&self, work: impl FnOnce(&mut Desk) -> Result<T, Failure>) -> Result<T, Failure> {
        work(lock(&self.desk).as_mut().ok_or_else(|| Failure::new("no-draft", "No draft is open."))?)
    }

    /// A copy, so that long work on it holds no lock.
    pub fn desk(&self, now: &Resolution) -> Result<Desk, Failure> {
        self.with_desk(|desk| {
            desk.follow_file(&now.own_machine);
            Ok(desk.clone())
        })
    }

    /// The editors and the inspector work on the launch's report or, `on_draft`, on the policy draft's.
    pub fn with_report<T>(
        &self,
        now: &Resolution,
        on_draft: bool,
        work: impl FnOnce(&Report) -> T,
    ) -> Result<T, Failure> {
        Ok(if on_draft { work(&self.desk(now)?.report(now)) } else { work(now.report()) })
    }

    pub fn change_launch(&self, change: LaunchChange) -> Result<(), Failure> {
        let mut current = lock(&self.current);
        let form = current.form.clone().changed(change, |typed| current.find_folder(typed))?;
        if form.folder != current.form.folder {
            self.preferences.remember_folder(&form.folder);
        }
        *current = Resolution::new(&current.own_machine, form);
        Ok(())
    }
}
