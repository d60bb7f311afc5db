//! Every hook of a launch, and whether it will run.

use std::collections::HashMap;

use serde_json::json;

use super::{matcher, plugin, script, switches};
use crate::change::Change;
use crate::definitions::Definition;
use crate::entry::{Item, Place, Source, Status, Subject, SubjectKind, Verdict};
use crate::hook_syntax::EVENTS;
use crate::json::splice::Edit;
use crate::json::{Key, Node, Origin, printed};
use crate::path::AbsPath;
use crate::plugins::{Plugin, read_json};
use crate::problem::{Code, Problem};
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
    matcher_origin: Option<Origin>,
    plugin_root: Option<AbsPath>,
}

pub struct Hooks {
    /// By event, and within one strongest scope first.
    pub all: Vec<Hook>,
    pub problems: Vec<Problem>,
}

/// One hook for each handler of an event map, or for each part that is too malformed to have handlers.
fn hooks_in(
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
                let arguments = handler.get("args").into_iter().flat_map(Node::strings).map(str::to_owned);
                let command = std::iter::once(named.unwrap_or_else(|| printed(&handler.to_value())))
                    .chain(arguments)
                    .collect::<Vec<_>>()
                    .join(" ");
                let (place, verdict) = (place(handler.origin), verdict(&key));
                hooks.push(Hook {
                    subject: Subject::new(SubjectKind::Hook, (source, &place.file, &key)),
                    event: event.to_owned(),
                    matcher: matcher.map_or_else(String::new, |matcher| printed(&matcher.to_value())),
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
            let found = hooks_in(events, agent.source, &|_| agent.place.clone(), &|_| verdict.clone());
            hooks.all.extend(found.into_iter().map(|hook| Hook { is_listed: false, ..hook }));
        }
        hooks.add_unread(settings);
        hooks.review(settings);
        hooks.all.sort_by_key(|hook| EVENTS.events.iter().position(|event| *event == hook.event).unwrap_or(usize::MAX));
        hooks
    }

    /// The hooks that see a call to `tool` before it is decided.
    pub fn guarding<'a>(&'a self, tool: &'a str) -> impl Iterator<Item = &'a Hook> {
        self.all.iter().filter(move |hook| {
            hook.verdict.acts() && hook.event == "PreToolUse" && matcher::fires(&hook.matcher, tool)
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

    /// Hooks in files that Claude Code never reads them from.
    fn add_unread(&mut self, settings: &Settings) {
        const REASON: &str = "Claude Code reads hooks from settings files and plugins only.";
        let site = &settings.site;
        let verdict = |_: &Key| Verdict::ignored("not read", REASON);
        let folders: indexmap::IndexMap<_, _> =
            [(site.cwd.child(".claude"), Source::Project), (settings.config_folder.clone(), Source::User)]
                .into_iter()
                .collect();
        for (folder, source) in
            folders.iter().filter(|(folder, _)| !site.machine.exists(&folder.child(".claude-plugin")))
        {
            for file in ["hooks.json", "hooks/hooks.json"].map(|name| folder.child(name)) {
                let Some(root) = read_json(site, &file) else { continue };
                let found = hooks_in(
                    root.get("hooks").unwrap_or(&root),
                    *source,
                    &|origin| site.place(&file, origin.line),
                    &verdict,
                );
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
                    let groups = root
                        .get("hooks")
                        .unwrap_or(&root)
                        .members()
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

    /// Finds the enabled hooks that never fire, cannot run, or run only as another copy.
    fn review(&mut self, settings: &Settings) {
        let mut first_copies = HashMap::new();
        let mut flaws = HashMap::new();
        for hook in self.all.iter_mut().filter(|hook| hook.is_listed) {
            let mut report = |code, message: String, fix: Option<(String, Change)>| {
                let problem = Problem::new(code, hook.place.clone(), message).about(hook.subject.clone());
                let (title, change) = fix.unzip();
                self.problems
                    .extend((hook.source != Source::Plugin).then(|| problem.fix(title.unwrap_or_default(), change)));
            };
            let flaw = flaws
                .entry((hook.event.clone(), hook.matcher.clone()))
                .or_insert_with(|| matcher::flaw(&hook.event, &hook.matcher));
            if let Some(flaw) = flaw {
                let reason = format!(
                    "The matcher `{}` {}: {}.",
                    hook.matcher,
                    if flaw.is_fatal { "never fires" } else { "misses a tool" },
                    flaw.why
                );
                let address = hook.origin.and(hook.matcher_origin).and_then(|origin| settings.address(origin));
                let fix = |(meant, (file, key)): (&String, (&AbsPath, Key))| {
                    (format!("Change it to `{meant}`"), Change::edit(file, Edit::Set(key, meant.as_str().into())))
                };
                report(Code::MatcherNeverFires, reason.clone(), flaw.meant.as_ref().zip(address).map(fix));
                if flaw.is_fatal {
                    hook.verdict = Verdict::ignored("never fires", reason);
                    continue;
                }
            }
            let command = hook.handler.text("command").filter(|_| hook.handler.get("args").is_none());
            if let Some(why) =
                command.and_then(|command| script::flaw(&settings.site, command, hook.plugin_root.as_ref()))
            {
                let reason = format!("This hook fails each time: {why}.");
                report(Code::HookScriptBroken, reason.clone(), None);
                hook.verdict = Verdict::ignored("cannot run", reason);
                continue;
            }
            let identity = (
                hook.event.clone(),
                hook.matcher.clone(),
                hook.command.clone(),
                hook.handler.text("if").map(str::to_owned),
                hook.plugin_root.clone(),
            );
            match first_copies.get(&identity) {
                Some(first) => {
                    hook.verdict = Verdict::new(
                        Status::Overridden,
                        "runs once",
                        format!("The same command stands at `{first}`, and runs once."),
                    )
                }
                None => {
                    first_copies.insert(identity, hook.place.clone());
                    hook.verdict.tag = "runs";
                }
            }
        }
    }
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
