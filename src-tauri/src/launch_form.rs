//! The launch as the user has set it up in the bar.

use std::collections::BTreeMap;

use precedent::launch::Launch;
use precedent::machine::Machine;
use precedent::path::AbsPath;
use precedent::release::Release;
use precedent::secrets::{MASK, mask_text};
use serde::Deserialize;
use ts_rs::TS;

use crate::failure::Failure;

#[derive(Clone)]
pub struct LaunchForm {
    pub folder: AbsPath,
    flags: Vec<String>,
    release: Option<Release>,
    assume_trust: bool,
    /// Changes to the window's own environment. `None` unsets.
    pub variables: BTreeMap<String, Option<String>>,
    /// A running Claude Code that is shown instead of all the above.
    pub process: Option<u32>,
    /// Likewise another machine. Of the above, only the release counts for it.
    pub snapshot: Option<OpenSnapshot>,
}

#[derive(Clone)]
pub struct OpenSnapshot {
    pub name: String,
    pub machine: Machine,
    pub launch: Launch,
}

/// One control at a time, because the page sees the flags masked and so cannot send the whole launch back.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum LaunchChange {
    /// Absolute, from `~`, or from the folder that is open.
    Folder(String),
    Flags(String),
    Terminal(bool),
    /// With none, the installed release.
    Release(Option<String>),
    AssumeTrust(bool),
    /// With no value, it is unset.
    Variable {
        name: String,
        value: Option<String>,
    },
    /// The variable is as the window has it again.
    ResetVariable(String),
    Process(Option<u32>),
}

pub fn read_release(typed: &str) -> Result<Release, Failure> {
    typed.parse().map_err(|why: String| Failure::new("bad-release", why + "."))
}

/// As people type it: shlex would also quote the `=` and `,` of `--setting-sources=user,local`.
fn quoted(word: &str) -> String {
    if !word.is_empty() && !word.contains(|character: char| character.is_whitespace() || "'\"\\#".contains(character)) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

impl LaunchForm {
    pub fn new(folder: AbsPath, flags: Vec<String>, release: Option<Release>) -> Self {
        Self { folder, flags, release, assume_trust: false, variables: BTreeMap::new(), process: None, snapshot: None }
    }

    pub fn showing(self, snapshot: OpenSnapshot) -> Self {
        Self { snapshot: Some(snapshot), process: None, release: None, ..self }
    }

    pub fn machine_and_launch(&self, own: &Machine) -> (Machine, Launch) {
        if let Some(OpenSnapshot { machine, launch, .. }) = self.snapshot.clone() {
            return (machine.fresh(), Launch { release: self.release.clone().or(launch.release), ..launch });
        }
        let launch = Launch::new(self.folder.clone(), &self.flags);
        let launch = Launch { release: self.release.clone(), assume_trust: self.assume_trust, ..launch };
        (own.with_variables(self.variables.clone()), launch)
    }

    pub fn flags_line(&self) -> String {
        self.flags.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
    }

    /// A word that comes back masked as it was shown stands for the real one.
    fn read_flags(&self, line: &str) -> Result<Vec<String>, Failure> {
        let bad = |message| Failure::new("bad-flags", message);
        let typed = shlex::split(line).ok_or_else(|| bad("The flags have a quote that is never closed."))?;
        let shown = shlex::split(&mask_text(&self.flags_line())).filter(|shown| shown.len() == self.flags.len());
        let mut known: Vec<_> = shown.into_iter().flatten().zip(&self.flags).collect();
        let real = |word: String| match known.iter().position(|(shown, _)| *shown == word) {
            Some(index) => Ok(known.remove(index).1.clone()),
            None if word.contains(MASK) => Err(bad("A flag that you changed holds a masked secret. Type it again.")),
            None => Ok(word),
        };
        typed.into_iter().map(real).collect()
    }

    /// `find_folder` turns what was typed into a folder that exists.
    pub fn changed(
        mut self,
        change: LaunchChange,
        find_folder: impl FnOnce(&str) -> Result<AbsPath, Failure>,
    ) -> Result<Self, Failure> {
        self.process = None;
        self.snapshot.take_if(|_| !matches!(change, LaunchChange::Release(_)));
        match change {
            LaunchChange::Folder(typed) => {
                self.folder = find_folder(&typed)?;
                // Trust that was assumed for one folder says nothing of the next.
                self.assume_trust = false;
            }
            LaunchChange::Flags(line) => self.flags = self.read_flags(&line)?,
            LaunchChange::Terminal(is_terminal) => {
                self.flags.retain(|word| word != "-p" && word != "--print");
                self.flags.splice(..0, (!is_terminal).then(|| "-p".to_owned()));
            }
            LaunchChange::Release(typed) => self.release = typed.as_deref().map(read_release).transpose()?,
            LaunchChange::Variable { name, value } => _ = self.variables.insert(name, value),
            LaunchChange::ResetVariable(name) => _ = self.variables.remove(&name),
            LaunchChange::Process(pid) => self.process = pid,
            LaunchChange::AssumeTrust(assume_trust) => self.assume_trust = assume_trust,
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn form(flags: &[&str]) -> LaunchForm {
        LaunchForm::new(AbsPath::parse("/repo").unwrap(), flags.iter().map(|flag| (*flag).to_owned()).collect(), None)
    }

    #[test]
    fn the_line_reads_back_as_the_same_flags() {
        let form = form(&["--settings", r#"{"a": "it's"}"#, "", r"C:\x", "#1", "--model=opus"]);
        assert_eq!(form.read_flags(&form.flags_line()).unwrap(), form.flags);
    }

    #[test]
    fn a_masked_secret_survives_an_edit_of_another_flag() {
        let form = form(&["--settings", r#"{"env":{"MY_TOKEN":"hunter2"}}"#]);
        let shown = mask_text(&form.flags_line()).into_owned();
        assert_eq!(form.read_flags(&format!("{shown} -p")).unwrap()[..2], form.flags);
        assert_eq!(form.read_flags(&shown.replace("env", "other")).unwrap_err().code, "bad-flags");
    }

    #[test]
    fn the_terminal_switch_adds_and_removes_the_print_flag() {
        let switched =
            |flags, to| form(flags).changed(LaunchChange::Terminal(to), |_| unreachable!()).unwrap().flags_line();
        assert_eq!(switched(&["--print", "--model", "opus"], true), "--model opus");
        assert_eq!(switched(&["--model", "opus"], false), "-p --model opus");
    }
}
