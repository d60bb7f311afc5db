//! What counts as a secret, keeping it out of sight, and keeping it in the system keychain.

mod find;
pub mod helper;
pub mod keychain;
mod mask;
mod names;

pub use mask::{holds_secret, mask_strings, mask_text, mask_value};

pub const MASK: &str = "••••••••";
