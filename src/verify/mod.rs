//! Starts the user's own Claude Code, asks it what it loaded, and compares that with the prediction.
//!
//! This is the only part of Precedent that runs another program, and it does so only when asked. Before the real
//! launch, `hazards` rules out what files can show, and `rehearsal` tries the same recipe on a scratch home.

mod answers;
mod comparison;
mod error;
mod hazards;
mod leftovers;
mod recipe;
mod rehearsal;
mod session;
mod sink;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::Serialize;
use ts_rs::TS;

pub use comparison::{Difference, Verification};
pub use error::VerifyError;
pub use hazards::Caution;

use crate::launch::Launch;
use crate::machine::{Machine, installed_command};
use crate::path::AbsPath;
use crate::settings::MAX_SETTINGS_BYTES;
use crate::{Report, resolve};
use recipe::Recipe;
use session::Session;
use sink::Sink;

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Rehearsing,
    Asking,
}

impl Stage {
    pub fn text(self) -> &'static str {
        match self {
            Self::Rehearsing => "Trying Claude Code on a scratch home…",
            Self::Asking => "Asking Claude Code what it loads…",
        }
    }
}

pub struct Options<'a> {
    /// The ids of the cautions that the user has agreed to.
    pub accepted: &'a [String],
    /// For each start of Claude Code.
    pub time_limit: Duration,
    /// Set it from another thread to stop.
    pub cancel: &'a AtomicBool,
    pub progress: &'a dyn Fn(Stage),
}

/// What would run that Precedent cannot switch off, to be shown before `verify`. It starts nothing.
pub fn cautions(machine: &Machine, launch: &Launch) -> Result<Vec<Caution>, VerifyError> {
    Ok(Preparation::new(machine, launch)?.cautions)
}

/// `machine` must be the real one. It blocks for a second or two, and for ten more on a release that is new to it.
pub fn verify(machine: &Machine, launch: &Launch, options: &Options<'_>) -> Result<Verification, VerifyError> {
    let Preparation { own, program, sink, recipe, cautions } = Preparation::new(machine, launch)?;
    if cautions.iter().any(|caution| !options.accepted.contains(&caution.id)) {
        return Err(VerifyError::NeedsConsent(cautions));
    }
    (options.progress)(Stage::Rehearsing);
    let is_watched = hazards::traffic_is_watched(&recipe.predict(&own, own.site().release.clone()), &recipe);
    let lesson = rehearsal::rehearse(&own, &program, &recipe, &sink, is_watched, options)?;
    let predicted = recipe.predict(&own, lesson.release.clone());
    hazards::refuse_unwatched_traffic(&predicted, &recipe)?;
    hazards::refuse_pending_migration(&own, lesson.migration.as_ref())?;
    hazards::refuse_expired_transcripts(&own, lesson.retention_days)?;

    (options.progress)(Stage::Asking);
    let before = settings_bytes(&own);
    let site = own.site();
    let command = recipe.command(&program, &site.launch.folder, site.machine.env());
    let answers = Session::start(command, options)?.question()?;
    if let Some(((file, _), _)) = before.iter().zip(settings_bytes(&own)).find(|(before, after)| *before != after) {
        return Err(VerifyError::SettingsChanged(site.label(file)));
    }
    Ok(comparison::compare(&own, &predicted, &recipe, &answers, program))
}

struct Preparation {
    /// The launch as the user would start it.
    own: Report,
    program: AbsPath,
    sink: Sink,
    recipe: Recipe,
    cautions: Vec<Caution>,
}

impl Preparation {
    fn new(machine: &Machine, launch: &Launch) -> Result<Self, VerifyError> {
        // Only trust that was really given counts, and the release is the program's own.
        let own = resolve(&machine.fresh(), &Launch { assume_trust: false, release: None, ..launch.clone() });
        hazards::refuse_unfit_launch(&own)?;
        let program = installed_command(machine).ok_or(VerifyError::NotInstalled)?;
        let sink = Sink::open()?;
        let recipe = Recipe::new(&own, &sink.url())?;
        let cautions = hazards::cautions(&recipe.predict(&own, own.site().release.clone()), &recipe)?;
        Ok(Self { own, program, sink, recipe, cautions })
    }
}

fn settings_bytes(report: &Report) -> Vec<(AbsPath, Option<Vec<u8>>)> {
    let machine = report.site().machine.fresh();
    let paths = report.settings.files().filter_map(|file| file.path());
    paths.map(|path| (path.clone(), machine.read(path, MAX_SETTINGS_BYTES).ok())).collect()
}
