//! Holds a value to its shape as Claude Code does: a fault rises until some shape recovers from it.

use serde_json::Value;

use super::fate::{Fate, Fault, Findings};
use crate::catalog::{CATALOG, Kind, Recovery, Shape, name_of};
use crate::collections::{HashSet, IndexSet};
use crate::entry::Verdict;
use crate::expression::Expression;
use crate::json::{Data, Key, Members, Node, Origin, printed};
use crate::problem::Code;
use crate::release::{Gate, Release};
use crate::site::{quoted, quoted_node};
use crate::wording::{nearest, series, shortened};

type Faults = Vec<Fault>;

const SAME_AS_UNSET: &str = "same as unset";

/// Where a value stands. The key is only spelt out when something is wrong.
#[derive(Clone, Copy)]
enum At<'a> {
    Start(&'a Key),
    Member(&'a At<'a>, &'a str),
    Item(&'a At<'a>, usize),
}

impl At<'_> {
    fn key(&self) -> Key {
        match self {
            Self::Start(key) => (*key).clone(),
            Self::Member(parent, name) => parent.key().child(name),
            Self::Item(parent, index) => parent.key().child(index),
        }
    }

    fn is_root(&self) -> bool {
        matches!(self, Self::Start(key) if key.is_empty())
    }
}

pub struct Validator<'a> {
    pub managed: bool,
    pub release: &'a Release,
    pub findings: &'a mut Findings,
}

/// Checks a value outside any file. `Err` also if any part of it would be dropped or replaced.
pub fn check_value(key: &Key, value: &Value, shape: &'static Shape) -> Result<(), String> {
    let mut findings = Findings::default();
    let mut validator = Validator { managed: false, release: &CATALOG.release, findings: &mut findings };
    let node = Node::from_value(value, Origin::default());
    let checked = validator.rewritten(&node, shape, At::Start(key)).map_or(Ok(()), |node| {
        validator.conform(&node, shape, At::Start(key)).map(drop).map_err(|faults| format!("{}.", faults[0]))
    });
    let dropped =
        findings.fates.into_iter().find(|(_, fate)| matches!(fate.code, Some(Code::ValueDropped | Code::FailsClosed)));
    checked.and(dropped.map_or(Ok(()), |(_, fate)| Err(fate.verdict.reason)))
}

