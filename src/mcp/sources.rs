//! Where MCP servers are defined, strongest first.

use std::sync::LazyLock;

use super::Server;
use crate::catalog::Shape;
use crate::change::Change;
use crate::collections::IndexSet;
use crate::definitions::Definition;
use crate::entry::{Place, Source, Status, Verdict};
use crate::hooks::plugin_fault;
use crate::json::splice::{self, Edit};
use crate::json::{self, Key, Node, Origin};
use crate::machine::ReadError;
use crate::path::AbsPath;
use crate::plugins::Plugin;
use crate::problem::{Code, Problem};
use crate::settings::{MAX_SETTINGS_BYTES, Settings, check_value, refusal};
use crate::site::Site;

pub const WRAPPER: &str = "mcpServers";
const RESERVED_NAMES: [&str; 3] = ["workspace", "claude-in-chrome", "computer-use"];

static SHAPE: LazyLock<Shape> = LazyLock::new(|| {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/mcp.json"))).expect("schemas/mcp.json fits its format")
});

pub fn managed_file(site: &Site) -> AbsPath {
    site.machine.managed_folder.child("managed-mcp.json")
}

pub fn servers_in(
    map: Option<&Node>,
    reported_scope: &'static str,
    source: Source,
    place: &dyn Fn(Origin) -> Place,
) -> Vec<Server> {
    let server = |(name, config): (&str, &Node)| {
        let fault = match (config.get("type"), config.get("url"), config.get("command")) {
            _ if source != Source::Plugin && RESERVED_NAMES.contains(&name) => {
                Some("Claude Code keeps this name for a server of its own.".to_owned())
            }
            (None, Some(_), None) => Some("It has a `url` and no `type`; add `\"type\": \"http\"`.".to_owned()),
            _ => check_value(&Key::of([name]), &config.to_value(), &SHAPE).err(),
        };
        let verdict =
            fault.map_or_else(|| Verdict::new(Status::Effective, "loads", ""), |why| Verdict::rejected("invalid", why));
        Server {
            name: name.to_owned(),
            reported_scope,
            source,
            config: config.clone(),
            place: place(config.origin),
            verdict,
        }
    };
    map.into_iter().flat_map(Node::members).map(server).collect()
}

/// The servers of a file like `.mcp.json`. One that gives none for a slip is a problem.
fn in_file(
    site: &Site,
    path: &AbsPath,
    reported_scope: &'static str,
    source: Source,
    problems: &mut Vec<Problem>,
) -> Vec<Server> {
    let gives_nothing = |code, line: Option<u32>, why: String| {
        Problem::new(code, site.place(path, line), format!("This file gives no MCP servers: {why}."))
    };
    let is_writable = source != Source::Managed;
    match site.machine.read_text(path, MAX_SETTINGS_BYTES).map(|text| (json::parse(&text, 0), text)) {
        Err(ReadError::Missing) => {}
        Err(error) => problems.push(gives_nothing(Code::UnreadableFile, None, error.to_string())),
        Ok((Err(error), text)) => {
            let repair = splice::repair(&text).filter(|_| is_writable).map(|_| Change::Repair { file: path.clone() });
            problems.push(
                gives_nothing(Code::SyntaxError, Some(error.line), format!("it has {error}"))
                    .fix("Repair the file", repair),
            );
        }
        Ok((Ok(document), _)) if document.root.get(WRAPPER).is_none() && !document.root.is_empty() => {
            let root = &document.root;
            let edits = match root.get("servers") {
                Some(_) => vec![Edit::Rename(Key::dotted("servers"), WRAPPER.to_owned())],
                None => root
                    .members()
                    .flat_map(|(name, node)| {
                        [Edit::Set(Key::of([WRAPPER, name]), node.to_value()), Edit::Remove(Key::of([name]))]
                    })
                    .collect(),
            };
            let is_mendable = is_writable
                && root.is_map()
                && (root.get("servers").is_some() || root.members().all(|(_, node)| node.is_map()));
            let wrap =
                is_mendable.then(|| Change::All(edits.into_iter().map(|edit| Change::edit(path, edit)).collect()));
            problems.push(
                gives_nothing(Code::MisplacedKey, Some(1), format!("they must stand under `{WRAPPER}`"))
                    .fix(format!("Put them under `{WRAPPER}`"), wrap),
            );
        }
        Ok((Ok(document), _)) => match document.root.get(WRAPPER) {
            Some(other) if !other.is_map() && !other.is_empty() => {
                let why = format!("`{WRAPPER}` must be an object with a member for each server");
                problems.push(gives_nothing(Code::ServerSkipped, Some(other.origin.line), why));
            }
            map => return servers_in(map, reported_scope, source, &|origin| site.place(path, origin.line)),
        },
    }
    Vec::new()
}

