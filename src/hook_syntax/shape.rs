//! Malformed hooks. Most are skipped; one that could have guarded a tool call costs the whole file.

use serde_json::{Value, json};

use super::events::EVENTS;
use super::stray::{self, holds_guard};
use crate::catalog::CATALOG;
use crate::entry::{Scope, Verdict};
use crate::json::{Key, Node};
use crate::problem::Code;
use crate::release::Release;
use crate::settings::{Fate, Fault, Findings, Validator, unknown_key};
use crate::wording::nearest;

/// Leaves only well-formed hooks in `root`.
pub fn screen(root: &mut Node, scope: Scope, release: &Release, findings: &mut Findings) {
    for (name, node) in root.members().filter(|(name, _)| *name != "hooks") {
        let key = Key::of([name]);
        let meant = EVENTS.events.contains(&name).then(|| Key::of(["hooks", name]));
        if holds_guard(name, node, true) {
            let meant = meant.or_else(|| nearest(name, ["hooks"]).map(Key::dotted));
            Screening { findings, release, is_guard: true }.fault(
                node,
                &key,
                "holds a guard hook outside `hooks`",
                None,
                meant,
            );
        } else if meant.is_some() {
            let verdict = Verdict::ignored(
                "misplaced",
                format!("`{name}` does nothing at the top level; it belongs under `hooks`."),
            );
            findings.fates.push((node.origin, Fate::problem(Code::MisplacedKey, verdict).meaning(meant)));
        }
    }
    let before = findings.faults.len();
    let is_kept = root.find_mut("hooks").is_none_or(|hooks| screen_events(hooks, release, findings));
    if !is_kept || (scope == Scope::Managed && findings.faults.len() > before) {
        root.remove("hooks");
    }
}

/// The well-formed part of a map of events that is in no settings file, and what was wrong with the rest.
pub fn screened(hooks: &Node, release: &Release) -> (Node, Findings) {
    let (mut kept, mut findings) = (hooks.clone(), Findings::default());
    screen_events(&mut kept, release, &mut findings);
    (kept, findings)
}

/// False if `hooks` is no map of events at all.
fn screen_events(hooks: &mut Node, release: &Release, findings: &mut Findings) -> bool {
    let key = Key::dotted("hooks");
    if stray::is_group(hooks) {
        return Screening { findings, release, is_guard: true }.fault(
            hooks,
            &key,
            "holds a group that is under no event",
            None,
            None,
        );
    }
    let Some(events) = hooks.members_mut() else {
        if !hooks.is_null() {
            let is_guard = hooks.items().iter().any(Node::is_map);
            Screening { findings, release, is_guard }.fault(
                hooks,
                &key,
                "must be an object with a member for each event",
                None,
                None,
            );
        }
        return false;
    };
    let had_events = !events.is_empty();
    events.retain(|event, groups| {
        let mut screening = Screening { findings, release, is_guard: holds_guard(event, groups, !groups.is_list()) };
        let key = key.child(event);
        if !EVENTS.events.contains(&event.as_str()) {
            let near = nearest(event, EVENTS.events.iter().copied());
            if near.is_none() && release.is_newer_than_known() && groups.is_list() && !screening.is_guard {
                screening.findings.fates.push((groups.origin, unknown_key(event)));
                return true;
            }
            let complaint = near.map_or_else(
                || "is not a hook event".to_owned(),
                |near| format!("is not a hook event, though `{near}` is"),
            );
            let meant = near.map(|near| Key::of(["hooks", near])).or_else(|| (event == "hooks").then(|| key.parent()));
            return screening.fault(groups, &key, &complaint, None, meant);
        }
        let Some(list) = groups.items_mut() else {
            let wrapped = as_group(groups).map(|group| json!([group]));
            return screening.fault(groups, &key, "must be a list of groups", wrapped, None);
        };
        if let Some(group) = list.iter().find(|group| stray::is_below(group)) {
            screening.is_guard = true;
            return screening.fault(group, &key, "holds a guard hook inside a group", None, None);
        }
        let mut index = 0..;
        list.retain_mut(|group| screening.group(group, &key.child(index.next().unwrap_or_default())));
        true
    });
    !(had_events && events.is_empty())
}

