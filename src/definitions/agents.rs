//! Subagents: their files, `--agents`, and the one that runs the main thread.

use std::collections::HashMap;

use super::known::KNOWN;
use super::roots::{Root, Roots, not_read};
use super::{Definition, Kind, MAX_NAME_LENGTH, shadow};
use crate::entry::{Place, Scope, Source, Status, Verdict};
use crate::json::{self, Key, Node, Origin};
use crate::markdown::Page;
use crate::permissions::{ToolLimits, split_flag};
use crate::plugins::{Plugin, read_json};
use crate::problem::{Code, Problem, Severity};
use crate::release::{Gate, Release};
use crate::settings::{Claim, Fate, Findings, Settings, Trust, check_value, key_subject, refusal};
use crate::wording::nearest;

/// Why a file is no subagent, and on which line.
pub fn fault(page: &Page, release: &Release) -> Option<(u32, String)> {
    let Some(front_matter) = &page.front_matter else {
        let why = match page.text.trim_start() {
            text if text.contains('\0') => "It is saved as UTF-16, and must be UTF-8.",
            _ if page.text.starts_with("---") => "Its front matter has no closing `---`.",
            text if text.contains("---\n") && text.contains("name:") => {
                "Its front matter must start on the very first line."
            }
            _ => "It has no front matter with a `name` and a `description`.",
        };
        return Some((1, why.to_owned()));
    };
    if let Some(error) = &front_matter.error {
        return Some((error.line, format!("Its front matter is not valid YAML: {}.", error.message)));
    }
    for name in ["name", "description"] {
        let miscased = front_matter.fields.members().find(|(other, _)| other.eq_ignore_ascii_case(name));
        match (page.field(name), miscased) {
            (Some(node), _) if node.as_str().is_some_and(|text| !text.is_empty()) => {}
            (Some(node), _) => {
                return Some((
                    node.origin.line,
                    format!("Its `{name}` must be text that is not empty; quotes make it so."),
                ));
            }
            (None, Some((other, node))) => {
                return Some((node.origin.line, format!("`{other}` must be spelt `{name}`.")));
            }
            (None, None) => return Some((1, format!("Its front matter has no `{name}`."))),
        }
    }
    let name = page.field("name")?;
    // The second is the full-width colon.
    let is_unfit =
        |name: &str| name.contains([':', '：']) || name.starts_with('-') || name.chars().count() > MAX_NAME_LENGTH;
    if name.as_str().is_some_and(is_unfit) {
        let why = format!("A name may not hold `:`, start with `-`, or be longer than {MAX_NAME_LENGTH} characters.");
        return Some((name.origin.line, why));
    }
    let mut others = front_matter.fields.members().filter(|(name, _)| *name != "hooks");
    if let Some((name, node)) = others.find(|(name, node)| crate::hook_syntax::holds_guard(name, node, true)) {
        return Some((node.origin.line, format!("`{name}` holds a guard hook outside `hooks`.")));
    }
    let (mut hooks, mut findings) =
        (page.field("hooks").filter(|hooks| !hooks.is_null())?.clone(), Findings::default());
    if !hooks.is_map() {
        return Some((hooks.origin.line, "Its `hooks` must be a map of events.".to_owned()));
    }
    crate::hook_syntax::screen_events(&mut hooks, release, &mut findings);
    findings.faults.first().map(|fault| (fault.origin.line, format!("{fault}.")))
}

fn from_root(settings: &Settings, root: &Root) -> Vec<Definition> {
    let (site, mut agents) = (&settings.site, Vec::new());
    // Within one folder tree, the last path wins.
    for (path, inside) in root.files(settings).into_iter().rev() {
        let Some((stem, ending)) = inside
            .rsplit_once('.')
            .filter(|(_, ending)| matches!(*ending, "md" | "MD" | "markdown" | "txt" | "yaml" | "yml"))
        else {
            continue;
        };
        let (folders, file_name) = stem
            .rsplit_once('/')
            .map_or((String::new(), stem), |(folders, name)| (folders.replace('/', ":") + ":", name));
        let mut agent = root.read(settings, Kind::Agent, file_name, &path);
        let own_name = agent.written_name();
        let is_plain_text = agent.page.as_ref().is_some_and(|page| !page.text.contains("description:"));
        if is_plain_text && (ending != "md" || (root.plugin.is_none() && file_name.to_uppercase() == file_name)) {
            // A README or some notes.
            continue;
        }
        agent.name = root.prefixed(
            &[if root.plugin.is_some() { &folders } else { "" }, own_name.as_deref().unwrap_or(file_name)].concat(),
        );
        agent.identity.clone_from(&agent.name);
        agent.condemn((ending != "md").then(|| not_read("A subagent's file must end in `.md`, in lower case.")));
        if let Some((line, why)) = agent
            .page
            .as_deref()
            .filter(|_| root.plugin.is_none() && agent.verdict.acts())
            .and_then(|page| fault(page, &site.release))
        {
            (agent.place, agent.verdict) = (site.place(&path, line), Verdict::rejected("fails", why));
        }
        agent.ignored_fields = ignored_fields(settings, &agent);
        agents.push(agent);
    }
    let mut winners: HashMap<String, Place> = HashMap::new();
    for agent in agents.iter_mut().filter(|agent| agent.verdict.acts()) {
        let winner = winners.entry(agent.name.clone()).or_insert_with(|| agent.place.clone());
        if *winner != agent.place {
            let outcome = if site.has(Gate::DuplicateAgentsSorted) {
                "and its path sorts later"
            } else {
                "and this release picks one of them by chance"
            };
            agent.verdict = Verdict::new(
                Status::Overridden,
                "duplicate",
                format!("`{winner}` in the same folder has the same name, {outcome}."),
            );
        }
    }
    agents.reverse();
    agents
}

