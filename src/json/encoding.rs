//! The bytes of a file, to text and back.

use encoding_rs::{UTF_8, UTF_16LE};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Encoding {
    #[default]
    #[serde(rename = "utf-8")]
    Utf8,
    #[serde(rename = "utf-8-bom")]
    Utf8WithBom,
    #[serde(rename = "utf-16le-bom")]
    Utf16LittleEndian,
}

#[derive(Clone, Debug, Default)]
pub struct Text {
    /// Without its byte order mark.
    pub text: String,
    pub encoding: Encoding,
    /// Some bytes became U+FFFD, so the text cannot be written back.
    pub lossy: bool,
}

impl Text {
    /// Decodes as Claude Code does for settings: UTF-16 only if little-endian and marked, else UTF-8.
    pub fn decode(bytes: &[u8]) -> Self {
        let (encoding, decoder) = match encoding_rs::Encoding::for_bom(bytes) {
            Some((found, _)) if found == UTF_16LE => (Encoding::Utf16LittleEndian, UTF_16LE),
            Some((found, _)) if found == UTF_8 => (Encoding::Utf8WithBom, UTF_8),
            _ => (Encoding::Utf8, UTF_8),
        };
        let (text, lossy) = decoder.decode_with_bom_removal(bytes);
        Self { text: text.into_owned(), encoding, lossy }
    }
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithBom => ["\u{feff}", text].concat().into_bytes(),
            Self::Utf16LittleEndian => {
                std::iter::once(0xfeff).chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
            }
        }
    }
}
