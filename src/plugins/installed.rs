//! Plugins from marketplaces.

use std::cell::LazyCell;

use super::{NOT_INSTALLED, Plugin, policy};
use crate::collections::{HashMap, IndexMap, IndexSet};
use crate::entry::{Place, Scope, Source, Verdict};
use crate::json::Node;
use crate::path::AbsPath;
use crate::settings::Settings;

/// An entry of `enabledPlugins`.
struct Switch {
    is_on: bool,
    source: Source,
    place: Place,
}

/// Claude Code's own records, in its `plugins` folder.
struct Records<'a> {
    settings: &'a Settings,
    installs: Option<Node>,
    marketplaces: Option<Node>,
}

/// Those of the settings, over those of the `--add-dir` folders.
fn switches(settings: &Settings) -> IndexMap<String, Switch> {
    let (site, mut switches) = (&settings.site, IndexMap::default());
    let mut add = |id: &str, node: &Node, scope: Scope, place| {
        switches.insert(id.to_owned(), Switch { is_on: node.as_bool() == Some(true), source: scope.into(), place });
    };
    for folder in site.flags().all("--add-dir").map(|folder| site.expand(folder)) {
        for file in [".claude/settings.json", ".claude/settings.local.json"].map(|name| folder.child(name)) {
            let listed = site.read_json(&file).and_then(|mut root| root.remove("enabledPlugins"));
            for (id, node) in listed.iter().flat_map(Node::members) {
                add(id, node, Scope::Project, site.place(&file, node.origin.line));
            }
        }
    }
    for (id, node) in settings.get("enabledPlugins").into_iter().flat_map(Node::members) {
        add(id, node, settings.scope_of(node), settings.place(node.origin));
    }
    switches
}

fn register(settings: &Settings) -> AbsPath {
    settings.config_folder.child("plugins/installed_plugins.json")
}

/// The plugins of such a marketplace are used where they are, with no install.
fn is_folder(source: &Node) -> bool {
    source.text("source") == Some("directory")
}

impl<'a> Records<'a> {
    fn read(settings: &'a Settings) -> Self {
        let site = &settings.site;
        Self {
            settings,
            installs: site.read_json(&register(settings)).and_then(|mut file| file.remove("plugins")),
            marketplaces: site.read_json(&settings.config_folder.child("plugins/known_marketplaces.json")),
        }
    }

    fn listing(&self, marketplace: &str) -> Option<Node> {
        let (site, (_, folder)) = (&self.settings.site, self.marketplace(marketplace)?);
        // The marketplace of a `url` source is one file.
        site.read_json(&folder.child(".claude-plugin/marketplace.json")).or_else(|| site.read_json(&folder))
    }

    /// A marketplace's source and folder. One that is a folder works as soon as the settings declare it.
    fn marketplace(&self, name: &str) -> Option<(&Node, AbsPath)> {
        let cwd = &self.settings.site.cwd;
        let known = self.marketplaces.as_ref().and_then(|known| known.get(name));
        let declared = || {
            let entry = self.settings.get("extraKnownMarketplaces")?.get(name)?;
            let path = entry.find("source.path")?.as_str()?;
            cwd.takes_as_absolute(path).then_some(entry)
        };
        let entry = known.or_else(declared)?;
        let source = entry.get("source")?;
        let in_place = source.text("path").filter(|_| is_folder(source));
        Some((source, cwd.join(in_place.or(entry.text("installLocation"))?)))
    }

    /// The folder of the first install that is for everyone or for this project.
    fn install(&self, id: &str) -> Option<AbsPath> {
        let site = &self.settings.site;
        let is_here = |project: &str| {
            let project = site.cwd.join(project);
            let repository = crate::machine::git::Repository::find(&site.machine, &project);
            project.is_same(&site.cwd) || repository.is_some_and(|own| own.main.is_same(site.project_root()))
        };
        let installs = self.installs.as_ref()?.get(id)?.items();
        let install = installs.iter().find(|install| install.text("projectPath").is_none_or(is_here))?;
        Some(site.cwd.join(install.text("installPath")?))
    }

    /// Its folder and its marketplace's entry for it, or why it cannot load.
    fn locate(&self, id: &str, listings: &HashMap<&str, Node>) -> Result<(AbsPath, Node), Verdict> {
        let site = &self.settings.site;
        let missing = |why: &str| Verdict::ignored(NOT_INSTALLED, format!("It is enabled, but {why}."));
        let (name, marketplace) = id.split_once('@').ok_or_else(|| missing("its name lacks `@MARKETPLACE`"))?;
        let (source, folder) =
            self.marketplace(marketplace).ok_or_else(|| missing("its marketplace is not added on this machine"))?;
        policy::bar(self.settings, source).map_or(Ok(()), Err)?;
        let listing =
            listings.get(marketplace).ok_or_else(|| missing("this machine has no copy of its marketplace"))?;
        let mut entries = listing.get("plugins").into_iter().flat_map(Node::items);
        let entry = entries
            .find(|entry| entry.text("name") == Some(name))
            .ok_or_else(|| missing("its marketplace does not list it"))?;
        let in_place = entry.text("source").filter(|_| is_folder(source));
        let root = in_place.map(|path| folder.join(path)).or_else(|| self.install(id));
        let root = root.filter(|root| site.machine.is_folder(root));
        Ok((root.ok_or_else(|| missing("not installed for this project"))?, entry.clone()))
    }
}

/// False if `test` holds for the folder of no enabled plugin. It reads no listing, so it may be true in vain.
pub fn any_may(settings: &Settings, test: impl Fn(&AbsPath) -> bool) -> bool {
    let records = LazyCell::new(|| Records::read(settings));
    switches(settings).iter().filter(|(_, switch)| switch.is_on).any(|(id, _)| {
        let marketplace = id.split_once('@').and_then(|(_, name)| records.marketplace(name));
        marketplace.is_some_and(|(source, _)| is_folder(source) || records.install(id).is_some_and(|root| test(&root)))
    })
}

pub fn resolve(settings: &Settings) -> Vec<Plugin> {
    let (site, records) = (&settings.site, Records::read(settings));
    let switches = switches(settings);
    let installed = records.installs.iter().flat_map(Node::members).map(|(id, _)| id);
    let ids: IndexSet<_> = switches.keys().map(String::as_str).chain(installed).collect();
    let marketplaces: IndexSet<_> = ids.iter().filter_map(|id| Some(id.split_once('@')?.1)).collect();
    let listings = marketplaces.into_iter().filter_map(|name| Some((name, records.listing(name)?))).collect();
    let plugin = |id: &str| {
        let (switch, found) = (switches.get(id), records.locate(id, &listings));
        let verdict = match (switch, &found) {
            (None, _) => Verdict::ignored("not enabled", "It is installed, and no `enabledPlugins` entry turns it on."),
            (Some(Switch { is_on: false, place, .. }), _) => super::disabled(place),
            (_, Err(why)) if !id.ends_with("@builtin") => why.clone(),
            (Some(Switch { place, .. }), _) => {
                Verdict::effective(format!("`enabledPlugins` at `{place}` turns it on."))
            }
        };
        let (source, place) = switch.map_or_else(
            || (Source::User, site.place(&register(settings), None)),
            |switch| (switch.source, switch.place.clone()),
        );
        let (root, entry) = found.ok().unzip();
        let name = id.split('@').next().unwrap_or(id);
        Plugin { id: id.to_owned(), ..Plugin::at(site, name, root, entry.as_ref(), source, place, verdict) }
    };
    ids.into_iter().filter(|id| !id.ends_with("@skills-dir") && !id.ends_with("@inline")).map(plugin).collect()
}
