//! `paths` in a rule's front matter.

use std::sync::OnceLock;

use crate::json::Node;
use crate::machine::ignored::Patterns;
use crate::path::AbsPath;

/// Braces multiply, so their expansion is bounded.
const MAX_PATTERNS: usize = 1000;

#[derive(Clone, Debug)]
pub struct Scoping {
    /// As written, one by one.
    pub written: Vec<String>,
    compiled: OnceLock<Patterns>,
}

fn split_outside_braces(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_i32;
    let separates = move |character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        character == ',' && depth == 0
    };
    text.split(separates).map(str::trim)
}

/// What stands before, inside and after the first pair of braces.
fn first_braces(pattern: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = pattern.split_once('{')?;
    let mut depth = 1;
    let (inside, after) = rest.split_once(|character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        depth == 0
    })?;
    Some((before, inside, after))
}

fn expand_braces(pattern: &str, expanded: &mut Vec<String>) {
    match first_braces(pattern) {
        _ if expanded.len() >= MAX_PATTERNS => {}
        Some((before, choices, after)) if pattern.matches('{').count() <= 16 => {
            split_outside_braces(choices).for_each(|choice| expand_braces(&[before, choice, after].concat(), expanded));
        }
        _ => expanded.push(pattern.strip_suffix("/**").or(pattern.strip_suffix("**/")).unwrap_or(pattern).to_owned()),
    }
}

fn texts(node: &Node) -> Vec<&str> {
    node.items().iter().flat_map(texts).chain(node.as_str()).collect()
}

impl Scoping {
    /// `None` if the file applies everywhere.
    pub fn of(paths: &Node) -> Option<Self> {
        let written: Vec<String> = texts(paths)
            .into_iter()
            .flat_map(split_outside_braces)
            .filter(|pattern| !pattern.is_empty())
            .map(Into::into)
            .collect();
        let narrows = |pattern: &String| !matches!(pattern.as_str(), "**" | "/**" | "**/**");
        written.iter().any(narrows).then(|| Self { written, compiled: OnceLock::new() })
    }

    pub fn matches(&self, base: &AbsPath, file: &AbsPath) -> bool {
        let compile = || {
            let mut expanded = Vec::new();
            self.written.iter().for_each(|pattern| expand_braces(pattern, &mut expanded));
            Patterns::new(expanded)
        };
        file.below(base).is_some_and(|inside| self.compiled.get_or_init(compile).matches(inside))
    }
}
