//! Auto memory: its folder, and whether it is on.

use serde::Serialize;
use ts_rs::TS;

use crate::json::Node;
use crate::path::AbsPath;
use crate::settings::Settings;

const MAX_NAME_LENGTH: usize = 200;
const MAX_LINES: usize = 200;
const MAX_CHARACTERS: usize = 25_000;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Memory {
    pub folder: AbsPath,
    pub label: String,
    /// Why it is off, as a sentence; none if it is on.
    pub off: Option<String>,
    /// Other known projects whose paths give the same folder name.
    pub shared_with: Vec<AbsPath>,
}

/// Each UTF-16 unit that is no ASCII letter or digit becomes `-`; a long name is cut and gets a hash.
fn folder_name(project: &AbsPath) -> String {
    let native = project.native();
    let plain = |unit: u16| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric).map_or('-', char::from);
    let name: String = native.encode_utf16().map(plain).collect();
    if name.len() <= MAX_NAME_LENGTH {
        return name;
    }
    let hash =
        native.encode_utf16().fold(0_i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into())).unsigned_abs();
    let digits = std::iter::successors(Some(hash), |rest| (*rest >= 36).then_some(rest / 36))
        .filter_map(|rest| char::from_digit(rest % 36, 36));
    format!("{}-{}", &name[..MAX_NAME_LENGTH], digits.collect::<Vec<_>>().into_iter().rev().collect::<String>())
}

fn switched_off(settings: &Settings) -> Option<String> {
    const SWITCH: &str = "CLAUDE_CODE_DISABLE_AUTO_MEMORY";
    let cause = match (
        settings.environment.get(SWITCH).and_then(|variable| variable.switch()),
        settings.minimal_mode().or_else(|| settings.flag_claim("--restricted")),
    ) {
        (Some(true), _) => settings.variable_claim(SWITCH)?.phrase,
        (Some(false), _) => return None,
        (None, Some(minimal)) => minimal.phrase,
        (None, None) => settings.key_claim("autoMemoryEnabled").filter(|claim| claim.value == false)?.phrase,
    };
    Some(format!("{cause} switches auto memory off."))
}

impl Memory {
    pub fn resolve(settings: &Settings) -> Self {
        let site = &settings.site;
        let is_usable = |path: &&str| path.starts_with("~/") || site.cwd.takes_as_absolute(path);
        let chosen =
            settings.get("autoMemoryDirectory").and_then(Node::as_str).filter(is_usable).map(|path| site.expand(path));
        let chosen = chosen.filter(|folder| {
            folder.parent().is_some() && folder.as_str().len() > "/a".len() && *folder != site.machine.home
        });
        let given_name = site.machine.var("CLAUDE_CONFIG_DIR").and(site.machine.var("CLAUDE_CODE_PROJECT_DIR_NAME"));
        let (own, name) = (site.project_root(), folder_name(site.project_root()));
        // The entry of a folder that was renamed stays in `~/.claude.json`.
        let shares = |other: &AbsPath| {
            chosen.is_none()
                && given_name.is_none()
                && !other.is_same(own)
                && folder_name(other) == name
                && site.machine.is_folder(other)
        };
        let shared_with = settings.global.known_projects().filter(shares).collect();
        let folder = chosen.unwrap_or_else(|| {
            settings.config_folder.child("projects").join(given_name.unwrap_or(&name)).child("memory")
        });
        Self { label: site.label(&folder), folder, off: switched_off(settings), shared_with }
    }

    /// The folder as Claude Code names it: under a relative `CLAUDE_CONFIG_DIR`, that stays relative.
    pub fn reported_folder(&self, settings: &Settings) -> Option<String> {
        let folder = self.active_folder()?;
        let written = settings
            .environment
            .get("CLAUDE_CONFIG_DIR")
            .map(|variable| variable.value.trim_start_matches("./").trim_end_matches('/'));
        Some(
            match written
                .filter(|written| !folder.takes_as_absolute(written))
                .zip(folder.below(&settings.config_folder))
            {
                Some((written, inside)) => format!("{written}/{inside}/"),
                None => format!("{folder}/"),
            },
        )
    }

    /// The folder, if auto memory is on.
    pub fn active_folder(&self) -> Option<&AbsPath> {
        self.off.is_none().then_some(&self.folder)
    }
}

/// The part of `MEMORY.md` that is sent.
pub fn sent_part(text: &str) -> &str {
    let by_lines = text.match_indices('\n').nth(MAX_LINES - 1).map_or(text.len(), |(end, _)| end);
    let by_characters = text.char_indices().nth(MAX_CHARACTERS).map_or(text.len(), |(end, _)| end);
    &text[..by_lines.min(by_characters)]
}
