//! Starting a program: everything between the fork and the exec.

use std::ffi::{CString, OsString, c_char, c_int};
use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Resource, Rlimit, WaitOptions, getrlimit, setrlimit, waitpid};

use super::group::Group;
use super::process::Process;
use super::stderr::Stderr;
use crate::sandbox::inherited::unblock_signals;
use crate::sandbox::job::MAX_OPEN_FILES;
use crate::sandbox::system::{self, Jail, Listener};
use crate::sandbox::wire::LauncherConfig;
use crate::sandbox::{Features, Job, Quota};

pub struct Spawner {
    pub features: Features,
    pub jail: Jail,
    /// The launcher's own hard limits, which a child cannot exceed.
    hard_limits: [Option<u64>; RESOURCES.len()],
}

/// The descriptors that a program starts with, besides standard error.
pub struct Streams<'a> {
    pub input: BorrowedFd<'a>,
    /// If `None`, standard output goes to standard error.
    pub output: Option<BorrowedFd<'a>>,
    /// The control socket, for a program that is to leave a spare.
    pub control: Option<OwnedFd>,
}

const RESOURCES: [Resource; 5] = [
    Resource::Cpu,
    Resource::Stack,
    Resource::Fsize,
    Resource::Nofile,
    Resource::Core,
];

/// The values for [`RESOURCES`]. There is none for memory: RLIMIT_AS would turn MLE into RE, and
/// keep the JVM and the sanitizers from starting.
pub fn resource_limits(quota: &Quota) -> [u64; RESOURCES.len()] {
    // RLIMIT_CPU counts whole seconds, so it is only a backstop.
    let cpu = quota.cpu.as_secs() * 2 + 3;
    // One extra byte of output shows that the limit was exceeded. A core limit of one byte, unlike
    // zero, also keeps Linux from piping the dump to a crash reporter.
    [
        cpu,
        quota.stack,
        quota.output.saturating_add(1),
        MAX_OPEN_FILES,
        1,
    ]
}

/// Everything that the child needs between fork and exec, prepared beforehand because it may not
/// allocate.
struct ChildSetup {
    command: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    folder: CString,
    /// To become descriptors 0, 1 and so on.
    streams: Vec<RawFd>,
    rules: Option<RawFd>,
    limits: [Rlimit; RESOURCES.len()],
}

impl Spawner {
    /// Also returns the seccomp listener, if there is one.
    pub fn new(config: &LauncherConfig) -> io::Result<(Self, Option<Listener>)> {
        let (jail, listener) = Jail::new(config)?;
        let hard_limits = RESOURCES.map(|resource| getrlimit(resource).maximum);
        Ok((
            Self {
                features: config.features,
                jail,
                hard_limits,
            },
            listener,
        ))
    }

    pub fn start(
        &mut self,
        job: &Job,
        streams: Streams,
        rules: Option<&OwnedFd>,
    ) -> io::Result<Process> {
        let stderr = Stderr::new()?;
        let errors = stderr.writer.as_fd();
        let standard = [streams.input, streams.output.unwrap_or(errors), errors];
        let streams_to_pass = standard
            .into_iter()
            .chain(streams.control.as_ref().map(AsFd::as_fd));
        let (command, environment) = (c_strings(&job.command)?, c_strings(&job.environment)?);
        let wanted = resource_limits(&job.quota);
        let setup = ChildSetup {
            command: pointers(&command),
            environment: pointers(&environment),
            folder: CString::new(job.folder.as_bytes())?,
            streams: streams_to_pass.map(|fd| fd.as_raw_fd()).collect(),
            rules: rules.map(AsRawFd::as_raw_fd),
            limits: std::array::from_fn(|index| {
                let hard_limit = self.hard_limits[index];
                let current = Some(wanted[index].min(hard_limit.unwrap_or(u64::MAX)));
                // Solutions commonly raise their own stack, which the memory limit bounds anyway.
                let may_grow = RESOURCES[index] == Resource::Stack;
                Rlimit {
                    current,
                    maximum: if may_grow { hard_limit } else { current },
                }
            }),
        };
        let first_attempt = Instant::now();
        loop {
            let started = Instant::now();
            match self.spawn(&setup) {
                Ok(pid) => return Ok(Process::new(Group::led_by(pid), job, stderr, started)),
                // ETXTBSY: another thread of the judge forked while this executable was open for
                // writing, and its child has not called exec yet.
                Err(error)
                    if error.kind() == io::ErrorKind::ExecutableFileBusy
                        && first_attempt.elapsed() < Duration::from_secs(5) =>
                {
                    std::thread::sleep(Duration::from_millis(2));
                }
                Err(error) => {
                    let cause = format!("{}: {error}", job.command[0].display());
                    return Err(io::Error::new(error.kind(), cause));
                }
            }
        }
    }

