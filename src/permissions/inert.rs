//! Rules that Claude Code accepts and that match nothing, or not what their author meant.

use super::known::KNOWN;
use super::paths::{self, Start};
use super::rules::Rule;
use super::shell;
use super::syntax::{Behavior, PATH_TOOLS};
use super::wildcard::CommandPattern;
use crate::entry::Scope;
use crate::problem::Code;
use crate::site::Site;
use crate::wording::nearest;

/// A path that starts with one of these after a single slash was surely meant from the root.
const ROOT_FOLDERS: [&str; 11] = ["home", "Users", "root", "etc", "var", "usr", "opt", "mnt", "srv", "private", "tmp"];

pub struct Inert {
    pub code: Code,
    /// A clause.
    pub why: String,
    pub meant: Option<String>,
}

fn inert(why: impl Into<String>, meant: impl Into<Option<String>>) -> Option<Inert> {
    Some(Inert { code: Code::RuleInert, why: why.into(), meant: meant.into() })
}

pub fn diagnose(site: &Site, rule: &Rule) -> Option<Inert> {
    let (tool, content) = (rule.spec.tool.as_str(), rule.spec.content.as_deref());
    let spelt = |tool: &str, content: Option<&str>| {
        content.map_or_else(|| tool.to_owned(), |content| format!("{tool}({content})"))
    };
    let is_padded = |content: &str| {
        content != content.trim() && (tool != "Bash" || matches!(CommandPattern::of(content), CommandPattern::Exact(_)))
    };
    if tool != tool.trim() || content.is_some_and(is_padded) {
        return inert("a stray space counts as part of it", spelt(tool.trim(), content.map(str::trim)));
    }
    if tool.starts_with("mcp__") || tool.contains('*') {
        return None;
    }
    if KNOWN.retired_tools.contains(&tool) {
        return Some(Inert {
            code: Code::RuleUnused,
            why: format!("Claude Code no longer has a tool `{tool}`"),
            meant: None,
        });
    }
    if !KNOWN.tools.contains(&tool) {
        let near = nearest(tool, KNOWN.tools.iter().copied()).or_else(|| KNOWN.tool_guesses.get(tool).copied());
        return match near {
            Some(near) => inert(format!("there is no tool `{tool}`"), spelt(near, content)),
            None if !tool.chars().all(char::is_alphanumeric) => inert("it does not start with a tool's name", None),
            None => {
                Some(Inert { code: Code::CannotTell, why: format!("Precedent knows no tool `{tool}`"), meant: None })
            }
        };
    }
    let content = content?;
    match tool {
        "Read" | "Edit" => path(site, rule, content),
        _ if PATH_TOOLS.contains(&tool) => {
            let governing = if matches!(tool, "Glob" | "Grep") { "Read" } else { "Edit" };
            inert(
                format!("paths count only in `Read` and `Edit` rules, and `{governing}` governs `{tool}`"),
                spelt(governing, Some(content)),
            )
        }
        "Bash" => command(content, rule.behavior),
        "Skill" if rule.behavior == Behavior::Ask && !content.starts_with("args:") => {
            inert("a skill's name counts only in allow and deny rules", None)
        }
        "Skill"
            if content.ends_with('*')
                && !content.ends_with(":*")
                && !content.ends_with(" *")
                && !content.starts_with("args:") =>
        {
            inert(
                "the start of a skill's name is followed by `:*`",
                format!("Skill({}:*)", content.trim_end_matches('*')),
            )
        }
        "WebFetch" => {
            let (host, _) =
                content.strip_prefix("domain:")?.split_once([':', '/']).filter(|(host, _)| !host.starts_with('['))?;
            inert("a domain is compared with the host alone, without port or path", format!("WebFetch(domain:{host})"))
        }
        _ => None,
    }
}

fn path(site: &Site, rule: &Rule, content: &str) -> Option<Inert> {
    let with = |content: String| format!("{}({content})", rule.spec.tool);
    if let Some(rest) = ["$HOME/", "${HOME}/"].iter().find_map(|home| content.strip_prefix(home)) {
        return inert("variables are not expanded", with(format!("~/{rest}")));
    }
    if ["$CLAUDE_PROJECT_DIR", "${", "$PWD", "%USERPROFILE%"].iter().any(|variable| content.starts_with(variable)) {
        return inert("variables are not expanded", None);
    }
    if content.starts_with("../") {
        return inert("a relative path cannot leave the launch folder", None);
    }
    if content
        .split_once('{')
        .is_some_and(|(_, rest)| rest.split_once('}').is_some_and(|(choices, _)| choices.contains(',')))
    {
        return inert("`{a,b}` is not expanded, so each choice needs a rule of its own", None);
    }
    let (Start::Anchor, pattern) = paths::split(content) else { return None };
    let Some(anchor) = &rule.anchor else {
        return inert(
            "in inline settings, a path with one leading slash starts in a temporary folder",
            with(format!(".{content}")),
        );
    };
    let mut names = pattern[1..].split('/');
    let (top, next) = (names.next()?, names.next());
    if top.contains(['*', '?', '[']) || site.machine.exists(&anchor.join(top)) {
        return None;
    }
    let starts = match rule.scope {
        Scope::Managed => "one leading slash starts at each launch's own folder".to_owned(),
        _ => format!("one leading slash starts at `{}`, which has no `{top}`", site.label(anchor)),
    };
    // A project may yet get a `tmp` or a `var` of its own, so those count only with more of the path.
    let is_ambiguous = matches!(top, "tmp" | "var" | "private")
        && next.is_none_or(|next| next.contains('*'))
        && (rule.scope.is_in_repository() || (top == "private" && rule.scope == Scope::Managed));
    if (ROOT_FOLDERS.contains(&top) && !is_ambiguous) || site.cwd.join(pattern).is_within(&site.cwd) {
        inert(format!("{starts}; a path from the root needs two"), with(format!("/{content}")))
    } else if !anchor.is_same(&site.cwd) && site.machine.exists(&site.cwd.join(top)) {
        inert(starts, with(format!(".{content}")))
    } else {
        None
    }
}

fn command(content: &str, behavior: Behavior) -> Option<Inert> {
    if let Some(meant) = content.strip_prefix("command:").filter(|rest| *rest != "*" && behavior != Behavior::Allow) {
        return inert("the command is written without `command:`", format!("Bash({meant})"));
    }
    let (CommandPattern::Words(text) | CommandPattern::Wild(text)) = CommandPattern::of(content) else { return None };
    let script = text.contains(['|', ';', '&']).then(|| shell::parse(text))?;
    if script.limit.is_some() || script.parts.len() < 2 {
        return None;
    }
    if behavior == Behavior::Allow || !(script.has_pipe || text.starts_with('*')) {
        return inert("commands are split at `|`, `;` and `&&` before a rule with a wildcard is tried", None);
    }
    // A deny or ask rule is tried on the whole pipeline, written with a space on each side of a pipe.
    let stages: Vec<_> = text.split('|').collect();
    let is_cramped = |pair: &[&str]| !pair[0].ends_with([' ', '*']) || !pair[1].starts_with([' ', '*']);
    let spaced = content.split('|').map(str::trim).collect::<Vec<_>>().join(" | ");
    inert("a pipeline is compared with a space on each side of its `|`", format!("Bash({spaced})"))
        .filter(|_| !text.contains("||") && stages.windows(2).any(is_cramped))
}
