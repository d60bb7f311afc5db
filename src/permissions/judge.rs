//! Decides one tool call.

use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::known::KNOWN;
use super::mode::{Mode, has_a_model_judge};
use super::rules::Rule;
use super::syntax::{Behavior, quoted_rule};
use super::tools::ToolLimits;
use super::{Access, Permissions, paths, wildcard};
use crate::json::printed;
use crate::path::AbsPath;
use crate::settings::Settings;

/// From the mildest; the gravest part decides a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Decision {
    Allow,
    Unknown,
    Ask,
    Deny,
}

impl Decision {
    pub fn name(self) -> &'static str {
        ["allow", "unknown", "ask", "deny"][self as usize]
    }
}

impl From<Behavior> for Decision {
    fn from(behavior: Behavior) -> Self {
        match behavior {
            Behavior::Deny => Self::Deny,
            Behavior::Ask => Self::Ask,
            Behavior::Allow => Self::Allow,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Call {
    pub tool: String,
    pub input: Value,
}

impl Call {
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
        Self { tool: tool.to_owned(), input: whole.unwrap_or_else(|| json!({Self::main_member(tool): typed})) }
    }

    pub fn subject(&self) -> &str {
        self.input[Self::main_member(&self.tool)].as_str().unwrap_or_default()
    }

    /// The file or folder that it opens. An absolute `Glob` pattern names its own folder.
    fn searched(&self) -> &str {
        let pattern = self.input["pattern"].as_str().filter(|pattern| self.tool == "Glob" && pattern.starts_with('/'));
        pattern.and_then(|pattern| pattern.split(['*', '?', '[', '{']).next()).unwrap_or_else(|| self.subject())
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

/// The answer for a call, or for one part of a command.
#[derive(Clone, Debug)]
pub struct Finding<'a> {
    pub text: String,
    pub decision: Decision,
    /// One sentence.
    pub reason: String,
    /// The rule that decides.
    pub rule: Option<&'a Rule>,
    /// Every rule that matches, the deciding one included.
    pub matched: Vec<&'a Rule>,
    /// It asks only because nothing allows it; this rule would.
    pub wanted_rule: Option<String>,
}

impl<'a> Finding<'a> {
    pub(super) fn new(text: &str, decision: Decision, reason: impl Into<String>) -> Self {
        Self {
            text: text.to_owned(),
            decision,
            reason: reason.into(),
            rule: None,
            matched: Vec::new(),
            wanted_rule: None,
        }
    }

    pub(super) fn by_rule(text: &str, rule: &'a Rule) -> Self {
        let reason = format!("The {} rule {} matches.", rule.behavior.name(), quoted_rule(&rule.text));
        Self { rule: Some(rule), ..Self::new(text, rule.behavior.into(), reason) }
    }

    pub(super) fn unallowed(text: &str, reason: impl Into<String>, wanted_rule: String) -> Self {
        Self { wanted_rule: Some(wanted_rule), ..Self::new(text, Decision::Ask, reason) }
    }
}

pub(super) fn first<'a>(rules: &[&'a Rule], behavior: Behavior) -> Option<&'a Rule> {
    rules.iter().copied().find(|rule| rule.behavior == behavior)
}

pub struct Judge<'a> {
    pub settings: &'a Settings,
    pub permissions: &'a Permissions,
    /// Auto memory is writable although it is outside.
    pub memory_folder: Option<AbsPath>,
    pub main_agent_tools: ToolLimits,
}

pub(super) fn names_tool(rule: &Rule, tool: &str) -> bool {
    let name = &rule.spec.tool;
    let is_its_server =
        || name.starts_with("mcp__") && tool.strip_prefix(name.as_str()).is_some_and(|rest| rest.starts_with("__"));
    name == tool || is_its_server() || (name.contains('*') && wildcard::matches(name, tool))
}

