//! The paths in `Read(…)` and `Edit(…)`: where a pattern starts, and what it matches from there.

use super::known::KNOWN;
use super::rules::Rule;
use super::syntax::Behavior;
use crate::machine::ignored::Patterns;
use crate::path::AbsPath;
use crate::site::Site;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Start {
    /// `//x`.
    Root,
    /// `~/x`.
    Home,
    /// `/x`: a folder that depends on the rule's scope.
    Anchor,
    /// `x` and `./x`.
    WorkingFolder,
}

/// Where a rule's path starts, and the rest of it.
pub fn split(content: &str) -> (Start, &str) {
    if content.starts_with("//") {
        (Start::Root, &content[1..])
    } else if content.starts_with("~/") {
        (Start::Home, &content[1..])
    } else if content.starts_with('/') {
        (Start::Anchor, content)
    } else {
        (Start::WorkingFolder, content.strip_prefix("./").unwrap_or(content))
    }
}

/// A path as rules spell it from the root, where `C:/Users` is `/c/Users`.
pub fn from_root(path: &AbsPath) -> String {
    match path.as_str().split_once(":/").filter(|(drive, _)| drive.len() == 1) {
        Some((drive, rest)) => format!("/{}/{rest}", drive.to_lowercase()),
        None => path.to_string(),
    }
}

/// The gitignore line that a pattern comes to.
fn line(pattern: &str, behavior: Behavior) -> String {
    match pattern.strip_suffix("/**").filter(|folder| !folder.is_empty()) {
        Some(folder) if behavior == Behavior::Allow && !folder.contains('/') && !folder.starts_with('!') => {
            format!("/{folder}")
        }
        Some(folder) => folder.to_owned(),
        None => pattern.to_owned(),
    }
}

/// Compiling a pattern is slow, and one whose plain parts are not all in the path cannot match.
fn could_match(pattern: &str, lower_path: &str) -> bool {
    let before_classes = pattern.split(['[', '\\']).next().unwrap_or_default().trim_end();
    before_classes.to_lowercase().split(['*', '?', '/']).all(|plain| lower_path.contains(plain))
}

/// The rules among `rules`, all of one behavior and tool and in their files' order, that match `path`.
/// A relative rule starts at each of `starts`.
pub fn matching<'r>(site: &Site, starts: &[&AbsPath], rules: &[&'r Rule], path: &AbsPath) -> Vec<&'r Rule> {
    let (rooted, file_of) = (from_root(path), |rule: &Rule| rule.origin.map(|origin| origin.file));
    let lower_path = rooted.to_lowercase();
    let is_match = |index: usize, rule: &Rule| {
        let (start, pattern) = split(rule.spec.content.as_deref()?);
        if pattern.starts_with('!') || pattern.contains("\\?") || !could_match(pattern, &lower_path) {
            return None;
        }
        let inside: Vec<&str> = match start {
            Start::Root => vec![&rooted[1..]],
            Start::Home => path.below(&site.machine.home).into_iter().collect(),
            Start::Anchor => path.below(rule.anchor.as_ref()?).into_iter().collect(),
            Start::WorkingFolder => starts.iter().filter_map(|folder| path.below(folder)).collect(),
        };
        let later =
            rules[index + 1..].iter().filter(|later| start == Start::WorkingFolder && file_of(later) == file_of(rule));
        let exceptions =
            later.filter_map(|later| later.spec.content.as_deref()).filter(|content| content.starts_with('!'));
        let lines = std::iter::once(pattern).chain(exceptions).map(|pattern| line(pattern, rule.behavior));
        let patterns = (!inside.is_empty()).then(|| Patterns::new(lines))?;
        Some(inside.iter().any(|inside| patterns.matches(inside)))
    };
    rules
        .iter()
        .enumerate()
        .filter(|(index, rule)| is_match(*index, rule) == Some(true))
        .map(|(_, rule)| *rule)
        .collect()
}

/// The protected name in `path`, if it has one: writing there asks, whatever allows it.
pub fn protected_name(path: &AbsPath) -> Option<&'static str> {
    let lower = format!("{}/", path.as_str().to_lowercase()).replace("/.claude/worktrees/", "/");
    let in_folder = KNOWN.protected_folders.iter().find(|folder| lower.contains(&format!("/{folder}/")));
    in_folder.or_else(|| KNOWN.protected_files.iter().find(|file| path.name().eq_ignore_ascii_case(file))).copied()
}

/// The pattern that matches `path` as it is written. A `?` stays, since Claude Code cannot escape one.
pub fn literal(path: &str) -> String {
    path.chars().flat_map(|c| "*[]".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// The content that matches the same files when `/x` starts at `to` instead of at `from`.
pub fn rebased(site: &Site, content: &str, from: &AbsPath, to: Option<&AbsPath>) -> String {
    let (Start::Anchor, pattern) = split(content) else { return content.to_owned() };
    match (to.and_then(|to| from.below(to)), from.below(&site.machine.home)) {
        (Some(""), _) => content.to_owned(),
        (_, Some("")) => format!("~{pattern}"),
        (_, Some(inside)) => format!("~/{}{pattern}", literal(inside)),
        _ => format!("/{}{pattern}", literal(from_root(from).trim_end_matches('/'))),
    }
}
