//! Running built programs, on behalf of one worker thread.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;

use super::{Program, Started, Starts};
use crate::model::{Error, Result};
use crate::sandbox::{
    Interaction, Job, Launch, Outcome, Quota, Role, Rules, Sandbox, Scratch, Setup, Spool,
    WarmStart, WorkingFolder,
};

/// Which [`WorkDir`] a program runs in. Tools are shown the answer, so they never share a
/// solution's.
#[derive(Debug, Clone, Copy)]
pub enum Side {
    Solution,
    Tool,
}

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub program: &'a Arc<Program>,
    pub arguments: &'a [String],
    pub quota: Quota,
}

/// A working folder and standard streams, reused from run to run.
pub struct WorkDir {
    pub folder: WorkingFolder,
    pub input: Spool,
    pub output: Spool,
    /// The launch settings of the programs that ran here last, most recent first.
    launches: Vec<CachedLaunch>,
}

/// The launch settings that all runs of one program in one [`WorkDir`] share.
struct CachedLaunch {
    program: Arc<Program>,
    rules: Rules,
    /// The job, without a call's arguments.
    job: Job,
    warm: Option<WarmStart>,
    /// These settings were made for a search, which may use a resident JVM.
    is_for_search: bool,
}

pub struct Runner {
    // Fields drop in order, so the programs are killed before their folders are removed.
    sandbox: Option<Sandbox>,
    pub solution: WorkDir,
    pub tool: WorkDir,
    scratch: Scratch,
    setup: Setup,
    starts: Starts,
    started: Started,
}

impl Runner {
    pub fn new(setup: &Setup) -> Result<Self> {
        let scratch = temporary_folder()?;
        let work_dir = |name| WorkDir::new(scratch.path().join(name)).map_err(temporary_fault);
        Ok(Self {
            sandbox: Some(Sandbox::start(
                setup,
                Role::Program,
                scratch.path().to_owned(),
            )?),
            solution: work_dir("solution")?,
            tool: work_dir("tool")?,
            scratch,
            setup: setup.clone(),
            starts: Starts::Cold,
            started: Started::Cold,
        })
    }

    /// Allows `starts` during `work`, and says how its runs started. All other runs start cold.
    pub fn with_starts<T>(
        &mut self,
        starts: Starts,
        work: impl FnOnce(&mut Self) -> T,
    ) -> (T, Started) {
        self.starts = starts;
        let result = work(self);
        self.starts = Starts::Cold;
        (result, std::mem::take(&mut self.started))
    }

    /// Runs a program on the `input` of that side's [`WorkDir`], and leaves its standard output in
    /// `output`. With `alone`, it starts cold, and no other program runs meanwhile.
    pub fn run(&mut self, side: Side, call: Call, alone: bool) -> Result<Outcome> {
        let mut sandbox = self.take_sandbox()?;
        let work_dir = match side {
            Side::Solution => &mut self.solution,
            Side::Tool => &mut self.tool,
        };
        work_dir.prepare(call, self.starts, &self.setup)?;
        work_dir.output.clear().map_err(temporary_fault)?;
        let outcome = sandbox.run(
            work_dir.launch(call, if alone { Starts::Cold } else { self.starts }),
            &work_dir.input,
            Some(&work_dir.output),
            alone,
        )?;
        self.sandbox = Some(sandbox);
        self.started = self.started.max(Started::of(&outcome, &call.quota));
        Ok(outcome)
    }

    /// Runs a solution as [`Sandbox::run_live`] does. Without `input`, it reads its [`WorkDir`]'s.
    pub fn run_live(
        &mut self,
        call: Call,
        input: Option<BorrowedFd>,
        output: Option<BorrowedFd>,
        errors: BorrowedFd,
    ) -> Result<Outcome> {
        let mut sandbox = self.take_sandbox()?;
        self.solution.prepare(call, Starts::Cold, &self.setup)?;
        let input = input.unwrap_or(self.solution.input.as_fd());
        let outcome = sandbox.run_live(
            self.solution.launch(call, Starts::Cold),
            input,
            output,
            errors,
        )?;
        self.sandbox = Some(sandbox);
        Ok(outcome)
    }

