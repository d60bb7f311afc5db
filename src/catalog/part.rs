//! A shape that is parsed on first use. A launch needs few of them, and all would take a quarter of a command's time.

use std::ops::Deref;
use std::sync::OnceLock;

use serde::Deserialize;

use super::Shape;

/// The JSON of every part, each after that of its members. `build.rs` writes it.
static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/parts"));

/// Offsets into `TEXT`.
#[derive(Debug, Deserialize)]
pub struct Part {
    members_start: usize,
    start: usize,
    end: usize,
    #[serde(skip)]
    shape: OnceLock<Box<Shape>>,
}

impl Part {
    /// False only if neither it nor a shape written inside it has this fact, named as in the catalogue. It parses nothing.
    pub fn may_have(&self, fact: &str) -> bool {
        TEXT[self.members_start..self.end].contains(fact)
    }
}

impl Deref for Part {
    type Target = Shape;

    fn deref(&self) -> &Shape {
        let parse = || serde_json::from_str(&TEXT[self.start..self.end]).expect("schemas/catalog.json fits its format");
        self.shape.get_or_init(parse)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{CATALOG, KEYS, RIVALLED_KEYS};
    use super::*;

    fn count_with_parts(shape: &'static Shape) -> usize {
        let members = shape.members.values().map(Deref::deref);
        let parts = members.chain(&shape.any_of).chain(shape.items.as_deref()).chain(shape.names.as_deref());
        1 + parts.map(count_with_parts).sum::<usize>()
    }

    #[test]
    fn every_shape_fits_the_format() {
        let roots = CATALOG.shapes.values().map(Deref::deref).chain([&CATALOG.settings]);
        assert!(roots.map(count_with_parts).sum::<usize>() > KEYS.len());
    }

    #[test]
    fn the_shortcut_finds_every_key_with_a_rival() {
        let rivalled = |keys: &'static [(_, &Shape)]| {
            keys.iter().filter(|(_, shape)| !shape.beaten_by.is_empty()).map(|(key, _)| key).collect::<Vec<_>>()
        };
        assert_eq!(rivalled(&RIVALLED_KEYS), rivalled(&KEYS));
    }
}
