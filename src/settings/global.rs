//! `~/.claude.json`: no layer of settings, but the home of trust, approvals and MCP servers. It is never written.

use std::ops::Range;

use serde::Serialize;
use serde_json::value::RawValue;
use ts_rs::TS;

use super::discover::shell_config_folder;
use crate::collections::IndexMap;
use crate::json::{self, FileId, Node};
use crate::machine::ReadError;
use crate::path::AbsPath;
use crate::site::Site;

/// Precedent's own limit.
const MAX_GLOBAL_BYTES: u64 = 64 << 20;
const GLOBAL_FILE: FileId = FileId::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Trust {
    Trusted,
    /// Outside any repository, below a trusted folder: a terminal can start without accepting.
    ParentTrusted,
    Untrusted,
}

#[derive(Clone, Debug)]
pub enum GlobalDamage {
    Unreadable(ReadError),
    Syntax(json::SyntaxError),
}

/// The file can be large, so only the parts that are asked for become nodes.
pub struct GlobalConfig {
    pub path: AbsPath,
    pub damage: Option<GlobalDamage>,
    text: String,
    members: IndexMap<String, Range<usize>>,
    projects: IndexMap<String, Range<usize>>,
    /// This project's entry.
    pub project: Option<Node>,
}

fn member_spans(text: &str, within: Range<usize>) -> Option<IndexMap<String, Range<usize>>> {
    let members: IndexMap<String, &RawValue> = serde_json::from_str(&text[within]).ok()?;
    let span = |raw: &RawValue| {
        let start = raw.get().as_ptr().addr() - text.as_ptr().addr();
        start..start + raw.get().len()
    };
    Some(members.into_iter().map(|(name, raw)| (name, span(raw))).collect())
}

impl GlobalConfig {
    pub fn load(site: &Site) -> Self {
        let path = shell_config_folder(site).unwrap_or_else(|| site.machine.home.clone()).child(".claude.json");
        let (text, mut damage) = match site.machine.read_text(&path, MAX_GLOBAL_BYTES) {
            Ok(text) => (text, None),
            Err(ReadError::Missing) => (String::new(), None),
            Err(error) => (String::new(), Some(GlobalDamage::Unreadable(error))),
        };
        let members = member_spans(&text, 0..text.len()).unwrap_or_else(|| {
            damage = damage.take().or_else(|| json::parse(&text, GLOBAL_FILE).err().map(GlobalDamage::Syntax));
            IndexMap::default()
        });
        let projects = members.get("projects").and_then(|span| member_spans(&text, span.clone())).unwrap_or_default();
        let mut global = Self { path, damage, text, members, projects, project: None };
        global.project = global.project_entry(site.project_root());
        global
    }

    fn node(&self, span: &Range<usize>) -> Option<Node> {
        Some(json::parse_part(&self.text, span.clone(), GLOBAL_FILE).ok()?.root)
    }

    pub fn member(&self, name: &str) -> Option<Node> {
        self.node(self.members.get(name)?)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.members.keys().map(String::as_str)
    }

    fn project_entry(&self, folder: &AbsPath) -> Option<Node> {
        self.node(self.projects.get(folder.as_str()).or_else(|| self.projects.get(&folder.native()))?)
    }

    /// Every folder in which Claude Code has been launched.
    pub fn known_projects(&self) -> impl Iterator<Item = AbsPath> {
        self.projects.keys().filter_map(|folder| AbsPath::parse(folder))
    }

    pub fn project_member(&self, name: &str) -> Option<&Node> {
        self.project.as_ref()?.get(name)
    }

    pub fn trust(&self, site: &Site) -> Trust {
        let accepted = |entry: &Node| entry.get("hasTrustDialogAccepted").and_then(Node::as_bool) == Some(true);
        let is_trusted = |folder: AbsPath| self.project_entry(&folder).as_ref().is_some_and(accepted);
        if site.launch.assume_trust || self.project.as_ref().is_some_and(accepted) {
            Trust::Trusted
        } else if site.repository.is_none() && site.cwd.ancestors().skip(1).any(is_trusted) {
            Trust::ParentTrusted
        } else {
            Trust::Untrusted
        }
    }
}
