//! The patterns of `claudeMdExcludes`, in the glob dialect that Claude Code reads them in.

use std::sync::LazyLock;

use globset::{GlobBuilder, GlobSet};
use regex::Regex;

use crate::machine::Machine;
use crate::path::AbsPath;

/// `(a|b)` and `@(a|b)`.
static ALTERNATIVES: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"@?\(([^()|]*\|[^()]*)\)").expect("it is valid"));
static BRACES_WITHOUT_A_CHOICE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{([^{},]*)\}").expect("it is valid"));

/// Links are followed in the folders that a pattern names outright, except in the last of them.
fn through_links(machine: &Machine, pattern: &str) -> Option<String> {
    let plain = &pattern[..pattern.find(['*', '?', '{', '[']).unwrap_or(pattern.len())];
    let (folder, _) = plain.trim_end_matches('/').rsplit_once('/')?;
    Some(format!("{}{}", machine.real_path(&AbsPath::parse(folder)?), &pattern[folder.len()..]))
}

fn in_library_syntax(pattern: &str) -> String {
    if !pattern.contains(['(', '{']) {
        return pattern.to_owned();
    }
    let escaped = BRACES_WITHOUT_A_CHOICE.replace_all(pattern, r"\{$1\}");
    ALTERNATIVES
        .replace_all(&escaped, |found: &regex::Captures<'_>| format!("{{{}}}", found[1].replace('|', ",")))
        .into()
}

/// `None` if the pattern is malformed.
pub fn compile(machine: &Machine, pattern: &str) -> Option<GlobSet> {
    let (mut globs, resolved) = (GlobSet::builder(), through_links(machine, pattern));
    for form in [Some(pattern), resolved.as_deref(), pattern.strip_suffix("/**")].into_iter().flatten() {
        let form = in_library_syntax(form);
        globs.add(GlobBuilder::new(&form).literal_separator(true).backslash_escape(true).build().ok()?);
    }
    globs.build().ok()
}
