//! What a preview compares: this machine or its projects, without a draft and with it.

use super::draft::PolicyDraft;
use super::expectations::Expectations;
use super::projects;
use crate::launch::Launch;
use crate::machine::{Delivery, Machine};
use crate::path::AbsPath;
use crate::release::Release;
use crate::report::{Report, resolve};
use crate::site::Site;

#[derive(Clone, Default)]
pub struct Options {
    /// With none, the usual one for the draft's form.
    pub delivery: Option<Delivery>,
    /// Adds the draft to the managed files under this name, instead of replacing a source.
    pub drop_in: Option<String>,
    /// The policy to compare with, instead of the one that is deployed here.
    pub against: Option<PolicyDraft>,
    /// Every project below this folder, instead of the launch's own.
    pub projects: Option<AbsPath>,
    /// The oldest release in the fleet.
    pub oldest: Option<Release>,
    pub expectations: Expectations,
    /// Rules, hooks and keys whose loss is accepted, and problem codes.
    pub accepted: Vec<String>,
}

/// The two machines that a preview compares.
pub struct Setting {
    pub(super) draft: PolicyDraft,
    pub(super) before: Machine,
    pub(super) after: Machine,
    pub(super) launch: Launch,
    pub(super) release: Release,
    pub(super) oldest: Option<Release>,
    pub(super) projects: Option<AbsPath>,
    pub(super) delivery: Delivery,
}

impl Setting {
    pub fn new(machine: &Machine, launch: &Launch, draft: &PolicyDraft, options: &Options) -> Self {
        let release = Site::new(machine, launch).release;
        let delivery = options.delivery.unwrap_or(draft.delivery);
        let base = if options.projects.is_some() { machine.without_user() } else { machine.clone() };
        let install = |draft: &PolicyDraft| draft.install(&base, delivery, options.drop_in.as_deref());
        let (before, after) = (options.against.as_ref().map_or_else(|| base.clone(), install), install(draft));
        let launch = Launch {
            release: Some(release.clone()),
            assume_trust: launch.assume_trust || options.projects.is_some(),
            ..launch.clone()
        };
        let delivery = after.draft.as_ref().map_or(delivery, |mount| mount.delivery);
        Self {
            draft: draft.clone(),
            before,
            after,
            launch,
            release,
            oldest: options.oldest.clone(),
            projects: options.projects.clone(),
            delivery,
        }
    }

    /// For comparing what is in force.
    pub(super) fn resolve(&self, machine: &Machine, project: &AbsPath) -> Report {
        resolve(machine, &Launch { folder: project.clone(), seeks_strays: false, ..self.launch.clone() })
    }

    /// The launch's own folder with the draft deployed.
    pub fn deployed(&self) -> Report {
        resolve(&self.after, &self.launch)
    }

    pub(super) fn project_folders(&self) -> Vec<AbsPath> {
        self.projects.as_ref().map_or_else(
            || vec![self.launch.folder.clone()],
            |root| projects::find(&self.before, &self.before.real_path(root)),
        )
    }

    pub(super) fn project_name(&self, project: &AbsPath) -> String {
        let root = self.projects.as_ref().map(|root| self.before.real_path(root));
        root.and_then(|root| project.below(&root).filter(|name| !name.is_empty()).map(str::to_owned))
            .unwrap_or_else(|| project.name().to_owned())
    }
}
