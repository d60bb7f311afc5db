//! The one place that decides what is secret.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use regex::bytes::{Regex, RegexBuilder};
use serde_json::Value;

pub const MASK: &str = "••••••••";

const SECRET_WORDS: [&str; 14] = [
    "token",
    "secret",
    "password",
    "passwd",
    "passphrase",
    "credential",
    "credentials",
    "authorization",
    "cookie",
    "apikey",
    "pgpassword",
    "authtoken",
    "accesstoken",
    "dsn",
];
/// These mark a secret only at the end of a longer name: `API_KEY`, but not `KEY_BINDING` or `PWD`.
const SECRET_ENDINGS: [&str; 5] = ["key", "pat", "pass", "pwd", "auth"];
/// A name that ends so is about a secret and holds none: `TOKEN_FILE`, `apiKeyHelper`.
const HARMLESS_ENDINGS: [&str; 22] = [
    "helper",
    "path",
    "file",
    "dir",
    "url",
    "uri",
    "endpoint",
    "ms",
    "ttl",
    "id",
    "var",
    "name",
    "limit",
    "export",
    "refresh",
    "descriptor",
    "budget",
    "count",
    "type",
    "mode",
    "enabled",
    "scopes",
];

/// Every secret name holds one of these, in some letter case.
static NAME_HINTS: LazyLock<AhoCorasick> =
    LazyLock::new(|| hints("token|secret|pass|pwd|credential|auth|cookie|key|pat|dsn"));
/// And every match of `SHAPES` one of these, or is a URL with `@`. Compiling that takes longer than all else in most runs.
static SHAPE_HINTS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    hints(
        "sk-|k_live_|k_test_|ghp_|gho_|ghu_|ghs_|ghr_|_pat_|glpat-|xox|akia|asia|aiza|npm_|hf_|eyj|sig=|signature=|/mcp/s/\
         |honeycomb|sshpass|mysql|apikeyhelper\"|bearer |basic | -u|--user|hooks.slack|private key",
    )
});

fn hints(list: &str) -> AhoCorasick {
    let mut builder = AhoCorasick::builder();
    builder.ascii_case_insensitive(true).prefilter(false).kind(Some(AhoCorasickKind::ContiguousNFA));
    builder.build(list.split('|')).expect("the lists in this file are short")
}

fn pattern(source: &str) -> Regex {
    RegexBuilder::new(source).unicode(false).build().expect("the patterns in this file are valid")
}

/// Secrets that show by their form. The one group that matches is the secret.
static SHAPES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?x)
        \b( sk-[\w-]{16,} | [sr]k_(?:live|test)_\w{10,} | gh[pousr]_\w{20,} | github_pat_\w{20,} | glpat-[\w-]{16,}
          | xox[a-z]-[\w-]{10,} | A[KS]IA[A-Z0-9]{16} | AIza[\w-]{30,} | npm_[A-Za-z0-9]{30,} | hf_[A-Za-z0-9]{30,}
          | eyJ[\w-]+\.[\w-]+\.[\w-]+ )
        | ://[^\s/:@"]*:([^\s/"]+)@
        | https?://([\w-]{8,})@
        | (?:[?&]sig(?:nature)?= | /api/mcp/s/ | x-honeycomb-team[=:]\ *) ([\w%+=-]+)
        | (?:sshpass\ +-p\ * | mysql\w*\ (?:[^\n"|;&]*\ )?-p) ['"\\]* ([^\s'"\\)]+)
        | apiKeyHelper"\s*:\s*"(?:echo|printf)\ +(?:-n\ +)?['"\\]*([^\s'"\\]+)
        | \b(?:[Bb]earer|Basic)\ +([\w.~+/=-]{6,})
        | (?:\ -u|--user)[\ =]['"\\]*[\w.@-]+:([^\s'"\\)]+)
        | hooks\.slack\.com/services/([\w/]+)
        | PRIVATE\ KEY-----([^-]+)"#,
    )
});

/// What follows a name that is given a value: `=x`, `": "x"`, `: x`, and for a flag ` x` or `", "x"`.
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?x)
        ^(?: (?: "\s*:\s*" | =" ) ((?:[^"\\\n]|\\.)*)
           | =\\" ((?:[^"\\\n]|\\[^"])*)
           | (?: =' | '\s*:\s*['"] ) ([^'\n]*)
           | \xE2\x80\x9D \s*:\s* (?:\xE2\x80\x9C|") ([^\xE2"\n]*)
           | :\ *[>|][+-]?\r?\n\s+ ([^\r\n]*)
           | \\"\s*:\s*\\" ([^"\\\n]*)
           | "\s*:\s*(\d+)
           | (?: = | :\ +(?:[Bb]earer\ |Basic\ |[Tt]oken\ )?['"]? ) ([^\s"'\\&;)`]+)
           | (?: \ +['"\\]* | ",\s*" | ['"]?\r?\n\s*-\ +['"]? ) (?<after_flag>[^\s"'\\&;)`-][^\s"'\\&;)`]*) )"#,
    )
});

