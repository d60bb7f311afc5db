//! The hooks that a plugin brings.

use crate::collections::IndexSet;
use crate::entry::Verdict;
use crate::hook_syntax::screened;
use crate::json::Node;
use crate::path::AbsPath;
use crate::plugins::Plugin;

use crate::site::Site;

/// Each map of events with its file, and the verdict on the plugin if one of them has a malformed guard hook.
pub(super) fn event_maps(site: &Site, plugin: &Plugin) -> (Vec<(Node, AbsPath)>, Option<Verdict>) {
    let usual = plugin.root.iter().map(|root| root.child("hooks/hooks.json"));
    let files: IndexSet<_> = usual.chain(plugin.listed("hooks").into_iter().flatten()).collect();
    let in_files = files.into_iter().filter_map(|file| Some((site.read_json(&file)?.remove("hooks")?, file)));
    let inline = plugin.manifest.as_ref().and_then(|manifest| manifest.get("hooks")).filter(|hooks| hooks.is_map());
    let (mut maps, mut faults) = (Vec::new(), Vec::new());
    for (events, file) in in_files.chain(inline.cloned().zip(plugin.manifest_path())) {
        let (kept, findings) = screened(&events, &site.release);
        maps.push((kept, file));
        faults.extend(findings.faults);
    }
    let reason = faults.first().map(|fault| format!("{fault}, which costs the plugin its hooks and servers."));
    (maps, reason.map(|reason| Verdict::rejected("malformed", reason)))
}

/// Why a plugin's hooks and servers are lost.
pub fn plugin_fault(site: &Site, plugin: &Plugin) -> Option<Verdict> {
    event_maps(site, plugin).1
}
