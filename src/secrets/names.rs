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

pub fn is_secret_name(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    if !HINTS.split('|').any(|hint| lower.contains(hint)) {
        return false;
    }
    let words = words(name);
    let Some(last) = words.last().map(String::as_str) else { return false };
    !HARMLESS_ENDINGS.contains(&last)
        && (words.iter().any(|word| SECRET_WORDS.contains(&word.as_str()))
            || (words.len() > 1 && SECRET_ENDINGS.contains(&last))
            || words.windows(2).any(|pair| matches!(pair[0].as_str(), "api" | "private") && pair[1] == "key"))
}
