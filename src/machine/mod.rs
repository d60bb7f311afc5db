//! The files, environment and platform that Claude Code would see. Everything is read through here, and recorded.

mod disk;
pub mod git;
pub mod ignored;
mod installed;
mod memory;
mod os_policy;
pub mod walk;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

pub use disk::Disk;
pub use installed::{installed_command, installed_release, release_of};
pub use memory::{Memory, Stored};
pub use os_policy::{Delivery, Mount, OsPolicy, REGISTRY_KEY, REGISTRY_VALUE, Role};

use crate::collections::{HashMap, HashSet};
use crate::path::AbsPath;

/// Linux's own limit on links in one path.
const MAX_LINKS: u32 = 40;
/// And on a path's length, which also bounds the recursion that follows links.
pub const MAX_PATH_BYTES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Platform {
    Linux,
    Macos,
    Windows,
}

impl Platform {
    pub fn current() -> Self {
        match std::env::consts::OS {
            "macos" => Self::Macos,
            "windows" => Self::Windows,
            _ => Self::Linux,
        }
    }

    pub fn managed_folder(self) -> AbsPath {
        let folder = match self {
            Self::Linux => "/etc/claude-code",
            Self::Macos => "/Library/Application Support/ClaudeCode",
            Self::Windows => "C:/Program Files/ClaudeCode",
        };
        AbsPath::parse(folder).expect("the folders above are absolute")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    Link,
    /// A pipe, socket or device.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stat {
    pub kind: FileKind,
    pub size: u64,
    pub executable: bool,
    /// Another user owns it.
    pub foreign: bool,
}

/// A file system. Paths given to it have no links above their last name.
pub trait Files: Send + Sync {
    /// Does not follow a link.
    fn stat(&self, path: &AbsPath) -> io::Result<Stat>;
    fn link_target(&self, path: &AbsPath) -> io::Result<String>;
    /// At most `limit` bytes.
    fn read(&self, path: &AbsPath, limit: u64) -> io::Result<Vec<u8>>;
    fn list(&self, path: &AbsPath) -> io::Result<Vec<(String, FileKind)>>;
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("it does not exist")]
    Missing,
    #[error("it is a folder or a device, not a regular file")]
    NotAFile,
    #[error("it is larger than {} MiB", limit >> 20)]
    TooLarge { limit: u64 },
    #[error("it cannot be read ({0})")]
    Unreadable(io::ErrorKind),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            kind => Self::Unreadable(kind),
        }
    }
}

#[derive(Clone)]
struct Resolved {
    real: AbsPath,
    stat: Result<Stat, ReadError>,
}

/// What a machine was asked, found or not.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub paths: HashSet<AbsPath>,
    pub listed: HashSet<AbsPath>,
    /// Real paths, each with the limit that it was read under.
    pub read: HashMap<AbsPath, u64>,
    /// The files that git was found to track.
    pub tracked: HashSet<AbsPath>,
}

type Lookups = HashMap<AbsPath, Resolved>;

#[derive(Default)]
struct Seen {
    /// What the machine that this one was forked from knew.
    inherited: Arc<Lookups>,
    resolved: Lookups,
    listed: HashSet<AbsPath>,
    read: HashMap<AbsPath, u64>,
    tracked: HashSet<AbsPath>,
}

impl Seen {
    fn lookup(&self, path: &AbsPath) -> Option<&Resolved> {
        self.inherited.get(path).or_else(|| self.resolved.get(path))
    }
}

/// A machine remembers where each path leads, so it is a view of one moment: take a `fresh` one after a change.
#[derive(Clone)]
pub struct Machine {
    pub platform: Platform,
    pub home: AbsPath,
    /// Where the system has numbers for users, and it is known.
    pub user_id: Option<u32>,
    pub managed_folder: AbsPath,
    pub os_policy: OsPolicy,
    /// A policy that is being tried, and is not really deployed.
    pub draft: Option<Mount>,
    /// For a machine out of a snapshot, which nothing can be written to: the files that git tracks.
    pub snapshot: Option<Arc<BTreeSet<AbsPath>>>,
    env: Arc<BTreeMap<String, String>>,
    files: Arc<dyn Files>,
    seen: Arc<Mutex<Seen>>,
}

