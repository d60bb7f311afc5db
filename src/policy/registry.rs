//! The policy value in a `.reg` file.

use crate::json::Encoding;
use crate::machine::{Delivery, REGISTRY_KEY, REGISTRY_VALUE};

const HEADER: &str = "Windows Registry Editor Version 5.00";
const HIVES: [(&str, Delivery); 2] = [("HKEY_LOCAL_MACHINE", Delivery::Mdm), ("HKEY_CURRENT_USER", Delivery::Hkcu)];

pub fn is_registry_file(text: &str) -> bool {
    [HEADER, "REGEDIT4"].iter().any(|header| text.trim_start().starts_with(header))
}

/// A quoted string, in which only `\\` and `\"` are escapes. Regedit writes line ends inside it as they are.
fn unquoted(data: &str) -> Option<String> {
    let (mut text, mut characters) = (String::new(), data.strip_prefix('"')?.chars());
    loop {
        match characters.next()? {
            '"' => {
                let rest = characters.as_str().lines().next().unwrap_or_default().trim();
                return (rest.is_empty() || rest.starts_with(';')).then_some(text);
            }
            '\\' => text.push(characters.next().filter(|escaped| matches!(escaped, '\\' | '"'))?),
            other => text.push(other),
        }
    }
}

/// `REG_SZ` or `REG_EXPAND_SZ` as UTF-16 bytes in hexadecimal, over lines that end in a backslash.
fn from_hex(data: &str) -> Option<String> {
    let digits = data.strip_prefix("hex(2):").or_else(|| data.strip_prefix("hex(1):"))?;
    let continued = digits.lines().take_while(|line| line.trim_end().ends_with('\\')).count();
    let pairs = digits
        .lines()
        .take(continued + 1)
        .flat_map(|line| line.split(','))
        .map(|pair| pair.trim().trim_end_matches('\\'));
    let bytes: Option<Vec<u8>> =
        pairs.filter(|pair| !pair.is_empty()).map(|pair| u8::from_str_radix(pair, 16).ok()).collect();
    Some(encoding_rs::UTF_16LE.decode_without_bom_handling(&bytes?).0.trim_end_matches('\0').to_owned())
}

/// What an import leaves in `key`'s value, as the text from its data on: later lines replace or delete earlier ones.
fn last_data<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (key, name) = (key.to_ascii_lowercase(), format!("\"{REGISTRY_VALUE}\"").to_ascii_lowercase());
    let (mut data, mut is_inside, mut rest) = (None, false, text);
    for line in text.split_inclusive('\n') {
        let lower = line.trim().to_ascii_lowercase();
        let section = lower.strip_prefix('[').and_then(|section| Some(section.split_once(']')?.0));
        if let Some(section) = section.filter(|section| section.trim_start_matches('-').starts_with("hkey_")) {
            is_inside = section == key;
            let deletes =
                section.strip_prefix('-').is_some_and(|gone| format!("{key}\\").starts_with(&format!("{gone}\\")));
            data = data.filter(|_| !deletes);
        } else if is_inside && lower.split_once('=').is_some_and(|(own, _)| own.trim_end() == name) {
            data = rest.split_once('=').map(|(_, data)| data.trim_start_matches([' ', '\t']));
            data = data.filter(|data| !data.starts_with('-'));
        }
        rest = &rest[line.len()..];
    }
    data
}

/// The JSON, from the stronger hive that has it. An error is a clause.
pub fn read(text: &str) -> Result<(Delivery, String), String> {
    let in_hive = |(hive, delivery)| Some((delivery, last_data(text, &format!("{hive}\\{REGISTRY_KEY}"))?));
    let (delivery, data) = HIVES.into_iter().find_map(in_hive).ok_or_else(|| {
        format!(
            "it leaves no value `{REGISTRY_VALUE}` under `{REGISTRY_KEY}` in HKEY_LOCAL_MACHINE or HKEY_CURRENT_USER"
        )
    })?;
    let fault = match data.starts_with('"') {
        true => "is not a well-formed string; each quote and backslash inside the JSON needs a backslash",
        false => "is not a string value, of type REG_SZ or REG_EXPAND_SZ",
    };
    let json = unquoted(data).or_else(|| from_hex(data));
    json.map(|json| (delivery, json)).ok_or_else(|| format!("its `{REGISTRY_VALUE}` {fault}"))
}

/// `json` is on one line.
pub fn write(json: &str, delivery: Delivery) -> Vec<u8> {
    let (hive, _) = HIVES.into_iter().find(|(_, own)| *own == delivery).unwrap_or(HIVES[0]);
    let escaped = json.replace('\\', "\\\\").replace('"', "\\\"");
    Encoding::Utf16LittleEndian
        .encode(&format!("{HEADER}\r\n\r\n[{hive}\\{REGISTRY_KEY}]\r\n\"{REGISTRY_VALUE}\"=\"{escaped}\"\r\n\r\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_expandable_string_is_read_from_its_hexadecimal_lines() {
        let text = "Windows Registry Editor Version 5.00\r\n\r\n[HKEY_CURRENT_USER\\Software\\Policies\\ClaudeCode]\r\n\
                    \"Other\"=dword:00000001\r\n\"Settings\"=hex(2):7b,00,\\\r\n  7d,00,00,00\r\n\"Last\"=\"x\"\r\n";
        assert_eq!(read(text), Ok((Delivery::Hkcu, "{}".to_owned())));
    }

    #[test]
    fn later_lines_replace_and_delete_earlier_ones() {
        let set = "REGEDIT4\n[HKEY_LOCAL_MACHINE\\SOFTWARE\\Policies\\ClaudeCode]\n\"Settings\"=\"{}\"\n";
        assert_eq!(read(&format!("{set}\"Settings\"=\"[]\"\n")), Ok((Delivery::Mdm, "[]".to_owned())));
        for deletion in ["\"Settings\"=-", "[-HKEY_LOCAL_MACHINE\\SOFTWARE\\Policies]"] {
            assert!(read(&format!("{set}{deletion}\n")).unwrap_err().contains("leaves no value"));
        }
    }

    #[test]
    fn spaces_and_comments_are_passed_over() {
        let text =
            "REGEDIT4\n[HKEY_LOCAL_MACHINE\\SOFTWARE\\Policies\\ClaudeCode] ; ours\n\"Settings\" = \"{}\" ; empty\n";
        assert_eq!(read(text), Ok((Delivery::Mdm, "{}".to_owned())));
    }

    #[test]
    fn json_pasted_without_escapes_is_named() {
        for data in [r#"{"model": "opus"}"#, r#"{\"claudeMd\": \"One.\nTwo.\"}"#] {
            let text = format!("REGEDIT4\n[HKEY_LOCAL_MACHINE\\{REGISTRY_KEY}]\n\"Settings\"=\"{data}\"\n");
            assert!(read(&text).unwrap_err().contains("needs a backslash"), "{data}");
        }
    }
}
