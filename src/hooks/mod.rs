//! Hooks: which are well formed, and which will run.

mod events;
mod matcher;
mod outcome;
mod plugin;
mod pool;
mod script;
mod shape;
mod stray;
mod switches;

pub use events::EVENTS;
pub use plugin::plugin_fault;
pub use pool::{Hook, Hooks};
pub use shape::{screen, screen_events};
pub use stray::holds_guard;
pub use switches::hold_back;
