//! The permission mode that a launch really starts in.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::catalog::Facts;
use crate::entry::{Entry, Place, Scope, Source, Status, Verdict};
use crate::json::{Key, Node, Origin};
use crate::problem::{Code, Problem};
use crate::release::Gate;
use crate::settings::{Claim, Fate, Ruling, Settings, key_subject, refusal};
use crate::site::Site;

pub const KEY: &str = "permissions.defaultMode";
const SKIP_FLAG: &str = "--dangerously-skip-permissions";
const MODE_FLAG: &str = "--permission-mode";
/// Auto mode is not offered with these models. An Opus before 4.5 is replaced by the current one, which has it.
const MODELS_WITHOUT_AUTO: [&str; 6] =
    ["claude-3", "claude-sonnet-4-0", "claude-sonnet-4-2", "claude-sonnet-4-5", "claude-haiku-4-5", "claude-opus-4-5"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    #[serde(alias = "manual")]
    Default,
    AcceptEdits,
    Plan,
    Auto,
    DontAsk,
    BypassPermissions,
}

impl Mode {
    pub fn name(self) -> String {
        crate::json::printed(&serde_json::json!(self))
    }

    fn of(value: &serde_json::Value) -> Option<Self> {
        Self::deserialize(value).ok()
    }
}

/// Why `mode` cannot be used in this launch.
fn lock(settings: &Settings, mode: Mode) -> Option<String> {
    let claim = match mode {
        Mode::BypassPermissions => settings.key_claim("permissions.disableBypassPermissionsMode"),
        Mode::Auto => {
            settings.key_claim("permissions.disableAutoMode").or_else(|| settings.key_claim("disableAutoMode"))
        }
        _ => None,
    };
    let model = settings
        .model
        .as_ref()
        .filter(|id| mode == Mode::Auto && MODELS_WITHOUT_AUTO.iter().any(|old| id.starts_with(old)));
    let locked = claim.map(|claim| format!("{} switches `{}` off.", claim.phrase, mode.name()));
    locked.or_else(|| model.map(|id| format!("`auto` is not available with `{id}`.")))
}

/// Whether a model judges what the rules leave open. It does so while planning too, where `auto` is to be had.
pub fn has_a_model_judge(settings: &Settings, mode: Mode) -> bool {
    let plans_with_auto = || {
        settings.get("useAutoModeDuringPlan").is_none_or(|node| node.as_bool() != Some(false))
            && lock(settings, Mode::Auto).is_none()
    };
    mode == Mode::Auto || (mode == Mode::Plan && plans_with_auto())
}

pub fn decide(settings: &mut Settings) -> Mode {
    let mut outside = Vec::new();
    let mode = from_flags(settings, &mut outside).or_else(|| from_files(settings));
    let is_unasked = settings.get(KEY).is_none_or(|node| node.as_str() == Some("auto")) && outside.is_empty();
    let auto = auto_by_default(&settings.site).filter(|_| is_unasked && lock(settings, Mode::Auto).is_none());
    let mode = mode.unwrap_or_else(|| {
        let (mode, why) = auto.map_or((Mode::Default, ""), |why| (Mode::Auto, why));
        outside.push(Entry::new(Source::Default, mode.name(), Place::default(), Verdict::effective(why)));
        mode
    });
    // A mode that only a newer release knows stands as written, unless a flag beats it.
    let is_unknown = settings.get(KEY).is_some_and(|node| settings.fates.status(node.origin) == Status::Unknown);
    if !is_unknown {
        settings.rulings.insert(Key::dotted(KEY), Ruling { value: mode.name().into(), outside });
    }
    mode
}

/// Why this kind of launch starts in `auto` when nothing sets a mode, if it does.
fn auto_by_default(site: &Site) -> Option<&'static str> {
    if site.launch.is_terminal() {
        site.has(Gate::TerminalStartsInAuto).then_some("A terminal starts in `auto` when nothing sets a mode.")
    } else {
        (site.has(Gate::PrintStartsInAuto) && !site.has(Gate::PrintStartsInDefaultAgain))
            .then_some("On this release, `-p` too starts in `auto` when nothing sets a mode.")
    }
}

