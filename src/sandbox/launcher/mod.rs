//! The launcher process. It has one thread, and stays small.

mod conversation;
mod process;
mod relay;
mod slots;
pub mod spawn;
mod stderr;
mod watch;

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;

use self::slots::Slots;
use self::spawn::Spawner;
use self::watch::Watch;
use super::wire::{self, Greeting, Reply, Request, Task};
use super::{Job, Outcome, folder};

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
        let mut watch = Watch::new(socket.try_clone()?)?;
        let (spawner, allocations) = Spawner::new(greeting.features, greeting.role)?;
        watch.allocations = allocations;
        Ok(Self {
            spawner,
            slots,
            watch,
        })
    }

    fn serve(mut self, socket: &UnixStream) -> io::Result<()> {
        wire::send(socket, &Ok::<(), String>(()), &[])?;
        loop {
            let (Request { task, alone }, fds) = wire::receive(socket)?;
            if matches!(task, Task::Leave) {
                return Ok(());
            }
            self.slots.take(alone, &self.watch)?;
            let reply = self.perform(task, fds);
            self.spawner.end_strays();
            self.slots.release();
            self.watch.check_judge()?;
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
            } => {
                let input = next(true)?.ok_or_else(missing)?;
                let output = next(captures_output)?.map(File::from);
                self.run(&job, &input, output, next(confined)?)
                    .map(Reply::Ran)
            }
            Task::Converse {
                guest,
                host,
                consent,
            } => {
                let rules = [next(confined)?, next(confined)?];
                self.converse([&guest, &host], rules, consent)
                    .map(Reply::Conversed)
            }
            Task::Leave => Err(io::Error::other("nothing to run")),
        }
    }

    fn run(
        &mut self,
        job: &Job,
        input: &OwnedFd,
        output: Option<File>,
        rules: Option<OwnedFd>,
    ) -> io::Result<Outcome> {
        let stdout = output.as_ref().map(AsFd::as_fd);
        let mut process = self.spawner.start(job, input.as_fd(), stdout, rules)?;
        let written = || {
            output
                .as_ref()
                .and_then(|file| file.metadata().ok())
                .map_or(0, |file| file.len())
        };
        self.watch.restart();
        loop {
            let elapsed = self.watch.wait(&mut [&mut process], Vec::new())?;
            if let Some(outcome) = process.reap(written)? {
                return Ok(outcome);
            }
            if let Some(elapsed) = elapsed {
                let activity = process.sample(written(), self.slots.others_run());
                process.pass_time(elapsed, activity);
            }
        }
    }
}
