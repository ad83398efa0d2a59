//! One worker's place to run built programs.

use std::io;
use std::sync::Arc;

use tempfile::TempDir;

use super::Program;
use crate::model::{Error, Result};
use crate::sandbox::{
    Interaction, Job, Launch, Outcome, Quota, Role, Rules, Sandbox, Setup, Spool, WorkingFolder,
};

/// Solutions and a problem's tools work apart, since tools are shown the answer.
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
    /// No spare may take this run.
    pub starts_anew: bool,
}

/// A working folder and standard streams, used again for run after run.
pub struct WorkDir {
    pub folder: WorkingFolder,
    pub input: Spool,
    pub output: Spool,
    /// The programs that ran here last, the latest first.
    regulars: Vec<Regular>,
}

/// What is the same in each run of a program at a desk.
struct Regular {
    program: Arc<Program>,
    rules: Rules,
    /// Without arguments.
    job: Job,
}

pub struct Runner {
    // Dropped in this order: the programs end before their folders go.
    sandbox: Option<Sandbox>,
    pub solution: WorkDir,
    pub tool: WorkDir,
    scratch: TempDir,
    setup: Setup,
}

impl Runner {
    pub fn new(setup: &Setup) -> Result<Self> {
        let scratch = temporary_folder()?;
        let desk = |name| WorkDir::new(scratch.path().join(name)).map_err(temporary_fault);
        Ok(Self {
            sandbox: Some(Sandbox::start(
                setup,
                Role::Program,
                scratch.path().to_owned(),
            )?),
            solution: desk("solution")?,
            tool: desk("tool")?,
            scratch,
            setup: setup.clone(),
        })
    }

    /// Runs a program on what its desk holds, and leaves its output there.
    pub fn run(&mut self, side: Side, call: Call, alone: bool) -> Result<Outcome> {
        let mut sandbox = self.take_sandbox()?;
        let desk = match side {
            Side::Solution => &mut self.solution,
            Side::Tool => &mut self.tool,
        };
        desk.admit(call, &self.setup)?;
        desk.output.clear().map_err(temporary_fault)?;
        let outcome = sandbox.run(desk.launch(call), &desk.input, Some(&desk.output), alone)?;
        self.sandbox = Some(sandbox);
        Ok(outcome)
    }

    /// Lets a solution talk to a tool, which exits with `accept_exit_code` if it has no complaint.
    pub fn interact(
        &mut self,
        solution: Call,
        tool: Call,
        accept_exit_code: i32,
        alone: bool,
    ) -> Result<Interaction> {
        let mut sandbox = self.take_sandbox()?;
        self.solution.admit(solution, &self.setup)?;
        self.tool.admit(tool, &self.setup)?;
        let conversation = sandbox.interact(
            self.solution.launch(solution),
            self.tool.launch(tool),
            accept_exit_code,
            alone,
        )?;
        self.sandbox = Some(sandbox);
        Ok(conversation)
    }

    /// Lets the launcher start to leave. Dropping the runner waits until it has.
    pub fn dismiss(&self) {
        self.sandbox.iter().for_each(Sandbox::dismiss);
    }

    /// A sandbox is put back only after a run without a fault; otherwise the next run starts anew.
    fn take_sandbox(&mut self) -> Result<Sandbox> {
        let start = || Sandbox::start(&self.setup, Role::Program, self.scratch.path().to_owned());
        self.sandbox.take().map_or_else(start, Ok)
    }
}

impl WorkDir {
    const REMEMBERED_PROGRAMS: usize = 4;

    fn new(folder: std::path::PathBuf) -> io::Result<Self> {
        Ok(Self {
            folder: WorkingFolder::create(folder)?,
            input: Spool::new()?,
            output: Spool::new()?,
            regulars: Vec::new(),
        })
    }

    /// Makes the program the first regular.
    fn admit(&mut self, Call { program, quota, .. }: Call, setup: &Setup) -> Result<()> {
        let folder = self.folder.path();
        let is_it = |known: &Regular| Arc::ptr_eq(&known.program, program);
        match self.regulars.iter().position(is_it) {
            Some(position) => self.regulars[..=position].rotate_right(1),
            None => {
                let regular = Regular {
                    program: program.clone(),
                    rules: Rules::new(setup.features, &program.access(folder))?,
                    job: program.job(quota, folder),
                };
                self.regulars.insert(0, regular);
                self.regulars.truncate(Self::REMEMBERED_PROGRAMS);
            }
        }
        if self.regulars[0].job.quota != quota {
            self.regulars[0].job = program.job(quota, folder);
        }
        Ok(())
    }

    fn launch(&self, call: Call) -> Launch<'_> {
        let Regular { job, rules, .. } = &self.regulars[0];
        let mut job = job.clone();
        job.command.extend(call.arguments.iter().map(Into::into));
        Launch {
            job,
            rules,
            spares: call.program.leaves_spares && !call.starts_anew,
        }
    }
}

pub(super) fn temporary_folder() -> Result<TempDir> {
    // Compilers report real paths, and we must know them to cut them from messages.
    let parent = std::env::temp_dir()
        .canonicalize()
        .map_err(temporary_fault)?;
    tempfile::Builder::new()
        .prefix("judge-")
        .tempdir_in(parent)
        .map_err(temporary_fault)
}

pub fn temporary_fault(error: io::Error) -> Error {
    Error::at(
        std::env::temp_dir(),
        format!("cannot use the temporary folder: {error}"),
        "make room there, or set TMPDIR to a folder you can write to",
    )
}
