//! The policy draft that is open, with its unsaved edits and the options of its preview.

use precedent::Report;
use precedent::change::Change;
use precedent::edit::{Plan, plan};
use precedent::machine::{Delivery, Machine};
use precedent::path::AbsPath;
use precedent::policy::{Options, PolicyDraft, PolicyPreview, Setting};
use serde::Deserialize;
use ts_rs::TS;

use crate::failure::Failure;
use crate::launch_form::read_release;
use crate::session::Resolution;

#[derive(Clone)]
pub struct Desk {
    pub draft: PolicyDraft,
    /// As it was opened, or last saved.
    saved: PolicyDraft,
    /// Its text when it was last exported.
    pub exported: Option<String>,
    /// The draft before each edit.
    earlier: Vec<PolicyDraft>,
    /// None for pasted text.
    path: Option<AbsPath>,
    pub options: Options,
    pub expectations_file: Option<AbsPath>,
    /// The last one that finished, for its report and its places.
    pub preview: Option<std::sync::Arc<PolicyPreview>>,
}

/// None of these reads a file that the page names. Files are chosen in the system's dialog.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum DeskChange {
    Delivery(Option<Delivery>),
    DropIn(Option<String>),
    Projects(Option<String>),
    Oldest(Option<String>),
    Accepted(Vec<String>),
    ForgetAgainst,
    ForgetExpectations,
    UndoEdit,
}

fn bad_draft(error: impl ToString) -> Failure {
    Failure::new("bad-draft", error)
}

pub fn read_draft(machine: &Machine, path: &AbsPath) -> Result<PolicyDraft, Failure> {
    PolicyDraft::open(machine, path).map_err(bad_draft)
}

impl Desk {
    fn new(draft: PolicyDraft, path: Option<AbsPath>) -> Self {
        let (exported, earlier, options, expectations_file, preview) = Default::default();
        Self { saved: draft.clone(), draft, exported, earlier, path, options, expectations_file, preview }
    }

    pub fn open(machine: &Machine, path: &AbsPath) -> Result<Self, Failure> {
        Ok(Self::new(read_draft(machine, path)?, Some(path.clone())))
    }

    pub fn pasted(machine: &Machine, text: String) -> Result<Self, Failure> {
        Ok(Self::new(PolicyDraft::pasted(machine.home.child("new policy"), text.into()).map_err(bad_draft)?, None))
    }

    pub fn has_edits(&self) -> bool {
        self.draft.text() != self.saved.text()
    }

    pub fn has_unsaved_text(&self) -> bool {
        self.has_edits() && self.exported != Some(self.draft.text())
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_be_saved(&self, machine: &Machine) -> bool {
        self.saved.can_be_saved(machine)
    }

    /// Takes the file as it is now, unless that would lose an edit. `machine` records the read, so the file is watched.
    pub fn follow_file(&mut self, machine: &Machine) {
        let Some(now) = self.path.as_ref().and_then(|path| PolicyDraft::open(machine, path).ok()) else { return };
        if !self.has_edits() || now.text() == self.draft.text() {
            if now.text() != self.saved.text() {
                self.earlier.clear();
            }
            (self.draft, self.saved) = (now.clone(), now);
        }
    }

    pub fn setting(&self, now: &Resolution) -> Setting {
        Setting::new(now.machine(), &now.report().site().launch, &self.draft, &self.options)
    }

    /// The draft with nothing else: what its editors work on.
    pub fn report(&self, now: &Resolution) -> Report {
        self.setting(now).alone()
    }

    pub fn accept(&mut self, plan: &Plan) -> Result<(), Failure> {
        let is_current = |change: &precedent::edit::FileChange| {
            change.path == self.draft.file && change.before.as_ref().is_none_or(|text| *text == self.draft.text())
        };
        if !plan.files.iter().all(is_current) {
            return Err(Failure::new("stale", "This change is not one of the draft's settings as they are now."));
        }
        self.earlier.push(self.draft.clone());
        self.draft.accept(plan);
        Ok(())
    }

    /// A write like any other, so it is in the history.
    pub fn plan_save(&self, now: &Resolution) -> Result<Plan, Failure> {
        if !self.can_be_saved(&now.own_machine) {
            let why =
                "Only a JSON draft outside the managed folder, and unchanged since it was opened, is saved in place.";
            return Err(Failure::new("not-writable", format!("{why} Export it instead.")));
        }
        let unedited = Self { draft: self.saved.clone(), ..self.clone() }.report(now);
        let file = self.draft.file.clone();
        let from = now.own_machine.exists(&file).then(|| self.saved.text());
        let title = format!("Save the draft `{}`", file.name());
        Ok(plan(&unedited, &title, &Change::Write { file, from, to: Some(self.draft.text()) })?)
    }

    pub fn change(&mut self, change: DeskChange, now: &Resolution) -> Result<(), Failure> {
        let options = &mut self.options;
        match change {
            DeskChange::Delivery(delivery) => options.delivery = delivery,
            DeskChange::DropIn(name) => options.drop_in = name,
            DeskChange::Projects(typed) => options.projects = typed.map(|typed| now.find_folder(&typed)).transpose()?,
            DeskChange::Oldest(typed) => options.oldest = typed.as_deref().map(read_release).transpose()?,
            DeskChange::Accepted(names) => options.accepted = names,
            DeskChange::ForgetAgainst => options.against = None,
            DeskChange::ForgetExpectations => (options.expectations, self.expectations_file) = Default::default(),
            DeskChange::UndoEdit => self.earlier.pop().into_iter().for_each(|draft| self.draft = draft),
        }
        Ok(())
    }

    /// Whether the last preview names this file, which it has then read.
    pub fn names(&self, file: &AbsPath) -> bool {
        let mut places = self.preview.iter().flat_map(|preview| {
            let changed = preview.changes.iter().flat_map(|group| &group.items).flat_map(|item| &item.places);
            changed.chain(preview.mistakes.iter().map(|mistake| &mistake.place))
        });
        *file == self.draft.file || places.any(|place| place.file.as_ref() == Some(file))
    }
}
