//! MCP servers: each name's winning definition, the shadowed ones, and what filters them. Nothing is started.

mod filters;
mod misplaced;
mod sources;

pub use sources::refusals;

use crate::collections::HashMap;
use crate::definitions::Definition;
use crate::entry::{Item, Place, Source, Status, Subject, SubjectKind, Verdict};
use crate::json::Node;
use crate::plugins::Plugin;
use crate::problem::{Code, Problem};
use crate::settings::Settings;

#[derive(Clone, Debug)]
pub struct Server {
    pub name: String,
    /// Claude Code's own word: `enterprise`, `dynamic`, `local`, `project`, `user`, `agent`.
    pub reported_scope: &'static str,
    pub source: Source,
    pub config: Node,
    pub place: Place,
    pub verdict: Verdict,
}

impl Server {
    pub fn subject(&self) -> Subject {
        Subject::new(SubjectKind::Server, (&self.name, self.source, &self.place.file, self.config.origin.offset))
    }

    /// The program and its arguments; empty for a remote server.
    fn command(&self) -> Vec<&str> {
        let arguments = self.config.get("args").into_iter().flat_map(Node::strings);
        self.config.text("command").map_or_else(Vec::new, |program| std::iter::once(program).chain(arguments).collect())
    }

    /// What it starts or connects to.
    pub fn target(&self) -> String {
        self.config.text("url").map_or_else(|| self.command().join(" "), str::to_owned)
    }

    pub fn item(&self, settings: &Settings) -> Item {
        let (subject, place, verdict) = (self.subject(), self.place.clone(), self.verdict.clone());
        let fields = settings.site.shown("", self.config.to_value());
        Item {
            subject,
            group: "MCP servers".to_owned(),
            name: self.name.clone(),
            summary: self.target(),
            scope: self.source,
            place,
            verdict,
            fields,
        }
    }
}

pub struct Servers {
    /// By name, and within one name strongest first.
    pub all: Vec<Server>,
    pub problems: Vec<Problem>,
}

impl Servers {
    pub fn resolve(settings: &Settings, plugins: &[Plugin], main_agent: Option<&Definition>) -> Self {
        let mut problems = Vec::new();
        let mut all = sources::collect(settings, plugins, main_agent, &mut problems);
        for server in &mut all {
            server.verdict.yield_to(filters::before_ranking(settings, server));
        }
        let (mut names, mut targets) = (HashMap::default(), HashMap::default());
        for server in all.iter_mut().filter(|server| server.verdict.acts()) {
            let shadowed = |why: &str, winner: &Place| {
                Verdict::new(
                    Status::Overridden,
                    "shadowed",
                    format!("`{winner}` {why}, and wins with its whole entry."),
                )
            };
            let same_target = targets
                .get(&server.target())
                .filter(|_| server.source == Source::Plugin)
                .map(|winner| shadowed("starts the same server", winner));
            server
                .verdict
                .yield_to(names.get(&server.name).map(|winner| shadowed("has the same name", winner)).or(same_target));
            if server.verdict.acts() {
                names.insert(server.name.clone(), server.place.clone());
                server.verdict.yield_to(filters::after_ranking(settings, server));
            }
            if server.verdict.acts() {
                targets.insert(server.target(), server.place.clone());
            }
        }
        for server in all.iter().filter(|server| server.source != Source::Plugin) {
            let code = match server.verdict.tag {
                "invalid" => Code::ServerSkipped,
                "not allowed" | "managed lock" => Code::LockedOut,
                _ => continue,
            };
            let message = format!("The MCP server `{}` does not load. {}", server.name, server.verdict.reason);
            problems.push(Problem::new(code, server.place.clone(), message).about(server.subject()));
        }
        if settings.site.launch.seeks_strays {
            all.extend(misplaced::find(settings, &all, &mut problems));
        }
        all.sort_by(|a, b| a.name.cmp(&b.name));
        Self { all, problems }
    }
}
