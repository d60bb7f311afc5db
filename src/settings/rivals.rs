//! Flags, variables and other keys that beat a key.

use serde_json::Value;

use super::Settings;
use super::scope::FROM_THE_DOCS;
use crate::catalog::{Basis, RIVALLED_KEYS, Rival, Shape};
use crate::entry::{Entry, Place, Source, Verdict};
use crate::json::Key;

/// Something other than the key itself that gives it a value.
#[derive(Clone, Debug)]
pub struct Claim {
    pub source: Source,
    pub value: Value,
    pub place: Place,
    /// How a sentence names it: "`--model`".
    pub phrase: String,
}

impl Claim {
    pub fn entry(&self, verdict: Verdict) -> Entry {
        Entry::new(self.source, self.value.clone(), self.place.clone(), verdict)
    }

    /// The verdict on what this switch turns off.
    pub fn switched_off(&self) -> Verdict {
        Verdict::ignored("switched off", format!("{} switches it off.", self.phrase))
    }
}

/// What is in effect for a key that merging alone does not decide.
#[derive(Clone, Debug)]
pub struct Ruling {
    pub value: Value,
    /// The flags, variables and built-in defaults that took part, strongest first.
    pub outside: Vec<Entry>,
}

impl Settings {
    pub fn flag_claim(&self, flag: &str) -> Option<Claim> {
        let flags = self.site.flags();
        let value = flags.last(flag).map_or(Value::Bool(true), Value::from);
        flags.has(flag).then(|| Claim {
            source: Source::Flag,
            value,
            place: Place::named(flag),
            phrase: format!("`{flag}`"),
        })
    }

    pub fn variable_claim(&self, name: &str) -> Option<Claim> {
        let variable = self.environment.get(name)?;
        let (place, phrase) = (self.variable_place(name, variable), self.variable_phrase(name, variable));
        Some(Claim { source: variable.source, value: variable.value.as_str().into(), place, phrase })
    }

    pub fn key_claim(&self, dotted: &str) -> Option<Claim> {
        let node = self.get(dotted)?;
        let place = self.place(node.origin);
        let phrase = format!("`{dotted}` at `{place}`");
        Some(Claim { source: self.scope_of(node).into(), value: node.to_value(), place, phrase })
    }

    fn claim_of(&self, rival: &Rival, shape: &'static Shape) -> Option<Claim> {
        let flag = || self.flag_claim(rival.flag?);
        let mut claim = flag().or_else(|| self.variable_claim(rival.env?)).or_else(|| self.key_claim(rival.key?))?;
        let switch = match rival.env {
            Some(name) => self.environment.get(name)?.switch(),
            None => claim.value.as_bool(),
        };
        if rival.only_if.is_some_and(|wanted| switch != Some(wanted)) {
            return None;
        }
        if let Some(value) = rival.means.clone().or_else(|| claim.value.as_str().map(|typed| shape.read(typed))) {
            claim.value = value;
        }
        Some(claim)
    }

    pub(super) fn apply_rivals(&mut self) {
        for (key, shape) in RIVALLED_KEYS.iter() {
            let claims: Vec<_> =
                shape.beaten_by.iter().filter_map(|rival| Some((rival.basis, self.claim_of(rival, shape)?))).collect();
            if let Some((basis, winner)) = claims.first() {
                let caveat = if *basis == Basis::Docs { FROM_THE_DOCS } else { "" };
                let others: Vec<_> = claims[1..].iter().map(|(_, claim)| claim.clone()).collect();
                self.rule_for(key, winner, &others, caveat);
            }
        }
    }

    /// Lets `winner` decide `key`, over the `others` and over every file.
    pub fn rule_for(&mut self, key: &Key, winner: &Claim, others: &[Claim], caveat: &str) {
        let beaten = Verdict::overridden(format!("{} beats it.{caveat}", winner.phrase));
        if let Some(node) = self.acting.at(key) {
            self.fates.mark(node.origin, beaten.clone());
        }
        let won = winner
            .entry(Verdict::effective(format!("{} beats `{key}` in every settings file.{caveat}", winner.phrase)));
        let outside = std::iter::once(won).chain(others.iter().map(|claim| claim.entry(beaten.clone()))).collect();
        self.rulings.insert(key.clone(), Ruling { value: winner.value.clone(), outside });
    }
}
