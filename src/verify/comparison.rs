//! The prediction against Claude Code's answers, fact by fact.

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::answers::{Answers, SOURCES};
use super::recipe::Recipe;
use crate::Report;
use crate::catalog::{CATALOG, Facts};
use crate::collections::IndexMap;
use crate::entry::Scope;
use crate::json::{Key, printed};
use crate::path::AbsPath;
use crate::release::Release;
use crate::report::facts;
use crate::secrets::{mask_text, mask_value};
use crate::settings::agents_md::InstructionFiles;
use crate::site::quoted;
use crate::wording::{capitalised, count, sample};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Verification {
    pub program: AbsPath,
    /// As the program itself gave it.
    pub release: Release,
    /// One sentence.
    pub headline: String,
    /// The number of facts on which the two agree.
    pub agreed: usize,
    pub differences: Vec<Difference>,
    /// One sentence for each thing that could not be compared.
    pub unchecked: Vec<String>,
}

/// Secrets are masked.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Difference {
    /// A member of `precedent facts`.
    pub fact: &'static str,
    /// The key, rule, file or name; empty for a fact that is a single value.
    pub name: String,
    /// Absent where that side does not have it, and `true` for something that is merely there.
    pub predicted: Option<Value>,
    pub observed: Option<Value>,
    /// One sentence.
    pub text: String,
}

/// Each fact that can be compared, and what one of its parts is called.
const FACTS: [(&str, &str); 12] = [
    ("merged", "setting"),
    ("rejected", "rejected file"),
    ("rules", "rule"),
    ("directories", "working directory"),
    ("hooks", "hook"),
    ("instructions", "instruction file"),
    ("agents", "subagent"),
    ("skills", "skill"),
    ("permission_mode", "permission mode"),
    ("output_style", "output style"),
    ("memory_dir", "memory folder"),
    ("model", "model"),
];

/// The smallest pieces of a fact, by name.
type Parts = IndexMap<String, Value>;

fn leaves(key: &Key, value: &Value, found: &mut Vec<(Key, Value)>) {
    match value.as_object() {
        Some(members) => members.iter().for_each(|(name, member)| leaves(&key.child(name), member, found)),
        None => found.push((key.clone(), value.clone())),
    }
}

/// The merged settings without the recipe's own values. For the keys that those cover, each layer's value instead.
fn setting_parts(merged: &Value, layers: &[(Scope, Value)], recipe: &Recipe) -> Parts {
    let of = |value: &Value, is_covered: bool| {
        let mut found = Vec::new();
        leaves(&Key::default(), value, &mut found);
        found.into_iter().filter(move |(key, _)| recipe.sets(key) == is_covered)
    };
    let covered = layers.iter().flat_map(|(scope, layer)| {
        // A layer is reported with the keys that it may not set.
        let counts = of(layer, true).filter(|(key, _)| Facts::of(key).scopes().contains(scope));
        counts.map(move |(key, value)| (format!("{key} ({})", scope.name()), value))
    });
    of(merged, false).map(|(key, value)| (key.to_string(), value)).chain(covered).collect()
}

/// Lists count as sets: Claude Code lists instruction files in another order than it sends them.
fn parts(fact: &Value) -> Parts {
    let words =
        |row: &Vec<Value>| row.iter().map(printed).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    match fact {
        Value::Array(rows) => {
            rows.iter().map(|row| (row.as_array().map_or_else(|| printed(row), words), true.into())).collect()
        }
        Value::Object(members) => members.clone().into_iter().collect(),
        Value::Null => Parts::from_iter([(String::new(), "".into())]),
        single => Parts::from_iter([(String::new(), single.clone())]),
    }
}

/// Why a fact cannot be compared in this launch, if it cannot.
fn obstacle(fact: &str, predicted: &Report, answers: &Answers) -> Option<&'static str> {
    let (site, settings) = (predicted.site(), &predicted.settings);
    match fact {
        "merged" | "rules" if site.release < CATALOG.release => {
            Some("This older release words its merged settings and rules in another way, so they are not compared.")
        }
        "agents" if site.release < CATALOG.release && !answers.names_agent_files() => {
            Some("This older release does not say which file a subagent comes from, so subagents are not compared.")
        }
        "hooks" if answers.hooks_are_locked() => {
            Some("Under a managed lock Claude Code's listing of hooks is incomplete, so hooks are not compared.")
        }
        "instructions" if site.flags().has("--bare") || settings.agents_md.mode == InstructionFiles::ManagedOnly => {
            Some("In this launch Claude Code lists instruction files that it does not send, so they are not compared.")
        }
        "model"
            if settings.in_effect(&Key::dotted("model")).as_ref().and_then(Value::as_str)
                != settings.model.as_deref() =>
        {
            Some("What a model alias or the default stands for depends on the account, so the model is not compared.")
        }
        _ => None,
    }
}

