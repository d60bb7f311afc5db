//! What somebody wants changed, before it is planned.

use serde_json::Value;

use crate::entry::Scope;
use crate::json::Key;
use crate::json::splice::Edit;
use crate::path::AbsPath;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Set {
        key: Key,
        value: Value,
        options: SetOptions,
    },
    Unset {
        key: Key,
        scope: Option<Scope>,
    },
    Add {
        key: Key,
        item: Value,
        scope: Option<Scope>,
    },
    Remove {
        key: Key,
        item: Value,
        scope: Option<Scope>,
    },
    /// Moves a key, or with `items` only those of its list.
    Move {
        key: Key,
        items: Vec<Value>,
        from: Option<Scope>,
        to: Scope,
    },
    /// An edit of one JSON file.
    Edit {
        file: AbsPath,
        edit: Edit,
    },
    /// Makes a file with ordinary slips valid JSON.
    Repair {
        file: AbsPath,
    },
    /// Replaces a text file's content, or with none deletes it. `from` is the text that the change was made for.
    Write {
        file: AbsPath,
        from: Option<String>,
        to: Option<String>,
    },
    /// Several changes as one plan, each made on the result of the one before.
    All(Vec<Change>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SetOptions {
    /// With none, the first of the user and local files in which the value would act.
    pub scope: Option<Scope>,
    /// Allows a list or map that has entries to be replaced.
    pub replace: bool,
    /// Writes `instructionFiles` under the plugin id that releases before 2.1.285 read too.
    pub older_id: bool,
    /// Writes a key or choice that the catalogue does not know.
    pub force: bool,
}

impl Change {
    pub fn set(key: Key, value: impl Into<Value>, scope: Option<Scope>) -> Self {
        Self::Set { key, value: value.into(), options: SetOptions { scope, ..SetOptions::default() } }
    }

    pub fn edit(file: &AbsPath, edit: Edit) -> Self {
        Self::Edit { file: file.clone(), edit }
    }
}
