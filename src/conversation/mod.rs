//! Tool calls made one after another, each judged after what the earlier ones left behind.

mod validation;
mod workbench;

use std::borrow::Cow;

use crate::collections::{HashSet, IndexSet};
use crate::instructions::{AtLaunch, File, Session};
use crate::path::AbsPath;
use crate::permissions::{Call, Decision, Judge, Mode, Permissions};
use workbench::Workbench;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The tool refuses its input, so no permission is sought.
    Invalid,
    Decided(Decision),
}

pub struct Conversation<'a> {
    at_start: &'a Judge<'a>,
    instructions: Session<'a>,
    /// A skill can add rules, and `EnterPlanMode` changes the mode.
    permissions: Cow<'a, Permissions>,
    /// Where the shell can be, the likeliest first.
    folders: IndexSet<AbsPath>,
    made_folders: HashSet<AbsPath>,
    has_run_a_command: bool,
    workbench: Workbench,
}

impl<'a> Conversation<'a> {
    pub fn new(judge: &'a Judge<'a>, launch: &'a AtLaunch) -> Self {
        Self {
            at_start: judge,
            instructions: Session::new(judge, launch),
            permissions: Cow::Borrowed(judge.permissions),
            folders: IndexSet::from_iter([judge.folder.clone()]),
            made_folders: HashSet::default(),
            has_run_a_command: false,
            workbench: Workbench::default(),
        }
    }

    /// Makes a call, and declines if it asks. Returns the instruction files that it attaches too.
    pub fn make(&mut self, call: &Call, decide: impl Fn(&Judge<'_>) -> Decision) -> (Outcome, Vec<File>) {
        let outcome_in = |folder: &AbsPath| {
            let judge = Judge { permissions: &self.permissions, ..self.judge_in(folder) };
            validation::before_permission(&judge, &self.workbench, call)
                .unwrap_or_else(|| Outcome::Decided(decide(&judge)))
        };
        let agreed = |one, other| if one == other { one } else { Outcome::Decided(Decision::Unknown) };
        let outcome = self.folders.iter().map(outcome_in).reduce(agreed).unwrap_or(Outcome::Decided(Decision::Unknown));
        match outcome {
            Outcome::Decided(Decision::Allow) => return (outcome, self.carry_out(call)),
            Outcome::Decided(Decision::Unknown) => {
                let if_it_ran = self.folders_after(call);
                self.folders.extend(if_it_ran);
            }
            _ => {}
        }
        (outcome, Vec::new())
    }

    /// Lets a call go ahead, and returns the instruction files that it attaches.
    pub fn carry_out(&mut self, call: &Call) -> Vec<File> {
        let judge = self.judge_in(&self.folders[0]);
        let opened = self.workbench.open(&judge, call);
        self.folders = self.folders_after(call);
        match call.tool.as_str() {
            "Bash" => self.has_run_a_command = true,
            "EnterPlanMode" => self.permissions.to_mut().mode = Mode::Plan,
            "Skill" => {
                for rule in judge.skill(call.subject()).into_iter().flat_map(|skill| skill.grants) {
                    self.permissions.to_mut().grant(judge.settings, rule);
                }
            }
            _ => {}
        }
        let Some(file) = opened else { return Vec::new() };
        // A snapshot holds no source files, so there any file is taken to exist.
        let machine = &judge.settings.site.machine;
        let was_read = call.tool == "Read" && (machine.snapshot.is_some() || self.workbench.exists(machine, &file));
        self.instructions.attach(&file, was_read)
    }

    fn judge_in(&self, folder: &AbsPath) -> Judge<'a> {
        Judge { folder: folder.clone(), has_run_a_command: self.has_run_a_command, ..self.at_start.clone() }
    }

    fn folders_after(&mut self, call: &Call) -> IndexSet<AbsPath> {
        if call.tool != "Bash" || call.input["run_in_background"] == true {
            return self.folders.clone();
        }
        self.made_folders.extend(self.workbench.folders());
        let judges: Vec<_> = self.folders.iter().map(|folder| self.judge_in(folder)).collect();
        judges.iter().flat_map(|judge| judge.folders_after(call.subject(), &mut self.made_folders)).collect()
    }
}
