//! The few rules about single keys that the catalogue's format cannot say.

use serde_json::{Value, json};

use super::fate::{Fate, Fault, Findings};
use super::validate::{Validator, tags_of};
use crate::catalog::{CATALOG, Facts};
use crate::entry::{Scope, Verdict};
use crate::json::{Key, Node, Origin};
use crate::problem::Code;
use crate::release::Release;
use crate::wording::series;

const MARKETPLACES: &str = "extraKnownMarketplaces";
/// Claude Code's own sources of plugins.
const RESERVED_MARKETPLACES: [&str; 3] = ["inline", "builtin", "skills-dir"];
/// Claude Code knows this kind and takes it from no file, so it costs only its marketplace.
const INTERNAL_KIND: (&str, &str) = ("pluginSource", "unsupported");

/// Runs before a file is validated.
pub fn screen(root: &mut Node, scope: Scope, release: &Release, findings: &mut Findings) {
    unknown_marketplace_kinds(root, scope, release, findings);
    inline_marketplace_names(root, findings);
}

fn dropped(node: &Node, reason: String) -> (Origin, Fate) {
    (node.origin, Fate::problem(Code::ValueDropped, Verdict::rejected("invalid", reason)))
}

fn unknown_kind(source: Option<&Node>, key: &Key, shape: &str) -> Option<Fault> {
    let kind = source?.get("source").filter(|kind| kind.as_str().is_some())?;
    let known: Vec<_> = tags_of(&CATALOG.shapes[shape]).filter_map(|(_, tag)| tag.as_str()).collect();
    let written = kind.as_str().filter(|written| !known.contains(written) && (shape, *written) != INTERNAL_KIND)?;
    let meant = if written == "local" { Some("directory") } else { crate::wording::nearest(written, known.clone()) };
    Some(Fault {
        origin: kind.origin,
        key: key.child("source").child("source"),
        complaint: format!("must be {}", series(known.iter().map(|kind| format!("`{kind}`")), "or")),
        correction: meant.filter(|meant| known.contains(meant)).map(Value::from),
        meant: None,
        code: Code::InvalidValue,
    })
}

/// Any other fault loses one marketplace. A kind of source that does not exist loses the file, or if managed the key.
fn unknown_marketplace_kinds(root: &mut Node, scope: Scope, release: &Release, findings: &mut Findings) {
    let Some(marketplaces) = root.get(MARKETPLACES) else { return };
    let mut faults = Vec::new();
    for (name, marketplace) in marketplaces.members() {
        let (key, source) = (Key::of([MARKETPLACES, name]), marketplace.get("source"));
        faults.extend(unknown_kind(source, &key, "marketplaceSource"));
        let inline = source.filter(|source| source.text("source") == Some("settings"));
        let plugins = inline.and_then(|source| source.get("plugins")).map_or(&[][..], Node::items);
        faults.extend(plugins.iter().enumerate().filter_map(|(index, plugin)| {
            unknown_kind(plugin.get("source"), &key.child("source").child("plugins").child(index), "pluginSource")
        }));
    }
    // On a newer release, a kind that is near no known one is left to validation, which takes it for a new one.
    faults.retain(|fault| fault.correction.is_some() || !release.is_newer_than_known());
    match faults.first() {
        Some(fault) if scope == Scope::Managed => {
            findings.fates.push(dropped(marketplaces, format!("{fault}, so Claude Code drops every marketplace.")));
            root.remove(MARKETPLACES);
        }
        _ => findings.faults.extend(faults),
    }
}

fn inline_marketplace_names(root: &mut Node, findings: &mut Findings) {
    let Some(marketplaces) = root.find_mut(MARKETPLACES).and_then(Node::members_mut) else { return };
    marketplaces.retain(|key, marketplace| {
        let source = marketplace.get("source").filter(|source| source.text("source") == Some("settings"));
        let Some(name) = source.and_then(|source| source.text("name")) else { return true };
        let seems_official = name.contains("official") && (name.contains("claude") || name.contains("anthropic"));
        let complaint = if name != key {
            format!("must be `{key}`, like its key")
        } else if seems_official || RESERVED_MARKETPLACES.contains(&name) {
            "is reserved".to_owned()
        } else {
            return true;
        };
        let reason = format!("The marketplace's name `{name}` {complaint}, so Claude Code drops the entry.");
        findings.fates.push(dropped(marketplace, reason));
        false
    });
}

/// A managed list of restrictions with no sound rule left counts as invalid.
pub fn emptied_restrictions(root: &mut Node, written: &Node, validator: &mut Validator<'_>) {
    let Some(block) = root.find_mut("permissions").and_then(Node::members_mut) else { return };
    let had_members = !block.is_empty();
    for key in ["permissions.deny", "permissions.ask"].map(Key::dotted) {
        let had_rules = written.at(&key).is_some_and(|rules| !rules.items().is_empty());
        if had_rules && block.get(key.name()).is_some_and(Node::is_empty) {
            block.shift_remove(key.name());
            Facts::of(&key).shape.into_iter().for_each(|shape| validator.withhold(block, &key, shape));
        }
    }
    if had_members && block.is_empty() {
        root.remove("permissions");
    }
}

/// What `--managed-settings` keeps in another form. `passed` is what is left of `written`.
pub fn translate_parent(passed: &mut Node, written: &Node) {
    let Some(members) = passed.members_mut() else { return };
    if let Some(switch) = written.get("disableAllHooks").filter(|switch| switch.as_bool() == Some(true)) {
        let lock = Node::from_value(&true.into(), Origin { derived: true, ..switch.origin });
        members.insert("allowManagedHooksOnly".to_owned(), lock);
    }
    if let Some(credit) = written.find("attribution.commit").filter(|credit| credit.as_str() == Some("")) {
        let origin = Origin { derived: true, ..credit.origin };
        let block = members.entry("attribution".to_owned()).or_insert(Node::empty_map(origin));
        set_derived(block, "commitTrailers", &false.into());
    }
    let files = passed.find_mut("sandbox.credentials.files").and_then(Node::items_mut);
    for file in files.into_iter().flatten().filter(|file| file.text("mode") == Some("mask")) {
        set_derived(file, "injectHosts", &json!([]));
    }
    if passed.get("strictPluginOnlyCustomization").and_then(Node::as_bool) == Some(false) {
        passed.remove("strictPluginOnlyCustomization");
    }
}

fn set_derived(block: &mut Node, name: &str, value: &Value) {
    let node = Node::from_value(value, Origin { derived: true, ..block.origin });
    if let Some(members) = block.members_mut() {
        members.insert(name.to_owned(), node);
    }
}
