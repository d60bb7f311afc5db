//! Splits the catalogue into lines, so that a command can find one key without reading them all.

use std::error::Error;
use std::path::Path;

use serde_json::{Value, json};

const CATALOG: &str = "schemas/catalog.json";

/// The first line is the catalogue without its settings keys. Each further one is a key's name, a tab and its shape.
fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed={CATALOG}");
    let mut catalog: Value = serde_json::from_str(&std::fs::read_to_string(CATALOG)?)?;
    let keys = std::mem::replace(&mut catalog["settings"]["members"], json!({}));
    let lines = keys.as_object().ok_or("there are no settings keys")?.iter();
    let lines: String = lines.map(|(name, shape)| format!("\n{name}\t{shape}")).collect();
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("catalog.lines"), format!("{catalog}{lines}"))?)
}
