//! Creating, editing, copying, moving and deleting subagents, as changes like any other.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::agents::fault;
use super::known::KNOWN;
use super::{Definition, Definitions, Kind};
use crate::change::Change;
use crate::entry::{Scope, Subject};
use crate::json::{Key, Node};
use crate::markdown::Page;
use crate::path::AbsPath;
use crate::secrets::{MASK, mask_text};
use crate::settings::{Settings, check_value};

/// In an edit, `None` leaves a field alone, and an empty text or list removes it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct AgentFields {
    pub name: Option<String>,
    pub description: Option<String>,
    /// With none listed, it has every tool.
    pub tools: Option<Vec<String>>,
    pub model: Option<String>,
    pub color: Option<String>,
    pub memory: Option<String>,
    pub prompt: Option<String>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "task", rename_all = "kebab-case")]
pub enum AgentTask {
    New { scope: Scope, fields: AgentFields },
    Edit { subject: Subject, fields: AgentFields },
    Copy { subject: Subject, to: Scope, name: Option<String> },
    Move { subject: Subject, to: Scope },
    Delete { subject: Subject },
}

/// What a form for a subagent offers.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AgentForm {
    /// The present values, with secrets masked. Send back only those that change.
    pub fields: AgentFields,
    /// Whether it can be edited, moved and deleted. Any subagent with a file can be copied.
    pub is_writable: bool,
    pub tools: Vec<&'static str>,
    pub read_only_tools: Vec<&'static str>,
    pub models: Vec<&'static str>,
    pub colors: Vec<Value>,
    pub memories: Vec<Value>,
}

/// With no `agent`, the form for a new one.
pub fn agent_form(agent: Option<&Definition>) -> AgentForm {
    let text = |name: &str| Some(mask_text(agent?.fields.text(name)?).into_owned());
    let fields = AgentFields {
        name: text("name"),
        description: text("description"),
        tools: agent.and_then(|agent| agent.names_in("tools")),
        model: text("model"),
        color: text("color"),
        memory: text("memory"),
        prompt: agent.and_then(|agent| agent.page.as_ref()).map(|page| mask_text(page.body()).into_owned()),
    };
    AgentForm {
        fields,
        is_writable: agent.is_none_or(|agent| agent.writable_scope().is_some()),
        tools: crate::permissions::KNOWN.tools.clone(),
        read_only_tools: KNOWN.read_only_tools.clone(),
        models: KNOWN.fields["model"].suggestions.clone(),
        colors: KNOWN.fields["color"].choices.clone(),
        memories: KNOWN.fields["memory"].choices.clone(),
    }
}

/// The page with `fields` applied, if it is then a subagent that loads.
fn edited(mut page: Page, fields: &AgentFields) -> Result<String, String> {
    let tools = fields.tools.as_ref().map(|tools| tools.join(", "));
    let named = [
        ("name", &fields.name),
        ("description", &fields.description),
        ("tools", &tools),
        ("model", &fields.model),
        ("color", &fields.color),
        ("memory", &fields.memory),
    ];
    if named.iter().map(|(_, text)| *text).chain([&fields.prompt]).flatten().any(|text| text.contains(MASK)) {
        return Err("The text holds the mask of a secret. Type the real value, or edit the file itself.".to_owned());
    }
    if page.front_matter.is_none() {
        page = Page::parse(format!("---{0}---{0}{1}", page.line_end(), page.text));
    }
    for (name, text) in named.into_iter().filter_map(|(name, text)| Some((name, text.as_deref()?))) {
        let value = (!text.is_empty()).then(|| Value::from(text));
        value.iter().try_for_each(|value| check_value(&Key::of([name]), value, &KNOWN.fields[name]))?;
        if page.field(name).map(Node::to_value) != value {
            page = Page::parse(
                page.with_field(name, value.as_ref())
                    .ok_or("Its front matter is not valid YAML; mend that in an editor first.")?,
            );
        }
    }
    if let Some(prompt) = &fields.prompt {
        let (head, line_end) = (&page.text[..page.body_start], page.line_end());
        let body: String = prompt.lines().flat_map(|line| [line, line_end]).collect();
        page = Page::parse([head, if head.ends_with('\n') { "" } else { line_end }, &body].concat());
    }
    fault(&page, &crate::catalog::CATALOG.release)
        .map_or(Ok(page.text), |(_, why)| Err(format!("The subagent would not load. {why}")))
}