    /// Runs a solution against an interactor, which exits with `accept_exit_code` to accept.
    pub fn interact(
        &mut self,
        solution: Call,
        tool: Call,
        accept_exit_code: i32,
        alone: bool,
    ) -> Result<Interaction> {
        let mut sandbox = self.take_sandbox()?;
        self.solution.prepare(solution, Starts::Cold, &self.setup)?;
        self.tool.prepare(tool, Starts::Cold, &self.setup)?;
        let interaction = sandbox.interact(
            self.solution.launch(solution, Starts::Cold),
            self.tool.launch(tool, Starts::Cold),
            accept_exit_code,
            alone,
        )?;
        self.sandbox = Some(sandbox);
        Ok(interaction)
    }

    /// Asks the launcher to exit, without waiting. Dropping the runner waits for it.
    pub fn dismiss(&self) {
        self.sandbox.iter().for_each(Sandbox::request_exit);
    }

    /// The caller puts the sandbox back only if the run gave no error. Otherwise the next run
    /// starts a new launcher.
    fn take_sandbox(&mut self) -> Result<Sandbox> {
        let start = || Sandbox::start(&self.setup, Role::Program, self.scratch.path().to_owned());
        self.sandbox.take().map_or_else(start, Ok)
    }
}

impl WorkDir {
    const MAX_CACHED_LAUNCHES: usize = 4;

    fn new(folder: std::path::PathBuf) -> io::Result<Self> {
        Ok(Self {
            folder: WorkingFolder::create(folder)?,
            input: Spool::new()?,
            output: Spool::new()?,
            launches: Vec::new(),
        })
    }

    /// Moves this program's launch settings to the front of the cache, creating them if need be.
    fn prepare(&mut self, call: Call, starts: Starts, setup: &Setup) -> Result<()> {
        let (Call { program, quota, .. }, folder) = (call, self.folder.path());
        let warm_start = |is_for_search: bool| {
            let resident = is_for_search.then(|| program.resident_start(setup, quota, folder));
            (resident.flatten()).or_else(|| program.warm_start(setup.features, quota, folder))
        };
        let is_for_search = starts == Starts::Search;
        let suits = |known: &CachedLaunch| {
            Arc::ptr_eq(&known.program, program) && (known.is_for_search || !is_for_search)
        };
        match self.launches.iter().position(suits) {
            Some(position) => self.launches[..=position].rotate_right(1),
            None => {
                let launch = CachedLaunch {
                    program: program.clone(),
                    // Before the rules, which must let a resident JVM read its own classes.
                    warm: warm_start(is_for_search),
                    is_for_search,
                    rules: Rules::new(setup.features, &program.access(folder))?,
                    job: program.job(quota, folder),
                };
                (self.launches).retain(|known| !Arc::ptr_eq(&known.program, program));
                self.launches.insert(0, launch);
                self.launches.truncate(Self::MAX_CACHED_LAUNCHES);
            }
        }
        let launch = &mut self.launches[0];
        if launch.job.quota != quota {
            launch.job = program.job(quota, folder);
            launch.warm = warm_start(launch.is_for_search);
        }
        Ok(())
    }

    /// The launch for the program that was last [prepared](Self::prepare).
    fn launch(&self, call: Call, starts: Starts) -> Launch<'_> {
        let CachedLaunch {
            job, rules, warm, ..
        } = &self.launches[0];
        let mut job = job.clone();
        job.command.extend(call.arguments.iter().map(Into::into));
        let is_allowed = |warm: &&WarmStart| match warm {
            WarmStart::Spare | WarmStart::Fork { .. } => starts != Starts::Cold,
            WarmStart::Resident { .. } => starts == Starts::Search,
        };
        let warm = warm.as_ref().filter(is_allowed).cloned();
        Launch { job, rules, warm }
    }
}

pub(super) fn temporary_folder() -> Result<Scratch> {
    Scratch::new().map_err(temporary_fault)
}

pub fn temporary_fault(error: io::Error) -> Error {
    Error::at(
        std::env::temp_dir(),
        format!("cannot use the temporary folder: {error}"),
        "make room there, or set TMPDIR to a folder you can write to",
    )
}
