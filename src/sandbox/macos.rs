//! The macOS back end: limits and measurement only.

use std::ffi::c_int;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd, RawFd};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;

use super::job::MAX_TASKS;
pub(super) use super::launcher::poller::child_signals_by_handler as child_signals;
pub(super) use super::launcher::spawn::spawn_by_fork as spawn_sharing_memory;
use super::launcher::{Activity, Usage};
use super::wire::LauncherConfig;
use super::{Features, Refusal};

pub const MAXRSS_UNIT: u64 = 1;
pub const OPEN_DESCRIPTORS: &str = "/dev/fd";

pub fn features() -> Features {
    Features::default()
}

pub fn current_exe() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub fn ruleset(_: Features, _: &[PathBuf], _: &[PathBuf]) -> io::Result<OwnedFd> {
    Err(io::ErrorKind::Unsupported.into())
}

/// macOS has no seccomp listener, so there is no value of this type, nor of the next.
pub enum Listener {}

pub enum PendingCall {}

impl Listener {
    pub fn receive(&self) -> Option<PendingCall> {
        match *self {}
    }

    pub fn answer(&self, _: &PendingCall, _: Option<&Path>) -> Option<Refusal> {
        match *self {}
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        match *self {}
    }
}

impl PendingCall {
    pub fn group(&self) -> Option<Pid> {
        match *self {}
    }
}

/// Orphans go to launchd, so the launcher has no children but the programs themselves.
pub fn kill_children() {}

/// macOS does not let a process choose its core.
pub struct Cores;

impl Cores {
    pub fn pin_to(&mut self, _: Option<usize>) {}

    pub fn pin_child(&self, _: Pid) {}
}

pub struct Jail {
    pub cores: Cores,
}

impl Jail {
    pub fn new(_: &LauncherConfig) -> io::Result<(Self, Option<Listener>)> {
        Ok((Self { cores: Cores }, None))
    }

    pub fn create_group(&self, leader: Option<Pid>) -> io::Result<()> {
        Ok(rustix::process::setpgid(leader, None)?)
    }

    pub fn enter(&mut self, _: Option<RawFd>) -> io::Result<()> {
        self.create_group(None)
    }
}

pub fn group_of(pid: Pid) -> Option<Pid> {
    rustix::process::getpgid(Some(pid)).ok()
}

/// The total usage of a process group.
pub fn usage(group: Pid, _memory_limit: u64) -> Usage {
    let mut members: [c_int; MAX_TASKS as usize + 1] = [0; _];
    let size = size_of_val(&members) as c_int;
    // SAFETY: the buffer is live, and as large as we say.
    unsafe { libc::proc_listpgrppids(group.as_raw_pid(), members.as_mut_ptr().cast(), size) };
    let mut usage = Usage::default();
    for task in members
        .into_iter()
        .filter(|&pid| pid > 0)
        .filter_map(task_info)
    {
        usage.cpu += from_mach_ticks(task.pti_total_user + task.pti_total_system);
        usage.memory += task.pti_resident_size;
        usage.tasks += task.pti_threadnum as u32;
        if task.pti_numrunning > 0 {
            usage.activity = Activity::Runnable;
        }
    }
    usage
}

pub fn usage_of_process(leader: Pid) -> Usage {
    usage(leader, u64::MAX)
}

fn task_info(pid: c_int) -> Option<libc::proc_taskinfo> {
    // SAFETY: it holds only integers, for which zero is valid.
    let mut task: libc::proc_taskinfo = unsafe { std::mem::zeroed() };
    let size = size_of_val(&task) as c_int;
    // SAFETY: the buffer is live, and as large as we say.
    let written =
        unsafe { libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size) };
    (written == size).then_some(task)
}

fn from_mach_ticks(ticks: u64) -> Duration {
    unsafe extern "C" {
        fn mach_timebase_info(numerator_and_denominator: *mut [u32; 2]) -> c_int;
    }
    let mut ratio = [1, 1];
    // SAFETY: it writes two `u32`s, to a live local.
    unsafe { mach_timebase_info(&mut ratio) };
    Duration::from_nanos(ticks * u64::from(ratio[0]) / u64::from(ratio[1]))
}