impl Machine {
    pub fn new(platform: Platform, home: AbsPath, env: BTreeMap<String, String>, files: Arc<dyn Files>) -> Self {
        Self {
            platform,
            home,
            user_id: None,
            managed_folder: platform.managed_folder(),
            os_policy: OsPolicy::default(),
            draft: None,
            snapshot: None,
            env: env.into(),
            files,
            seen: Arc::default(),
        }
    }

    /// The machine that this process runs on; `None` if it has no home folder.
    pub fn real() -> Option<Self> {
        let text = |text: std::ffi::OsString| text.to_string_lossy().into_owned();
        let env = std::env::vars_os().map(|(name, value)| (text(name), text(value))).collect();
        // Like Node, this honours HOME and USERPROFILE.
        let mut machine =
            Self::new(Platform::current(), AbsPath::from_std(&std::env::home_dir()?)?, env, Arc::new(Disk));
        #[cfg(unix)]
        machine.user_id.replace(*disk::USER_ID);
        match machine.var("PRECEDENT_MANAGED_DIR") {
            // That folder stands in for the profile and the registry too.
            Some(folder) => machine.managed_folder = AbsPath::from_std(folder.as_ref())?,
            None => machine.os_policy = OsPolicy::real(),
        }
        Some(machine)
    }

    /// This machine for somebody with no settings, trust or variables of their own. Managed settings stay.
    pub fn without_user(&self) -> Self {
        let own_folder =
            self.var("CLAUDE_CONFIG_DIR").and_then(AbsPath::parse).unwrap_or_else(|| self.home.child(".claude"));
        let kept = self
            .env
            .iter()
            .filter(|(name, _)| matches!(name.as_str(), "WSL_DISTRO_NAME" | "USER"))
            .map(|(name, value)| (name.clone(), value.clone()));
        let nowhere = ["CLAUDE_CONFIG_DIR", "XDG_CONFIG_HOME"]
            .map(|name| (name.to_owned(), self.nowhere().child("user").to_string()));
        let mut machine = Self { env: Arc::new(kept.chain(nowhere).collect()), ..self.clone() };
        machine.os_policy.server_cache.get_or_insert(own_folder.child("remote-settings.json"));
        machine
    }

    /// As `without_user`, and with no managed settings either.
    pub fn without_user_or_policy(&self) -> Self {
        Self { managed_folder: self.nowhere().child("managed"), os_policy: OsPolicy::default(), ..self.without_user() }
    }

    /// A folder that does not exist.
    pub fn nowhere(&self) -> AbsPath {
        self.home.root().child("nonexistent")
    }

    /// The same machine, with nothing remembered.
    pub fn fresh(&self) -> Self {
        Self { seen: Arc::default(), ..self.clone() }
    }

    /// Makes machines for other threads, which need not look again at what this one has seen. Their records lack that.
    pub fn forks(&self) -> impl Fn() -> Self + Sync {
        let inherited = Arc::new(self.seen().resolved.clone());
        move || Self {
            seen: Arc::new(Mutex::new(Seen { inherited: inherited.clone(), ..Seen::default() })),
            ..self.clone()
        }
    }

    /// This machine as it would be with these files written, or for `None` deleted.
    pub fn overlay(&self, changes: impl IntoIterator<Item = (AbsPath, Option<Vec<u8>>)>) -> Self {
        let mut files = Memory::over(self.files.clone());
        for (path, bytes) in changes {
            files.insert(self.real_path(&path), bytes.map_or(Stored::Absent, Stored::file));
        }
        Self { files: Arc::new(files), ..self.fresh() }
    }

