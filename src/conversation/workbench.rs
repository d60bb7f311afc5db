//! The files as earlier calls left them, and which of them Claude has seen.

use crate::collections::{HashMap, HashSet};
use crate::instructions::is_binary;
use crate::machine::Machine;
use crate::path::AbsPath;
use crate::permissions::{Call, Judge};

const MAX_EDITED_BYTES: u64 = 64 << 20;

#[derive(Default)]
pub struct Workbench {
    written: HashMap<AbsPath, String>,
    seen: HashSet<AbsPath>,
}

/// Whether a file tool can work on this kind of file at all.
pub fn suits(machine: &Machine, tool: &str, file: &AbsPath) -> bool {
    match tool {
        "Read" => !is_binary(file),
        "Edit" => !machine.is_folder(file) && !is_notebook(file),
        "NotebookEdit" => is_notebook(file),
        _ => !machine.is_folder(file),
    }
}

pub fn is_notebook(file: &AbsPath) -> bool {
    file.name().ends_with(".ipynb")
}

/// Text as `Edit` compares it, where line ends and the shape of quotes do not count.
fn compared(text: &str) -> String {
    text.replace("\r\n", "\n").replace(['‘', '’'], "'").replace(['“', '”'], "\"")
}

impl Workbench {
    pub fn exists(&self, machine: &Machine, file: &AbsPath) -> bool {
        self.written.contains_key(file) || machine.is_file(file)
    }

    pub fn has_seen(&self, file: &AbsPath) -> bool {
        self.seen.contains(file)
    }

    /// The folders that hold a written file.
    pub fn folders(&self) -> impl Iterator<Item = AbsPath> {
        self.written.keys().flat_map(|file| file.ancestors().skip(1))
    }

    /// Empty for a file that is missing or unreadable.
    pub fn text(&self, machine: &Machine, file: &AbsPath) -> String {
        self.written.get(file).cloned().unwrap_or_else(|| machine.read_text(file, MAX_EDITED_BYTES).unwrap_or_default())
    }

    /// The text after an `Edit` call, if its `old_string` fits the file.
    pub fn edited(&self, machine: &Machine, call: &Call, file: &AbsPath) -> Option<String> {
        let (old, new) = (compared(call.input["old_string"].as_str()?), call.input["new_string"].as_str()?);
        let text = compared(&self.text(machine, file));
        if old.is_empty() {
            return text.trim().is_empty().then(|| new.to_owned());
        }
        let count = text.matches(&old).count();
        (count == 1 || (count > 1 && call.input["replace_all"] == true)).then(|| text.replace(&old, new))
    }

    /// Notes what a call does to the file that it opens, and returns that file.
    pub fn open(&mut self, judge: &Judge<'_>, call: &Call) -> Option<AbsPath> {
        let machine = &judge.settings.site.machine;
        let file = match call.tool.as_str() {
            "Read" | "Edit" | "Write" => {
                Some(judge.expand(call.subject())).filter(|file| suits(machine, &call.tool, file))?
            }
            "Bash" => judge.shown_file(call.subject())?,
            _ => return None,
        };
        let text = match call.tool.as_str() {
            "Write" => call.input["content"].as_str().map(str::to_owned),
            "Edit" => self.edited(machine, call, &file),
            _ => None,
        };
        self.written.extend(text.map(|text| (file.clone(), text)));
        self.seen.insert(file.clone());
        Some(file)
    }
}
