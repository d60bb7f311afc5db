//! Credentials that stand in a file as plain text.

use serde_json::Value;

use super::{KEY, TOKEN};

use crate::json::{Key, Node};
use crate::mcp::Server;
use crate::problem::{Code, Problem, Severity};
use crate::secrets::mask_value;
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

/// The texts at or below `key` that hold a secret. The whole is masked at once, as a flag names the item after it.
fn secrets_in(key: Key, node: &Node) -> Vec<(Key, &Node)> {
    fn changed<'a>(key: Key, node: &'a Node, masked: &Value) -> Vec<(Key, &'a Node)> {
        if let Some(text) = node.as_str().filter(|text| masked != text).map(str::to_lowercase) {
            let is_real = text.len() >= 12 && !STAND_INS.iter().any(|stand_in| text.contains(stand_in));
            return Vec::from_iter(is_real.then_some((key, node)));
        }
        let members = node.members().filter_map(|(name, member)| Some((key.child(name), member, masked.get(name)?)));
        let items = node.items().iter().zip(0_usize..).map(|(item, index)| (key.child(index), item, &masked[index]));
        members.chain(items).flat_map(|(key, part, masked)| changed(key, part, masked)).collect()
    }
    let value = node.to_value();
    let masked = mask_value(key.name(), &value);
    if masked == value { Vec::new() } else { changed(key, node, &masked) }
}

fn grade(settings: &Settings, problem: Problem) -> Problem {
    match problem.place.file.as_ref().is_some_and(|file| settings.site.is_tracked(file)) {
        true => problem
            .severity(Severity::Error)
            .detail("Git tracks this file, so everyone with the repository has it: rotate it."),
        false => problem,
    }
}

/// Those in one value of a settings file.
pub fn plain_text_in(settings: &Settings, written: &Written<'_>) -> Vec<Problem> {
    let file = written.file;
    let problem = |(key, node): (Key, &Node)| {
        let can_move = key.len() == 2
            && key.is_under("env")
            && matches!(key.name(), KEY | TOKEN)
            && file.loads()
            && file.writable_path().is_some();
        let advice = can_move.then(|| format!("`precedent secret move {key}` puts it in the system keychain."));
        let message = format!("`{key}` holds a credential in plain text.");
        let mut problem = settings.problem_at(&Written { key, file, node }, Code::PlainTextSecret, message);
        problem.details.extend(advice);
        grade(settings, problem)
    };
    file.path().into_iter().flat_map(|_| secrets_in(written.key.clone(), written.node)).map(problem).collect()
}

pub fn plain_text_problems(settings: &Settings, servers: &[Server]) -> Vec<Problem> {
    let whole = settings.files().map(|file| Written { key: Key::default(), file, node: &file.written });
    let mut problems: Vec<_> = whole.flat_map(|written| plain_text_in(settings, &written)).collect();
    // Claude Code keeps its own servers' keys in `~/.claude.json`; that is no news.
    for server in servers.iter().filter(|server| server.reported_scope == "project") {
        problems.extend(secrets_in(Key::default(), &server.config).iter().filter_map(|(key, node)| {
            let place = settings.site.place(server.place.file.as_ref()?, node.origin.line);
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
