//! Finds the files of each scope.

use super::fate::Fates;
use super::file::{Absence, Location, Screen, SettingsFile};
use super::{managed, near_misses};
use crate::entry::Scope;
use crate::json::FileId;
use crate::machine::Platform;
use crate::path::AbsPath;
use crate::site::Site;

pub struct Discovery {
    /// In the order of their ids.
    pub files: Vec<SettingsFile>,
    pub fates: Fates,
    /// `~/.claude`, or where `CLAUDE_CONFIG_DIR` moves it.
    pub config_folder: AbsPath,
}

struct Finder<'a> {
    site: &'a Site,
    screens: &'a [Screen],
    files: Vec<SettingsFile>,
    fates: Fates,
}

impl Finder<'_> {
    fn add(&mut self, scope: Scope, location: Location) -> &mut SettingsFile {
        let id = self.files.len();
        let mut file = SettingsFile::load(self.site, id as FileId, scope, location, self.screens, &mut self.fates);
        file.absence = self.site.flags().excluding(scope).map(Absence::Excluded);
        self.files.push(file);
        &mut self.files[id]
    }

    /// Returns the ranks of the sources that WSL inherits from Windows.
    fn add_managed(&mut self) -> Vec<usize> {
        let site = self.site;
        // It is weaker than every source, so it comes first.
        if let Some(json) = site.flags().last("--managed-settings") {
            self.add(Scope::Managed, Location::Inline { flag: "--managed-settings", json: json.to_owned() });
        }

        let mut inherited = Vec::new();
        for (rank, source) in managed::sources(site, &user_folder(site)).into_iter().enumerate() {
            inherited.extend(source.is_inherited.then_some(rank));
            for location in source.locations {
                let file = self.add(Scope::Managed, location);
                (file.delivery, file.rank) = (Some(source.delivery), rank);
            }
        }
        inherited
    }

    fn add_user(&mut self) -> AbsPath {
        let site = self.site;
        let folder = user_folder(site);
        self.add(Scope::User, Location::File(folder.child("settings.json")));
        let setters = self.files.iter().filter(|file| file.loads());
        let named =
            setters.filter_map(|file| Some((file.scope, file.accepted.find("env.CLAUDE_CONFIG_DIR")?.as_str()?)));
        let moved = named.max_by_key(|(scope, _)| *scope).filter(|(_, named)| !named.is_empty());
        let Some(moved) = moved.map(|(_, named)| site.cwd.join(named)).filter(|moved| *moved != folder) else {
            return folder;
        };
        if let Some(first) = self.files.last_mut() {
            first.absence.get_or_insert(Absence::Moved);
        }
        self.add(Scope::User, Location::File(moved.child("settings.json")));
        moved
    }

    fn add_project_and_local(&mut self) {
        let site = self.site;
        let shared = site.cwd.child(".claude/settings.json");
        let is_user_file = |file: &&mut SettingsFile| {
            file.scope == Scope::User && file.absence.is_none() && file.path().is_some_and(|path| path.is_same(&shared))
        };
        match self.files.iter_mut().find(is_user_file) {
            Some(user) => user.doubles_as_project = site.flags().excluding(Scope::Project).is_none(),
            None => drop(self.add(Scope::Project, Location::File(shared))),
        }
        for folder in std::iter::once(&site.cwd).chain(local_root(site)) {
            self.add(Scope::Local, Location::File(folder.child(".claude/settings.local.json")));
        }
    }
}

/// The variable is used as written: from the launch folder, and with `~` left alone.
pub fn shell_config_folder(site: &Site) -> Option<AbsPath> {
    site.machine.var("CLAUDE_CONFIG_DIR").map(|folder| site.cwd.join(folder))
}

/// Before any `env` block moves it.
fn user_folder(site: &Site) -> AbsPath {
    shell_config_folder(site).unwrap_or_else(|| site.machine.home.child(".claude"))
}

/// The folder above the launch folder whose local file is read too.
fn local_root(site: &Site) -> Option<&AbsPath> {
    let root = &site.repository.as_ref()?.main;
    let machine = &site.machine;
    let is_own = machine.platform != Platform::Windows && machine.stat(root).is_some_and(|stat| !stat.foreign);
    (is_own && *root != site.cwd && *root != machine.real_path(&machine.home)).then_some(root)
}

pub fn discover(site: &Site, screens: &[Screen]) -> Discovery {
    let mut finder = Finder { site, screens, files: Vec::new(), fates: Fates::default() };
    let inherited = finder.add_managed();
    if let Some(value) = site.flags().last("--settings").filter(|value| !value.is_empty()) {
        let location = if value.trim().starts_with('{') && value.trim().ends_with('}') {
            Location::Inline { flag: "--settings", json: value.to_owned() }
        } else {
            Location::File(site.expand(value))
        };
        finder.add(Scope::Flag, location);
    }
    let config_folder = finder.add_user();
    finder.add_project_and_local();
    managed::select(site, &mut finder.files, &inherited, &mut finder.fates);
    for miss in near_misses::find(site, &config_folder) {
        let real = site.machine.real_path(&miss.path);
        if !finder.files.iter().filter_map(SettingsFile::path).any(|read| site.machine.real_path(read) == real) {
            finder.add(miss.scope, Location::File(miss.path)).absence = Some(Absence::NearMiss(miss.reason));
        }
    }
    Discovery { files: finder.files, fates: finder.fates, config_folder }
}
