//! Files held in memory, alone or laid over another file system.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::sync::Arc;

use super::{FileKind, Files, Stat};
use crate::collections::HashMap;
use crate::path::AbsPath;

#[derive(Clone, Debug)]
pub enum Stored {
    File {
        bytes: Vec<u8>,
        readable: bool,
        executable: bool,
    },
    /// A file of which only this is known. It reads as empty.
    Unread {
        size: u64,
        executable: bool,
    },
    Folder,
    Link(String),
    /// Hides what the base has.
    Absent,
}

impl Stored {
    pub fn file(bytes: impl Into<Vec<u8>>) -> Self {
        Self::File { bytes: bytes.into(), readable: true, executable: false }
    }

    fn kind(&self) -> Option<FileKind> {
        match self {
            Self::File { .. } | Self::Unread { .. } => Some(FileKind::File),
            Self::Folder => Some(FileKind::Folder),
            Self::Link(_) => Some(FileKind::Link),
            Self::Absent => None,
        }
    }
}

#[derive(Default)]
pub struct Memory {
    base: Option<Arc<dyn Files>>,
    stored: HashMap<AbsPath, Stored>,
    /// The names in each folder that holds something stored.
    names: HashMap<AbsPath, BTreeSet<String>>,
}

impl Memory {
    pub fn over(base: Arc<dyn Files>) -> Self {
        Self { base: Some(base), ..Self::default() }
    }

    /// The folders above `path` come into being with it.
    pub fn insert(&mut self, path: AbsPath, stored: Stored) {
        for (below, folder) in path.ancestors().zip(path.ancestors().skip(1)) {
            self.names.entry(folder).or_default().insert(below.name().to_owned());
        }
        self.stored.insert(path, stored);
    }

    fn base(&self) -> io::Result<&dyn Files> {
        self.base.as_deref().ok_or_else(|| ErrorKind::NotFound.into())
    }
}

impl Files for Memory {
    fn stat(&self, path: &AbsPath) -> io::Result<Stat> {
        let plain = |kind| Stat { kind, size: 0, executable: false, foreign: false };
        match self.stored.get(path) {
            Some(Stored::File { bytes, executable, .. }) => {
                Ok(Stat { size: bytes.len() as u64, executable: *executable, ..plain(FileKind::File) })
            }
            Some(Stored::Unread { size, executable }) => {
                Ok(Stat { size: *size, executable: *executable, ..plain(FileKind::File) })
            }
            Some(other) => other.kind().map(plain).ok_or_else(|| ErrorKind::NotFound.into()),
            None => match self.base().and_then(|base| base.stat(path)) {
                Err(_) if self.names.contains_key(path) => Ok(plain(FileKind::Folder)),
                stat => stat,
            },
        }
    }

    fn link_target(&self, path: &AbsPath) -> io::Result<String> {
        match self.stored.get(path) {
            Some(Stored::Link(target)) => Ok(target.clone()),
            _ => self.base()?.link_target(path),
        }
    }

    fn read(&self, path: &AbsPath, limit: u64) -> io::Result<Vec<u8>> {
        match self.stored.get(path) {
            Some(Stored::File { bytes, readable: true, .. }) => Ok(bytes[..bytes.len().min(limit as usize)].to_vec()),
            Some(Stored::Unread { .. }) => Ok(Vec::new()),
            Some(_) => Err(ErrorKind::PermissionDenied.into()),
            None => self.base()?.read(path, limit),
        }
    }

    fn list(&self, path: &AbsPath) -> io::Result<Vec<(String, FileKind)>> {
        let inherited = self.base().and_then(|base| base.list(path));
        let Some(own) = self.names.get(path) else { return inherited };
        let mut names: BTreeMap<_, _> = inherited.unwrap_or_default().into_iter().collect();
        for name in own {
            match self.stored.get(&path.child(name)).map_or(Some(FileKind::Folder), Stored::kind) {
                Some(kind) => names.insert(name.clone(), kind),
                None => names.remove(name),
            };
        }
        Ok(names.into_iter().collect())
    }
}
