//! Which keys and values a scope may set.

use serde_json::Value;

use super::fate::{Fate, Findings};
use super::file::{Location, SettingsFile};
use super::{Settings, Trust, aws_pairs};
use crate::catalog::{Basis, CATALOG, Condition, Facts, Kind, Limit, Shape, name_of};
use crate::entry::{Scope, Verdict};
use crate::json::{Key, Node, Origin};
use crate::machine::Platform;
use crate::problem::Code;
use crate::site::Site;
use crate::wording::series;

pub const FROM_THE_DOCS: &str = " This is from the documentation and has not been observed.";

/// Visits each known member of `node`, and of the objects below it, and removes those that `keep` turns down.
fn retain_members(
    node: &mut Node,
    shape: &'static Shape,
    parent: &Key,
    keep: &mut impl FnMut(&Key, &mut Node, &'static Shape) -> bool,
) {
    let Some(members) = node.members_mut().filter(|_| shape.body().kind == Kind::Object) else { return };
    members.retain(|name, member| {
        let Some(part) = shape.part(name) else { return true };
        let key = parent.child(name);
        let kept = keep(&key, member, part);
        if kept {
            retain_members(member, part, &key, keep);
        }
        kept && !(part.omit_empty && member.is_empty())
    });
}

pub fn wrong_scope_reason(key: &Key, scope: Scope) -> String {
    let working = Facts::of(key).scopes().into_iter().map(Scope::name).collect::<Vec<_>>();
    let only =
        if working.is_empty() { String::new() } else { format!(", only from {} settings", series(working, "or")) };
    format!("Claude Code never reads `{}` from {}{only}.", name_of(key), scope.phrase())
}

/// Takes out what never reaches the merged settings from this file.
pub fn remove_out_of_scope(root: &mut Node, file: &SettingsFile, site: &Site, findings: &mut Findings) {
    let from_parent = matches!(file.location, Location::Inline { flag: "--managed-settings", .. });
    let suppressors = from_parent.then(|| aws_pairs::suppressors(root)).flatten();
    retain_members(root, &CATALOG.settings, &Key::default(), &mut |key, node, shape| {
        let fate = if shape.scopes.as_ref().is_some_and(|scopes| !scopes.contains(&file.scope)) {
            // This key steers which managed sources count, so it acts without being merged.
            if file.scope == Scope::Managed && key.is("managedSourcesBehavior") {
                return false;
            }
            Fate::problem(Code::WrongScope, Verdict::ignored("wrong scope", wrong_scope_reason(key, file.scope)))
        } else if from_parent && !passes_from_parent(node, shape) {
            let reason = format!("`--managed-settings` carries rules and locks only, so `{key}` is dropped.");
            Fate::problem(Code::WrongScope, Verdict::ignored("wrong scope", reason))
        } else {
            let removes = |limit: &&Limit| {
                limit.removed
                    && limit.scopes.contains(&file.scope)
                    && (limit.when != Some(Condition::NotMacos) || site.machine.platform != Platform::Macos)
            };
            let limited: Vec<_> =
                shape.limits.iter().filter(removes).flat_map(|limit| limited_parts(node, limit)).collect();
            let is_limited = |part: &Node| limited.iter().any(|(origin, _)| *origin == part.origin);
            let kept = !is_limited(node);
            if !limited.is_empty() {
                node.retain(&|part| !is_limited(part));
            }
            findings.fates.extend(limited);
            return kept;
        };
        findings.fates.push((node.origin, fate));
        false
    });
    if from_parent {
        let is_known = |name: &str, node: &Node| {
            CATALOG.settings.part(name).is_some_and(|shape| shape.managed.from_parent.is_some() || !node.is_empty())
        };
        root.members_mut().into_iter().for_each(|members| members.retain(|name, node| is_known(name, node)));
        super::special_cases::translate_parent(root, &file.written);
    }
    if let Some(pairs) = suppressors {
        aws_pairs::insert(root, pairs);
    }
}

fn passes_from_parent(node: &Node, shape: &'static Shape) -> bool {
    fn holds_one(shape: &'static Shape) -> bool {
        shape.body().members.values().any(|member| member.managed.from_parent.is_some() || holds_one(member))
    }
    match &shape.managed.from_parent {
        Some(values) => values.is_empty() || values.iter().any(|value| node.equals(value)),
        None => holds_one(shape),
    }
}

fn holds(node: &Node, pattern: &Value) -> bool {
    match pattern.as_object() {
        Some(members) => members.iter().all(|(name, value)| node.get(name).is_some_and(|own| own.equals(value))),
        None => node.equals(pattern),
    }
}

/// The node, or those of its items, that `limit` is about.
fn limited_parts(node: &Node, limit: &Limit) -> Vec<(Origin, Fate)> {
    let reason = [limit.reason.as_str(), if limit.basis == Basis::Docs { FROM_THE_DOCS } else { "" }].concat();
    let fate = match limit.when {
        Some(Condition::Undecidable) => Verdict::unknown(reason).into(),
        Some(Condition::Untrusted) => Verdict::ignored("needs trust", reason).into(),
        None if limit.scopes.len() < Scope::ALL.len() => {
            Fate::problem(Code::WrongScope, Verdict::ignored("wrong scope", reason))
        }
        _ => Fate::problem(Code::NoEffect, Verdict::ignored("no effect", reason)),
    };
    let parts = if node.is_list() && !limit.values.is_empty() { node.items() } else { std::slice::from_ref(node) };
    let is_limited = |part: &&Node| limit.values.is_empty() || limit.values.iter().any(|value| holds(part, value));
    parts.iter().filter(is_limited).map(|part| (part.origin, fate.clone())).collect()
}

impl Settings {
    /// Marks what is in the merged settings and still does nothing.
    pub(super) fn apply_limits(&mut self) {
        fn visit(
            settings: &Settings,
            scope: Scope,
            key: &Key,
            node: &Node,
            shape: &'static Shape,
            found: &mut Vec<(Origin, Fate)>,
        ) {
            for limit in shape.limits.iter().filter(|limit| !limit.removed && limit.scopes.contains(&scope)) {
                if limit.when.is_none_or(|condition| settings.holds(condition, key, node)) {
                    found.extend(limited_parts(node, limit));
                }
            }
            for (name, member) in node.members().filter(|_| shape.body().kind == Kind::Object) {
                if let Some(part) = shape.part(name) {
                    visit(settings, scope, &key.child(name), member, part, found);
                }
            }
        }
        let mut found = Vec::new();
        for file in self.loaded() {
            visit(self, file.scope, &Key::default(), &file.accepted, &CATALOG.settings, &mut found);
        }
        for (origin, fate) in found {
            self.fates.mark(origin, fate);
        }
    }

    fn holds(&self, condition: Condition, key: &Key, node: &Node) -> bool {
        let is_set = |dotted: &str, weakest: Scope, wanted: bool| {
            self.each(dotted).any(|(file, node)| file.scope >= weakest && node.as_bool() == Some(wanted))
        };
        match condition {
            Condition::Untrusted => self.trust != Trust::Trusted,
            Condition::ManagedPresent => self.has_managed(),
            Condition::SandboxLocked => {
                is_set("sandbox.allowUnsandboxedCommands", Scope::Flag, false)
                    || is_set("sandbox.network.allowManagedDomainsOnly", Scope::Managed, true)
            }
            Condition::Contradicted => {
                let outside = self.loaded().filter(|file| !file.scope.is_in_repository());
                outside
                    .filter_map(|file| file.accepted.at(key))
                    .next_back()
                    .is_some_and(|other| !other.equals(&node.to_value()))
            }
            Condition::NotMacos => self.site.machine.platform != Platform::Macos,
            Condition::Undecidable => true,
        }
    }
}