impl Validator<'_> {
    /// The accepted form of a whole file. Faults that nothing recovers from go to the findings.
    pub fn file(&mut self, root: &Node) -> Node {
        let (members, faults) = self.members(root, &CATALOG.settings, At::Start(&Key::default()));
        self.findings.faults.extend(faults);
        Node { origin: root.origin, data: Data::Map(members) }
    }

    /// The accepted form of one value at `key`; `None` if it is left out.
    pub fn part(&mut self, node: &Node, shape: &'static Shape, key: &Key) -> Result<Option<Node>, Faults> {
        self.value(node, shape, At::Start(key))
    }

    fn mark(&mut self, origin: Origin, fate: impl Into<Fate>) {
        self.findings.fates.push((origin, fate.into()));
    }

    /// Whether faults are repaired member by member, as in managed files.
    fn repairs(&self, at: At<'_>) -> bool {
        self.managed && self.release.fails_closed(&at.key())
    }

    /// `None` if the value counts as absent.
    fn rewritten<'n>(&self, node: &'n Node, shape: &'static Shape, at: At<'_>) -> Option<std::borrow::Cow<'n, Node>> {
        use std::borrow::Cow::{Borrowed, Owned};
        let reads_leniently = || self.release.has(Gate::ManagedFailsClosed) && self.repairs(at);
        let managed = shape.managed.rewrites.iter().filter(|_| reads_leniently());
        let shared = shape.reference.into_iter().flat_map(|_| &shape.body().rewrites);
        let own = shape.rewrites.iter().chain(shared).filter(|rewrite| {
            !(rewrite.not_managed && self.managed)
                && (!rewrite.from.is_boolean() || self.release.has(Gate::AttributionFalse))
        });
        if let Some(rewritten) = managed.chain(own).find_map(|rewrite| rewrite.apply(node.scalar()?)) {
            return rewritten.map(|value| Owned(Node::from_value(&value, node.origin)));
        }
        let switch = node
            .as_str()
            .filter(|_| shape.managed.quoted && reads_leniently())
            .and_then(|text| text.parse::<bool>().ok());
        Some(switch.map_or(Borrowed(node), |switch| Owned(Node::from_value(&switch.into(), node.origin))))
    }

    fn value(&mut self, node: &Node, shape: &'static Shape, at: At<'_>) -> Result<Option<Node>, Faults> {
        if node.is_null() {
            let absent = shape.null_is_absent.then_some(&Recovery::Drop);
            match if self.managed { shape.managed.null.as_ref() } else { absent } {
                Some(Recovery::Drop) => return Ok(self.absent(node)),
                Some(recovery) => return self.recover(node, recovery, vec![mismatch(node, shape, at)]),
                None => {}
            }
        }
        let Some(node) = self.rewritten(node, shape, at) else { return Ok(self.absent(node)) };
        let before = self.findings.fates.len();
        let faults = match self.conform(&node, shape, at) {
            Ok(accepted) if !accepted.is_empty() => return Ok(Some(accepted)),
            Ok(accepted) => {
                let lost_a_part = |(_, fate): &(Origin, Fate)| is_repair(fate) || fate.verdict.tag == SAME_AS_UNSET;
                let repaired = self.managed && self.findings.fates[before..].iter().any(lost_a_part);
                return Ok(match shape.managed.emptied.as_ref().filter(|_| repaired) {
                    Some(Recovery::Becomes(value)) => Some(Node::from_value(value, node.origin)),
                    Some(Recovery::Drop) => None,
                    _ if shape.omit_empty || (repaired && shape.managed.omit_empty) => None,
                    _ => Some(accepted),
                });
            }
            Err(faults) => faults,
        };
        if let Some(fate) = self.new_choice(&node, shape, at) {
            self.mark(node.origin, fate);
            return Ok(Some(node.into_owned()));
        }
        let at_top = matches!(at, At::Member(parent, _) if parent.is_root());
        let managed = shape.managed.invalid.as_ref().filter(|_| self.repairs(at));
        match managed.or(shape.invalid.as_ref()).filter(|recovery| !matches!(recovery, Recovery::Pass)) {
            None if !(self.managed && at_top) => Err(faults),
            recovery => {
                self.findings.fates.truncate(before);
                self.recover(&node, recovery.unwrap_or(&Recovery::Drop), faults)
            }
        }
    }

    /// A release newer than the catalogue may have more choices, and more kinds of a tagged object.
    fn new_choice(&self, node: &Node, shape: &'static Shape, at: At<'_>) -> Option<Fate> {
        let (key, choice, is_new) = match tags_of(shape).next() {
            Some((tag, _)) if node.is_map() => {
                let text = node.text(tag)?;
                let mut tags = shape.variants().into_iter().filter_map(|variant| variant.part(tag));
                (at.key().child(tag), node.get(tag)?, tags.all(|known| known.could_be_a_new_choice(text)))
            }
            _ => (at.key(), node, shape.could_be_a_new_choice(node.as_str()?)),
        };
        (is_new && self.release.is_newer_than_known()).then(|| {
            let (value, name, release) = (quoted_node(&key, choice), name_of(&key), self.release);
            let reason =
                format!("Precedent does not know {value} as a choice of `{name}`, but Claude Code {release} may.");
            Fate::problem(Code::UnknownChoice, Verdict::unknown(reason))
        })
    }

    fn could_be_a_new_member(&self, name: &str, object: &'static Shape) -> bool {
        self.release.is_newer_than_known() && nearest(name, object.members.keys().copied()).is_none()
    }

    fn absent(&mut self, node: &Node) -> Option<Node> {
        let reason = format!("Claude Code reads `{}` here as if the key were not set.", node.to_value());
        self.mark(node.origin, Verdict::ignored(SAME_AS_UNSET, reason));
        None
    }

    fn recover(&mut self, node: &Node, recovery: &Recovery, faults: Faults) -> Result<Option<Node>, Faults> {
        let fault = &faults[0];
        let is_own = fault.origin == node.origin;
        let correction = fault.correction.clone().filter(|_| is_own);
        let (fate, accepted) = match recovery {
            Recovery::Pass => return Err(faults),
            Recovery::Keep => return Ok(Some(node.clone())),
            Recovery::Drop => {
                let reason =
                    format!("{fault}, so Claude Code drops {}.", if is_own { "it" } else { "the whole entry" });
                (Fate::problem(Code::ValueDropped, Verdict::rejected("invalid", reason)), None)
            }
            Recovery::Becomes(value) => {
                let reason = format!("{fault}, so Claude Code uses {} instead.", quoted("", value));
                let strict = Node::from_value(value, Origin { derived: true, ..node.origin });
                (Fate::problem(Code::FailsClosed, Verdict::rejected("fails closed", reason)), Some(strict))
            }
        };
        self.mark(node.origin, fate.corrected(correction));
        Ok(accepted)
    }

    fn conform(&mut self, node: &Node, shape: &'static Shape, at: At<'_>) -> Result<Node, Faults> {
        let body = shape.body();
        let data = match (body.kind, &node.data) {
            (Kind::Any, _) if body.choices.is_empty() => return Ok(node.clone()),
            (Kind::Printed, _) => Data::Scalar(printed(&node.to_value()).into()),
            (Kind::Union, _) => return self.union(node, shape, at),
            (Kind::List, Data::List(items)) if within(items.len() as f64, body) => {
                Data::List(self.items(items, body, at)?)
            }
            (Kind::Map | Kind::Object, Data::Map(_)) => match self.members(node, shape, at) {
                (members, faults) if faults.is_empty() => Data::Map(members),
                (_, faults) => return Err(faults),
            },
            (_, Data::Scalar(value)) if scalar_fits(value, body) => node.data.clone(),
            _ => return Err(vec![mismatch(node, shape, at)]),
        };
        Ok(Node { origin: node.origin, data })
    }

    fn items(&mut self, items: &[Node], list: &'static Shape, at: At<'_>) -> Result<Vec<Node>, Faults> {
        let Some(shape) = list.items.as_deref() else { return Ok(items.to_vec()) };
        let (mut accepted, mut faults) = (Vec::with_capacity(items.len()), Vec::new());
        for (index, item) in items.iter().enumerate() {
            match self.value(item, shape, At::Item(&at, index)) {
                Ok(item) => accepted.extend(item),
                Err(more) => faults.extend(more),
            }
        }
        if faults.is_empty() { Ok(accepted) } else { Err(faults) }
    }

    fn members(&mut self, node: &Node, shape: &'static Shape, at: At<'_>) -> (Members, Faults) {
        let body = shape.body();
        let (mut accepted, mut faults, mut damaged) = (Members::default(), Vec::new(), Vec::new());
        // JavaScript objects cannot hold this name as data.
        for (name, member) in node.members().filter(|(name, _)| *name != "__proto__") {
            let here = At::Member(&at, name);
            let Some(part) = shape.part(name) else {
                if body.strict && !self.could_be_a_new_member(name, body) {
                    faults.push(fault(member, here, "is not allowed here".to_owned(), None));
                } else if body.kind == Kind::Object && !body.members.is_empty() {
                    self.mark(member.origin, unknown_key(name));
                }
                accepted.extend((body.open || body.kind == Kind::Map).then(|| (name.to_owned(), member.clone())));
                continue;
            };
            if let Some(since) = part.since.as_ref().filter(|since| self.release < since) {
                let reason = format!("Claude Code {} does not read `{}`; {since} does.", self.release, here.key());
                self.mark(member.origin, Fate::problem(Code::NeedsNewerRelease, Verdict::ignored("too new", reason)));
                continue;
            }
            let before = self.findings.fates.len();
            let checked = match body.names.as_deref().filter(|names| !scalar_fits(&name.into(), names.body())) {
                Some(names) => {
                    let faults =
                        vec![fault(member, here, format!("needs a name that is {}", names.expectation()), None)];
                    let managed = part.managed.invalid.as_ref().filter(|_| self.managed);
                    self.recover(member, managed.or(part.invalid.as_ref()).unwrap_or(&Recovery::Pass), faults)
                }
                None => self.value(member, part, here),
            };
            match checked {
                Ok(member) => accepted.extend(member.map(|member| (name.to_owned(), member))),
                Err(more) => faults.extend(more),
            }
            let counts = |(origin, fate): &(Origin, Fate)| {
                is_repair(fate) && (*origin == member.origin || part.managed.withholds_for_items)
            };
            if self.findings.fates[before..].iter().any(counts) && self.repairs(here) {
                damaged.push((name, part));
            }
        }
        for (name, part) in damaged {
            self.withhold(&mut accepted, &At::Member(&at, name).key(), part);
        }
        faults.extend(incomplete(node, shape, at));
        (accepted, faults)
    }

    /// A managed restriction that cannot be read takes the grants beside it along.
    pub(super) fn withhold(&mut self, siblings: &mut Members, broken: &Key, shape: &'static Shape) {
        for grant in &shape.managed.withholds {
            let Some(node) = siblings.get(grant.key) else { continue };
            if grant.values.is_empty() || grant.values.iter().any(|value| node.equals(value)) {
                let origin = node.origin;
                let reason = format!("`{}` is withheld because `{}` beside it is invalid.", grant.key, name_of(broken));
                self.mark(origin, Fate::problem(Code::FailsClosed, Verdict::rejected("withheld", reason)));
                match &grant.becomes {
                    Some(value) => siblings[grant.key] = Node::from_value(value, Origin { derived: true, ..origin }),
                    None => drop(siblings.shift_remove(grant.key)),
                }
            }
        }
    }

    /// If no variant fits, the fault is that of the one that was most plainly meant: first by its tag, then by its members.
    fn union(&mut self, node: &Node, shape: &'static Shape, at: At<'_>) -> Result<Node, Faults> {
        let variants = shape.variants();
        let tag_name = variants.iter().find_map(|variant| tag_of(variant)).map(|(name, _)| name);
        let tag = tag_name.and_then(|name| node.get(name));
        let tag_fits = |variant: &&'static Shape| {
            tag_of(variant).is_none_or(|(name, value)| node.get(name).is_some_and(|tag| tag.equals(value)))
        };
        let mut near_misses = Vec::new();
        for variant in variants.iter().copied().filter(tag_fits) {
            let before = self.findings.fates.len();
            let faults = match self.conform(node, variant, at) {
                Ok(accepted) => return Ok(accepted),
                Err(faults) => faults,
            };
            self.findings.fates.truncate(before);
            let is_of_its_kind =
                faults[0].origin != node.origin || (node.is_map() && variant.body().kind == Kind::Object);
            let is_other_tag = tag.is_some_and(|tag| faults.iter().any(|fault| fault.origin == tag.origin));
            if is_of_its_kind && !is_other_tag {
                let missing = variant.body().required.iter().filter(|name| node.get(name).is_none()).count();
                near_misses.push(((tag_of(variant).is_none(), missing), faults));
            }
        }
        let closest = near_misses.into_iter().min_by_key(|(distance, _)| *distance).map(|(_, faults)| faults);
        Err(closest.unwrap_or_else(|| match tag_name.filter(|_| node.is_map()) {
            Some(name) => {
                let choices = variants.iter().filter_map(|variant| variant.part(name)).flat_map(|tag| &tag.choices);
                let choices: IndexSet<_> = choices.map(|choice| format!("`{choice}`")).collect();
                vec![fault(node, at, format!("needs a `{name}` of {}", series(choices, "or")), None)]
            }
            None => vec![mismatch(node, shape, at)],
        }))
    }
}

