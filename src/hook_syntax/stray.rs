//! Hooks that stand where none is read, and might have guarded a tool call.

use super::events::EVENTS;
use crate::catalog::{CATALOG, Kind};
use crate::json::Node;

/// How many objects and lists deep Claude Code looks.
const SEARCH_DEPTH: usize = 4;

/// The names in such a map are the user's own, so none of them is an event.
fn maps_free_names(name: &str) -> bool {
    let is_map = CATALOG.settings.members.get(name).is_some_and(|shape| shape.kind == Kind::Map);
    name == "mcpServers" || (is_map && name != "hooks")
}

/// A matcher with handlers, which could be meant for any event.
pub fn is_group(node: &Node) -> bool {
    let is_lone_handler = |handlers: &Node| handlers.is_map() && node.get("matcher").or(handlers.get("type")).is_some();
    node.get("hooks").is_some_and(|handlers| !handlers.items().is_empty() || is_lone_handler(handlers))
}

/// Whether `name` is a guard event with something in it, or holds one. `groups_count` if a group alone is enough.
pub fn holds_guard(name: &str, node: &Node, groups_count: bool) -> bool {
    in_member(name, node, groups_count, SEARCH_DEPTH)
}

/// As `holds_guard`, for what is inside `node`.
pub fn is_below(node: &Node) -> bool {
    in_value(node, false, SEARCH_DEPTH)
}

fn in_member(name: &str, node: &Node, groups_count: bool, depth: usize) -> bool {
    if EVENTS.guard_events.contains(&name) {
        return !(node.is_null() || (node.is_list() && node.is_empty()));
    }
    !maps_free_names(name) && in_value(node, groups_count && !EVENTS.events.contains(&name), depth)
}

fn in_value(node: &Node, groups_count: bool, depth: usize) -> bool {
    depth > 0
        && ((groups_count && is_group(node))
            || node.items().iter().any(|item| in_value(item, groups_count, depth - 1))
            || node.members().any(|(name, member)| in_member(name, member, groups_count, depth - 1)))
}