    /// This machine as a process with exactly these variables sees it, its home folder included.
    pub fn with_environment(&self, env: BTreeMap<String, String>) -> Self {
        let mut machine = Self { env: env.into(), ..self.clone() };
        let home = machine.var(if self.platform == Platform::Windows { "USERPROFILE" } else { "HOME" });
        machine.home = home.and_then(AbsPath::parse).unwrap_or(machine.home);
        machine
    }

    /// This machine with these variables set, or for `None` unset.
    pub fn with_variables(&self, changes: impl IntoIterator<Item = (String, Option<String>)>) -> Self {
        let mut env = self.env().clone();
        for (name, value) in changes {
            env.retain(|own, _| {
                *own != name && !(self.platform == Platform::Windows && own.eq_ignore_ascii_case(&name))
            });
            env.extend(value.map(|value| (name, value)));
        }
        self.with_environment(env)
    }

    /// The shell's own name for the current folder keeps the links that lead to it, and Claude Code uses that.
    pub fn as_the_shell_names(&self, current: &AbsPath) -> AbsPath {
        let named = self.var("PWD").and_then(AbsPath::parse);
        named.filter(|named| self.real_path(named) == *current).unwrap_or_else(|| current.clone())
    }

    pub fn env(&self) -> &BTreeMap<String, String> {
        &self.env
    }

    /// A shell variable, unless it is empty. Windows ignores the letter case of names.
    pub fn var(&self, name: &str) -> Option<&str> {
        let any_case = || self.env.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value);
        let value = if self.platform == Platform::Windows { any_case() } else { self.env.get(name) };
        value.map(String::as_str).filter(|value| !value.is_empty())
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn resolve(&self, path: &AbsPath, links_left: u32) -> Resolved {
        if path.as_str().len() > MAX_PATH_BYTES {
            return Resolved { real: path.clone(), stat: Err(ReadError::Unreadable(io::ErrorKind::InvalidFilename)) };
        }
        if let Some(known) = self.seen().lookup(path) {
            return known.clone();
        }
        let resolved = match path.parent().map(|parent| (self.resolve(&parent, links_left), parent)) {
            Some((folder, parent)) if folder.real != parent => {
                self.resolve(&folder.real.child(path.name()), links_left)
            }
            Some((Resolved { stat: Err(error), .. }, _)) => Resolved { real: path.clone(), stat: Err(error) },
            _ => self.follow(path, links_left),
        };
        self.seen().resolved.insert(path.clone(), resolved.clone());
        resolved
    }

    fn follow(&self, path: &AbsPath, links_left: u32) -> Resolved {
        let stat = self.files.stat(path).map_err(ReadError::from);
        if !stat.as_ref().is_ok_and(|stat| stat.kind == FileKind::Link) {
            return Resolved { real: path.clone(), stat };
        }
        match (self.files.link_target(path), links_left.checked_sub(1)) {
            (Ok(target), Some(left)) => self.resolve(&path.folder().join(&target), left),
            _ => Resolved { real: path.clone(), stat: Err(ReadError::Unreadable(io::ErrorKind::InvalidInput)) },
        }
    }

    /// Where `path` leads once links are followed, whether or not anything is there.
    pub fn real_path(&self, path: &AbsPath) -> AbsPath {
        self.resolve(path, MAX_LINKS).real
    }

    /// Follows links.
    pub fn stat(&self, path: &AbsPath) -> Option<Stat> {
        self.resolve(path, MAX_LINKS).stat.ok()
    }

    pub fn exists(&self, path: &AbsPath) -> bool {
        self.stat(path).is_some()
    }

    pub fn is_file(&self, path: &AbsPath) -> bool {
        self.stat(path).is_some_and(|stat| stat.kind == FileKind::File)
    }

    pub fn is_folder(&self, path: &AbsPath) -> bool {
        self.stat(path).is_some_and(|stat| stat.kind == FileKind::Folder)
    }

    pub fn is_link(&self, path: &AbsPath) -> bool {
        self.real_path(path) != self.real_path(&path.folder()).child(path.name())
    }

    /// What a link says, if `path` is one.
    pub fn link_target(&self, path: &AbsPath) -> Option<String> {
        self.files.link_target(&self.real_path(&path.folder()).child(path.name())).ok().filter(|_| self.is_link(path))
    }

