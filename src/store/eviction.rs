//! Keeping the cache within its size, least recently used first.
//!
//! Measuring the cache takes a while, so each write only adds its size to a ledger. Entries are
//! removed only while no judge is at work.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::Cache;
use crate::model::{AtPath, Error, Result};

const LEDGER: &str = "ledger";
/// Some entries grow unrecorded, so after this many writes the cache is measured anyway.
const LONGEST_LEDGER: usize = 2000;

/// While it lives, nothing is removed from the cache.
pub struct Lease {
    _lock: File,
}

impl Cache {
    pub fn lease(&self) -> Result<Lease> {
        let lock = self.use_lock()?;
        let _ = lock.lock_shared();
        Ok(Lease { _lock: lock })
    }

    /// If the cache is over `limit` bytes, brings it well below.
    pub fn trim(&self, limit: u64) {
        let ledger = fs::read(self.root().join(LEDGER)).unwrap_or_default();
        let sizes = ledger.as_chunks().0.iter().copied().map(u64::from_le_bytes);
        if sizes.len() < LONGEST_LEDGER && sizes.fold(0, u64::saturating_add) <= limit {
            return;
        }
        let Some(_turn) = self.use_lock().ok().filter(|lock| lock.try_lock().is_ok()) else {
            return;
        };
        let mut entries: Vec<_> = self
            .listing("entries")
            .map(|(used, path)| (used, size_of(&path), path))
            .collect();
        entries.sort();
        let mut total: u64 = entries.iter().map(|(_, size, _)| size).sum();
        let goal = if total > limit { limit / 10 * 8 } else { limit };
        for (_, size, path) in entries {
            if total > goal {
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
        let _ = fs::write(self.root().join(LEDGER), total.to_le_bytes());
    }

    /// Empties the cache, and gives the number of bytes freed.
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
        remove(&self.root().join(LEDGER));
        Ok(freed)
    }

    pub(super) fn account_for(&self, entry: &Path) {
        let ledger = File::options()
            .create(true)
            .append(true)
            .open(self.root().join(LEDGER));
        let _ = ledger.and_then(|mut ledger| ledger.write_all(&size_of(entry).to_le_bytes()));
    }

    fn use_lock(&self) -> Result<File> {
        File::create(self.folder("locks")?.join("use")).map_err(|error| self.fault(error))
    }

    /// What a folder holds, each with the time of its last use.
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
