//! The real file system.

use std::fs::{self, File, FileType, Metadata};
use std::io::{self, Read};

use super::{FileKind, Files, Stat};
use crate::path::AbsPath;

pub struct Disk;

fn kind_of(file_type: FileType) -> FileKind {
    if file_type.is_symlink() {
        FileKind::Link
    } else if file_type.is_dir() {
        FileKind::Folder
    } else if file_type.is_file() {
        FileKind::File
    } else {
        FileKind::Other
    }
}

/// The user that this process runs as.
#[cfg(unix)]
pub(super) static USER_ID: std::sync::LazyLock<u32> = std::sync::LazyLock::new(|| rustix::process::geteuid().as_raw());

#[cfg(unix)]
fn executable_and_foreign(metadata: &Metadata) -> (bool, bool) {
    use std::os::unix::fs::MetadataExt;
    (metadata.mode() & 0o111 != 0, metadata.uid() != *USER_ID)
}

#[cfg(not(unix))]
fn executable_and_foreign(_: &Metadata) -> (bool, bool) {
    (true, false)
}

impl Files for Disk {
    fn stat(&self, path: &AbsPath) -> io::Result<Stat> {
        let metadata = fs::symlink_metadata(path.as_std())?;
        let (executable, foreign) = executable_and_foreign(&metadata);
        Ok(Stat { kind: kind_of(metadata.file_type()), size: metadata.len(), executable, foreign })
    }

    fn link_target(&self, path: &AbsPath) -> io::Result<String> {
        Ok(fs::read_link(path.as_std())?.to_string_lossy().into_owned())
    }

    fn read(&self, path: &AbsPath, limit: u64) -> io::Result<Vec<u8>> {
        let file = File::open(path.as_std())?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize + 1);
        file.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, path: &AbsPath) -> io::Result<Vec<(String, FileKind)>> {
        let named = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().unwrap_or_else(|name| name.to_string_lossy().into_owned());
            Some((name, kind_of(entry.file_type().ok()?)))
        };
        Ok(fs::read_dir(path.as_std())?.flatten().filter_map(named).collect())
    }
}