    /// Reads a regular file of at most `limit` bytes.
    pub fn read(&self, path: &AbsPath, limit: u64) -> Result<Vec<u8>, ReadError> {
        let Resolved { real, stat } = self.resolve(path, MAX_LINKS);
        let stat = stat?;
        if stat.kind != FileKind::File {
            return Err(ReadError::NotAFile);
        }
        self.seen().read.entry(real.clone()).and_modify(|known| *known = limit.max(*known)).or_insert(limit);
        // The size is checked again because files under /proc report none.
        let bytes = if stat.size <= limit { Some(self.files.read(&real, limit + 1)?) } else { None };
        bytes.filter(|bytes| bytes.len() as u64 <= limit).ok_or(ReadError::TooLarge { limit })
    }

    /// Reads as UTF-8, whatever the file holds, as Claude Code does for everything but settings.
    pub fn read_text(&self, path: &AbsPath, limit: u64) -> Result<String, ReadError> {
        Ok(encoding_rs::UTF_8.decode_with_bom_removal(&self.read(path, limit)?).0.into_owned())
    }

    /// A folder's names in byte order; none if it cannot be read.
    pub fn list(&self, folder: &AbsPath) -> Vec<(String, FileKind)> {
        let resolved = self.resolve(folder, MAX_LINKS);
        let mut names = if resolved.stat.is_ok() { self.list_real(&resolved.real) } else { Vec::new() };
        names.sort_by(|(a, _), (b, _)| a.cmp(b));
        names
    }

    /// As `list`, unsorted, for a folder whose path is known to hold no link.
    pub fn list_real(&self, folder: &AbsPath) -> Vec<(String, FileKind)> {
        self.seen().listed.insert(folder.clone());
        self.files.list(folder).unwrap_or_default()
    }

    pub fn record(&self) -> Record {
        let seen = self.seen();
        Record {
            paths: seen.resolved.keys().cloned().collect(),
            listed: seen.listed.clone(),
            read: seen.read.clone(),
            tracked: seen.tracked.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(text: &str) -> AbsPath {
        AbsPath::parse(text).unwrap()
    }

    fn machine() -> Machine {
        let mut files = Memory::default();
        files.insert(path("/dots/a.json"), Stored::file("12345"));
        files.insert(path("/home/.claude"), Stored::Link("../dots".into()));
        files.insert(path("/loop/a"), Stored::Link("b/c".into()));
        files.insert(path("/loop/b"), Stored::Link("a".into()));
        Machine::new(Platform::Linux, path("/home"), BTreeMap::new(), Arc::new(files))
    }

    #[test]
    fn reads_follow_links_and_respect_limits() {
        let machine = machine();
        assert_eq!(machine.read(&path("/home/.claude/a.json"), 5).unwrap(), b"12345");
        assert_eq!(machine.read(&path("/home/.claude/a.json"), 4), Err(ReadError::TooLarge { limit: 4 }));
        assert_eq!(machine.read(&path("/dots"), 4), Err(ReadError::NotAFile));
        assert!(matches!(machine.read(&path("/loop/a"), 4), Err(ReadError::Unreadable(_))));
    }

    #[test]
    fn a_miss_is_recorded_under_its_real_path_too() {
        let machine = machine();
        assert!(!machine.exists(&path("/home/.claude/b.json")));
        assert!(machine.record().paths.contains(&path("/dots/b.json")));
    }

    #[test]
    fn an_overlay_writes_through_links_and_leaves_its_base_alone() {
        let base = machine();
        let changes = [(path("/home/.claude/new/b"), Some(b"b".to_vec())), (path("/dots/a.json"), None)];
        let overlay = base.overlay(changes);
        assert_eq!(overlay.list(&path("/dots")), [("new".to_owned(), FileKind::Folder)]);
        assert_eq!(base.list(&path("/dots")), [("a.json".to_owned(), FileKind::File)]);
    }
}