/// A new file for the subagent in `text`, unless the scope has one of that name.
fn creation(
    settings: &Settings,
    definitions: &Definitions,
    scope: Scope,
    text: String,
) -> Result<(String, Change), String> {
    let site = &settings.site;
    let folder = match scope {
        Scope::User => settings.config_folder.child("agents"),
        Scope::Project => site.checkout().child(".claude/agents"),
        _ => return Err("Subagents are written to the user or the project scope.".to_owned()),
    };
    let name = Page::parse(text.clone()).field("name").and_then(Node::as_str).unwrap_or_default().to_owned();
    let stem: String = name
        .trim()
        .chars()
        .map(|character| if character.is_alphanumeric() || character == '_' { character } else { '-' })
        .collect();
    let file = folder.child(&format!("{stem}.md"));
    let is_namesake = |other: &&Definition| {
        other.kind == Kind::Agent
            && other.name == name
            && other.place.file.as_ref().is_some_and(|file| file.is_within(&folder))
    };
    let taken = definitions
        .all
        .iter()
        .find(is_namesake)
        .map(|other| other.place.label.clone())
        .or_else(|| site.machine.exists(&file).then(|| site.label(&file)));
    taken.map_or(Ok((name, Change::Write { file, from: None, to: Some(text) })), |taken| {
        Err(format!("`{taken}` is there already."))
    })
}

impl AgentTask {
    /// The title and the change; or why there is none, as a sentence.
    pub fn change(&self, settings: &Settings, definitions: &Definitions) -> Result<(String, Change), String> {
        let find = |subject: &Subject| -> Result<(&Definition, &AbsPath, &Page), String> {
            let agent = definitions
                .all
                .iter()
                .find(|agent| agent.kind == Kind::Agent && agent.subject() == *subject)
                .ok_or("That subagent is gone.")?;
            let (file, page) = agent
                .place
                .file
                .as_ref()
                .zip(agent.page.as_deref())
                .ok_or_else(|| format!("`{}` has no file.", agent.name))?;
            let is_allowed = matches!(self, Self::Copy { .. }) || agent.writable_scope().is_some();
            is_allowed.then_some((agent, file, page)).ok_or_else(|| {
                format!("`{}` is a {} subagent, which can only be copied.", agent.name, agent.source.name())
            })
        };
        let write =
            |file: &AbsPath, page: &Page, to| Change::Write { file: file.clone(), from: Some(page.text.clone()), to };
        let removal = |file: &AbsPath, page: &Page| match settings.site.machine.is_link(file) {
            true => Err(format!(
                "`{}` is a link, so remove it by hand: Precedent would delete the file that it leads to.",
                settings.site.label(file)
            )),
            false => Ok(write(file, page, None)),
        };
        Ok(match self {
            Self::New { scope, fields } => {
                let (name, change) =
                    creation(settings, definitions, *scope, edited(Page::parse(String::new()), fields)?)?;
                (format!("Create the subagent `{name}`"), change)
            }
            Self::Edit { subject, fields } => {
                let (agent, file, page) = find(subject)?;
                (format!("Edit the subagent `{}`", agent.name), write(file, page, Some(edited(page.clone(), fields)?)))
            }
            Self::Copy { subject, to, name } => {
                let (agent, _, page) = find(subject)?;
                let text = edited(page.clone(), &AgentFields { name: name.clone(), ..AgentFields::default() })?;
                (
                    format!("Copy the subagent `{}` to the {} scope", agent.name, to.name()),
                    creation(settings, definitions, *to, text)?.1,
                )
            }
            Self::Move { subject, to } => {
                let (agent, file, page) = find(subject)?;
                let (_, copy) = creation(settings, definitions, *to, edited(page.clone(), &AgentFields::default())?)?;
                (
                    format!("Move the subagent `{}` to the {} scope", agent.name, to.name()),
                    Change::All(vec![copy, removal(file, page)?]),
                )
            }
            Self::Delete { subject } => {
                let (agent, file, page) = find(subject)?;
                (format!("Delete the subagent `{}`", agent.name), removal(file, page)?)
            }
        })
    }
}
