//! What a managed policy would do before it ships: drafts, their preview across projects, and their export.

mod causes;
mod draft;
mod expectations;
mod export;
mod gaps;
mod groups;
mod mistakes;
mod preview;
mod projects;
mod protection;
mod registry;
mod setting;
mod write_up;

pub use draft::{DraftError, PolicyDraft};
pub use expectations::{ExpectationResult, Expectations};
pub use export::{ExportForm, export};
pub use gaps::Gap;
pub use groups::{ChangeGroup, ChangedItem};
pub use preview::{PolicyPreview, Progress, preview};
pub use protection::{NewBlock, Protection, protect};
pub use setting::{Options, Setting};
pub use write_up::{Line, to_html, to_markdown};
