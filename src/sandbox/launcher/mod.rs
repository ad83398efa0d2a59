//! The launcher process. It has one thread, and stays small.

mod batch;
mod conversation;
mod group;
mod process;
mod relay;
mod slots;
mod spare;
pub mod spawn;
mod stderr;
pub mod watch;

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;

use self::batch::Files;
use self::slots::Slots;
pub use self::spare::SPARE_SOURCE;
use self::spare::Streaks;
use self::spawn::Spawner;
use self::watch::Watch;
use super::folder;
use super::wire::{self, Greeting, Reply, Request, Task};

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
    /// In the kernel, most likely for a disk. macOS does not tell.
    #[cfg_attr(target_os = "macos", expect(dead_code))]
    Blocked,
    /// On a CPU, or waiting for one.
    Runnable,
}

struct Launcher {
    spawner: Spawner,
    slots: Slots,
    watch: Watch,
    streaks: Streaks,
}

/// Serves the judge at the other end of standard input until it hangs up.
pub fn serve() -> io::Result<()> {
    spawn::forget_inheritance();
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (greeting, _) = wire::receive::<Greeting>(&socket)?;
    let served = match Launcher::new(&greeting, &socket) {
        Ok(launcher) => launcher.serve(&socket),
        Err(error) => wire::send(&socket, &Err::<(), _>(error.to_string()), &[]),
    };
    if served.is_err() {
        let scratch = Path::new(&greeting.scratch);
        folder::clear(scratch)?;
        fs::remove_dir(scratch)?;
    }
    served
}

impl Launcher {
    fn new(greeting: &Greeting, socket: &UnixStream) -> io::Result<Self> {
        let slots = Slots::open(Path::new(&greeting.slot_folder), greeting.slots)?;
        let mut watch = Watch::new(socket.try_clone()?, greeting.features)?;
        let (spawner, allocations) = Spawner::new(greeting.features, greeting.role, greeting.jobs)?;
        watch.allocations = allocations;
        Ok(Self {
            spawner,
            slots,
            watch,
            streaks: Streaks::default(),
        })
    }

    fn serve(mut self, socket: &UnixStream) -> io::Result<()> {
        wire::send(socket, &Ok::<(), String>(()), &[])?;
        loop {
            while !wire::wait(socket, self.streaks.expire())? {}
            let (Request { task, alone }, fds) = wire::receive(socket)?;
            if matches!(task, Task::Leave) {
                return Ok(());
            }
            self.slots.take(alone, |time| {
                self.streaks.expire();
                self.watch.pause(time)
            })?;
            let reply = self.perform(task, fds);
            self.spawner.end_strays();
            self.slots.release();
            if reply.is_err() {
                self.watch.check_judge()?;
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
                kit,
            } => {
                let files = Files {
                    input: next(true)?.ok_or_else(missing)?,
                    output: next(captures_output)?.map(File::from),
                    rules: next(confined)?,
                };
                self.run(job, &files, kit).map(Reply::Ran)
            }
            Task::Converse {
                solution,
                interactor,
                accept_exit_code,
            } => {
                let rules = [next(confined)?, next(confined)?];
                self.interact([&solution, &interactor], rules, accept_exit_code)
                    .map(Reply::Conversed)
            }
            Task::Leave => Err(io::Error::other("nothing to run")),
        }
    }
}
