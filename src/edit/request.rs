//! What the window and the command may ask for. A request names keys and fixes, never files.

use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use super::error::Refusal;
use super::fixes::FixSelection;
use super::plan::{Plan, plan};
use super::secret::plan_move;
use super::source::source_change;
use crate::catalog::{Facts, key_named};
use crate::change::{Change, SetOptions};
use crate::definitions::AgentTask;
use crate::entry::{Scope, Subject};
use crate::json::Key;
use crate::permissions::Call;
use crate::report::Report;
use crate::site::quoted;
use crate::wording::count;

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "action", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Request {
    Set {
        key: String,
        value: Value,
        scope: Option<Scope>,
        replace: bool,
        older_id: bool,
        force: bool,
    },
    Unset {
        key: String,
        scope: Option<Scope>,
    },
    Add {
        key: String,
        item: Value,
        scope: Option<Scope>,
    },
    /// A group of one handler. An empty `matcher` is left out.
    AddHook {
        event: String,
        matcher: String,
        handler: Value,
        scope: Option<Scope>,
    },
    Remove {
        key: String,
        item: Value,
        scope: Option<Scope>,
    },
    /// With no `items`, the whole key moves.
    Move {
        key: String,
        items: Vec<Value>,
        from: Option<Scope>,
        to: Scope,
    },
    /// A fix or an offer from the explanation of `subject`.
    Fix {
        subject: Subject,
        id: String,
    },
    /// The smallest change that alters the answer for a call.
    AlterCall {
        tool: String,
        input: String,
    },
    Agent {
        task: AgentTask,
    },
    /// Every fix that neither widens what Claude may do nor copies a repository's value into the user's settings.
    SafeFixes,
    /// The whole text of a source, as edited from a `SourceView` of that `version`.
    WriteSource {
        subject: Subject,
        version: String,
        text: String,
    },
    /// Moves `env.ANTHROPIC_API_KEY` or `env.ANTHROPIC_AUTH_TOKEN` into the system keychain.
    MoveSecret {
        key: String,
    },
    /// Mends the file that `request` was refused for, as `broken-file`, and then makes it.
    RepairFirst {
        request: Box<Request>,
    },
    /// Several requests as one plan.
    All {
        requests: Vec<Request>,
    },
}

fn read(key: &Key, typed: &str) -> Value {
    Facts::of(key)
        .shape
        .map_or_else(|| serde_json::from_str(typed).unwrap_or_else(|_| typed.into()), |shape| shape.read(typed))
}

/// What somebody typed, read by the key's type.
pub fn typed_value(key: &str, typed: &str) -> Value {
    read(&key_named(key).unwrap_or_default(), typed)
}

/// As `typed_value`, for one item of the key's list.
pub fn typed_item(key: &str, typed: &str) -> Value {
    read(&key_named(key).unwrap_or_default().child(0), typed)
}

impl Request {
    pub fn plan(&self, report: &Report) -> Result<Plan, Refusal> {
        match self {
            Self::SafeFixes => FixSelection { safe: true, ..FixSelection::default() }.plan(report),
            Self::MoveSecret { key } => plan_move(report, &key.parse().map_err(Refusal::BadValue)?),
            _ => self.change(report).and_then(|(title, change)| plan(report, &title, &change)),
        }
    }

    fn change(&self, report: &Report) -> Result<(String, Change), Refusal> {
        let parse = |name: &str| key_named(name).map_err(Refusal::BadValue);
        Ok(match self.clone() {
            Self::Set { key: name, value, scope, replace, older_id, force } => {
                let (key, options) = (parse(&name)?, SetOptions { scope, replace, older_id, force });
                (format!("Set `{name}` to {}", quoted(key.name(), &value)), Change::Set { key, value, options })
            }
            Self::Unset { key, scope } => (format!("Unset `{key}`"), Change::Unset { key: parse(&key)?, scope }),
            Self::Add { key, item, scope } => {
                (format!("Add {} to `{key}`", quoted("", &item)), Change::Add { key: parse(&key)?, item, scope })
            }
            Self::AddHook { event, matcher, handler, scope } => {
                let matcher = (!matcher.is_empty()).then(|| ("matcher", matcher.into()));
                let item = matcher.into_iter().chain([("hooks", Value::Array(vec![handler]))]).collect();
                (format!("Add a `{event}` hook"), Change::Add { key: Key::of(["hooks", &event]), item, scope })
            }
            Self::Remove { key, item, scope } => (
                format!("Remove {} from `{key}`", quoted("", &item)),
                Change::Remove { key: parse(&key)?, item, scope },
            ),
            Self::Move { key, items, from, to } => {
                let part = if items.is_empty() { String::new() } else { format!("{} of ", count(items.len(), "item")) };
                (format!("Move {part}`{key}` to {}", to.phrase()), Change::Move { key: parse(&key)?, items, from, to })
            }
            Self::Fix { subject, id } => {
                let gone = || Refusal::NotSet("That fix no longer applies.".to_owned());
                let (about, fix) = report.fix(&subject, &id).ok_or_else(gone)?;
                (format!("{} (`{about}`)", fix.title), fix.change)
            }
            Self::SafeFixes | Self::MoveSecret { .. } => {
                return Err(Refusal::BadValue("That is a plan of its own.".to_owned()));
            }
            Self::WriteSource { subject, version, text } => source_change(report, &subject, &version, &text)?,
            Self::AlterCall { tool, input } => {
                let fix = report.can(&Call::typed(&tool, &input)).change;
                fix.map(|fix| (fix.title, fix.change))
                    .ok_or_else(|| Refusal::NotSet("No rule would alter this answer.".to_owned()))?
            }
            Self::Agent { task } => task.change(&report.settings, report.definitions()).map_err(Refusal::BadValue)?,
            Self::RepairFirst { request } => {
                let (title, change) = request.change(report)?;
                match plan(report, &title, &change) {
                    Err(Refusal::BrokenFile { repair: Some(repair), file, .. }) => {
                        (format!("Repair `{file}`. {title}"), Change::All(vec![*repair, change]))
                    }
                    _ => (title, change),
                }
            }
            Self::All { requests } => {
                let (titles, changes): (Vec<_>, Vec<_>) =
                    requests.iter().map(|request| request.change(report)).collect::<Result<_, _>>()?;
                (titles.join(". "), Change::All(changes))
            }
        })
    }
}
