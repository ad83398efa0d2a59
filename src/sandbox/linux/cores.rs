//! Pinning a launcher and its spares to one core.
//!
//! A launcher and its spares wake each other thousands of times a second. Unpinned, two launchers
//! sometimes end up on one core while another core idles. A program is always unpinned before its
//! own code runs.

use std::io;

use rustix::process::Pid;
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

pub struct Cores {
    all: CpuSet,
    by_slot: Vec<CpuSet>,
    /// The job slot to whose core the launcher is pinned.
    pinned_slot: Option<usize>,
    password: u64,
}

impl Cores {
    /// Unless there is one job for each core, the kernel knows better which cores are free.
    pub fn new(password: u64, jobs: usize) -> Self {
        let all = sched_getaffinity(None).unwrap_or_default();
        let one_job_per_core = jobs == all.count() as usize;
        let only = |core| {
            let mut set = CpuSet::new();
            set.set(core);
            set
        };
        let numbers = (0..CpuSet::MAX_CPU).filter(|&core| one_job_per_core && all.is_set(core));
        Self {
            all,
            by_slot: numbers.map(only).collect(),
            pinned_slot: None,
            password,
        }
    }

    /// Pins the launcher to the core of a job slot. `None` unpins it.
    pub fn pin_to(&mut self, slot: Option<usize>) {
        let slot = slot.filter(|&slot| slot < self.by_slot.len());
        if std::mem::replace(&mut self.pinned_slot, slot) != slot {
            let _ = sched_setaffinity(None, self.cores_of(slot));
        }
    }

    /// Pins a child to the launcher's core.
    pub fn pin_child(&self, child: Pid) {
        let (pid, set) = (child.as_raw_pid(), self.cores_of(self.pinned_slot));
        let (call, size) = (libc::SYS_sched_setaffinity, size_of::<CpuSet>());
        // SAFETY: the kernel reads `size` bytes of a live set. It ignores the fourth argument,
        // which is for the seccomp filter.
        unsafe { libc::syscall(call, pid, size, std::ptr::from_ref(set), self.password) };
    }

    /// Runs in the child, and so allocates nothing.
    pub(super) fn unpin(&self) -> io::Result<()> {
        let unpin = |_| Ok(sched_setaffinity(None, &self.all)?);
        self.pinned_slot.map_or(Ok(()), unpin)
    }

    fn cores_of(&self, slot: Option<usize>) -> &CpuSet {
        slot.map_or(&self.all, |slot| &self.by_slot[slot])
    }
}