pub fn unknown_key(name: &str) -> Fate {
    Fate::problem(
        Code::UnknownKey,
        Verdict::unknown(format!(
            "Precedent does not know the key `{}`, so it cannot tell whether it acts.",
            shortened(name, 80)
        )),
    )
}

fn is_repair(fate: &Fate) -> bool {
    matches!(fate.code, Some(Code::ValueDropped | Code::FailsClosed))
}

/// The member that tells one alternative of a union from the others, such as `"type": "http"`.
fn tag_of(shape: &'static Shape) -> Option<(&'static str, &'static Value)> {
    let body = shape.body();
    body.required.iter().find_map(|name| match &body.members.get(name)?.choices[..] {
        [only] => Some((*name, only)),
        _ => None,
    })
}

pub fn tags_of(union: &'static Shape) -> impl Iterator<Item = (&'static str, &'static Value)> {
    union.variants().into_iter().filter_map(tag_of)
}

fn incomplete(node: &Node, shape: &'static Shape, at: At<'_>) -> Option<Fault> {
    let body = shape.body();
    let names = |names: Vec<&&str>, conjunction| series(names.iter().map(|name| format!("`{name}`")), conjunction);
    let missing: Vec<_> = body.required.iter().filter(|name| node.get(name).is_none()).collect();
    let mut seen = HashSet::default();
    let complaint = if !missing.is_empty() {
        format!("lacks {}", names(missing, "and"))
    } else if !body.exactly_one.is_empty() && body.exactly_one.iter().filter_map(|name| node.get(name)).count() != 1 {
        format!("needs exactly one of {}", names(body.exactly_one.iter().collect(), "and"))
    } else if body.distinct && !node.members().map(|(_, member)| member.scalar()).all(|value| seen.insert(value)) {
        "needs a different value in each member".to_owned()
    } else {
        return None;
    };
    Some(fault(node, at, complaint, Some(shape)))
}

