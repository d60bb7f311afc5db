//! Plugins: which are enabled, by what, and where their files are.

use crate::catalog::{NEWER_PLUGIN_ID, OLDER_PLUGIN_ID};
use crate::entry::{Place, Scope, Source, Subject, SubjectKind, Verdict};
use crate::json::{self, Node};
use crate::path::AbsPath;
use crate::problem::{Code, Problem};
use crate::settings::{MAX_SETTINGS_BYTES, Settings};
use crate::site::Site;

const MANIFEST: &str = ".claude-plugin/plugin.json";

pub struct Plugin {
    /// `NAME@MARKETPLACE`, or the name alone.
    pub id: String,
    /// The prefix of what it contributes.
    pub name: String,
    /// None if it is not installed.
    pub root: Option<AbsPath>,
    pub manifest: Option<Node>,
    /// What enables or disables it.
    pub source: Source,
    pub place: Place,
    pub verdict: Verdict,
}

/// A JSON file that is no settings file; `None` unless it is there and valid.
pub fn read_json(site: &Site, path: &AbsPath) -> Option<Node> {
    Some(json::parse(&site.machine.read_text(path, MAX_SETTINGS_BYTES).ok()?, 0).ok()?.root)
}

impl Plugin {
    fn at(site: &Site, id: &str, root: Option<AbsPath>, source: Source, place: Place, verdict: Verdict) -> Self {
        let manifest = root.as_ref().and_then(|root| read_json(site, &root.child(MANIFEST)));
        let name = manifest
            .as_ref()
            .and_then(|manifest| manifest.text("name"))
            .unwrap_or(id.split('@').next().unwrap_or(id))
            .to_owned();
        let is_broken =
            manifest.is_none() && root.as_ref().is_some_and(|root| site.machine.is_file(&root.child(MANIFEST)));
        let verdict =
            if is_broken { Verdict::rejected("invalid", "Its `plugin.json` is not valid JSON.") } else { verdict };
        Self {
            id: if id.contains('@') { id.to_owned() } else { name.clone() },
            name,
            root,
            manifest,
            source,
            place,
            verdict,
        }
    }

    pub fn subject(&self) -> Subject {
        Subject::new(SubjectKind::Plugin, (&self.id, &self.root))
    }

    pub fn manifest_path(&self) -> Option<AbsPath> {
        Some(self.root.as_ref()?.child(MANIFEST))
    }

    /// The files or folders that the manifest names for a kind of content; `None` if it names none.
    pub fn listed(&self, member: &str) -> Option<Vec<AbsPath>> {
        let (root, node) = (self.root.as_ref()?, self.manifest.as_ref()?.get(member)?);
        Some(node.strings().chain(node.as_str()).map(|path| root.join(path)).collect())
    }

    pub fn problem(&self) -> Option<Problem> {
        let code = match self.verdict.tag {
            "not installed" => Code::PluginMissing,
            "invalid" => Code::DefinitionFails,
            _ => return None,
        };
        Some(
            Problem::new(
                code,
                self.place.clone(),
                format!("The plugin `{}` gives nothing. {}", self.id, self.verdict.reason),
            )
            .about(self.subject()),
        )
    }
}

/// Where an installed plugin loads from: a marketplace that is a folder is used in place.
fn installed_root(
    settings: &Settings,
    id: &str,
    installs: Option<&Node>,
    marketplaces: Option<&Node>,
) -> Option<AbsPath> {
    let (site, (name, marketplace)) = (&settings.site, id.split_once('@')?);
    let source = marketplaces.and_then(|known| known.get(marketplace)?.get("source"));
    let in_place = source.filter(|source| source.text("source") == Some("directory")).and_then(|source| {
        let folder = site.cwd.join(source.text("path")?);
        let listing = read_json(site, &folder.child(".claude-plugin/marketplace.json"))?;
        let entry = listing.get("plugins")?.items().iter().find(|entry| entry.text("name") == Some(name))?;
        Some(folder.join(entry.text("source")?))
    });
    let is_for_here =
        |install: &&Node| install.text("projectPath").is_none_or(|project| site.cwd.is_within(&site.cwd.join(project)));
    let cached = || {
        let installs = installs?.get(id)?.items();
        Some(site.cwd.join(installs.iter().find(is_for_here).or(installs.first())?.text("installPath")?))
    };
    in_place.or_else(cached).filter(|root| site.machine.is_folder(root))
}

