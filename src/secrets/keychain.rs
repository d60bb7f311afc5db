//! The system keychain, and the list of names that Precedent has put in it.

use std::collections::BTreeSet;

use keyring::Entry;
use serde::{Deserialize, Serialize};

use crate::path::AbsPath;

/// The number is the version of the entries' format: the account is the name, and the password the secret as it is.
const SERVICE: &str = "precedent/1";
const INDEX_FORMAT: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum KeychainError {
    #[error("There is no usable system keychain ({0}).")]
    Unavailable(String),
    #[error("The keychain holds no secret `{0}`.")]
    Missing(String),
    #[error("`{0}` cannot name a secret: use letters, digits, `_`, `-` and `.`, and start with a letter or digit.")]
    BadName(String),
    #[error("A secret is one line of text that is not empty.")]
    BadSecret,
    #[error("The list of secrets, `{path}`, cannot be used: {why}.")]
    Index { path: AbsPath, why: String },
}

fn entry(name: &str) -> Result<Entry, KeychainError> {
    if !name.starts_with(|first: char| first.is_ascii_alphanumeric())
        || !name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c))
    {
        return Err(KeychainError::BadName(name.to_owned()));
    }
    Entry::new(SERVICE, name).map_err(|error| failure(name, error))
}

fn failure(name: &str, error: keyring::Error) -> KeychainError {
    match error {
        keyring::Error::NoEntry => KeychainError::Missing(name.to_owned()),
        keyring::Error::NoDefaultStore => KeychainError::Unavailable("no keychain service answers".to_owned()),
        other => KeychainError::Unavailable(other.to_string()),
    }
}

pub fn get(name: &str) -> Result<String, KeychainError> {
    entry(name)?.get_password().map_err(|error| failure(name, error))
}

pub fn set(name: &str, secret: &str) -> Result<(), KeychainError> {
    if secret.trim().is_empty() || secret.contains(['\n', '\r']) {
        return Err(KeychainError::BadSecret);
    }
    entry(name)?.set_password(secret).map_err(|error| failure(name, error))
}

pub fn delete(name: &str) -> Result<(), KeychainError> {
    entry(name)?.delete_credential().map_err(|error| failure(name, error))
}

/// Keychains cannot all be searched, so the names, and only the names, are kept in a file.
#[derive(Serialize, Deserialize)]
pub struct Index {
    format: u32,
    pub names: BTreeSet<String>,
}

impl Index {
    pub fn path(data_folder: &AbsPath) -> AbsPath {
        data_folder.child("secrets.json")
    }

    pub fn read(data_folder: &AbsPath) -> Result<Self, KeychainError> {
        let path = Self::path(data_folder);
        let bad = |why: String| KeychainError::Index { path: path.clone(), why };
        match std::fs::read(path.as_std()) {
            Ok(bytes) => crate::json::read_stored(&bytes, INDEX_FORMAT).map_err(bad),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                Ok(Self { format: INDEX_FORMAT, names: BTreeSet::new() })
            }
            Err(error) => Err(bad(error.to_string())),
        }
    }
}
