//! `set` and `unset`, and the choice of the file in which a value works.

use serde_json::Value;

use super::draft::Draft;
use super::error::Refusal;
use crate::catalog::{
    CATALOG, Facts, Kind, NEWER_PLUGIN_ID, OLDER_PLUGIN_ID, canonical, name_of, option_key, option_name, suggest,
};
use crate::change::SetOptions;
use crate::entry::{Scope, Status, Verdict};
use crate::json::splice::Edit;
use crate::json::{Key, Node, Origin};
use crate::path::AbsPath;
use crate::problem::Code;
use crate::secrets::MASK;
use crate::settings::{Written, check_value};
use crate::site::{quoted, quoted_node};
use crate::wording::series;

/// Refuses what Claude Code would reject or drop, before any file is chosen.
pub fn check(key: &Key, value: &Value, force: bool) -> Result<(), Refusal> {
    if value.to_string().contains(MASK) {
        return Err(Refusal::BadValue("The value holds the mask of a secret. Type the real value.".to_owned()));
    }
    let Some(shape) = Facts::of(key).shape else {
        let known =
            (0..key.len()).rev().find_map(|length| Facts::of(&key.prefix(length)).shape).unwrap_or(&CATALOG.settings);
        let is_free_form = matches!(known.body().kind, Kind::Any | Kind::Union) || key.is_under("pluginConfigs");
        let meant = || suggest(key, |_| true)?.meant().as_ref().map(name_of);
        return if is_free_form || force {
            Ok(())
        } else {
            Err(Refusal::UnknownKey { key: key.to_string(), meant: meant() })
        };
    };
    let is_new_choice = value.as_str().is_some_and(|text| shape.could_be_a_new_choice(text));
    if force && is_new_choice { Ok(()) } else { check_value(key, value, shape).map_err(Refusal::BadValue) }
}