/// The handler that a string, or an object without a `type`, was meant to be.
fn as_handler(node: &Node) -> Option<Value> {
    let command = node.as_str().or_else(|| node.text("command"))?;
    let mut handler = json!({"type": "command", "command": command});
    for (name, member) in node.members().filter(|(name, _)| !matches!(*name, "type" | "matcher")) {
        handler[name] = member.to_value();
    }
    Some(handler)
}

/// The group that a bare handler, or a group with a list for a matcher, was meant to be.
fn as_group(node: &Node) -> Option<Value> {
    let handlers = match node.get("hooks") {
        Some(handlers) if handlers.is_list() => handlers.to_value(),
        other => json!([as_handler(other.unwrap_or(node))?]),
    };
    let Some(matcher) = node.get("matcher") else { return Some(json!({"hooks": handlers})) };
    let names: Vec<_> = matcher.get("tools").unwrap_or(matcher).strings().chain(matcher.as_str()).collect();
    (!names.is_empty()).then(|| json!({"matcher": names.join("|"), "hooks": handlers}))
}

struct Screening<'a> {
    findings: &'a mut Findings,
    release: &'a Release,
    is_guard: bool,
}

impl Screening<'_> {
    /// Always false, for the caller's `retain`.
    fn fault(
        &mut self,
        node: &Node,
        key: &Key,
        complaint: &str,
        correction: Option<Value>,
        meant: Option<Key>,
    ) -> bool {
        let code = if self.is_guard { Code::GuardHookMalformed } else { Code::HookSkipped };
        let fault =
            Fault { origin: node.origin, key: key.clone(), complaint: complaint.to_owned(), correction, meant, code };
        if self.is_guard {
            self.findings.faults.push(fault);
        } else {
            let verdict = Verdict::rejected("malformed", format!("{fault}, so Claude Code skips it."));
            self.findings
                .fates
                .push((node.origin, Fate::problem(code, verdict).corrected(fault.correction).meaning(fault.meant)));
        }
        false
    }

    fn group(&mut self, group: &mut Node, key: &Key) -> bool {
        if !group.get("hooks").is_some_and(Node::is_list) {
            return self.fault(group, key, "needs its handlers in an inner `hooks` list", as_group(group), None);
        }
        if group.get("matcher").is_some_and(|matcher| matcher.as_str().is_none()) {
            return self.fault(group, key, "needs text for its `matcher`", as_group(group), None);
        }
        if let Some(members) = group.members_mut() {
            members.retain(|name, _| matches!(name.as_str(), "matcher" | "hooks"));
        }
        let mut index = 0..;
        if let Some(handlers) = group.find_mut("hooks").and_then(Node::items_mut) {
            handlers.retain_mut(|handler| {
                self.handler(handler, &key.child("hooks").child(index.next().unwrap_or_default()))
            });
        }
        true
    }

    fn handler(&mut self, handler: &mut Node, key: &Key) -> bool {
        let mut validator = Validator { managed: false, release: self.release, findings: self.findings };
        match validator.part(handler, &CATALOG.shapes["hookHandler"], key) {
            Ok(accepted) => accepted.map(|accepted| *handler = accepted).is_some(),
            Err(faults) if faults[0].origin == handler.origin => {
                let correction = as_handler(handler).filter(|meant| !handler.equals(meant));
                self.fault(handler, key, &faults[0].complaint, correction, None)
            }
            Err(faults) => {
                let member = faults[0].key.name();
                let correction = faults[0].correction.clone().filter(|_| faults[0].key.parent() == *key).map(|value| {
                    let mut meant = handler.to_value();
                    meant[member] = value;
                    meant
                });
                self.fault(handler, key, &format!("has a `{member}` that {}", faults[0].complaint), correction, None)
            }
        }
    }
}
