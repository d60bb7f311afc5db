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
        for file in self.files() {
            let skipped = file.skipped.as_ref().map(|verdict| {
                format!(
                    "This managed source is skipped, but for the few keys that count from every source. {}",
                    verdict.reason
                )
            });
            problems.extend(
                skipped.map(|message| Problem::new(Code::SourceSkipped, file.place(&self.site, None), message)),
            );
        }
        if super::managed::is_wsl(&self.site) && self.site.machine.os_policy.hklm.is_none() {
            let message = "WSL can inherit a policy from the Windows registry, which cannot be read from here without running a program.";
            problems.push(Problem::new(Code::CannotTell, Place::named("HKLM"), message));
        }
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
