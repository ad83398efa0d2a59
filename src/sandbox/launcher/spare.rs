//! Spares: a program that runs again and again in a moment is copied rather than started.
//!
//! Most of a tiny run is the exec and the C library's start-up. So a program that is linked with
//! `spare.c` can be asked to leave a *spare*: a copy of itself from just after start-up, which
//! sleeps on a control socket. When a request wakes it for the next run, it first leaves another
//! spare.
//!
//! None of this trusts the program. A spare is the launcher's own child, confined as the program
//! was, in its own process group. All the resources that it has used count towards the run that
//! wakes it, and it is killed if that run does not come soon.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::net::{AddressFamily, SocketFlags, SocketType, socketpair};
use rustix::process::{Pid, Signal, kill_process};

use super::group::Group;
use super::stderr::Stderr;
use crate::sandbox::Job;
use crate::sandbox::wire::StreamIds;

pub const SPARE_SOURCE: &str = include_str!("spare.c");

// These two must match `spare.c`.
const MAGIC: u64 = 0x6572_6170_7320_7265;
const MAX_ARGUMENT_BYTES: usize = 1024;

/// A waiting spare is not held to any quota, so it may not wait long.
const MAX_WAIT: Duration = Duration::from_millis(50);
/// Spares inherit their address layout. After this many runs, a cold start randomizes it again.
const RUNS_PER_START: u32 = 64;
/// Enough for a stress round with all of a problem's tools.
const MAX_STREAKS: usize = 8;

/// The launcher's end of the socket on which a program and its spares receive requests to run.
pub struct ControlSocket {
    socket: UnixStream,
    runs: u32,
    /// The length of the first run's arguments. A spare writes its own over them, so they must fit.
    argument_space: usize,
    /// The last request was accepted, so the program's own code may have run.
    pub accepted: bool,
}

impl ControlSocket {
    /// Also returns the program's end of the socket, with the first request already sent.
    pub fn open(job: &Job) -> io::Result<(Self, OwnedFd)> {
        // On a stream socket, the spare would be woken whenever we read an answer.
        let (kind, flags) = (SocketType::SEQPACKET, SocketFlags::empty());
        let (socket, program_end) = socketpair(AddressFamily::UNIX, kind, flags, None)?;
        fcntl_setfd(&socket, FdFlags::CLOEXEC)?;
        fcntl_setfd(&program_end, FdFlags::CLOEXEC)?;
        let socket = UnixStream::from(socket);
        socket.set_nonblocking(true)?;
        let mut control = Self {
            socket,
            runs: 0,
            argument_space: arguments_length(job),
            accepted: false,
        };
        control.send_request(job)?;
        Ok((control, program_end))
    }

    fn send_request(&mut self, job: &Job) -> io::Result<()> {
        let mut request = MAGIC.to_ne_bytes().to_vec();
        for argument in &job.command[1..] {
            request.extend(argument.as_bytes().iter().chain(&[0]));
        }
        (self.runs, self.accepted) = (self.runs + 1, false);
        self.socket.write_all(&request)
    }

    /// Reads the reply to the last request, if it has come and is still unread: the pid of the new
    /// spare. The program is not trusted, so this may be any pid.
    pub fn spare_pid(&mut self) -> Option<Pid> {
        let mut pid = [0; 4];
        if self.accepted || self.socket.read_exact(&mut pid).is_err() {
            return None;
        }
        self.accepted = true;
        Pid::from_raw(i32::from_ne_bytes(pid).max(0))
    }
}

pub struct Spare {
    pub group: Group,
    pub control: ControlSocket,
    pub stderr: Stderr,
}

impl Spare {
    /// Sends the job to the spare. Returns `None` if the spare has died, if a cold start is due, or
    /// if the arguments do not fit.
    pub fn wake(mut self, job: &Job) -> Option<Self> {
        if self.control.runs >= RUNS_PER_START
            || arguments_length(job) > self.control.argument_space
        {
            return None;
        }
        // The previous run could have sent the spare SIGSTOP.
        kill_process(self.group.leader(), Signal::CONT).ok()?;
        self.stderr.reset_flags().ok()?;
        self.control.send_request(job).ok()?;
        Some(self)
    }
}

/// Brief runs in quick succession that differ only in their input and arguments. Only a run that
/// continues a streak leaves a spare.
pub struct Streak {
    job: Job,
    stream_ids: StreamIds,
    last_run: Instant,
    pub spare: Option<Spare>,
}

impl Streak {
    fn is_continued_by(&self, job: &Job, stream_ids: StreamIds) -> bool {
        fn setting(job: &Job) -> impl PartialEq {
            let Job {
                command,
                environment,
                folder,
                quota,
            } = job;
            (command.first(), command.len(), environment, folder, quota)
        }
        self.stream_ids == stream_ids && setting(&self.job) == setting(job)
    }
}

/// The streaks that may still be continued, oldest first.
#[derive(Default)]
pub struct Streaks(Vec<Streak>);

impl Streaks {
    pub fn take(&mut self, job: &Job, stream_ids: StreamIds) -> Option<Streak> {
        self.expire();
        if !fits_in_request(job) {
            return None;
        }
        let found = self
            .0
            .iter()
            .position(|it| it.is_continued_by(job, stream_ids));
        Some(self.0.remove(found?))
    }

    /// Records a brief run that has just ended, with the spare that it left.
    pub fn extend(&mut self, job: Job, stream_ids: StreamIds, spare: Option<Spare>) {
        if self.0.len() == MAX_STREAKS {
            self.0.remove(0);
        }
        self.0.push(Streak {
            job,
            stream_ids,
            last_run: Instant::now(),
            spare,
        });
    }

    /// Kills the spares that have waited too long, and returns the time until the next one expires.
    pub fn expire(&mut self) -> Option<Duration> {
        self.0.retain(|streak| streak.last_run.elapsed() < MAX_WAIT);
        let oldest = self.0.first()?;
        Some(MAX_WAIT.saturating_sub(oldest.last_run.elapsed()))
    }
}

fn arguments_length(job: &Job) -> usize {
    job.command[1..].iter().map(|word| word.len() + 1).sum()
}

fn fits_in_request(job: &Job) -> bool {
    // A NUL would split an argument in two. A cold start reports it as an error.
    let has_null = |word: &OsString| word.as_bytes().contains(&0);
    arguments_length(job) <= MAX_ARGUMENT_BYTES && !job.command.iter().any(has_null)
}
