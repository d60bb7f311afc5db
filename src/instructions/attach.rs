//! What a tool call pulls in after the launch.

use super::launch::AtLaunch;
use super::loader::{Family, File, Loader};
use crate::collections::HashSet;
use crate::entry::{Scope, Verdict};
use crate::path::AbsPath;
use crate::permissions::Judge;

/// One conversation, in which each file attaches once.
pub struct Session<'a> {
    judge: &'a Judge<'a>,
    launch: &'a AtLaunch,
    sent: HashSet<AbsPath>,
}

impl Loader<'_> {
    /// Why nothing attaches on demand in this launch.
    pub(super) fn attachment_bar(&self) -> Option<Verdict> {
        let claim = self.settings.switch_claim("CLAUDE_CODE_DISABLE_ATTACHMENTS")?;
        Some(Verdict::ignored(
            "switched off",
            format!("{} switches off everything that attaches on demand.", claim.phrase),
        ))
    }

    /// Everything that a folder below the launch folder can attach.
    pub(super) fn nested(&mut self, folder: &AbsPath, launch: &AtLaunch) -> Vec<File> {
        let base = self.clone_rules();
        let bar = |scope| base.scope_bar(scope).or_else(|| base.attachment_bar());
        let mut files = self.folder(folder, &|scope, _| bar(scope));
        let has_agents_file =
            super::loader::AGENTS_FILES.iter().any(|name| self.settings.site.machine.is_file(&folder.child(name)));
        if has_agents_file {
            let suppressor =
                launch.suppressors.first().cloned().or_else(|| self.suppressors_in(folder).into_iter().next());
            let agents = self.agents_files(folder, bar(Scope::Project), suppressor.as_ref(), &files);
            files.extend(agents);
        }
        files
    }
}

impl<'a> Session<'a> {
    pub fn new(judge: &'a Judge<'a>, launch: &'a AtLaunch) -> Self {
        Self { judge, launch, sent: launch.sent_paths(judge) }
    }

    /// What attaches when a call opens a file. `was_read` says that it is `Read`, and finds the file.
    pub fn attach(&mut self, opened: &AbsPath, was_read: bool) -> Vec<File> {
        let site = &self.judge.settings.site;
        let mut loader = Loader::new(self.judge);
        let is_inside = opened.is_within(&site.cwd) && site.machine.real_path(opened).is_within(&site.cwd);
        if !is_inside || loader.attachment_bar().is_some() {
            return Vec::new();
        }
        loader.seen.clone_from(&self.sent);
        let folders: Vec<_> = opened
            .ancestors()
            .skip(1)
            .take_while(|folder| *folder != site.cwd && folder.is_within(&site.cwd))
            .collect();
        let nested: Vec<_> = folders.iter().rev().flat_map(|folder| loader.nested(folder, self.launch)).collect();
        let applies = |file: &File| {
            (file.root.family != Family::Agents || was_read)
                && file.scoping.as_ref().is_none_or(|scoping| scoping.matches(&file.root.folder, opened))
        };
        let is_new =
            |file: &File| file.path.as_ref().is_some_and(|path| self.sent.insert(site.machine.real_path(path)));
        let attached = self.launch.scoped.iter().cloned().chain(nested).filter(applies).filter(is_new).collect();
        // Claude has seen this file now, so no later call brings it.
        self.sent.insert(site.machine.real_path(opened));
        attached
    }
}
