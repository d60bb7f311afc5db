//! Reads instruction files with their imports, and notes each one that is turned away.

use std::sync::Arc;

use super::excludes::Exclude;
use super::imports::{self, Reading};
use super::scoping::Scoping;
use super::{known, tokens};
use crate::collections::HashSet;
use crate::entry::{Place, Scope, Verdict};
use crate::json::{Node, Origin};
use crate::machine::ReadError;
use crate::markdown::{Body, MAX_MARKDOWN_BYTES, Mention, Page, files_below};
use crate::path::AbsPath;
use crate::permissions::{Judge, quoted_rule};
use crate::problem::Code;
use crate::release::Gate;
use crate::settings::Settings;

const MAX_HOPS: usize = 4;
pub const CLAUDE_FILES: [&str; 3] = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
pub const AGENTS_FILES: [&str; 2] = ["AGENTS.md", ".claude/AGENTS.md"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Claude,
    Rule,
    Agents,
    Memory,
}

/// What a file and its imports have in common.
#[derive(Clone, Debug)]
pub struct Root {
    pub scope: Scope,
    pub family: Family,
    /// The folder that it belongs to, from which a rule's `paths` start.
    pub folder: AbsPath,
}

#[derive(Clone, Debug)]
pub struct File {
    /// As Claude Code lists it. None for the `claudeMd` key.
    pub path: Option<AbsPath>,
    pub root: Root,
    pub page: Arc<Page>,
    /// What is sent.
    pub text: String,
    /// Only for a rule, or a file that a rule imports.
    pub scoping: Option<Scoping>,
    /// Where it is imported, and after how many hops.
    pub import: Option<(Place, usize)>,
    /// Its mentions that were meant as imports and are none.
    pub faults: Vec<(Mention, Arc<Reading>)>,
}

impl File {
    pub fn tokens(&self) -> usize {
        tokens::estimate(&self.text)
    }

    pub fn listed_name(&self) -> &str {
        self.path.as_ref().map_or("<managed-settings>", AbsPath::as_str)
    }
}

/// A file that is there and is not sent.
#[derive(Clone, Debug)]
pub struct Skipped {
    pub path: AbsPath,
    pub scope: Scope,
    pub verdict: Verdict,
    pub code: Option<Code>,
    /// The import, rule or file that is the cause.
    pub cause: Option<Place>,
}

impl Skipped {
    pub fn new(path: &AbsPath, scope: Scope, verdict: Verdict) -> Self {
        Self { path: path.clone(), scope, verdict, code: None, cause: None }
    }
}

#[derive(Clone)]
pub struct Loader<'a> {
    pub judge: &'a Judge<'a>,
    pub settings: &'a Settings,
    excludes: Arc<Vec<(Exclude, Origin)>>,
    /// Real paths, each of which loads once.
    pub seen: HashSet<AbsPath>,
    pub skipped: Vec<Skipped>,
}

impl<'a> Loader<'a> {
    pub fn new(judge: &'a Judge<'a>) -> Self {
        let machine = &judge.settings.site.machine;
        let compile = |pattern: &Node| Some((Exclude::compile(machine, pattern.as_str()?)?, pattern.origin));
        let excludes =
            judge.settings.get("claudeMdExcludes").into_iter().flat_map(Node::items).filter_map(compile).collect();
        Self {
            judge,
            settings: judge.settings,
            excludes: Arc::new(excludes),
            seen: HashSet::default(),
            skipped: Vec::new(),
        }
    }

    /// A loader with the same exclusions that has seen nothing.
    pub fn clone_rules(&self) -> Self {
        Self { seen: HashSet::default(), skipped: Vec::new(), excludes: self.excludes.clone(), ..*self }
    }

    pub fn skip(&mut self, path: &AbsPath, scope: Scope, verdict: Verdict) {
        self.skipped.push(Skipped::new(path, scope, verdict));
    }

    fn is_external(&self, path: &AbsPath, scope: Scope) -> bool {
        let is_approved =
            self.settings.global.project_member("hasClaudeMdExternalIncludesApproved").and_then(Node::as_bool)
                == Some(true);
        let site = &self.settings.site;
        scope != Scope::User && !is_approved && !site.machine.real_path(path).is_within(&site.cwd)
    }

