//! What Claude Code rewrites in each file before merging.

use serde_json::json;

use super::fate::{Fate, Findings};
use crate::catalog::CATALOG;
use crate::entry::Verdict;
use crate::json::{Data, Node, Origin};
use crate::machine::Platform;
use crate::problem::Code;

pub fn rename_aliases(root: &mut Node, findings: &mut Findings) {
    let Some(members) = root.members_mut() else { return };
    let real_name = |name: &String| Some((name.clone(), CATALOG.settings.members.get(name.as_str())?.alias_of?));
    for (alias, real) in members.keys().filter_map(real_name).collect::<Vec<_>>() {
        let Some(node) = members.shift_remove(&alias) else { continue };
        if members.contains_key(real) {
            let reason = format!("`{alias}` is another name for `{real}`, and is dropped when a file has both.");
            findings.fates.push((node.origin, Fate::problem(Code::ValueDropped, Verdict::ignored("alias", reason))));
        } else {
            members.insert(real.to_owned(), node);
        }
    }
}

/// Turns the sandbox's `allow`, `ask` and `deny` lists into the plain lists that it enforces.
pub fn sandbox_lists(root: &mut Node, platform: Platform, findings: &mut Findings) {
    let Some(sandbox) = root.find_mut("sandbox") else { return };
    if let Some(filesystem) = sandbox.find_mut("filesystem") {
        filesystem_lists(filesystem);
    }
    if let Some(network) = sandbox.find_mut("network").filter(|_| platform != Platform::Macos) {
        network_lists(network, findings);
    }
    for name in ["filesystem", "network"] {
        if sandbox.get(name).is_some_and(Node::is_empty) {
            sandbox.remove(name);
        }
    }
}

/// The paths or domains of a rule, which is one of them or an object that names some.
fn targets(rule: &Node, member: &str) -> Vec<Node> {
    let named = rule.get(member).unwrap_or(rule);
    if named.is_list() { named.items().to_vec() } else { vec![named.clone()] }
}

fn extend(block: &mut Node, list: &str, items: Vec<Node>) {
    let origin = Origin { derived: true, ..block.origin };
    let Some(members) = block.members_mut().filter(|_| !items.is_empty()) else { return };
    let list = members.entry(list.to_owned()).or_insert(Node { origin, data: Data::List(Vec::new()) });
    let Some(list) = list.items_mut() else { return };
    for item in items {
        if !list.iter().any(|known| known.equals(&item.to_value())) {
            list.push(item);
        }
    }
}

fn filesystem_lists(block: &mut Node) {
    let [allow, deny, ask] =
        ["allow", "deny", "ask"].map(|name| block.remove(name).map(|list| list.items().to_vec()).unwrap_or_default());
    extend(block, "allowWrite", allow.iter().flat_map(|rule| targets(rule, "path")).collect());
    let closed = ["denyRead", "denyWrite"].into_iter().filter_map(|list| block.get(list)).flat_map(Node::items);
    let closed: Vec<_> = closed.chain(&deny).filter_map(Node::as_str).map(str::to_owned).collect();
    for rule in deny.iter().chain(&ask) {
        extend(block, "denyWrite", targets(rule, "path"));
        if rule.get("access").is_none() {
            extend(block, "denyRead", targets(rule, "path"));
            extend(block, "deny", targets(rule, "path"));
        }
    }
    let as_object = |rule: Node| {
        rule.as_str().map_or_else(|| rule.clone(), |path| Node::from_value(&json!({"path": path}), rule.origin))
    };
    // There is nothing to ask about a path that the same file closes.
    let is_open = |rule: &&Node| rule.as_str().is_none_or(|path| !closed.iter().any(|other| other == path));
    if !ask.is_empty() {
        let data = Data::List(ask.iter().filter(is_open).cloned().map(as_object).collect());
        let list = Node { origin: Origin { derived: true, ..block.origin }, data };
        block.members_mut().into_iter().for_each(|members| drop(members.insert("ask".to_owned(), list.clone())));
    }
}

fn network_lists(block: &mut Node, findings: &mut Findings) {
    for name in ["allow", "ask", "deny"] {
        let Some(list) = block.remove(name) else { continue };
        for rule in list.items() {
            let is_whole_domain = rule.members().all(|(member, _)| matches!(member, "domain" | "reason"));
            if name == "deny" && is_whole_domain {
                extend(block, "deniedDomains", targets(rule, "domain"));
            } else {
                let reason = "On this platform, only whole domains in `sandbox.network.deny` count among the network's rule lists.";
                findings
                    .fates
                    .push((rule.origin, Fate::problem(Code::NoEffect, Verdict::ignored("no effect", reason))));
            }
        }
    }
}
