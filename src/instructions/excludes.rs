//! The patterns of `claudeMdExcludes`, in the glob dialect that Claude Code reads them in.

use std::sync::LazyLock;

use globset::{GlobBuilder, GlobSet};
use regex::{Captures, Regex};

use crate::machine::Machine;
use crate::path::AbsPath;

/// `(a|b)`, and a group after a sign with any number of choices.
static ALTERNATIVES: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"([@?!+*])\(([^()]*)\)|()\(([^()|]*\|[^()]*)\)").expect("it is valid"));
/// `!(…)`, `+(…)` or `*(…)`.
static GROUP: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"([!+*])\(([^()]*)\)").expect("it is valid"));
static BRACES_WITHOUT_A_CHOICE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{([^{},]*)\}").expect("it is valid"));

/// Precedent's own limit, since each group is tried at every offset of a path.
pub const MAX_GROUPS: usize = 16;
/// Stands at the cut ends of a piece and of its text, so that the library takes neither for the end of a path.
const EDGE: &str = "_";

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
        let (whole, [sign, choices]) = found.extract();
        match sign {
            "" | "@" => format!("{{{}}}", choices.replace('|', ",")),
            "?" => format!("{{{},}}", choices.replace('|', ",")),
            _ => whole.to_owned(),
        }
    };
    ALTERNATIVES.replace_all(&escaped, as_braces).into()
}

fn glob(text: &str) -> Option<GlobSet> {
    let built = GlobBuilder::new(text).literal_separator(true).backslash_escape(true).empty_alternates(true).build();
    GlobSet::new([built.ok()?]).ok()
}

/// A stretch of a pattern. The library knows neither repetition nor negation, so a pattern is cut at those.
enum Piece {
    /// With the `EDGE` or nothing that stands before it, and after it.
    Plain(GlobSet, [&'static str; 2]),
    /// `+(…)`, or `*(…)` if it may be absent.
    Repeated { choices: GlobSet, may_be_absent: bool },
    /// `!(…)` takes no text itself. What follows must not start with a choice or, if it is the last, be one.
    Not { choices: GlobSet, is_last: bool },
}

impl Piece {
    /// The offsets of `path` at which it can end, if it starts at one of `starts`. Both are sorted.
    fn ends(&self, path: &str, starts: &[usize]) -> Vec<usize> {
        let offsets = (0..=path.len()).filter(|offset| path.is_char_boundary(*offset));
        let before = |end: usize, starts: &[usize]| starts.partition_point(|start| *start <= end);
        match self {
            Self::Plain(glob, [left, right]) => {
                let fits = |end: usize| {
                    starts[..before(end, starts)]
                        .iter()
                        .any(|start| glob.is_match([left, &path[*start..end], right].concat()))
                };
                offsets.filter(|end| (!right.is_empty() || *end == path.len()) && fits(*end)).collect()
            }
            Self::Repeated { choices, may_be_absent } => {
                let (mut ends, mut open) = (Vec::new(), Vec::new());
                for end in offsets {
                    let is_start = starts.binary_search(&end).is_ok();
                    let follows_one = open.iter().any(|start| choices.is_match(&path[*start..end]));
                    ends.extend((follows_one || (is_start && *may_be_absent)).then_some(end));
                    open.extend((follows_one || is_start).then_some(end));
                }
                ends
            }
            Self::Not { choices, is_last } => {
                let is_barred = |start: usize| {
                    let mut ends =
                        offsets.clone().filter(|end| if *is_last { *end == path.len() } else { *end >= start });
                    ends.any(|end| choices.is_match(&path[start..end]))
                };
                starts.iter().copied().filter(|start| !is_barred(*start)).collect()
            }
        }
    }
}

/// `is_whole` unless `pattern` is only the start of what was written.
fn pieces(pattern: &str, is_whole: bool) -> Option<Vec<Piece>> {
    let pattern = in_library_syntax(pattern);
    let plain =
        |text: &str, edges: [&'static str; 2]| Some(Piece::Plain(glob(&[edges[0], text, edges[1]].concat())?, edges));
    let (mut pieces, mut rest, mut left) = (Vec::new(), pattern, "");
    // Most patterns have no group, and need not pay for compiling the search.
    while let Some(found) = rest.contains('(').then(|| GROUP.captures(&rest)).flatten() {
        let ((_, [sign, choices]), group) = (found.extract(), found.get_match().range());
        let (before, after) = (&rest[..group.start], &rest[group.end..]);
        pieces.push(plain(before, [left, EDGE])?);
        // In `!(*.test).md` the extension counts as part of each choice.
        let is_extension = after.strip_prefix('.').is_some_and(|name| !name.contains(['.', '/']));
        let ending = if sign == "!" && choices.contains('*') && is_extension { after } else { "" };
        let choices = glob(&format!("{{{}}}{ending}", choices.replace('|', ",")))?;
        pieces.push(match sign {
            "!" => Piece::Not { choices, is_last: is_whole && after.is_empty() },
            _ => Piece::Repeated { choices, may_be_absent: sign == "*" },
        });
        (rest, left) = (if sign == "!" { format!("*{after}") } else { after.to_owned() }, EDGE);
    }
    pieces.push(plain(&rest, [left, ""])?);
    Some(pieces)
}

/// One pattern, in each of the forms that it stands for.
pub struct Exclude(Vec<Vec<Piece>>);

impl Exclude {
    /// `None` if the pattern is malformed, or has too many groups.
    pub fn compile(machine: &Machine, pattern: &str) -> Option<Self> {
        if ["!(", "+(", "*("].iter().flat_map(|opening| pattern.matches(opening)).count() > MAX_GROUPS {
            return None;
        }
        let resolved = through_links(machine, pattern);
        let forms = [(Some(pattern), true), (resolved.as_deref(), true), (pattern.strip_suffix("/**"), false)];
        forms.into_iter().filter_map(|(form, is_whole)| Some(pieces(form?, is_whole))).collect::<Option<_>>().map(Self)
    }

    pub fn matches(&self, path: &AbsPath) -> bool {
        let ends = |form: &Vec<Piece>| form.iter().fold(vec![0], |starts, piece| piece.ends(path.as_str(), &starts));
        self.0.iter().any(|form| !ends(form).is_empty())
    }
}
