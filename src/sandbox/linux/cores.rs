//! Keeping a launcher and its spares on one core.
//!
//! They take turns, thousands of times a second. Left to itself, the kernel now and then puts two
//! launchers' turns on one core while another idles. Programs always get every core back.

use std::io;

use rustix::process::Pid;
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

pub struct Cores {
    all: CpuSet,
    by_slot: Vec<CpuSet>,
    /// The slot whose core the launcher keeps to.
    kept_to: Option<usize>,
    password: u64,
}

impl Cores {
    /// Unless there is one job for each core, the kernel knows better which cores are free.
    pub fn new(password: u64, jobs: usize) -> Self {
        let all = sched_getaffinity(None).unwrap_or_default();
        let is_filled = jobs == all.count() as usize;
        let alone = |core| {
            let mut set = CpuSet::new();
            set.set(core);
            set
        };
        let numbers = (0..CpuSet::MAX_CPU).filter(|&core| is_filled && all.is_set(core));
        Self {
            all,
            by_slot: numbers.map(alone).collect(),
            kept_to: None,
            password,
        }
    }

    /// Keeps the launcher to the core of a job slot, or with none sets it free.
    pub fn keep_to(&mut self, slot: Option<usize>) {
        let slot = slot.filter(|&slot| slot < self.by_slot.len());
        if std::mem::replace(&mut self.kept_to, slot) != slot {
            let _ = sched_setaffinity(None, self.of(slot));
        }
    }

    /// Has a child keep to the launcher's core.
    pub fn bring(&self, child: Pid) {
        let (pid, set) = (child.as_raw_pid(), self.of(self.kept_to));
        let (call, size) = (libc::SYS_sched_setaffinity, size_of::<CpuSet>());
        // SAFETY: the kernel reads `size` bytes of a live set. It ignores the fourth argument; the
        // filter does not.
        unsafe { libc::syscall(call, pid, size, std::ptr::from_ref(set), self.password) };
    }

    /// Runs in the child, and so allocates nothing.
    pub(super) fn give_back(&self) -> io::Result<()> {
        let give_back = |_| Ok(sched_setaffinity(None, &self.all)?);
        self.kept_to.map_or(Ok(()), give_back)
    }

    fn of(&self, slot: Option<usize>) -> &CpuSet {
        slot.map_or(&self.all, |slot| &self.by_slot[slot])
    }
}
