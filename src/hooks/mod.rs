//! Hooks: which are well formed, and which will run.

mod events;
mod shape;

pub use shape::screen;
