//! Turns the fates of single entries into problems, each with its fixes.

use serde_json::Value;

use super::files::contents;
use crate::catalog::{Facts, canonical, name_of};
use crate::change::Change;
use crate::entry::{Scope, Status};
use crate::json::splice::Edit;
use crate::json::{Key, Node};
use crate::path::AbsPath;
use crate::problem::{Code, Problem, Severity};
use crate::settings::environment::is_barred_everywhere;
use crate::settings::rows::{key_subject, row_key, written_rows};
use crate::settings::{Damage, Fate, Settings, SettingsFile, Written, check_value, wrong_scope_reason};
use crate::site::quoted;

fn removal(path: &AbsPath, key: &Key) -> Change {
    Change::edit(path, Edit::Prune(key.clone()))
}

/// Gives `key` this value, adding to a list or map where `set` would replace it.
fn adoption(key: &Key, value: &Value, scope: Option<Scope>) -> Change {
    match value {
        Value::Array(items) if !items.is_empty() => {
            Change::All(items.iter().map(|item| Change::Add { key: key.clone(), item: item.clone(), scope }).collect())
        }
        _ => Change::set(key.clone(), value.clone(), scope),
    }
}

/// The edits that put `value` at `key` in one file, keeping what is there. `None` if another value is in the way.
fn merged_into(root: &Node, key: &Key, value: &Value) -> Option<Vec<Edit>> {
    match (root.at(key), value) {
        (None, _) => Some(vec![Edit::Set(key.clone(), value.clone())]),
        (Some(list), Value::Array(items)) if list.is_list() => {
            let new = items.iter().filter(|item| !list.items().iter().any(|known| known.equals(item)));
            Some(new.map(|item| Edit::Append(key.clone(), item.clone())).collect())
        }
        (Some(map), Value::Object(members)) if map.is_map() => {
            let edits: Option<Vec<_>> =
                members.iter().map(|(name, value)| merged_into(root, &key.child(name), value)).collect();
            Some(edits?.concat())
        }
        (Some(known), _) => known.equals(value).then(Vec::new),
    }
}

