//! What the first request holds, in order.

use std::sync::Arc;

use super::loader::{AGENTS_FILES, CLAUDE_FILES, Family, File, Loader, Root, Skipped};
use super::memory::{Memory, sent_part};
use crate::collections::HashSet;
use crate::entry::{Scope, Verdict};
use crate::json::Node;
use crate::markdown::{Body, MAX_MARKDOWN_BYTES, Page};
use crate::path::AbsPath;
use crate::permissions::Judge;
use crate::problem::Code;
use crate::settings::agents_md::InstructionFiles;
use crate::wording::capitalised;

pub struct AtLaunch {
    pub sent: Vec<File>,
    /// Rules of the launch folder and above, which wait for a matching file.
    pub scoped: Vec<File>,
    pub skipped: Vec<Skipped>,
    /// The CLAUDE files that switch every AGENTS file off in the default mode, nearest first.
    pub suppressors: Vec<AbsPath>,
}

impl AtLaunch {
    pub fn resolve(judge: &Judge<'_>, memory: &Memory) -> Self {
        let (mut loader, settings) = (Loader::new(judge), judge.settings);
        let folders: Vec<_> = settings.site.cwd.ancestors().collect::<Vec<_>>().into_iter().rev().collect();
        let mut files = loader.managed_and_user();
        for folder in &folders {
            let base = loader.clone_rules();
            files.extend(loader.folder(folder, &|scope, path| base.ancestor_bar(scope, folder, path)));
        }
        let added = loader.added();
        let (scoped, mut sent): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| file.scoping.is_some());
        sent.extend(added);

        let mut suppressors: Vec<_> = folders.iter().rev().flat_map(|folder| loader.suppressors_in(folder)).collect();
        // Claude Code goes by the file's name, so a rule can suppress too.
        let rules = sent.iter().filter(|file| file.root.family == Family::Rule);
        let of_ancestors = rules.filter(|file| folder_of(file).is_some_and(|folder| folders.contains(&folder)));
        suppressors.extend(
            of_ancestors.filter_map(|file| file.path.clone()).filter(|path| CLAUDE_FILES.contains(&path.name())),
        );
        for folder in &folders {
            let bar = loader.ancestor_bar(Scope::Project, folder, &folder.child(AGENTS_FILES[0]));
            let agents = loader.agents_files(folder, bar, suppressors.first(), &sent);
            let is_deeper = |file: &File| folder_of(file).is_some_and(|own| own != *folder && own.is_within(folder));
            let position = sent.iter().position(is_deeper).unwrap_or(sent.len());
            sent.splice(position..position, agents);
        }
        if settings.agents_md.mode == InstructionFiles::ManagedOnly {
            let verdict = Verdict::ignored("managed only", format!("{}.", capitalised(&settings.agents_md.cause)));
            for file in sent.extract_if(.., |file| file.root.scope != Scope::Managed) {
                file.path.iter().for_each(|path| loader.skip(path, file.root.scope, verdict.clone()));
            }
        }
        sent.extend(loader.memory_file(memory));
        Self { sent, scoped, skipped: loader.skipped, suppressors }
    }

    /// The real paths of what is sent.
    pub fn sent_paths(&self, judge: &Judge<'_>) -> HashSet<AbsPath> {
        self.sent
            .iter()
            .filter_map(|file| file.path.as_ref())
            .map(|path| judge.settings.site.machine.real_path(path))
            .collect()
    }
}

/// The folder by which AGENTS files are sorted in around a project's file. A linked rule goes by its target.
fn folder_of(file: &File) -> Option<AbsPath> {
    let path = file.path.as_ref().filter(|_| file.root.scope.is_in_repository() && file.import.is_none())?;
    let owner = path.ancestors().find(|folder| folder.name() == ".claude");
    Some(owner.as_ref().unwrap_or(path).folder())
}

