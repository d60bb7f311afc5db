//! Servers in files that are no source of servers.

use super::Server;
use super::sources::{WRAPPER, servers_in};
use crate::change::Change;
use crate::collections::IndexMap;
use crate::entry::{Scope, Source, Verdict};
use crate::json::splice::Edit;
use crate::json::{Key, Node};
use crate::path::AbsPath;
use crate::problem::{Code, Problem, Severity};
use crate::secrets::{holds_secret, mask_value};
use crate::settings::Settings;
use crate::wording::sample;

const REASON: &str = "Claude Code reads MCP servers from `.mcp.json` and `~/.claude.json` only.";

/// `proper` are the servers from the real sources.
pub fn find(settings: &Settings, proper: &[Server], problems: &mut Vec<Problem>) -> Vec<Server> {
    let (site, mut found) = (&settings.site, Vec::new());
    for file in settings.files().filter(|file| file.absence.is_none()) {
        let Some(map) = file.written.get(WRAPPER) else { continue };
        let servers = servers_in(Some(map), "", file.scope.into(), &|origin| settings.place(origin));
        let problem = problem(settings, &servers, proper, file.scope, file.writable_path());
        problems.extend(problem.map(|problem| Problem { origin: Some(map.origin), ..problem }));
        found.extend(servers);
    }
    let (project, user) = (site.cwd.child(".claude"), &settings.config_folder);
    let files: IndexMap<_, _> = [
        (site.cwd.child("mcp.json"), Scope::Project),
        (project.child("mcp.json"), Scope::Project),
        (project.child(".mcp.json"), Scope::Project),
        (user.child("mcp.json"), Scope::User),
        (user.child(".mcp.json"), Scope::User),
    ]
    .into_iter()
    .collect();
    let is_given = |path: &AbsPath| proper.iter().any(|server| server.place.file.as_ref() == Some(path));
    for (path, scope) in files.iter().filter(|(path, _)| !is_given(path)) {
        let root = site.read_json(path);
        let servers =
            servers_in(root.as_ref().and_then(|root| root.get(WRAPPER)), "", Source::from(*scope), &|origin| {
                site.place(path, origin.line)
            });
        problems.extend(problem(settings, &servers, proper, *scope, Some(path)));
        found.extend(servers);
    }
    found.into_iter().map(|server| Server { verdict: Verdict::ignored("wrong file", REASON), ..server }).collect()
}

fn add_command(name: &str, config: &Node, scope: Scope) -> String {
    let (scope, config) =
        (if scope.is_in_repository() { scope } else { Scope::User }, mask_value("", &config.to_value()).to_string());
    let words = ["claude", "mcp", "add-json", "--scope", scope.name(), name, &config];
    shlex::try_join(words).unwrap_or_default().replace('`', "\\u0060")
}

fn problem(
    settings: &Settings,
    servers: &[Server],
    proper: &[Server],
    scope: Scope,
    path: Option<&AbsPath>,
) -> Option<Problem> {
    let (first, names) = (servers.first()?, servers.iter().map(|server| &server.name).collect::<Vec<_>>());
    let mut problem = Problem::new(
        Code::WrongFile,
        first.place.clone(),
        format!("In this file, {} will never load. {REASON}", sample(&names)),
    )
    .about(first.subject());
    let missing: Vec<_> =
        servers.iter().filter(|server| !proper.iter().any(|other| other.name == server.name)).collect();
    if missing.is_empty() {
        return Some(problem.detail("Servers of these names are defined where they count.").severity(Severity::Note));
    }
    problem
        .details
        .extend(missing.iter().map(|server| format!("Run `{}`", add_command(&server.name, &server.config, scope))));
    // `.mcp.json` is shared, so nothing personal is moved there.
    let is_shareable =
        scope == Scope::Project && missing.iter().all(|server| !holds_secret("", &server.config.to_value()));
    let target = settings.site.cwd.child(".mcp.json");
    let relocation = |path: &AbsPath| {
        let steps = missing.iter().flat_map(|server| {
            let key = Key::of([WRAPPER, &server.name]);
            [
                Change::edit(&target, Edit::Set(key.clone(), server.config.to_value())),
                Change::edit(path, Edit::Prune(key)),
            ]
        });
        Change::All(steps.collect())
    };
    Some(problem.fix("Move them to `.mcp.json`", path.filter(|_| is_shareable).map(relocation)))
}
