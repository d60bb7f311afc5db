//! A case, in the format of `tests/reference/README.md`, as a machine in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use precedent::launch::Launch;
use precedent::machine::{Machine, Memory, Platform, Stored};
use precedent::path::AbsPath;
use precedent::{Report, resolve};
use serde_json::{Map, Value, json};

pub const HOME: &str = "/home/user";
pub const USER: &str = "/home/user/.claude/settings.json";
pub const PROJECT: &str = "/srv/repo/.claude/settings.json";
pub const LOCAL: &str = "/srv/repo/.claude/settings.local.json";
pub const MANAGED: &str = "/etc/claude-code/managed-settings.json";
pub const GLOBAL: &str = "/home/user/.claude.json";

pub fn path(text: &str) -> AbsPath {
    AbsPath::parse(text).unwrap()
}

pub fn strings(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().map(|item| item.as_str().unwrap().to_owned()).collect()
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

pub fn stored(content: &Value) -> Stored {
    if let Some(target) = content["$symlink"].as_str() {
        Stored::Link(target.to_owned())
    } else if let Some(encoded) = content["$base64"].as_str() {
        Stored::file(base64::engine::general_purpose::STANDARD.decode(encoded).unwrap())
    } else if let Some(runs) = content["$runs"].as_array() {
        Stored::file(
            runs.iter()
                .map(|run| run[0].as_str().unwrap().repeat(run[1].as_u64().unwrap() as usize))
                .collect::<String>(),
        )
    } else if let Some(mode) = content["$mode"].as_str() {
        let (Stored::File { bytes, .. }, mode) = (stored(&content["$content"]), u32::from_str_radix(mode, 8).unwrap())
        else {
            panic!("only files have a mode")
        };
        Stored::File { bytes, readable: mode & 0o400 != 0, executable: mode & 0o100 != 0 }
    } else if content.get("$dir").is_some() {
        Stored::Folder
    } else {
        Stored::file(content.as_str().map_or_else(|| format!("{content:#}\n"), str::to_owned))
    }
}

pub fn machine_and_launch(case: &Value) -> (Machine, Launch) {
    let cwd = case["cwd"].as_str().unwrap_or("/srv/repo");
    let trusted = case.get("trusted").map_or_else(|| vec![cwd.to_owned()], strings);
    let projects: Map<_, _> =
        trusted.into_iter().map(|folder| (folder, json!({"hasTrustDialogAccepted": true}))).collect();
    let mut contents = BTreeMap::from([(GLOBAL.to_owned(), json!({"projects": projects}))]);
    contents.extend(members(&case["files"]).map(|(name, content)| (name.clone(), content.clone())));
    for (name, content) in members(&case["tree"]) {
        contents.retain(|known, _| known != name && !(content.is_null() && known.starts_with(&format!("{name}/"))));
        contents.extend((!content.is_null()).then(|| (name.clone(), content.clone())));
    }
    let mut files = Memory::default();
    // The reference's machine always has these.
    ["/srv", "/mnt"].into_iter().for_each(|folder| files.insert(path(folder), Stored::Folder));
    if !contents.iter().any(|(name, content)| path(cwd).is_within(&path(name)) && content.get("$symlink").is_some()) {
        files.insert(path(cwd), Stored::Folder);
    }
    for (name, content) in &contents {
        files.insert(path(name), stored(content));
    }

    let is_terminal = case["terminal"] == true;
    let mut env = BTreeMap::from([("HOME".to_owned(), HOME.to_owned()), ("PATH".to_owned(), "/usr/bin".to_owned())]);
    if case.get("observed").is_some() {
        // What the reference tool adds to every launch that it records.
        let added = [
            ("ANTHROPIC_API_KEY", "dummy-key-for-the-loopback-model"),
            ("ANTHROPIC_BASE_URL", "http://127.0.0.1:9"),
            ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"),
        ];
        env.extend(added.map(|(name, value)| (name.to_owned(), value.to_owned())));
    }
    env.extend(members(&case["env"]).map(|(name, value)| (name.clone(), value.as_str().unwrap().to_owned())));
    env.retain(|_, value| !value.is_empty());

    let platform = serde_json::from_value(case["platform"].clone()).unwrap_or(Platform::Linux);
    let mut machine = Machine::new(platform, path(case["home"].as_str().unwrap_or(HOME)), env, Arc::new(files));
    machine.user_id = Some(1000);
    let arguments = [if is_terminal { vec![] } else { vec!["-p".to_owned()] }, strings(&case["args"])].concat();
    let release = case["version"].as_str().map(|version| version.parse().unwrap());
    (machine, Launch { release, ..Launch::new(path(cwd), &arguments) })
}

/// Beside a case's own members it takes `terminal`, `platform` and `home`, which cannot be recorded.
pub fn report(case: Value) -> Report {
    let (machine, launch) = machine_and_launch(&case);
    resolve(&machine, &launch)
}

pub fn recorded(file: &str) -> Map<String, Value> {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(file);
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}
