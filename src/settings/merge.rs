//! Folds the files into one tree, and notes which value replaced which.

use std::collections::BTreeMap;

use super::Settings;
use super::file::SettingsFile;
use crate::catalog::{CATALOG, Merge, Shape};
use crate::collections::HashSet;
use crate::entry::Scope;
use crate::json::{Data, Key, Node, Origin};
use crate::release::Gate;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    /// As Claude Code reports it, with values that never act.
    Reported,
    /// What acts. Lists keep their repeats, since each copy can be switched off on its own.
    Acting,
}

/// Why one value lost to another.
#[derive(Clone, Copy)]
pub enum Loss {
    Outranked,
    Stricter,
    ProjectCannotUndo,
}

pub struct Merged {
    pub tree: Node,
    /// The loser, the winner, and why.
    pub losses: Vec<(Origin, Origin, Loss)>,
}

struct Merger {
    view: View,
    /// The two sides are managed files, not scopes.
    within_managed: bool,
    higher_is_managed: bool,
    losses: Vec<(Origin, Origin, Loss)>,
}

pub fn merge(settings: &Settings, view: View) -> Merged {
    let layer = |file: &SettingsFile| {
        let mut layer = file.accepted.clone();
        if view == View::Acting {
            layer.retain(&|node| settings.fates.acts(node.origin));
        }
        layer
    };
    let mut merger = Merger { view, within_managed: true, higher_is_managed: false, losses: Vec::new() };
    let mut managed = Node::empty_map(Origin::default());
    for file in settings.loaded().filter(|file| file.scope == Scope::Managed) {
        merger.maps(&mut managed, layer(file), true);
    }
    let lower = settings.loaded().filter(|file| file.scope != Scope::Managed);
    let mut layers: Vec<_> = lower.map(|file| (file.scope, layer(file))).chain([(Scope::Managed, managed)]).collect();
    if view == View::Reported {
        let position = layers.partition_point(|(scope, _)| *scope <= Scope::Local);
        layers.insert(position, (Scope::Local, migrated_approvals(settings)));
    }

    let mut exceptions = Vec::new();
    let keeps_user_locks = settings.site.has(Gate::ProjectCannotLoosen);
    find_exceptions(&layers, view, keeps_user_locks, &CATALOG.settings, &Key::default(), &mut exceptions);
    merger.within_managed = false;
    let mut tree = Node::empty_map(Origin::default());
    for (scope, layer) in layers {
        merger.higher_is_managed = scope == Scope::Managed;
        merger.maps(&mut tree, layer, true);
    }
    for Exception { key, winner, losers, loss } in exceptions {
        merger.losses.retain(|(loser, ..)| *loser != winner.origin && !losers.contains(loser));
        merger.losses.extend(losers.into_iter().map(|loser| (loser, winner.origin, loss)));
        if let Some(slot) = tree.find_mut(&key.to_string()) {
            *slot = winner;
        }
    }
    Merged { tree, losses: merger.losses }
}

/// What some managed files say, before validation, as one tree.
pub fn written_together<'a>(files: impl Iterator<Item = &'a SettingsFile>) -> Node {
    let mut merger =
        Merger { view: View::Reported, within_managed: true, higher_is_managed: false, losses: Vec::new() };
    let mut tree = Node::empty_map(Origin::default());
    files.for_each(|file| merger.maps(&mut tree, file.written.clone(), true));
    tree
}

/// A launch first moves these from the project's entry in `~/.claude.json` to the local file.
fn migrated_approvals(settings: &Settings) -> Node {
    let is_moved = |name: &str, node: &Node| match name {
        "enabledMcpjsonServers" | "disabledMcpjsonServers" => !node.items().is_empty(),
        "enableAllProjectMcpServers" => {
            node.as_bool() == Some(true) && settings.each(name).all(|(file, _)| file.scope != Scope::Local)
        }
        _ => false,
    };
    let members = settings.global.project.iter().flat_map(Node::members).filter(|(name, node)| is_moved(name, node));
    Node {
        origin: Origin::default(),
        data: Data::Map(members.map(|(name, node)| (name.to_owned(), node.clone())).collect()),
    }
}

impl Merger {
    fn replace(&mut self, lower: &mut Node, higher: Node) {
        self.losses.push((lower.origin, higher.origin, Loss::Outranked));
        *lower = higher;
    }

