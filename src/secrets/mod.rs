//! What counts as a secret, keeping it out of sight, and keeping it in the system keychain.

pub mod helper;
pub mod keychain;
mod mask;

pub use mask::{MASK, holds_secret, mask_strings, mask_text, mask_value};
