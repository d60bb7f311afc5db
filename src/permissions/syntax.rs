//! The text of a rule: `Tool` or `Tool(content)`, and the forms that Claude Code skips.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::entry::{Scope, Verdict};
use crate::json::Node;
use crate::problem::Code;
use crate::release::Release;
use crate::secrets::mask_text;
use crate::settings::{Fate, Findings};
use crate::wording::{capitalised, shortened};

/// Strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Behavior {
    Deny,
    Ask,
    Allow,
}

impl Behavior {
    pub const ALL: [Self; 3] = [Self::Deny, Self::Ask, Self::Allow];

    pub fn name(self) -> &'static str {
        &self.key()["permissions.".len()..]
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Deny => "permissions.deny",
            Self::Ask => "permissions.ask",
            Self::Allow => "permissions.allow",
        }
    }
}

const RENAMED_TOOLS: [(&str, &str); 7] = [
    ("Task", "Agent"),
    ("KillShell", "TaskStop"),
    ("KillBash", "TaskStop"),
    ("ListPeers", "ListAgents"),
    ("ListMcpResources", "ListMcpResourcesTool"),
    ("ReadMcpResource", "ReadMcpResourceTool"),
    ("Brief", "SendUserMessage"),
];
/// Their rules take a path. Only those of `Read` and `Edit` are ever consulted.
pub const PATH_TOOLS: [&str; 7] = ["Read", "Edit", "Write", "MultiEdit", "NotebookEdit", "Glob", "Grep"];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spec {
    pub tool: String,
    /// With none, the rule covers the tool on every input.
    pub content: Option<String>,
}

pub fn current_name(tool: &str) -> &str {
    RENAMED_TOOLS.iter().find(|(old, _)| *old == tool).map_or(tool, |(_, new)| new)
}

fn is_escaped(text: &str, index: usize) -> bool {
    text[..index].bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1
}

fn unescaped(text: &str, bracket: char) -> impl Iterator<Item = usize> {
    text.match_indices(bracket).map(|(index, _)| index).filter(|index| !is_escaped(text, *index))
}

/// The tool and the raw content, if the text has that form.
fn split(text: &str) -> Option<(&str, &str)> {
    let open = unescaped(text, '(').next().filter(|open| *open > 0)?;
    let inner = text.strip_suffix(')').filter(|inner| !is_escaped(text, inner.len()))?;
    Some((&text[..open], &inner[open + 1..]))
}

impl Spec {
    pub fn parse(text: &str, behavior: Behavior) -> Self {
        let (tool, content) = split(text).map_or((text, None), |(tool, content)| (tool, Some(content)));
        let star_is_a_path = behavior == Behavior::Allow && PATH_TOOLS.contains(&tool) && tool != "MultiEdit";
        let content = content.map(|content| if content.is_empty() { "*" } else { content });
        let content = content.filter(|content| *content != "*" || star_is_a_path);
        let unescape = |content: &str| match content.contains('\\') {
            true => content.replace("\\(", "(").replace("\\)", ")").replace("\\\\", "\\"),
            false => content.to_owned(),
        };
        Self { tool: current_name(tool).to_owned(), content: content.map(unescape) }
    }

    /// The text of the rule with this tool and content.
    pub fn written(tool: &str, content: &str) -> String {
        Self { tool: tool.to_owned(), content: Some(content.to_owned()) }.to_string()
    }

    /// Whether an allow rule has a wildcard in its tool name where none may stand.
    pub fn is_too_wild(&self) -> bool {
        let after_server = self.tool.strip_prefix("mcp__").and_then(|rest| rest.split_once("__"));
        self.tool.contains('*') && after_server.is_none_or(|(server, _)| server.contains('*'))
    }
}

/// As Claude Code lists it.
impl std::fmt::Display for Spec {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Some(content) = &self.content else { return formatter.write_str(&self.tool) };
        write!(formatter, "{}({})", self.tool, content.replace('\\', "\\\\").replace('(', "\\(").replace(')', "\\)"))
    }
}

/// A rule inside a sentence.
pub fn quoted_rule(text: &str) -> String {
    format!("`{}`", shortened(&mask_text(text), 100).replace('`', "'"))
}

