//! Subagents: which files define one, and who wins each name.

use serde_json::Value;

use super::known::KNOWN;
use super::roots::{Root, Roots, not_read};
use super::{Definition, Kind, MAX_NAME_LENGTH, flag, is_named_like_notes, main_thread, shadow};
use crate::catalog::Shape;
use crate::collections::HashMap;
use crate::entry::{Place, Scope, Source, Status, Verdict};
use crate::json::{Key, Node, Origin};
use crate::markdown::Page;
use crate::permissions::split_flag;
use crate::plugins::Plugin;
use crate::problem::{Code, Problem, Severity};
use crate::release::{Gate, Release};
use crate::settings::{Settings, Trust, check_value};
use crate::wording::nearest;

/// Why a file is no subagent, and on which line.
pub fn fault(page: &Page, release: &Release) -> Option<(u32, String)> {
    if let Some(slip) = page.slip() {
        return Some(slip);
    }
    let Some(front_matter) = &page.front_matter else {
        let is_below_text = page.text.lines().any(|line| line.trim_end() == "---") && page.has_line_for("name");
        let why = match is_below_text {
            true => "Its front matter must start on the very first line.",
            false => "It has no front matter with a `name` and a `description`.",
        };
        return Some((1, why.to_owned()));
    };
    for name in ["name", "description"] {
        let miscased = front_matter.fields.members().find(|(other, _)| other.eq_ignore_ascii_case(name));
        match (page.field(name), miscased) {
            (Some(node), _) if node.as_str().is_some_and(|text| !text.is_empty()) => {}
            (Some(node), _) => {
                let is_empty = node.is_null() || node.as_str().is_some();
                let why = if is_empty { "is empty" } else { "must be text; quotes make it so" };
                return Some((node.origin.line, format!("Its `{name}` {why}.")));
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
    let hooks = page.field("hooks").filter(|hooks| !hooks.is_null())?;
    if !hooks.is_map() {
        return Some((hooks.origin.line, "Its `hooks` must be a map of events.".to_owned()));
    }
    let (_, findings) = crate::hook_syntax::screened(hooks, release);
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
        let is_plain_text =
            agent.page.as_ref().is_some_and(|page| own_name.is_none() && !page.has_line_for("description"));
        if is_plain_text && (ending != "md" || (root.plugin.is_none() && is_named_like_notes(file_name))) {
            continue;
        }
        agent.name = root.prefixed(
            &[if root.plugin.is_some() { &folders } else { "" }, own_name.as_deref().unwrap_or(file_name)].concat(),
        );
        agent.identity.clone_from(&agent.name);
        agent
            .verdict
            .yield_to((ending != "md").then(|| not_read("A subagent's file must end in `.md`, in lower case.")));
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
    let mut winners: HashMap<String, Place> = HashMap::default();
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

fn waits_for_trust(settings: &Settings, agent: &Definition, field: &str) -> bool {
    matches!(field, "hooks" | "mcpServers") && agent.source == Source::Project && settings.trust != Trust::Trusted
}

/// In a file, a number or a switch may stand between quotes, and `effort` is read loosely.
fn field_fault(name: &str, node: &Node, shape: &'static Shape) -> Option<String> {
    let check = |value: &Value| check_value(&Key::of([name]), value, shape);
    let as_read = node.as_str().map(|text| match serde_json::from_str(text) {
        Ok(quoted @ (Value::Bool(_) | Value::Number(_))) => quoted,
        _ if name == "effort" && text.eq_ignore_ascii_case("med") => "medium".into(),
        _ if name == "effort" => text.to_lowercase().into(),
        _ => text.into(),
    });
    let is_taken = node.is_null() || as_read.is_some_and(|value| check(&value).is_ok());
    check(&node.to_value()).err().filter(|_| !is_taken)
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
            _ if waits_for_trust(settings, agent, name) => Some(format!("`{name}` waits until the folder is trusted.")),
            ("hooks" | "mcpServers", Source::Project | Source::User | Source::Flag) => {
                settings.plugin_only_lock(part).map(|verdict| verdict.reason)
            }
            _ => None,
        }
        .or_else(|| field_fault(name, node, shape))
    };
    agent.fields.members().filter_map(|(name, node)| Some((name.to_owned(), why(name, node)?))).collect()
}

pub fn resolve(settings: &Settings, plugins: &[Plugin], problems: &mut Vec<Problem>) -> Vec<Definition> {
    let roots = Roots { settings, kind: Kind::Agent };
    let read = |roots: Vec<Root>| roots.iter().flat_map(|root| from_root(settings, root)).collect::<Vec<_>>();
    let built_in = KNOWN.built_in.iter().map(|(name, fields)| Definition {
        fields: Node::from_value(fields, Origin::default()),
        ..Definition::new(Kind::Agent, name, Source::BuiltIn, Place::named("built in"))
    });
    let mut agents = read(vec![roots.managed()]);
    agents.extend(flag::agents(settings).unwrap_or_default());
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
            let is_mild =
                field == "color" || (waits_for_trust(settings, agent, field) && settings.site.launch.is_terminal());
            problems.push(if is_mild { problem.severity(Severity::Note) } else { problem });
        }
    }
    problems.extend(main_thread::not_found(settings, &agents));
    agents
}

impl Definition {
    /// The names in a field that is a list, or text with commas and spaces between them.
    pub fn names_in(&self, field: &str) -> Option<Vec<String>> {
        self.field(field)
            .filter(|node| !node.is_null())
            .map(|node| node.strings().chain(node.as_str()).flat_map(split_flag).map(str::to_owned).collect())
    }

    /// The scope whose folder Precedent may write it in.
    pub fn writable_scope(&self) -> Option<Scope> {
        self.source.scope().filter(|scope| matches!(scope, Scope::User | Scope::Project) && self.place.file.is_some())
    }
}