fn words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut previous = ' ';
    for character in name.chars() {
        if !character.is_alphanumeric() || (character.is_uppercase() && previous.is_lowercase()) {
            words.push(String::new());
        }
        if let (true, Some(word)) = (character.is_alphanumeric(), words.last_mut()) {
            word.extend(character.to_lowercase());
        }
        previous = character;
    }
    words.retain(|word| !word.is_empty());
    words
}

fn is_secret_name(name: &str) -> bool {
    if !NAME_HINTS.is_match(name) {
        return false;
    }
    let words = words(name);
    let Some(last) = words.last().map(String::as_str) else { return false };
    !HARMLESS_ENDINGS.contains(&last)
        && (words.iter().any(|word| SECRET_WORDS.contains(&word.as_str()))
            || (words.len() > 1 && SECRET_ENDINGS.contains(&last))
            || words.windows(2).any(|pair| matches!(pair[0].as_str(), "api" | "private") && pair[1] == "key"))
}

/// A wildcard, a switch or a reference to a variable gives nothing away.
fn is_placeholder(value: &str) -> bool {
    let reference = value.trim_start_matches("Bearer ").strip_prefix('$');
    let names_a_variable = |name: &str| {
        name.starts_with(['{', '(']) || name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_')
    };
    reference.is_some_and(names_a_variable) || matches!(value, "" | "*" | ":*" | "0" | "1" | "true" | "false" | MASK)
}

fn secrets_in(text: &str) -> Vec<Range<usize>> {
    let secret = |found: &regex::bytes::Captures<'_>| found.iter().skip(1).flatten().next().map(|group| group.range());
    let mut ranges = Vec::new();
    if SHAPE_HINTS.is_match(text) || (text.contains('@') && text.contains("://")) {
        ranges.extend(SHAPES.captures_iter(text.as_bytes()).filter_map(|found| secret(&found)));
    }
    let named = if NAME_HINTS.is_match(text) { text } else { &text[..0] };
    for name in named.split(|character: char| !character.is_ascii_alphanumeric() && !"_-".contains(character)) {
        let start = name.as_ptr().addr() - text.as_ptr().addr();
        let end = start + name.len();
        let in_query = name == "key" && text[..start].ends_with(['?', '&']);
        if (in_query || is_secret_name(name))
            && text[end..].starts_with(['"', '\'', '”', '=', ':', '\\', ' ', '\r', '\n'])
            && let Some(found) = ASSIGNMENT.captures(&text.as_bytes()[end..])
            && (name.starts_with("--") || found.name("after_flag").is_none())
        {
            ranges.extend(secret(&found).map(|range| end + range.start..end + range.end));
        }
    }
    ranges.retain(|range| text.get(range.clone()).is_some_and(|value| !is_placeholder(value)));
    ranges.sort_by_key(|range| range.start);
    ranges
}

/// Masks secrets inside a command, rule, URL or whole file. The number of lines stays the same.
pub fn mask_text(text: &str) -> Cow<'_, str> {
    let ranges = secrets_in(text);
    if ranges.is_empty() {
        return text.into();
    }
    let (mut masked, mut copied) = (String::new(), 0);
    for range in ranges {
        if range.start >= copied {
            masked.extend([&text[copied..range.start], MASK]);
        }
        let hidden = copied.max(range.start)..copied.max(range.end);
        masked.extend(text[hidden.clone()].matches('\n'));
        copied = hidden.end;
    }
    (masked + &text[copied..]).into()
}

/// Masks a value that is stored under `name`.
pub fn mask_value(name: &str, value: &Value) -> Value {
    match value {
        Value::String(_) | Value::Number(_)
            if is_secret_name(name) && !is_placeholder(&crate::json::printed(value)) =>
        {
            MASK.into()
        }
        // A helper that only prints a constant holds the key itself.
        Value::String(text) if name == "apiKeyHelper" => {
            let member = format!("{name}\": \"");
            mask_text(&format!("{member}{text}"))[member.len()..].into()
        }
        Value::String(text) => mask_text(text).into(),
        Value::Array(items) => {
            // In a list of arguments, a flag names the item after it.
            let flags =
                items.iter().map(|item| item.as_str().filter(|flag| flag.starts_with("--") && !flag.contains('=')));
            let names = std::iter::once(name).chain(flags.map(|flag| flag.unwrap_or(name)));
            names.zip(items).map(|(name, item)| mask_value(name, item)).collect()
        }
        Value::Object(members) => {
            members.iter().map(|(name, value)| (mask_text(name), mask_value(name, value))).collect()
        }
        other => other.clone(),
    }
}

