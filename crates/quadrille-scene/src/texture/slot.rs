//! Small numbers for textures, so that a renderer finds its own records by indexing.
//!
//! Textures belong to no scene or renderer, so the numbers are handed out for the whole process.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

struct Pool {
    free: Vec<u32>,
    issued: u32,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { free: Vec::new(), issued: 0 });
static EPOCH: AtomicU64 = AtomicU64::new(0);

/// Changes whenever any texture is edited or dropped. While it stands still, a renderer need not
/// look at the textures it holds.
pub fn texture_epoch() -> u64 {
    EPOCH.load(Ordering::Acquire)
}

pub(super) fn advance_epoch() {
    EPOCH.fetch_add(1, Ordering::AcqRel);
}

/// Nothing here panics with its data half changed, so a poisoned lock is as good as any.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Slot(pub u32);

impl Slot {
    pub fn take() -> Self {
        let mut pool = lock(&POOL);
        Self(pool.free.pop().unwrap_or_else(|| {
            pool.issued += 1;
            pool.issued - 1
        }))
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        // The epoch moves first, so that whoever meets the number again has had cause to forget it.
        advance_epoch();
        lock(&POOL).free.push(self.0);
    }
}