fn ignored_fields(settings: &Settings, agent: &Definition) -> Vec<(String, String)> {
    let why = |name: &str, node: &Node| {
        let Some(shape) = KNOWN.fields.get(name) else {
            let near =
                if name == "allowed-tools" { Some("tools") } else { nearest(name, KNOWN.fields.keys().copied()) };
            return near.map(|near| format!("`{name}` is no field of a subagent; `{near}` is."));
        };
        let part = if name == "hooks" { "hooks" } else { "mcp" };
        match (name, agent.source) {
            ("hooks" | "mcpServers" | "permissionMode", Source::Plugin) => {
                Some(format!("A plugin's subagent cannot set `{name}`."))
            }
            ("hooks" | "mcpServers", Source::Project) if settings.trust != Trust::Trusted => {
                Some(format!("`{name}` waits until the folder is trusted."))
            }
            ("hooks" | "mcpServers", Source::Project | Source::User | Source::Flag) => {
                settings.plugin_only_lock(part).map(|verdict| verdict.reason)
            }
            _ => None,
        }
        .or_else(|| check_value(&Key::of([name]), &node.to_value(), shape).err().filter(|_| !node.is_null()))
    };
    agent.fields.members().filter_map(|(name, node)| Some((name.to_owned(), why(name, node)?))).collect()
}

/// The definitions in `--agents`, or why they stop the launch.
fn flag_agents(settings: &Settings) -> Result<Vec<Definition>, String> {
    let Some(value) = settings.site.flags().last("--agents").filter(|value| !value.is_empty()) else {
        return Ok(Vec::new());
    };
    let root = match value.trim_start().starts_with('{') {
        true => json::parse(value, 0).map_err(|error| format!("it has {error}"))?.root,
        false => read_json(&settings.site, &settings.site.expand(value))
            .filter(Node::is_map)
            .ok_or("it is neither a JSON object nor a file that holds one")?,
    };
    let define = |(name, fields): (&str, &Node)| {
        if let Some(missing) = ["description", "prompt"].into_iter().find(|field| fields.text(field).is_none()) {
            return Err(format!("`{name}` has no `{missing}`"));
        }
        if name.starts_with('-') {
            return Err(format!("the name `{name}` starts with `-`"));
        }
        // A file may give these as text; the flag may not.
        let is_no_list = |field: &&str| fields.get(field).is_some_and(|node| !node.is_list());
        if let Some(field) = ["tools", "disallowedTools", "skills"].into_iter().find(is_no_list) {
            return Err(format!("the `{field}` of `{name}` must be a list"));
        }
        if let Some(mut hooks) = fields.get("hooks").cloned() {
            let mut findings = Findings::default();
            crate::hook_syntax::screen_events(&mut hooks, &settings.site.release, &mut findings);
            let is_skipped = |(_, fate): &(Origin, Fate)| fate.code == Some(Code::HookSkipped);
            if !findings.faults.is_empty() || findings.fates.iter().any(is_skipped) {
                return Err(format!("`{name}` has a malformed hook"));
            }
        }
        for (field, node) in fields.members().filter(|(field, _)| !matches!(*field, "color" | "name")) {
            let checked = KNOWN
                .fields
                .get(field)
                .map_or(Ok(()), |shape| check_value(&Key::of([name, field]), &node.to_value(), shape));
            checked.map_err(|fault| fault.trim_end_matches('.').to_owned())?;
        }
        let mut agent = Definition {
            fields: fields.clone(),
            ..Definition::new(Kind::Agent, name, Source::Flag, Place::named("--agents"))
        };
        agent.condemn(
            settings
                .safe_mode()
                .map(|claim| Verdict::ignored("switched off", format!("{} switches it off.", claim.phrase))),
        );
        Ok(agent)
    };
    root.members().map(define).collect()
}

pub fn flag_refusal(settings: &Settings) -> Option<Problem> {
    flag_agents(settings).err().map(|why| refusal(Place::named("--agents"), format!("`--agents` is invalid, as {why}")))
}