fn plain_file(path: Option<AbsPath>, root: Root, whole: String, text: String) -> File {
    File {
        path,
        root,
        page: Arc::new(Page { text: whole, front_matter: None, body_start: 0 }),
        text,
        scoping: None,
        import: None,
        faults: Vec::new(),
    }
}

impl Loader<'_> {
    fn managed_and_user(&mut self) -> Vec<File> {
        let (settings, mut files) = (self.settings, Vec::new());
        let (site, managed) = (&settings.site, &settings.site.machine.managed_folder);
        for (scope, file, rules) in [
            (Scope::Managed, managed.child("CLAUDE.md"), managed.child(".claude/rules")),
            (Scope::User, settings.config_folder.child("CLAUDE.md"), settings.config_folder.child("rules")),
        ] {
            let root = |family| Root { scope, family, folder: site.cwd.clone() };
            files.extend(self.unless(self.scope_bar(scope), &file, &root(Family::Claude)));
            let inline = settings.get("claudeMd").and_then(Node::as_str).filter(|text| !text.trim().is_empty());
            let inline = inline.filter(|_| scope == Scope::Managed && self.scope_bar(scope).is_none());
            files.extend(inline.map(|text| plain_file(None, root(Family::Claude), text.to_owned(), text.to_owned())));
            files.extend(self.unless(self.scope_bar(scope), &rules, &root(Family::Rule)));
        }
        files
    }

    /// Why a file of the launch folder, or of one above it, is not read.
    fn ancestor_bar(&self, scope: Scope, folder: &AbsPath, path: &AbsPath) -> Option<Verdict> {
        let site = &self.settings.site;
        let worktree = site
            .repository
            .as_ref()
            .filter(|repository| repository.is_worktree() && repository.top.is_within(&repository.main));
        let is_main_checkouts =
            worktree.is_some_and(|repository| folder.is_within(&repository.main) && !folder.is_within(&repository.top));
        if is_main_checkouts && scope == Scope::Project {
            Some(Verdict::overridden("It belongs to the main checkout, and this worktree has its own."))
        } else {
            self.moved_bar(path).or_else(|| self.scope_bar(scope))
        }
    }

    /// What is in `~/.claude` does not come back as a parent folder's once the user's folder is elsewhere.
    fn moved_bar(&self, path: &AbsPath) -> Option<Verdict> {
        let usual = self.settings.site.machine.home.child(".claude");
        (self.settings.config_folder != usual && path.folder() == usual)
            .then(|| Verdict::ignored("not read", "`CLAUDE_CONFIG_DIR` moves the user's files elsewhere."))
    }

    fn added(&mut self) -> Vec<File> {
        const SWITCH: &str = "CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD";
        let (site, base) = (&self.settings.site, self.clone_rules());
        let is_on = self.settings.environment.is_on(SWITCH);
        let bar = |scope, _: &AbsPath| match scope {
            _ if !is_on => Some(Verdict::ignored(
                "added folder",
                format!("An added folder's instructions load only with `{SWITCH}=1`."),
            )),
            Scope::Local => base.scope_bar(scope),
            _ => base.scope_bar(Scope::Managed),
        };
        let mut files: Vec<_> =
            site.flags().all("--add-dir").flat_map(|folder| self.folder(&site.expand(folder), &bar)).collect();
        for file in files.extract_if(.., |file| file.scoping.is_some()) {
            let verdict = Verdict::ignored("added folder", "Nothing attaches on demand from an added folder.");
            file.path.iter().for_each(|path| self.skip(path, file.root.scope, verdict.clone()));
        }
        files
    }

    /// The CLAUDE files of a folder that count against AGENTS files, read or not.
    pub(super) fn suppressors_in(&self, folder: &AbsPath) -> Vec<AbsPath> {
        let user_file = self.settings.config_folder.child("CLAUDE.md");
        let counts = |path: &AbsPath| {
            let is_loaded_as_users = *path == user_file && self.scope_bar(Scope::User).is_none();
            let is_read = path.name() == CLAUDE_FILES[2] || self.ancestor_bar(Scope::Project, folder, path).is_none();
            self.settings.site.machine.is_file(path)
                && !is_loaded_as_users
                && is_read
                && self.read(&[path], Scope::Project).is_ok()
        };
        CLAUDE_FILES.iter().map(|name| folder.child(name)).filter(counts).collect()
    }

    /// A folder's AGENTS files. `loaded` is what a copy is recognised against.
    pub(super) fn agents_files(
        &mut self,
        folder: &AbsPath,
        bar: Option<Verdict>,
        suppressor: Option<&AbsPath>,
        loaded: &[File],
    ) -> Vec<File> {
        let (site, agents_md) = (&self.settings.site, &self.settings.agents_md);
        let root = Root { scope: Scope::Project, family: Family::Agents, folder: folder.clone() };
        let mut files = Vec::new();
        for path in AGENTS_FILES.iter().map(|name| folder.child(name)).filter(|path| site.machine.is_file(path)) {
            if self.seen.contains(&site.machine.real_path(&path)) {
                self.file(&path, &root);
                continue;
            }
            let text = self.read(&[&path], root.scope).map(|(_, body)| body.text).ok();
            let is_copy = |file: &&File| {
                file.root.scope.is_in_repository()
                    && file.root.family != Family::Agents
                    && text.as_deref().map(str::trim) == Some(file.text.trim())
            };
            let original = loaded.iter().find(is_copy).and_then(|file| file.path.as_ref());
            match (bar.clone().or_else(|| self.moved_bar(&path)), original, agents_md.mode, suppressor) {
                (None, Some(original), mode, suppressor) => {
                    // Only the copy is left out. What it imports can differ, as its folder does.
                    if mode == InstructionFiles::Both
                        || (mode == InstructionFiles::ClaudeOrAgents && suppressor.is_none())
                    {
                        files.extend(self.file(&path, &root).into_iter().skip(1));
                    }
                    self.skip(
                        &path,
                        root.scope,
                        Verdict::overridden(format!(
                            "It has the same text as `{}`, which is sent.",
                            site.label(original)
                        )),
                    );
                }
                (None, _, InstructionFiles::ClaudeOnly | InstructionFiles::ManagedOnly, _) => {
                    self.skip(
                        &path,
                        root.scope,
                        Verdict::ignored("switched off", format!("{}.", capitalised(&agents_md.cause))),
                    );
                }
                (None, _, InstructionFiles::ClaudeOrAgents, Some(suppressor)) if text.is_some() => {
                    let reason = format!(
                        "By default AGENTS.md loads only where no CLAUDE file exists, and `{}` does.",
                        site.label(suppressor)
                    );
                    let hidden = Skipped::new(&path, root.scope, Verdict::ignored("hidden", reason));
                    self.skipped.push(Skipped {
                        code: Some(Code::AgentsMdHidden),
                        cause: Some(site.place(suppressor, None)),
                        ..hidden
                    });
                }
                (bar, ..) => files.extend(self.unless(bar, &path, &root)),
            }
        }
        files
    }

    fn memory_file(&mut self, memory: &Memory) -> Option<File> {
        let path = memory.folder.child("MEMORY.md");
        let whole = self
            .settings
            .site
            .machine
            .read_text(&path, MAX_MARKDOWN_BYTES)
            .ok()
            .filter(|text| !Body::parse(Page::parse(text.clone()).body()).text.trim().is_empty())?;
        if let Some(verdict) = memory
            .off
            .as_ref()
            .map(|why| Verdict::ignored("switched off", why))
            .or_else(|| self.scope_bar(Scope::Managed))
        {
            self.skip(&path, Scope::User, verdict);
            return None;
        }
        let (root, text) = (
            Root { scope: Scope::User, family: Family::Memory, folder: memory.folder.clone() },
            sent_part(&whole).to_owned(),
        );
        Some(plain_file(Some(path), root, whole, text))
    }
}
