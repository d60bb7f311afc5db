//! Instruction files and auto memory: what is sent at launch, what attaches later, and what never reaches Claude.

mod attach;
mod codex;
mod excludes;
mod imports;
mod known;
mod launch;
mod leftovers;
mod loader;
mod look_alikes;
mod memory;
mod problems;
mod scoping;
mod survey;
mod tokens;
mod view;

pub use attach::Session;
pub use codex::{CodexComparison, CodexRow};
pub use imports::is_meant_as_import;
pub use known::is_binary;
pub use launch::AtLaunch;
pub use leftovers::leftovers;
pub use loader::File;
pub use memory::Memory;
pub use scoping::Scoping;
pub use survey::Survey;

pub use tokens::estimate as estimate_tokens;
pub use view::{InstructionRow, InstructionsView, Timing};
