//! Credentials that stand in a file as plain text.

use super::{KEY, TOKEN};
use crate::entry::Place;
use crate::json::{Key, Node, printed};
use crate::mcp::Server;
use crate::problem::{Code, Problem, Severity};
use crate::secrets::holds_secret;
use crate::settings::{Settings, Written};

/// What people write where a secret is yet to go.
const STAND_INS: [&str; 12] = [
    "your",
    "example",
    "xxx",
    "<",
    "...",
    "changeme",
    "placeholder",
    "dummy",
    "replace",
    "localhost",
    "127.0.0.1",
    "***",
];

/// The texts below `node` that hold a secret, by key.
fn secrets_in<'a>(key: Key, node: &'a Node, found: &mut Vec<(Key, &'a Node)>) {
    if let Some(value) = node.scalar().filter(|value| value.is_string() && holds_secret(key.name(), value)) {
        let text = printed(value).to_lowercase();
        found.extend(
            (text.len() >= 12 && !STAND_INS.iter().any(|stand_in| text.contains(stand_in)))
                .then(|| (key.clone(), node)),
        );
    }
    node.members().for_each(|(name, member)| secrets_in(key.child(name), member, found));
    node.items().iter().enumerate().for_each(|(index, item)| secrets_in(key.child(index), item, found));
}

fn grade(settings: &Settings, problem: Problem) -> Problem {
    match problem.place.file.as_ref().is_some_and(|file| settings.site.is_tracked(file)) {
        true => problem
            .severity(Severity::Error)
            .detail("Git tracks this file, so everyone with the repository has it: rotate it."),
        false => problem,
    }
}

pub fn plain_text_problems(settings: &Settings, servers: &[Server]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for file in settings.files().filter(|file| file.path().is_some()) {
        let mut found = Vec::new();
        secrets_in(Key::default(), &file.written, &mut found);
        for (key, node) in found {
            let can_move = key.len() == 2
                && key.is_under("env")
                && matches!(key.name(), KEY | TOKEN)
                && file.loads()
                && file.writable_path().is_some();
            let advice = can_move.then(|| format!("`precedent secret move {key}` puts it in the system keychain."));
            let mut problem = settings.problem_at(
                &Written { key: key.clone(), file, node },
                Code::PlainTextSecret,
                format!("`{key}` holds a credential in plain text."),
            );
            problem.details.extend(advice);
            problems.push(grade(settings, problem));
        }
    }
    // Claude Code keeps its own servers' keys in `~/.claude.json`; that is no news.
    for server in servers.iter().filter(|server| server.reported_scope == "project") {
        let mut found = Vec::new();
        secrets_in(Key::default(), &server.config, &mut found);
        problems.extend(found.iter().filter_map(|(key, node)| {
            let place: Place = settings.site.place(server.place.file.as_ref()?, node.origin.line);
            let problem = Problem::new(
                Code::PlainTextSecret,
                place,
                format!("`{key}` of the MCP server `{}` holds a credential in plain text.", server.name),
            );
            Some(grade(
                settings,
                problem.detail("`${NAME}` takes it from the environment instead.").about(server.subject()),
            ))
        }));
    }
    problems
}
