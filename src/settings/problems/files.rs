//! Problems of a whole file: it is rejected, never read, or says a thing twice.

use crate::change::Change;
use crate::entry::Scope;
use crate::json::splice::Edit;
use crate::json::{Duplicate, Node, Slip};
use crate::machine::ReadError;
use crate::problem::{Code, Problem, Severity};
use crate::settings::global::GlobalDamage;
use crate::settings::rows::{key_subject, row_key};
use crate::settings::{Absence, Damage, Settings, SettingsFile};
use crate::site::quoted;
use crate::wording::{count, sample, series};

/// Claude Code keeps some preferences in `~/.claude.json` itself. These only a person puts there.
const ONLY_BY_HAND: [&str; 9] = [
    "permissions",
    "hooks",
    "model",
    "outputStyle",
    "statusLine",
    "apiKeyHelper",
    "enabledPlugins",
    "sandbox",
    "language",
];

/// What a file holds, deny rules first, as sentences.
pub fn contents(verb: &str, file: &SettingsFile) -> Vec<String> {
    let root = &file.written;
    let list = |key: &str| root.find(key).map_or(0, |node| node.items().len());
    let denied: Vec<_> = root.find("permissions.deny").into_iter().flat_map(Node::strings).collect();
    let groups = root.get("hooks").into_iter().flat_map(Node::members).flat_map(|(_, groups)| groups.items());
    let hooks = groups.map(|group| group.get("hooks").map_or(1, |handlers| handlers.items().len())).sum();
    let counted = [(list("permissions.ask"), "ask rule"), (list("permissions.allow"), "allow rule"), (hooks, "hook")];
    let in_permissions =
        root.get("permissions").into_iter().flat_map(Node::members).map(|(name, _)| format!("permissions.{name}"));
    let is_counted = |name: &String| {
        matches!(
            &**name,
            "permissions" | "hooks" | "$schema" | "permissions.allow" | "permissions.ask" | "permissions.deny"
        )
    };
    let keys: Vec<_> = root
        .members()
        .map(|(name, _)| name.to_owned())
        .chain(in_permissions)
        .filter(|name| !is_counted(name))
        .collect();
    let rest: Vec<_> =
        counted.into_iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(number, noun)).collect();
    [
        (!denied.is_empty()).then(|| format!("{} ({})", count(denied.len(), "deny rule"), sample(&denied))),
        (!rest.is_empty()).then(|| series(rest, "and")),
        (!keys.is_empty()).then(|| sample(&keys)),
    ]
    .into_iter()
    .flatten()
    .map(|what| format!("{verb}: {what}."))
    .collect()
}

/// Claude Code writes these into a local file on its own.
fn holds_only_approvals(root: &Node) -> bool {
    root.members().all(|(name, node)| match name {
        "permissions" => node.members().all(|(list, rules)| list == "allow" || rules.is_empty()),
        _ => matches!(name, "enabledMcpjsonServers" | "disabledMcpjsonServers" | "enableAllProjectMcpServers"),
    })
}

impl Settings {
    pub(super) fn file_problems(&self, file: &SettingsFile) -> Vec<Problem> {
        match &file.absence {
            Some(Absence::NearMiss(reason)) if !file.written.is_empty() || file.damage.is_some() => {
                vec![self.not_read(file, reason)]
            }
            Some(_) => Vec::new(),
            None => self
                .rejection(file)
                .into_iter()
                .chain(file.duplicates.iter().map(|twice| self.duplicate(file, twice)))
                .collect(),
        }
    }

    fn not_read(&self, file: &SettingsFile, reason: &str) -> Problem {
        let mut problem = Problem::new(Code::FileNotRead, file.place(&self.site, None), reason);
        problem.details = contents("Not applied", file);
        let is_harmless =
            holds_only_approvals(&file.written) && file.path().is_some_and(|path| path.name() == "settings.local.json");
        if is_harmless { problem.severity(Severity::Note) } else { problem }
    }

    /// An invalid value is reported where it stands, and a refusal to start with the other refusals.
    fn rejection(&self, file: &SettingsFile) -> Option<Problem> {
        let damage = file.damage.as_ref().filter(|damage| !matches!(damage, Damage::Invalid))?;
        if self.file_refusal(file).is_some() {
            return None;
        }
        let (line, code) = file.damage_site()?;
        let (place, complaint) = (file.place(&self.site, line), file.complaint()?);
        if matches!(damage, Damage::Syntax { error, .. } if error.slip == Slip::TooDeep) {
            return Some(Problem::new(
                Code::UnreadableFile,
                place,
                format!("Precedent cannot read this file: {complaint}."),
            ));
        }
        let mut problem = Problem::new(code, place, format!("Claude Code rejects the whole file: {complaint}."));
        problem.details = contents("Lost with it", file);
        if file.scope == Scope::Managed && matches!(damage, Damage::Unreadable(ReadError::Unreadable(_))) {
            problem = problem.detail("The launch runs without this policy.");
        }
        let repair = file.writable_path().filter(|_| matches!(damage, Damage::Syntax { repairable: true, .. }));
        Some(problem.fix("Repair the file", repair.map(|path| Change::Repair { file: path.clone() })))
    }

    fn duplicate(&self, file: &SettingsFile, twice: &Duplicate) -> Problem {
        let (name, lost) = (&twice.name, twice.lost.to_value());
        let message =
            format!("`{name}` stands twice, and the one at line {} replaces this one whole.", twice.winner.line);
        let problem = Problem::new(Code::DuplicateKey, self.place(twice.lost.origin), message)
            .detail(format!("Lost: {}.", quoted(name, &lost)));
        let key = file.written.key_of(twice.winner);
        let is_same = key.as_ref().and_then(|key| file.written.at(key)).is_some_and(|winner| winner.equals(&lost));
        let removal = self.address(twice.winner).map(|(path, key)| Change::edit(path, Edit::Deduplicate(key)));
        let subject = key.map(|key| key_subject(&row_key(file, &key)));
        let (problem, title) = (Problem { subject, ..problem }, "Remove the copy that is lost");
        if is_same { problem.severity(Severity::Note).fix(title, removal) } else { problem.or_remove(title, removal) }
    }

    pub(super) fn global_problems(&self) -> Vec<Problem> {
        let global = &self.global;
        let name = self.site.label(&global.path);
        if let Some(GlobalDamage::Unreadable(error)) = &global.damage {
            let message = format!("Precedent cannot use `{name}`, so trust and MCP servers are unknown: {error}.");
            return vec![Problem::new(Code::UnreadableFile, self.site.place(&global.path, None), message)];
        }
        let misplaced = global.names().filter(|key| ONLY_BY_HAND.contains(key));
        let problem = |key: &str| {
            let (node, key) = (global.member(key)?, crate::json::Key::of([key]));
            let message = format!(
                "`{key}` does nothing in `{name}`, which is no settings file; it belongs in your user settings."
            );
            let copy =
                self.get(key.name()).is_none().then(|| Change::set(key.clone(), node.to_value(), Some(Scope::User)));
            Some(
                Problem::new(Code::WrongFile, self.place(node.origin), message)
                    .about(key_subject(&key))
                    .fix("Set it in your user settings", copy),
            )
        };
        misplaced.filter_map(problem).collect()
    }
}
