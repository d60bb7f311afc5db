//! What keeps well-formed hooks from running.

use crate::entry::{Scope, Source, Verdict};
use crate::problem::Code;
use crate::settings::{Fate, Settings, Trust};

/// Why the hooks of a source do not run. `is_vouched_for` is a plugin that managed settings enable.
pub fn bar(settings: &Settings, source: Source, is_vouched_for: bool) -> Option<Verdict> {
    let is_on = |key| settings.key_claim(key).filter(|claim| claim.value == true);

    let is_managed = source == Source::Managed;
    let disabled = is_on("disableAllHooks").filter(|claim| !is_managed || claim.source == Source::Managed);
    let minimal = settings.minimal_mode().filter(|_| !is_managed || settings.safe_mode().is_none());
    let only_managed = is_on("allowManagedHooksOnly").filter(|_| !is_managed && !is_vouched_for);
    let waits = source.scope().is_some_and(Scope::is_in_repository)
        && settings.trust == Trust::Untrusted
        && settings.site.launch.is_terminal();
    disabled
        .or(minimal)
        .map(|claim| claim.switched_off())
        .or_else(|| {
            only_managed
                .map(|claim| Verdict::ignored("managed lock", format!("{} lets only managed hooks run.", claim.phrase)))
        })
        .or_else(|| settings.plugin_only_lock("hooks").filter(|_| !is_managed && source != Source::Plugin))
        .or_else(|| waits.then(|| Verdict::ignored("needs trust", "It waits until you accept the trust dialog.")))
}

/// Marks in `settings` the hooks that a switch, a lock or trust holds back.
pub fn hold_back(settings: &mut Settings) {
    let mut held = Vec::new();
    for (file, hooks) in settings.each("hooks") {
        let Some(verdict) = bar(settings, file.scope.into(), false) else { continue };
        let fate = if verdict.tag == "managed lock" { Fate::problem(Code::LockedOut, verdict) } else { verdict.into() };
        held.extend(
            hooks.members().filter(|(_, groups)| !groups.is_empty()).map(|(_, groups)| (groups.origin, fate.clone())),
        );
    }
    for (origin, fate) in held {
        settings.fates.mark(origin, fate);
    }
}
