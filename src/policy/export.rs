//! A draft in the forms in which it is deployed. Nothing is masked.

use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::draft::{OTHER_PARTS, PolicyDraft};
use super::registry;
use super::setting::Setting;
use crate::entry::{Scope, fingerprint};
use crate::json::parse;
use crate::json::plist::{self, PROFILE_DOMAIN};
use crate::problem::Severity;
use crate::secrets::mask_text;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ExportForm {
    Json,
    Plist,
    Mobileconfig,
    Reg,
}

impl ExportForm {
    pub fn file_name(self) -> &'static str {
        [
            "managed-settings.json",
            "com.anthropic.claudecode.plist",
            "com.anthropic.claudecode.mobileconfig",
            "claude-code.reg",
        ][self as usize]
    }
}

impl std::str::FromStr for ExportForm {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        serde_json::from_value(text.into()).map_err(|_| "the forms are json, plist, mobileconfig and reg".to_owned())
    }
}

/// The same policy gets the same UUIDs, and the identifier stays, so that a new profile replaces the old.
fn profile(policy: &Value) -> Value {
    let uuid = |part: &str| {
        let bits = u128::from_str_radix(&[fingerprint((part, policy)), fingerprint((policy, part))].concat(), 16)
            .unwrap_or_default();
        uuid::Builder::from_custom_bytes(bits.to_be_bytes()).into_uuid().to_string().to_uppercase()
    };
    json!({
        "PayloadType": "Configuration",
        "PayloadVersion": 1,
        "PayloadIdentifier": format!("{PROFILE_DOMAIN}.policy"),
        "PayloadUUID": uuid("profile"),
        "PayloadDisplayName": "Claude Code policy",
        "PayloadScope": "System",
        "PayloadContent": [{
            "PayloadType": "com.apple.ManagedClient.preferences",
            "PayloadVersion": 1,
            "PayloadIdentifier": format!("{PROFILE_DOMAIN}.policy.settings"),
            "PayloadUUID": uuid("settings"),
            "PayloadContent": {PROFILE_DOMAIN: {"Forced": [{"mcx_preference_settings": policy}]}},
        }],
    })
}

/// The bytes, and sentences on the mistakes in them and on what they leave out; or why the draft is not exported.
pub fn export(setting: &Setting, form: ExportForm) -> Result<(Vec<u8>, Vec<String>), String> {
    if let Some(refusal) = setting.stops_everyone() {
        return Err(format!("The draft is not exported, since it would stop every launch. {}", refusal.message));
    }
    let (draft, alone) = (&setting.draft, setting.alone());
    let is_drop_in = |file: &crate::settings::SettingsFile| {
        file.scope == Scope::Managed && file.path().is_some_and(|path| draft.owns(path) && *path != draft.file)
    };
    let text = match alone.settings.loaded().any(is_drop_in) {
        true => format!("{:#}\n", alone.settings.managed_files_as_one()),
        false => Some(draft.text()).filter(|text| !text.trim().is_empty()).unwrap_or_else(|| "{}\n".to_owned()),
    };
    if let Some(file) = draft.lossy_files().next().map(|file| alone.site().label(file)) {
        return Err(format!(
            "The draft is not exported, since `{file}` is neither UTF-8 nor UTF-16. Save it as UTF-8."
        ));
    }
    let value_of = |text: &str| {
        parse(text, 0).map(|document| document.root.to_value()).map_err(|error| format!("The draft has {error}."))
    };
    let policy = value_of(&text)?;
    let cannot_hold = |why: String| format!("The draft does not fit this form: {why}.");
    let bytes = match form {
        ExportForm::Json => text.into_bytes(),
        ExportForm::Plist => plist::to_xml(&policy).map_err(cannot_hold)?,
        ExportForm::Mobileconfig => plist::to_xml(&profile(&policy)).map_err(cannot_hold)?,
        ExportForm::Reg => registry::write(&policy.to_string(), setting.delivery),
    };
    let read_back = PolicyDraft::pasted(draft.file.folder().child(form.file_name()), bytes.clone())
        .ok()
        .and_then(|copy| value_of(&copy.text()).ok());
    let has_no_place_in_xml = form != ExportForm::Json
        && form != ExportForm::Reg
        && bytes.iter().any(|byte| byte.is_ascii_control() && !b"\t\n".contains(byte));
    if read_back != Some(policy) || has_no_place_in_xml {
        return Err(cannot_hold(
            "it would not read back the same; a property list has no `null` and no control characters".to_owned(),
        ));
    }
    let beside = OTHER_PARTS
        .into_iter()
        .filter(|name| draft.folder.as_ref().is_some_and(|folder| setting.after.exists(&folder.child(name))));
    let left_out =
        beside.map(|name| format!("`{name}` is no setting, so it is not in the export; deploy it as it is."));
    let mistakes = setting.mistakes(&alone, &alone).into_iter().filter(|mistake| mistake.severity != Severity::Note);
    Ok((
        bytes,
        mistakes
            .map(|mistake| mask_text(&format!("A mistake in the draft: {}", mistake.message)).into_owned())
            .chain(left_out)
            .collect(),
    ))
}
