//! The judge's end of a launcher.

use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use super::wire::{self, Greeting, Kit, Reply, Request, Task};
use super::{Cancel, Features, Interaction, Job, LAUNCHER_ARGUMENT, Outcome, Role, Rules, Spool};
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
    /// The program holds [`SPARE_SOURCE`](super::SPARE_SOURCE), and a spare may take this run.
    pub spares: bool,
}

/// Runs one program at a time.
#[derive(Debug)]
pub struct Sandbox {
    launcher: Child,
    socket: Arc<UnixStream>,
    cancel: Cancel,
}

impl Sandbox {
    /// Should the judge be killed, the launcher removes `scratch`.
    pub fn start(setup: &Setup, role: Role, scratch: PathBuf) -> Result<Self> {
        let (socket, launcher_end) = UnixStream::pair().map_err(fault)?;
        let launcher = Command::new(super::system::own_program().map_err(fault)?)
            .arg0("judge")
            .arg(LAUNCHER_ARGUMENT)
            .env_clear()
            .stdin(OwnedFd::from(launcher_end))
            .stdout(Stdio::null())
            // Out of reach of Ctrl-C and Ctrl-Z, it goes on enforcing the limits.
            .process_group(0)
            .spawn()
            .map_err(fault)?;
        let sandbox = Self {
            launcher,
            socket: Arc::new(socket),
            cancel: setup.cancel.clone(),
        };
        sandbox.cancel.enrol(&sandbox.socket)?;
        let greeting = Greeting {
            features: setup.features,
            role,
            slot_folder: setup.slot_folder.clone().into(),
            slots: setup.slots,
            jobs: setup.jobs,
            scratch: scratch.into(),
        };
        sandbox
            .exchange::<Result<(), String>>(&greeting, &[])?
            .map_err(fault)?;
        Ok(sandbox)
    }

    /// With no `output`, standard output joins standard error.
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
            kit: (output.filter(|_| launch.spares)).map(|output| Kit {
                input: input.serial,
                output: output.serial,
                rules: launch.rules.serial,
            }),
        };
        match self.exchange(&Request { task, alone }, &fds)? {
            Reply::Ran(outcome) => Ok(outcome),
            other => Err(refusal(other)),
        }
    }

    /// Joins each program's output to the other's input. Unless the interactor exits with `accept_exit_code`,
    /// its end is the solution's end too.
    pub fn interact(
        &mut self,
        solution: Launch,
        interactor: Launch,
        accept_exit_code: i32,
        alone: bool,
    ) -> Result<Interaction> {
        let rules = [&solution.rules.ruleset, &interactor.rules.ruleset];
        let fds: Vec<_> = rules.into_iter().flatten().map(AsFd::as_fd).collect();
        let task = Task::Converse {
            solution: solution.job,
            interactor: interactor.job,
            accept_exit_code,
        };
        match self.exchange(&Request { task, alone }, &fds)? {
            Reply::Conversed(conversation) => Ok(conversation),
            other => Err(refusal(other)),
        }
    }

    /// Lets the launcher go, without waiting. One that is not dismissed takes the judge for dead.
    pub fn dismiss(&self) {
        let request = Request {
            task: Task::Leave,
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
        self.dismiss();
        let _ = self.launcher.wait();
    }
}

fn refusal(reply: Reply) -> Error {
    match reply {
        Reply::Failed(cause) => fault(cause),
        _ => fault("the launcher answered another question"),
    }
}

fn fault(cause: impl std::fmt::Display) -> Error {
    Error::new(
        format!("cannot run programs: {cause}"),
        "run `judge doctor`, and check that the cache and the temporary folder are writable",
    )
}