pub fn holds_secret(name: &str, value: &Value) -> bool {
    mask_value(name, value) != *value
}

/// The last guard before output: `mask_text` on every string.
pub fn mask_strings(value: &mut Value) {
    match value {
        Value::String(text) => {
            if let Cow::Owned(masked) = mask_text(text) {
                *text = masked;
            }
        }
        Value::Array(items) => items.iter_mut().for_each(mask_strings),
        Value::Object(members) => members.values_mut().for_each(mask_strings),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn secrets_inside_text_are_masked() {
        for (text, expected) in [
            ("echo sk-ant-api03-abcdefghijklmnop", "echo #"),
            ("postgres://app:p@ss@db/shop", "postgres://app:#@db/shop"),
            ("Bash(DB_PASSWORD=hunter2 make *)", "Bash(DB_PASSWORD=# make *)"),
            (r#"Bash(export API_KEY=\"two words\")"#, r##"Bash(export API_KEY=\"#\")"##),
            ("curl -H 'Authorization: Bearer abc.def' -u kim:hunter2", "curl -H 'Authorization: Bearer #' -u kim:#"),
            ("curl -H \"X-Api-Key: 비밀값\"", "curl -H \"X-Api-Key: #\""),
            ("tool --token hunter2 --verbose", "tool --token # --verbose"),
            ("[\"--api-key\",\n \"hunter2\"]", "[\"--api-key\",\n \"#\"]"),
            ("\"MY_SECRET\":\n \"a \\\" b\",", "\"MY_SECRET\":\n \"#\","),
            ("https://example.com/?a=1&key=hunter2&b=2", "https://example.com/?a=1&key=#&b=2"),
            ("args:\n  - --token\n  - hunter2\nSECRET: >\n  hunter3\n", "args:\n  - --token\n  - #\nSECRET: >\n  #\n"),
            ("{'X_SECRET': 'hunter2', “Z_TOKEN”: “hunter3”}", "{'X_SECRET': '#', “Z_TOKEN”: “#”}"),
            ("https://hunter2hunter2@git.example/x.git?a=1&sig=hunter3", "https://#@git.example/x.git?a=1&sig=#"),
            (
                "https://mcp.example/api/mcp/s/hunter2/mcp x-honeycomb-team=hunter3",
                "https://mcp.example/api/mcp/s/#/mcp x-honeycomb-team=#",
            ),
            (
                "Bash(mysql -u root -phunter2) Bash(sshpass -p hunter3 ssh *)",
                "Bash(mysql -u root -p#) Bash(sshpass -p # ssh *)",
            ),
            ("BEGIN PRIVATE KEY-----\nabc\n-----END", "BEGIN PRIVATE KEY-----#\n\n-----END"),
        ] {
            assert_eq!(mask_text(text), expected.replace('#', MASK));
        }
    }

    #[test]
    fn talk_about_secrets_is_left_alone() {
        for text in [
            "Bash(gh auth token:*)",
            "Read(./secrets/**)",
            "\"apiKeyHelper\": \"~/bin/key.sh\"",
            "\"MAX_THINKING_TOKENS\": \"8000\"",
            "\"Authorization\": \"Bearer ${TOKEN}\"",
            "Bash(git log --author=kim)",
            "the token expires",
            "Bash(mysql -u root -p *)",
            "ssh://git@example.com/x.git",
            "\"apiKeyHelper\": \"echo $MY_KEY\"",
            "plugin:secret-scanner:scan",
        ] {
            assert_eq!(mask_text(text), text);
        }
    }

    #[test]
    fn a_name_makes_its_value_secret() {
        let value = json!({"env": {"GITHUB_PAT": "x1", "TEAM": "a"}, "args": ["--password", "x2", "--port", "80"]});
        let expected = json!({"env": {"GITHUB_PAT": MASK, "TEAM": "a"}, "args": ["--password", MASK, "--port", "80"]});
        assert_eq!(mask_value("", &value), expected);
        assert_eq!(mask_value("apiKeyHelper", &json!("echo hunter2")), format!("echo {MASK}"));
    }
}
