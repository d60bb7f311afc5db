//! Every rule of a launch, and whether it is in force.

use super::mode::Mode;
use super::syntax::{Behavior, Spec, split_flag};
use crate::entry::{Place, Scope, Verdict};
use crate::json::{Key, Node, Origin, printed};
use crate::path::AbsPath;
use crate::settings::{Settings, SettingsFile, Trust};

const MANAGED_ONLY: &str = "allowManagedPermissionRulesOnly";
/// In `auto`, an allow rule that lets one of these run anything is set aside.
const INTERPRETERS: [&str; 26] = [
    "python", "python2", "python3", "node", "deno", "tsx", "ruby", "perl", "php", "lua", "npx", "bunx", "npm run",
    "yarn run", "pnpm run", "bun run", "bash", "sh", "zsh", "fish", "ssh", "eval", "exec", "env", "xargs", "sudo",
];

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
    /// Where a path with one leading slash starts; none for inline settings, where it matches nothing.
    pub anchor: Option<AbsPath>,
}

impl Rule {
    pub fn place(&self, settings: &Settings) -> Place {
        let flag = if self.behavior == Behavior::Allow { "--allowedTools" } else { "--disallowedTools" };
        self.origin.map_or_else(|| Place::named(flag), |origin| settings.place(origin))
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
    let why = match file.scope {
        Scope::Project => "",
        Scope::Local if site.machine.is_link(&path.folder()) => ", and `.claude` is a link",
        Scope::Local if site.is_tracked(path) => ", and git tracks this local file",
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

fn too_broad_for_auto(mode: Mode, behavior: Behavior, spec: &Spec) -> Option<Verdict> {
    let runs_anything = |content: &str| {
        let rest = INTERPRETERS.iter().filter_map(|program| content.strip_prefix(program));
        rest.into_iter()
            .any(|rest| matches!(rest, "" | "*" | " *" | ":*") || (rest.starts_with(" -") && rest.ends_with('*')))
    };
    let is_broad =
        || spec.tool == "Agent" || (spec.tool == "Bash" && spec.content.as_deref().is_none_or(runs_anything));
    (mode == Mode::Auto && behavior == Behavior::Allow && is_broad())
        .then(|| Verdict::ignored("set aside", "In `auto` mode, an allow rule that lets any code run is set aside."))
}

/// Marks the rules in files that a lock, trust or the mode keeps out of force.
pub fn hold_back(settings: &mut Settings, mode: Mode) {
    let mut held = Vec::new();
    for behavior in Behavior::ALL {
        for (file, rules) in settings.each(behavior.key()) {
            let lock = locked_out(settings).filter(|_| file.scope != Scope::Managed);
            let whole = lock.or_else(|| (behavior == Behavior::Allow).then(|| awaiting_trust(settings, file))?);
            let verdict = |rule: &Node| match mode {
                Mode::Auto => {
                    whole.clone().or_else(|| too_broad_for_auto(mode, behavior, &Spec::parse(rule.as_str()?, behavior)))
                }
                _ => whole.clone(),
            };
            held.extend(rules.items().iter().filter_map(|rule| Some((rule.origin, verdict(rule)?))));
        }
    }
    for (origin, verdict) in held {
        settings.fates.mark(origin, verdict);
    }
}

pub fn pool(settings: &Settings, mode: Mode) -> Vec<Rule> {
    let mut rules = Vec::new();
    for behavior in Behavior::ALL {
        let key = Key::dotted(behavior.key());
        for file in settings.files().rev() {
            let Some(list) = file.written.at(&key) else { continue };
            let (whole, anchor) = (settings.verdict_at(file, &key), anchor(settings, file));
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
                    verdict,
                    anchor: anchor.clone(),
                }
            }));
        }
    }
    for (flag, behavior) in [("--disallowedTools", Behavior::Deny), ("--allowedTools", Behavior::Allow)] {
        rules.extend(settings.site.flags().all(flag).flat_map(split_flag).map(|text| {
            let spec = Spec::parse(text, behavior);
            let too_wild = || {
                spec.is_too_wild()
                    .then(|| Verdict::rejected("skipped", "An allow rule may not have this wildcard in its tool name."))
            };
            let held = || locked_out(settings).or_else(too_wild).or_else(|| too_broad_for_auto(mode, behavior, &spec));
            let verdict = (behavior == Behavior::Allow).then(held).flatten().unwrap_or_else(|| Verdict::effective(""));
            Rule {
                behavior,
                scope: Scope::Flag,
                text: text.to_owned(),
                spec,
                origin: None,
                verdict,
                anchor: Some(settings.site.cwd.clone()),
            }
        }));
    }
    rules
}
