//! The sandbox's `allow`, `ask` and `deny` lists, which Claude Code rewrites into the plain lists that it enforces.

use serde_json::json;

use super::Settings;
use super::fate::{Fate, Findings};
use super::validate::check_value;
use crate::catalog::Facts;
use crate::collections::HashMap;
use crate::entry::Verdict;
use crate::json::{Data, Key, Node, Origin};
use crate::machine::Platform;
use crate::problem::Code;

const ASK: &str = "sandbox.filesystem.ask";

/// A malformed rule that still names a path denies it, and no path is opened for writing beside it.
pub fn screen_asks(root: &mut Node, findings: &mut Findings) {
    let Some(block) = root.find_mut("sandbox.filesystem") else { return };
    let Some(rules) = block.find_mut("ask").and_then(Node::items_mut) else { return };
    let key = Key::dotted(ASK).child(0);
    let Some(shape) = Facts::of(&key).shape else { return };
    let malformed: Vec<_> = rules.extract_if(.., |rule| check_value(&key, &rule.to_value(), shape).is_err()).collect();
    let mut fail_closed = |node: &Node, reason: &str| {
        findings.fates.push((node.origin, Fate::problem(Code::FailsClosed, Verdict::rejected("fails closed", reason))));
    };
    for rule in &malformed {
        fail_closed(rule, "This rule is malformed, so Claude Code denies whatever path it names.");
        if let Some(grants) = block.remove("allowWrite") {
            fail_closed(&grants, "`allowWrite` is withheld because an `ask` rule beside it is malformed.");
        }
        let origin = Origin { derived: true, ..rule.origin };
        if let (Some(path), Some(members)) = (rule.text("path"), block.members_mut()) {
            let deny = members.entry("deny".to_owned()).or_insert(Node { origin, data: Data::List(Vec::new()) });
            deny.items_mut().into_iter().for_each(|rules| rules.push(Node::from_value(&path.into(), origin)));
        }
    }
}

/// Runs on a file once it is validated.
pub fn flatten_lists(root: &mut Node, platform: Platform, findings: &mut Findings) {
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
    let [allow, deny, ask] = ["allow", "deny", "ask"].map(|name| block.remove(name));
    let paths = |rule: &Node| targets(rule, "path");
    extend(block, "allowWrite", allow.iter().flat_map(Node::items).flat_map(paths).collect());
    // A path stays closed until its question is answered. Being derived tells it from one that is closed for good.
    let derived = |path: Node| Node { origin: Origin { derived: true, ..path.origin }, ..path };
    let denied = deny.iter().flat_map(Node::items).map(|rule| (rule, paths(rule)));
    let asked = ask.iter().flat_map(Node::items).map(|rule| (rule, paths(rule).into_iter().map(derived).collect()));
    for (rule, paths) in denied.chain(asked) {
        let lists = if rule.get("access").is_some() { &["denyWrite"][..] } else { &["denyWrite", "denyRead", "deny"] };
        lists.iter().for_each(|list| extend(block, list, paths.clone()));
    }
    if let (Some(ask), Some(members)) = (ask, block.members_mut()) {
        let data = Data::List(ask.items().iter().flat_map(one_for_each_path).collect());
        members.insert("ask".to_owned(), Node { data, ..ask });
    }
}

fn one_for_each_path(rule: &Node) -> Vec<Node> {
    let paths = targets(rule, "path");
    let single = |path: &Node| {
        let mut value = if rule.is_map() { rule.to_value() } else { json!({}) };
        value["path"] = path.to_value();
        Node::from_value(&value, if paths.len() == 1 { rule.origin } else { path.origin })
    };
    paths.iter().map(single).collect()
}

impl Settings {
    /// There is nothing to ask about a path that any file closes.
    pub(super) fn drop_closed_asks(&mut self) {
        let lists = self.each("sandbox.filesystem.denyRead").chain(self.each("sandbox.filesystem.denyWrite"));
        let closed: HashMap<_, _> = lists
            .flat_map(|(_, list)| list.items())
            .filter(|path| !path.origin.derived)
            .filter_map(|path| Some((path.as_str()?.to_owned(), path.origin)))
            .collect();
        let mut dropped = Vec::new();
        for rules in self.files.iter_mut().filter_map(|file| file.accepted.find_mut(ASK)?.items_mut()) {
            rules.retain(|rule| {
                let denial = rule.text("path").and_then(|path| closed.get(path));
                dropped.extend(denial.filter(|_| !rule.origin.derived).map(|denial| (rule.origin, *denial)));
                denial.is_none()
            });
        }
        for (rule, denial) in dropped {
            let reason = format!("The entry at `{}` closes this path, so nobody is asked.", self.place(denial));
            self.fates.mark(rule, Verdict::overridden(reason));
        }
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