fn of_plugin(site: &Site, plugin: &Plugin) -> Vec<Server> {
    let Some(root) = plugin.root.as_ref().filter(|_| plugin.verdict.acts()) else { return Vec::new() };
    let files: IndexSet<_> = plugin.listed(WRAPPER).into_iter().flatten().chain([root.child(".mcp.json")]).collect();
    let in_files = files.into_iter().filter_map(|file| Some((site.read_json(&file)?, file)));
    let inline = plugin
        .manifest
        .clone()
        .filter(|manifest| manifest.get(WRAPPER).is_some_and(Node::is_map))
        .zip(plugin.manifest_path());
    let found = inline.into_iter().chain(in_files).flat_map(|(root, file)| {
        servers_in(root.get(WRAPPER).or(Some(&root)), "dynamic", Source::Plugin, &|origin| {
            site.place(&file, origin.line)
        })
    });
    let fault = plugin_fault(site, plugin);
    let named = |mut server: Server| {
        server.verdict.yield_to(fault.clone());
        Server { name: format!("plugin:{}:{}", plugin.name, server.name), ..server }
    };
    found.map(named).collect()
}

fn of_flag(site: &Site, value: &str, problems: &mut Vec<Problem>) -> Vec<Server> {
    match json::parse(value, 0) {
        Ok(inline) => servers_in(inline.root.get(WRAPPER), "dynamic", Source::Flag, &|_| Place::named("--mcp-config")),
        Err(_) => in_file(site, &site.cwd.join(value), "dynamic", Source::Flag, problems),
    }
}

pub fn collect(
    settings: &Settings,
    plugins: &[Plugin],
    main_agent: Option<&Definition>,
    problems: &mut Vec<Problem>,
) -> Vec<Server> {
    let (site, in_settings) = (&settings.site, |origin| settings.place(origin));
    let mut servers = in_file(site, &managed_file(site), "enterprise", Source::Managed, problems);
    for value in site.flags().all("--mcp-config").collect::<Vec<_>>().into_iter().rev() {
        servers.extend(of_flag(site, value, problems));
    }
    servers.extend(servers_in(settings.get("managedMcpServers"), "managed", Source::Managed, &in_settings));
    servers.extend(servers_in(settings.global.project_member(WRAPPER), "local", Source::Local, &in_settings));
    for folder in site.cwd.ancestors() {
        servers.extend(in_file(site, &folder.child(".mcp.json"), "project", Source::Project, problems));
    }
    servers.extend(servers_in(settings.global.member(WRAPPER).as_ref(), "user", Source::User, &in_settings));
    servers.extend(plugins.iter().flat_map(|plugin| of_plugin(site, plugin)));
    if let Some(agent) = main_agent {
        let inline = agent.field(WRAPPER).into_iter().flat_map(Node::items);
        servers.extend(inline.flat_map(|map| servers_in(Some(map), "agent", agent.source, &|_| agent.place.clone())));
    }
    servers
}

/// What about MCP flags keeps Claude Code from starting.
pub fn refusals(settings: &Settings) -> Vec<Problem> {
    let (site, flags) = (&settings.site, settings.site.flags());
    let forbidden = ["--mcp-config", "--strict-mcp-config"]
        .into_iter()
        .find(|flag| flags.has(flag) && site.machine.exists(&managed_file(site)));
    if let Some(flag) = forbidden {
        return vec![refusal(
            Place::named(flag),
            format!("`{flag}` cannot be used beside `{}`", site.label(&managed_file(site))),
        )];
    }
    let is_unusable = |value: &&str| {
        let root =
            json::parse(value, 0).ok().map(|inline| inline.root).or_else(|| site.read_json(&site.cwd.join(value)));
        root.is_none_or(|root| root.get(WRAPPER).is_none())
    };
    let refuse = |_| {
        let cause =
            format!("a value of `--mcp-config` is neither JSON with `{WRAPPER}` nor a file that holds such JSON");
        refusal(Place::named("--mcp-config"), cause)
    };
    flags.all("--mcp-config").find(is_unusable).map(refuse).into_iter().collect()
}