    fn maps(&mut self, lower: &mut Node, higher: Node, at_top: bool) {
        let (Some(members), Data::Map(additions)) = (lower.members_mut(), higher.data) else { return };
        for (name, higher) in additions {
            let Some(lower) = members.get_mut(&name) else {
                members.insert(name, higher);
                continue;
            };
            let replaces_entries = name == "managedMcpServers" && at_top;
            match CATALOG.settings.members.get(name.as_str()).and_then(|shape| shape.merge) {
                Some(Merge::Replace) => self.replace(lower, higher),
                Some(Merge::ReplaceBetweenScopes) if at_top && !self.within_managed => self.replace(lower, higher),
                Some(Merge::ManagedReplaces) if at_top && self.higher_is_managed => self.replace(lower, higher),
                rule if (replaces_entries || rule == Some(Merge::ReplaceEntries))
                    && lower.is_map()
                    && higher.is_map() =>
                {
                    for (name, entry) in higher.members() {
                        let old =
                            lower.members_mut().and_then(|entries| entries.insert(name.to_owned(), entry.clone()));
                        self.losses.extend(old.map(|old| (old.origin, entry.origin, Loss::Outranked)));
                    }
                }
                _ => self.values(lower, higher),
            }
        }
    }

    fn values(&mut self, lower: &mut Node, higher: Node) {
        match (&mut lower.data, higher.data) {
            (Data::Map(_), data @ Data::Map(_)) => self.maps(lower, Node { data, ..higher }, false),
            (Data::List(items), Data::List(more)) => {
                items.extend(more);
                if self.view == View::Reported {
                    drop_repeats(items);
                }
            }
            (Data::List(_), Data::Map(_)) => self.losses.push((higher.origin, lower.origin, Loss::Outranked)),
            (_, data) => self.replace(lower, Node { data, ..higher }),
        }
    }
}

/// Equal scalars keep their first place; equal objects all stay.
pub fn drop_repeats(items: &mut Vec<Node>) {
    let mut seen = HashSet::default();
    items.retain(|item| item.scalar().is_none_or(|value| seen.insert(value.clone())));
}

/// A key that a lower scope wins.
struct Exception {
    key: Key,
    winner: Node,
    losers: Vec<Origin>,
    loss: Loss,
}

fn find_exceptions(
    layers: &[(Scope, Node)],
    view: View,
    keeps_user_locks: bool,
    parent: &'static Shape,
    parent_key: &Key,
    found: &mut Vec<Exception>,
) {
    let written = layers.iter().filter_map(|(_, layer)| layer.at(parent_key)).flat_map(Node::members);
    let known = written.filter_map(|(name, _)| parent.members.get_full(name));
    let in_order: BTreeMap<_, _> = known.map(|(index, name, shape)| (index, (name, shape))).collect();
    for (name, shape) in in_order.into_values() {
        if !shape.may_have("strictest") && !shape.may_have("projectCannotUndo") {
            continue;
        }
        let key = parent_key.child(name);
        let values: Vec<_> = layers.iter().filter_map(|(scope, layer)| Some((*scope, layer.at(&key)?))).collect();
        let [.., _, (top_scope, top)] = values[..] else { continue };
        find_exceptions(layers, view, keeps_user_locks, shape, &key, found);

        let strictest = shape.strictest.as_ref().filter(|rule| view == View::Acting || !rule.hidden).and_then(|rule| {
            let rank = |node: &Node| rule.order.iter().position(|value| node.equals(value));
            let may_tighten = |scope: &Scope| rule.from.as_ref().is_none_or(|scopes| scopes.contains(scope));
            let candidates = values.iter().filter(|(scope, node)| may_tighten(scope) && rank(node) > rank(top));
            candidates.max_by_key(|(_, node)| rank(node)).map(|(_, node)| (*node, Loss::Stricter))
        });
        let user_lock = shape.project_cannot_undo.as_ref().filter(|_| keeps_user_locks).and_then(|locked| {
            let (scope, user) = values[0];
            (scope == Scope::User && top_scope == Scope::Project && user.equals(locked) && !top.equals(locked))
                .then_some((user, Loss::ProjectCannotUndo))
        });
        if let Some((winner, loss)) = strictest.or(user_lock) {
            let losers = values.iter().map(|(_, node)| node.origin).filter(|origin| *origin != winner.origin).collect();
            found.push(Exception { key, winner: winner.clone(), losers, loss });
        }
    }
}
