//! Everything in a report that is either in force or not, in one form, so that two reports can be compared.

use super::Report;
use super::effects::Direction;
use crate::catalog::Facts;
use crate::collections::IndexMap;
use crate::definitions::Kind;
use crate::entry::{Place, Source, SubjectKind};
use crate::instructions::{File, Timing};
use crate::permissions::Behavior;
use crate::secrets::mask_text;
use crate::wording::{count, shortened};

pub struct Active {
    pub kind: SubjectKind,
    /// "deny rule"; empty where the name says it.
    pub noun: String,
    /// Masked.
    pub name: String,
    pub starts: String,
    pub stops: &'static str,
    pub source: Source,
    pub place: Place,
    /// The direction in which it widens what Claude may do.
    pub widens: Option<Direction>,
    /// For a rule, its index among the report's.
    pub rule: Option<usize>,
    /// It is a hook that can block a call.
    pub is_guard: bool,
}

impl Active {
    fn new(kind: SubjectKind, noun: &str, name: &str, source: impl Into<Source>, place: Place) -> Self {
        let (name, starts) = (mask_text(name).into_owned(), "now loads".to_owned());
        Self {
            kind,
            noun: noun.to_owned(),
            name,
            starts,
            stops: "no longer loads",
            source: source.into(),
            place,
            widens: Some(Direction::Starts),
            rule: None,
            is_guard: false,
        }
    }

    fn saying(self, starts: &str, stops: &'static str) -> Self {
        Self { starts: starts.to_owned(), stops, ..self }
    }

    /// "The deny rule `Read(.env)`".
    pub fn phrase(&self) -> String {
        let (article, space) = if self.noun.is_empty() { ("", "") } else { ("The ", " ") };
        [article, &self.noun, space, "`", &shortened(&self.name, 100).replace('`', "'"), "`"].concat()
    }
}

/// By an identity that survives a move to another line or settings file.
pub type Inventory = IndexMap<String, Active>;

/// Rules, hooks and servers.
fn runners(report: &Report) -> Inventory {
    let mut active = Inventory::with_capacity_and_hasher(report.permissions.rules.len(), Default::default());
    // A rule that another one beats is still held: its own coming and going is not what changed.
    for (index, rule) in
        report.permissions.rules.iter().enumerate().filter(|(_, rule)| rule.is_listed && rule.verdict.tag != "inert")
    {
        let widens = Some(if rule.behavior == Behavior::Allow { Direction::Starts } else { Direction::Stops });
        let noun = [rule.behavior.name(), " rule"].concat();
        active.entry([&noun, " ", &rule.meaning(report.site())].concat()).or_insert_with(|| {
            let rule = Active::new(SubjectKind::Rule, &noun, &rule.text, rule.scope, rule.place(&report.settings));
            Active { widens, rule: Some(index), ..rule.saying("comes into force", "no longer applies") }
        });
    }
    // A hook whose script is missing is still started, and the script may come.
    for hook in report.hooks().all.iter().filter(|hook| hook.verdict.acts() || hook.verdict.tag == "cannot run") {
        let found = Active::new(
            SubjectKind::Hook,
            &format!("{} hook", hook.event),
            &hook.command,
            hook.source,
            hook.place.clone(),
        );
        active.insert(
            format!("hook {} {} {}", hook.event, hook.matcher, hook.command),
            Active {
                is_guard: crate::hook_syntax::EVENTS.guard_events.contains(&hook.event.as_str()),
                ..found.saying("now runs", "no longer runs")
            },
        );
    }
    for server in
        report.servers().all.iter().filter(|server| server.verdict.acts() || server.verdict.tag == "needs approval")
    {
        let found = Active::new(SubjectKind::Server, "MCP server", &server.name, server.source, server.place.clone());
        let found = if server.verdict.acts() {
            found
        } else {
            found.saying("loads once you approve it", "is no longer offered")
        };
        active.insert(format!("server {} {} {}", server.name, server.target(), server.verdict.acts()), found);
    }
    active
}

/// What lets a repository act on this machine: allow rules, directories, hooks, servers, commands and variables.
pub fn grants(report: &Report) -> Inventory {
    let (settings, mut active) = (&report.settings, runners(report));
    active.retain(|_, active| active.widens == Some(Direction::Starts));
    for (key, written) in settings.written() {
        let noun = match () {
            _ if key.is_under("env") => "variable",
            _ if key.is("permissions.additionalDirectories") => "added directory",
            _ if Facts::of(&key).runs_a_command() && !key.is_under("hooks") && key.name() != "type" => "command in",
            _ => continue,
        };
        for entry in settings.row(&key, &written).entries.into_iter().filter(|entry| entry.verdict.acts()) {
            let name = if noun == "added directory" { crate::json::printed(&entry.value) } else { key.to_string() };
            active
                .insert(format!("{noun} {name}"), Active::new(SubjectKind::Key, noun, &name, entry.scope, entry.place));
        }
    }
    for agent in report.definitions().active(Kind::Agent) {
        for field in ["hooks", "mcpServers"].into_iter().filter(|field| agent.field(field).is_some()) {
            let found = Active::new(
                SubjectKind::Agent,
                &format!("{field} of the subagent"),
                &agent.name,
                agent.source,
                agent.place.clone(),
            );
            active.insert(format!("{field} {}", agent.name), found);
        }
    }
    active
}

/// `with_later` adds the instruction files that attach on demand, which takes a walk of the tree.
pub fn all(report: &Report, with_later: bool) -> Inventory {
    let (settings, mut active) = (&report.settings, runners(report));
    let mut add_file = |file: &File, timing: Timing| {
        let row = file.row(settings, timing);
        let found = Active::new(SubjectKind::Instruction, "", &row.place.label, row.scope, row.place.clone());
        let found = match timing {
            Timing::Launch => {
                found.saying(&format!("now loads (about {})", count(row.tokens, "token")), "no longer loads")
            }
            _ => found.saying("now attaches on demand", "no longer attaches"),
        };
        active.insert(format!("file {timing:?} {}", file.listed_name()), Active { widens: None, ..found });
    };
    report.at_launch().sent.iter().for_each(|file| add_file(file, Timing::Launch));
    let later = if with_later { &report.survey().later } else { &report.at_launch().scoped };
    later.iter().for_each(|file| add_file(file, Timing::OnDemand));
    for definition in report
        .definitions()
        .all
        .iter()
        .filter(|definition| definition.verdict.acts() && definition.source != Source::BuiltIn)
    {
        let found = Active::new(
            definition.subject().kind,
            definition.kind.noun(),
            &definition.name,
            definition.source,
            definition.place.clone(),
        );
        active.insert(format!("{:?} {} {}", definition.kind, definition.name, definition.subject().id), found);
    }
    for (header, source) in
        report.credentials().headers.iter().filter_map(|header| Some((header.name, header.source.as_ref()?)))
    {
        let found = Active::new(SubjectKind::Credential, "header", header, source.scope, source.place.clone());
        let found = found.saying(&format!("is now filled by `{}`", source.name), "is no longer sent");
        active.insert(format!("header {header} {}", source.name), Active { widens: None, ..found });
    }
    active
}
