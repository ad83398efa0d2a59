//! The launcher process. It has one thread, and stays small.

mod batch;
mod group;
mod interaction;
pub mod poller;
mod process;
mod relay;
mod resident;
mod slots;
mod spare;
pub mod spawn;
mod stderr;
mod streak;

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;

use self::batch::Files;
use self::poller::Poller;
pub use self::resident::RESIDENT_SOURCES;
use self::resident::Residents;
use self::slots::Slots;
pub use self::spare::SPARE_SOURCE;
use self::spawn::Spawner;
use self::streak::Streaks;
use super::wire::{self, LauncherConfig, Reply, Request, Task};
use super::{folder, inherited};

/// The sole argument with which this binary becomes a launcher.
pub const LAUNCHER_ARGUMENT: &str = "--launcher";

/// What a process group is doing at one moment.
#[derive(Debug, Default)]
pub struct Usage {
    pub cpu: std::time::Duration,
    pub memory: u64,
    pub tasks: u32,
    pub activity: Activity,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    #[default]
    Asleep,
    /// In uninterruptible sleep, most likely waiting for a disk. macOS does not report this.
    #[cfg_attr(target_os = "macos", expect(dead_code))]
    Blocked,
    /// On a CPU, or waiting for one.
    Runnable,
}

struct Launcher {
    spawner: Spawner,
    slots: Slots,
    poller: Poller,
    streaks: Streaks,
    residents: Residents,
}

/// Serves the judge at the other end of standard input until it hangs up.
pub fn serve() -> io::Result<()> {
    inherited::reset_for_launcher();
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (config, _) = wire::receive::<LauncherConfig>(&socket)?;
    let served = match Launcher::new(&config, &socket) {
        Ok(launcher) => launcher.serve(&socket),
        Err(error) => wire::send(&socket, &Err::<(), _>(error.to_string()), &[]),
    };
    if served.is_err() {
        folder::remove(Path::new(&config.scratch))?;
    }
    served
}

impl Launcher {
    fn new(config: &LauncherConfig, socket: &UnixStream) -> io::Result<Self> {
        let slots = Slots::open(Path::new(&config.slot_folder), config.slots)?;
        let mut poller = Poller::new(socket.try_clone()?, config.features)?;
        let (spawner, listener) = Spawner::new(config)?;
        poller.listener = listener;
        Ok(Self {
            spawner,
            slots,
            poller,
            streaks: Streaks::default(),
            residents: Residents::default(),
        })
    }

    fn serve(mut self, socket: &UnixStream) -> io::Result<()> {
        wire::send(socket, &Ok::<(), String>(()), &[])?;
        loop {
            while !wire::wait(socket, self.streaks.expire())? {}
            let (Request { task, alone }, fds) = wire::receive(socket)?;
            if matches!(task, Task::Exit) {
                return Ok(());
            }
            if !matches!(task, Task::RunLive { .. }) {
                self.slots.take(alone, |time| {
                    self.streaks.expire();
                    self.poller.pause(time)
                })?;
            }
            let reply = self.perform(task, fds);
            self.spawner.kill_strays();
            self.slots.release();
            if reply.is_err() {
                self.poller.check_judge()?;
            }
            let reply = reply.unwrap_or_else(|error| Reply::Failed(error.to_string()));
            wire::send(socket, &reply, &[])?;
        }
    }

    fn perform(&mut self, task: Task, fds: Vec<OwnedFd>) -> io::Result<Reply> {
        let mut fds = fds.into_iter();
        let missing = || io::Error::other("a descriptor did not arrive; are too many files open?");
        let confined = self.spawner.features.landlock;
        let mut next =
            |expected: bool| expected.then(|| fds.next().ok_or_else(missing)).transpose();
        match task {
            Task::Run {
                job,
                captures_output,
                warm,
            } => {
                let files = Files {
                    input: next(true)?.ok_or_else(missing)?,
                    output: next(captures_output)?.map(File::from),
                    rules: next(confined)?,
                };
                self.run(job, &files, warm).map(Reply::Ran)
            }
            Task::RunLive {
                job,
                captures_output,
            } => {
                let (input, errors) = (
                    next(true)?.ok_or_else(missing)?,
                    next(true)?.map(File::from),
                );
                let files = Files {
                    input,
                    output: next(captures_output)?.map(File::from),
                    rules: next(confined)?,
                };
                self.run_live(&job, &files, errors).map(Reply::Ran)
            }
            Task::Interact {
                solution,
                interactor,
                accept_exit_code,
            } => {
                let rules = [next(confined)?, next(confined)?];
                self.interact([&solution, &interactor], rules, accept_exit_code)
                    .map(Reply::Interacted)
            }
            Task::Exit => Err(io::Error::other("nothing to run")),
        }
    }
}
