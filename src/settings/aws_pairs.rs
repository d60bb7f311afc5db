//! The pairs that Claude Code makes up for `sandbox.credentials.awsPairs`, so that AWS's usual variables form no key.

use serde_json::{Value, json};

use super::fate::{Fate, Findings};
use super::validate::check_value;
use crate::catalog::{CATALOG, Facts};
use crate::collections::IndexSet;
use crate::entry::Verdict;
use crate::json::{Data, Key, Node, Origin};
use crate::problem::Code;
use crate::release::Release;

const PAIRS: &str = "sandbox.credentials.awsPairs";
const USUAL_VARIABLES: [&str; 3] = ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"];
const MEMBERS: [&str; 3] = ["accessKeyIdVar", "secretAccessKeyVar", "sessionTokenVar"];
/// In the catalogue's placeholders, this stands for a hash of the file's path.
const SOURCE: &str = "{source}";

/// The 32-bit FNV-1a hash, over UTF-16 units as JavaScript has them.
fn hash(text: &str) -> String {
    let step = |hash: u32, unit| (hash ^ u32::from(unit)).wrapping_mul(0x0100_0193);
    format!("{:08X}", text.encode_utf16().fold(0x811c_9dc5, step))
}

/// An invalid pair with placeholders for its bad members, and for its secret if its id is sound.
fn disarmed(pair: &Node, placeholder: impl Fn(&str) -> String) -> Value {
    let is_sound = |name: &&str| check_value(&Key::default(), &json!(name), &CATALOG.shapes["variableName"]).is_ok();
    let [id, secret, token] = MEMBERS.map(|member| pair.text(member).filter(is_sound));
    let secret = secret.filter(|_| id.is_none());
    let token = token.filter(|token| ![id, secret].contains(&Some(token)));
    let variables = [(id, "ACCESS_KEY_ID"), (secret, "SECRET_ACCESS_KEY"), (token, "SESSION_TOKEN")];
    let variables = variables.map(|(name, part)| name.map_or_else(|| placeholder(part), str::to_owned));
    MEMBERS.into_iter().zip(variables).take(if pair.get(MEMBERS[2]).is_some() { 3 } else { 2 }).collect()
}

/// In a managed file, an invalid pair that names a usual variable is not dropped, but made to form no key.
pub fn screen_managed(root: &mut Node, release: &Release, source: impl Fn() -> String, findings: &mut Findings) {
    let Some(pairs) = root.find_mut(PAIRS).and_then(Node::items_mut) else { return };
    let key = Key::dotted(PAIRS);
    let Some(shape) = Facts::of(&key.child(0)).shape.filter(|_| release.fails_closed(&key)) else { return };
    let (mut numbers, mut added) = (1.., Vec::new());
    let mut stand_in = |pair: &Node, origin| {
        let ending = format!("{}_{}_", hash(&source()), numbers.next().unwrap_or_default());
        let value = disarmed(pair, |part| format!("_INVALID_PAIR_{part}_{ending}"));
        Node::from_value(&value, Origin { derived: true, ..origin })
    };
    let usual_in = |pair: &Node| {
        let is_named = |name: &&str| MEMBERS.iter().any(|member| pair.text(member) == Some(name));
        USUAL_VARIABLES.into_iter().filter(is_named).collect::<Vec<_>>()
    };
    for (index, pair) in pairs.iter_mut().enumerate() {
        let (usual, origin) = (usual_in(pair), pair.origin);
        let fault = check_value(&key.child(index), &pair.to_value(), shape).err();
        let Some(fault) = fault.filter(|_| !usual.is_empty()) else { continue };
        let reason = format!("{}, so Claude Code puts in a pair that forms no key.", fault.trim_end_matches('.'));
        findings.fates.push((origin, Fate::problem(Code::FailsClosed, Verdict::rejected("fails closed", reason))));
        *pair = stand_in(pair, origin);
        for lost in usual.into_iter().filter(|name| !usual_in(pair).contains(name)) {
            added.push(stand_in(&Node::from_value(&json!({MEMBERS[0]: lost}), origin), origin));
        }
    }
    pairs.extend(added);
}

/// Completes the placeholders that stand in for invalid managed pairs.
pub fn name_placeholders(root: &mut Node, source: impl Fn() -> String) {
    let pairs = root.find_mut(PAIRS).and_then(Node::items_mut).into_iter().flatten();
    for variable in pairs.filter_map(|pair| pair.find_mut("secretAccessKeyVar")) {
        if let Data::Scalar(Value::String(name)) = &mut variable.data {
            *name = name.replace(SOURCE, &hash(&source()));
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
