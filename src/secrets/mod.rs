//! What counts as a secret, and keeping it out of sight.

mod mask;

pub use mask::{MASK, holds_secret, mask_strings, mask_text, mask_value};
