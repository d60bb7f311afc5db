//! One settings file: read, parsed, screened and validated.

use sha2::{Digest, Sha256};

use super::fate::{Fate, Fates, Fault, Findings};
use super::validate::Validator;
use super::{aws_pairs, sandbox, scope, special_cases};
use crate::catalog::CATALOG;
use crate::entry::{Place, Scope, Verdict};
use crate::json::{self, Duplicate, FileId, Node, Origin, SyntaxError, Text};
use crate::machine::{Delivery, REGISTRY_KEY, ReadError};
use crate::path::AbsPath;
use crate::problem::Code;
use crate::release::{Gate, Release};
use crate::site::Site;

/// Claude Code's own limit.
pub const MAX_SETTINGS_BYTES: u64 = 2 << 20;

/// Removes from a file what a topic's own syntax rules out, before the file is validated.
pub type Screen = fn(&mut Node, Scope, &Release, &mut Findings);

#[derive(Clone, Debug)]
pub enum Location {
    File(AbsPath),
    /// The policy value under `HKLM` or `HKCU`.
    Registry {
        hive: &'static str,
        json: String,
    },
    /// JSON given as the value of a flag.
    Inline {
        flag: &'static str,
        json: String,
    },
}

impl Location {
    /// The JSON itself, where it is in no file.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::File(_) => None,
            Self::Inline { json, .. } | Self::Registry { json, .. } => Some(json),
        }
    }
}

/// Why a file gives nothing.
#[derive(Clone, Debug)]
pub enum Damage {
    Unreadable(ReadError),
    Syntax {
        error: SyntaxError,
        repairable: bool,
    },
    NotAnObject,
    /// The file's `faults`.
    Invalid,
}

/// Why a file that exists is not part of this launch.
#[derive(Clone, Debug, PartialEq)]
pub enum Absence {
    /// A flag leaves its scope out.
    Excluded(&'static str),
    /// `CLAUDE_CONFIG_DIR` in some `env` moved the user's folder; this file's own `env` has applied by then.
    Moved,
    /// Managed files take the place of `--managed-settings`.
    Displaced,
    /// A managed source that does not reach this launch. The sentence says why.
    Unused(String),
    /// It is somewhere that Claude Code does not look. The sentence says where it does.
    NearMiss(String),
}

pub struct SettingsFile {
    pub id: FileId,
    pub scope: Scope,
    pub location: Location,
    pub exists: bool,
    pub damage: Option<Damage>,
    pub absence: Option<Absence>,
    /// What it says, or for broken JSON what it was meant to say.
    pub written: Node,
    pub duplicates: Vec<Duplicate>,
    /// A managed file that has some is reported, and loses only the key that they are in.
    pub faults: Vec<Fault>,
    /// What is left for merging.
    pub accepted: Node,
    /// The launch is in the home folder, so this user file is the project file too.
    pub doubles_as_project: bool,
    /// For a managed source other than `--managed-settings`: how it is delivered, and its rank among the sources.
    pub delivery: Option<Delivery>,
    pub rank: usize,
    /// Why only the keys that count from every managed source are taken from it.
    pub skipped: Option<Verdict>,
    /// It is a policy draft, which can be edited although it is managed.
    pub is_draft: bool,
}

impl SettingsFile {
    pub fn load(
        site: &Site,
        id: FileId,
        scope: Scope,
        location: Location,
        screens: &[Screen],
        fates: &mut Fates,
    ) -> Self {
        let is_draft = matches!((&location, &site.machine.draft), (Location::File(path), Some(draft)) if *path == draft.file)
            && scope == Scope::Managed;
        let decode = |path: &AbsPath, bytes: Vec<u8>| match scope == Scope::Managed
            && !is_draft
            && path.name().ends_with(".plist")
        {
            true => json::plist::settings_in(&bytes)
                .map(|policy| format!("{policy:#}"))
                .map_err(|_| ReadError::Unreadable(std::io::ErrorKind::InvalidData)),
            false => Ok(Text::decode(&bytes).text),
        };
        let text = match &location {
            Location::File(path) => site.machine.read(path, MAX_SETTINGS_BYTES).and_then(|bytes| decode(path, bytes)),
            Location::Inline { json, .. } | Location::Registry { json, .. } => Ok(json.clone()),
        };
        let empty = Node::empty_map(Origin { file: id, ..Origin::default() });
        let mut file = Self {
            id,
            scope,
            location,
            exists: text != Err(ReadError::Missing),
            damage: None,
            absence: None,
            written: empty.clone(),
            duplicates: Vec::new(),
            faults: Vec::new(),
            accepted: empty,
            doubles_as_project: false,
            delivery: None,
            rank: 0,
            skipped: None,
            is_draft,
        };
        match text.as_ref().map(|text| (text, json::parse(text, id))) {
            Err(ReadError::Missing) => {}
            Err(error) => file.damage = Some(Damage::Unreadable(error.clone())),
            Ok((text, Err(error))) => {
                file.damage = Some(Damage::Syntax { error, repairable: json::splice::repair(text).is_some() });
                if let Some(meant) = json::parse_leniently(text, id).filter(|meant| meant.root.is_map()) {
                    file.written = meant.root;
                }
            }
            Ok((_, Ok(document))) if !document.root.is_map() => file.damage = Some(Damage::NotAnObject),
            Ok((_, Ok(document))) => {
                (file.written, file.duplicates) = (document.root, document.duplicates);
                file.accept(site, screens, fates);
            }
        }
        file
    }

