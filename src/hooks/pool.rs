//! Every hook of a launch, and whether it will run.

use super::hook::{Hook, hooks_in};
use super::{matcher, plugin, switches};
use crate::definitions::Definition;
use crate::entry::{Source, Status, Verdict};
use crate::hook_syntax::{EVENTS, screened};
use crate::json::Key;
use crate::plugins::Plugin;
use crate::problem::Problem;
use crate::settings::Settings;

pub struct Hooks {
    /// By event, and within one strongest scope first.
    pub all: Vec<Hook>,
    pub problems: Vec<Problem>,
}

impl Hooks {
    pub fn resolve(settings: &Settings, plugins: &[Plugin], main_agent: Option<&Definition>) -> Self {
        let mut hooks = Self { all: Vec::new(), problems: Vec::new() };
        for file in settings.files().rev() {
            let Some(events) = file.written.get("hooks") else { continue };
            let lost = (!file.faults.is_empty() && file.accepted.get("hooks").is_none())
                .then(|| Verdict::rejected("file rejected", "A malformed guard hook costs the file all its hooks."));
            let verdict = |key: &Key| {
                let own =
                    settings.verdict_at(file, &Key::of(["hooks"].into_iter().chain(key.iter().map(String::as_str))));
                lost.clone().filter(|_| own.acts()).unwrap_or(own)
            };
            let found = hooks_in(events, file.scope.into(), &|origin| settings.place(origin), &verdict);
            hooks.all.extend(found.into_iter().map(|hook| Hook { origin: Some(hook.handler.origin), ..hook }));
        }
        plugins.iter().for_each(|plugin| hooks.add_plugin(settings, plugin));
        if let Some((agent, events)) = main_agent.and_then(|agent| Some((agent, agent.field("hooks")?))) {
            let own = || {
                Verdict::new(
                    Status::Effective,
                    "runs",
                    format!("It belongs to the main thread's agent, `{}`.", agent.name),
                )
            };
            let verdict = switches::bar(settings, agent.source, false).unwrap_or_else(own);
            let (events, _) = screened(events, &settings.site.release);
            let found = hooks_in(&events, agent.source, &|_| agent.place.clone(), &|_| verdict.clone());
            hooks.all.extend(found.into_iter().map(|hook| Hook { is_listed: false, ..hook }));
        }
        if settings.site.launch.seeks_strays {
            hooks.add_unread(settings);
        }
        hooks.review(settings);
        hooks.all.sort_by_key(|hook| EVENTS.events.iter().position(|event| *event == hook.event).unwrap_or(usize::MAX));
        hooks
    }

    /// The hooks that may see a call to `tool` before it is decided.
    pub fn guarding<'a>(&'a self, tool: &'a str) -> impl Iterator<Item = &'a Hook> {
        self.all.iter().filter(move |hook| {
            hook.verdict.acts() && hook.event == "PreToolUse" && matcher::fires(&hook.matcher, tool) != Some(false)
        })
    }

    fn add_plugin(&mut self, settings: &Settings, plugin: &Plugin) {
        let (site, Some(root)) = (&settings.site, plugin.root.as_ref().filter(|_| plugin.verdict.acts())) else {
            return;
        };
        let (maps, fault) = plugin::event_maps(site, plugin);
        let verdict = switches::bar(settings, Source::Plugin, plugin.source == Source::Managed)
            .or(fault)
            .unwrap_or_else(|| Verdict::effective(format!("From the plugin `{}`.", plugin.id)));
        for (events, file) in maps {
            let found =
                hooks_in(&events, Source::Plugin, &|origin| site.place(&file, origin.line), &|_| verdict.clone());
            self.all.extend(found.into_iter().map(|hook| Hook { plugin_root: Some(root.clone()), ..hook }));
        }
    }
}
