//! The tools and skills that come from MCP servers, plugins and skill files.

use super::finding::{Decision, Finding, first};
use super::judge::Judge;
use super::known::KNOWN;
use super::rules::Rule;
use super::syntax::{Behavior, Spec};
use crate::entry::Verdict;

/// Asked only for a call that needs it, since finding skills and servers takes time.
pub trait Extensions: Sync {
    /// Every server that a file or flag defines, by name, whether it loads or not.
    fn server_verdicts(&self) -> Vec<(&str, &Verdict)>;

    /// The skill or command that a file defines under this name.
    fn skill(&self, name: &str) -> Option<Skill<'_>>;
}

pub struct Skill<'a> {
    /// Its folder's name, and the name in its fields.
    pub names: [&'a str; 2],
    /// The model may call it.
    pub is_callable: bool,
    /// The field by which it changes what may run.
    pub weighty_field: Option<&'static str>,
    /// The rules in its `allowed-tools`.
    pub grants: Vec<&'a str>,
}

/// Whether `tool` starts with the server's name, in which all but letters, digits and `-` becomes `_`.
fn serves(server: &str, tool: &str) -> bool {
    let name = server.replace(|character: char| !character.is_ascii_alphanumeric() && character != '-', "_");
    tool.starts_with(&format!("mcp__{name}__"))
}

/// A name, or the start of one before `:*` or ` *`.
pub fn names_skill(content: &str, name: &str) -> bool {
    let content = content.trim_start_matches('/');
    let start = content.strip_suffix(":*").or_else(|| content.strip_suffix(" *"));
    start.map_or(content == name, |start| name.starts_with(start))
}

impl<'a> Judge<'a> {
    /// The definitions of the server that has `tool`. `None` if no file would define it.
    fn servers_of(&self, tool: &str) -> Option<Vec<(&'a str, &'a Verdict)>> {
        let rest = tool.strip_prefix("mcp__")?;
        if KNOWN.servers_without_a_file.iter().any(|start| rest.starts_with(start)) {
            return None;
        }
        Some(self.extensions.server_verdicts().into_iter().filter(|(name, _)| serves(name, tool)).collect())
    }

    /// Why the server that has `tool` is defined and does not load, in sentences.
    pub(super) fn bar_on_its_server(&self, tool: &str) -> Option<String> {
        let servers = self.servers_of(tool).filter(|servers| !servers.iter().any(|(_, verdict)| verdict.acts()))?;
        let (name, verdict) = servers.first()?;
        Some(format!("The MCP server `{name}` does not load. {}", verdict.reason))
    }

    /// A sentence if nothing defines the server that `tool` needs. Its rules are still judged, as they may be meant for
    /// other machines.
    pub fn want_of_a_server(&self, tool: &str) -> Option<&'static str> {
        if matches!(tool, "ListMcpResourcesTool" | "ReadMcpResourceTool") {
            let has_none = !self.extensions.server_verdicts().iter().any(|(_, verdict)| verdict.acts());
            return has_none.then_some("This launch loads no MCP server, so the call would fail.");
        }
        self.servers_of(tool)?
            .is_empty()
            .then_some("No MCP server of this launch has that name, so the call would fail.")
    }

    pub fn skill(&self, typed: &str) -> Option<Skill<'a>> {
        self.extensions.skill(typed.trim().trim_start_matches('/'))
    }

    pub(super) fn skill_call(&self, text: &str, mut matched: Vec<&'a Rule>) -> Finding<'a> {
        let (name, skill) = (text.trim().trim_start_matches('/'), self.skill(text));
        let [folder_name, own_name] = skill.as_ref().map_or([name; 2], |skill| skill.names);
        let by_name = self.permissions.listed().filter(|rule| rule.spec.tool == "Skill").filter(|rule| {
            let names: &[&str] = match rule.behavior {
                Behavior::Deny => &[folder_name, own_name],
                Behavior::Ask => &[],
                Behavior::Allow => &[folder_name, name],
            };
            rule.spec.content.as_deref().is_some_and(|content| names.iter().any(|name| names_skill(content, name)))
        });
        matched.extend(by_name);
        let allowed = || first(&matched, Behavior::Allow).map(|rule| Finding::by_rule(text, rule));
        let unruled = || match skill.as_ref().map(|skill| skill.weighty_field) {
            Some(Some(field)) => {
                let reason = format!("No rule allows it, and a skill with `{field}` needs one.");
                Finding::unallowed(text, reason, Spec::written("Skill", name))
            }
            Some(None) => Finding::new(text, Decision::Allow, "A skill that changes no tools or hooks needs no rule."),
            None => {
                let reason = "No rule matches, and no file defines this skill. One that is built in may ask or not.";
                Finding::new(text, Decision::Unknown, reason)
            }
        };
        let finding = self.restriction(text, &matched).or_else(allowed).unwrap_or_else(unruled);
        Finding { matched, ..finding }
    }
}