/// Why Claude Code skips a rule, as a clause, and the rule that was meant.
pub fn malformation(text: &str, behavior: Behavior) -> Option<(&'static str, Option<String>)> {
    let spec = Spec::parse(text, behavior);
    let (tool, raw) = split(text).map_or((text, None), |(tool, raw)| (tool, Some(raw)));
    let (opened, closed) = (unescaped(text, '(').count(), unescaped(text, ')').count());
    Some(match raw {
        _ if matches!(text.trim(), "" | "()") => ("it is empty", None),
        None if opened > closed => ("its brackets do not balance", Some(format!("{})", text.trim_end()))),
        None if closed > opened => ("its brackets do not balance", None),
        None if opened > 0 && !text.starts_with('(') => {
            ("text follows its closing bracket", text.rfind(')').map(|end| text[..=end].to_owned()))
        }
        Some("") => ("its brackets are empty", Some(tool.to_owned()).filter(|_| behavior != Behavior::Allow)),
        _ if behavior == Behavior::Allow && spec.is_too_wild() => {
            ("an allow rule may have `*` in its tool name only after `mcp__SERVER__`", None)
        }
        Some(_) if tool.starts_with("mcp__") && behavior == Behavior::Allow => {
            ("an MCP allow rule takes no brackets", None)
        }
        Some(content) if tool.starts_with("mcp__") && !content.contains(':') => {
            ("the brackets of an MCP rule take only `member:value`", Some(tool.to_owned()).filter(|_| content == "*"))
        }
        _ if tool.starts_with(char::is_lowercase) && !tool.contains('_') => {
            ("a tool's name starts with a capital", Some(capitalised(text)).filter(|_| !tool.contains(' ')))
        }
        Some(":*") if tool == "Bash" => ("nothing stands before its `:*`", None),
        Some(path) if matches!(tool, "Read" | "Edit" | "Write" | "Glob" | "NotebookEdit") && path.contains(":*") => (
            "`:*` is for commands, and a path takes `*` or `**`",
            path.strip_suffix(":*").map(|start| format!("{tool}({}/**)", start.trim_end_matches('/'))),
        ),
        Some(query) if tool == "WebSearch" && query != "*" && query.contains(['*', '?']) => {
            ("`WebSearch` takes no wildcard", None)
        }
        Some(target)
            if tool == "WebFetch" && target != "*" && (!target.starts_with("domain:") || target.contains("://")) =>
        {
            let host = target.rsplit("://").next().and_then(|rest| rest.split(['/', ':']).next());
            (
                "`WebFetch` takes `domain:` and a host name",
                host.filter(|host| host.contains('.')).map(|host| format!("WebFetch(domain:{host})")),
            )
        }
        _ => return None,
    })
}

/// Removes the rules that Claude Code skips.
pub fn screen(root: &mut Node, _: Scope, _: &Release, findings: &mut Findings) {
    for behavior in Behavior::ALL {
        let Some(rules) = root.find_mut(behavior.key()).and_then(Node::items_mut) else { continue };
        rules.retain(|rule| {
            let found = rule.as_str().map_or(Some(("it is not text", None)), |text| malformation(text, behavior));
            let Some((why, meant)) = found else { return true };
            let shown = quoted_rule(&crate::json::printed(&rule.to_value()));
            let verdict =
                Verdict::rejected("skipped", format!("Claude Code skips the {} rule {shown}: {why}.", behavior.name()));
            let meant = meant.filter(|meant| malformation(meant, behavior).is_none());
            findings
                .fates
                .push((rule.origin, Fate::problem(Code::RuleSkipped, verdict).corrected(meant.map(Into::into))));
            false
        });
    }
}

/// Splits a flag's value on the commas and spaces outside brackets.
pub fn split_flag(value: &str) -> impl Iterator<Item = &str> {
    let mut inside = false;
    let separates = move |character: char| {
        inside = (inside || character == '(') && character != ')';
        !inside && matches!(character, ',' | ' ')
    };
    value.split(separates).filter(|rule| !rule.is_empty())
}
