//! Subagents, skills, commands and output styles: who wins each name, and what never loads.

mod agents;
mod flag;
mod known;
mod main_thread;
mod manage;
mod roots;
mod skills;
mod styles;

use std::sync::Arc;

use serde_json::Value;

pub use flag::flag_refusal;
pub use main_thread::main_agent;
pub use manage::{AgentFields, AgentForm, AgentTask, agent_form};

use crate::collections::HashMap;
use crate::entry::{Item, Place, Source, Status, Subject, SubjectKind, Verdict};
use crate::json::{Node, Origin, printed};
use crate::markdown::Page;
use crate::path::AbsPath;
use crate::plugins::Plugin;
use crate::problem::{Code, Problem};
use crate::settings::Settings;
use crate::site::Site;

const MAX_NAME_LENGTH: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Agent,
    Skill,
    Command,
    OutputStyle,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        ["subagent", "skill", "command", "output style"][self as usize]
    }

    /// Claude Code's own limits.
    fn max_bytes(self) -> u64 {
        if self == Self::Skill { 1_000_000 } else { 1 << 20 }
    }

    fn folder(self) -> &'static str {
        ["agents", "skills", "commands", "output-styles"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub kind: Kind,
    /// What it is listed under.
    pub name: String,
    /// What it competes for: a skill's folder, otherwise its name.
    pub identity: String,
    pub source: Source,
    /// The id of the plugin that it comes from.
    pub plugin: Option<String>,
    pub place: Place,
    pub page: Option<Arc<Page>>,
    /// As written.
    pub fields: Node,
    /// The fields that do nothing, each with a sentence on why.
    pub ignored_fields: Vec<(String, String)>,
    pub verdict: Verdict,
    /// The model is told of it at launch.
    pub is_offered: bool,
}

impl Definition {
    fn new(kind: Kind, name: &str, source: Source, place: Place) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            identity: name.to_owned(),
            source,
            plugin: None,
            place,
            page: None,
            fields: Node::empty_map(Origin::default()),
            ignored_fields: Vec::new(),
            verdict: Verdict::new(Status::Effective, "active", ""),
            is_offered: true,
        }
    }

    /// `name` holds until the file's own fields give a better one.
    fn read(site: &Site, kind: Kind, name: &str, source: Source, path: &AbsPath) -> Self {
        let mut definition = Self::new(kind, name, source, site.place(path, None));
        match site.machine.read_text(path, kind.max_bytes()).map(Page::parse) {
            Ok(page) => {
                definition.fields =
                    page.front_matter.as_ref().map_or(definition.fields, |front_matter| front_matter.fields.clone());
                definition.page = Some(Arc::new(page));
            }
            Err(error) => definition.verdict = Verdict::rejected("fails", format!("Claude Code skips it: {error}.")),
        }
        definition
    }

    /// Its `name` field, as text whatever YAML made of it.
    fn written_name(&self) -> Option<String> {
        let node = self.fields.get("name").filter(|node| !node.is_null())?;
        Some(printed(&node.to_value())).filter(|name| !name.is_empty())
    }

    pub fn subject(&self) -> Subject {
        let kind = if self.kind == Kind::Agent { SubjectKind::Agent } else { SubjectKind::Skill };
        Subject::new(
            kind,
            (self.kind, self.source, self.place.file.as_ref().map_or(self.name.as_str(), AbsPath::as_str)),
        )
    }

    /// A field that takes effect.
    pub fn field(&self, name: &str) -> Option<&Node> {
        self.fields.get(name).filter(|_| !self.ignored_fields.iter().any(|(ignored, _)| ignored == name))
    }

    pub fn item(&self, site: &Site) -> Item {
        let fields: Value = site.shown("", self.fields.to_value());
        let summary =
            fields["description"].as_str().and_then(|text| text.lines().next()).unwrap_or_default().to_owned();
        let group = crate::wording::capitalised(self.kind.noun()) + "s";
        Item {
            subject: self.subject(),
            group,
            name: self.name.clone(),
            summary,
            scope: self.source,
            place: self.place.clone(),
            verdict: self.verdict.clone(),
            fields,
        }
    }
}

/// `README` or `NOTES`. A script without letter case says nothing either way.
fn is_named_like_notes(stem: &str) -> bool {
    stem.contains(char::is_uppercase) && !stem.contains(char::is_lowercase)
}

/// Of the definitions that load, strongest first, each identity's first wins.
fn shadow(definitions: &mut [Definition]) {
    let mut winners: HashMap<String, Place> = HashMap::default();
    for definition in definitions.iter_mut().filter(|definition| definition.verdict.acts()) {
        match winners.get(&definition.identity) {
            Some(winner) => {
                definition.verdict =
                    Verdict::new(Status::Overridden, "shadowed", format!("`{winner}` has the same name, and wins."))
            }
            None => drop(winners.insert(definition.identity.clone(), definition.place.clone())),
        }
    }
}

pub struct Definitions {
    /// Subagents, then skills and commands, then output styles; each kind strongest first.
    pub all: Vec<Definition>,
    pub problems: Vec<Problem>,
}

impl Definitions {
    pub fn resolve(settings: &Settings, plugins: &[Plugin]) -> Self {
        let mut problems = Vec::new();
        let mut all = agents::resolve(settings, plugins, &mut problems);
        all.extend(skills::resolve(settings, plugins, &mut problems));
        all.extend(styles::resolve(settings, plugins, &mut problems));
        for definition in all.iter().filter(|definition| definition.plugin.is_none()) {
            let code = match definition.verdict.tag {
                "fails" => Code::DefinitionFails,
                "not read" => Code::DefinitionNotRead,
                "duplicate" => Code::DuplicateName,
                _ => continue,
            };
            let message = format!("This {} never loads. {}", definition.kind.noun(), definition.verdict.reason);
            problems.push(Problem::new(code, definition.place.clone(), message).about(definition.subject()));
        }
        Self { all, problems }
    }

    pub fn active(&self, kind: Kind) -> impl Iterator<Item = &Definition> {
        self.all.iter().filter(move |definition| definition.kind == kind && definition.verdict.acts())
    }
}
