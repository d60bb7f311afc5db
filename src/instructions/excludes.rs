//! The patterns of `claudeMdExcludes`, in the glob dialect that Claude Code reads them in.

use std::sync::LazyLock;

use globset::{GlobBuilder, GlobSet};
use regex::{Captures, Regex};

use crate::machine::Machine;
use crate::path::AbsPath;

/// `(a|b)`, and `@(a)`, `+(a)` or `?(a)` with any number of choices.
static ALTERNATIVES: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"([@+?])\(([^()]*)\)|()\(([^()|]*\|[^()]*)\)").expect("it is valid"));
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
    let escaped = BRACES_WITHOUT_A_CHOICE.replace_all(pattern, |found: &Captures<'_>| {
        let mut ends: Vec<_> = found[1].split("..").collect();
        ends.sort_unstable();
        // A range stands for one character, so `{1..10}` matches `1` and `0`.
        if ends.len() > 1 { format!("[{}]", ends.join("-")) } else { format!(r"\{{{}\}}", &found[1]) }
    });
    let as_braces = |found: &Captures<'_>| {
        let (_, [sign, choices]) = found.extract();
        format!("{{{}{}}}", choices.replace('|', ","), if sign == "?" { "," } else { "" })
    };
    ALTERNATIVES.replace_all(&escaped, as_braces).into()
}

/// `None` if the pattern is malformed.
pub fn compile(machine: &Machine, pattern: &str) -> Option<GlobSet> {
    let (mut globs, resolved) = (GlobSet::builder(), through_links(machine, pattern));
    for form in [Some(pattern), resolved.as_deref(), pattern.strip_suffix("/**")].into_iter().flatten() {
        let form = in_library_syntax(form);
        globs.add(
            GlobBuilder::new(&form)
                .literal_separator(true)
                .backslash_escape(true)
                .empty_alternates(true)
                .build()
                .ok()?,
        );
    }
    globs.build().ok()
}
