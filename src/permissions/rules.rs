//! Every rule of a launch, and whether it is in force.

use super::broad::lets_any_code_run;
use super::mode::{Mode, has_a_model_judge};
use super::paths::{self, Start};
use super::syntax::{Behavior, PATH_TOOLS, Spec, split_flag};
use crate::collections::HashMap;
use crate::entry::{Place, Scope, Verdict};
use crate::json::{Key, Node, Origin, printed};
use crate::path::AbsPath;
use crate::release::Gate;
use crate::settings::{Absence, Claim, Settings, SettingsFile, Trust};
use crate::site::Site;

const MANAGED_ONLY: &str = "allowManagedPermissionRulesOnly";

#[derive(Clone, Debug)]
pub struct Rule {
    pub behavior: Behavior,
    pub scope: Scope,
    /// As written.
    pub text: String,
    pub spec: Spec,
    /// Absent for a rule from a flag.
    pub origin: Option<Origin>,
    pub verdict: Verdict,
    /// Claude Code holds it, whether or not it can ever decide a call.
    pub is_listed: bool,
    /// How many equal rules stand before it in its list.
    pub repeat: usize,
    /// Where a path with one leading slash starts; none for inline settings, where it matches nothing.
    pub anchor: Option<AbsPath>,
}

impl Rule {
    /// A rule as a flag gives it.
    pub(super) fn without_a_file(settings: &Settings, mode: Mode, behavior: Behavior, text: &str) -> Self {
        let spec = Spec::parse(text, behavior);
        let too_wild = || {
            spec.is_too_wild()
                .then(|| Verdict::rejected("skipped", "An allow rule may not have this wildcard in its tool name."))
        };
        let broad = || too_broad_for_auto(behavior, &spec).filter(|_| has_a_model_judge(settings, mode));
        let held = || locked_out(settings).or_else(too_wild).or_else(broad);
        let verdict = (behavior == Behavior::Allow).then(held).flatten().unwrap_or_else(|| Verdict::effective(""));
        Self {
            behavior,
            scope: Scope::Flag,
            text: text.to_owned(),
            spec,
            origin: None,
            is_listed: verdict.acts(),
            repeat: 0,
            verdict,
            anchor: Some(settings.site.cwd.clone()),
        }
    }

    /// The same for two rules that match the same calls from different files.
    pub fn meaning(&self, site: &Site) -> String {
        let absolute =
            self.text.contains("(/").then(|| carry_rule(site, &self.text, self.anchor.as_ref(), None)).flatten();
        absolute.unwrap_or_else(|| self.spec.to_string())
    }

    pub fn place(&self, settings: &Settings) -> Place {
        let flag = if self.behavior == Behavior::Allow { "--allowedTools" } else { "--disallowedTools" };
        let is_own = |claim: &&Claim| self.behavior == Behavior::Deny && claim.value == self.text;
        let of_agent = || settings.agent_denials.iter().find(is_own).map(|claim| claim.place.clone());
        self.origin.map(|origin| settings.place(origin)).or_else(of_agent).unwrap_or_else(|| Place::named(flag))
    }
}

/// Where `/x` starts for the rules of a file.
pub fn anchor(settings: &Settings, file: &SettingsFile) -> Option<AbsPath> {
    match file.scope {
        Scope::User | Scope::Flag => file.path().map(AbsPath::folder),
        _ => Some(settings.site.cwd.clone()),
    }
}

/// Why the grants of a file wait for the trust dialog, if they do.
pub fn awaiting_trust(settings: &Settings, file: &SettingsFile) -> Option<Verdict> {
    let site = &settings.site;
    let path = file.path().filter(|_| settings.trust != Trust::Trusted)?;
    let locals = || {
        settings
            .files()
            .filter(|other| other.scope == Scope::Local && other.absence.is_none())
            .filter_map(SettingsFile::path)
    };
    let why = match file.scope {
        Scope::Project => "",
        Scope::Local if site.machine.is_link(&path.folder()) => ", and `.claude` is a link",
        Scope::Local if site.is_tracked(path) => ", and git tracks this local file",
        Scope::Local if locals().any(|other| site.is_tracked(other)) => ", and git tracks the other local file",
        _ => return None,
    };
    let when = if site.launch.is_terminal() {
        "it waits until you accept the trust dialog"
    } else {
        "a `-p` launch, which never asks, withholds it"
    };
    Some(Verdict::ignored(
        "needs trust",
        format!("`{}` is not trusted{why}, so {when}.", site.label(site.project_root())),
    ))
}

fn locked_out(settings: &Settings) -> Option<Verdict> {
    let claim = settings.key_claim(MANAGED_ONLY).filter(|claim| claim.value == true)?;
    Some(Verdict::ignored("managed lock", format!("{} switches off every rule that is not managed.", claim.phrase)))
}

