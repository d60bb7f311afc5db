//! One handler, with the event and the matcher that it stands under.

use serde_json::json;

use crate::change::Change;
use crate::entry::{Item, Place, Source, Subject, SubjectKind, Verdict};
use crate::json::splice::Edit;
use crate::json::{Key, Node, Origin};
use crate::path::AbsPath;
use crate::secrets::mask_value;
use crate::settings::Settings;

#[derive(Clone, Debug)]
pub struct Hook {
    pub subject: Subject,
    pub event: String,
    pub matcher: String,
    pub source: Source,
    /// The command, prompt or URL.
    pub command: String,
    pub handler: Node,
    pub place: Place,
    pub verdict: Verdict,
    /// Claude Code lists it as enabled, whether or not it can ever fire.
    pub is_listed: bool,
    /// Its place in a settings file.
    pub origin: Option<Origin>,
    pub(super) matcher_origin: Option<Origin>,
    pub(super) plugin_root: Option<AbsPath>,
}

/// One hook for each handler of an event map, or for each part that is too malformed to have handlers.
pub fn hooks_in(
    events: &Node,
    source: Source,
    place: &dyn Fn(Origin) -> Place,
    verdict: &dyn Fn(&Key) -> Verdict,
) -> Vec<Hook> {
    let mut hooks = Vec::new();
    let parts = |key: Key, node: &'_ Node| {
        if node.is_list() { (0..node.items().len()).map(|index| key.child(index)).collect() } else { vec![key] }
    };
    for (event, groups) in events.members() {
        for group_key in parts(Key::of([event]), groups) {
            let Some(group) = events.at(&group_key) else { continue };
            let matcher = group.get("matcher");
            for key in group
                .get("hooks")
                .map_or_else(|| vec![group_key.clone()], |handlers| parts(group_key.child("hooks"), handlers))
            {
                let Some(handler) = events.at(&key) else { continue };
                let tool = || Some(format!("{}/{}", handler.text("server")?, handler.text("tool")?));
                let named = ["command", "prompt", "url"]
                    .into_iter()
                    .find_map(|member| handler.text(member))
                    .map(str::to_owned)
                    .or_else(tool);
                let as_written =
                    || handler.as_str().map_or_else(|| mask_value("", &handler.to_value()).to_string(), str::to_owned);
                let arguments = handler.get("args").into_iter().flat_map(Node::strings).map(str::to_owned);
                let command =
                    std::iter::once(named.unwrap_or_else(as_written)).chain(arguments).collect::<Vec<_>>().join(" ");
                let (place, verdict) = (place(handler.origin), verdict(&key));
                hooks.push(Hook {
                    subject: Subject::new(SubjectKind::Hook, (source, &place.file, &key)),
                    event: event.to_owned(),
                    matcher: matcher.map_or_else(String::new, |matcher| {
                        matcher.as_str().map_or_else(|| matcher.to_value().to_string(), str::to_owned)
                    }),
                    source,
                    command,
                    handler: handler.clone(),
                    is_listed: verdict.acts(),
                    place,
                    verdict,
                    origin: None,
                    matcher_origin: matcher.map(|matcher| matcher.origin),
                    plugin_root: None,
                });
            }
        }
    }
    hooks
}

impl Hook {
    pub fn item(&self, settings: &Settings) -> Item {
        let fields = settings
            .site
            .shown("", json!({"event": self.event, "matcher": self.matcher, "handler": self.handler.to_value()}));
        let summary = if matches!(self.matcher.as_str(), "" | "*") {
            "always".to_owned()
        } else {
            format!("for {}", self.matcher)
        };
        let (subject, place, verdict) = (self.subject.clone(), self.place.clone(), self.verdict.clone());
        Item {
            subject,
            group: self.event.clone(),
            name: self.command.clone(),
            summary,
            scope: self.source,
            place,
            verdict,
            fields,
        }
    }

    /// Removes the handler, with its group and event if it was their last.
    pub fn removal(&self, settings: &Settings) -> Option<Change> {
        let origin = self.origin?;
        let (path, key) = settings.address(origin)?;
        let is_alone = |length: usize| {
            key.len() > length
                && settings.file(origin).written.at(&key[..length]).is_some_and(|list| list.items().len() == 1)
        };
        let length = match (is_alone(4), is_alone(2)) {
            (true, true) => 2,
            (true, false) => 3,
            _ => key.len(),
        };
        Some(Change::edit(path, Edit::Prune(key.prefix(length))))
    }
}
