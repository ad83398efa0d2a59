//! Spares: a program that runs again and again in a moment is copied rather than started.
//!
//! Most of a tiny run is the exec, and the C library's start. So a program that holds `spare.c`
//! can be asked to leave a copy of itself from just after those, asleep on a socket: its *line*.
//! Woken for the next run, the copy first leaves another.
//!
//! None of this trusts the program. A spare is the launcher's own child, confined as the program
//! was, in a group of its own. All that it has done counts in the run that it is woken for, and
//! it is ended if that run does not come at once.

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
use crate::sandbox::wire::Kit;

pub const SPARE_SOURCE: &str = include_str!("spare.c");

// As in `spare.c`.
const GREETING: u64 = 0x6572_6170_7320_7265;
const LONGEST_ARGUMENTS: usize = 1024;

/// Nobody watches a spare, so it may not wait long.
const PATIENCE: Duration = Duration::from_millis(50);
/// Copies share their addresses. After so many runs, a real start draws new ones.
const RUNS_PER_START: u32 = 64;
/// Enough for a stress round with all of a problem's tools.
const MOST_STREAKS: usize = 8;

/// The launcher's end of the socket on which a program and its copies take orders.
pub struct Line {
    socket: UnixStream,
    runs: u32,
    /// A copy puts its arguments in the place of the first run's, which were this long.
    room: usize,
    /// The last order was taken up, so the program's own code may have run.
    pub answered: bool,
}

impl Line {
    /// Also gives the program's end, on which the first order waits.
    pub fn open(job: &Job) -> io::Result<(Self, OwnedFd)> {
        // On a stream socket, the spare would be woken whenever we read an answer.
        let (kind, flags) = (SocketType::SEQPACKET, SocketFlags::empty());
        let (socket, far_end) = socketpair(AddressFamily::UNIX, kind, flags, None)?;
        fcntl_setfd(&socket, FdFlags::CLOEXEC)?;
        fcntl_setfd(&far_end, FdFlags::CLOEXEC)?;
        let socket = UnixStream::from(socket);
        socket.set_nonblocking(true)?;
        let mut line = Self {
            socket,
            runs: 0,
            room: arguments_length(job),
            answered: false,
        };
        line.order(job)?;
        Ok((line, far_end))
    }

    fn order(&mut self, job: &Job) -> io::Result<()> {
        let mut order = GREETING.to_ne_bytes().to_vec();
        for argument in &job.command[1..] {
            order.extend(argument.as_bytes().iter().chain(&[0]));
        }
        (self.runs, self.answered) = (self.runs + 1, false);
        self.socket.write_all(&order)
    }

    /// The process that the program names as its spare, once.
    pub fn answer(&mut self) -> Option<Pid> {
        let mut pid = [0; 4];
        if self.answered || self.socket.read_exact(&mut pid).is_err() {
            return None;
        }
        self.answered = true;
        Pid::from_raw(i32::from_ne_bytes(pid).max(0))
    }
}

pub struct Spare {
    pub group: Group,
    pub line: Line,
    pub stderr: Stderr,
}

impl Spare {
    /// `None` if it has died, has served long enough, or has no room for the arguments.
    pub fn wake(mut self, job: &Job) -> Option<Self> {
        if self.line.runs >= RUNS_PER_START || arguments_length(job) > self.line.room {
            return None;
        }
        // The run that left it could have stopped it.
        kill_process(self.group.leader(), Signal::CONT).ok()?;
        self.stderr.renew().ok()?;
        self.line.order(job).ok()?;
        Some(self)
    }
}

/// Brief runs, one soon after another, that differ in nothing but their input and arguments.
pub struct Streak {
    job: Job,
    kit: Kit,
    last_run: Instant,
    pub spare: Option<Spare>,
}

impl Streak {
    fn goes_on_with(&self, job: &Job, kit: Kit) -> bool {
        fn setting(job: &Job) -> impl PartialEq {
            let Job {
                command,
                environment,
                folder,
                quota,
            } = job;
            (command.first(), command.len(), environment, folder, quota)
        }
        self.kit == kit && setting(&self.job) == setting(job)
    }
}

/// The oldest first.
#[derive(Default)]
pub struct Streaks(Vec<Streak>);

impl Streaks {
    pub fn take(&mut self, job: &Job, kit: Kit) -> Option<Streak> {
        self.expire();
        if !fits_an_order(job) {
            return None;
        }
        let found = self.0.iter().position(|it| it.goes_on_with(job, kit));
        Some(self.0.remove(found?))
    }

    /// Notes a brief run that has just ended.
    pub fn extend(&mut self, job: Job, kit: Kit, spare: Option<Spare>) {
        if self.0.len() == MOST_STREAKS {
            self.0.remove(0);
        }
        self.0.push(Streak {
            job,
            kit,
            last_run: Instant::now(),
            spare,
        });
    }

    /// Ends the spares that have waited too long, and says when the next will have.
    pub fn expire(&mut self) -> Option<Duration> {
        self.0.retain(|streak| streak.last_run.elapsed() < PATIENCE);
        let oldest = self.0.first()?;
        Some(PATIENCE.saturating_sub(oldest.last_run.elapsed()))
    }
}

fn arguments_length(job: &Job) -> usize {
    job.command[1..].iter().map(|word| word.len() + 1).sum()
}

fn fits_an_order(job: &Job) -> bool {
    // A null within an argument is for a real start to refuse.
    let has_null = |word: &OsString| word.as_bytes().contains(&0);
    arguments_length(job) <= LONGEST_ARGUMENTS && !job.command.iter().any(has_null)
}
