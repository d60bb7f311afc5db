//! Where the secrets in a text are: those that show by their form, and those that follow a telling name.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use regex::bytes::{Regex, RegexBuilder};

use super::MASK;
use super::names::{self, is_secret_name};

/// Hints, of which every match holds one in some letter case, and a pattern whose group is the secret.
/// Compiling them all would take longer than a whole command, so each waits for its hint.
const SHAPES: [(&str, &str); 20] = [
    ("sk-", r"\b(sk-[\w-]{16,})"),
    ("k_live_|k_test_", r"\b([sr]k_(?:live|test)_\w{10,})"),
    ("ghp_|gho_|ghu_|ghs_|ghr_|b_pat_", r"\b((?:gh[pousr]|github_pat)_\w{20,})"),
    ("glpat-", r"\b(glpat-[\w-]{16,})"),
    ("xox", r"\b(xox[a-z]-[\w-]{10,})"),
    ("akia|asia", r"\b(A[KS]IA[A-Z0-9]{16})"),
    ("aiza", r"\b(AIza[\w-]{30,})"),
    ("npm_|hf_", r"\b((?:npm|hf)_[A-Za-z0-9]{30,})"),
    ("eyj", r"\b(eyJ[\w-]+\.[\w-]+\.[\w-]+)"),
    ("://", r#"://[^\s/:@"]*:([^\s/"]+)@"#),
    ("://", r"https?://([\w-]{8,})@"),
    ("sig=|signature=", r"[?&]sig(?:nature)?=([\w%+=-]+)"),
    ("/mcp/s/|honeycomb", r"(?:/api/mcp/s/|x-honeycomb-team[=:] *)([\w%+=-]+)"),
    ("sshpass", r#"sshpass +-p *['"\\]*([^\s'"\\)]+)"#),
    ("mysql", r#"mysql\w* (?:[^\n"|;&]* )?-p['"\\]*([^\s'"\\)]+)"#),
    ("helper\"", r#"apiKeyHelper"\s*:\s*"(?:echo|printf) +(?:-n +)?['"\\]*([^\s'"\\]+)"#),
    ("bearer |basic ", r"\b(?:[Bb]earer|Basic) +([\w.~+/=-]{6,})"),
    (" -u|--user", r#"(?: -u|--user)[ =]['"\\]*[\w.@-]+:([^\s'"\\)]+)"#),
    ("hooks.slack", r"hooks\.slack\.com/services/([\w/]+)"),
    ("private key", r"PRIVATE KEY-----([^-]+)"),
];
/// Stands for a name's hints among the indexes of `SHAPES`.
const NAME: usize = SHAPES.len();

/// Every hint, and for each the index of what it hints at.
static HINTS: LazyLock<(AhoCorasick, Vec<usize>)> = LazyLock::new(|| {
    let lists = SHAPES.iter().map(|(hints, _)| *hints).chain([names::HINTS]).enumerate();
    let (hints, owners): (Vec<_>, _) =
        lists.flat_map(|(owner, list)| list.split('|').map(move |hint| (hint, owner))).unzip();
    let mut builder = AhoCorasick::builder();
    builder.ascii_case_insensitive(true).prefilter(false).kind(Some(AhoCorasickKind::ContiguousNFA));
    (builder.build(hints).expect("the hints are few"), owners)
});

/// Up to this many bytes, the engine that is quickest to compile is also the first to finish.
pub(super) const SHORT_TEXT: usize = 200;

fn of_shape(index: usize, text: &str) -> Vec<Range<usize>> {
    static COMPILED: [(OnceLock<regex_lite::Regex>, OnceLock<Regex>); SHAPES.len()] =
        [const { (OnceLock::new(), OnceLock::new()) }; SHAPES.len()];
    let (pattern, (for_short, for_long)) = (SHAPES[index].1, &COMPILED[index]);
    if text.len() <= SHORT_TEXT {
        let shape = for_short.get_or_init(|| regex_lite::Regex::new(pattern).expect("it is valid"));
        return shape.captures_iter(text).filter_map(|found| Some(found.get(1)?.range())).collect();
    }
    let shape = for_long.get_or_init(|| RegexBuilder::new(pattern).unicode(false).build().expect("it is valid"));
    shape.captures_iter(text.as_bytes()).filter_map(|found| Some(found.get(1)?.range())).collect()
}

/// What follows a name that is given a value: `=x`, `": "x"`, `: x`, and for a flag ` x` or `", "x"`.
/// It is anchored, so the engine that is quickest to compile is quick enough.
static ASSIGNMENT: LazyLock<regex_lite::Regex> = LazyLock::new(|| {
    regex_lite::Regex::new(
        r#"(?x)
        ^(?: (?: "\s*:\s* (?: \{\s*"value"\s*:\s* )? " | =" ) ((?:[^"\\\n]|\\.)*)
           | =\\" ((?:[^"\\\n]|\\[^"])*)
           | (?: =' | '\s*:\s*['"] ) ([^'\n]*)
           | ” \s*:\s* [“"] ([^“”"\n]*)
           | :\ *[>|][+-]?\r?\n\s+ ([^\r\n]*)
           | \\"\s*:\s*\\" ([^"\\\n]*)
           | "\s*:\s*(\d+)
           | (?: = | :\ +(?:[Bb]earer\ |Basic\ |[Tt]oken\ )?['"]? ) ([^\s"'\\&;)`]+)
           | (?: \ +['"\\]* | ",\s*" | ['"]?\r?\n\s*-\ +['"]? ) (?<after_flag>[^\s"'\\&;)`-][^\s"'\\&;)`]*) )"#,
    )
    .expect("it is valid")
});

/// A wildcard, a switch or a reference to a variable gives nothing away.
pub fn is_placeholder(value: &str) -> bool {
    let reference = value.trim_start_matches("Bearer ").strip_prefix('$');
    let names_a_variable = |name: &str| {
        name.starts_with(['{', '(']) || name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_')
    };
    reference.is_some_and(names_a_variable) || matches!(value, "" | "*" | ":*" | "0" | "1" | "true" | "false" | MASK)
}

fn after_names(text: &str) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for name in text.split(|character: char| !character.is_ascii_alphanumeric() && !"_-".contains(character)) {
        let start = name.as_ptr().addr() - text.as_ptr().addr();
        let end = start + name.len();
        // Reading on from each name inside a long secret would take quadratic time.
        let is_inside_one = ranges.last().is_some_and(|last| last.start <= start && end + 2 < last.end);
        if !is_inside_one
            && text[end..].starts_with(['"', '\'', '”', '=', ':', '\\', ' ', '\r', '\n'])
            && (is_secret_name(name) || (name == "key" && text[..start].ends_with(['?', '&'])))
            && let Some(found) = ASSIGNMENT.captures(&text[end..])
            && (name.starts_with("--") || found.name("after_flag").is_none())
            && let Some(secret) = found.iter().skip(1).flatten().next()
            && !is_placeholder(secret.as_str())
        {
            ranges.push(end + secret.start()..end + secret.end());
        }
    }
    ranges
}

/// In order of their starts. They may overlap.
pub fn secrets_in(text: &str) -> Vec<Range<usize>> {
    let (hints, owners) = &*HINTS;
    let mut is_hinted = [false; NAME + 1];
    hints.find_overlapping_iter(text).for_each(|hint| is_hinted[owners[hint.pattern()]] = true);
    let mut ranges = if is_hinted[NAME] { after_names(text) } else { Vec::new() };
    // Most URLs have no user.
    let may_match = |index: &usize| is_hinted[*index] && (SHAPES[*index].0 != "://" || text.contains('@'));
    let shaped = (0..NAME).filter(may_match).flat_map(|index| of_shape(index, text));
    ranges.extend(shaped.filter(|range| text.get(range.clone()).is_some_and(|value| !is_placeholder(value))));
    ranges.sort_by_key(|range| range.start);
    ranges
}
