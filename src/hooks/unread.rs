//! Hooks in files that Claude Code never reads them from.

use super::Hooks;
use super::hook::hooks_in;
use crate::change::Change;
use crate::collections::IndexMap;
use crate::entry::{Source, Verdict};
use crate::hook_syntax::EVENTS;
use crate::json::{Key, Node};
use crate::problem::{Code, Problem};
use crate::settings::Settings;

impl Hooks {
    pub(super) fn add_unread(&mut self, settings: &Settings) {
        const REASON: &str = "Claude Code reads hooks from settings files and plugins only.";
        let site = &settings.site;
        let verdict = |_: &Key| Verdict::ignored("not read", REASON);
        let folders: IndexMap<_, _> =
            [(site.cwd.child(".claude"), Source::Project), (settings.config_folder.clone(), Source::User)]
                .into_iter()
                .collect();
        for (folder, source) in
            folders.iter().filter(|(folder, _)| !site.machine.exists(&folder.child(".claude-plugin")))
        {
            for file in ["hooks.json", "hooks/hooks.json"].map(|name| folder.child(name)) {
                let Some(root) = site.read_json(&file) else { continue };
                let events = root.get("hooks").unwrap_or(&root);
                let found = hooks_in(events, *source, &|origin| site.place(&file, origin.line), &verdict);
                let found: Vec<_> =
                    found.into_iter().filter(|hook| EVENTS.events.contains(&hook.event.as_str())).collect();
                let is_copied = found.iter().all(|hook| {
                    self.all
                        .iter()
                        .any(|other| other.is_listed && other.event == hook.event && other.command == hook.command)
                });
                if let Some(first) = found.first().filter(|_| !is_copied) {
                    let add = |(event, group): (&str, &Node)| Change::Add {
                        key: Key::of(["hooks", event]),
                        item: group.to_value(),
                        scope: source.scope(),
                    };
                    let groups = events
                        .members()
                        .filter(|(event, _)| EVENTS.events.contains(event))
                        .flat_map(|(event, groups)| groups.items().iter().map(move |group| (event, group)));
                    let problem = Problem::new(
                        Code::FileNotRead,
                        first.place.clone(),
                        format!("The hooks in this file never run. {REASON}"),
                    )
                    .about(first.subject.clone());
                    self.problems.push(problem.fix(
                        format!("Copy them into the {} settings", source.name()),
                        Change::All(groups.map(add).collect()),
                    ));
                }
                self.all.extend(found);
            }
        }
        if let Some(events) = settings.global.member("hooks") {
            self.all.extend(hooks_in(&events, Source::GlobalConfig, &|origin| settings.place(origin), &verdict));
        }
    }
}