    fn spawn(&mut self, setup: &ChildSetup) -> io::Result<Pid> {
        let jail = &mut self.jail;
        let mut child = || exec_program(setup, jail);
        let (pid, errno) = match self.features.linux {
            true => system::spawn_sharing_memory(&mut child)?,
            false => spawn_by_fork(&mut child)?,
        };
        if errno != 0 {
            let _ = waitpid(Some(pid), WaitOptions::empty());
            return Err(io::Error::from_raw_os_error(errno));
        }
        Ok(pid)
    }

    /// Moves a spare to its own process group, so that it outlives the run that left it. `pid`
    /// comes from the untrusted program, but the kernel refuses any process that is not our child.
    pub fn detach_spare(&self, pid: Pid, run: &Group) -> Option<Group> {
        let is_member = pid != run.leader() && system::group_of(pid) == Some(run.leader());
        (is_member && self.jail.create_group(Some(pid)).is_ok()).then(|| Group::led_by(pid))
    }

    /// Kills what an unconfined program started outside its process group.
    pub fn kill_strays(&self) {
        if self.features.linux && !self.features.seccomp {
            system::kill_children();
        }
    }
}

/// Runs in the child, and returns only the `errno` of a step that failed.
fn exec_program(setup: &ChildSetup, jail: &mut Jail) -> c_int {
    let check = |result: c_int| {
        if result < 0 {
            Err(io::Error::last_os_error())
        } else {
            Ok(())
        }
    };
    let mut steps = || {
        for (target, &source) in (0..).zip(&setup.streams) {
            // SAFETY: the sources are open, and above the launcher's socket, which took 3 first.
            // So none is overwritten before its turn.
            check(unsafe { libc::dup2(source, target) })?;
        }
        rustix::process::chdir(setup.folder.as_c_str())?;
        for (resource, limit) in RESOURCES.into_iter().zip(setup.limits) {
            setrlimit(resource, limit)?;
        }
        // SAFETY: this only undoes Rust's ignoring of SIGPIPE, which the program would inherit.
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
        unblock_signals();
        jail.enter(setup.rules)?;
        // SAFETY: both lists end with null, and point into strings that outlive the call.
        check(unsafe {
            libc::execve(
                setup.command[0],
                setup.command.as_ptr(),
                setup.environment.as_ptr(),
            )
        })
    };
    steps()
        .err()
        .and_then(|error| error.raw_os_error())
        .unwrap_or(libc::EINVAL)
}

/// Spawns with plain `fork`, on any system. The child's `errno` comes back through a pipe that a
/// successful exec closes.
pub(in crate::sandbox) fn spawn_by_fork(
    child: &mut dyn FnMut() -> c_int,
) -> io::Result<(Pid, c_int)> {
    let (mut reader, writer) = io::pipe()?;
    // SAFETY: the launcher has one thread, so the child finds no lock held.
    let pid = unsafe { libc::fork() };
    if pid == 0 {
        let _ = rustix::io::write(&writer, &child().to_ne_bytes());
        // SAFETY: leaves at once, without running the launcher's destructors a second time.
        unsafe { libc::_exit(127) };
    }
    let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
    drop(writer);
    let mut errno = [0; 4];
    let _ = reader.read_exact(&mut errno);
    Ok((pid, c_int::from_ne_bytes(errno)))
}

fn c_strings(strings: &[OsString]) -> io::Result<Vec<CString>> {
    strings
        .iter()
        .map(|string| Ok(CString::new(string.as_bytes())?))
        .collect()
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings
        .iter()
        .map(|string| string.as_ptr())
        .chain([std::ptr::null()])
        .collect()
}