    fn unapproved(&self, path: &AbsPath, scope: Scope, cause: Option<Place>) -> Skipped {
        let site = &self.settings.site;
        let reason = format!(
            "It is outside the launch folder, `{}`, and imports from outside are not approved for this project.",
            site.label(&site.cwd)
        );
        Skipped {
            code: Some(Code::ImportUnapproved),
            cause,
            ..Skipped::new(path, scope, Verdict::ignored("unapproved", reason))
        }
    }

    /// What keeps a file out whatever it holds. It can be known by several paths.
    fn bar(&self, paths: &[&AbsPath], scope: Scope) -> Option<Skipped> {
        let barred =
            |verdict, code, cause| Some(Skipped { code, cause: Some(cause), ..Skipped::new(paths[0], scope, verdict) });
        let excludes = |(exclude, _): &&(Exclude, Origin)| paths.iter().any(|path| exclude.matches(path));
        if let Some((_, origin)) = self.excludes.iter().find(excludes).filter(|_| scope != Scope::Managed) {
            let place = self.settings.place(*origin);
            return barred(
                Verdict::ignored("excluded", format!("`claudeMdExcludes` at `{place}` matches it.")),
                None,
                place,
            );
        }
        let can_be_denied = scope.is_in_repository() && self.settings.site.has(Gate::ReadDenialDropsInstructions);
        let rule = can_be_denied.then(|| paths.iter().find_map(|path| self.judge.read_denial(path)))??;
        let place = rule.place(self.settings);
        let reason = format!("The deny rule {} at `{place}` keeps it from being sent.", quoted_rule(&rule.text));
        barred(Verdict::ignored("denied", reason), Some(Code::InstructionSkipped), place)
    }

    /// `Err(None)` if there is no such file.
    pub fn read(&self, paths: &[&AbsPath], scope: Scope) -> Result<(Page, Body), Option<Box<Skipped>>> {
        let machine = &self.settings.site.machine;
        let skipped = |verdict| Skipped::new(paths[0], scope, verdict);
        let text = machine.read_text(paths[0], MAX_MARKDOWN_BYTES).map_err(|error| match error {
            ReadError::Missing | ReadError::NotAFile => None,
            error => {
                let verdict = Verdict::rejected("unreadable", format!("Claude Code skips it: {error}."));
                Some(Box::new(Skipped { code: Some(Code::InstructionSkipped), ..skipped(verdict) }))
            }
        })?;
        if let Some(barred) = self.bar(paths, scope) {
            return Err(Some(barred.into()));
        }
        let page = Page::parse(text);
        let body = Body::parse(page.body());
        if body.text.trim().is_empty() {
            return Err(Some(
                skipped(Verdict::ignored("empty", "Nothing is left of it without front matter and comments.")).into(),
            ));
        }
        Ok((page, body))
    }

    /// A file, then its imports, depth first.
    pub fn file(&mut self, path: &AbsPath, root: &Root) -> Vec<File> {
        let mut files = Vec::new();
        self.load(&[path], root, None, &mut files);
        files
    }

    fn load(&mut self, paths: &[&AbsPath], root: &Root, import: Option<(Place, usize)>, files: &mut Vec<File>) {
        let (site, path) = (&self.settings.site, paths[0]);
        let real = site.machine.real_path(path);
        if self.seen.contains(&real) {
            if real != *path && import.is_none() {
                self.skip(
                    path,
                    root.scope,
                    Verdict::overridden(format!("It is a link to `{}`, which loads once.", site.label(&real))),
                );
            }
            return;
        }
        let (page, body) = match self.read(paths, root.scope) {
            Ok(read) => read,
            Err(skipped) => return self.skipped.extend(skipped.map(|skipped| *skipped)),
        };
        self.seen.insert(real.clone());
        let (page, hops) = (Arc::new(page), import.as_ref().map_or(0, |(_, hops)| *hops));
        let scoping = page.field("paths").filter(|_| root.family == Family::Rule).and_then(Scoping::of);
        let position = files.len();
        files.push(File {
            path: Some(path.clone()),
            root: root.clone(),
            page: page.clone(),
            text: body.text,
            scoping,
            import,
            faults: Vec::new(),
        });
        for mention in body.mentions {
            match imports::read(site, &real.folder(), &mention) {
                Reading::Import(target) => {
                    let place = site.place(path, page.line_of(page.body_start + mention.offset));
                    match self.refuse_import(&target, root.scope, &place, hops) {
                        Some(refused) => self.skipped.push(refused),
                        None => self.load(&[&target], root, Some((place, hops + 1)), files),
                    }
                }
                Reading::Prose => {}
                fault => files[position].faults.push((mention, Arc::new(fault))),
            }
        }
    }

