//! What in the settings and flags keeps Claude Code from starting.

use super::Settings;
use super::file::{Damage, Location, SettingsFile};
use super::global::GlobalDamage;
use super::providers::{BASE_URL, is_custom_endpoint};
use crate::change::Change;
use crate::entry::{Place, Scope};
use crate::json::{Node, Slip};
use crate::machine::ReadError;
use crate::problem::{Code, Problem};
use crate::release::{Gate, Release};

/// `cause` is a clause with no full stop.
pub fn refusal(place: Place, cause: impl std::fmt::Display) -> Problem {
    Problem::new(Code::LaunchRefused, place, format!("Claude Code will not start: {cause}."))
}

impl Settings {
    pub fn refusals(&self) -> Vec<Problem> {
        let files = self.files().filter_map(|file| self.file_refusal(file));
        let policy = [
            self.version_refusal("requiredMinimumVersion", "at least", |own, bound| own < bound),
            self.version_refusal("requiredMaximumVersion", "at most", |own, bound| own > bound),
            self.helper_refusal(),
            self.lost_policy_refusal(),
            self.helpers_refusal(),
            self.organization_refusal(),
            self.login_refusal(),
            self.provider_refusal(),
            self.sideload_refusal(),
            self.model_refusal(),
        ];
        let of_flags = self.launch_problems.iter().filter(|problem| problem.code == Code::LaunchRefused).cloned();
        of_flags
            .chain(self.flag_refusals())
            .chain(self.global_refusal())
            .chain(files)
            .chain(policy.into_iter().flatten())
            .collect()
    }

    fn flag_refusals(&self) -> Vec<Problem> {
        let flags = self.site.flags();
        let incomplete =
            flags.incomplete.iter().map(|flag| refusal(Place::named(*flag), format!("`{flag}` needs a value")));
        let sources = flags.setting_sources().into_iter().flatten();
        let unknown = sources.filter(|name| !matches!(*name, "user" | "project" | "local")).map(|name| {
            refusal(
                Place::named("--setting-sources"),
                format!("`{name}` is not a source; they are user, project and local"),
            )
        });
        let bypasses =
            flags.last("--permission-mode") == Some("bypassPermissions") || flags.has("--dangerously-skip-permissions");
        let clash = (bypasses && flags.has("--restricted"))
            .then(|| refusal(Place::named("--restricted"), "`--restricted` does not go with `bypassPermissions`"));
        incomplete.chain(unknown).chain(clash).collect()
    }

    fn global_refusal(&self) -> Option<Problem> {
        let GlobalDamage::Syntax(error) = self.global.damage.as_ref()? else { return None };
        let cause = format!("`{}` has {error}", self.site.label(&self.global.path));
        Some(refusal(self.site.place(&self.global.path, error.line), cause))
    }

    pub(super) fn file_refusal(&self, file: &SettingsFile) -> Option<Problem> {
        let name = file.place(&self.site, None);
        if file.scope == Scope::Flag && !file.exists {
            return Some(refusal(name.clone(), format!("`--settings` names `{name}`, which does not exist")));
        }
        let damage = file.damage.as_ref().filter(|_| file.absence.is_none())?;
        let switch = |key| file.written.find(key).and_then(Node::as_bool);
        let needs_sandbox = switch("sandbox.enabled") == Some(true)
            && switch("sandbox.failIfUnavailable") != Some(false)
            && self.site.has(Gate::RejectedSandboxRefuses);
        let why = match (file.scope, damage) {
            (_, Damage::Syntax { error, .. }) if error.slip == Slip::TooDeep => return None,
            (Scope::Managed, Damage::Unreadable(ReadError::Unreadable(_))) => return None,
            (Scope::Managed, Damage::Unreadable(_)) if !self.site.has(Gate::OddManagedFileRefuses) => return None,
            (Scope::Managed, _) | (Scope::Flag, Damage::Unreadable(_)) => "",
            (Scope::Flag, Damage::Syntax { .. }) if matches!(file.location, Location::Inline { .. }) => "",
            (Scope::Flag, _) if needs_sandbox => ", and it asks for a sandbox",
            _ => return None,
        };
        let place = file.place(&self.site, file.damage_site()?.0);
        let repair = matches!(damage, Damage::Syntax { repairable: true, .. });
        let repair = file.writable_path().filter(|_| repair).map(|path| Change::Repair { file: path.clone() });
        Some(
            refusal(place, format!("`{name}` cannot be used, as {}{why}", file.complaint()?))
                .fix("Repair the file", repair),
        )
    }

    fn refused_by(&self, node: &Node, cause: impl std::fmt::Display) -> Problem {
        refusal(self.place(node.origin), cause)
    }

