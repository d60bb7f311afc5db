//! YAML 1.2 as nodes with lines, so that front matter is checked with the same code as JSON.

use saphyr::Scalar;
use saphyr_parser::{Event, Parser};
use serde_json::Value;

use crate::collections::HashMap;
use crate::json::{Data, Node, Origin, printed};

const MAX_DEPTH: usize = 64;
/// Aliases can make a short text stand for a huge value.
const MAX_VALUES: usize = 100_000;

#[derive(Clone, Debug)]
pub struct YamlError {
    pub line: u32,
    pub message: String,
}

struct Open {
    node: Node,
    anchor: usize,
    /// The name whose value comes next, and where it stands.
    name: Option<(String, Origin)>,
    values_before: usize,
}

/// `first_line` is the line of the file on which `text` starts. A repeated key takes its last value.
pub fn parse(text: &str, first_line: u32) -> Result<Node, YamlError> {
    let line_at = |line: usize| first_line + (line as u32).saturating_sub(1);
    let mut open: Vec<Open> = Vec::new();
    let mut anchors: HashMap<usize, (Node, usize)> = HashMap::default();
    let (mut root, mut values) = (None, 0);
    for event in Parser::new_from_str(text) {
        let (event, span) = event
            .map_err(|error| YamlError { line: line_at(error.marker().line()), message: error.info().to_owned() })?;
        let origin =
            Origin { offset: span.start.index() as u32 + 1, line: line_at(span.start.line()), ..Origin::default() };
        if open.len() > MAX_DEPTH || values > MAX_VALUES {
            return Err(YamlError {
                line: origin.line,
                message: "it is larger or deeper than Precedent reads".to_owned(),
            });
        }
        let mut start =
            |data, anchor| open.push(Open { node: Node { origin, data }, anchor, name: None, values_before: values });
        let (node, anchor, size) = match event {
            Event::SequenceStart(anchor, _) => {
                start(Data::List(Vec::new()), anchor);
                continue;
            }
            Event::MappingStart(anchor, _) => {
                start(Data::Map(Default::default()), anchor);
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(done) = open.pop() else { continue };
                (done.node, done.anchor, values - done.values_before)
            }
            Event::Scalar(text, style, anchor, tag) => {
                let value = Scalar::parse_from_cow_and_metadata(text, style, tag.as_ref()).map_or(Value::Null, json_of);
                (Node { origin, data: Data::Scalar(value) }, anchor, 0)
            }
            Event::Alias(anchor) => {
                let Some((node, size)) = anchors.get(&anchor) else { continue };
                values += size;
                (node.clone(), 0, 0)
            }
            _ => continue,
        };
        values += 1;
        if anchor > 0 {
            anchors.insert(anchor, (node.clone(), size + 1));
        }
        match open.last_mut().map(|parent| (&mut parent.node.data, &mut parent.name)) {
            Some((Data::List(items), _)) => items.push(node),
            Some((Data::Map(members), pending)) => match pending.take() {
                Some((name, origin)) => drop(members.insert(name, Node { origin, ..node })),
                None => *pending = Some((printed(&node.to_value()), node.origin)),
            },
            _ => root = root.or(Some(node)),
        }
    }
    Ok(root.unwrap_or_else(|| Node::empty_map(Origin::default())))
}

fn json_of(scalar: Scalar<'_>) -> Value {
    match scalar {
        Scalar::Null => Value::Null,
        Scalar::Boolean(switch) => switch.into(),
        Scalar::Integer(number) => number.into(),
        Scalar::FloatingPoint(number) => number.into_inner().into(),
        Scalar::String(text) => text.into(),
    }
}
