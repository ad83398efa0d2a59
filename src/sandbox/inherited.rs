//! What the judge inherits from the shell that started it: signal settings, a umask and resource
//! limits. None of them may decide a verdict unnoticed.

use std::fmt;
use std::os::fd::RawFd;

use rustix::fs::Mode;
use rustix::process::{Resource, getrlimit, setrlimit, umask};
use serde::Serialize;

use super::job::{MAX_OPEN_FILES, MAX_STACK, MAX_TASKS};
use super::{Quota, system};

/// Linux numbers its real-time signals up to this.
const LAST_SIGNAL: libc::c_int = 64;

/// To be called when the judge starts, before it has a thread or a child.
pub fn reset_for_judge() {
    // SAFETY: no code relies on a handler yet.
    unsafe {
        // If this is ignored, the kernel reaps children before their exit status can be read.
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        // A write past `ulimit -f` is then an error with a message.
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
    unblock_signals();
    // The user's choice of what others may do with new files stands.
    umask(umask(Mode::empty()) - Mode::RWXU);
    // The soft limit on the stack stays: each program gets its own.
    for kind in Kind::ALL.into_iter().filter(|&kind| kind != Kind::Stack) {
        let mut limit = getrlimit(kind.resource());
        limit.current = match kind {
            // macOS takes no more than this, whatever its hard limit says.
            Kind::OpenFiles => limit
                .current
                .map(|current| current.max(limit.maximum.unwrap_or(u64::MAX).min(10_240))),
            _ => limit.maximum,
        };
        let _ = setrlimit(kind.resource(), limit);
    }
}

/// Gives every program the same start. To be called before the launcher opens anything.
pub(super) fn reset_for_launcher() {
    let names = std::fs::read_dir(system::OPEN_DESCRIPTORS)
        .into_iter()
        .flatten()
        .flatten();
    let descriptors: Vec<RawFd> = names
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect();
    for fd in descriptors.into_iter().filter(|&fd| fd > 2) {
        // SAFETY: nothing in this process owns a descriptor above 2 yet.
        unsafe { libc::close(fd) };
    }
    for signal in (1..=LAST_SIGNAL).filter(|&signal| signal != libc::SIGPIPE) {
        restore_default(signal);
    }
    unblock_signals();
    umask(Mode::WGRP | Mode::WOTH);
}

/// By the system call, since musl refuses a signal that a glibc program knows as `SIGRTMIN`.
#[cfg(target_os = "linux")]
fn restore_default(signal: libc::c_int) {
    let (action, mask_size) = ([0_u64; 4], size_of::<u64>());
    let no_old_action = std::ptr::null_mut::<u64>();
    // SAFETY: zeros are the kernel's default action, and no code relies on a handler yet.
    unsafe {
        libc::syscall(
            libc::SYS_rt_sigaction,
            signal,
            action.as_ptr(),
            no_old_action,
            mask_size,
        )
    };
}

#[cfg(not(target_os = "linux"))]
fn restore_default(signal: libc::c_int) {
    // SAFETY: no code relies on a handler yet.
    unsafe { libc::signal(signal, libc::SIG_DFL) };
}

pub(super) fn unblock_signals() {
    // SAFETY: a zeroed set is an empty one, and outlives the call.
    unsafe { libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut()) };
}

/// Whether the judge is to outlive its terminal, as under `nohup`.
pub fn ignores_hangups() -> bool {
    // SAFETY: a zeroed `sigaction` is valid, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// A hard resource limit that the judge was started under. It displays as the command that sets it.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct HardLimit {
    kind: Kind,
    value: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
enum Kind {
    Stack,
    Cpu,
    AddressSpace,
    Data,
    FileSize,
    Processes,
    OpenFiles,
}

impl Kind {
    const ALL: [Self; 7] = [
        Self::Stack,
        Self::Cpu,
        Self::AddressSpace,
        Self::Data,
        Self::FileSize,
        Self::Processes,
        Self::OpenFiles,
    ];

    fn resource(self) -> Resource {
        match self {
            Self::Stack => Resource::Stack,
            Self::Cpu => Resource::Cpu,
            Self::AddressSpace => Resource::As,
            Self::Data => Resource::Data,
            Self::FileSize => Resource::Fsize,
            Self::Processes => Resource::Nproc,
            Self::OpenFiles => Resource::Nofile,
        }
    }

    /// The value from which on a limit is not worth naming.
    fn ample(self) -> u64 {
        match self {
            // macOS allows no process more, so there a large stack is set at link time.
            Self::Stack if cfg!(target_os = "macos") => 63 << 20,
            Self::Stack => MAX_STACK,
            // All of the user's other processes count too.
            Self::Processes => 2 * u64::from(MAX_TASKS),
            Self::OpenFiles => MAX_OPEN_FILES,
            // Runtimes reserve many times the memory that they use.
            Self::AddressSpace | Self::Data | Self::Cpu | Self::FileSize => u64::MAX,
        }
    }
}

impl HardLimit {
    pub const FIX: &str = "start the judge from a shell without it";

    /// Those that could stop some program short of the judge's own limits.
    pub fn all_low() -> Vec<Self> {
        let low = |kind: Kind| {
            let value = getrlimit(kind.resource()).maximum?;
            (value < kind.ample()).then_some(Self { kind, value })
        };
        Kind::ALL.into_iter().filter_map(low).collect()
    }

    /// Whether it could stop a program that keeps to `quota`.
    pub fn binds(self, quota: &Quota) -> bool {
        match self.kind {
            Kind::Stack => self.value < quota.stack,
            Kind::Cpu => self.value <= quota.cpu.as_secs(),
            Kind::FileSize => self.value <= quota.output,
            Kind::AddressSpace | Kind::Data | Kind::Processes | Kind::OpenFiles => true,
        }
    }
}

impl fmt::Display for HardLimit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (subject, flag, unit) = match self.kind {
            Kind::Stack => ("stack size", 's', 1024),
            Kind::Cpu => ("CPU time", 't', 1),
            Kind::AddressSpace => ("virtual memory", 'v', 1024),
            Kind::Data => ("data size", 'd', 1024),
            Kind::FileSize => ("file size", 'f', 1024),
            Kind::Processes => ("processes", 'u', 1),
            Kind::OpenFiles => ("open files", 'n', 1),
        };
        let value = self.value / unit;
        write!(
            out,
            "the hard limit on {subject} (`ulimit -{flag} {value}`)"
        )
    }
}