pub fn resolve(settings: &Settings, plugins: &[Plugin], problems: &mut Vec<Problem>) -> Vec<Definition> {
    let roots = Roots { settings, kind: Kind::Agent };
    let read = |roots: Vec<Root>| roots.iter().flat_map(|root| from_root(settings, root)).collect::<Vec<_>>();
    let built_in = KNOWN.built_in.iter().map(|(name, fields)| Definition {
        fields: Node::from_value(fields, Origin::default()),
        ..Definition::new(Kind::Agent, name, Source::BuiltIn, Place::named("built in"))
    });
    let mut agents = read(vec![roots.managed()]);
    agents.extend(flag_agents(settings).unwrap_or_default());
    let mut lower: Vec<_> = roots.added().into_iter().rev().collect();
    // Oddly, the user's subagents beat those of added folders only once the launch folder is trusted.
    lower.insert(if settings.trust == Trust::Trusted { 0 } else { lower.len() }, roots.user());
    agents.extend(read(roots.project()));
    agents.extend(read(lower));
    agents.extend(read(roots.of_plugins(plugins).into_iter().rev().chain(roots.near_misses()).collect()));
    agents.extend(built_in);
    shadow(&mut agents);

    for agent in agents.iter().filter(|agent| agent.verdict.acts() && agent.plugin.is_none()) {
        for (field, why) in &agent.ignored_fields {
            let line = agent.fields.get(field).map(|node| node.origin.line);
            let place =
                agent.place.file.as_ref().map_or_else(|| agent.place.clone(), |file| settings.site.place(file, line));
            let problem = Problem::new(
                Code::FieldIgnored,
                place,
                format!("The subagent `{}` loads without its `{field}`. {why}", agent.name),
            )
            .about(agent.subject());
            let is_mild = field == "color" || (why.contains("trusted") && settings.site.launch.is_terminal());
            problems.push(if is_mild { problem.severity(Severity::Note) } else { problem });
        }
    }
    if let Some(claim) = wanted_agent(settings).filter(|_| main_agent(settings, &agents).is_none()) {
        let message = format!(
            "{} names {}, and no such subagent loads, so the main thread is the plain one.",
            claim.phrase, claim.value
        );
        problems.push(Problem::new(Code::NameNotFound, claim.place, message).about(key_subject(&Key::dotted("agent"))));
    }
    agents
}

fn wanted_agent(settings: &Settings) -> Option<Claim> {
    settings
        .flag_claim("--agent")
        .or_else(|| settings.key_claim("agent"))
        .or_else(|| settings.plugin_agent.clone())
        .filter(|claim| claim.value != "")
}

/// The subagent that runs the main thread.
pub fn main_agent<'a>(settings: &Settings, definitions: &'a [Definition]) -> Option<&'a Definition> {
    let wanted = wanted_agent(settings)?;
    let active = || definitions.iter().filter(|agent| agent.kind == Kind::Agent && agent.verdict.acts());
    let by_last_part = |agent: &&Definition| {
        agent.source == Source::Plugin && wanted.value == agent.name.rsplit(':').next().unwrap_or_default()
    };
    active().find(|agent| wanted.value == agent.name).or_else(|| active().find(by_last_part))
}

impl Definition {
    /// Its model, as a rival of the `model` key.
    pub fn model_claim(&self) -> Option<Claim> {
        let model = self.field("model")?.as_str().filter(|model| *model != "inherit")?;
        Some(self.claim("model", model))
    }

    /// The deny rules that it adds as the main thread's agent.
    pub fn denial_claims(&self) -> Vec<Claim> {
        let tools = self.names_in("disallowedTools").into_iter().flatten();
        let denied = tools.filter(|tool| KNOWN.denied_by_rule.contains(&tool.as_str()));
        denied.map(|tool| self.claim("disallowedTools", &tool)).collect()
    }

    fn claim(&self, field: &str, value: &str) -> Claim {
        let place = match self.source {
            Source::BuiltIn => Place::named(format!("built-in {}", self.name)),
            _ => self.place.clone(),
        };
        let phrase = format!("The `{field}` of the main thread's agent, `{}`,", self.name);
        Claim { source: self.source, value: value.into(), place, phrase }
    }

    /// The names in a field that is a list, or text with commas and spaces between them.
    pub fn names_in(&self, field: &str) -> Option<Vec<String>> {
        self.field(field)
            .filter(|node| !node.is_null())
            .map(|node| node.strings().chain(node.as_str()).flat_map(split_flag).map(str::to_owned).collect())
    }

    pub fn tool_limits(&self) -> ToolLimits {
        ToolLimits { only: self.names_in("tools"), never: self.names_in("disallowedTools").unwrap_or_default() }
    }

    /// The scope whose folder Precedent may write it in.
    pub fn writable_scope(&self) -> Option<Scope> {
        self.source.scope().filter(|scope| matches!(scope, Scope::User | Scope::Project) && self.place.file.is_some())
    }
}
