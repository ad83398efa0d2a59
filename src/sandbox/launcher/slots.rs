//! Job slots, shared through lock files by every judge that uses the cache.
//!
//! A launcher holds one slot while its program runs, or every slot for a program that must run
//! alone. It takes slots only while it holds the `gate` lock, so a launcher that waits for slots is
//! not overtaken by a later one.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Longer than any one compile or run should take. After this wait, we assume that the lock's
/// holder is suspended, and go ahead without the lock.
const MAX_WAIT: Duration = Duration::from_secs(120);

pub struct Slots {
    folder: PathBuf,
    gate: File,
    /// This judge takes one of the first `usable`. A judge with more jobs may have created more.
    files: Vec<File>,
    usable: usize,
    /// The slot that was taken last, which is tried first.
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
        retry(&mut pause, || try_acquire(&self.gate))?;
        if alone {
            while let Ok(file) = File::open(self.folder.join(self.files.len().to_string())) {
                self.files.push(file);
            }
            for file in &self.files {
                retry(&mut pause, || try_acquire(file))?;
            }
            self.held = 0..self.files.len();
        } else {
            retry(&mut pause, || {
                let mut slots = [self.last].into_iter().chain(0..self.usable);
                let slot = slots.find(|&slot| try_acquire(&self.files[slot]));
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

    pub fn others_running(&self) -> bool {
        let mut others = (0..self.files.len()).filter(|slot| !self.held.contains(slot));
        others.any(|slot| {
            let attempt = self.files[slot].try_lock_shared();
            let _ = self.files[slot].unlock();
            matches!(attempt, Err(TryLockError::WouldBlock))
        })
    }
}

/// On a file system without locks, this always succeeds.
fn try_acquire(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

fn retry(
    pause: &mut impl FnMut(Duration) -> io::Result<()>,
    mut attempt: impl FnMut() -> bool,
) -> io::Result<()> {
    let started = Instant::now();
    while !attempt() && started.elapsed() < MAX_WAIT {
        let time = started.elapsed() / 4;
        pause(time.clamp(Duration::from_micros(20), Duration::from_millis(4)))?;
    }
    Ok(())
}
