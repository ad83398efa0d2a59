//! The launcher's event loop: waits for a program's exit or output, the next sample, or the judge's
//! hang-up.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::process::Process;
use crate::sandbox::{Features, system};

/// How often a running program is measured.
const TICK: Duration = Duration::from_millis(10);
/// A longer gap between ticks means that the launcher was suspended or starved, and the program
/// probably with it. The excess does not count as the program's idle time.
const LONGEST_TICK: Duration = Duration::from_millis(50);

pub struct Poller {
    /// The judge is silent during a run, so anything to read here is its hang-up.
    judge: UnixStream,
    /// Readable once a child has ended.
    children: File,
    /// Readable when a program waits for the launcher to answer a system call.
    pub listener: Option<system::Listener>,
    last_tick: Instant,
}

impl Poller {
    pub fn new(judge: UnixStream, features: Features) -> io::Result<Self> {
        let children = File::from(match features.linux {
            true => system::child_signals()?,
            false => child_signals_by_handler()?,
        });
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            let socket = judge.try_clone()?;
            let hang_up = move || _ = rustix::net::shutdown(&socket, rustix::net::Shutdown::Read);
            // SAFETY: the handler makes one system call, `shutdown`, which is async-signal-safe.
            unsafe { signal_hook::low_level::register(signal, hang_up) }?;
        }
        Ok(Self {
            judge,
            children,
            listener: None,
            last_tick: Instant::now(),
        })
    }

    pub fn restart(&mut self) {
        self.last_tick = Instant::now();
    }

    /// Sleeps until a program exits or writes to standard error, one of `others` is ready, or a
    /// tick is due. At a tick, returns the time since the last one.
    pub fn wait(
        &mut self,
        processes: &mut [&mut Process],
        others: Vec<PollFd>,
    ) -> io::Result<Option<Duration>> {
        let readable = |fd| PollFd::from_borrowed_fd(fd, PollFlags::IN);
        let own = [self.judge.as_fd(), self.children.as_fd()];
        let mut fds: Vec<_> = (own.into_iter())
            .chain(processes.iter().map(|process| process.stderr.as_fd()))
            .chain(self.listener.as_ref().map(AsFd::as_fd))
            .map(readable)
            .chain(others)
            .collect();
        sleep_on(&mut fds, TICK.saturating_sub(self.last_tick.elapsed()))?;
        let ready: Vec<_> = fds.iter().map(|fd| !fd.revents().is_empty()).collect();

        if ready[0] {
            return Err(hang_up());
        }
        if ready[1] {
            let _ = (&self.children).read(&mut [0; 256]);
        }
        for (process, _) in processes
            .iter_mut()
            .zip(&ready[2..])
            .filter(|(_, ready)| **ready)
        {
            process.stderr.collect();
        }
        if let Some(listener) = &self.listener
            && ready[2 + processes.len()]
            && let Some(call) = listener.receive()
        {
            let group = call.group();
            let is_caller = |process: &&mut &mut Process| Some(process.group.leader()) == group;
            let caller = processes.iter_mut().find(is_caller);
            let refusal = listener.answer(&call, caller.as_ref().map(|process| &*process.folder));
            if let Some((process, refusal)) = caller.zip(refusal) {
                process.note(refusal);
            }
        }

        let elapsed = self.last_tick.elapsed();
        Ok((elapsed >= TICK).then(|| {
            self.restart();
            elapsed.min(LONGEST_TICK)
        }))
    }

    /// Sleeps, unless the judge hangs up.
    pub fn pause(&self, time: Duration) -> io::Result<()> {
        let mut fds = [PollFd::new(&self.judge, PollFlags::IN)];
        sleep_on(&mut fds, time)?;
        if fds[0].revents().is_empty() {
            Ok(())
        } else {
            Err(hang_up())
        }
    }

    pub fn check_judge(&self) -> io::Result<()> {
        self.pause(Duration::ZERO)
    }
}

/// A descriptor that SIGCHLD makes readable, by means of a signal handler, on any system.
pub(in crate::sandbox) fn child_signals_by_handler() -> io::Result<OwnedFd> {
    let (signals, waker) = UnixStream::pair()?;
    signals.set_nonblocking(true)?;
    signal_hook::low_level::pipe::register(SIGCHLD, waker)?;
    Ok(signals.into())
}

fn sleep_on(fds: &mut [PollFd], time: Duration) -> io::Result<()> {
    let timeout = Timespec::try_from(time).map_err(io::Error::other)?;
    match poll(fds, Some(&timeout)) {
        Ok(_) | Err(Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

fn hang_up() -> io::Error {
    io::ErrorKind::ConnectionAborted.into()
}
