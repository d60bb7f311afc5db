//! What a managed policy would do before it ships: drafts, their preview across projects, and their export.

mod causes;
mod draft;
mod expectations;
mod export;
mod gaps;
mod mistakes;
mod preview;
mod projects;
mod protection;
mod registry;
mod write_up;

pub use draft::{DraftError, PolicyDraft};
pub use expectations::{ExpectationResult, Expectations};
pub use export::{ExportForm, export};
pub use gaps::Gap;
pub use preview::{ChangeGroup, ChangedItem, Options, PolicyPreview, Progress, Setting, preview};
pub use protection::{NewBlock, Protection, protect};
pub use write_up::{Line, to_html, to_markdown};