impl Settings {
    pub(super) fn entry_problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (origin, fate, code) in self.fates.problems() {
            let file = self.file(origin);
            let Some(key) = file.written.key_of(origin).filter(|_| file.absence.is_none()) else { continue };
            let Some(node) = file.written.at(&key) else { continue };
            if code == Code::WrongScope && node.is_map() {
                let mut rows = Vec::new();
                written_rows(file, key, node, &mut rows);
                // A part with a slip of its own is reported for that.
                rows.retain(|row| row.node.origin == origin || self.fates.acts(row.node.origin));
                problems.extend(rows.iter().map(|row| {
                    let is_general = !Facts::of(&row.key).scopes().contains(&file.scope);
                    self.out_of_scope(
                        row,
                        code,
                        if is_general { wrong_scope_reason(&row.key, file.scope) } else { fate.verdict.reason.clone() },
                    )
                }));
            } else if matches!(code, Code::WrongScope | Code::EnvBarred) {
                problems.push(self.out_of_scope(&Written { key, file, node }, code, fate.verdict.reason.clone()));
            } else {
                problems.push(self.faulty(&Written { key, file, node }, fate, code));
            }
        }
        for (key, written) in self.written() {
            let Some(advice) = Facts::of(&key).shape.and_then(|shape| shape.deprecated.as_ref()) else { continue };
            let working = written
                .iter()
                .filter(|written| self.verdict_at(written.file, &written.key).status == Status::Effective);
            problems.extend(working.map(|written| {
                self.problem_at(written, Code::DeprecatedKey, format!("`{key}` is deprecated. {advice}"))
            }));
        }
        problems
    }

    pub fn problem_at(&self, written: &Written<'_>, code: Code, message: impl Into<String>) -> Problem {
        let problem = Problem::new(code, self.place(written.node.origin), message);
        Problem { origin: Some(written.node.origin), ..problem }
            .about(key_subject(&row_key(written.file, &written.key)))
    }

    fn out_of_scope(&self, written: &Written<'_>, code: Code, reason: String) -> Problem {
        let Written { file, node, .. } = written;
        let (key, value) = (canonical(&written.key), node.to_value());
        let removal = file.writable_path().map(|path| removal(path, &written.key));
        let remove_title = format!("Remove it from {}", file.scope.phrase());
        let covers = |acting: &Value| match (acting, &value) {
            (Value::Array(acting), Value::Array(own)) => own.iter().all(|item| acting.contains(item)),
            _ => *acting == value,
        };
        let acting = self.holders(&key).into_iter().find(|other| self.verdict_at(other.file, &other.key).acts());
        if let Some(other) = acting.filter(|_| self.in_effect(&key).as_ref().is_some_and(covers)) {
            let others = if file.scope == Scope::Project { ", but teammates still lack it" } else { "" };
            let message =
                format!("You have this value of `{}` from `{}`{others}.", name_of(&key), self.place(other.node.origin));
            return self
                .problem_at(written, code, message)
                .detail(reason)
                .severity(Severity::Note)
                .or_remove(remove_title, removal);
        }
        let is_item = file.written.at(&key.parent()).is_some_and(Node::is_list);
        let (target, value) = if is_item { (key.parent(), Value::Array(vec![value])) } else { (key, value) };
        let scopes = Facts::of(&target).scopes();
        let needs_the_shell = code == Code::EnvBarred && is_barred_everywhere(target.name());
        let has_a_place = file.scope != Scope::User && scopes.contains(&Scope::User) && !needs_the_shell;
        let problem = self.problem_at(written, code, reason);
        let problem =
            if scopes == [Scope::Managed] { problem.detail("Only an administrator can set it.") } else { problem };
        problem
            .fix("Set it in your user settings", has_a_place.then(|| adoption(&target, &value, Some(Scope::User))))
            .or_remove(remove_title, removal)
    }

    fn faulty(&self, written: &Written<'_>, fate: &Fate, code: Code) -> Problem {
        let Written { key, file, node } = written;
        let mut problem = self.problem_at(written, code, &fate.verdict.reason);
        let is_first_fault = file.faults.first().is_some_and(|fault| fault.origin == node.origin);
        if is_first_fault && matches!(file.damage, Some(Damage::Invalid)) {
            problem.details = contents("Lost with it", file);
        }
        let loses_protection = key.is_under("permissions.deny")
            || fate.meant.as_ref().is_some_and(|meant| meant.is("permissions.deny") && !node.is_empty());
        if problem.severity == Severity::Warning && (loses_protection || file.scope == Scope::Managed) {
            problem.severity = Severity::Error;
        }
        let Some(path) = file.writable_path() else { return problem };
        if let Some(meant) = &fate.meant {
            let is_rename = meant.parent() == key.parent();
            let title =
                if is_rename { format!("Rename it to `{}`", meant.name()) } else { format!("Move it to `{meant}`") };
            problem = problem
                .fix(title, relocation(file, key, meant, fate.correction.clone().unwrap_or_else(|| node.to_value())));
        } else if let Some(value) = &fate.correction {
            problem = problem.fix(
                format!("Change it to {}", quoted(key.name(), value)),
                Change::edit(path, Edit::Set(key.clone(), value.clone())),
            );
        } else if matches!(code, Code::AgentsMdOptionBeaten | Code::NeedsNewerRelease)
            && crate::catalog::option_name(key).is_some()
        {
            let again = self
                .site
                .has(crate::release::Gate::AgentsMd)
                .then(|| Change::set(canonical(key), node.to_value(), Some(file.scope)));
            // The value is written under the id that this release reads, so the unread one has to go.
            let unread = (code == Code::NeedsNewerRelease).then(|| removal(path, key));
            let again = again.map(|set| Change::All(unread.into_iter().chain([set]).collect()));
            problem = problem.fix("Make this value apply", again);
        }
        // Precedent cannot tell that these are of no use.
        let is_removable = !matches!(
            code,
            Code::UnknownKey
                | Code::UnknownChoice
                | Code::CannotTell
                | Code::LockedOut
                | Code::NeedsNewerRelease
                | Code::WrongFile
        );
        problem.or_remove("Remove it", is_removable.then(|| removal(path, key)))
    }
}

/// Takes the entry at `key` to the key that was meant, in the same file if it works there.
fn relocation(file: &SettingsFile, key: &Key, meant: &Key, value: Value) -> Option<Change> {
    let (path, facts) = (file.writable_path()?, Facts::of(meant));
    let value = match facts.shape.filter(|shape| check_value(meant, &value, shape).is_err()) {
        Some(shape) => shape.correction(&value).filter(|value| check_value(meant, value, shape).is_ok())?,
        None => value,
    };
    if !facts.scopes().contains(&file.scope) {
        return facts
            .scopes()
            .contains(&Scope::User)
            .then(|| Change::All(vec![removal(path, key), adoption(meant, &value, Some(Scope::User))]));
    }
    if meant.parent() == key.parent() && file.written.at(meant).is_none() && file.written.at(key)?.equals(&value) {
        return Some(Change::edit(path, Edit::Rename(key.clone(), meant.name().to_owned())));
    }
    let edits = merged_into(&file.written, meant, &value)?.into_iter().map(|edit| Change::edit(path, edit));
    Some(Change::All(edits.chain([removal(path, key)]).collect()))
}
