//! Applies plans and keeps their history. An entry is written first, so it is also the journal of an unfinished write.

use std::fs::{self, File};
use std::io;
use std::sync::Arc;

use super::error::WriteError;
use super::history::{FORMAT, Record};
use super::plan::{FileChange, Plan};
use super::write::{Access, Lock, current, replace, save_private, temporary_path};
use crate::json::read_stored;
use crate::machine::{Disk, Machine, Platform};
use crate::path::AbsPath;
use crate::secrets::mask_text;

const MAX_ENTRIES: usize = 200;
const MAX_BYTES: u64 = 64 << 20;
const PENDING: &str = "pending.json";

/// Where Precedent keeps what is its own.
pub fn data_folder() -> Option<AbsPath> {
    let chosen = std::env::var_os("PRECEDENT_DATA_DIR").filter(|folder| !folder.is_empty());
    AbsPath::from_std(&chosen.map(Into::into).or_else(|| Some(dirs::data_local_dir()?.join("precedent")))?)
}

/// While one is open, no other Precedent writes.
pub struct Store {
    folder: AbsPath,
    _exclusive: File,
}

fn create_private(folder: &AbsPath) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder.as_std())
}

impl Store {
    /// Waits for other writers, and rolls back a write that one of them died in.
    pub fn open(data_folder: &AbsPath) -> Result<Self, WriteError> {
        let folder = data_folder.child("history");
        let exclusive = create_private(&folder).and_then(|()| File::create(folder.child("lock").as_std()));
        let exclusive = exclusive.and_then(|file| file.lock().map(|()| file)).map_err(WriteError::at(&folder))?;
        let store = Self { folder, _exclusive: exclusive };
        let _ = fs::remove_file(temporary_path(&store.folder.child(PENDING)).as_std());
        if let Some(unfinished) = store.read(PENDING)? {
            for change in &unfinished.files {
                let _ = fs::remove_dir(Lock::path_for(&change.path).as_std());
            }
            if store.entries().iter().any(|(id, _)| *id == unfinished.id) {
                store.conclude(&unfinished)?;
            } else {
                store.roll_back(&unfinished)?;
            }
        }
        Ok(store)
    }

    /// As `open`, for a reader: `None` if nothing was ever written, and then nothing is created.
    pub fn open_existing(data_folder: &AbsPath) -> Result<Option<Self>, WriteError> {
        data_folder.child("history").as_std().is_dir().then(|| Self::open(data_folder)).transpose()
    }

    fn read(&self, name: &str) -> Result<Option<Record>, WriteError> {
        let path = self.folder.child(name);
        let bad = |why: String| WriteError::BadRecord { path: path.clone(), why };
        let bytes = current(&path).map_err(|error| bad(error.to_string()))?;
        bytes.map(|bytes| read_stored(&bytes, FORMAT).map_err(bad)).transpose()
    }

    fn save(&self, name: &str, record: &Record) -> Result<(), WriteError> {
        save_private(&self.folder.child(name), record)
    }

    /// Ids and sizes, newest first.
    fn entries(&self) -> Vec<(u64, u64)> {
        let entry = |entry: fs::DirEntry| {
            Some((entry.file_name().to_str()?.strip_suffix(".json")?.parse().ok()?, entry.metadata().ok()?.len()))
        };
        let mut entries: Vec<_> =
            fs::read_dir(self.folder.as_std()).into_iter().flatten().flatten().filter_map(entry).collect();
        entries.sort_by(|a, b| b.cmp(a));
        entries
    }

    /// Newest first.
    pub fn history(&self) -> Result<Vec<Record>, WriteError> {
        self.entries().iter().filter_map(|(id, _)| self.read(&format!("{id}.json")).transpose()).collect()
    }

    /// Writes every file of the plan or none. Returns the id of its history entry, unless it changes nothing.
    pub fn apply(&self, plan: &Plan, link_confirmed: bool) -> Result<Option<u64>, WriteError> {
        if let Some((link, real)) = plan.outward_link.clone().filter(|_| !link_confirmed) {
            return Err(WriteError::UnconfirmedLink { link, real });
        }
        if plan.files.is_empty() {
            return Ok(None);
        }
        self.with_deposit(plan, || self.write(plan)).map(Some)
    }

    pub(super) fn data_folder(&self) -> AbsPath {
        self.folder.folder()
    }

