//! The steps of a safe write: Claude Code's lock, and replacing a file in one move.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::time::{Duration, Instant};

use super::error::WriteError;
use crate::path::AbsPath;

/// Claude Code takes over a lock of this age.
const STALE_LOCK: Duration = Duration::from_secs(60);
const LOCK_PATIENCE: Duration = Duration::from_secs(3);

/// Claude Code's own lock on a file: a folder beside the path as named, not beside a link's target.
pub struct Lock(AbsPath);

impl Lock {
    pub fn path_for(file: &AbsPath) -> AbsPath {
        file.folder().child(&format!("{}.lock", file.name()))
    }

    pub fn take(file: &AbsPath) -> Result<Self, WriteError> {
        let (path, started) = (Self::path_for(file), Instant::now());
        loop {
            match fs::create_dir(path.as_std()) {
                Ok(()) => return Ok(Self(path)),
                Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(WriteError::at(file)(error)),
                Err(_) if started.elapsed() > LOCK_PATIENCE => return Err(WriteError::Locked(path)),
                Err(_) => {}
            }
            let age =
                fs::metadata(path.as_std()).and_then(|lock| lock.modified()).ok().and_then(|time| time.elapsed().ok());
            if age.is_none_or(|age| age < STALE_LOCK) || fs::remove_dir(path.as_std()).is_err() {
                std::thread::sleep(Duration::from_millis(10));
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Left behind, it goes stale and is taken over.
        let _ = fs::remove_dir(self.0.as_std());
    }
}

/// Writers are ordered by the store's lock, so one name is enough, and a crash leaves a file that can be found.
pub fn temporary_path(file: &AbsPath) -> AbsPath {
    file.folder().child(&format!(".{}.precedent-tmp", file.name()))
}

fn ignore_missing(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// The mode and owner of the file that is replaced, else the usual ones.
    Kept,
    OwnerOnly,
}

/// Makes `file` hold `bytes`, or for `None` deletes it. A reader sees the old content or the new, never a part.
pub fn replace(file: &AbsPath, bytes: Option<&[u8]>, access: Access) -> io::Result<()> {
    let temporary = temporary_path(file);
    ignore_missing(fs::remove_file(temporary.as_std()))?;
    match bytes {
        None => ignore_missing(fs::remove_file(file.as_std()))?,
        Some(bytes) => {
            let old = fs::metadata(file.as_std()).ok().filter(|_| access == Access::Kept);
            let written = create(&temporary, old.as_ref(), access).and_then(|mut new| {
                new.write_all(bytes)?;
                new.sync_all()?;
                drop(new);
                fs::rename(temporary.as_std(), file.as_std())
            });
            written.inspect_err(|_| drop(fs::remove_file(temporary.as_std())))?;
        }
    }
    sync_folder(&file.folder());
    Ok(())
}

/// Writes one of Precedent's own files.
pub fn save_private(file: &AbsPath, content: &impl serde::Serialize) -> Result<(), WriteError> {
    let bytes = serde_json::to_vec_pretty(content).map_err(io::Error::other);
    bytes.and_then(|bytes| replace(file, Some(&bytes), Access::OwnerOnly)).map_err(WriteError::at(file))
}

#[cfg(unix)]
fn create(path: &AbsPath, old: Option<&fs::Metadata>, access: Access) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
    let mode = if old.is_some() || access == Access::OwnerOnly { 0o600 } else { 0o666 };
    let file = OpenOptions::new().write(true).create_new(true).mode(mode).open(path.as_std())?;
    if let Some(old) = old {
        // Only root may give a file away; anybody else keeps at least its group where they can.
        let _ = fchown(&file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(&file, None, Some(old.gid())));
        file.set_permissions(old.permissions())?;
    }
    Ok(file)
}

/// On Windows a file inherits its folder's access list.
#[cfg(not(unix))]
fn create(path: &AbsPath, _: Option<&fs::Metadata>, _: Access) -> io::Result<File> {
    OpenOptions::new().write(true).create_new(true).open(path.as_std())
}

/// Makes a rename last. The rename has happened by now, and not every system can sync a folder, so this cannot fail.
fn sync_folder(folder: &AbsPath) {
    let _ = File::open(folder.as_std()).and_then(|folder| folder.sync_all());
}

/// A file's bytes straight from the disk; `None` if there is no such file.
pub fn current(file: &AbsPath) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(file.as_std()) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a regular file")),
        _ => fs::read(file.as_std()).map(Some),
    }
}
