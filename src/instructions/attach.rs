//! What a tool call pulls in after the launch.

use std::collections::{HashMap, HashSet};

use super::known::is_binary;
use super::launch::AtLaunch;
use super::loader::{Family, File, Loader};
use crate::entry::{Scope, Verdict};
use crate::markdown::MAX_MARKDOWN_BYTES;
use crate::path::AbsPath;
use crate::permissions::{Call, Judge, shown_file};

/// One conversation, in which each file attaches once.
pub struct Session<'a> {
    judge: &'a Judge<'a>,
    launch: &'a AtLaunch,
    sent: HashSet<AbsPath>,
    /// The text that earlier calls left in files.
    written: HashMap<AbsPath, String>,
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
        Self { judge, launch, sent: launch.sent_paths(judge), written: HashMap::new() }
    }

    /// The file that a call counts as opening.
    pub fn opened(&self, call: &Call) -> Option<AbsPath> {
        let site = &self.judge.settings.site;
        match call.tool.as_str() {
            "Read" | "Edit" | "Write" => Some(site.expand(call.subject())),
            "Bash" => shown_file(site, call.subject()),
            _ => None,
        }
    }

    /// Whether the tool takes the call, rather than failing before it opens the file.
    fn carry_out(&mut self, call: &Call, file: &AbsPath) -> bool {
        let (machine, input) = (&self.judge.settings.site.machine, |name| call.input[name].as_str());
        let text = match (call.tool.as_str(), input("old_string").zip(input("new_string"))) {
            ("Read", _) => return !is_binary(file),
            ("Write", _) if machine.is_folder(file) => return false,
            ("Write", _) => input("content").unwrap_or_default().to_owned(),
            ("Edit", Some((old, new))) => {
                let stored = || machine.read_text(file, MAX_MARKDOWN_BYTES).unwrap_or_default().replace("\r\n", "\n");
                let text = self.written.get(file).cloned().unwrap_or_else(stored);
                let fits = match text.matches(old).count() {
                    _ if old.is_empty() => text.trim().is_empty(),
                    count => count == 1 || (count > 1 && call.input["replace_all"] == true),
                };
                if !fits || old == new {
                    return false;
                }
                text.replace(old, new)
            }
            _ => return true,
        };
        self.written.insert(file.clone(), text);
        true
    }

    /// What attaches when the call goes ahead.
    pub fn attach(&mut self, call: &Call) -> Vec<File> {
        let site = &self.judge.settings.site;
        let mut loader = Loader::new(self.judge);
        let is_inside = |file: &AbsPath| file.is_within(&site.cwd) && site.machine.real_path(file).is_within(&site.cwd);
        let opened = self.opened(call).filter(|opened| is_inside(opened) && loader.attachment_bar().is_none());
        let Some(opened) = opened.filter(|opened| self.carry_out(call, opened)) else { return Vec::new() };
        // A snapshot holds no source files, so there any file is taken to exist.
        let exists =
            site.machine.snapshot.is_some() || site.machine.is_file(&opened) || self.written.contains_key(&opened);
        let was_read = call.tool == "Read" && exists;
        loader.seen.clone_from(&self.sent);
        let folders: Vec<_> = opened
            .ancestors()
            .skip(1)
            .take_while(|folder| *folder != site.cwd && folder.is_within(&site.cwd))
            .collect();
        let nested: Vec<_> = folders.iter().rev().flat_map(|folder| loader.nested(folder, self.launch)).collect();
        let applies = |file: &File| {
            (file.root.family != Family::Agents || was_read)
                && file.scoping.as_ref().is_none_or(|scoping| scoping.matches(&file.root.folder, &opened))
        };
        let is_new =
            |file: &File| file.path.as_ref().is_some_and(|path| self.sent.insert(site.machine.real_path(path)));
        let attached = self.launch.scoped.iter().cloned().chain(nested).filter(applies).filter(is_new).collect();
        // Claude has seen this file now, so no later call brings it.
        self.sent.insert(site.machine.real_path(&opened));
        attached
    }
}
