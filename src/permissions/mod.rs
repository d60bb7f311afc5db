//! Permission rules, the starting mode and the working directories.

mod directories;
mod mode;
mod rules;
mod syntax;

pub use mode::Mode;
pub use rules::Rule;
pub use syntax::{Behavior, Spec, screen};

use crate::path::AbsPath;
use crate::settings::Settings;

pub struct Permissions {
    /// Every rule that was written, in force or not.
    pub rules: Vec<Rule>,
    pub mode: Mode,
    /// The working directories beside the launch folder.
    pub directories: Vec<AbsPath>,
}

impl Permissions {
    /// Also marks in `settings` the entries that trust, a lock or the mode holds back.
    pub fn resolve(settings: &mut Settings) -> Self {
        let mode = mode::decide(settings);
        rules::hold_back(settings, mode);
        let directories = directories::resolve(settings);
        Self { rules: rules::pool(settings, mode), mode, directories }
    }

    pub fn in_force(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(|rule| rule.verdict.acts())
    }
}