    fn refuse_import(&self, target: &AbsPath, scope: Scope, place: &Place, hops: usize) -> Option<Skipped> {
        let (tag, reason) = if self.is_external(target, scope) {
            return Some(self.unapproved(target, scope, Some(place.clone())));
        } else if hops >= MAX_HOPS {
            ("too deep", format!("Imports are followed for {MAX_HOPS} hops, and this is one more."))
        } else if !known::is_importable(target) {
            ("file type", "Claude Code does not import files with this ending.".to_owned())
        } else {
            return None;
        };
        Some(Skipped {
            code: Some(Code::ImportBroken),
            cause: Some(place.clone()),
            ..Skipped::new(target, scope, Verdict::ignored(tag, reason))
        })
    }

    /// Every rule below `folder`, scoped or not, each followed by its imports.
    pub fn rules(&mut self, folder: &AbsPath, root: &Root) -> Vec<File> {
        let (machine, mut files) = (&self.settings.site.machine, Vec::new());
        // A linked `.claude` counts as a link too; a link above it does not.
        let owner = folder.folder().folder();
        let real_owner = machine.real_path(&owner);
        for path in files_below(machine, folder) {
            let real = machine.real_path(&path);
            let is_linked = real.below(&real_owner) != path.below(&owner);
            if !path.name().ends_with(".md") {
                if [".mdc", ".markdown", ".MD"].iter().any(|ending| path.name().ends_with(ending)) {
                    let verdict = Verdict::ignored("not read", "A rule's name must end in `.md`, in lower case.");
                    self.skipped.push(Skipped {
                        code: Some(Code::InstructionNotRead),
                        ..Skipped::new(&path, root.scope, verdict)
                    });
                }
            } else if is_linked && self.is_external(&path, root.scope) {
                self.skipped.push(self.unapproved(&path, root.scope, None));
            } else {
                self.load(&[&real, &path], root, None, &mut files);
            }
        }
        files
    }

    /// A folder's CLAUDE files and rules, in order. `bar` says why a scope's files are not read.
    pub fn folder(&mut self, folder: &AbsPath, bar: &dyn Fn(Scope, &AbsPath) -> Option<Verdict>) -> Vec<File> {
        let mut files = Vec::new();
        for (name, scope, family) in [
            (CLAUDE_FILES[0], Scope::Project, Family::Claude),
            (CLAUDE_FILES[1], Scope::Project, Family::Claude),
            (".claude/rules", Scope::Project, Family::Rule),
            (CLAUDE_FILES[2], Scope::Local, Family::Claude),
        ] {
            let path = folder.child(name);
            files.extend(self.unless(bar(scope, &path), &path, &Root { scope, family, folder: folder.clone() }));
        }
        files
    }

    /// Loads a file or a rules folder, or with a `bar` notes what is there as skipped for that reason.
    pub fn unless(&mut self, bar: Option<Verdict>, path: &AbsPath, root: &Root) -> Vec<File> {
        let machine = &self.settings.site.machine;
        match (bar, root.family) {
            (None, Family::Rule) => return self.rules(path, root),
            (None, _) => return self.file(path, root),
            (Some(verdict), Family::Rule) => {
                let rules = files_below(machine, path).into_iter().filter(|rule| rule.name().ends_with(".md"));
                rules.for_each(|rule| self.skip(&rule, root.scope, verdict.clone()));
            }
            (Some(verdict), _) if machine.is_file(path) => self.skip(path, root.scope, verdict),
            (Some(_), _) => {}
        }
        Vec::new()
    }

    /// Why this launch reads no instruction files of a scope.
    pub fn scope_bar(&self, scope: Scope) -> Option<Verdict> {
        let settings = self.settings;
        let switch = settings.switch_claim("CLAUDE_CODE_DISABLE_CLAUDE_MDS").or_else(|| settings.minimal_mode());
        let off = switch.map(|claim| {
            Verdict::ignored("switched off", format!("{} switches all instruction files off.", claim.phrase))
        });
        off.or_else(|| settings.site.flags().exclusion(scope))
    }
}