pub fn resolve(settings: &Settings) -> Vec<Plugin> {
    let site = &settings.site;
    let from_flag = |folder: &str| {
        let root = site.expand(folder);
        let verdict = if site.machine.is_folder(&root) {
            Verdict::effective("`--plugin-dir` loads it.")
        } else {
            Verdict::ignored("not installed", "There is no such folder.")
        };
        Plugin::at(site, root.name(), Some(root.clone()), Source::Flag, Place::named("--plugin-dir"), verdict)
    };
    let mut plugins: Vec<_> = site.flags().all("--plugin-dir").map(from_flag).collect();

    let folder = settings.config_folder.child("plugins");
    let installed = read_json(site, &folder.child("installed_plugins.json"));
    let (installs, marketplaces) = (
        installed.as_ref().and_then(|file| file.get("plugins")),
        read_json(site, &folder.child("known_marketplaces.json")),
    );
    let switches = settings.get("enabledPlugins");
    let ids: indexmap::IndexSet<_> =
        [switches, installs].into_iter().flatten().flat_map(Node::members).map(|(id, _)| id).collect();
    for id in ids.into_iter().filter(|id| !id.ends_with("@skills-dir")) {
        let (root, switch) = (
            installed_root(settings, id, installs, marketplaces.as_ref()),
            switches.and_then(|switches| switches.get(id)),
        );
        let place = switch.map_or_else(
            || site.place(&folder.child("installed_plugins.json"), None),
            |node| settings.place(node.origin),
        );
        let verdict = match switch.map(Node::as_bool) {
            None => Verdict::ignored("not enabled", "It is installed, and no `enabledPlugins` entry turns it on."),
            Some(Some(false)) => Verdict::ignored("disabled", format!("`enabledPlugins` at `{place}` turns it off.")),
            _ if root.is_some() || id.ends_with("@builtin") || [NEWER_PLUGIN_ID, OLDER_PLUGIN_ID].contains(&id) => {
                Verdict::effective(format!("`enabledPlugins` at `{place}` turns it on."))
            }
            _ => Verdict::ignored("not installed", "It is enabled, but not installed on this machine."),
        };
        plugins.push(Plugin::at(
            site,
            id,
            root,
            switch.map_or(Scope::User, |node| settings.scope_of(node)).into(),
            place,
            verdict,
        ));
    }

    let skills = settings.config_folder.child("skills");
    for root in site
        .machine
        .list(&skills)
        .iter()
        .map(|(name, _)| skills.child(name))
        .filter(|root| site.machine.is_file(&root.child(MANIFEST)))
    {
        let is_off = switches.and_then(|switches| switches.get(&format!("{}@skills-dir", root.name()))?.as_bool())
            == Some(false);
        let verdict = match site.flags().excluding(Scope::User) {
            Some(flag) => Verdict::ignored("left out", format!("`{flag}` leaves the user scope out of this launch.")),
            None if is_off => Verdict::ignored("disabled", "`enabledPlugins` turns it off."),
            None => Verdict::effective("A folder with a plugin manifest in your skills folder needs no setting."),
        };
        plugins.push(Plugin::at(
            site,
            root.name(),
            Some(root.clone()),
            Source::User,
            site.place(&root.child(MANIFEST), None),
            verdict,
        ));
    }

    for index in 0..plugins.len() {
        let replacement = plugins[..index].iter().find(|earlier| {
            earlier.source == Source::Flag && earlier.verdict.acts() && earlier.name == plugins[index].name
        });
        let replaced =
            replacement.map(|_| Verdict::overridden("A `--plugin-dir` plugin of the same name replaces it."));
        let off = settings
            .minimal_mode()
            .map(|claim| Verdict::ignored("switched off", format!("{} switches plugins off.", claim.phrase)));
        if let Some(verdict) = off.or(replaced).filter(|_| plugins[index].verdict.acts()) {
            plugins[index].verdict = verdict;
        }
    }
    plugins
}
