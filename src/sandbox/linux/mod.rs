//! The Linux back end: Landlock for files, seccomp for the rest, `/proc` for measuring.

mod caller;
mod cores;
mod delegated;
mod footprint;
mod landlock;
mod listener;
mod own_files;
mod procfs;
mod seccomp;
mod stand_ins;
mod syscalls;

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};
use std::path::PathBuf;

use rustix::process::{self, Pid, Signal};
use rustix::thread::{self, CapabilitySet};

use self::cores::Cores;
pub use self::landlock::ruleset;
pub use self::listener::Listener;
pub use self::procfs::{group_of, kill_children, usage, usage_of_process};
use super::wire::LauncherConfig;
use super::{Features, Role};

pub const MAXRSS_UNIT: u64 = 1024;
pub const OPEN_DESCRIPTORS: &str = "/proc/self/fd";

pub fn features() -> Features {
    let landlock = landlock::version();
    Features {
        linux: true,
        landlock: landlock >= 1,
        refer: landlock >= 2,
        scopes: landlock >= 6,
        seccomp: seccomp::is_available(),
    }
}

/// This very binary, even if its file has been replaced since.
pub fn current_exe() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// A memfd is on no mounted file system, so a program can reopen it as `/dev/stdin` under any
/// Landlock rules.
pub fn anonymous_file() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("stream", rustix::fs::MemfdFlags::CLOEXEC)?.into())
}

/// A descriptor that SIGCHLD makes readable, at half the cost of a handler. The signal is left
/// blocked.
pub fn child_signals() -> io::Result<OwnedFd> {
    // SAFETY: a zeroed set is an empty one, and it outlives the calls.
    let signals = unsafe {
        let mut set = std::mem::zeroed();
        libc::sigaddset(&mut set, libc::SIGCHLD);
        libc::sigprocmask(libc::SIG_BLOCK, &set, std::ptr::null_mut());
        libc::signalfd(-1, &set, libc::SFD_CLOEXEC | libc::SFD_NONBLOCK)
    };
    // SAFETY: the descriptor is new, and ours alone.
    check(signals.into()).map(|_| unsafe { OwnedFd::from_raw_fd(signals) })
}

/// Confinement in two steps. The launcher applies to itself the restrictions that every child can
/// inherit, at no cost per run. Each child then adds those that are specific to its run.
pub struct Jail {
    pub cores: Cores,
    features: Features,
    /// The seccomp filter allows `setpgid`, `sched_setaffinity` on another process, and the calls
    /// of the [`Listener`], only with this value in an unused argument. So the launcher can make
    /// those calls, and programs cannot.
    password: u64,
    signal_filter: Option<seccomp::SignalFilter>,
}

impl Jail {
    pub fn new(config: &LauncherConfig) -> io::Result<(Self, Option<Listener>)> {
        let (features, role) = (config.features, config.role);
        let password = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0);
        if features.linux {
            process::set_child_subreaper(Some(process::getpid()))?;
        }
        if features.landlock || features.seccomp {
            thread::set_no_new_privs(true)?;
            drop_privileges()?;
        }
        let (mut listener, mut signal_filter) = (None, None);
        if features.seccomp {
            listener = Listener::install(config, password);
            seccomp::restrict(role, password, listener.is_some())?;
            signal_filter = (!features.scopes)
                .then(seccomp::SignalFilter::new)
                .transpose()?;
        }
        if role == Role::Program {
            footprint::shrink();
        }
        Ok((
            Self {
                cores: Cores::new(password, config.jobs),
                features,
                password,
                signal_filter,
            },
            listener,
        ))
    }

    /// Makes `leader`, or the calling process if `None`, the leader of a new process group.
    pub fn create_group(&self, leader: Option<Pid>) -> io::Result<()> {
        let leader = Pid::as_raw(leader);
        // SAFETY: takes only integers. The kernel ignores the third, which is for the seccomp
        // filter.
        check(unsafe { libc::syscall(libc::SYS_setpgid, leader, 0, self.password) }).map(drop)
    }

    /// Runs in the child, and so allocates nothing.
    pub fn enter(&mut self, rules: Option<RawFd>) -> io::Result<()> {
        self.create_group(None)?;
        self.cores.unpin()?;
        if self.features.linux {
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
        }
        rules.map_or(Ok(()), landlock::restrict)?;
        self.signal_filter
            .as_mut()
            .map_or(Ok(()), seccomp::SignalFilter::install)
    }
}

/// Drops every capability but those that bypass file permissions, so that root still reaches
/// another user's toolchain. Landlock restricts root all the same.
fn drop_privileges() -> io::Result<()> {
    let kept = CapabilitySet::DAC_OVERRIDE | CapabilitySet::DAC_READ_SEARCH;
    let mut sets = thread::capabilities(None)?;
    sets.effective &= kept;
    sets.permitted &= kept;
    sets.inheritable &= kept;
    Ok(thread::set_capabilities(None, sets)?)
}

/// Spawns as `vfork` does: no page tables are copied, and we sleep until `child` has called exec or
/// returned an `errno`. Returns the child's pid, and that `errno` or zero.
pub fn spawn_sharing_memory(child: &mut dyn FnMut() -> c_int) -> io::Result<(Pid, c_int)> {
    struct Shared<'a> {
        child: &'a mut dyn FnMut() -> c_int,
        errno: c_int,
    }
    extern "C" fn start(shared: *mut c_void) -> c_int {
        // SAFETY: this is the `Shared` below, whose owner sleeps until we exec or exit.
        let shared = unsafe { &mut *shared.cast::<Shared>() };
        shared.errno = (shared.child)();
        127
    }

    let mut shared = Shared { child, errno: 0 };
    let mut stack = [const { MaybeUninit::<u128>::uninit() }; 4096];
    let top = stack.as_mut_ptr_range().end.cast();
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the child has an aligned stack of its own, and is alone in our memory meanwhile.
    let pid = unsafe { libc::clone(start, top, flags, (&raw mut shared).cast()) };
    let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
    Ok((pid, shared.errno))
}

fn check(result: libc::c_long) -> io::Result<libc::c_long> {
    if result < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(result)
    }
}
