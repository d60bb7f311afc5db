//! Decides the reading or writing of one file.

use super::call::Call;
use super::finding::{Decision, Finding, first};
use super::judge::Judge;
use super::mode::Mode;
use super::rules::Rule;
use super::syntax::{Behavior, Spec};
use super::{Access, paths};
use crate::path::AbsPath;

impl<'a> Judge<'a> {
    /// The file that a path in a call names.
    pub fn expand(&self, path: &str) -> AbsPath {
        if path == "~" || path.starts_with("~/") { self.settings.site.expand(path) } else { self.folder.join(path) }
    }

    /// Where the relative rules of one kind start.
    fn starts_of(&self, behavior: Behavior) -> Vec<&AbsPath> {
        let mut starts = vec![&self.folder];
        if behavior != Behavior::Allow {
            starts.extend(self.working_folders().filter(|folder| **folder != self.folder));
        }
        starts
    }

    fn working_folders(&self) -> impl Iterator<Item = &AbsPath> {
        std::iter::once(&self.settings.site.cwd).chain(&self.permissions.directories)
    }

    /// The path rules of one kind that match `path` or, if it is a link, its target; for allow rules, both.
    fn path_rules(&self, tool: &str, behavior: Behavior, path: &AbsPath) -> Vec<&'a Rule> {
        let is_wanted =
            |rule: &&Rule| rule.behavior == behavior && rule.spec.tool == tool && rule.spec.content.is_some();
        let rules: Vec<_> = self.permissions.listed().filter(is_wanted).collect();
        let (site, starts) = (&self.settings.site, self.starts_of(behavior));
        let matching = |path| paths::matching(site, &starts, &rules, path);
        let real = if rules.is_empty() { path.clone() } else { site.machine.real_path(path) };
        let (named, target) = (matching(path), (real != *path).then(|| matching(&real)));
        match target {
            Some(target) if behavior == Behavior::Allow && (named.is_empty() || target.is_empty()) => Vec::new(),
            Some(target) if named.is_empty() => target,
            _ => named,
        }
    }

    /// Every path rule that has a say in this access, strongest first.
    pub(super) fn rules_on(&self, access: Access, path: &AbsPath) -> Vec<&'a Rule> {
        use Behavior::{Allow, Ask, Deny};
        let kinds = match access {
            Access::Read => [("Read", Deny), ("Read", Ask), ("Read", Allow), ("Edit", Allow)],
            Access::Write => [("Edit", Deny), ("Read", Deny), ("Edit", Ask), ("Edit", Allow)],
        };
        kinds.into_iter().flat_map(|(tool, behavior)| self.path_rules(tool, behavior, path)).collect()
    }

    /// The deny rule that keeps an instruction file from being sent. A bare `Read` counts from files, not from flags.
    pub fn read_denial(&self, path: &AbsPath) -> Option<&'a Rule> {
        let bare = self.bare_read_denials().find(|rule| rule.origin.is_some());
        bare.or_else(|| self.path_rules("Read", Behavior::Deny, path).first().copied())
    }

    fn bare_read_denials(&self) -> impl Iterator<Item = &'a Rule> + use<'a> {
        self.permissions
            .listed()
            .filter(|rule| rule.behavior == Behavior::Deny && rule.spec.tool == "Read" && rule.spec.content.is_none())
    }

    pub fn is_inside(&self, path: &AbsPath) -> bool {
        let site = &self.settings.site;
        let is_inside = |path: &AbsPath| {
            self.working_folders()
                .any(|folder| path.is_within(folder) || path.is_within(&site.machine.real_path(folder)))
        };
        is_inside(path) && is_inside(&site.machine.real_path(path))
    }

    /// The setting that shuts this access out, wherever a rule would let it go.
    pub(super) fn block_on(&self, access: Access, path: &AbsPath) -> Option<String> {
        let key = match access {
            Access::Read => "permissions.blockReadsOutsideWorkingDirectories",
            Access::Write => "permissions.blockWritesOutsideWorkingDirectories",
        };
        let by_key = || self.settings.key_claim(key).filter(|claim| claim.value == true);
        let claim = self.settings.flag_claim("--restricted").or_else(by_key).filter(|_| !self.is_inside(path))?;
        Some(format!("It is outside the working directories, which {} shuts off.", claim.phrase))
    }

    /// The rule that would allow exactly this access.
    pub(super) fn rule_for(&self, access: Access, path: &AbsPath) -> String {
        let site = &self.settings.site;
        let content = match (path.below(&site.cwd), path.below(&site.machine.home)) {
            (Some(inside), _) => format!("./{inside}"),
            (_, Some(inside)) => format!("~/{inside}"),
            _ => format!("/{}", paths::from_root(path)),
        };
        Spec::written(if access == Access::Read { "Read" } else { "Edit" }, &paths::literal(&content))
    }

    fn is_in_memory(&self, path: &AbsPath) -> bool {
        self.memory_folder.as_ref().is_some_and(|folder| path.is_within(folder))
    }

    fn is_in_transcripts(&self, path: &AbsPath) -> bool {
        let name = self.settings.site.cwd.as_str().replace(|character: char| !character.is_ascii_alphanumeric(), "-");
        path.is_within(&self.settings.config_folder.child("projects").child(&name))
    }

    /// An access that no deny or ask rule stops, outside `bypassPermissions`.
    pub(super) fn unrestricted(&self, text: &str, access: Access, path: &AbsPath, matched: &[&'a Rule]) -> Finding<'a> {
        let real = self.settings.site.machine.real_path(path);
        let protected =
            paths::protected_name(path).or_else(|| paths::protected_name(&real)).filter(|_| access == Access::Write);
        let is_inside = self.is_inside(path);
        if self.is_in_memory(path) {
            Finding::new(text, Decision::Allow, "It is in this project's auto memory.")
        } else if access == Access::Read && self.is_in_transcripts(path) {
            Finding::new(text, Decision::Allow, "It is among this project's own transcripts.")
        } else if let Some(name) = protected {
            Finding::asks_firmly(text, format!("`{name}` is protected, so a write asks whatever allows it."))
        } else if let Some(rule) = first(matched, Behavior::Allow) {
            Finding::by_rule(text, rule)
        } else if is_inside && access == Access::Read {
            Finding::new(text, Decision::Allow, "A read inside the working directories needs no rule.")
        } else if is_inside && self.accepts_edits() {
            Finding::new(
                text,
                Decision::Allow,
                format!("`{}` allows writes inside the working directories.", self.mode().name()),
            )
        } else {
            let label = self.settings.site.label(path);
            let why = if is_inside {
                format!("No rule allows writing `{label}`.")
            } else {
                format!("`{label}` is outside the working directories, and no rule allows it.")
            };
            Finding::unallowed(text, why, self.rule_for(access, path))
        }
    }

    /// The rules on a file tool's path, with a bare `Read` deny rule from a file, which stops writes too.
    fn rules_on_file(&self, access: Access, path: &AbsPath) -> Vec<&'a Rule> {
        let bare = self.bare_read_denials().filter(|rule| access == Access::Write && rule.origin.is_some());
        bare.chain(self.rules_on(access, path)).collect()
    }

    /// Whether a deny rule covers the path of a file tool's call.
    pub fn denies_path(&self, call: &Call) -> bool {
        let rules = call.access().map(|access| self.rules_on_file(access, &self.expand(call.searched())));
        rules.is_some_and(|rules| first(&rules, Behavior::Deny).is_some())
    }

    /// Whether the file's place, a path rule or `bypassPermissions` lets `Read` open it unasked.
    pub fn reads_freely(&self, path: &AbsPath) -> bool {
        let mut general = self.general_rules(&Call::typed("Read", path.as_str()));
        general.retain(|rule| rule.behavior != Behavior::Allow);
        self.absence_of("Read").is_none()
            && self.file_call(path.as_str(), Access::Read, general).decision == Decision::Allow
    }

    pub(super) fn file_call(&self, text: &str, access: Access, mut matched: Vec<&'a Rule>) -> Finding<'a> {
        let path = self.expand(text);
        matched.extend(self.rules_on_file(access, &path));
        let blocked = self.block_on(access, &path).filter(|_| first(&matched, Behavior::Deny).is_none());
        let finding =
            blocked.map(|why| Finding::new(text, Decision::Deny, why)).or_else(|| self.restriction(text, &matched));
        let is_planned = access == Access::Write && self.mode() == Mode::Plan && !self.is_in_memory(&path);
        let finding = finding
            .or_else(|| is_planned.then(|| Finding::asks_firmly(text, "In `plan` mode a file tool's write asks.")))
            .unwrap_or_else(|| self.unrestricted(text, access, &path, &matched));
        Finding { matched, ..finding }
    }
}
