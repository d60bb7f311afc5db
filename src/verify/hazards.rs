//! What files can show of a launch's dangers: some rule it out, and the rest need the user's consent.

use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::VerifyError;
use super::recipe::{INGREDIENTS, Recipe};
use crate::Report;
use crate::catalog::CATALOG;
use crate::entry::{Place, Scope, Source, fingerprint};
use crate::hooks::Hook;
use crate::json::{Node, printed};
use crate::secrets::mask_text;
use crate::settings::{Settings, Trust};

const SECONDS_A_DAY: u64 = 24 * 60 * 60;
/// A launch moves these from the project's entry in `~/.claude.json` to the local settings file.
const MOVED_PROJECT_KEYS: [&str; 3] = ["enableAllProjectMcpServers", "enabledMcpjsonServers", "disabledMcpjsonServers"];

/// Something that managed settings make run, whatever the recipe says.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Caution {
    /// It changes with the command, so consent to one is not consent to its successor.
    pub id: String,
    /// One sentence.
    pub text: String,
    #[serde(flatten)]
    pub place: Place,
}

impl Caution {
    fn new(text: &str, place: Place) -> Self {
        Self { id: fingerprint((text, &place)), text: mask_text(text).into_owned(), place }
    }
}

pub fn refuse_unfit_launch(own: &Report) -> Result<(), VerifyError> {
    let site = own.site();
    if site.machine.managed_folder != site.machine.platform.managed_folder() {
        return Err(VerifyError::ManagedFolderMoved);
    }
    if let Some(refusal) = own.refusal() {
        return Err(VerifyError::WouldNotStart(refusal.message.clone()));
    }
    if own.settings.trust == Trust::Untrusted {
        return Err(VerifyError::Untrusted(site.label(site.project_root())));
    }
    let global = &own.settings.global;
    let is_pending = |key: &&str| global.project_member(key).is_some_and(|node| !(node.is_list() && node.is_empty()));
    MOVED_PROJECT_KEYS.into_iter().find(is_pending).map_or(Ok(()), |key| {
        let from = site.label(&global.path);
        Err(VerifyError::MigrationPending(format!("moves `{key}` from `{from}` into the project's local settings")))
    })
}

/// `done` is what this release writes to `~/.claude.json` once it has migrated.
pub fn refuse_pending_migration(own: &Report, done: Option<&Value>) -> Result<(), VerifyError> {
    let own_mark = own.settings.global.member("migrationVersion").map(|node| node.to_value());
    if done.is_some() && own_mark.as_ref() == done {
        return Ok(());
    }
    Err(VerifyError::MigrationPending("migrates its configuration, which can rewrite your settings".to_owned()))
}

/// The sweep of old transcripts follows managed settings, which the recipe cannot beat.
pub fn refuse_expired_transcripts(own: &Report, days: u64) -> Result<(), VerifyError> {
    let kept_for = Duration::from_secs(days.saturating_mul(SECONDS_A_DAY));
    let is_expired = |entry: &ignore::DirEntry| {
        let modified = entry.metadata().ok().and_then(|metadata| metadata.modified().ok());
        entry.path().extension().is_some_and(|extension| extension == "jsonl")
            && modified.and_then(|time| SystemTime::now().duration_since(time).ok()).is_some_and(|age| age > kept_for)
    };
    let projects = own.settings.config_folder.child("projects");
    let expired =
        ignore::WalkBuilder::new(projects.as_std()).standard_filters(false).build().flatten().find(is_expired);
    expired
        .map_or(Ok(()), |entry| Err(VerifyError::TranscriptsExpired { days, file: entry.path().display().to_string() }))
}

/// Whether a request, if a release made one, would go to Precedent's own port, where a rehearsal sees it.
pub fn traffic_is_watched(predicted: &Report, recipe: &Recipe) -> bool {
    let settings = &predicted.settings;
    let base_url = settings.environment.get("ANTHROPIC_BASE_URL").map(|variable| variable.value.as_str());
    // A forced login refuses the rehearsal's made-up key, and without a key nothing is sent.
    let forces_login = ["forceLoginMethod", "forceLoginOrgUUID"].iter().any(|key| managed(settings, key).is_some());
    base_url == recipe.overlay["env"]["ANTHROPIC_BASE_URL"].as_str()
        && settings.cloud_provider().is_none()
        && !forces_login
}

/// The test suite shows that the catalogue's release sends nothing. Any other has to show it in the rehearsal.
pub fn refuse_unwatched_traffic(predicted: &Report, recipe: &Recipe) -> Result<(), VerifyError> {
    let release = &predicted.site().release;
    if *release == CATALOG.release || traffic_is_watched(predicted, recipe) {
        return Ok(());
    }
    Err(VerifyError::PolicyForbids(format!(
        "Managed settings fix the endpoint or the login, so a dry run cannot show that {release} sends nothing."
    )))
}

fn managed<'a>(settings: &'a Settings, key: &str) -> Option<&'a Node> {
    settings.get(key).filter(|node| settings.scope_of(node) == Scope::Managed && node.as_str() != Some(""))
}

/// `predicted` is the launch under the recipe.
pub fn cautions(predicted: &Report, recipe: &Recipe) -> Result<Vec<Caution>, VerifyError> {
    let settings = &predicted.settings;
    let forbidden = |reason: &str| Err(VerifyError::PolicyForbids(reason.to_owned()));
    if let Some(refusal) = predicted.refusal() {
        return forbidden(&format!("With the settings that make it safe, {}", refusal.message));
    }
    if !settings.is_on("disableAllHooks") {
        return forbidden("Managed settings keep every hook switched on.");
    }
    if managed(settings, "agent").is_some() {
        return forbidden("Managed settings choose the main agent, which can send a prompt of its own.");
    }
    if let Some(server) = predicted.servers().all.iter().find(|server| server.verdict.acts()) {
        return forbidden(&format!("The managed server `{}` cannot be switched off.", server.name));
    }
    refuse_unwatched_traffic(predicted, recipe)?;

    let mut cautions = hook_cautions(predicted);
    for key in INGREDIENTS.helpers.iter().chain(&["policyHelper.path"]) {
        cautions.extend(managed(settings, key).map(|node| {
            let text = format!("Managed `{key}` may run `{}`.", printed(&node.to_value()));
            Caution::new(&text, settings.place(node.origin))
        }));
    }
    let telemetry = "CLAUDE_CODE_ENABLE_TELEMETRY";
    let exports = settings.environment.get(telemetry).filter(|variable| variable.switch() == Some(true));
    cautions.extend(exports.map(|variable| {
        Caution::new("Managed telemetry reports the start.", settings.variable_place(telemetry, variable))
    }));
    Ok(cautions)
}

/// Of every event, since which ones a start fires can change with the release.
fn hook_cautions(predicted: &Report) -> Vec<Caution> {
    // Under `--bare` most managed hooks are off, but one for `SessionEnd` still runs.
    let managed_may_run = managed(&predicted.settings, "disableAllHooks").is_none();
    let may_run = |hook: &&Hook| hook.verdict.acts() || (managed_may_run && hook.source == Source::Managed);
    let caution = |hook: &Hook| {
        Caution::new(&format!("The managed `{}` hook may run `{}`.", hook.event, hook.command), hook.place.clone())
    };
    predicted.hooks().all.iter().filter(may_run).map(caution).collect()
}
