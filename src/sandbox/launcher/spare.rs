//! Spares: a program that runs again and again is copied rather than started.
//!
//! Most of a tiny run is start-up: of the C library, or of the interpreter. So a program can be
//! asked to leave a *spare*: a copy of itself from just after start-up, which sleeps on a control
//! socket. When a request wakes it for the next run, it first leaves another spare. `spare.c` does
//! this for a static program, and `spare.py` for Python.
//!
//! A spare is the launcher's own child, confined as the program was, in its own process group. All
//! the resources that it has used count towards the run that wakes it.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::net::{AddressFamily, SocketFlags, SocketType, socketpair};
use rustix::process::{Pid, Signal, kill_process};

use super::group::Group;
use super::stderr::Stderr;
use crate::sandbox::{Job, Outcome, WarmStart};

pub const SPARE_SOURCE: &str = include_str!("spare.c");
const PYTHON_SOURCE: &str = include_str!("spare.py");

// These two must match `spare.c` and `spare.py`.
const MAGIC: u64 = 0x6572_6170_7320_7265;
const MAX_ARGUMENT_BYTES: usize = 1024;

/// How the spares of a static program and those of an interpreter differ.
#[derive(Clone, Copy)]
pub struct Runtime {
    /// The words at the start of a job's command that are not the program's arguments.
    fixed_words: usize,
    /// The spare runs only our code, and the solution never holds the control socket. A static
    /// program can put its own code first.
    pub is_trusted: bool,
    /// A spare saves a run with more CPU time than this nothing worth having.
    pub brief_run: Duration,
    /// A spare that has waited this long is killed.
    pub max_wait: Duration,
    /// Spares inherit their address layout. After this many runs, a start randomizes it again.
    runs_per_start: u32,
}

impl Runtime {
    pub fn of(kind: &WarmStart) -> Self {
        match kind {
            WarmStart::Fork { command } => Self {
                fixed_words: command.len(),
                is_trusted: true,
                brief_run: Duration::from_millis(250),
                max_wait: Duration::from_secs(10),
                runs_per_start: 256,
            },
            _ => Self {
                fixed_words: 1,
                is_trusted: false,
                brief_run: Duration::from_millis(10),
                max_wait: Duration::from_millis(50),
                runs_per_start: 64,
            },
        }
    }

    pub fn can_request(&self, job: &Job) -> bool {
        // A NUL would split an argument in two. A cold start reports it as an error.
        let has_null = |word: &OsString| word.as_bytes().contains(&0);
        self.arguments(job).len() <= MAX_ARGUMENT_BYTES && !job.command.iter().any(has_null)
    }

    /// The program's arguments, each followed by a NUL.
    fn arguments(&self, job: &Job) -> Vec<u8> {
        let words = job.command[self.fixed_words..].iter();
        let bytes = words.flat_map(|word| word.as_bytes().iter().chain(&[0]));
        bytes.copied().collect()
    }
}

/// The launcher's end of the socket on which a program and its spares receive requests to run.
pub struct ControlSocket {
    socket: UnixStream,
    pub runtime: Runtime,
    runs: u32,
    /// A static program's spare writes its arguments over those of the first run, so they must fit.
    argument_space: usize,
    /// The last request was accepted, so the program's own code may have run.
    pub accepted: bool,
    /// What a real start would have used more than this run does, as an interpreter reports it.
    skipped_micros: i32,
    skipped_kib: i32,
}

impl ControlSocket {
    /// Also returns the program's end of the socket, with the first request already sent.
    pub fn open(job: &Job, kind: &WarmStart) -> io::Result<(Self, OwnedFd)> {
        // On a stream socket, the spare would be woken whenever we read an answer.
        let (packets, flags) = (SocketType::SEQPACKET, SocketFlags::empty());
        let (socket, program_end) = socketpair(AddressFamily::UNIX, packets, flags, None)?;
        fcntl_setfd(&socket, FdFlags::CLOEXEC)?;
        fcntl_setfd(&program_end, FdFlags::CLOEXEC)?;
        let mut socket = UnixStream::from(socket);
        socket.set_nonblocking(true)?;
        let runtime = Runtime::of(kind);
        let mut argument_space = runtime.arguments(job).len();
        if let WarmStart::Fork { .. } = kind {
            socket.write_all(PYTHON_SOURCE.as_bytes())?;
            argument_space = MAX_ARGUMENT_BYTES;
        }
        let mut control = Self {
            socket,
            runtime,
            runs: 0,
            argument_space,
            accepted: false,
            skipped_micros: 0,
            skipped_kib: 0,
        };
        control.send_request(&runtime.arguments(job))?;
        Ok((control, program_end))
    }

    fn send_request(&mut self, arguments: &[u8]) -> io::Result<()> {
        (self.runs, self.accepted) = (self.runs + 1, false);
        let request = [&MAGIC.to_ne_bytes(), arguments].concat();
        self.socket.write_all(&request)
    }

    /// Reads the reply to the last request, if it has come and is still unread: the pid of the new
    /// spare. An untrusted program may name any pid.
    pub fn spare_pid(&mut self) -> Option<Pid> {
        let mut reply = [[0; 4]; 3];
        if self.accepted || self.socket.read(reply.as_flattened_mut()).unwrap_or(0) < 4 {
            return None;
        }
        self.accepted = true;
        let [pid, micros, kib] = reply.map(i32::from_ne_bytes);
        if self.runtime.is_trusted {
            (self.skipped_micros, self.skipped_kib) = (micros, kib);
        }
        Pid::from_raw(pid.max(0))
    }

    /// Makes a run's time and memory those of a real start.
    pub fn correct(&self, outcome: &mut Outcome) {
        let corrected = |time: Duration| {
            let micros = time.as_micros() as u64;
            Duration::from_micros(micros.saturating_add_signed(self.skipped_micros.into()))
        };
        (outcome.cpu, outcome.wall) = (corrected(outcome.cpu), corrected(outcome.wall));
        let bytes = i64::from(self.skipped_kib) * 1024;
        outcome.memory = outcome.memory.saturating_add_signed(bytes);
    }
}

pub struct Spare {
    pub group: Group,
    pub control: ControlSocket,
    pub stderr: Stderr,
}

impl Spare {
    /// Sends the job to the spare. Returns `None` if the spare has died, if a new start is due, or
    /// if the arguments do not fit.
    pub fn wake(mut self, job: &Job) -> Option<Self> {
        let control = &mut self.control;
        let arguments = control.runtime.arguments(job);
        if control.runs >= control.runtime.runs_per_start
            || arguments.len() > control.argument_space
        {
            return None;
        }
        // The previous run could have sent the spare SIGSTOP.
        kill_process(self.group.leader(), Signal::CONT).ok()?;
        self.stderr.reset_flags().ok()?;
        control.send_request(&arguments).ok()?;
        Some(self)
    }
}
