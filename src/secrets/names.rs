//! Which names say that their value is a secret.

/// Every secret name holds one of these, in some letter case.
pub const HINTS: &str = "token|secret|pass|pwd|credential|auth|cookie|key|pat|dsn";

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

/// Of `snake_case`, `kebab-case` or `camelCase`.
fn words(name: &str) -> impl Iterator<Item = &[u8]> {
    let parts = name.split(|character: char| !character.is_alphanumeric());
    parts.flat_map(|part| part.as_bytes().chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase())))
}

pub fn is_secret_name(name: &str) -> bool {
    let is_among = |word: &[u8], known: &[&str]| known.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()));
    let (mut tells, mut ends_so, mut last) = (false, false, &[][..]);
    for word in words(name) {
        tells |= is_among(word, &SECRET_WORDS) || (is_among(word, &["key"]) && is_among(last, &["api", "private"]));
        ends_so = !last.is_empty() && is_among(word, &SECRET_ENDINGS);
        last = word;
    }
    (tells || ends_so) && !is_among(last, &HARMLESS_ENDINGS)
}
