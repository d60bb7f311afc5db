//! The whole project's instruction files, which takes a search of its tree.

use rayon::prelude::*;

use super::launch::AtLaunch;
use super::loader::{File, Loader, Skipped};
use super::look_alikes;
use crate::collections::{HashSet, IndexSet};
use crate::machine::walk;
use crate::permissions::Judge;

pub struct Survey {
    /// What can attach on demand.
    pub later: Vec<File>,
    /// Each file once, and none that loads by another way.
    pub never: Vec<Skipped>,
    /// False if the tree has more folders than are searched.
    pub is_complete: bool,
}

impl Survey {
    pub fn resolve(judge: &Judge<'_>, launch: &AtLaunch) -> Self {
        let (settings, site) = (judge.settings, &judge.settings.site);
        let found = walk::search(&site.machine, site.repository.as_ref(), &site.cwd, &look_alikes::is_of_interest);
        let folders: IndexSet<_> =
            found.paths.iter().map(|path| path.folder()).filter(|folder| *folder != site.cwd).collect();
        let mut base = Loader::new(judge);
        base.seen = launch.sent_paths(judge);
        let in_folder = |folder| {
            let mut loader = base.clone();
            let files = loader.nested(folder, launch);
            (files, [loader.skipped, look_alikes::in_folder(settings, folder, true)].concat())
        };
        let (nested, skipped): (Vec<_>, Vec<_>) =
            folders.iter().collect::<Vec<_>>().into_par_iter().map(in_folder).unzip();

        let top = site.checkout();
        let above = site
            .cwd
            .ancestors()
            .take_while(|folder| folder.is_within(top))
            .flat_map(|folder| look_alikes::in_folder(settings, &folder, false));
        let mut never: Vec<_> = launch
            .skipped
            .iter()
            .cloned()
            .chain(above)
            .chain(look_alikes::outside_the_project(settings))
            .chain(skipped.into_iter().flatten())
            .collect();
        let mut later: Vec<_> = launch.scoped.iter().cloned().chain(nested.into_iter().flatten()).collect();
        if let Some(verdict) = base.attachment_bar() {
            never.extend(
                later.drain(..).filter_map(|file| Some(Skipped::new(&file.path?, file.root.scope, verdict.clone()))),
            );
        }
        let mut listed: HashSet<_> = launch.sent.iter().filter_map(|file| file.path.clone()).collect();
        later.retain(|file| file.path.clone().is_some_and(|path| listed.insert(path)));
        never.retain(|skipped| listed.insert(skipped.path.clone()));
        Self { later, never, is_complete: found.is_complete }
    }
}
