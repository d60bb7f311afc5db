//! Taking a write back: the exact bytes if the file is as Precedent left it, otherwise that change alone.

use serde_json::Value;

use super::draft::Draft;
use super::error::Refusal;
use super::history::Record;
use super::plan::{FileChange, Plan};
use super::secret::Kept;
use crate::collections::IndexSet;
use crate::json::splice::Edit;
use crate::json::{self, Key};
use crate::report::Report;
use crate::secrets::keychain;

/// With no `id`, the latest write that still stands and is not itself an undo. `history` is newest first.
pub fn plan_undo(report: &Report, history: &[Record], id: Option<u64>) -> Result<Plan, Refusal> {
    let is_wanted = |record: &&Record| {
        id.map_or(record.undoes.is_none() && record.undone_by(history).is_none(), |id| record.id == id)
    };
    let missing = || {
        Refusal::NotSet(
            id.map_or_else(|| "There is nothing to undo.".to_owned(), |id| format!("The history has no entry {id}.")),
        )
    };
    let record = history.iter().find(is_wanted).ok_or_else(missing)?;
    if let Some(undo) = record.undone_by(history) {
        return Err(Refusal::NotSet(format!("Entry {} was taken back already, by entry {undo}.", record.id)));
    }
    let mut kept = Vec::new();
    let record = record.filled(|name| {
        let secret = keychain::get(name)?;
        kept.push(Kept { name: name.to_owned(), secret: secret.clone(), helper: None });
        Ok::<_, Refusal>(secret)
    })?;
    let mut draft = Draft::new(report);
    for change in &record.files {
        draft.take_back(change)?;
    }
    // The line that keeps a local file out of git stays for as long as that file does.
    let keeps_a_new_file = record.files.iter().any(|change| {
        change.before.is_none() && !change.is_git_exclude() && draft.text(&change.path).is_ok_and(|text| text.is_some())
    });
    draft.files.retain(|_, change| !(keeps_a_new_file && change.is_git_exclude()));
    if draft.files.is_empty() {
        draft.notes = vec!["Nothing of this write is left. An earlier one can be taken back by its number.".to_owned()];
    }
    Ok(Plan { undoes: Some(record.id), kept, ..draft.finish(&format!("Undo: {}", record.title)) })
}

impl Draft<'_> {
    fn take_back(&mut self, change: &FileChange) -> Result<(), Refusal> {
        let (path, file) = (&change.path, self.label(&change.path));
        let now = self.text(path)?;
        if now == change.after || now == change.before {
            self.put(path, change.before.clone())?;
            if let Some(restored) = self.files.get_mut(&change.real).filter(|_| now.is_none()) {
                restored.encoding = change.encoding;
            }
            return Ok(());
        }
        let conflict = |at: String| Refusal::Conflict { file: file.clone(), at };
        let (Some(now), Some(after)) = (now, &change.after) else { return Err(conflict("its existence".to_owned())) };
        self.note(format!("`{file}` has changed since, so only this write is taken back."));
        let before = change.before.as_deref().unwrap_or_default();
        let parsed = [before, after, &now].map(|text| json::parse(text, 0).map(|document| document.root.to_value()));
        if let [Ok(before), Ok(after), Ok(now)] = &parsed {
            let mut edits = Vec::new();
            reverse(&Key::default(), [Some(before), Some(after), Some(now)], &mut edits)
                .map_err(|key| conflict(format!("`{key}`")))?;
            return edits.iter().try_for_each(|edit| self.edit(path, edit));
        }
        let merge = similar::TextMerge::from_lines(after.as_str(), now.as_str(), before);
        match merge.conflicts().next() {
            Some(region) => Err(conflict(format!("line {}", region.ours_range().start + 1))),
            None => self.put(path, Some(merge.to_string())),
        }
    }
}

/// The edits that take `now` back by what led from `before` to `after`; or the key that has changed again since.
fn reverse(key: &Key, [before, after, now]: [Option<&Value>; 3], edits: &mut Vec<Edit>) -> Result<(), Key> {
    if before == after || now == before {
        return Ok(());
    }
    let all = |is_kind: fn(&Value) -> bool| now.is_some() && [before, after, now].into_iter().flatten().all(is_kind);
    let has_parts = before.is_some() && (all(Value::is_object) || all(Value::is_array));
    if now == after && !has_parts && !key.is_empty() {
        edits.push(before.map_or_else(|| Edit::Remove(key.clone()), |value| Edit::Set(key.clone(), value.clone())));
    } else if all(Value::is_object) {
        let names =
            [before, after].into_iter().flatten().filter_map(Value::as_object).flat_map(|members| members.keys());
        for name in names.collect::<IndexSet<_>>() {
            reverse(&key.child(name), [before, after, now].map(|value| value?.get(name)), edits)?;
        }
    } else if all(Value::is_array) {
        let lists = [before, after, now].map(|value| value.and_then(Value::as_array).map_or(&[][..], Vec::as_slice));
        edits.extend(reverse_list(key, lists));
    } else {
        return Err(key.clone());
    }
    Ok(())
}

/// A removed item goes back to its place, since an exception holds only for the rules before it.
fn reverse_list(key: &Key, [before, after, now]: [&[Value]; 3]) -> Vec<Edit> {
    let was_added = |item: &Value| after.contains(item) && !before.contains(item);
    let kept: Vec<_> = now.iter().filter(|item| !was_added(item)).cloned().collect();
    let mut restored = if now == after { before.to_vec() } else { kept.clone() };
    for (index, item) in before.iter().enumerate() {
        if !after.contains(item) && !restored.contains(item) {
            let successor = before[index + 1..].iter().find_map(|next| restored.iter().position(|own| own == next));
            restored.insert(successor.unwrap_or(restored.len()), item.clone());
        }
    }
    // Item by item keeps the list's layout, but can only add at the end.
    let Some(at_the_end) = restored.strip_prefix(&kept[..]) else {
        return vec![Edit::Set(key.clone(), restored.into())];
    };
    let removals =
        (0..now.len()).rev().filter(|index| was_added(&now[*index])).map(|index| Edit::Remove(key.child(index)));
    removals.chain(at_the_end.iter().map(|item| Edit::Append(key.clone(), item.clone()))).collect()
}
