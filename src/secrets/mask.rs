//! Hiding secrets in texts and values.

use std::borrow::Cow;

use serde_json::Value;

use super::MASK;
use super::find::{is_placeholder, secrets_in};
use super::names::is_secret_name;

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
            let name_of = |own| if own == "value" { name } else { own };
            members.iter().map(|(own, value)| (mask_text(own), mask_value(name_of(own), value))).collect()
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

    /// Short and long texts are searched by different engines.
    fn assert_masked(text: &str, expected: &str) {
        for lead in [String::new(), " ".repeat(crate::secrets::find::SHORT_TEXT)] {
            assert_eq!(mask_text(&format!("{lead}{text}")), lead + &expected.replace('#', MASK));
        }
    }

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
            (r#""API_KEY": { "value": "hunter2" }"#, r##""API_KEY": { "value": "#" }"##),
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
            assert_masked(text, expected);
        }
    }

    #[test]
    fn each_vendors_token_is_known_by_its_start() {
        let starts = "sk- sk_live_ rk_test_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- xoxb- AIza npm_ hf_ eyJa.b.";
        let tokens = starts.split(' ').map(|start| format!("{start}{}", "x1".repeat(16)));
        for token in tokens.chain(["AKIA", "ASIA"].map(|start| format!("{start}{}", "X1".repeat(8)))) {
            assert_masked(&format!("run {token} now"), "run # now");
        }
        assert_masked("hooks.slack.com/services/T0/B0/x", "hooks.slack.com/services/#");
        assert_masked(r#""apiKeyHelper": "echo 비밀""#, r##""apiKeyHelper": "echo #""##);
    }

    #[test]
    fn a_long_run_of_telling_names_is_one_secret() {
        assert_eq!(mask_text(&"token=".repeat(20_000)), format!("token={MASK}"));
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
        assert_eq!(mask_value("API_KEY", &json!({"value": "x3", "from": "a"})), json!({"value": MASK, "from": "a"}));
        assert_eq!(mask_value("apiKeyHelper", &json!("echo hunter2")), format!("echo {MASK}"));
    }
}
