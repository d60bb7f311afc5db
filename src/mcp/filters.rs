//! What keeps a well-formed server from loading.

use super::Server;
use super::sources::managed_file;
use crate::entry::{Scope, Source, Verdict};
use crate::json::Node;
use crate::permissions::matches_wildcard;
use crate::settings::{Settings, Trust};

/// The item that names the server in a list of any settings file, or of the project's entry in `~/.claude.json`.
fn naming<'a>(settings: &'a Settings, key: &'a str, name: &str, counts: impl Fn(Scope) -> bool) -> Option<&'a Node> {
    let in_files = settings.each(key).filter(|(file, _)| counts(file.scope)).map(|(_, list)| list);
    let lists = in_files.chain(settings.global.project_member(key).filter(|_| counts(Scope::Local)));
    lists.flat_map(Node::items).find(|item| item.as_str() == Some(name))
}

/// A server that is turned away here lets a weaker one of its name through.
pub fn before_ranking(settings: &Settings, server: &Server) -> Option<Verdict> {
    let site = &settings.site;

    if let Some(claim) = settings.safe_mode() {
        return Some(claim.switched_off());
    }
    let minimal = || settings.flag_claim("--strict-mcp-config").or_else(|| settings.minimal_mode());
    if server.source == Source::Managed {
        return minimal().filter(|_| server.reported_scope != "enterprise").map(|claim| claim.switched_off());
    }
    if site.machine.exists(&managed_file(site)) {
        return Some(Verdict::ignored(
            "managed lock",
            format!("`{}` is the only source of servers.", site.label(&managed_file(site))),
        ));
    }
    if server.reported_scope == "agent" {
        return None;
    }
    if server.source == Source::Flag {
        return unlisted(settings, server);
    }
    if let Some(claim) = minimal() {
        return Some(claim.switched_off());
    }
    let scope = server.source.scope()?;
    let refused = || {
        let place = settings.place(naming(settings, "disabledMcpjsonServers", &server.name, |_| true)?.origin);
        Some(Verdict::ignored("disabled", format!("`disabledMcpjsonServers` at `{place}` names it.")))
    };
    let in_project = || refused().or_else(|| unapproved(settings, &server.name));
    site.flags()
        .exclusion(scope)
        .or_else(|| settings.plugin_only_lock("mcp"))
        .or_else(|| (scope == Scope::Project).then(in_project)?)
}

/// With `-p` nobody is asked, and the server loads.
fn unapproved(settings: &Settings, name: &str) -> Option<Verdict> {
    const ALL: &str = "enableAllProjectMcpServers";
    let counts = |scope: Scope| !scope.is_in_repository() || settings.trust == Trust::Trusted;
    let in_files = settings.each(ALL).rev().find(|(file, _)| counts(file.scope)).map(|(_, node)| node);
    let all_approved = in_files
        .or_else(|| settings.global.project_member(ALL).filter(|_| counts(Scope::Local)))
        .and_then(Node::as_bool)
        == Some(true);
    (settings.site.launch.is_terminal()
        && !all_approved
        && naming(settings, "enabledMcpjsonServers", name, counts).is_none())
    .then(|| {
        Verdict::ignored(
            "needs approval",
            "A terminal launch asks before it starts a server from `.mcp.json`; a `-p` launch does not.",
        )
    })
}

/// `${NAME}` and `${NAME:-default}` filled in. A variable that is not set stays as it is.
fn expanded(settings: &Settings, text: &str) -> String {
    let mut pieces = text.split("${");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |done, piece| {
        let filled = piece.split_once('}').and_then(|(inside, rest)| {
            let (name, default) = inside.split_once(":-").map_or((inside, None), |(name, text)| (name, Some(text)));
            Some([settings.environment.get(name).map(|variable| variable.value.as_str()).or(default)?, rest].concat())
        });
        done + &filled.unwrap_or_else(|| ["${", piece].concat())
    })
}

/// Letter case counts only in the path, and a pattern with no path covers every path.
fn matches_url(pattern: &str, url: &str) -> bool {
    fn split(url: &str) -> (String, &str) {
        let host = url.find("://").map_or(0, |end| end + "://".len());
        let (origin, path) = url.split_at(url[host..].find('/').map_or(url.len(), |start| host + start));
        (origin.to_lowercase(), path)
    }
    let ((origin_pattern, path_pattern), (origin, path)) = (split(pattern), split(url));
    matches_wildcard(&origin_pattern, &origin)
        && (path_pattern.is_empty() || matches_wildcard(path_pattern, if path.is_empty() { "/" } else { path }))
}

fn describes(settings: &Settings, entry: &Node, server: &Server) -> bool {
    let expand = |text| expanded(settings, text);
    let starts = |command: &Node| {
        command.strings().map(|word| expanded(settings, word)).eq(server.command().into_iter().map(expand))
    };
    entry.text("serverName") == Some(&server.name)
        || entry.get("serverCommand").is_some_and(starts)
        || entry
            .text("serverUrl")
            .zip(server.config.text("url"))
            .is_some_and(|(pattern, url)| matches_url(pattern, &expand(url)))
}

pub fn after_ranking(settings: &Settings, server: &Server) -> Option<Verdict> {
    let toggled = settings
        .global
        .project_member("disabledMcpServers")
        .and_then(|list| list.items().iter().find(|item| item.as_str() == Some(&server.name)));
    if let Some(item) = toggled {
        return Some(Verdict::ignored(
            "disabled",
            format!("It is switched off for this project, at `{}`.", settings.place(item.origin)),
        ));
    }
    unlisted(settings, server)
}

/// What the denylists and allowlists have against a server.
fn unlisted(settings: &Settings, server: &Server) -> Option<Verdict> {
    let is_managed = server.source == Source::Managed;
    let denylists = settings.each("deniedMcpServers").filter(|(file, _)| !is_managed || !file.scope.is_in_repository());
    if let Some(entry) = denylists.flat_map(|(_, list)| list.items()).find(|entry| describes(settings, entry, server)) {
        return Some(Verdict::ignored(
            "denied",
            format!("`deniedMcpServers` at `{}` blocks it.", settings.place(entry.origin)),
        ));
    }
    let only_managed = settings.is_on("allowManagedMcpServersOnly");
    let allowlists: Vec<_> = settings
        .each("allowedMcpServers")
        .filter(|(file, _)| !only_managed || file.scope == Scope::Managed)
        .map(|(_, list)| list)
        .collect();
    let place = settings.place(allowlists.last().filter(|_| !is_managed)?.origin);
    let entries = || allowlists.iter().flat_map(|list| list.items());
    // Once the list has an entry of a server's own kind, a name no longer admits it.
    let own_kind = if server.config.get("command").is_some() { "serverCommand" } else { "serverUrl" };
    let needs_own_kind = entries().any(|entry| entry.get(own_kind).is_some());
    let is_admitted =
        entries().any(|entry| describes(settings, entry, server) && (!needs_own_kind || entry.get(own_kind).is_some()));
    let how = if needs_own_kind { format!(" by `{own_kind}`") } else { String::new() };
    (!is_admitted)
        .then(|| Verdict::ignored("not allowed", format!("`allowedMcpServers` at `{place}` does not list it{how}.")))
}
