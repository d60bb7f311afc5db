//! The pairs that Claude Code makes up for `sandbox.credentials.awsPairs`, so that AWS's usual variables form no key.

use serde_json::{Value, json};

use crate::collections::IndexSet;
use crate::json::{Data, Node, Origin};

const PAIRS: &str = "sandbox.credentials.awsPairs";
const USUAL_VARIABLES: [&str; 3] = ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"];
/// In the catalogue's placeholders, this stands for a hash of the file's path.
const SOURCE: &str = "{source}";

/// The 32-bit FNV-1a hash, over UTF-16 units as JavaScript has them.
fn hash(text: &str) -> u32 {
    text.encode_utf16().fold(0x811c_9dc5, |hash, unit| (hash ^ u32::from(unit)).wrapping_mul(0x0100_0193))
}

/// Completes the placeholders that stand in for invalid managed pairs.
pub fn name_placeholders(root: &mut Node, source: impl Fn() -> String) {
    let pairs = root.find_mut(PAIRS).and_then(Node::items_mut).into_iter().flatten();
    for variable in pairs.filter_map(|pair| pair.find_mut("secretAccessKeyVar")) {
        if let Data::Scalar(Value::String(name)) = &mut variable.data {
            *name = name.replace(SOURCE, &format!("{:08X}", hash(&source())));
        }
    }
}

/// What `--managed-settings` carries in place of its pairs: one for each usual variable that they name.
pub fn suppressors(root: &Node) -> Option<Node> {
    let pairs = root.find(PAIRS)?;
    let named = pairs.items().iter().flat_map(Node::members).filter_map(|(_, variable)| variable.as_str());
    let usual: IndexSet<_> = named.filter(|name| USUAL_VARIABLES.contains(name)).collect();
    let pair = |(name, number)| json!({"accessKeyIdVar": name, "secretAccessKeyVar": format!("_PARENT_PAIR_SUPPRESSOR_{number}_")});
    let origin = Origin { derived: true, offset: root.origin.offset, ..pairs.origin };
    (!usual.is_empty()).then(|| Node::from_value(&usual.iter().zip(1..).map(pair).collect(), origin))
}

pub fn insert(root: &mut Node, pairs: Node) {
    let empty = Node::empty_map(pairs.origin);
    let slot = PAIRS.split('.').try_fold(root, |block, name| {
        Some(block.members_mut()?.entry(name.to_owned()).or_insert_with(|| empty.clone()))
    });
    if let Some(slot) = slot {
        *slot = pairs;
    }
}
