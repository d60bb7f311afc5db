//! Moving a credential from a settings file into the system keychain.

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::error::{Refusal, WriteError};
use super::plan::Plan;
use super::store::Store;
use super::write::save_private;
use crate::credentials::{HELPER, KEY, TOKEN};
use crate::entry::{Scope, Subject, SubjectKind};
use crate::json::Key;
use crate::report::Report;
use crate::secrets::helper;
use crate::secrets::keychain::{self, Index, KeychainError};
use crate::settings::key_subject;

/// A secret that the history must hold only as a reference to the keychain.
#[derive(Clone, Serialize, Deserialize)]
pub struct Kept {
    pub name: String,
    pub secret: String,
    /// The line that must print it before the original may go. None if the keychain has it already.
    pub helper: Option<String>,
}

impl std::fmt::Debug for Kept {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.name)
    }
}

/// The first name under which the keychain holds this secret, or none.
fn free_name(stem: &str, secret: &str) -> Result<String, KeychainError> {
    let mut number = 1;
    loop {
        let name = if number == 1 { stem.to_owned() } else { format!("{stem}-{number}") };
        match keychain::get(&name) {
            Ok(held) if held != secret => number += 1,
            Ok(_) | Err(KeychainError::Missing(_)) => return Ok(name),
            Err(error) => return Err(error),
        }
    }
}

/// Those that a helper can stand in for.
fn movable_keys() -> [Key; 2] {
    [KEY, TOKEN].map(|name| Key::of(["env", name]))
}

/// The key that a `Request::MoveSecret` would name, if `subject` is about one that a settings file holds.
pub fn movable_secret(report: &Report, subject: &Subject) -> Option<Key> {
    let is_about = |key: &Key| match subject.kind {
        SubjectKind::Credential => {
            report.credentials().sources.iter().any(|item| item.subject == *subject && item.name == key.name())
        }
        _ => key_subject(key) == *subject,
    };
    movable_keys().into_iter().find(|key| is_about(key) && report.settings.get(&key.to_string()).is_some())
}

/// It asks the keychain for a free name, and changes nothing.
pub fn plan_move(report: &Report, key: &Key) -> Result<Plan, Refusal> {
    let (settings, variable) = (&report.settings, key.name());
    let refuse = |why: String| Err(Refusal::WouldNotAct(why));
    if !movable_keys().contains(key) {
        return Err(Refusal::BadValue(format!(
            "Only `env.{KEY}` and `env.{TOKEN}` can be read back through a helper."
        )));
    }
    let Some(node) =
        settings.get(&key.to_string()).filter(|node| node.as_str().is_some_and(|secret| !secret.trim().is_empty()))
    else {
        return Err(Refusal::NotSet(format!("No settings file of this launch gives `{key}` a value.")));
    };
    if let Some(helper) = settings.key_claim(HELPER).filter(|claim| claim.value != "") {
        return refuse(format!("There is a helper already: {}.", helper.phrase));
    }
    if let Some(other) = settings.variable_claim(if variable == KEY { TOKEN } else { KEY }) {
        return refuse(format!(
            "Both variables are set, and one helper cannot stand in for two: there is also {}.",
            other.phrase
        ));
    }
    let (secret, file) = (node.as_str().unwrap_or_default().trim(), settings.file(node.origin));
    // One person's helper is no use to the team.
    let scope = if file.scope == Scope::Project { Scope::Local } else { file.scope };
    let name = free_name(variable, secret)?;
    let line = helper::program().and_then(|program| helper::line(&program, &name));
    let line = line.ok_or_else(|| {
        Refusal::WouldNotAct("The `precedent` command, which the helper would run, was not found.".to_owned())
    })?;

    let mut draft = Draft::new(report);
    draft.unset(key, Some(file.scope))?;
    draft.set(
        &Key::dotted(HELPER),
        &line.as_str().into(),
        crate::change::SetOptions { scope: Some(scope), ..Default::default() },
    )?;
    if let Some(other) = draft.report().settings.variable_claim(variable) {
        return refuse(format!(
            "{} would show through and be sent in the helper's place. Remove that first.",
            other.phrase
        ));
    }
    if let Some(change) =
        draft.files.values().find(|change| change.after.as_ref().is_some_and(|text| text.contains(secret)))
    {
        return refuse(format!(
            "The same secret stands a second time in `{}`. Remove that first.",
            draft.label(&change.path)
        ));
    }
    if !draft.files.values().any(|change| change.before.as_ref().is_some_and(|text| text.contains(secret))) {
        return refuse("The secret is written with JSON escapes, so it could not be kept out of the history. Write it plainly first.".to_owned());
    }
    draft.note(format!("The keychain gets it as `{name}`. The original goes only once the helper has printed it."));
    if file.path().is_some_and(|path| settings.site.is_tracked(path)) {
        draft.note("Git tracks this file, so the key stays in the repository's history: rotate it, and store the new one with `precedent secret set`.");
    }
    let kept = vec![Kept { name, secret: secret.to_owned(), helper: Some(line) }];
    Ok(Plan { kept, ..draft.checked(&format!("Move `{key}` into the system keychain"))? })
}

impl Store {
    pub fn secret_names(&self) -> Result<Vec<String>, WriteError> {
        Ok(Index::read(&self.data_folder())?.names.into_iter().collect())
    }

    fn change_index(&self, change: impl FnOnce(&mut Index)) -> Result<(), WriteError> {
        let mut index = Index::read(&self.data_folder())?;
        change(&mut index);
        save_private(&Index::path(&self.data_folder()), &index)
    }

    pub fn set_secret(&self, name: &str, secret: &str) -> Result<(), WriteError> {
        keychain::set(name, secret)?;
        self.change_index(|index| index.names.extend([name.to_owned()]))
    }

    /// A name that the keychain has lost leaves the list too.
    pub fn delete_secret(&self, name: &str) -> Result<(), WriteError> {
        match keychain::delete(name) {
            Err(KeychainError::Missing(_)) if self.secret_names()?.iter().any(|known| known == name) => {}
            deleted => deleted?,
        }
        self.change_index(|index| index.names.retain(|known| known != name))
    }

    /// Puts a secret in the keychain and proves its helper, runs `write`, and takes the secret out again if anything fails.
    pub(super) fn with_deposit<T>(
        &self,
        plan: &Plan,
        write: impl FnOnce() -> Result<T, WriteError>,
    ) -> Result<T, WriteError> {
        let Some((kept, line)) = plan.kept.iter().find_map(|kept| Some((kept, kept.helper.as_ref()?))) else {
            return write();
        };
        let was_there = match keychain::get(&kept.name) {
            Ok(held) if held != kept.secret => {
                return Err(WriteError::Helper(format!("`{}` has been given to another secret", kept.name)));
            }
            held => held.is_ok(),
        };
        self.set_secret(&kept.name, &kept.secret)?;
        let written = helper::prove(line, &kept.secret).map_err(WriteError::Helper).and_then(|()| write());
        if written.is_err() && !was_there {
            // The first error is the one to report.
            let _ = self.delete_secret(&kept.name);
        }
        written
    }
}

/// Where this launch reads the secret `name` through its helper.
pub fn secret_user(report: &Report, name: &str) -> Option<crate::entry::Place> {
    let reads_it = |helper: &&crate::json::Node| {
        helper.as_str().is_some_and(|line| line.ends_with(&format!(" secret get {name}")))
    };
    report.settings.each(HELPER).map(|(_, node)| node).find(reads_it).map(|node| report.settings.place(node.origin))
}
