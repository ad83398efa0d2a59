//! The judge's side of the connection to a launcher.

use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use super::wire::{self, LauncherConfig, Reply, Request, StreamIds, Task};
use super::{
    Cancel, Features, Interaction, Job, LAUNCHER_ARGUMENT, Outcome, Role, Rules, Spool, WarmStart,
};
use crate::model::{Error, Result};

/// What all the sandboxes of one judge share.
#[derive(Debug, Clone)]
pub struct Setup {
    pub features: Features,
    /// Holds the lock files through which all judges on the machine share its cores.
    pub slot_folder: PathBuf,
    pub slots: usize,
    /// How many programs this judge runs at once.
    pub jobs: usize,
    pub cancel: Cancel,
}

/// A job, and the files that it may touch.
pub struct Launch<'a> {
    pub job: Job,
    pub rules: &'a Rules,
    /// If `None`, the run is a real start.
    pub warm: Option<WarmStart>,
}

/// Runs one program at a time.
#[derive(Debug)]
pub struct Sandbox {
    launcher: Child,
    socket: Arc<UnixStream>,
    cancel: Cancel,
}

impl Sandbox {
    /// Starts a launcher. If the judge is killed, the launcher removes the folder `scratch`.
    pub fn start(setup: &Setup, role: Role, scratch: PathBuf) -> Result<Self> {
        let (socket, launcher_end) = UnixStream::pair().map_err(fault)?;
        let launcher = Command::new(super::system::current_exe().map_err(fault)?)
            .arg0("judge")
            .arg(LAUNCHER_ARGUMENT)
            .env_clear()
            .stdin(OwnedFd::from(launcher_end))
            .stdout(Stdio::null())
            // In its own process group, the launcher gets no Ctrl-C or Ctrl-Z, and so goes on
            // enforcing the limits.
            .process_group(0)
            .spawn()
            .map_err(fault)?;
        let sandbox = Self {
            launcher,
            socket: Arc::new(socket),
            cancel: setup.cancel.clone(),
        };
        sandbox.cancel.register(&sandbox.socket)?;
        let config = LauncherConfig {
            features: setup.features,
            role,
            slot_folder: setup.slot_folder.clone().into(),
            slots: setup.slots,
            jobs: setup.jobs,
            scratch: scratch.into(),
        };
        sandbox
            .exchange::<Result<(), String>>(&config, &[])?
            .map_err(fault)?;
        Ok(sandbox)
    }

    /// Runs a program to its end. Without `output`, standard output goes to standard error. With
    /// `alone`, no other program runs meanwhile.
    pub fn run(
        &mut self,
        launch: Launch,
        input: &Spool,
        output: Option<&Spool>,
        alone: bool,
    ) -> Result<Outcome> {
        let streams = [Some(input), output]
            .into_iter()
            .flatten()
            .map(|spool| spool.file.as_fd());
        let fds: Vec<_> = streams
            .chain(launch.rules.ruleset.as_ref().map(AsFd::as_fd))
            .collect();
        let task = Task::Run {
            job: launch.job,
            captures_output: output.is_some(),
            warm: launch.warm.zip(output.map(|output| StreamIds {
                input: input.id,
                output: output.id,
                rules: launch.rules.id,
            })),
        };
        match self.exchange(&Request { task, alone }, &fds)? {
            Reply::Ran(outcome) => Ok(outcome),
            other => Err(unexpected_reply(other)),
        }
    }

    /// Runs a program on the caller's own streams, and copies its standard error to `errors` as it
    /// comes. Without `output`, standard output goes there too.
    pub fn run_live(
        &mut self,
        launch: Launch,
        input: BorrowedFd,
        output: Option<BorrowedFd>,
        errors: BorrowedFd,
    ) -> Result<Outcome> {
        let rules = launch.rules.ruleset.as_ref().map(AsFd::as_fd);
        let fds: Vec<_> = [Some(input), Some(errors), output, rules]
            .into_iter()
            .flatten()
            .collect();
        let task = Task::RunLive {
            job: launch.job,
            captures_output: output.is_some(),
        };
        match self.exchange(&Request { task, alone: false }, &fds)? {
            Reply::Ran(outcome) => Ok(outcome),
            other => Err(unexpected_reply(other)),
        }
    }

    /// Connects each program's output to the other's input. If the interactor ends with anything
    /// but `accept_exit_code`, the solution is killed.
    pub fn interact(
        &mut self,
        solution: Launch,
        interactor: Launch,
        accept_exit_code: i32,
        alone: bool,
    ) -> Result<Interaction> {
        let rules = [&solution.rules.ruleset, &interactor.rules.ruleset];
        let fds: Vec<_> = rules.into_iter().flatten().map(AsFd::as_fd).collect();
        let task = Task::Interact {
            solution: solution.job,
            interactor: interactor.job,
            accept_exit_code,
        };
        match self.exchange(&Request { task, alone }, &fds)? {
            Reply::Interacted(interaction) => Ok(interaction),
            other => Err(unexpected_reply(other)),
        }
    }

    /// Asks the launcher to exit, without waiting for it. If its socket closes without this
    /// request, a launcher assumes that the judge has died.
    pub fn request_exit(&self) {
        let request = Request {
            task: Task::Exit,
            alone: false,
        };
        let _ = wire::send(&self.socket, &request, &[]);
        let _ = self.socket.shutdown(Shutdown::Write);
    }

    fn exchange<T: serde::de::DeserializeOwned>(
        &self,
        message: &impl serde::Serialize,
        fds: &[BorrowedFd],
    ) -> Result<T> {
        let reply = wire::send(&self.socket, message, fds)
            .and_then(|()| wire::wait(&self.socket, None))
            .and_then(|_| wire::receive(&self.socket));
        self.cancel.check()?;
        let lost = |error: io::Error| fault(format!("the launcher has gone ({error})"));
        Ok(reply.map_err(lost)?.0)
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        self.request_exit();
        let _ = self.launcher.wait();
    }
}

fn unexpected_reply(reply: Reply) -> Error {
    match reply {
        Reply::Failed(cause) => fault(cause),
        _ => fault("the launcher sent an unexpected reply"),
    }
}

fn fault(cause: impl std::fmt::Display) -> Error {
    Error::new(
        format!("cannot run programs: {cause}"),
        "run `judge doctor`, and check that the cache and the temporary folder are writable",
    )
}