    fn accept(&mut self, site: &Site, screens: &[Screen], fates: &mut Fates) {
        let mut findings = Findings::default();
        let mut root = self.written.clone();
        rename_aliases(&mut root, &mut findings);
        for screen in screens {
            screen(&mut root, self.scope, &site.release, &mut findings);
        }
        special_cases::screen(&mut root, self.scope, &site.release, &mut findings);
        sandbox::screen_asks(&mut root, &mut findings);
        let managed = self.scope == Scope::Managed;
        let source = || self.path().map_or_else(|| self.place(site, None).label, AbsPath::native);
        if managed {
            aws_pairs::screen_managed(&mut root, &site.release, source, &mut findings);
        }
        let mut validator = Validator { managed, release: &site.release, findings: &mut findings };
        let mut root = validator.file(&root);
        if managed && site.has(Gate::ManagedFailsClosed) {
            special_cases::emptied_restrictions(&mut root, &self.written, &mut validator);
        }
        sandbox::flatten_lists(&mut root, site.machine.platform, &mut findings);
        aws_pairs::name_placeholders(&mut root, source);
        scope::remove_out_of_scope(&mut root, self, site, &mut findings);
        for fault in &findings.faults {
            let lost = match managed {
                true if fault.key.first().is_some_and(|name| name == "hooks") => "every hook of the file is lost",
                true => "it never runs",
                false => "Claude Code rejects the whole file",
            };
            let verdict = Verdict::rejected("invalid", format!("{fault}, so {lost}."));
            fates.mark(
                fault.origin,
                Fate::problem(fault.code, verdict).corrected(fault.correction.clone()).meaning(fault.meant.clone()),
            );
        }
        for (origin, fate) in findings.fates {
            fates.mark(origin, fate);
        }
        self.faults = findings.faults;
        if self.faults.is_empty() || managed {
            self.accepted = root;
        } else {
            self.damage = Some(Damage::Invalid);
        }
    }

    pub fn path(&self) -> Option<&AbsPath> {
        if let Location::File(path) = &self.location { Some(path) } else { None }
    }

    /// The file, if Precedent may ever write it.
    pub fn writable_path(&self) -> Option<&AbsPath> {
        self.path().filter(|_| self.scope != Scope::Managed || self.is_draft)
    }

    pub fn place(&self, site: &Site, line: impl Into<Option<u32>>) -> Place {
        match &self.location {
            Location::File(path) => site.place(path, line),
            Location::Inline { flag, .. } => Place::named(*flag),
            Location::Registry { hive, .. } => Place::named(format!("{hive}\\{REGISTRY_KEY}")),
        }
    }

