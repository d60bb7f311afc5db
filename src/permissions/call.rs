//! A tool call, and the rules that match it whatever its files and commands are.

use serde_json::{Value, json};

use super::rules::Rule;
use super::syntax::{Behavior, current_name};
use super::{Access, wildcard};
use crate::json::printed;

#[derive(Clone, Debug)]
pub struct Call {
    pub tool: String,
    pub input: Value,
}

impl Call {
    pub fn new(tool: &str, input: Value) -> Self {
        Self { tool: current_name(tool).to_owned(), input }
    }

    fn main_member(tool: &str) -> &'static str {
        match tool {
            "Bash" | "PowerShell" | "Monitor" => "command",
            "Read" | "Edit" | "Write" => "file_path",
            "NotebookEdit" => "notebook_path",
            "Glob" | "Grep" => "path",
            "WebFetch" => "url",
            "WebSearch" => "query",
            "Agent" => "subagent_type",
            "Skill" => "skill",
            _ => "input",
        }
    }

    /// `typed` is the tool's main input, such as a command or a path, or its whole input as a JSON object.
    pub fn typed(tool: &str, typed: &str) -> Self {
        let whole = serde_json::from_str(typed).ok().filter(Value::is_object);
        Self::new(tool, whole.unwrap_or_else(|| json!({Self::main_member(current_name(tool)): typed})))
    }

    pub fn subject(&self) -> &str {
        self.input[Self::main_member(&self.tool)].as_str().unwrap_or_default()
    }

    /// The file or folder that it opens. An absolute `Glob` pattern names its own folder.
    pub(super) fn searched(&self) -> &str {
        let pattern = self.input["pattern"].as_str().filter(|pattern| self.tool == "Glob" && pattern.starts_with('/'));
        pattern.and_then(|pattern| pattern.split(['*', '?', '[', '{']).next()).unwrap_or_else(|| self.subject())
    }

    /// Whether its input is a command line for the shell.
    pub(super) fn is_command(&self) -> bool {
        matches!(self.tool.as_str(), "Bash" | "Monitor")
    }

    pub fn access(&self) -> Option<Access> {
        match self.tool.as_str() {
            "Read" | "Glob" | "Grep" => Some(Access::Read),
            "Edit" | "Write" | "NotebookEdit" => Some(Access::Write),
            _ => None,
        }
    }

    pub fn host(&self) -> Option<String> {
        let url = self.subject();
        let parsed = url::Url::parse(url)
            .ok()
            .filter(url::Url::has_host)
            .or_else(|| url::Url::parse(&format!("https://{url}")).ok())?;
        parsed.host_str().map(|host| host.trim_end_matches('.').to_owned())
    }
}

impl Rule {
    pub(super) fn names_tool(&self, tool: &str) -> bool {
        let name = &self.spec.tool;
        let is_its_server =
            || name.starts_with("mcp__") && tool.strip_prefix(name.as_str()).is_some_and(|rest| rest.starts_with("__"));
        name == tool || is_its_server() || (name.contains('*') && wildcard::matches(name, tool))
    }

    /// For a rule that names the call's tool: it is bare, names an input member, or holds a plain name that fits.
    pub(super) fn matches_generally(&self, call: &Call) -> bool {
        let Some(content) = self.spec.content.as_deref() else { return true };
        let by_member = content
            .split_once(':')
            .filter(|(name, _)| self.behavior != Behavior::Allow && *name != Call::main_member(&call.tool));
        if by_member.is_some_and(|(name, pattern)| {
            call.input.get(name).is_some_and(|value| wildcard::matches(pattern, &printed(value)))
        }) {
            return true;
        }
        match call.tool.as_str() {
            "WebFetch" => content
                .strip_prefix("domain:")
                .zip(call.host())
                .is_some_and(|(domain, host)| wildcard::matches(&domain.to_lowercase(), &host)),
            "Agent" | "WebSearch" => content == call.subject(),
            "PowerShell" => matches_powershell(self.behavior, content, call.subject()),
            _ => false,
        }
    }
}

/// Letter case does not count. With no parser for PowerShell, an allow rule is taken to cover a single command only.
fn matches_powershell(behavior: Behavior, content: &str, command: &str) -> bool {
    let (content, command) = (content.to_lowercase(), command.to_lowercase());
    let pattern = wildcard::CommandPattern::of(&content);
    let mut pieces = command.split([';', '|', '&', '\n', '(', ')', '{', '}']).map(str::trim);
    match behavior {
        Behavior::Allow => content == command || (pieces.count() == 1 && pattern.matches(command.trim())),
        _ => pattern.matches(&command) || pieces.any(|piece| pattern.matches(piece)),
    }
}
