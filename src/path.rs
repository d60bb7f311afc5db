//! Absolute paths that follow the rules of their own platform, whichever one Precedent runs on.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use typed_path::{Utf8UnixPath, Utf8WindowsPath};

/// An absolute path with no `.` or `..`, written with `/`: `/srv/repo`, `C:/Users/kim` or `//server/share/a`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(try_from = "String")]
#[ts(type = "string")]
pub struct AbsPath(String);

impl AbsPath {
    /// Reads a Unix or Windows path; `None` if it is relative.
    pub fn parse(text: &str) -> Option<Self> {
        if text.starts_with('/') && !text.starts_with("//") {
            return Some(Self(Utf8UnixPath::new(text).normalize().into_string()));
        }
        let path = Utf8WindowsPath::new(text.strip_prefix(r"\\?\").unwrap_or(text));
        (path.is_absolute() || text.starts_with("//") || text.starts_with(r"\\")).then(|| Self::windows(path))
    }

    /// A path of the running system, made absolute against the current folder.
    pub fn from_std(path: &Path) -> Option<Self> {
        // Its components drop a doubled first slash, which on Unix names no server.
        Self::parse(&std::path::absolute(path).ok()?.components().collect::<PathBuf>().to_string_lossy())
    }

    fn windows(path: &Utf8WindowsPath) -> Self {
        Self(path.normalize().as_str().replace('\\', "/"))
    }

    fn is_windows(&self) -> bool {
        !self.0.starts_with('/') || self.0.starts_with("//")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn as_std(&self) -> &Path {
        Path::new(&self.0)
    }

    /// The path as its own platform writes it.
    pub fn native(&self) -> String {
        if self.is_windows() { self.0.replace('/', "\\") } else { self.0.clone() }
    }

    /// Resolves `path` from here. An absolute `path` replaces this one.
    pub fn join(&self, path: &str) -> Self {
        if self.is_windows() {
            Self::windows(&Utf8WindowsPath::new(&self.0).join(path.strip_prefix(r"\\?\").unwrap_or(path)))
        } else {
            Self(Utf8UnixPath::new(&self.0).join(path).normalize().into_string())
        }
    }

    /// Appends names that are known to be plain: no root, `.` or `..`.
    pub fn child(&self, names: &str) -> Self {
        Self([self.0.trim_end_matches('/'), "/", names].concat())
    }

    /// Whether `path` is absolute on this path's platform.
    pub fn takes_as_absolute(&self, path: &str) -> bool {
        path.starts_with('/') || (self.is_windows() && Utf8WindowsPath::new(path).has_root())
    }

    fn root_len(&self) -> usize {
        let mut slashes = self.0.bytes().enumerate().filter(|(_, byte)| *byte == b'/');
        slashes.nth(if self.0.starts_with("//") { 3 } else { 0 }).map_or(self.0.len(), |(index, _)| index + 1)
    }

    pub fn root(&self) -> Self {
        Self(self.0[..self.root_len()].to_owned())
    }

    pub fn parent(&self) -> Option<Self> {
        let root = self.root_len();
        (self.0.len() > root)
            .then(|| Self(self.0[..self.0.bytes().rposition(|byte| byte == b'/').unwrap_or(0).max(root)].to_owned()))
    }

    /// The folder that holds this path; a root holds itself.
    pub fn folder(&self) -> Self {
        self.parent().unwrap_or_else(|| self.clone())
    }

    /// This path, then each folder above it.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(self.clone()), Self::parent)
    }

    pub fn name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// The part below `base`, which is empty for `base` itself. Windows ignores letter case.
    pub fn below(&self, base: &Self) -> Option<&str> {
        let base = base.0.trim_end_matches('/');
        let (head, rest) = self.0.split_at_checked(base.len())?;
        let same = head == base || (self.is_windows() && head.eq_ignore_ascii_case(base));
        if !same {
            return None;
        }
        rest.strip_prefix('/').or(rest.is_empty().then_some(""))
    }

    pub fn is_within(&self, base: &Self) -> bool {
        self.below(base).is_some()
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.below(other) == Some("")
    }
}

impl TryFrom<String> for AbsPath {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or_else(|| format!("{text} is not an absolute path"))
    }
}

impl fmt::Display for AbsPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(text: &str) -> AbsPath {
        AbsPath::parse(text).unwrap()
    }

    fn ancestors(text: &str) -> Vec<String> {
        path(text).ancestors().map(|path| path.0).collect()
    }

    #[test]
    fn each_platform_has_its_own_roots() {
        assert_eq!(ancestors("/a/./b/../c/"), ["/a/c", "/a", "/"]);
        assert_eq!(ancestors(r"C:\Users\kim"), ["C:/Users/kim", "C:/Users", "C:/"]);
        assert_eq!(ancestors(r"\\server\share\a"), ["//server/share/a", "//server/share/"]);
        assert_eq!(AbsPath::parse("a/b"), None);
    }

    #[test]
    #[cfg(unix)]
    fn a_doubled_first_slash_is_no_server_on_unix() {
        assert_eq!(AbsPath::from_std("//srv/repo".as_ref()), Some(path("/srv/repo")));
    }

    #[test]
    fn a_backslash_separates_on_windows_alone() {
        assert_eq!(path("/a").join(r"b\c").name(), r"b\c");
        assert_eq!(path("C:/a").join(r"..\b\c").native(), r"C:\b\c");
        assert_eq!(path("C:/a").join(r"D:\b").as_str(), "D:/b");
    }

    #[test]
    fn below_compares_whole_names() {
        assert_eq!(path("/a/b").below(&path("/")), Some("a/b"));
        assert_eq!(path("/ab").below(&path("/a")), None);
        assert_eq!(path("/A/b").below(&path("/a")), None);
        assert_eq!(path("C:/Code/b").below(&path("c:/code")), Some("b"));
    }
}