    fn version_refusal(&self, key: &str, bound_words: &str, breaks: fn(&Release, &Release) -> bool) -> Option<Problem> {
        let node = self.get(key)?;
        let (own, bound) = (&self.site.release, node.as_str()?.parse().ok()?);
        breaks(own, &bound)
            .then(|| self.refused_by(node, format!("`{key}` asks for {bound_words} {bound}, and this is {own}")))
    }

    fn helper_refusal(&self) -> Option<Problem> {
        let node = self.get("policyHelper.path")?;
        let path = node.as_str()?;
        let cause = if !self.site.cwd.takes_as_absolute(path) {
            "is not an absolute path"
        } else if !self.file(node.origin).is_draft
            && !self.site.machine.stat(&self.site.cwd.join(path)).is_some_and(|stat| stat.executable)
        {
            "is missing or not executable"
        } else {
            return None;
        };
        Some(self.refused_by(node, format!("the policy helper `{path}` {cause}")))
    }

    /// With an error in the managed files and no policy left, Claude Code cannot tell what was demanded.
    fn lost_policy_refusal(&self) -> Option<Problem> {
        let managed = || self.loaded().filter(|file| file.scope == Scope::Managed);
        let fault = managed().find_map(|file| file.faults.first())?;
        let cause = format!("{fault}, and the managed settings hold nothing else");
        managed().all(|file| file.accepted.is_empty()).then(|| refusal(self.place(fault.origin), cause))
    }

    fn helpers_refusal(&self) -> Option<Problem> {
        let managed = self.loaded().filter(|file| file.scope == Scope::Managed);
        let node = managed
            .filter_map(|file| file.written.get("policyHelpers"))
            .find(|node| !node.is_map() && !node.is_null())?;
        Some(self.refused_by(node, "managed `policyHelpers` is not an object"))
    }

    fn organization_refusal(&self) -> Option<Problem> {
        let node = self.get("forceLoginOrgUUID").filter(|node| self.scope_of(node) == Scope::Managed)?;
        (node.is_empty() && self.cloud_provider().is_none())
            .then(|| self.refused_by(node, "managed `forceLoginOrgUUID` permits no organization"))
    }

    fn login_refusal(&self) -> Option<Problem> {
        let managed = |key| {
            self.each(key).filter(|(file, _)| file.scope == Scope::Managed).map(|(_, node)| (key, node)).next_back()
        };
        let (key, node) = managed("forceLoginMethod").or_else(|| managed("forceLoginOrgUUID"))?;
        let helper = self.key_claim("apiKeyHelper").filter(|claim| claim.value != "");
        let credential = self
            .variable_claim("ANTHROPIC_API_KEY")
            .or_else(|| self.variable_claim("ANTHROPIC_AUTH_TOKEN"))
            .or(helper)?;
        let cause = format!("managed `{key}` demands a login, and {} gives a key instead", credential.phrase);
        self.cloud_provider().is_none().then(|| self.refused_by(node, cause))
    }

    fn provider_refusal(&self) -> Option<Problem> {
        let node = self.get("allowedProviders")?;
        let base_url = self.environment.get(BASE_URL).filter(|url| is_custom_endpoint(&url.value));
        let provider = match self.cloud_provider() {
            Some((_, provider)) => provider,
            None if base_url.is_some() => "customEndpoint",
            None => "anthropic",
        };
        let is_pinned = base_url.is_some_and(|url| url.source == Scope::Managed.into());
        if !node.strings().any(|allowed| allowed == provider) {
            Some(
                self.refused_by(node, format!("`allowedProviders` does not list `{provider}`, which this launch uses")),
            )
        } else {
            let cause = "under `allowedProviders`, managed `env` must be what sets `ANTHROPIC_BASE_URL`";
            (provider == "customEndpoint" && !is_pinned).then(|| self.refused_by(node, cause))
        }
    }

    fn sideload_refusal(&self) -> Option<Problem> {
        let node = self.get("disableSideloadFlags").filter(|node| node.as_bool() == Some(true))?;
        let flag = ["--agents", "--plugin-dir", "--plugin-url", "--mcp-config"]
            .into_iter()
            .find(|flag| self.site.flags().has(flag))?;
        Some(self.refused_by(node, format!("`disableSideloadFlags` forbids `{flag}`")))
    }

    fn model_refusal(&self) -> Option<Problem> {
        let node = self.get("deniedModels").or_else(|| self.get("availableModels")).filter(|_| self.model.is_none())?;
        Some(self.refused_by(node, "the model lists leave no model to start with"))
    }
}
