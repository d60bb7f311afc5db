//! Hooks: which will run.

mod matcher;
mod outcome;
mod plugin;
mod pool;
mod script;
mod switches;

pub use plugin::plugin_fault;
pub use pool::{Hook, Hooks};
pub use switches::hold_back;
