//! Keeping the cache within its size, least recently used first.
//!
//! Measuring the cache is slow, so each write only appends its size to a log. Entries are removed
//! only while no judge holds a [`Lease`].

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::Cache;
use crate::model::{AtPath, Error, Result};

const SIZE_LOG: &str = "ledger";
/// Some entries grow without being logged, so after this many writes the cache is measured anyway.
const MAX_LOGGED_WRITES: usize = 2000;

/// Nothing is removed from the cache while any judge holds a lease.
pub struct Lease {
    _lock: File,
}

impl Cache {
    pub fn lease(&self) -> Result<Lease> {
        let lock = self.use_lock()?;
        let _ = lock.lock_shared();
        Ok(Lease { _lock: lock })
    }

    /// If the cache is over `limit` bytes, evicts entries until it is at 80% of that.
    pub fn trim(&self, limit: u64) {
        let log = fs::read(self.root().join(SIZE_LOG)).unwrap_or_default();
        let sizes = log.as_chunks().0.iter().copied().map(u64::from_le_bytes);
        if sizes.len() < MAX_LOGGED_WRITES && sizes.fold(0, u64::saturating_add) <= limit {
            return;
        }
        let Some(_lock) = self.use_lock().ok().filter(|lock| lock.try_lock().is_ok()) else {
            return;
        };
        let mut entries: Vec<_> = self
            .listing("entries")
            .map(|(used, path)| (used, size_of(&path), path))
            .collect();
        entries.sort();
        let mut total: u64 = entries.iter().map(|(_, size, _)| size).sum();
        let target = if total > limit { limit / 10 * 8 } else { limit };
        for (_, size, path) in entries {
            if total > target {
                remove(&path);
                total -= size;
            }
        }
        let is_abandoned = |used: &SystemTime| {
            used.elapsed()
                .is_ok_and(|age| age > Duration::from_secs(3600))
        };
        self.listing("scratch")
            .filter(|(used, _)| is_abandoned(used))
            .for_each(|(_, path)| remove(&path));
        let _ = fs::write(self.root().join(SIZE_LOG), total.to_le_bytes());
    }

    /// Empties the cache, and returns the number of bytes freed.
    pub fn clean(&self) -> Result<u64> {
        let lock = self.use_lock()?;
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(Error::at(
                self.root(),
                "another judge is using the cache",
                "wait for it to finish",
            ));
        }
        let mut freed = 0;
        for folder in ["entries", "scratch"].map(|name| self.root().join(name)) {
            if folder.exists() {
                freed += size_of(&folder);
                fs::remove_dir_all(&folder).at_path(&folder)?;
            }
        }
        remove(&self.root().join(SIZE_LOG));
        Ok(freed)
    }

    pub(super) fn log_size(&self, entry: &Path) {
        let log = File::options()
            .create(true)
            .append(true)
            .open(self.root().join(SIZE_LOG));
        let _ = log.and_then(|mut log| log.write_all(&size_of(entry).to_le_bytes()));
    }

    fn use_lock(&self) -> Result<File> {
        File::create(self.folder("locks")?.join("use")).map_err(|error| self.fault(error))
    }

    /// The entries of a folder of the cache, each with the time of its last use.
    fn listing(&self, folder: &str) -> impl Iterator<Item = (SystemTime, std::path::PathBuf)> {
        let entries = fs::read_dir(self.root().join(folder))
            .into_iter()
            .flatten()
            .flatten();
        entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
    }
}

fn size_of(path: &Path) -> u64 {
    let files = WalkDir::new(path)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    files
        .filter_map(|file| Some(file.metadata().ok()?.len()))
        .sum()
}

fn remove(path: &Path) {
    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}
