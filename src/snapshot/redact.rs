//! What of a file goes into a snapshot.

use serde_json::{Map, Value, json};

use crate::catalog::KEYS;
use crate::entry::fingerprint;
use crate::instructions::estimate_tokens;
use crate::json::splice::{self, Edit};
use crate::json::{self, Key, Text, plist};
use crate::markdown::{Body, FrontMatter, Page};
use crate::path::AbsPath;
use crate::report::Report;
use crate::secrets::{MASK, holds_secret, mask_text, mask_value};

const VARIABLES: [&str; 5] = ["HOME", "USER", "XDG_CONFIG_HOME", "CODEX_HOME", "WSL_DISTRO_NAME"];
const PROJECT_MEMBERS: [&str; 8] = [
    "hasTrustDialogAccepted",
    "hasClaudeMdExternalIncludesApproved",
    "hasClaudeMdExternalIncludesWarningShown",
    "mcpServers",
    "disabledMcpServers",
    "enabledMcpjsonServers",
    "disabledMcpjsonServers",
    "enableAllProjectMcpServers",
];

pub fn is_relevant_variable(report: &Report, name: &str) -> bool {
    let beats_a_key = || KEYS.iter().flat_map(|(_, shape)| &shape.beaten_by).any(|rival| rival.env == Some(name));
    name.starts_with("CLAUDE")
        || name.starts_with("ANTHROPIC_")
        || VARIABLES.contains(&name)
        || report.settings.environment.cascade(name).len() > 1
        || beats_a_key()
}

pub fn flag_value(flag: &str, value: &str, with_text: bool) -> String {
    match flag {
        "--system-prompt" | "--append-system-prompt" if !with_text => filler(value),
        "--agents" if !with_text => serde_json::from_str::<Map<String, Value>>(value).map_or_else(
            |_| value.to_owned(),
            |mut agents| {
                agents
                    .values_mut()
                    .filter_map(|agent| agent.get_mut("prompt"))
                    .for_each(|prompt| *prompt = filler(&json::printed(prompt)).into());
                Value::Object(agents).to_string()
            },
        ),
        _ if value.trim_start().starts_with('{') => settings(value, with_text),
        _ => value.to_owned(),
    }
}

/// JSON with its lines where they were, as far as masking allows.
pub fn settings(text: &str, with_text: bool) -> String {
    let parsed = json::parse_leniently(text, 0).map(|document| document.root.to_value());
    let instructions = parsed.as_ref().and_then(|root| root["claudeMd"].as_str()).filter(|_| !with_text);
    let text = instructions.map_or_else(
        || text.to_owned(),
        |own| {
            splice::apply(text, &Edit::Set(Key::dotted("claudeMd"), filler(own).into()))
                .unwrap_or_else(|_| text.replace(&json!(own).to_string(), "\"\""))
        },
    );
    let masked = mask_text(&text).into_owned();
    // Where masking the text breaks the JSON, or misses what the values' names show, the layout gives way.
    match json::parse(&text, 0).map(|document| document.root.to_value()) {
        Ok(whole) if !json::parse(&masked, 0).is_ok_and(|document| !holds_secret("", &document.root.to_value())) => {
            format!("{:#}", mask_value("", &whole))
        }
        _ => masked,
    }
}

/// As many tokens as `text`, and equal only for equal texts.
fn filler(text: &str) -> String {
    const CHARACTERS_PER_TOKEN: f64 = 3.7;
    let mark = fingerprint(text.trim());
    format!(
        "{mark}{}",
        "x".repeat(((estimate_tokens(text) as f64 * CHARACTERS_PER_TOKEN) as usize).saturating_sub(mark.len()))
    )
}

/// Front matter stays, since it decides what loads. Where it holds no fields it is likely prose between two rules.
fn head(page: &Page, with_text: bool) -> String {
    let own = &page.text[..page.body_start];
    let Some(front_matter) = &page.front_matter else { return String::new() };
    let masked = Page::parse(mask_text(own).into_owned());
    let is_masked_whole = |masked: &FrontMatter| masked.error.is_none() && !holds_secret("", &masked.fields.to_value());
    let yaml = match front_matter.fields.is_empty() {
        true if !with_text => if front_matter.error.is_some() { "[" } else { "" }.to_owned(),
        false if !masked.front_matter.as_ref().is_some_and(is_masked_whole) => {
            mask_value("", &front_matter.fields.to_value()).to_string()
        }
        _ => return masked.text,
    };
    format!("---\n{yaml}{}---\n", "\n".repeat(own.lines().count().saturating_sub(2).max(1)))
}

