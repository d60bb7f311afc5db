//! `resolve`: everything that can be said about one launch on one machine.

mod effects;
mod facts;
mod overview;
mod why;

use std::sync::OnceLock;

pub use effects::{Direction, Effect, diff};
pub use facts::facts;
pub use overview::{Overview, SourceRow};

use crate::launch::Launch;
use crate::machine::Machine;
use crate::permissions::Permissions;
use crate::problem::{Code, Problem};
use crate::settings::Settings;
use crate::site::Site;
use crate::{hooks, permissions};

/// Settings and permissions are resolved at once; the other sections on first use.
pub struct Report {
    pub settings: Settings,
    pub permissions: Permissions,
    settings_problems: OnceLock<Vec<Problem>>,
    problems: OnceLock<Vec<Problem>>,
}

/// Reads only through `machine`, writes nothing, runs nothing, and never fails: bad input becomes a problem.
pub fn resolve(machine: &Machine, launch: &Launch) -> Report {
    let mut settings = Settings::resolve(Site::new(machine, launch), &[permissions::screen, hooks::screen]);
    settings.apply_model(None);
    let permissions = Permissions::resolve(&mut settings);
    Report { settings, permissions, settings_problems: OnceLock::new(), problems: OnceLock::new() }
}

fn sorted(mut problems: Vec<Problem>) -> Vec<Problem> {
    problems.sort_by_key(|problem| {
        (problem.severity, problem.code != Code::LaunchRefused, problem.place.file.clone(), problem.place.line)
    });
    problems
}

impl Report {
    pub fn site(&self) -> &Site {
        &self.settings.site
    }

    /// The same report with secrets shown in its values.
    pub fn revealing(mut self) -> Self {
        self.settings.site.reveal = true;
        self
    }

    /// The problems that can be found without walking the project's tree.
    pub fn settings_problems(&self) -> &[Problem] {
        self.settings_problems.get_or_init(|| sorted([self.settings.refusals(), self.settings.problems()].concat()))
    }

    /// Every problem, gravest first.
    pub fn problems(&self) -> &[Problem] {
        self.problems.get_or_init(|| self.settings_problems().to_vec())
    }

    pub fn refusal(&self) -> Option<&Problem> {
        self.settings_problems().first().filter(|problem| problem.code == Code::LaunchRefused)
    }
}
