//! One program on one case.

use std::io::BufReader;
use std::sync::Arc;
use std::time::Duration;

use super::config::{JudgeConfig, solution_quota};
use super::output::OutputCheck;
use crate::check::compare::Finding;
use crate::check::{CaseData, Ruling, Tool};
use crate::compile::{Call, Program, Runner, Side, temporary_fault};
use crate::model::{CaseResult, Doubt, Error, Limits, Result, Verdict};

use crate::sandbox::{Breach, Outcome, Quota};

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub program: &'a Arc<Program>,
    pub config: &'a JudgeConfig,
    pub limits: Limits,
    pub case: CaseData<'a>,
}

/// The result of a run. Its output stays in the solution's `WorkDir`.
pub struct Attempt {
    /// Over several passes, the most that any of them used.
    pub outcome: Outcome,
    pub ruling: Ruling,
    pub finding: Finding,
    pub transcript: Option<Vec<u8>>,
}

impl Attempt {
    fn doubt(&self) -> Option<Doubt> {
        let is_inexact = self.finding == Finding::SameButForIntegers;
        (self.outcome.crowded.then_some(Doubt::Crowded))
            .or(is_inexact.then_some(Doubt::InexactInteger))
    }
}

impl Trial<'_> {
    /// A failure always comes with its detail.
    pub fn judge(&self, runner: &mut Runner, with_detail: bool) -> Result<CaseResult> {
        let mut attempt = match self.attempt(runner) {
            // A fault of the sandbox, which names no file, is a JE for this run alone.
            Err(Error::Fault(fault)) if fault.path.is_none() => {
                let message = Some(fault.cause);
                return Ok(CaseResult {
                    message,
                    ..CaseResult::bare(self.case.name, Verdict::JudgeError)
                });
            }
            other => other?,
        };
        attempt.ruling = self.case.credit.resolve(attempt.ruling);
        self.name_obstacles(&mut attempt);
        let detail = match with_detail || !attempt.ruling.is_accepted() {
            true => Some(self.detail(&attempt, &runner.solution.output)?),
            false => self.brief_detail(&attempt, &runner.solution.output)?,
        };
        let doubt = attempt.doubt();
        let Attempt {
            outcome, ruling, ..
        } = attempt;
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        Ok(CaseResult {
            cpu_ms: milliseconds(outcome.cpu),
            wall_ms: milliseconds(outcome.wall),
            memory_kib: outcome.memory / 1024,
            message: ruling.message,
            award: ruling.award,
            doubt,
            detail: detail.map(Box::new),
            ..CaseResult::bare(self.case.name, ruling.verdict)
        })
    }

    /// Runs and checks. A run whose verdict other jobs may have changed is repeated alone.
    pub fn attempt(&self, runner: &mut Runner) -> Result<Attempt> {
        let attempt = self.all_passes(runner, false)?;
        if attempt.outcome.near_miss || attempt.outcome.crowded {
            self.all_passes(runner, true)
        } else {
            Ok(attempt)
        }
    }

    /// Only runs: the program is accepted if it ends well, whatever it prints.
    pub fn run_unchecked(&self, runner: &mut Runner) -> Result<Attempt> {
        if self.config.interactor.is_some() {
            runner.tool.folder.clear().map_err(temporary_fault)?;
        }
        let mut attempt = self.execute(runner, false)?;
        self.name_obstacles(&mut attempt);
        Ok(attempt)
    }

    pub(super) fn quota(&self) -> Quota {
        solution_quota(self.limits, self.program, self.case.answer.size())
    }

    fn execute(&self, runner: &mut Runner, alone: bool) -> Result<Attempt> {
        let (work_dir, case) = (&runner.solution, self.case);
        let call = Call {
            program: self.program,
            arguments: &case.options.solution_arguments,
            quota: self.quota(),
        };
        case.populate(work_dir, &self.program.data_files)?;
        match &self.config.interactor {
            Some(interactor) => self.interact(runner, interactor, call, alone),
            None if let Some(signature) = self.translated_signature() => {
                self.run_translated(runner, signature, call, alone)
            }
            None => self.run_on_files(runner, call, alone),
        }
    }

    fn all_passes(&self, runner: &mut Runner, alone: bool) -> Result<Attempt> {
        let config = self.config;
        if config.interactor.is_none() && config.checkers.is_empty() {
            return self.one_pass(runner, alone);
        }
        runner.tool.folder.clear().map_err(temporary_fault)?;
        let mut attempt = self.one_pass(runner, alone)?;
        let limit = config.passes.unwrap_or(1);
        for pass in 1.. {
            let next = Tool::take_next_pass(&runner.tool)?;
            let Some(input) = next.filter(|_| attempt.ruling.is_accepted()) else {
                break;
            };
            if pass >= limit {
                let fault = format!("the checker asked for more passes than the problem's {limit}");
                attempt.ruling = Ruling::new(Verdict::JudgeError, fault);
                break;
            }
            let earlier = attempt.outcome;
            attempt = Trial {
                case: CaseData {
                    input: &input,
                    ..self.case
                },
                ..*self
            }
            .one_pass(runner, alone)?;
            let outcome = &mut attempt.outcome;
            outcome.cpu = outcome.cpu.max(earlier.cpu);
            outcome.wall = outcome.wall.max(earlier.wall);
            outcome.memory = outcome.memory.max(earlier.memory);
            outcome.crowded |= earlier.crowded;
        }
        Ok(attempt)
    }

    fn one_pass(&self, runner: &mut Runner, alone: bool) -> Result<Attempt> {
        let mut attempt = self.execute(runner, alone)?;
        if !attempt.ruling.is_accepted() {
            return Ok(attempt);
        }
        let check = OutputCheck {
            config: self.config,
            case: self.case,
        };
        (attempt.ruling, attempt.finding) = check.rule(runner, attempt.ruling)?;
        if attempt.finding.difference().is_some() {
            attempt.ruling.message = self.wrong_call(&attempt.finding)?;
        }
        // An exception in a thread does not change the exit code, but it does explain the output.
        let (program, outcome) = (self.program, &attempt.outcome);
        if attempt.ruling.verdict == Verdict::WrongAnswer
            && program.left_exception_uncaught(outcome)
            && program.ran_out_of_memory(outcome)
        {
            attempt.ruling = Ruling::new(Verdict::MemoryLimit, "ran out of memory");
        }
        Ok(attempt)
    }

    fn run_on_files(&self, runner: &mut Runner, call: Call, alone: bool) -> Result<Attempt> {
        // A driver always uses the standard streams.
        let named = Some(&self.config.named_files).filter(|_| !self.program.is_function);
        let work_dir = &runner.solution;
        self.case.read(self.case.input, |input| {
            match named.and_then(|named| named.input.as_ref()) {
                Some(name) => work_dir
                    .folder
                    .put(name, input)
                    .and_then(|()| work_dir.input.clear()),
                None => work_dir.input.fill(input),
            }
        })?;
        let mut outcome = runner.run(Side::Solution, call, alone)?;

        let (work_dir, mut missing_output) = (&runner.solution, None);
        if let Some(name) = named.and_then(|named| named.output.as_ref()) {
            match work_dir.folder.open(name) {
                Some(file) => {
                    if file
                        .metadata()
                        .is_ok_and(|file| file.len() > call.quota.output)
                    {
                        outcome.breach = outcome.breach.into_iter().chain([Breach::Output]).min();
                    }
                    work_dir
                        .output
                        .fill(BufReader::new(file))
                        .map_err(temporary_fault)?;
                }
                None => {
                    missing_output = Some(Ruling::new(
                        Verdict::WrongAnswer,
                        format!("did not write {name}"),
                    ))
                }
            }
        }
        let ruling = self
            .failure(&outcome, &call.quota)
            .or(missing_output)
            .unwrap_or(Ruling::ACCEPTED);
        Ok(Attempt {
            outcome,
            ruling,
            finding: Finding::Same,
            transcript: None,
        })
    }

    fn interact(
        &self,
        runner: &mut Runner,
        interactor: &Tool,
        call: Call,
        alone: bool,
    ) -> Result<Attempt> {
        let (interaction, ruling) =
            interactor.interact(runner, call, self.case, self.config.tool_quota, alone)?;
        let mut ruling = ruling
            .or_else(|| self.failure(&interaction.solution, &call.quota))
            .unwrap_or(Ruling::ACCEPTED);
        if ruling.verdict == Verdict::TimeLimit && interaction.solution.breach == Some(Breach::Idle)
        {
            let hint = "; both sides were waiting: does it flush its output, and read every reply?";
            ruling.message.get_or_insert_default().push_str(hint);
        }
        Ok(Attempt {
            outcome: interaction.solution,
            ruling,
            finding: Finding::Same,
            transcript: Some(interaction.transcript),
        })
    }

    /// The first limit that a run broke, in the order MLE, OLE, TLE, RE.
    pub(super) fn failure(&self, outcome: &Outcome, quota: &Quota) -> Option<Ruling> {
        let (verdict, message) = match outcome.breach {
            None if outcome.succeeded() => return None,
            Some(breach @ Breach::Memory) => (Verdict::MemoryLimit, breach.describe(quota)),
            _ if self.program.ran_out_of_memory(outcome) => {
                (Verdict::MemoryLimit, "ran out of memory".to_owned())
            }
            Some(breach @ (Breach::Output | Breach::Folder)) => {
                (Verdict::OutputLimit, breach.describe(quota))
            }
            Some(breach @ (Breach::Cpu | Breach::Idle)) => {
                (Verdict::TimeLimit, breach.describe(quota))
            }
            Some(breach @ Breach::Tasks) => (Verdict::RuntimeError, breach.describe(quota)),
            None => (Verdict::RuntimeError, outcome.ending.to_string()),
        };
        Some(Ruling::new(verdict, message))
    }
}
