//! Property lists as JSON.

use serde_json::Value;

pub const PROFILE_DOMAIN: &str = "com.anthropic.claudecode";

const MAX_DEPTH: usize = 64;

fn depth(value: &plist::Value) -> usize {
    let members = value.as_dictionary().into_iter().flat_map(plist::Dictionary::values);
    1 + value.as_array().into_iter().flatten().chain(members).map(depth).max().unwrap_or(0)
}

/// The settings in a `.plist`, or in the Claude Code payload of a `.mobileconfig`. An error is a clause.
pub fn settings_in(bytes: &[u8]) -> Result<Value, String> {
    // A nested value is dropped by recursion, so the stack is sized for the deepest that this many bytes can hold.
    let stack = (1 << 20) + bytes.len() * 256;
    let read = || {
        let list =
            plist::Value::from_reader(std::io::Cursor::new(bytes)).map_err(|error| not_a_plist(bytes, &error))?;
        if depth(&list) > MAX_DEPTH { Err(format!("it nests deeper than {MAX_DEPTH}")) } else { Ok(list) }
    };
    let list = std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(stack).spawn_scoped(scope, read).ok()?.join().ok()
    });
    let list = list.ok_or("it is too large to read")??;
    let root = serde_json::to_value(list).map_err(|error| error.to_string())?;
    let Some(payloads) = root["PayloadContent"].as_array() else { return Ok(root) };
    let of_payload = |payload: &Value| {
        let mut own = payload.as_object().filter(|_| payload["PayloadType"] == PROFILE_DOMAIN).cloned();
        own.iter_mut().for_each(|members| members.retain(|name, _| !name.starts_with("Payload")));
        own.map(Value::Object)
            .or_else(|| payload["PayloadContent"][PROFILE_DOMAIN].pointer("/Forced/0/mcx_preference_settings").cloned())
    };
    payloads.iter().find_map(of_payload).ok_or_else(|| format!("the profile has no payload for `{PROFILE_DOMAIN}`"))
}

fn not_a_plist(bytes: &[u8], error: &plist::Error) -> String {
    // A signed profile is wrapped in DER, which starts with a sequence tag.
    match bytes.first() {
        Some(0x30) => "it is a signed profile; `security cms -D -i FILE` gives the plain one".to_owned(),
        _ => format!("it is not a property list ({error})"),
    }
}

pub fn to_xml(value: &Value) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    plist::to_writer_xml(&mut bytes, value).map_err(|error| error.to_string())?;
    Ok([bytes, b"\n".to_vec()].concat())
}
