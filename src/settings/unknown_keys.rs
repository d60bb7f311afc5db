//! Tells a slip from a key that is merely unknown.

use super::Settings;
use super::fate::Fate;
use super::file::SettingsFile;
use super::validate::{check_value, unknown_key};
use crate::catalog::{CATALOG, Facts, Suggestion, name_of, option_key, option_name, suggest};
use crate::entry::Verdict;
use crate::json::{Key, Node, Origin};
use crate::problem::Code;
use crate::wording::nearest;

impl Settings {
    pub(super) fn apply_suggestions(&mut self) {
        for (origin, fate) in self.files.iter().flat_map(misplaced_options).collect::<Vec<_>>() {
            self.fates.mark(origin, fate);
        }
        let unknown = self.fates.problems().into_iter().filter(|(.., code)| *code == Code::UnknownKey);
        let slips: Vec<_> =
            unknown.filter_map(|(origin, ..)| Some((origin, slip(&self.file(origin).written, origin)?))).collect();
        for (origin, fate) in slips {
            self.fates.mark(origin, fate);
        }
    }
}

fn slip(root: &Node, origin: Origin) -> Option<Fate> {
    let key = root.key_of(origin)?;
    let value = root.at(&key)?.to_value();
    let suggestion =
        suggest(&key, |known| Facts::of(known).shape.is_some_and(|shape| check_value(known, &value, shape).is_ok()))?;
    let name = key.name();
    let (code, tag, reason) = match &suggestion {
        Suggestion::Spelling(meant) => (
            Code::MisspeltKey,
            "misspelt",
            format!("`{name}` is not a key, so it does nothing; `{}` is.", meant.name()),
        ),
        Suggestion::Dotted(meant) => (
            Code::MisplacedKey,
            "dotted",
            format!("A dot in a name does not nest, so `\"{name}\"` does nothing; `{meant}` needs nested objects."),
        ),
        Suggestion::Nesting(meant) => {
            (Code::MisplacedKey, "misplaced", format!("`{key}` does nothing at this nesting; it belongs at `{meant}`."))
        }
        Suggestion::Stray(stray) => {
            let instead = match (stray.file, suggestion.meant()) {
                (Some(file), _) => format!("; it belongs in `{file}`"),
                (None, Some(meant)) => format!("; `{}` does what it means", name_of(&meant)),
                (None, None) => String::new(),
            };
            let note = stray.note.as_ref().map_or_else(String::new, |note| format!(" {note}"));
            let (code, tag) =
                if stray.file.is_some() { (Code::WrongFile, "wrong file") } else { (Code::MisspeltKey, "not a key") };
            (code, tag, format!("`{key}` does nothing in a settings file{instead}.{note}"))
        }
    };
    let fixed_value = if let Suggestion::Stray(stray) = &suggestion { stray.value.as_ref() } else { None };
    // A switch that is off does not ask for the value that it stands for.
    let meant = suggestion.meant().filter(|_| fixed_value.is_none() || value != false);
    Some(Fate::problem(code, Verdict::ignored(tag, reason)).meaning(meant).corrected(fixed_value.cloned()))
}

/// The built-in plugin's options outside `options`, misspelt, or under an id that is nearly the plugin's.
fn misplaced_options(file: &SettingsFile) -> Vec<(Origin, Fate)> {
    let mut found = Vec::new();
    let configs = file.written.get("pluginConfigs").into_iter().flat_map(Node::members);
    for (id, config) in configs.filter(|(id, _)| id.contains("agents-md")) {
        let inside =
            config.get("options").into_iter().flat_map(Node::members).map(|(name, node)| (option_key(id, name), node));
        let beside = config.members().map(|(name, node)| (Key::of(["pluginConfigs", id, name]), node));
        let options = || CATALOG.plugin_options.keys().copied();
        let is_misplaced = |key: &Key| option_name(key).is_none() && nearest(key.name(), options()).is_some();
        found.extend(
            inside
                .chain(beside)
                .filter(|(key, _)| is_misplaced(key))
                .map(|(key, node)| (node.origin, unknown_key(key.name()))),
        );
    }
    found
}
