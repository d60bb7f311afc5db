//! A plugin's `plugin.json`, and what its marketplace's entry adds to it.

use crate::catalog::CATALOG;
use crate::json::{Data, Key, Node};
use crate::path::AbsPath;
use crate::settings::check_value;
use crate::site::Site;

pub const MANIFEST: &str = ".claude-plugin/plugin.json";
/// The members that name a plugin's contents.
const CONTENTS: [&str; 6] = ["agents", "skills", "commands", "hooks", "outputStyles", "mcpServers"];

/// `Ok(None)` for a plugin without one. `Err` is why the whole plugin is lost, as a sentence.
pub fn read(site: &Site, root: &AbsPath, entry: Option<&Node>) -> Result<Option<Node>, String> {
    let path = root.child(MANIFEST);
    if !site.machine.is_file(&path) {
        return Ok(entry.cloned());
    }
    let mut manifest = site.read_json(&path).ok_or("Its `plugin.json` is not valid JSON.")?;
    check_value(&Key::of(["plugin"]), &manifest.to_value(), &CATALOG.shapes["pluginManifest"])
        .map_err(|fault| format!("Its `plugin.json` is invalid: {}", fault.replacen("`plugin.", "`", 1)))?;
    if let Some(hooks) = manifest.get("hooks").filter(|hooks| hooks.is_map()) {
        let (_, findings) = crate::hook_syntax::screened(hooks, &site.release);
        findings.faults.first().map_or(Ok(()), |fault| Err(format!("Its `plugin.json` is invalid: {fault}.")))?;
    }
    let is_strict = entry.and_then(|entry| entry.get("strict")?.as_bool()) != Some(false);
    for (name, added) in CONTENTS.into_iter().filter_map(|name| Some((name, entry?.get(name)?))) {
        if !is_strict {
            return Err(format!(
                "Its marketplace lists its `{name}` with `strict: false`, and it has a `plugin.json` too."
            ));
        }
        add(&mut manifest, name, added);
    }
    Ok(Some(manifest))
}

/// A marketplace's paths add to the manifest's, or to the usual folder.
fn add(manifest: &mut Node, name: &str, added: &Node) {
    let paths = |node: &Node| if node.is_list() { node.items().to_vec() } else { vec![node.clone()] };
    let usual = Node::from_value(&format!("./{name}").into(), added.origin);
    let own = manifest.get(name).or(matches!(name, "agents" | "commands").then_some(&usual));
    let both = match own {
        None => added.clone(),
        Some(own) if own.is_map() || added.is_map() => return,
        Some(own) => Node { origin: own.origin, data: Data::List([paths(own), paths(added)].concat()) },
    };
    if let Some(members) = manifest.members_mut() {
        members.insert(name.to_owned(), both);
    }
}

/// The names of the plugins that it cannot load without.
pub fn dependencies(manifest: &Node) -> impl Iterator<Item = &str> {
    let listed = manifest.get("dependencies").into_iter().flat_map(Node::items);
    listed.filter_map(|needed| needed.as_str().or(needed.text("name"))?.split('@').next())
}