impl Draft<'_> {
    pub(super) fn set(&mut self, key: &Key, value: &Value, options: SetOptions) -> Result<(), Refusal> {
        check(key, value, options.force)?;
        self.place(key, options, |draft, path| {
            let key = draft.spelling(key, path, options);
            let held = draft
                .written_in(path, &key)
                .filter(|node| node.scalar().is_none() && !node.is_empty() && !node.equals(value));
            if let Some(held) = held.filter(|_| !options.replace) {
                return Err(Refusal::WouldReplace {
                    key: name_of(&key),
                    file: draft.label(path),
                    held: quoted_node(&key, held),
                });
            }
            draft.edit(path, &Edit::Set(key.clone(), value.clone()))?;
            if option_name(&key).is_some() {
                draft.clear_the_way(path, &key, value)?;
            }
            Ok(key)
        })
    }

    /// Runs `write` in the named scope, or in the first in which the part that it wrote would act.
    pub(super) fn place(
        &mut self,
        key: &Key,
        options: SetOptions,
        write: impl Fn(&mut Self, &AbsPath) -> Result<Key, Refusal>,
    ) -> Result<(), Refusal> {
        let is_grant = key.is("permissions.allow") || key.is("permissions.additionalDirectories");
        let stays_here = is_grant && self.base.site().repository.is_some();
        let scopes = match options.scope {
            Some(scope) => vec![scope],
            None if stays_here => vec![Scope::Local],
            None => vec![Scope::User, Scope::Local],
        };
        let mut passed_over: Option<Verdict> = None;
        for scope in scopes {
            let (mut attempt, path) = (self.clone(), self.file_for(scope)?);
            let written = write(&mut attempt, &path).map_err(|refusal| match refusal {
                Refusal::Splice { .. } => self.require_sound(&path).err().unwrap_or(refusal),
                other => other,
            })?;
            if self.require_sound(&path).is_err() && attempt.require_sound(&path).is_err() && !options.force {
                return self.require_sound(&path);
            }
            let verdict = attempt.verdict(scope, &written, options.force);
            let is_only_waiting = verdict.status == Status::Overridden || verdict.tag == "needs trust";
            if verdict.acts() || (is_only_waiting && (options.scope.is_some() || stays_here)) {
                *self = attempt;
                let file = self.label(&path);
                match (options.scope, passed_over) {
                    _ if !verdict.acts() => {
                        self.note(format!("The value in `{file}` does not apply to this launch. {}", verdict.reason))
                    }
                    (Some(_), _) => {}
                    (None, Some(user)) => self.note(format!(
                        "It goes to `{file}`, because in your user settings it would not apply. {}",
                        user.reason
                    )),
                    (None, None) if stays_here => self.note(format!(
                        "It goes to `{file}`, so that it holds for this repository and not for every project."
                    )),
                    (None, None) => self.note(format!("It goes to `{file}`, the first file in which it applies.")),
                }
                return Ok(());
            }
            // What beats the local file is the real winner; that the key is ignored there says less.
            passed_over =
                if verdict.status == Status::Overridden { Some(verdict) } else { passed_over.or(Some(verdict)) };
        }
        let verdict = passed_over.unwrap_or_else(|| Verdict::effective(""));
        let working =
            Facts::of(key).scopes().into_iter().filter(|scope| Some(*scope) != options.scope).map(Scope::name);
        let names_no_scopes = verdict.tag == "wrong scope" && !verdict.reason.contains("only from");
        let elsewhere =
            if names_no_scopes { format!(" Try {} settings.", series(working, "or")) } else { String::new() };
        Err(Refusal::WouldNotAct(format!("`{}` would not apply. {}{elsewhere}", name_of(key), verdict.reason)))
    }

    /// The verdict on what was just written, or on its worst part.
    fn verdict(&self, scope: Scope, key: &Key, force: bool) -> Verdict {
        let settings = &self.report().settings;
        let Some(file) = settings.file_of(scope) else { return Verdict::effective("") };
        let is_inside = |origin: Origin| {
            origin.file == file.id && file.written.key_of(origin).is_some_and(|own| own.starts_with(key))
        };
        let faults = settings
            .fates
            .problems()
            .into_iter()
            .filter(|(origin, fate, _)| fate.verdict.status == Status::Rejected && is_inside(*origin));
        let fault = faults.map(|(_, fate, code)| (fate.verdict.clone(), code)).next();
        match fault {
            Some((verdict, Code::InvalidValue | Code::ValueDropped)) if force => Verdict::unknown(verdict.reason),
            Some((verdict, _)) => verdict,
            None => {
                let own = settings.verdict_at(file, key);
                // Beside the newer id, the older one is overridden by an equal value in the same file.
                let twin = settings.verdict_at(file, &canonical(key));
                if own.status == Status::Overridden && file.written.at(&canonical(key)).is_some() { twin } else { own }
            }
        }
    }

    pub(super) fn written_in(&self, path: &AbsPath, key: &Key) -> Option<&Node> {
        self.report().settings.files().find(|file| file.path() == Some(path))?.written.at(key)
    }

    /// How `key` is written in this file: under the plugin id that the release reads, or the alias that the file uses.
    pub(super) fn spelling(&self, key: &Key, path: &AbsPath, options: SetOptions) -> Key {
        let settings = &self.report().settings;
        match option_name(key) {
            Some(option) if options.older_id || !settings.plugin_ids().contains(&NEWER_PLUGIN_ID) => {
                option_key(OLDER_PLUGIN_ID, option)
            }
            Some(_) => key.clone(),
            None => {
                let top =
                    settings.holders(&key.prefix(1)).into_iter().find(|written| written.file.path() == Some(path));
                top.map_or_else(|| key.clone(), |top| Key::of(top.key.iter().chain(&key[1..])))
            }
        }
    }

    /// Deals with whatever would still beat an option of the AGENTS.md plugin that was just written to `path`.
    fn clear_the_way(&mut self, path: &AbsPath, key: &Key, value: &Value) -> Result<(), Refusal> {
        for twin in [OLDER_PLUGIN_ID, NEWER_PLUGIN_ID].map(|id| option_key(id, key.name())) {
            if self.written_in(path, &twin).is_some_and(|node| !node.equals(value)) {
                self.edit(path, &Edit::Set(twin.clone(), value.clone()))?;
                self.note(format!("The entry under `{}` gets the same value, so that the two ids agree.", twin[1]));
            }
        }
        loop {
            let settings = &self.report().settings;
            let is_beaten = |node: &&Node| {
                settings.fates.get(node.origin).is_some_and(|fate| fate.code == Some(Code::AgentsMdOptionBeaten))
            };
            let mut own = settings
                .holders(key)
                .into_iter()
                .filter(|written| written.file.path() == Some(path))
                .map(|written| written.node);
            let blocker = own.find(is_beaten).and(settings.agents_md.disabled_by.or(settings.agents_md.older_option));
            let Some((origin, (file, blocking))) = blocker.and_then(|origin| Some((origin, settings.address(origin)?)))
            else {
                return Ok(());
            };
            let (file, scope, place) = (file.clone(), settings.file(origin).scope, settings.place(origin));
            if file == *path || matches!(scope, Scope::User | Scope::Local) {
                self.edit(&file, &Edit::Prune(blocking.clone()))?;
                self.note(format!("`{}` in `{}` would beat it, so that goes.", name_of(&blocking), self.label(&file)));
            } else if scope == Scope::Project {
                let local = self.file_for(Scope::Local)?;
                self.require_sound(&local)?;
                let before = self.text(&local)?;
                self.edit(&local, &Edit::Set(blocking, true.into()))?;
                self.note(format!(
                    "`{place}` switches the AGENTS.md plugin off, so your local settings switch it back on."
                ));
                if self.text(&local)? == before {
                    return Ok(());
                }
            } else {
                return Ok(());
            }
        }
    }

    /// Of `holders`, those in the one file that a removal edits.
    pub(super) fn pick(
        &self,
        what: &str,
        holders: Vec<Written<'_>>,
        scope: Option<Scope>,
    ) -> Result<(AbsPath, Vec<Key>), Refusal> {
        let settings = &self.report().settings;
        let is_named = |written: &Written<'_>| {
            scope.is_none_or(|scope| {
                written.file.scope == scope || (written.file.doubles_as_project && scope == Scope::Project)
            })
        };
        let holders: Vec<_> =
            holders.into_iter().filter(|written| written.file.absence.is_none() && is_named(written)).collect();
        let Some(first) = holders.first() else {
            return Err(Refusal::NotSet(format!(
                "{what} is not in {}.",
                scope.map_or("any settings file", Scope::phrase)
            )));
        };
        if holders.iter().any(|other| other.file.scope != first.file.scope) {
            let places = holders
                .iter()
                .map(|written| format!("{} (`{}`)", written.file.scope.name(), settings.place(written.node.origin)));
            return Err(Refusal::SeveralHolders { what: what.to_owned(), places: series(places, "and") });
        }
        let file = first.file.place(&settings.site, None).label;
        let why = match (first.file.writable_path(), first.file.scope) {
            (None, Scope::Managed) => "it belongs to the administrator".to_owned(),
            (None, _) => "it is part of the command line".to_owned(),
            (Some(_), shared @ (Scope::Project | Scope::Flag)) if scope.is_none() => {
                format!(
                    "other people may share it, so it is written only when its scope, `{}`, is named",
                    shared.name()
                )
            }
            (Some(path), _) => {
                let keys = holders
                    .iter()
                    .filter(|written| written.file.id == first.file.id)
                    .map(|written| written.key.clone());
                return Ok((path.clone(), keys.collect()));
            }
        };
        Err(Refusal::NotWritable { file, why })
    }

    /// Removes what `pick` picked, last first so that list positions hold.
    pub(super) fn take_out(&mut self, path: &AbsPath, keys: Vec<Key>) -> Result<(), Refusal> {
        keys.into_iter()
            .rev()
            .try_for_each(|key| self.edit(path, &Edit::Prune(key)))
            .or_else(|refusal| self.require_sound(path).and(Err(refusal)))
    }

    pub(super) fn unset(&mut self, key: &Key, scope: Option<Scope>) -> Result<(), Refusal> {
        let (path, keys) = self.pick(&format!("`{}`", name_of(key)), self.report().settings.holders(key), scope)?;
        self.take_out(&path, keys)?;
        let (settings, key) = (&self.report().settings, canonical(key));
        let row = settings.row(&key, &settings.holders(&key));
        let showing = row.entries.iter().find(|entry| entry.verdict.acts()).zip(row.value.as_ref());
        let note = showing.map(|(entry, value)| match row.is_default {
            true => format!("The default, {}, applies.", quoted(key.name(), value)),
            false => format!("{} from `{}` shows through.", quoted(key.name(), value), entry.place),
        });
        note.into_iter().for_each(|note| self.note(note));
        Ok(())
    }
}