    fn write(&self, plan: &Plan) -> Result<u64, WriteError> {
        let missing = |change: &FileChange| {
            change.real.ancestors().skip(1).take_while(|folder| !folder.as_std().exists()).collect::<Vec<_>>()
        };
        let record = Record {
            format: FORMAT,
            id: self.entries().first().map_or(1, |(id, _)| id + 1),
            time: jiff::Timestamp::now(),
            title: plan.title.clone(),
            undoes: plan.undoes,
            files: plan.files.clone(),
            kept: plan.kept.clone(),
            created_folders: plan
                .files
                .iter()
                .flat_map(missing)
                .collect::<std::collections::BTreeSet<_>>()
                .into_iter()
                .collect(),
        };
        // Checked before the journal exists too, or a roll-back could mistake somebody else's equal change for this one.
        record.files.iter().try_for_each(require_unchanged)?;
        self.save(PENDING, &record)?;
        if let Err(error) = self.carry_out(&record) {
            self.roll_back(&record)?;
            return Err(error);
        }
        // The files are written and the entry stands. If tidying up fails now, the next writer does it.
        let _ = self.conclude(&record);
        let undone = plan.undoes.and_then(|id| self.read(&format!("{id}.json")).ok()?);
        undone.iter().for_each(remove_created_folders);
        self.trim();
        Ok(record.id)
    }

    fn carry_out(&self, record: &Record) -> Result<(), WriteError> {
        for folder in &record.created_folders {
            fs::create_dir_all(folder.as_std()).map_err(WriteError::at(folder))?;
        }
        let _locks: Vec<_> = record.files.iter().map(|change| Lock::take(&change.path)).collect::<Result<_, _>>()?;
        record.files.iter().try_for_each(require_unchanged)?;
        for change in &record.files {
            replace(&change.real, change.bytes(&change.after).as_deref(), access_for(change))
                .map_err(WriteError::at(&change.path))?;
        }
        // Once the entry is saved, the write counts as done.
        let mut entry = Record { kept: Vec::new(), ..record.clone() };
        entry.conceal(&record.kept);
        self.save(&format!("{}.json", record.id), &entry)
    }

    /// Takes a moved secret out of the earlier entries, and ends the journal.
    fn conclude(&self, record: &Record) -> Result<(), WriteError> {
        for mut earlier in if record.kept.is_empty() { Vec::new() } else { self.history()? } {
            if earlier.conceal(&record.kept) {
                self.save(&format!("{}.json", earlier.id), &earlier)?;
            }
        }
        self.end_journal()
    }

    fn end_journal(&self) -> Result<(), WriteError> {
        let pending = self.folder.child(PENDING);
        replace(&pending, None, Access::OwnerOnly).map_err(WriteError::at(&pending))
    }

    /// A file that holds anything but the plan's own result is somebody else's work, and stays.
    fn roll_back(&self, record: &Record) -> Result<(), WriteError> {
        for change in &record.files {
            let _ = fs::remove_file(temporary_path(&change.real).as_std());
            if current(&change.real).is_ok_and(|bytes| bytes == change.bytes(&change.after)) {
                replace(&change.real, change.bytes(&change.before).as_deref(), Access::Kept)
                    .map_err(WriteError::at(&change.path))?;
            }
        }
        remove_created_folders(record);
        self.end_journal()
    }

    fn trim(&self) {
        let mut total = 0;
        for (index, (id, size)) in self.entries().into_iter().enumerate() {
            total += size;
            if index >= MAX_ENTRIES || (index > 0 && total > MAX_BYTES) {
                // An entry that cannot be removed now is tried again after the next write.
                let _ = fs::remove_file(self.folder.child(&format!("{id}.json")).as_std());
            }
        }
    }
}

/// A secret that moves to a new settings file must not become readable by other users on the way.
fn access_for(change: &FileChange) -> Access {
    let is_new_settings =
        change.before.is_none() && ["settings.json", "settings.local.json"].contains(&change.path.name());
    let holds_secret = change.after.as_deref().is_some_and(|text| mask_text(text) != text);
    if is_new_settings && holds_secret { Access::OwnerOnly } else { Access::Kept }
}

/// Only empty folders can be removed, so nothing is lost by this.
fn remove_created_folders(record: &Record) {
    for folder in record.created_folders.iter().rev() {
        let _ = fs::remove_dir(folder.as_std());
    }
}

fn require_unchanged(change: &FileChange) -> Result<(), WriteError> {
    let disk = Machine::new(Platform::current(), change.path.root(), Default::default(), Arc::new(Disk));
    // The plan followed the links of another moment, or those of a snapshot.
    let leads_elsewhere = disk.is_link(&change.real) || disk.real_path(&change.path) != disk.real_path(&change.real);
    if leads_elsewhere || current(&change.real).map_err(WriteError::at(&change.path))? != change.bytes(&change.before) {
        return Err(WriteError::Stale(change.path.clone()));
    }
    // Renaming over a file asks only its folder's permission, so its own is honoured here.
    if fs::metadata(change.real.as_std()).is_ok_and(|found| found.permissions().readonly()) {
        return Err(WriteError::ReadOnly(change.path.clone()));
    }
    Ok(())
}