    /// Whether its values are merged.
    pub fn loads(&self) -> bool {
        self.exists && self.absence.is_none() && self.damage.is_none()
    }

    /// Whether Claude Code lists it among the files with errors.
    pub fn is_reported(&self) -> bool {
        self.absence.is_none() && (self.damage.is_some() || !self.faults.is_empty())
    }

    /// The file that Claude Code names in its errors. Of inline `--settings` it makes a temporary copy.
    pub fn reported_path(&self, site: &Site) -> Option<AbsPath> {
        let Location::Inline { flag: "--settings", json } = &self.location else { return self.path().cloned() };
        let compact = serde_json::from_str::<serde_json::Value>(json).ok()?.to_string();
        let hash = u64::from_be_bytes(*Sha256::digest(compact).first_chunk()?);
        let temporary = ["CLAUDE_CODE_TMPDIR", "TMPDIR"].into_iter().find_map(|name| site.machine.var(name));
        let folder = site.cwd.join(temporary.unwrap_or("/tmp")).child(&format!("claude-{}", site.machine.user_id?));
        Some(folder.child(&format!("claude-settings-{hash:016x}.json")))
    }

    /// What is wrong with it, as a clause: "it has a comment at line 2, column 3".
    pub fn complaint(&self) -> Option<String> {
        Some(match self.damage.as_ref()? {
            Damage::Unreadable(error) => error.to_string(),
            Damage::Syntax { error, .. } => format!("it has {error}"),
            Damage::NotAnObject => "its top level is not an object".to_owned(),
            Damage::Invalid => format!("{} (line {})", self.faults[0], self.faults[0].origin.line),
        })
    }

    /// The line of the damage, and the problem that it is.
    pub fn damage_site(&self) -> Option<(Option<u32>, Code)> {
        Some(match self.damage.as_ref()? {
            Damage::Unreadable(_) => (None, Code::UnreadableFile),
            Damage::Syntax { error, .. } => (Some(error.line), Code::SyntaxError),
            Damage::NotAnObject => (Some(1), Code::SyntaxError),
            Damage::Invalid => (Some(self.faults[0].origin.line), self.faults[0].code),
        })
    }

    /// The verdict on all its entries, if the file as a whole gives nothing.
    pub fn verdict(&self) -> Option<Verdict> {
        Some(match &self.absence {
            Some(Absence::Excluded(flag)) => {
                Verdict::ignored("left out", format!("`{flag}` leaves {} out of this launch.", self.scope.phrase()))
            }
            Some(Absence::Moved) => Verdict::ignored(
                "not read",
                "`CLAUDE_CONFIG_DIR` in an `env` block moves the user's settings elsewhere.",
            ),
            Some(Absence::Displaced) => Verdict::ignored(
                "displaced",
                "Managed files take the place of `--managed-settings` unless they set `parentSettingsBehavior` to `\"merge\"`.",
            ),
            Some(Absence::NearMiss(reason) | Absence::Unused(reason)) => Verdict::ignored("not read", reason),
            None => {
                Verdict::rejected("file rejected", format!("Claude Code rejects this file: {}.", self.complaint()?))
            }
        })
    }
}

fn rename_aliases(root: &mut Node, findings: &mut Findings) {
    let Some(members) = root.members_mut() else { return };
    let real_name = |name: &String| Some((name.clone(), CATALOG.settings.members.get(name.as_str())?.alias_of?));
    for (alias, real) in members.keys().filter_map(real_name).collect::<Vec<_>>() {
        let Some(node) = members.shift_remove(&alias) else { continue };
        if members.contains_key(real) {
            let reason = format!("`{alias}` is another name for `{real}`, and is dropped when a file has both.");
            findings.fates.push((node.origin, Fate::problem(Code::ValueDropped, Verdict::ignored("alias", reason))));
        } else {
            members.insert(real.to_owned(), node);
        }
    }
}
