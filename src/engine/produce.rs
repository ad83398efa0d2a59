//! Making inputs and answers, in the form in which programs read them.

use std::fmt::{self, Display};
use std::io::Read;
use std::sync::Arc;

use super::starts::News;
use super::{PreparedProblem, Worker};
use crate::check::CaseData;
use crate::compile::{Call, Program, Runner, Side, Starts, temporary_fault};
use crate::model::{CaseOptions, Data, Error, Result, Signature, Verdict};
use crate::notation;
use crate::store::text;

/// How much of its standard error is quoted when a generator or a reference fails.
const QUOTED_STDERR: usize = 600;

/// An input or an answer as programs read it; or how the program that was to make it failed,
/// worded to follow that program's name.
pub type Produced<How = String> = Result<Vec<u8>, How>;

/// Why a reference gave no answer.
#[derive(Debug)]
pub struct Unanswered {
    pub cause: Cause,
    /// Worded to follow the reference's name.
    pub how: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// It ran out of time or memory.
    TooCostly,
    /// Its result is too large for the signature's type.
    Overflow,
    Fault,
}

impl Display for Unanswered {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.how)
    }
}

impl PreparedProblem<'_> {
    /// Runs a generator. Its input is what it prints, or else the first of `file_names` it writes.
    pub fn generate(
        &self,
        worker: &mut Worker,
        generator: &Arc<Program>,
        arguments: &[String],
        file_names: &[String],
        options: &CaseOptions,
    ) -> Result<Produced> {
        self.produce(worker, |runner| {
            self.run_generator(runner, generator, arguments, file_names, options)
        })
    }

    fn run_generator(
        &self,
        runner: &mut Runner,
        program: &Arc<Program>,
        arguments: &[String],
        file_names: &[String],
        options: &CaseOptions,
    ) -> Result<Produced> {
        let quota = self.config.tool_quota;
        let cleared = runner
            .tool
            .folder
            .clear()
            .and_then(|()| runner.tool.input.clear());
        cleared.map_err(temporary_fault)?;
        let call = Call {
            program,
            arguments,
            quota,
        };
        let outcome = runner.run(Side::Tool, call, false)?;
        if !outcome.succeeded() {
            let how = match outcome.breach {
                Some(breach) => breach.describe(&quota),
                None => outcome.ending.to_string(),
            };
            return Ok(Err(with_stderr(&how, &program.stderr(&outcome))));
        }
        let mut made = Vec::new();
        match (
            file_names
                .iter()
                .find_map(|name| runner.tool.folder.open(name)),
            file_names,
        ) {
            (Some(mut file), _) => _ = file.read_to_end(&mut made).map_err(temporary_fault)?,
            (None, []) => made = runner.tool.output.to_vec().map_err(temporary_fault)?,
            (None, [name, ..]) => return Ok(Err(format!("did not write {name}"))),
        }
        Ok(self
            .normalize(made, options, notation::input_to_plain)
            .map_err(misfit))
    }

    /// Lets `reference` answer an input. The problem's limits do not bind it.
    pub fn answer(
        &self,
        worker: &mut Worker,
        reference: &Arc<Program>,
        case: CaseData,
    ) -> Result<Produced<Unanswered>> {
        let mut limits = self.generous_limits();
        limits.time = self
            .reference_time
            .map_or(limits.time, |time| time.min(limits.time));
        self.produce(worker, |runner| {
            let execution = self.execute_within(limits, runner, reference, case)?;
            if let Some((verdict, reason)) = execution.failure {
                let cause = match verdict {
                    Verdict::TimeLimit | Verdict::MemoryLimit => Cause::TooCostly,
                    _ => Cause::Fault,
                };
                let how = with_stderr(&format!("got {verdict}: {reason}"), &execution.stderr);
                return Ok(Err(Unanswered { cause, how }));
            }
            let output = runner.solution.output.to_vec().map_err(temporary_fault)?;
            let mut cause = Cause::Fault;
            let answer = self.normalize(output, case.options, |signature, text| {
                notation::answer_to_plain(signature, text).inspect_err(|_| {
                    if notation::overflows(signature, text) {
                        cause = Cause::Overflow;
                    }
                })
            });
            Ok(answer.map_err(|error| Unanswered {
                cause,
                how: misfit(error),
            }))
        })
    }

    /// An input that a person typed, as programs must get it.
    pub fn typed_input(&self, typed: Vec<u8>) -> Result<Data> {
        let options = &self.problem.new_case_options;
        self.normalize(typed, options, notation::input_to_plain)
            .map(Data::bytes)
    }

    /// Makes an input or an answer. Outside a search it will be kept, and so needs a real start.
    fn produce<How>(
        &self,
        worker: &mut Worker,
        mut work: impl FnMut(&mut Runner) -> Result<Produced<How>>,
    ) -> Result<Produced<How>> {
        if self.config.starts != Starts::Search {
            return work(worker.runner()?);
        }
        let news = |produced: &Produced<How>| produced.as_ref().map_or(News::Bad, |_| News::Good);
        self.attempt(worker, work, news)
    }

    /// Reads `bytes` as a case's file is read: cleaned, and in the plain form under a signature.
    fn normalize(
        &self,
        bytes: Vec<u8>,
        options: &CaseOptions,
        to_plain: impl FnOnce(&Signature, &str) -> Result<Vec<u8>>,
    ) -> Result<Vec<u8>> {
        let cleaned = |bytes: Vec<u8>| text::clean(&bytes).unwrap_or(bytes);
        match &self.config.signature {
            Some(signature) => to_plain(signature, &text::decode_strict(cleaned(bytes))?),
            None if self.is_verbatim(options) => Ok(bytes),
            None => Ok(cleaned(bytes)),
        }
    }
}

fn misfit(error: Error) -> String {
    match &error {
        Error::Fault(fault) => format!("did not keep to the signature: {error}; {}", fault.fix),
        Error::Interrupted => error.to_string(),
    }
}

fn with_stderr(how: &str, stderr: &str) -> String {
    let quoted = text::end_of(stderr.as_bytes(), QUOTED_STDERR);
    format!("{how}\n{quoted}").trim().to_owned()
}
