//! Runs for a person to watch or to debug.

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use super::prepared::Execution;
use super::{PreparedProblem, Worker};
use crate::check::CaseData;
use crate::compile::{Call, Program, temporary_fault};
use crate::model::{Result, Verdict};

/// Longer than anyone takes to type.
const PATIENCE: Duration = Duration::from_secs(24 * 3600);

/// Takes a program's text as it comes.
pub type Sink<'a> = &'a (dyn Fn(&[u8]) + Sync);

pub struct LiveStreams<'a> {
    /// What a person types, in place of the case's input.
    pub typed: Option<BorrowedFd<'a>>,
    /// With none, standard output goes to `errors`, and the two keep their order.
    pub output: Option<Sink<'a>>,
    pub errors: Sink<'a>,
}

impl PreparedProblem<'_> {
    /// As [`Self::execute`], but passes on what the program prints while it runs.
    pub fn execute_live(
        &self,
        worker: &mut Worker,
        program: &Arc<Program>,
        case: CaseData,
        streams: LiveStreams,
    ) -> Result<Execution> {
        let (trial, runner) = (self.trial(program, case), worker.runner()?);
        let mut quota = trial.quota();
        if streams.typed.is_some() {
            (quota.wall, quota.idle) = (PATIENCE, PATIENCE);
        }
        case.populate(&runner.solution, &program.data_files)?;
        case.read(case.input, |input| runner.solution.input.fill(input))?;
        let call = Call {
            program,
            arguments: &case.options.solution_arguments,
            quota,
        };
        let (output, errors) = (
            io::pipe().map_err(temporary_fault)?,
            io::pipe().map_err(temporary_fault)?,
        );
        let pass_on_errors = |text: &[u8]| match str::from_utf8(text) {
            Ok(text) => (streams.errors)(program.without_build_paths(text).as_bytes()),
            Err(_) => (streams.errors)(text),
        };
        let (outcome, overflows) = std::thread::scope(|scope| {
            let ((output, output_end), (errors, errors_end)) = (output, errors);
            let printing = streams
                .output
                .map(|sink| scope.spawn(move || relay(output, sink, quota.output)));
            let logging = scope.spawn(|| relay(errors, &pass_on_errors, quota.output));
            let output = streams.output.map(|_| output_end.as_fd());
            let outcome = runner.run_live(call, streams.typed, output, errors_end.as_fd());
            drop((output_end, errors_end));
            (
                outcome,
                printing.unwrap_or(logging).join().unwrap_or_default(),
            )
        });
        let outcome = outcome?;
        let failure = trial
            .failure(&outcome, &quota)
            .map(|it| (it.verdict, it.message.unwrap_or_default()));
        let overflow = overflows.then(|| {
            (
                Verdict::OutputLimit,
                "printed more than the output limit".to_owned(),
            )
        });
        Ok(Execution {
            failure: overflow.or(failure),
            cpu: outcome.cpu,
            memory: outcome.memory,
            stderr: String::new(),
        })
    }

    /// The command that starts `program` as a run would, but with no limit and no sandbox. The
    /// case's files go in `folder`, and its input in the file `input`.
    pub fn unconfined_command(
        &self,
        program: &Arc<Program>,
        case: CaseData,
        folder: &Path,
        input: &Path,
    ) -> Result<Command> {
        let named_input = self
            .config
            .named_files
            .input
            .iter()
            .map(|name| (folder.join(name), case.input));
        let others = case
            .options
            .files
            .iter()
            .chain(&program.data_files)
            .map(|(name, data)| (folder.join(name), data));
        let files: Vec<_> = named_input.chain(others).collect();
        let mut command = program.unconfined(self.trial(program, case).quota(), folder);
        command.args(&case.options.solution_arguments);
        if !files.is_empty() {
            command.current_dir(folder);
        }
        for (path, data) in files.into_iter().chain([(input.to_owned(), case.input)]) {
            let written = std::fs::create_dir_all(path.parent().unwrap_or(folder));
            written
                .and(std::fs::write(path, case.bytes(data)?))
                .map_err(temporary_fault)?;
        }
        Ok(command)
    }
}

/// Passes on at most `limit` bytes, and says whether there were more.
fn relay(mut pipe: PipeReader, sink: Sink, limit: u64) -> bool {
    let (mut buffer, mut total) = (vec![0; 64 * 1024], 0);
    while let Ok(length @ 1..) = pipe.read(&mut buffer) {
        total += length as u64;
        if total <= limit {
            sink(&buffer[..length]);
        }
    }
    total > limit
}
