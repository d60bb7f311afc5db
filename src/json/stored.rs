//! Precedent's own files, each of which names the version of its format. See `docs/formats.md`.

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::Text;
use crate::collections::HashMap;

/// The version is looked at first, since another one may have any shape. An error is a clause.
pub fn read_stored<T: DeserializeOwned>(bytes: &[u8], format: u32) -> Result<T, String> {
    let text = Text::decode(bytes).text;
    let members: HashMap<String, &RawValue> = serde_json::from_str(&text).map_err(|error| error.to_string())?;
    match members.get("format").map(|found| found.get()) {
        Some(found) if found.parse() == Ok(format) => serde_json::from_str(&text).map_err(|error| error.to_string()),
        Some(found) => Err(format!("it has format {found}, and this Precedent reads format {format}")),
        None => Err(format!("it lacks `\"format\": {format}`")),
    }
}
