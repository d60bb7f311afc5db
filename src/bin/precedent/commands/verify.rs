//! `verify`.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use precedent::verify::{self, Options, Stage, VerifyError};
use serde_json::json;

use super::Finish;
use crate::context::{Context, Failure, Outcome};
use crate::output::{BLUE, DIM, GREEN, Output, PLAIN, RED, YELLOW, cell};

impl From<VerifyError> for Failure {
    fn from(error: VerifyError) -> Self {
        let hint = match error {
            VerifyError::NeedsConsent(_) => Some("`--yes` lets them run."),
            VerifyError::TimedOut(_) => Some("`--time-limit` gives it longer."),
            _ => None,
        };
        Self { hint, ..Self::refused(error.code(), error) }
    }
}

pub fn verify(context: &Context, yes: bool, time_limit: u64, output: &mut Output) -> Finish {
    let cautions = verify::cautions(&context.machine, &context.launch)?;
    if output.is_json {
        output.attach("cautions", &cautions);
    } else {
        output.table(
            cautions.iter().map(|caution| vec![cell(YELLOW, &caution.text), cell(BLUE, &caution.place)]).collect(),
        );
        output.flush();
    }
    let accepted: Vec<_> = cautions.into_iter().filter(|_| yes).map(|caution| caution.id).collect();
    let progress = |stage: Stage| output.aside(stage.text());
    let (time_limit, cancel) = (Duration::from_secs(time_limit), AtomicBool::new(false));
    let options = Options { accepted: &accepted, time_limit, cancel: &cancel, progress: &progress };
    let verification = verify::verify(&context.machine, &context.launch, &options)?;
    let agrees = verification.differences.is_empty();
    if output.is_json {
        output.json(json!({"verification": verification}));
    } else {
        output.line(&[(if agrees { GREEN } else { RED }.bold(), &verification.headline)]);
        output.table(verification.differences.iter().map(|difference| vec![cell(PLAIN, &difference.text)]).collect());
        output.gap();
        verification.unchecked.iter().for_each(|sentence| output.line(&[(DIM, sentence)]));
    }
    Ok(if agrees { Outcome::Done } else { Outcome::Found })
}
