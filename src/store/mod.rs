//! Files: reading and listing the user's, digests, and the cache.

mod cache;
mod digest;
mod eviction;
pub mod order;
pub mod paths;
pub mod settings;
pub mod text;
pub mod walk;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use cache::Cache;
pub use digest::{Digest, Stamp, judge_identity};

/// Locks a mutex, ignoring poisoning: another thread's panic is passed on when that thread is
/// joined.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
