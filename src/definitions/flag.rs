//! The subagents that `--agents` defines.

use super::known::KNOWN;
use super::{Definition, Kind};
use crate::entry::{Place, Source};
use crate::json::{self, Key, Node, Origin};
use crate::problem::{Code, Problem};
use crate::settings::{Fate, Settings, check_value, refusal};

/// The definitions in `--agents`, or why they stop the launch.
pub fn agents(settings: &Settings) -> Result<Vec<Definition>, String> {
    let Some(value) = settings.site.flags().last("--agents").filter(|value| !value.is_empty()) else {
        return Ok(Vec::new());
    };
    let root = match value.trim_start().starts_with('{') {
        true => json::parse(value, 0).map_err(|error| format!("it has {error}"))?.root,
        false => settings
            .site
            .read_json(&settings.site.expand(value))
            .filter(Node::is_map)
            .ok_or("it is neither a JSON object nor a file that holds one")?,
    };
    let define = |(name, fields): (&str, &Node)| {
        if let Some(missing) = ["description", "prompt"].into_iter().find(|field| fields.text(field).is_none()) {
            return Err(format!("`{name}` has no `{missing}`"));
        }
        if name.starts_with('-') {
            return Err(format!("the name `{name}` starts with `-`"));
        }
        // A file may give these as text; the flag may not.
        let is_no_list = |field: &&str| fields.get(field).is_some_and(|node| !node.is_list());
        if let Some(field) = ["tools", "disallowedTools", "skills"].into_iter().find(is_no_list) {
            return Err(format!("the `{field}` of `{name}` must be a list"));
        }
        if let Some(hooks) = fields.get("hooks") {
            let (_, findings) = crate::hook_syntax::screened(hooks, &settings.site.release);
            let is_skipped = |(_, fate): &(Origin, Fate)| fate.code == Some(Code::HookSkipped);
            if !findings.faults.is_empty() || findings.fates.iter().any(is_skipped) {
                return Err(format!("`{name}` has a malformed hook"));
            }
        }
        for (field, node) in fields.members().filter(|(field, _)| !matches!(*field, "color" | "name")) {
            let checked = KNOWN
                .fields
                .get(field)
                .map_or(Ok(()), |shape| check_value(&Key::of([name, field]), &node.to_value(), shape));
            checked.map_err(|fault| fault.trim_end_matches('.').to_owned())?;
        }
        let mut agent = Definition {
            fields: fields.clone(),
            ..Definition::new(Kind::Agent, name, Source::Flag, Place::named("--agents"))
        };
        agent.verdict.yield_to(settings.safe_mode().map(|claim| claim.switched_off()));
        Ok(agent)
    };
    root.members().map(define).collect()
}

pub fn flag_refusal(settings: &Settings) -> Option<Problem> {
    agents(settings).err().map(|why| refusal(Place::named("--agents"), format!("`--agents` is invalid, as {why}")))
}