fn too_broad_for_auto(behavior: Behavior, spec: &Spec) -> Option<Verdict> {
    const REASON: &str =
        "While a model judges calls, as in `auto` mode, an allow rule that lets any code run is set aside.";
    (behavior == Behavior::Allow && lets_any_code_run(spec)).then(|| Verdict::ignored("set aside", REASON))
}

/// Marks the rules in files that a lock, trust or the mode keeps out of force.
pub fn hold_back(settings: &mut Settings, mode: Mode) {
    let (mut held, is_judged) = (Vec::new(), has_a_model_judge(settings, mode));
    for behavior in Behavior::ALL {
        for (file, rules) in settings.each(behavior.key()) {
            let lock = locked_out(settings).filter(|_| file.scope != Scope::Managed);
            let whole = lock.or_else(|| (behavior == Behavior::Allow).then(|| awaiting_trust(settings, file))?);
            let broad = |rule: &Node| too_broad_for_auto(behavior, &Spec::parse(rule.as_str()?, behavior));
            let verdict = |rule: &Node| whole.clone().or_else(|| is_judged.then(|| broad(rule))?);
            held.extend(rules.items().iter().filter_map(|rule| Some((rule.origin, verdict(rule)?))));
        }
    }
    for (origin, verdict) in held {
        settings.fates.mark(origin, verdict);
    }
}

/// Older releases read the user's rules before `CLAUDE_CONFIG_DIR` in an `env` block moves the user's folder.
fn read_before_the_move(settings: &Settings, file: &SettingsFile) -> Option<Verdict> {
    let is_moved = |file: &SettingsFile| file.absence == Some(Absence::Moved);
    let applies =
        !settings.site.has(Gate::MovedUserLayerHasRules) && file.scope == Scope::User && file.damage.is_none();
    if !applies || !settings.files().any(is_moved) {
        return None;
    }
    let reason =
        format!("Claude Code {} reads the user's rules before `CLAUDE_CONFIG_DIR` moves.", settings.site.release);
    match file.absence {
        Some(Absence::Moved) => Some(locked_out(settings).unwrap_or_else(|| Verdict::effective(reason))),
        None => Some(Verdict::ignored("not read", reason)),
        Some(_) => None,
    }
}

pub fn pool(settings: &Settings, mode: Mode) -> Vec<Rule> {
    let mut rules = Vec::new();
    for behavior in Behavior::ALL {
        let key = Key::dotted(behavior.key());
        for file in settings.files().rev() {
            let Some(list) = file.written.at(&key) else { continue };
            let whole = read_before_the_move(settings, file).unwrap_or_else(|| settings.verdict_at(file, &key));
            let anchor = anchor(settings, file);
            rules.extend(list.items().iter().map(|node| {
                let text = node.as_str().map_or_else(|| printed(&node.to_value()), str::to_owned);
                let own = settings.fates.get(node.origin).filter(|_| whole.acts());
                let verdict = own.map_or(&whole, |fate| &fate.verdict).clone();
                Rule {
                    behavior,
                    scope: file.scope,
                    spec: Spec::parse(&text, behavior),
                    text,
                    origin: Some(node.origin),
                    is_listed: verdict.acts(),
                    repeat: 0,
                    verdict,
                    anchor: anchor.clone(),
                }
            }));
        }
    }
    for (flag, behavior) in [("--disallowedTools", Behavior::Deny), ("--allowedTools", Behavior::Allow)] {
        let of_agent = settings.agent_denials.iter().filter(|_| behavior == Behavior::Deny);
        let given = settings.site.flags().all(flag).chain(of_agent.filter_map(|claim| claim.value.as_str()));
        rules.extend(given.flat_map(split_flag).map(|text| Rule::without_a_file(settings, mode, behavior, text)));
    }
    let mut seen = HashMap::default();
    let repeats = rules.iter().map(|rule| {
        let copies =
            seen.entry((rule.behavior, rule.origin.map(|origin| origin.file), rule.text.as_str())).or_insert(0);
        std::mem::replace(copies, *copies + 1)
    });
    for (repeat, rule) in repeats.collect::<Vec<_>>().into_iter().zip(&mut rules) {
        rule.repeat = repeat;
    }
    rules
}

/// The rule that matches the same files when it starts at `to` as `text` does at `from`; `None` if none can.
pub fn carry_rule(site: &Site, text: &str, from: Option<&AbsPath>, to: Option<&AbsPath>) -> Option<String> {
    let spec = Spec::parse(text, Behavior::Allow);
    match spec.content.as_deref().filter(|_| PATH_TOOLS.contains(&spec.tool.as_str())) {
        // An exception holds for the earlier rules of its own file alone.
        Some(content) if content.starts_with('!') => None,
        Some(content) if paths::split(content).0 == Start::Anchor => {
            let content = paths::rebased(site, content, from?, to);
            Some(Spec { content: Some(content), ..spec }.to_string())
        }
        _ => Some(text.to_owned()),
    }
}
