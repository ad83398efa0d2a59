//! Job slots, shared through lock files by every judge that uses the cache.
//!
//! A program runs while its launcher holds one slot; to run alone is to hold them all. Slots are
//! only taken from behind a gate, so a launcher that waits for them is not overtaken.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Longer than any one compile or run should take. After it, we take the holder to be frozen.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Slots {
    folder: PathBuf,
    gate: File,
    /// The first `usable` are ours to take. A judge with more jobs may have made more.
    files: Vec<File>,
    usable: usize,
    /// The one taken last, which is tried first.
    pub last: usize,
    held: std::ops::Range<usize>,
}

impl Slots {
    pub fn open(folder: &Path, usable: usize) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let open = |name: &str| {
            File::options()
                .create(true)
                .append(true)
                .open(folder.join(name))
        };
        Ok(Self {
            folder: folder.to_owned(),
            gate: open("gate")?,
            files: (0..usable)
                .map(|slot| open(&slot.to_string()))
                .collect::<io::Result<_>>()?,
            usable,
            last: 0,
            held: 0..0,
        })
    }

    pub fn take(
        &mut self,
        alone: bool,
        mut pause: impl FnMut(Duration) -> io::Result<()>,
    ) -> io::Result<()> {
        retry(&mut pause, || is_won(&self.gate))?;
        if alone {
            while let Ok(file) = File::open(self.folder.join(self.files.len().to_string())) {
                self.files.push(file);
            }
            for file in &self.files {
                retry(&mut pause, || is_won(file))?;
            }
            self.held = 0..self.files.len();
        } else {
            retry(&mut pause, || {
                let mut slots = [self.last].into_iter().chain(0..self.usable);
                let slot = slots.find(|&slot| is_won(&self.files[slot]));
                self.last = slot.unwrap_or(self.last);
                self.held = slot.map_or(0..0, |slot| slot..slot + 1);
                slot.is_some()
            })?;
        }
        let _ = self.gate.unlock();
        Ok(())
    }

    pub fn release(&mut self) {
        for file in &self.files[std::mem::take(&mut self.held)] {
            let _ = file.unlock();
        }
    }

    pub fn others_run(&self) -> bool {
        let mut others = (0..self.files.len()).filter(|slot| !self.held.contains(slot));
        others.any(|slot| {
            let attempt = self.files[slot].try_lock_shared();
            let _ = self.files[slot].unlock();
            matches!(attempt, Err(TryLockError::WouldBlock))
        })
    }
}

/// On a file system without locks, every lock is won.
fn is_won(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

fn retry(
    pause: &mut impl FnMut(Duration) -> io::Result<()>,
    mut attempt: impl FnMut() -> bool,
) -> io::Result<()> {
    let started = Instant::now();
    while !attempt() && started.elapsed() < PATIENCE {
        let time = started.elapsed() / 4;
        pause(time.clamp(Duration::from_micros(20), Duration::from_millis(4)))?;
    }
    Ok(())
}
