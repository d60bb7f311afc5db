//! The managed lists of where plugins may come from.

use crate::entry::Verdict;
use crate::expression::Expression;
use crate::json::Node;
use crate::settings::Settings;

fn host(source: &Node) -> Option<String> {
    if source.text("source") == Some("github") {
        return Some("github.com".to_owned());
    }
    let address = source.text("url")?;
    let of_ssh = || Some(address.split_once('@')?.1.split_once(':')?.0.to_owned());
    url::Url::parse(address).ok().and_then(|url| url.host_str().map(str::to_owned)).or_else(of_ssh)
}

/// A blocking entry covers every `ref` and `path` that it does not name; an allowing one does not.
fn covers(entry: &Node, source: &Node, is_blocking: bool) -> bool {
    let fits = |pattern, text: Option<&str>| {
        entry.text(pattern).zip(text).and_then(|(pattern, text)| Expression::parse(pattern).matches(text)) == Some(true)
    };
    let owner = entry.text("repo").and_then(|repository| repository.strip_suffix('*'));
    match (entry.text("source"), owner) {
        (Some("hostPattern"), _) => fits("hostPattern", host(source).as_deref()),
        (Some("pathPattern"), _) => {
            matches!(source.text("source"), Some("file" | "directory")) && fits("pathPattern", source.text("path"))
        }
        (_, Some(owner)) => source.text("repo").is_some_and(|repository| repository.starts_with(owner)),
        _ => ["source", "repo", "url", "package", "name", "ref", "path"]
            .into_iter()
            .all(|member| entry.text(member) == source.text(member) || (is_blocking && entry.get(member).is_none())),
    }
}

/// Why plugins from this source do not load.
pub fn bar(settings: &Settings, source: &Node) -> Option<Verdict> {
    let lists = |key, is_blocking| {
        settings.get(key).map(|list| list.items().iter().any(|entry| covers(entry, source, is_blocking)))
    };
    let key = if lists("blockedMarketplaces", true) == Some(true) {
        "blockedMarketplaces"
    } else if lists("strictKnownMarketplaces", false) == Some(false) {
        "strictKnownMarketplaces"
    } else {
        return None;
    };
    Some(Verdict::ignored(
        "managed lock",
        format!("{} rules out where it comes from.", settings.key_claim(key)?.phrase),
    ))
}
