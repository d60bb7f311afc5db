//! An error as the page gets it.

use precedent::edit::{Refusal, WriteError};
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
pub struct Failure {
    /// A stable name that the page can act on.
    pub code: &'static str,
    pub message: String,
}

impl Failure {
    pub fn new(code: &'static str, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let is_repairable = matches!(refusal, Refusal::BrokenFile { repair: Some(_), .. });
        Self::new(if is_repairable { "repairable-file" } else { refusal.code() }, refusal)
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        Self::new(error.code(), error)
    }
}
