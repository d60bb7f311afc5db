//! Plans hold real file contents, secrets included, so they stay here. The page gets a preview and an id.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use precedent::edit::Plan;

use crate::failure::Failure;
use crate::session::lock;

/// More than the page ever shows at once.
const MAX_KEPT: usize = 32;

pub struct Kept {
    pub plan: Plan,
    /// It edits the policy draft in memory, and no file.
    pub is_for_draft: bool,
}

#[derive(Default)]
pub struct Plans {
    next_id: AtomicU32,
    kept: Mutex<BTreeMap<u32, Arc<Kept>>>,
}

impl Plans {
    pub fn keep(&self, plan: Kept) -> u32 {
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        let mut kept = lock(&self.kept);
        kept.insert(id, Arc::new(plan));
        if kept.len() > MAX_KEPT {
            kept.pop_first();
        }
        id
    }

    pub fn get(&self, id: u32) -> Result<Arc<Kept>, Failure> {
        let expired = || Failure::new("stale", "This preview is out of date. Nothing was written.");
        lock(&self.kept).get(&id).cloned().ok_or_else(expired)
    }
}
