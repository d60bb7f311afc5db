//! A machine with some changes pencilled in.

use std::sync::{Arc, OnceLock};

use super::error::Refusal;
use super::plan::FileChange;
use crate::change::Change;
use crate::collections::IndexMap;
use crate::entry::Scope;
use crate::json::Text;
use crate::json::splice::{self, Edit};
use crate::machine::ReadError;
use crate::markdown::MAX_MARKDOWN_BYTES;
use crate::path::AbsPath;
use crate::report::{Report, resolve};
use crate::settings::SettingsFile;

#[derive(Clone)]
pub struct Draft<'a> {
    pub base: &'a Report,
    /// By real path.
    pub files: IndexMap<AbsPath, FileChange>,
    /// Sentences on what was decided, and why.
    pub notes: Vec<String>,
    resolved: OnceLock<Arc<Report>>,
}

impl<'a> Draft<'a> {
    pub fn new(base: &'a Report) -> Self {
        Self { base, files: IndexMap::default(), notes: Vec::new(), resolved: OnceLock::new() }
    }

    /// What the launch would be with the changes so far.
    pub fn report(&self) -> &Report {
        if self.files.is_empty() {
            return self.base;
        }
        self.resolved.get_or_init(|| {
            let site = self.base.site();
            let changes = self.files.values().map(|change| (change.real.clone(), change.bytes(&change.after)));
            Arc::new(resolve(&site.machine.overlay(changes), &site.launch))
        })
    }

    pub fn label(&self, path: &AbsPath) -> String {
        self.base.site().label(path)
    }

    pub fn note(&mut self, sentence: impl Into<String>) {
        let sentence = sentence.into();
        if !self.notes.contains(&sentence) {
            self.notes.push(sentence);
        }
    }

    pub fn make(&mut self, change: &Change) -> Result<(), Refusal> {
        match change {
            Change::Set { key, value, options } => self.set(key, value, *options),
            Change::Unset { key, scope } => self.unset(key, *scope),
            Change::Add { key, item, scope } => self.add(key, item, *scope),
            Change::Remove { key, item, scope } => self.remove(key, item, *scope),
            Change::Move { key, items, from, to } => self.relocate(key, items, *from, *to),
            Change::Edit { file, edit } => self.edit(file, edit),
            Change::Repair { file } => {
                let repaired = self.text(file)?.as_deref().and_then(splice::repair);
                let why = "its slips are not all of the ordinary kinds".to_owned();
                self.put(file, Some(repaired.ok_or_else(|| Refusal::NotWritable { file: self.label(file), why })?))
            }
            Change::Write { file, from, to } if self.text(file)? == *from => self.put(file, to.clone()),
            Change::Write { file, .. } => Err(Refusal::Stale(self.label(file))),
            Change::All(changes) => changes.iter().try_for_each(|change| self.make(change)),
        }
    }

    /// The change to a file so far, which is none at first.
    fn change_of(&self, path: &AbsPath) -> Result<FileChange, Refusal> {
        let (site, machine) = (self.base.site(), &self.base.site().machine);
        let real = machine.real_path(path);
        if let Some(change) = self.files.get(&real) {
            return Ok(change.clone());
        }
        let refuse = |why: &str| Refusal::NotWritable { file: site.label(path), why: why.to_owned() };
        let settings = &self.base.settings;
        let mut managed = settings
            .files()
            .filter(|file| file.scope == Scope::Managed && file.absence.is_none())
            .filter_map(SettingsFile::path);
        let is_draft = machine.draft.as_ref().is_some_and(|draft| draft.file == *path);
        if machine.snapshot.is_some() && !is_draft {
            return Err(refuse("it is in a snapshot of another machine"));
        }
        if !is_draft
            && (real.is_within(&machine.real_path(&machine.managed_folder))
                || managed.any(|file| machine.real_path(file) == real))
        {
            return Err(refuse("it is managed, and belongs to the administrator"));
        }
        if [&settings.global.path, &machine.home.child(".claude.json")]
            .iter()
            .any(|global| machine.real_path(global) == real)
        {
            return Err(refuse("Claude Code rewrites it all the time"));
        }
        // Of the files that are edited, instruction files may be the largest.
        let text = match machine.read(&real, MAX_MARKDOWN_BYTES) {
            Ok(bytes) => Some(Text::decode(&bytes)),
            Err(ReadError::Missing) => None,
            Err(error) => return Err(refuse(&error.to_string())),
        };
        if text.as_ref().is_some_and(|text| text.lossy || text.text.contains('\0')) {
            return Err(refuse(
                "it is not in an encoding that Claude Code reads, and has bytes that an edit would destroy",
            ));
        }
        let encoding = text.as_ref().map(|text| text.encoding).unwrap_or_default();
        let before = text.map(|text| text.text);
        Ok(FileChange { path: path.clone(), real, encoding, after: before.clone(), before })
    }

    /// The file's text with the changes so far; `None` if there is no such file.
    pub fn text(&self, path: &AbsPath) -> Result<Option<String>, Refusal> {
        Ok(self.change_of(path)?.after)
    }

    pub fn put(&mut self, path: &AbsPath, after: Option<String>) -> Result<(), Refusal> {
        let change = self.change_of(path)?;
        self.replace(FileChange { after, ..change });
        Ok(())
    }

    pub fn replace(&mut self, change: FileChange) {
        self.resolved = OnceLock::new();
        if change.after == change.before {
            self.files.shift_remove(&change.real);
        } else {
            self.files.insert(change.real.clone(), change);
        }
    }

    pub fn edit(&mut self, path: &AbsPath, edit: &Edit) -> Result<(), Refusal> {
        let text = self.text(path)?;
        let edited = splice::apply(text.as_deref().unwrap_or_default(), edit);
        let edited = edited.map_err(|source| Refusal::Splice { file: self.label(path), source })?;
        if text.is_none() && edited.is_empty() { Ok(()) } else { self.put(path, Some(edited)) }
    }

    /// The file that a write to `scope` goes to.
    pub fn file_for(&self, scope: Scope) -> Result<AbsPath, Refusal> {
        let file = self.report().settings.file_of(scope);
        file.and_then(SettingsFile::writable_path).cloned().ok_or_else(|| {
            let why = if scope == Scope::Managed {
                "it belongs to the administrator"
            } else {
                "this launch names no such file"
            };
            Refusal::NotWritable {
                file: if scope == Scope::Flag { "--settings" } else { "managed-settings.json" }.to_owned(),
                why: why.to_owned(),
            }
        })
    }

    /// Fails if Claude Code rejects the file as it now stands.
    pub fn require_sound(&self, path: &AbsPath) -> Result<(), Refusal> {
        let report = self.report();
        let Some(why) =
            report.settings.files().filter(|file| file.path() == Some(path)).find_map(SettingsFile::complaint)
        else {
            return Ok(());
        };
        let faults = report
            .settings_problems()
            .iter()
            .filter(|problem| problem.code.voids_a_file() && problem.place.file.as_ref() == Some(path));
        // Removing a list item moves the ones after it, so the last fault is mended first.
        let mut faults: Vec<_> = faults.collect();
        faults.sort_by_key(|problem| std::cmp::Reverse(problem.origin.map(|origin| origin.offset)));
        let repairs: Option<Vec<_>> =
            faults.iter().map(|problem| Some(problem.fixes.first()?.change.clone())).collect();
        let repair = repairs.filter(|repairs| !repairs.is_empty()).map(|repairs| Box::new(Change::All(repairs)));
        Err(Refusal::BrokenFile { file: self.label(path), why, repair })
    }
}