impl<'a> Judge<'a> {
    /// One finding for each part of a command; one in all for any other call.
    pub fn decide(&self, call: &Call) -> Vec<Finding<'a>> {
        let general: Vec<_> = self
            .permissions
            .listed()
            .filter(|rule| names_tool(rule, &call.tool) && matches_generally(rule, call))
            .collect();
        let text = call.subject();
        if let Some(why) = self.absence_of(&call.tool) {
            return vec![Finding::new(text, Decision::Deny, why)];
        }
        let findings = match call.access() {
            _ if call.tool == "Bash" => self.command(text, &general),
            Some(access) => vec![self.file_call(call.searched(), access, general)],
            None => vec![self.other_call(call, general)],
        };
        findings.into_iter().map(|finding| self.in_mode(call, finding)).collect()
    }

    pub(super) fn mode(&self) -> Mode {
        self.permissions.mode
    }

    /// `auto` asks its model only about what `acceptEdits` would not allow.
    pub(super) fn accepts_edits(&self) -> bool {
        matches!(self.mode(), Mode::AcceptEdits | Mode::Auto)
    }

    /// What the mode makes of a question.
    fn in_mode(&self, call: &Call, finding: Finding<'a>) -> Finding<'a> {
        let settings = self.settings;
        let never_asks = self.mode() == Mode::DontAsk
            || settings.is_on("permissions.denyInsteadOfPrompting")
            || settings.site.flags().last("--permission-prompts") == Some("none");
        let is_planned_write = self.mode() == Mode::Plan
            && call.access() == Some(Access::Write)
            && paths::protected_name(&settings.site.expand(call.subject())).is_none();
        let goes_to_a_model = finding.rule.is_none() && !is_planned_write && has_a_model_judge(settings, self.mode());
        let (decision, consequence) = match finding.decision {
            Decision::Ask if goes_to_a_model && call.access() == Some(Access::Read) => {
                (Decision::Allow, format!("In `{}` mode a read passes anyway.", self.mode().name()))
            }
            Decision::Ask if goes_to_a_model => {
                (Decision::Unknown, format!("In `{}` mode a model then decides.", self.mode().name()))
            }
            Decision::Ask if never_asks => {
                (Decision::Deny, "This launch denies whatever it would have to ask about.".to_owned())
            }
            _ => return finding,
        };
        Finding { decision, reason: format!("{} {consequence}", finding.reason), ..finding }
    }

    /// The path rules of one kind that match `path` or, if it is a link, its target; for allow rules, both.
    fn path_rules(&self, tool: &str, behavior: Behavior, path: &AbsPath) -> Vec<&'a Rule> {
        let is_wanted =
            |rule: &&Rule| rule.behavior == behavior && rule.spec.tool == tool && rule.spec.content.is_some();
        let rules: Vec<_> = self.permissions.listed().filter(is_wanted).collect();
        let site = &self.settings.site;
        let matching = |path| paths::matching(site, &self.permissions.directories, &rules, path);
        let real = if rules.is_empty() { path.clone() } else { site.machine.real_path(path) };
        let (named, target) = (matching(path), (real != *path).then(|| matching(&real)));
        match target {
            Some(target) if behavior == Behavior::Allow && (named.is_empty() || target.is_empty()) => Vec::new(),
            Some(target) if named.is_empty() => target,
            _ => named,
        }
    }

    /// Every path rule that has a say in this access, strongest first.
    pub(super) fn rules_on(&self, access: Access, path: &AbsPath) -> Vec<&'a Rule> {
        use Behavior::{Allow, Ask, Deny};
        let kinds = match access {
            Access::Read => [("Read", Deny), ("Read", Ask), ("Read", Allow), ("Edit", Allow)],
            Access::Write => [("Edit", Deny), ("Read", Deny), ("Edit", Ask), ("Edit", Allow)],
        };
        kinds.into_iter().flat_map(|(tool, behavior)| self.path_rules(tool, behavior, path)).collect()
    }

    /// The deny rule that keeps an instruction file from being sent. A bare `Read` counts from files, not from flags.
    pub fn read_denial(&self, path: &AbsPath) -> Option<&'a Rule> {
        let bare = self.bare_read_denials().find(|rule| rule.origin.is_some());
        bare.or_else(|| self.path_rules("Read", Behavior::Deny, path).first().copied())
    }

    fn bare_read_denials(&self) -> impl Iterator<Item = &'a Rule> + use<'a> {
        self.permissions
            .listed()
            .filter(|rule| rule.behavior == Behavior::Deny && rule.spec.tool == "Read" && rule.spec.content.is_none())
    }

    pub(super) fn is_inside(&self, path: &AbsPath) -> bool {
        let site = &self.settings.site;
        let folders = || std::iter::once(&site.cwd).chain(&self.permissions.directories);
        let is_inside = |path: &AbsPath| {
            folders().any(|folder| path.is_within(folder) || path.is_within(&site.machine.real_path(folder)))
        };
        is_inside(path) && is_inside(&site.machine.real_path(path))
    }

    /// The setting that shuts this access out, wherever a rule would let it go.
    pub(super) fn block_on(&self, access: Access, path: &AbsPath) -> Option<String> {
        let key = match access {
            Access::Read => "permissions.blockReadsOutsideWorkingDirectories",
            Access::Write => "permissions.blockWritesOutsideWorkingDirectories",
        };
        let by_key = || self.settings.key_claim(key).filter(|claim| claim.value == true);
        let claim = self.settings.flag_claim("--restricted").or_else(by_key).filter(|_| !self.is_inside(path))?;
        Some(format!("It is outside the working directories, which {} shuts off.", claim.phrase))
    }

    /// The rule that would allow exactly this access.
    pub(super) fn rule_for(&self, access: Access, path: &AbsPath) -> String {
        let site = &self.settings.site;
        let content = match (path.below(&site.cwd), path.below(&site.machine.home)) {
            (Some(inside), _) => format!("./{inside}"),
            (_, Some(inside)) => format!("~/{inside}"),
            _ => format!("/{}", paths::from_root(path)),
        };
        format!("{}({content})", if access == Access::Read { "Read" } else { "Edit" })
    }

    fn is_in_memory(&self, path: &AbsPath) -> bool {
        self.memory_folder.as_ref().is_some_and(|folder| path.is_within(folder))
    }

    fn is_in_transcripts(&self, path: &AbsPath) -> bool {
        let name = self.settings.site.cwd.as_str().replace(|character: char| !character.is_ascii_alphanumeric(), "-");
        path.is_within(&self.settings.config_folder.child("projects").child(&name))
    }

    /// An access that no deny or ask rule stops, outside `bypassPermissions`.
    pub(super) fn unrestricted(&self, text: &str, access: Access, path: &AbsPath, matched: &[&'a Rule]) -> Finding<'a> {
        let real = self.settings.site.machine.real_path(path);
        let protected =
            paths::protected_name(path).or_else(|| paths::protected_name(&real)).filter(|_| access == Access::Write);
        let is_inside = self.is_inside(path);
        if self.is_in_memory(path) {
            Finding::new(text, Decision::Allow, "It is in this project's auto memory.")
        } else if access == Access::Read && self.is_in_transcripts(path) {
            Finding::new(text, Decision::Allow, "It is among this project's own transcripts.")
        } else if let Some(name) = protected {
            Finding::new(text, Decision::Ask, format!("`{name}` is protected, so a write asks whatever allows it."))
        } else if let Some(rule) = first(matched, Behavior::Allow) {
            Finding::by_rule(text, rule)
        } else if is_inside && access == Access::Read {
            Finding::new(text, Decision::Allow, "A read inside the working directories needs no rule.")
        } else if is_inside && self.accepts_edits() {
            Finding::new(
                text,
                Decision::Allow,
                format!("`{}` allows writes inside the working directories.", self.mode().name()),
            )
        } else {
            let label = self.settings.site.label(path);
            let why = if is_inside {
                format!("No rule allows writing `{label}`.")
            } else {
                format!("`{label}` is outside the working directories, and no rule allows it.")
            };
            Finding::unallowed(text, why, self.rule_for(access, path))
        }
    }

    /// The deny or ask rule among `matched`, or else what `bypassPermissions` says.
    pub(super) fn restriction(&self, text: &str, matched: &[&'a Rule]) -> Option<Finding<'a>> {
        let by_rule = first(matched, Behavior::Deny)
            .or_else(|| first(matched, Behavior::Ask))
            .map(|rule| Finding::by_rule(text, rule));
        let bypassed =
            || Finding::new(text, Decision::Allow, "`bypassPermissions` allows whatever no deny or ask rule stops.");
        by_rule.or_else(|| (self.mode() == Mode::BypassPermissions).then(bypassed))
    }

    fn file_call(&self, text: &str, access: Access, mut matched: Vec<&'a Rule>) -> Finding<'a> {
        let path = self.settings.site.expand(text);
        matched.extend(self.bare_read_denials().filter(|rule| access == Access::Write && rule.origin.is_some()));
        matched.extend(self.rules_on(access, &path));
        let blocked = self.block_on(access, &path).filter(|_| first(&matched, Behavior::Deny).is_none());
        let finding =
            blocked.map(|why| Finding::new(text, Decision::Deny, why)).or_else(|| self.restriction(text, &matched));
        let is_planned = access == Access::Write && self.mode() == Mode::Plan && !self.is_in_memory(&path);
        let finding = finding
            .or_else(|| {
                is_planned.then(|| Finding::new(text, Decision::Ask, "In `plan` mode a file tool's write asks."))
            })
            .unwrap_or_else(|| self.unrestricted(text, access, &path, &matched));
        Finding { matched, ..finding }
    }

    fn other_call(&self, call: &Call, matched: Vec<&'a Rule>) -> Finding<'a> {
        let (tool, text) = (call.tool.as_str(), call.subject());
        let allowed = || first(&matched, Behavior::Allow).map(|rule| Finding::by_rule(text, rule));
        let finding = self.restriction(text, &matched).or_else(allowed).unwrap_or_else(|| match tool {
            _ if KNOWN.tools_of_some_models.contains(&tool) => Finding::new(
                text,
                Decision::Unknown,
                format!("`{tool}` needs no permission, but only some models and launches have it."),
            ),
            "AskUserQuestion" => Finding::new(text, Decision::Ask, "Asking is what this tool does."),
            _ if KNOWN.tools_that_never_ask.contains(&tool) => {
                Finding::new(text, Decision::Allow, format!("`{tool}` needs no permission."))
            }
            "WebFetch" => {
                let host = call.host().unwrap_or_default();
                let finding =
                    Finding::unallowed(text, format!("No rule allows `{host}`."), format!("WebFetch(domain:{host})"));
                let is_nobodys = !host.contains(char::is_alphabetic)
                    || host == "localhost"
                    || host.split('.').any(|label| label == "example");
                let reason = format!(
                    "{} It asks unless the host is on Claude Code's own list of documentation sites.",
                    finding.reason
                );
                if is_nobodys { finding } else { Finding { decision: Decision::Unknown, reason, ..finding } }
            }
            _ if tool == "WebSearch" || tool.starts_with("mcp__") => {
                Finding::unallowed(text, format!("No rule allows `{tool}`."), tool.to_owned())
            }
            _ => Finding::new(
                text,
                Decision::Unknown,
                format!("No rule matches, and Precedent does not know whether `{tool}` asks."),
            ),
        });
        Finding { matched, ..finding }
    }
}

/// A bare rule, a rule on an input member, or a rule of a tool whose content is a plain name.
pub(super) fn matches_generally(rule: &Rule, call: &Call) -> bool {
    let Some(content) = rule.spec.content.as_deref() else { return true };
    let by_member = content
        .split_once(':')
        .filter(|(name, _)| rule.behavior != Behavior::Allow && *name != Call::main_member(&call.tool));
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
        "Skill" | "PowerShell" => wildcard::CommandPattern::of(content).matches(call.subject()),
        _ => false,
    }
}
