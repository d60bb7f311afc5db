//! What must hold in every project once a draft is deployed.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::catalog::{Facts, canonical, key_named};
use crate::json::{printed, read_stored};
use crate::permissions::{Call, quoted_rule};
use crate::report::Report;
use crate::site::quoted;

const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expectations {
    #[serde(rename = "format")]
    _format: u32,
    expect: Vec<Expectation>,
}

/// A call with `tool` and `input`, or a `key`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Expectation {
    tool: Option<String>,
    input: Option<String>,
    key: Option<String>,
    is: Value,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ExpectationResult {
    pub text: String,
    /// Each project in which it does not hold, and what is so there instead.
    pub failures: Vec<(String, String)>,
}

impl Expectations {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let parsed: Self =
            read_stored(bytes, FORMAT).map_err(|why| format!("The file of expectations cannot be read: {why}."))?;
        for (index, expectation) in parsed.expect.iter().enumerate() {
            let fault = match (&expectation.tool, &expectation.key) {
                (Some(_), None) => (!matches!(expectation.is.as_str(), Some("allow" | "ask" | "deny")))
                    .then(|| "`is` must be allow, ask or deny".to_owned()),
                (None, Some(key)) => key_named(key)
                    .ok()
                    .and_then(|key| Facts::of(&key).shape)
                    .is_none()
                    .then(|| format!("`{key}` is not a known key")),
                _ => Some("it needs either `tool` and `input`, or `key`".to_owned()),
            };
            fault.map_or(Ok(()), |fault| Err(format!("Expectation {} is malformed: {fault}.", index + 1)))?;
        }
        Ok(parsed)
    }

    pub(super) fn results(&self) -> Vec<ExpectationResult> {
        let text = |Expectation { tool, input, key, is }: &Expectation| match key {
            Some(key) => format!("`{key}` is {}", quoted(key.rsplit('.').next().unwrap_or(key), is)),
            None => {
                let input = input.as_deref().map_or_else(String::new, |input| format!(" {}", quoted_rule(input)));
                format!("{}{input} gets {}", tool.as_deref().unwrap_or_default(), printed(is))
            }
        };
        self.expect
            .iter()
            .map(|expectation| ExpectationResult { text: text(expectation), failures: Vec::new() })
            .collect()
    }

    /// For each expectation, what is so instead, if it does not hold. `unknown` never holds.
    pub(super) fn failures(&self, report: &Report) -> Vec<Option<String>> {
        let failure = |Expectation { tool, input, key, is }: &Expectation| match (report.refusal(), key) {
            (Some(refusal), _) => Some(refusal.message.clone()),
            (None, Some(name)) => {
                let key = canonical(&key_named(name).ok()?);
                let value = report
                    .settings
                    .in_effect(&key)
                    .or_else(|| Facts::of(&key).shape?.default.clone())
                    .unwrap_or_default();
                let shown = || if value.is_null() { "not set".to_owned() } else { quoted(key.name(), &value) };
                (value != *is).then(|| format!("It is {}.", shown()))
            }
            (None, None) => {
                let answer = report.can(&Call::typed(tool.as_deref()?, input.as_deref().unwrap_or_default()));
                (*is != answer.decision.name())
                    .then(|| format!("It gets {}. {}", answer.decision.name(), answer.reason))
            }
        };
        self.expect.iter().map(failure).collect()
    }
}
