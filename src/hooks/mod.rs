//! Hooks: which are well formed, and which will run.

mod events;
mod matcher;
mod pool;
mod script;
mod shape;
mod switches;

pub use events::EVENTS;
pub use pool::{Hook, Hooks};
pub use shape::{screen, screen_events};
pub use switches::hold_back;
