//! The decision on a call, or on one part of a command, with its reason.

use serde::Serialize;
use ts_rs::TS;

use super::rules::Rule;
use super::syntax::{Behavior, quoted_rule};

/// From the mildest; the gravest part decides a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Decision {
    Allow,
    Unknown,
    Ask,
    Deny,
}

impl Decision {
    pub fn name(self) -> &'static str {
        ["allow", "unknown", "ask", "deny"][self as usize]
    }
}

impl From<Behavior> for Decision {
    fn from(behavior: Behavior) -> Self {
        match behavior {
            Behavior::Deny => Self::Deny,
            Behavior::Ask => Self::Ask,
            Behavior::Allow => Self::Allow,
        }
    }
}

/// The answer for a call, or for one part of a command.
#[derive(Clone, Debug)]
pub struct Finding<'a> {
    pub text: String,
    pub decision: Decision,
    /// One sentence.
    pub reason: String,
    /// The rule that decides.
    pub rule: Option<&'a Rule>,
    /// Every rule that matches, the deciding one included.
    pub matched: Vec<&'a Rule>,
    /// It asks only because nothing allows it; this rule would.
    pub wanted_rule: Option<String>,
    /// It stands even if a hook allows the call.
    pub is_firm: bool,
}

impl<'a> Finding<'a> {
    pub(super) fn new(text: &str, decision: Decision, reason: impl Into<String>) -> Self {
        Self {
            text: text.to_owned(),
            decision,
            reason: reason.into(),
            rule: None,
            matched: Vec::new(),
            wanted_rule: None,
            is_firm: decision == Decision::Deny,
        }
    }

    pub(super) fn by_rule(text: &str, rule: &'a Rule) -> Self {
        let reason = format!("The {} rule {} matches.", rule.behavior.name(), quoted_rule(&rule.text));
        Self { rule: Some(rule), is_firm: true, ..Self::new(text, rule.behavior.into(), reason) }
    }

    pub(super) fn asks_firmly(text: &str, reason: impl Into<String>) -> Self {
        Self { is_firm: true, ..Self::new(text, Decision::Ask, reason) }
    }

    pub(super) fn unallowed(text: &str, reason: impl Into<String>, wanted_rule: String) -> Self {
        Self { wanted_rule: Some(wanted_rule), ..Self::new(text, Decision::Ask, reason) }
    }
}

pub(super) fn first<'a>(rules: &[&'a Rule], behavior: Behavior) -> Option<&'a Rule> {
    rules.iter().copied().find(|rule| rule.behavior == behavior)
}
