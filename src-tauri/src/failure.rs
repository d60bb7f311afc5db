//! An error as the page gets it.

use precedent::edit::{Refusal, WriteError};
use precedent::running::Uninspectable;
use precedent::verify::VerifyError;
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

macro_rules! from_errors_with_a_code {
    ($($error:ty),*) => {
        $(impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::new(error.code(), error)
            }
        })*
    };
}

from_errors_with_a_code!(WriteError, Uninspectable, VerifyError);
