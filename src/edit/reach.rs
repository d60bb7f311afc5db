//! Whom a change affects, and when it applies.

use super::draft::Draft;
use super::plan::FileChange;
use crate::catalog::{Applies, Facts};
use crate::collections::IndexSet;
use crate::entry::{Scope, SubjectKind};
use crate::path::AbsPath;
use crate::report::{Direction, Effect};

impl Draft<'_> {
    pub(super) fn reach(&self, effects: &[Effect]) -> Vec<String> {
        let scope_of = |path: &AbsPath| {
            self.report().settings.files().find(|file| file.path() == Some(path)).map(|file| file.scope)
        };
        let audience = |change: &FileChange| match scope_of(&change.path) {
            _ if change.is_git_exclude() => None,
            _ if self.is_personal(&change.path) && scope_of(&change.path) != Some(Scope::Local) => {
                Some("It affects you, in all your projects.")
            }
            Some(Scope::Managed) => Some("It affects everyone who gets this policy."),
            Some(Scope::Flag) => Some("It affects every launch that names this file."),
            _ if change.path.name().contains(".local.") => Some("It affects you, in this project."),
            _ => self.is_in_project(&change.path).then_some("It affects everyone who gets this project's files."),
        };
        let timing = |effect: &Effect| match (&effect.key, effect.kind) {
            // A draft is not deployed, so no launch sees the edit.
            _ if self.base.site().machine.draft.is_some() => None,
            (Some(key), _) if key.is_under("env") && self.report().settings.in_effect(key).is_none() => {
                Some(Applies::Restart)
            }
            (Some(key), _) => Some(Facts::of(key).applies()),
            (None, SubjectKind::Rule | SubjectKind::Hook) => Some(Applies::Live),
            // A terminal picks subagent files up; a `-p` launch does not.
            (None, SubjectKind::Agent) if self.base.site().launch.is_terminal() => Some(Applies::Live),
            (None, SubjectKind::Credential) => None,
            (None, SubjectKind::Instruction) if effects.iter().any(|effect| effect.key.is_some()) => None,
            (None, _) => Some(Applies::Unknown),
        };
        let edits_an_agent =
            effects.iter().any(|effect| effect.kind == SubjectKind::Agent && effect.direction == Direction::Changes);
        let after_clear = edits_an_agent.then_some("A running terminal uses a new prompt at once, and a new description after `/clear`; restart a `-p` launch.");
        let sentences = self
            .files
            .values()
            .filter_map(audience)
            .chain(effects.iter().filter_map(timing).max().map(Applies::sentence))
            .chain(after_clear);
        sentences.collect::<IndexSet<_>>().into_iter().map(str::to_owned).collect()
    }
}