fn fault(node: &Node, at: At<'_>, complaint: String, shape: Option<&'static Shape>) -> Fault {
    let correction = shape.and_then(|shape| shape.correction(&node.to_value()));
    Fault { origin: node.origin, key: at.key(), complaint, correction, meant: None, code: Code::InvalidValue }
}

fn mismatch(node: &Node, shape: &'static Shape, at: At<'_>) -> Fault {
    fault(node, at, format!("must be {}, not {}", shape.expectation(), quoted_node(&at.key(), node)), Some(shape))
}

fn within(number: f64, shape: &Shape) -> bool {
    shape.min.is_none_or(|min| number >= min)
        && shape.max.is_none_or(|max| number <= max)
        && shape.above.is_none_or(|above| number > above)
}

fn scalar_fits(value: &Value, shape: &'static Shape) -> bool {
    let typed = match (shape.kind, value) {
        (Kind::Any, _) | (Kind::Boolean, Value::Bool(_)) => true,
        (Kind::Number, Value::Number(number)) => number.as_f64().is_some_and(|number| within(number, shape)),
        (Kind::Integer, Value::Number(number)) => number.as_i64().is_some_and(|number| within(number as f64, shape)),
        (Kind::String, Value::String(text)) => {
            within(text.encode_utf16().count() as f64, shape)
                && shape.pattern.as_ref().is_none_or(|pattern| pattern.matches(text))
                && !(shape.is_regex && Expression::parse(text).is_invalid())
        }
        _ => false,
    };
    typed && (shape.choices.is_empty() || shape.choices.contains(value))
}
