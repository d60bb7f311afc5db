//! Which key of a draft causes an effect, found by trying the draft without it, or with it alone.

use rayon::prelude::*;

use super::setting::Setting;
use crate::catalog::name_of;
use crate::collections::HashSet;
use crate::entry::{Scope, SubjectKind};
use crate::json::Key;
use crate::json::splice::{self, Edit};
use crate::machine::Machine;
use crate::path::AbsPath;
use crate::report::{Direction, Effect, Report, diff};

/// A key of one of the draft's files.
struct Candidate {
    file: AbsPath,
    key: Key,
    value: serde_json::Value,
}

pub struct Causes<'a> {
    setting: &'a Setting,
    candidates: Vec<Candidate>,
    files: Vec<(AbsPath, serde_json::Value)>,
}

impl<'a> Causes<'a> {
    /// `alone` is the draft with no project beside it.
    pub fn new(setting: &'a Setting, alone: &Report) -> Self {
        let is_drafted = |path: &&AbsPath| setting.draft.owns(path);
        let managed =
            alone.settings.written().into_values().flatten().filter(|written| written.file.scope == Scope::Managed);
        let candidate = |written: crate::settings::Written<'_>| {
            Some(Candidate {
                file: written.file.path().filter(is_drafted)?.clone(),
                key: written.key,
                value: written.node.to_value(),
            })
        };
        let files = alone
            .settings
            .files()
            .filter_map(|file| Some((file.path().filter(is_drafted)?.clone(), file.written.to_value())))
            .collect();
        Self { setting, candidates: managed.filter_map(candidate).collect(), files }
    }

    /// The draft with only `kept` in its settings files.
    fn with_only(&self, kept: Option<&Candidate>) -> Machine {
        let text = |file: &AbsPath| {
            kept.filter(|kept| kept.file == *file)
                .and_then(|kept| splice::apply("{}", &Edit::Set(kept.key.clone(), kept.value.clone())).ok())
        };
        self.setting.after.overlay(
            self.files.iter().map(|(file, _)| (file.clone(), Some(text(file).unwrap_or_default().into_bytes()))),
        )
    }

    fn without(&self, dropped: &Candidate) -> Machine {
        let file = self.files.iter().find(|(file, _)| *file == dropped.file);
        let text =
            file.and_then(|(_, whole)| splice::apply(&whole.to_string(), &Edit::Remove(dropped.key.clone())).ok());
        self.setting.after.overlay([(dropped.file.clone(), text.map(String::into_bytes))])
    }

    /// The cause of each of `effects`, which the draft has in `project`.
    pub fn of(&self, project: &AbsPath, effects: &[&Effect]) -> Vec<String> {
        let before = self.setting.resolve(&self.setting.before, project);
        let under = |machine: Machine| -> HashSet<_> {
            diff(&before, &self.setting.resolve(&machine, project)).iter().map(EffectId::of).collect()
        };
        let own_key = |effect: &Effect| {
            let is_own =
                |candidate: &&Candidate| effect.key.as_ref() == Some(&crate::catalog::canonical(&candidate.key));
            self.candidates.iter().find(is_own).map(|candidate| name_of(&candidate.key))
        };
        let mut causes: Vec<Option<String>> = effects.iter().map(|effect| own_key(effect)).collect();
        let mut credit = |cause: &dyn Fn(&Effect) -> String, is_caused: &dyn Fn(&EffectId) -> bool| {
            for (effect, slot) in effects
                .iter()
                .zip(&mut causes)
                .filter(|(effect, slot)| slot.is_none() && is_caused(&EffectId::of(effect)))
            {
                *slot = Some(cause(effect));
            }
            causes.iter().all(Option::is_some)
        };
        let with_nothing = under(self.with_only(None));
        let _ = credit(&|effect| self.beside_the_keys(effect), &|id| with_nothing.contains(id))
            || self.candidates.chunks(rayon::current_num_threads()).any(|batch| {
                let seen: Vec<_> = batch.par_iter().map(|candidate| under(self.with_only(Some(candidate)))).collect();
                batch
                    .iter()
                    .zip(seen)
                    .any(|(candidate, seen)| credit(&|_| name_of(&candidate.key), &|id| seen.contains(id)))
            })
            || self.candidates.iter().any(|candidate| {
                let seen = under(self.without(candidate));
                credit(&|_| name_of(&candidate.key), &|id| !seen.contains(id))
            });
        causes.into_iter().map(|cause| cause.unwrap_or_else(|| "several keys together".to_owned())).collect()
    }

    /// An effect that even a draft with no keys has comes from its other files, or from what it replaces.
    fn beside_the_keys(&self, effect: &Effect) -> String {
        let folder = self.setting.draft.folder.as_ref();
        let own_file = folder.zip(effect.place.file.as_ref()).and_then(|(folder, file)| file.below(folder));
        let servers = folder.filter(|folder| {
            effect.kind == SubjectKind::Server && self.setting.after.exists(&folder.child("managed-mcp.json"))
        });
        own_file.or(servers.map(|_| "managed-mcp.json")).unwrap_or("the replaced policy").to_owned()
    }
}

/// The same for the same effect in two projects, or under two drafts.
#[derive(Clone, PartialEq, Eq, Hash)]
struct EffectId(Direction, String);

impl EffectId {
    fn of(effect: &Effect) -> Self {
        Self(effect.direction, effect.text.clone())
    }
}
