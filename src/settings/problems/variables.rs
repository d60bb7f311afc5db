//! `$VAR` and `~` in `env` values, which Claude Code passes on as they are.

use crate::change::Change;
use crate::entry::Scope;
use crate::json::Key;
use crate::json::splice::Edit;
use crate::problem::{Code, Problem};
use crate::secrets::mask_value;
use crate::settings::{Settings, Written};

/// Variables whose reader expands them, or for which `$` means something else.
const EXPANDED_LATER: [&str; 12] =
    ["COMMAND", "CMD", "BASH_ENV", "PS1", "PS4", "EDITOR", "PAGER", "FORMAT", "TEMPLATE", "PATTERN", "REGEX", "PREFIX"];

/// The first `~` or `$NAME` in a value that a shell would have expanded.
fn reference(value: &str) -> Option<&str> {
    if value == "~" || value.starts_with("~/") || value.contains(":~/") {
        return Some("~");
    }
    value.match_indices('$').find_map(|(start, _)| {
        let rest = &value[start + 1..];
        let length = match rest.strip_prefix('{') {
            Some(braced) => braced.find('}')? + 2,
            None => {
                rest.find(|c: char| !c.is_ascii_uppercase() && !c.is_ascii_digit() && c != '_').unwrap_or(rest.len())
            }
        };
        // A `$` in the middle of a word is more likely part of a password.
        let stands_alone =
            !value[..start].ends_with(char::is_alphanumeric) && !rest[length..].starts_with(char::is_lowercase);
        (length > 2 && stands_alone && !rest.starts_with(|c: char| c.is_ascii_digit()))
            .then(|| &value[start..=start + length])
    })
}

impl Settings {
    pub(super) fn unexpanded_variables(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (file, env) in self.each("env") {
            let acting = env.members().filter(|(name, node)| {
                self.fates.acts(node.origin) && !EXPANDED_LATER.iter().any(|end| name.ends_with(end))
            });
            for (name, node) in acting {
                let Some(value) = node.as_str().filter(|value| reference(value).is_some()) else { continue };
                // What looks like a variable inside a secret is part of the secret.
                let masked = mask_value(name, &value.into());
                let Some(found) = masked.as_str().and_then(reference) else { continue };
                let key = Key::of(["env", name]);
                let home = self.site.machine.home.as_str();
                let expanded = value
                    .replace("${HOME}", home)
                    .replace("$HOME/", &format!("{home}/"))
                    .replace("~/", &format!("{home}/"));
                // One person's home folder has no place in a shared file.
                let path =
                    file.writable_path().filter(|_| file.scope != Scope::Project && reference(&expanded).is_none());
                let fix = path.map(|path| Change::edit(path, Edit::Set(key.clone(), expanded.into())));
                let message = format!(
                    "`{key}` holds `{found}`, which Claude Code does not expand: programs get it as literal text."
                );
                problems.push(
                    self.problem_at(&Written { key, file, node }, Code::EnvNotExpanded, message)
                        .fix("Write the home folder out", fix),
                );
            }
        }
        problems
    }
}
