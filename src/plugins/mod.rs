//! Plugins: which are enabled, by what, and where their files are.

mod folders;
mod installed;
mod manifest;
mod policy;

use crate::collections::HashSet;
use crate::entry::{Place, Source, Subject, SubjectKind, Verdict};
use crate::json::Node;
use crate::path::AbsPath;
use crate::problem::{Code, Problem};
use crate::settings::{Claim, Settings};
use crate::site::Site;
use manifest::MANIFEST;

const NOT_INSTALLED: &str = "not installed";
const OWN_SETTINGS: &str = "settings.json";

pub struct Plugin {
    /// `NAME@MARKETPLACE`, or the name alone.
    pub id: String,
    /// The prefix of what it contributes.
    pub name: String,
    /// None if it is not installed.
    pub root: Option<AbsPath>,
    pub manifest: Option<Node>,
    /// It shares its marketplace's top folder with other plugins, so only the skills that it lists are its own.
    pub shares_root: bool,
    /// What enables or disables it.
    pub source: Source,
    pub place: Place,
    pub verdict: Verdict,
}

impl Plugin {
    /// `name` holds unless the manifest has one. `entry` is what its marketplace says of it.
    fn at(
        site: &Site,
        name: &str,
        root: Option<AbsPath>,
        entry: Option<&Node>,
        source: Source,
        place: Place,
        verdict: Verdict,
    ) -> Self {
        let read = root.as_ref().map_or(Ok(None), |root| manifest::read(site, root, entry));
        let invalid = read.as_ref().err().map(|why| Verdict::rejected("invalid", why));
        let manifest = read.ok().flatten();
        let name = manifest.as_ref().and_then(|manifest| manifest.text("name")).unwrap_or(name).to_owned();
        let shares_root = entry
            .is_some_and(|entry| matches!(entry.text("source"), Some("." | "./")) && entry.get("skills").is_some());
        let mut plugin = Self { id: name.clone(), name, root, manifest, shares_root, source, place, verdict };
        plugin.verdict.yield_to(invalid);
        plugin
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
        Some(
            node.strings()
                .chain(node.as_str())
                .map(|path| root.join(path))
                .filter(|path| path.is_within(root))
                .collect(),
        )
    }

    pub fn problem(&self) -> Option<Problem> {
        let code = match self.verdict.tag {
            NOT_INSTALLED => Code::PluginMissing,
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

fn disabled(place: &Place) -> Verdict {
    Verdict::ignored("disabled", format!("`enabledPlugins` at `{place}` turns it off."))
}

pub fn resolve(settings: &Settings) -> Vec<Plugin> {
    let mut plugins = folders::from_flags(settings);
    let sideloaded: Vec<_> = loading(&plugins).map(|plugin| plugin.name.clone()).collect();
    for mut plugin in installed::resolve(settings).into_iter().chain(folders::from_skills_folders(settings)) {
        let is_replaced = sideloaded.contains(&plugin.name);
        plugin.verdict.yield_to(
            is_replaced.then(|| Verdict::overridden("A `--plugin-dir` plugin of the same name replaces it.")),
        );
        plugins.push(plugin);
    }
    let off = settings
        .minimal_mode()
        .map(|claim| Verdict::ignored("switched off", format!("{} switches plugins off.", claim.phrase)));
    plugins.iter_mut().for_each(|plugin| plugin.verdict.yield_to(off.clone()));
    // Each plugin that drops out can be what another one needs.
    while let Some((index, needed)) = unmet_need(&plugins) {
        plugins[index].verdict = Verdict::ignored(NOT_INSTALLED, format!("It needs `{needed}`, which does not load."));
    }
    plugins
}

fn loading(plugins: &[Plugin]) -> impl DoubleEndedIterator<Item = &Plugin> {
    plugins.iter().filter(|plugin| plugin.verdict.acts())
}

/// The first plugin that loads and needs one that does not, by index, and the name of that one.
fn unmet_need(plugins: &[Plugin]) -> Option<(usize, String)> {
    let present: HashSet<_> = loading(plugins).map(|plugin| plugin.name.as_str()).collect();
    plugins.iter().enumerate().filter(|(_, plugin)| plugin.verdict.acts()).find_map(|(index, plugin)| {
        let needed = plugin.manifest.iter().flat_map(manifest::dependencies).find(|name| !present.contains(name))?;
        Some((index, needed.to_owned()))
    })
}

/// False if no plugin has settings of its own. That spares most launches the reading of manifests and marketplaces.
pub fn may_name_an_agent(settings: &Settings) -> bool {
    let has_settings = |root: &AbsPath| settings.site.machine.is_file(&root.child(OWN_SETTINGS));
    let in_folders = folders::from_flags(settings).into_iter().chain(folders::from_skills_folders(settings));
    in_folders.filter_map(|plugin| plugin.root).any(|root| has_settings(&root))
        || installed::any_may(settings, has_settings)
}

/// The `agent` in a plugin's own `settings.json`, which any scope beats.
pub fn default_agent(site: &Site, plugins: &[Plugin]) -> Option<Claim> {
    loading(plugins).rev().find_map(|plugin| {
        let file = plugin.root.as_ref()?.child(OWN_SETTINGS);
        let node = site.read_json(&file)?.remove("agent")?;
        let place = site.place(&file, node.origin.line);
        Some(Claim {
            source: Source::Plugin,
            value: node.as_str()?.into(),
            phrase: format!("`agent` at `{place}`"),
            place,
        })
    })
}