/// Without the text, only the body's imports stay, each on its line.
fn markdown(report: &Report, path: &AbsPath, text: String, with_text: bool) -> String {
    let page = Page::parse(text);
    let (head, body) = (head(&page, with_text), Body::parse(page.body()));
    if with_text {
        return head + page.body();
    }
    if body.text.trim().is_empty() {
        return head;
    }
    let mut lines = vec![String::new(); page.body().lines().count()];
    let line_at = |offset: usize| page.body()[..offset].matches('\n').count();
    for mention in
        body.mentions.iter().filter(|mention| crate::instructions::is_meant_as_import(report.site(), path, mention))
    {
        lines[line_at(mention.offset)] +=
            &format!("x{}@{} ", if mention.stands_free { " " } else { "" }, mention.written);
    }
    if let Some(offset) = page.body().find("AGENTS.md") {
        lines[line_at(offset)] += "AGENTS.md";
    }
    format!("{head}{} {}\n", filler(&body.text), lines.join("\n").trim_end())
}

/// `~/.claude.json` also holds the account and much history, so only what is consulted is kept.
fn global_config(report: &Report, text: &str) -> String {
    let Ok(Value::Object(mut root)) = json::parse(text, 0).map(|document| document.root.to_value()) else {
        return "{ not JSON".to_owned();
    };
    let is_consulted = |name: &str| {
        matches!(name, "projects" | "env" | "mcpServers" | "primaryApiKey" | "oauthAccount")
            || crate::catalog::CATALOG.settings.members.contains_key(name)
    };
    root.retain(|name, _| is_consulted(name));
    root.get_mut("oauthAccount").into_iter().for_each(|account| *account = json!({}));
    let (site, memory) = (report.site(), report.memory());
    if let Some(projects) = root.get_mut("projects").and_then(Value::as_object_mut) {
        let matters = |folder: AbsPath| {
            site.cwd.is_within(&folder) || folder.is_same(site.project_root()) || memory.shared_with.contains(&folder)
        };
        projects.retain(|folder, _| AbsPath::parse(folder).is_some_and(matters));
        projects
            .values_mut()
            .filter_map(Value::as_object_mut)
            .for_each(|entry| entry.retain(|name, _| PROJECT_MEMBERS.contains(&name.as_str())));
    }
    format!("{:#}", mask_value("", &root.into()))
}

/// `None` for a file that a snapshot does without.
pub fn file(report: &Report, path: &AbsPath, bytes: &[u8], with_text: bool) -> Option<String> {
    let (machine, settings_files) = (&report.site().machine, || report.settings.files().filter_map(|file| file.path()));
    let is = |named: &AbsPath| machine.real_path(named) == *path;
    let is_instruction = report
        .at_launch()
        .sent
        .iter()
        .chain(&report.survey().later)
        .filter_map(|file| file.path.as_ref())
        .chain(report.survey().never.iter().map(|skipped| &skipped.path))
        .any(is);
    let text = Text::decode(bytes).text;
    Some(match path.name() {
        "index" if !is_instruction => return None,
        _ if is(&report.settings.global.path) => global_config(report, &text),
        _ if is(&report.settings.config_folder.child(".credentials.json")) => {
            json!({ if text.contains("\"claudeAiOauth\"") { "claudeAiOauth" } else { MASK }: {} }).to_string()
        }
        "config.toml" if !is_instruction => {
            text.lines().filter(|line| line.starts_with("project_")).map(|line| format!("{line}\n")).collect()
        }
        name if name.ends_with(".plist") => {
            let policy = plist::settings_in(bytes)
                .ok()
                .and_then(|policy| serde_json::from_str::<Value>(&settings(&policy.to_string(), with_text)).ok());
            policy
                .and_then(|policy| String::from_utf8(plist::to_xml(&policy).ok()?).ok())
                .unwrap_or_else(|| "not a property list".to_owned())
        }
        // UTF-16 that is read as UTF-8 has a NUL after each letter, which hides a secret from the mask but not from a reader.
        // JSON is void from the first one on.
        name if !is_instruction && (name.ends_with(".json") || settings_files().any(is)) => {
            settings(text.split_inclusive('\0').next().unwrap_or_default(), with_text)
        }
        ".gitignore" | ".git" | "exclude" | "ignore" | "commondir" if !is_instruction => text,
        _ => {
            let as_read = encoding_rs::UTF_8.decode_with_bom_removal(bytes).0.into_owned();
            let with_text = with_text && !as_read.contains('\0');
            mask_text(&markdown(report, path, as_read, with_text)).into_owned()
        }
    })
}
