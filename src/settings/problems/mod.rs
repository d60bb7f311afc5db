//! The problems of the settings files.

mod entries;
mod files;
mod variables;

use super::Settings;
use crate::entry::Place;
use crate::problem::{Code, Problem};

impl Settings {
    /// All but the refusals to start.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems: Vec<_> =
            self.launch_problems.iter().filter(|problem| problem.code != Code::LaunchRefused).cloned().collect();
        problems.extend(self.files().flat_map(|file| self.file_problems(file)));
        problems.extend(self.global_problems());
        problems.extend(self.entry_problems());
        problems.extend(self.unexpanded_variables());
        problems.extend(self.site.flags().unknown.iter().map(|flag| {
            Problem::new(
                Code::UnknownFlag,
                Place::named(flag),
                format!("Precedent does not know `{flag}`, so it assumes that the flag changes nothing."),
            )
        }));
        problems.extend(self.get("policyHelper").map(|node| {
            let message = "The policy helper runs at launch and can replace every managed setting, so files alone do not give the result.";
            Problem::new(Code::CannotTell, self.place(node.origin), message)
        }));
        problems
    }
}
