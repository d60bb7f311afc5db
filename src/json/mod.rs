//! JSON as Claude Code reads it, with the place of every value, and edits that leave other bytes alone.

mod encoding;
mod key;
mod node;
mod parse;
pub mod plist;
pub mod splice;
mod stored;

pub use encoding::{Encoding, Text};
pub use key::Key;
pub use node::{Data, FileId, Members, Node, Origin, printed};
pub use parse::{Document, Duplicate, MAX_DEPTH, Slip, SyntaxError, parse, parse_leniently, parse_part};
pub use stored::read_stored;
