//! Which hooks are well formed, wherever they are written: in settings, a plugin or a subagent.

mod events;
mod shape;
mod stray;

pub use events::EVENTS;
pub use shape::{screen, screened};
pub use stray::holds_guard;
