//! Matchers that can never fire.

use crate::expression::Expression;
use crate::hook_syntax::EVENTS;
use crate::permissions::KNOWN;
use crate::wording::nearest;

/// The `Agent` tool still answers to this name.
const OLDER_AGENT: &str = "Task";

pub struct Flaw {
    /// A clause.
    pub why: String,
    pub meant: Option<String>,
    /// False if another name in its list still fires.
    pub is_fatal: bool,
}

fn is_tool(name: &str) -> bool {
    KNOWN.tools.contains(&name) || name == OLDER_AGENT
}

/// Letters, digits and separators make a list of exact names; any other character makes a regular expression.
fn as_list(matcher: &str) -> Option<Vec<&str>> {
    let is_list = matcher.chars().all(|character| character.is_ascii_alphanumeric() || "_-|, ".contains(character));
    is_list.then(|| matcher.split(['|', ',']).map(str::trim).filter(|name| !name.is_empty()).collect())
}

/// `None` if that cannot be told.
pub fn fires(matcher: &str, tool: &str) -> Option<bool> {
    match as_list(matcher) {
        _ if matches!(matcher, "" | "*") => Some(true),
        Some(names) => Some(names.contains(&tool) || (tool == "Agent" && names.contains(&OLDER_AGENT))),
        None => Expression::parse(matcher).matches(tool),
    }
}

fn list_flaw(names: &[&str]) -> Option<Flaw> {
    let slip = |name: &str| {
        if name.contains(' ') {
            Some(("a space does not separate names".to_owned(), name.split_whitespace().collect::<Vec<_>>().join("|")))
        } else if name.starts_with("mcp__") {
            let is_server_only = name.trim_end_matches('_').matches("__").count() < 2;
            is_server_only.then(|| {
                (format!("`{name}` is compared with whole tool names"), format!("{}__.*", name.trim_end_matches('_')))
            })
        } else {
            let near = nearest(name, KNOWN.tools.iter().copied())
                .filter(|_| !is_tool(name) && !KNOWN.retired_tools.contains(&name))?;
            Some((format!("there is no tool `{name}`, and letter case counts"), near.to_owned()))
        }
    };
    let slips: Vec<_> = names.iter().map(|name| slip(name)).collect();
    let why = slips.iter().flatten().next()?.0.clone();
    let meant = names
        .iter()
        .zip(&slips)
        .map(|(name, slip)| slip.as_ref().map_or(*name, |(_, meant)| meant))
        .collect::<Vec<_>>()
        .join("|");
    Some(Flaw { why, meant: Some(meant), is_fatal: slips.iter().all(Option::is_some) })
}

pub fn flaw(event: &str, matcher: &str) -> Option<Flaw> {
    if !EVENTS.tool_events.contains(&event) || matches!(matcher, "" | "*") {
        return None;
    }
    if let Some(names) = as_list(matcher) {
        return list_flaw(&names);
    }
    let fatal = |why: &str| Some(Flaw { why: why.to_owned(), meant: None, is_fatal: true });
    let expression = Expression::parse(matcher);
    if expression.is_invalid() {
        fatal("it is not a valid regular expression")
    } else if KNOWN.tools.iter().any(|tool| expression.matches(tool) != Some(false))
        || ["mcp", "(?", "["].iter().any(|sign| matcher.contains(sign))
    {
        // It may be meant for the tools of an MCP server, which can have any name.
        None
    } else if matcher.split_once('(').is_some_and(|(tool, _)| is_tool(tool)) {
        fatal("it is compared with the tool's name alone; a rule's syntax belongs in the handler's `if`")
    } else if matcher.contains([' ', '/', ':', '=', '"']) || matcher.contains("\\.") {
        fatal("it is compared with the tool's name alone, and no name holds such characters")
    } else {
        None
    }
}
