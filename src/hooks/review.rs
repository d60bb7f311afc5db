//! Enabled hooks that never fire, cannot run, or run only as another copy.

use super::{Hooks, matcher, script};
use crate::change::Change;
use crate::collections::HashMap;
use crate::entry::{Source, Status, Verdict};
use crate::json::Key;
use crate::json::splice::Edit;
use crate::path::AbsPath;
use crate::problem::{Code, Problem};
use crate::settings::Settings;

impl Hooks {
    pub(super) fn review(&mut self, settings: &Settings) {
        let mut first_copies = HashMap::default();
        let mut flaws = HashMap::default();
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
