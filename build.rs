//! Takes apart the files that hold shapes, so that a command can parse one shape without reading past the others.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

const FILES: [&str; 2] = ["catalog.json", "mcp.json"];

/// Moves each named shape below `value` to `parts`, and leaves in its place the offsets that `catalog::Part` reads.
fn take_apart(value: &mut Value, parts: &mut String) {
    value.as_array_mut().into_iter().flatten().for_each(|item| take_apart(item, parts));
    for (name, value) in value.as_object_mut().into_iter().flatten() {
        match (name.as_str(), value) {
            ("members" | "shapes", Value::Object(shapes)) => {
                for shape in shapes.values_mut() {
                    let members_start = parts.len();
                    take_apart(shape, parts);
                    let start = parts.len();
                    *parts += &shape.to_string();
                    *shape = json!([members_start, start, parts.len()]);
                }
            }
            (_, other) => take_apart(other, parts),
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (folder, mut parts) = (PathBuf::from(std::env::var("OUT_DIR")?), String::new());
    for name in FILES {
        println!("cargo:rerun-if-changed=schemas/{name}");
        let mut content: Value = serde_json::from_str(&fs::read_to_string(format!("schemas/{name}"))?)?;
        take_apart(&mut content, &mut parts);
        fs::write(folder.join(name), content.to_string())?;
    }
    Ok(fs::write(folder.join("parts"), parts)?)
}
