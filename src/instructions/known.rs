//! File types (`schemas/instructions.json`).

use std::sync::LazyLock;

use serde::Deserialize;

use crate::path::AbsPath;

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'static"), deny_unknown_fields, rename_all = "camelCase")]
struct Known {
    importable_extensions: Vec<&'static str>,
    /// The Read tool turns these down by their name alone.
    binary_extensions: Vec<&'static str>,
}

static KNOWN: LazyLock<Known> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../schemas/instructions.json"))
        .expect("schemas/instructions.json fits its format")
});

fn extension(file: &AbsPath) -> Option<String> {
    file.name().rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).map(|(_, extension)| extension.to_lowercase())
}

pub fn is_importable(file: &AbsPath) -> bool {
    extension(file).is_none_or(|extension| KNOWN.importable_extensions.contains(&extension.as_str()))
}

pub fn is_binary(file: &AbsPath) -> bool {
    extension(file).is_some_and(|extension| KNOWN.binary_extensions.contains(&extension.as_str()))
}
