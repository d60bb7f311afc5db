//! Hooks: which will run.

mod hook;
mod matcher;
mod outcome;
mod plugin;
mod pool;
mod review;
mod script;
mod switches;
mod unread;

pub use hook::Hook;
pub use plugin::plugin_fault;
pub use pool::Hooks;
pub use switches::hold_back;
