//! Long work that the page can cancel. One job of each kind runs at a time.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use serde::Deserialize;
use ts_rs::TS;

use crate::session::lock;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Job {
    Verify,
    Policy,
}

#[derive(Default)]
pub struct Jobs(Mutex<HashMap<Job, Arc<AtomicBool>>>);

impl Jobs {
    /// Cancels the last job of this kind, and returns the flag that will cancel the new one.
    pub fn start(&self, job: Job) -> Arc<AtomicBool> {
        let flag = Arc::<AtomicBool>::default();
        if let Some(last) = lock(&self.0).insert(job, flag.clone()) {
            last.store(true, Ordering::Relaxed);
        }
        flag
    }

    pub fn cancel(&self, job: Job) {
        self.start(job);
    }
}