/// What the recipe itself puts out of sight.
fn hidden_by_recipe(own: &Report, recipe: &Recipe) -> Vec<String> {
    let flags = format!("The check goes without {}.", sample(&recipe.left_out));
    let has_agent = own.settings.get("agent").is_some();
    let is_rejected = own.settings.files().any(|file| file.scope == Scope::Flag && !file.loads());
    let notes = [
        (true, "MCP servers stay off, so they are not compared."),
        (
            own.site().launch.is_terminal(),
            "Claude Code is asked with `-p`, so a terminal's own starting mode is not compared.",
        ),
        (has_agent, "The main agent could send a prompt, so the check goes without it."),
        (is_rejected, "The `--settings` file is predicted to be rejected, so the check goes without it."),
        (!recipe.left_out.is_empty(), &flags),
    ];
    notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_owned()).collect()
}

fn difference(
    fact: &'static str,
    noun: &str,
    name: &str,
    predicted: Option<&Value>,
    observed: Option<&Value>,
) -> Difference {
    // The last word of a key decides whether its value is a secret.
    let own_name = name.split(' ').next().and_then(|key| key.rsplit('.').next()).unwrap_or_default();
    let name = mask_text(name).into_owned();
    let subject =
        if name.is_empty() { format!("the {noun}") } else { format!("the {noun} `{}`", name.replace('`', "'")) };
    let text = match (predicted, observed) {
        (Some(predicted), Some(observed)) => format!(
            "{} is {} in Claude Code; Precedent predicts {}.",
            capitalised(&subject),
            quoted(own_name, observed),
            quoted(own_name, predicted)
        ),
        (None, _) => format!("Claude Code has {subject}, which Precedent does not predict."),
        (_, None) => format!("Precedent predicts {subject}, which Claude Code does not have."),
    };
    let [predicted, observed] = [predicted, observed].map(|value| value.map(|value| mask_value(own_name, value)));
    Difference { fact, name, predicted, observed, text }
}

/// `own` is the user's launch, and `predicted` the one that was really started.
pub fn compare(own: &Report, predicted: &Report, recipe: &Recipe, answers: &Answers, program: AbsPath) -> Verification {
    let release = predicted.site().release.clone();
    let (mut ours, theirs) = (facts(predicted, &[], &[]), answers.facts());
    ours["hooks"] = facts(&recipe.predict_with_hooks_on(own, release.clone()), &[], &[])["hooks"].take();

    let (mut agreed, mut differences, mut unchecked) = (0, Vec::new(), hidden_by_recipe(own, recipe));
    for (fact, noun) in FACTS {
        let silence = theirs[fact].is_null().then(|| format!("This release reports no {noun} when asked."));
        if let Some(reason) = silence.or_else(|| obstacle(fact, predicted, answers).map(str::to_owned)) {
            unchecked.extend((!unchecked.contains(&reason)).then_some(reason));
            continue;
        }
        let (ours, theirs) = match fact {
            "merged" => {
                let (our_layers, their_layers) = layers(predicted, answers);
                (setting_parts(&ours[fact], &our_layers, recipe), setting_parts(&theirs[fact], &their_layers, recipe))
            }
            _ => (parts(&ours[fact]), parts(&theirs[fact])),
        };
        for name in ours.keys().chain(theirs.keys().filter(|name| !ours.contains_key(*name))) {
            match (ours.get(name), theirs.get(name)) {
                (predicted, observed) if predicted == observed => agreed += 1,
                (predicted, observed) => differences.push(difference(fact, noun, name, predicted, observed)),
            }
        }
    }
    let headline = match differences.len() {
        0 => format!("Claude Code {release} agrees on {}.", count(agreed, "fact")),
        number => format!("Claude Code {release} differs on {}, and agrees on {agreed}.", count(number, "fact")),
    };
    Verification { program, release, headline, agreed, differences, unchecked }
}

type Layers = Vec<(Scope, Value)>;

/// The layers below the recipe's own, as predicted and as reported.
fn layers(predicted: &Report, answers: &Answers) -> (Layers, Layers) {
    let loaded = predicted.settings.loaded().filter(|file| file.scope < Scope::Flag);
    let ours = loaded.map(|file| (file.scope, file.accepted.to_value())).collect();
    let reported =
        SOURCES.iter().filter_map(|(name, scope)| Some((scope.parse().ok()?, answers.source(name)?.clone())));
    // In the home folder the user's file is reported as the project's too.
    let doubles = predicted.settings.loaded().any(|file| file.doubles_as_project);
    (ours, reported.filter(|(scope, _)| *scope < Scope::Flag && !(doubles && *scope == Scope::Project)).collect())
}