fn unknown_mode(site: &Site, claim: Claim) -> Problem {
    let (release, name) = (&site.release, crate::json::printed(&claim.value));
    let modes = Facts::of(&Key::dotted(KEY)).shape;
    if release.is_newer_than_known() && modes.is_some_and(|modes| modes.could_be_a_new_choice(&name)) {
        let message = format!("Precedent does not know `{name}` as a permission mode, but Claude Code {release} may.");
        return Problem::new(Code::UnknownChoice, claim.place, message);
    }
    refusal(claim.place, format!("`{}` is not a permission mode", claim.value))
}

fn from_flags(settings: &mut Settings, outside: &mut Vec<Entry>) -> Option<Mode> {
    let skip =
        settings.flag_claim(SKIP_FLAG).map(|claim| Claim { value: Mode::BypassPermissions.name().into(), ..claim });
    let mut decided: Option<(Mode, String)> = None;
    for claim in skip.into_iter().chain(settings.flag_claim(MODE_FLAG)) {
        let Some(mode) = Mode::of(&claim.value) else {
            settings.launch_problems.push(unknown_mode(&settings.site, claim));
            continue;
        };
        let verdict = match (&decided, lock(settings, mode)) {
            (Some((_, winner)), _) => Verdict::overridden(format!("{winner} beats it.")),
            (None, Some(why)) => {
                let message = format!("{why} The launch starts anyway, in another mode, and says nothing.");
                let problem = Problem::new(Code::ModeLocked, claim.place.clone(), message);
                settings.launch_problems.push(problem.about(key_subject(&Key::dotted(KEY))));
                // A void bypass falls through to the next candidate; a void `auto` does not.
                decided = (mode == Mode::Auto).then(|| (Mode::Default, claim.phrase.clone()));
                Verdict::ignored("switched off", why)
            }
            (None, None) => {
                decided = Some((mode, claim.phrase.clone()));
                Verdict::effective(format!("{} beats every settings file.", claim.phrase))
            }
        };
        outside.push(claim.entry(verdict));
    }
    let (mode, winner) = decided?;
    if let Some(origin) = settings.get(KEY).map(|node| node.origin) {
        settings.fates.mark(origin, Verdict::overridden(format!("{winner} beats it.")));
    }
    Some(mode)
}

fn from_files(settings: &mut Settings) -> Option<Mode> {
    let read = |scope, node: &Node| Some((scope, node.origin, Mode::of(node.scalar()?)?));
    let values: Vec<(Scope, Origin, Mode)> =
        settings.each(KEY).filter_map(|(file, node)| read(file.scope, node)).collect();
    let (scope, mut origin, mut mode) = *values.last()?;
    if scope.is_in_repository() && matches!(mode, Mode::Auto | Mode::BypassPermissions) {
        let reason = format!(
            "Claude Code does not take `{}` from {}, only from user, flag or managed settings.",
            mode.name(),
            scope.phrase()
        );
        settings.fates.mark(origin, Fate::problem(Code::WrongScope, Verdict::ignored("wrong scope", reason)));
        let yields = |user: Mode| {
            settings.site.has(Gate::IgnoredModeYieldsToUser) && (mode, user) != (Mode::Auto, Mode::BypassPermissions)
        };
        (_, origin, mode) = *values.first().filter(|(scope, _, user)| *scope == Scope::User && yields(*user))?;
        settings.fates.overrule(origin, Verdict::effective(""));
    }
    let Some(why) = lock(settings, mode) else { return Some(mode) };
    settings.fates.mark(origin, Fate::problem(Code::ModeLocked, Verdict::ignored("switched off", why)));
    None
}
