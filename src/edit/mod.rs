//! From a wish to a plan, from a plan to the disk, and back again.

mod draft;
mod error;
mod fixes;
mod form;
mod history;
mod lists;
mod plan;
mod preview;
mod reach;
mod request;
mod secret;
mod set;
mod source;
mod store;
mod undo;
mod write;

pub use error::{Refusal, WriteError};
pub use fixes::FixSelection;
pub use form::{
    Completions, Control, Field, HookForm, KeyForm, ScopeChoice, completions, hook_form, key_form, key_to_edit,
};
pub use history::{HistoryRow, Record};
pub use plan::{FileChange, Plan, plan};
pub use preview::{DiffLine, FileDiff, Preview};
pub use request::{Request, typed_item, typed_value};
pub use secret::{movable_secret, secret_user};
pub use source::{SourceMark, SourceView, source_view};
pub use store::{Store, data_folder};
pub use undo::plan_undo;
