//! The engine's API: validate and judge an input. `produce.rs` generates and answers one.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::Worker;
use super::config::JudgeConfig;
use super::output::OutputCheck;
use super::starts::News;
use super::trial::Trial;
use crate::check::{CaseData, Credits, Ruling};
use crate::compile::{Program, Runner, temporary_fault};
use crate::inputs;
use crate::model::{CaseOptions, CaseResult, Data, Limits, Mode, Problem, Result, Verdict};

pub(super) static NO_ANSWER: LazyLock<Data> = LazyLock::new(|| Data::bytes([]));

/// A problem with its tools built.
#[derive(Clone)]
pub struct PreparedProblem<'a> {
    pub problem: &'a Problem,
    pub(super) config: JudgeConfig,
    credits: Arc<Credits>,
    /// Left out, a reference has the generous limits.
    pub(super) reference_time: Option<Duration>,
    /// Real starts overruled a warm failure, so all later runs are real starts.
    pub(super) distrusts_warm_starts: Arc<AtomicBool>,
}

/// A run whose output was not checked. [`Worker::solution_output`] has that output.
pub struct Execution {
    /// The verdict and the reason, unless the program ended well.
    pub failure: Option<(Verdict, String)>,
    pub cpu: Duration,
    pub memory: u64,
    pub stderr: String,
}

impl<'a> PreparedProblem<'a> {
    pub(super) fn new(problem: &'a Problem, config: JudgeConfig) -> Self {
        Self {
            problem,
            config,
            credits: Arc::new(Credits::of(problem)),
            reference_time: None,
            distrusts_warm_starts: Arc::default(),
        }
    }

    /// The first complaint of the description, or of any validator.
    pub fn validate(&self, worker: &mut Worker, case: CaseData) -> Result<Option<String>> {
        if let Some(description) = &self.problem.description
            && let Err(violation) =
                inputs::validate(description, case.name, &case.bytes(case.input)?)
        {
            return Ok(Some(violation.to_string()));
        }
        for (index, validator) in self.config.validators.iter().enumerate() {
            let Some(validator) = validator else { continue };
            let arguments = case.options.validator_arguments.get(index);
            let arguments = arguments.map_or(&[][..], Vec::as_slice);
            let quota = self.config.tool_quota;
            let validate = |runner: &mut Runner| validator.validate(runner, case, arguments, quota);
            let news = |complaint: &Option<_>| complaint.as_ref().map_or(News::Good, |_| News::Bad);
            if let Some(complaint) = self.attempt(worker, validate, news)? {
                return Ok(Some(complaint));
            }
        }
        Ok(None)
    }

    /// The final verdict of `program` on one case, with partial credit resolved. A failure always
    /// comes with its detail.
    pub fn judge(
        &self,
        worker: &mut Worker,
        program: &Arc<Program>,
        case: CaseData,
    ) -> Result<CaseResult> {
        let every_detail = worker.engine.settings.every_detail;
        let judge = |runner: &mut Runner| self.trial(program, case).judge(runner, every_detail);
        self.attempt(worker, judge, |result| match result.verdict {
            Verdict::Accepted => News::Good,
            _ => News::Failure,
        })
    }

    /// The verdict of a solution that prints `output`.
    pub fn judge_output(
        &self,
        worker: &mut Worker,
        case: CaseData,
        output: &[u8],
    ) -> Result<CaseResult> {
        let check = OutputCheck {
            config: &self.config,
            case,
        };
        let runner = worker.runner()?;
        let filled = runner.solution.output.fill(output);
        filled
            .and_then(|()| runner.tool.folder.clear())
            .map_err(temporary_fault)?;
        let ruling = case.credit.resolve(check.rule(runner, Ruling::ACCEPTED)?.0);
        Ok(CaseResult {
            message: ruling.message,
            ..CaseResult::bare(case.name, ruling.verdict)
        })
    }

    /// Runs `program` under the problem's limits, and does not check what it prints.
    pub fn execute(
        &self,
        worker: &mut Worker,
        program: &Arc<Program>,
        case: CaseData,
    ) -> Result<Execution> {
        self.execute_within(self.limits(), worker.runner()?, program, case)
    }

    /// An input that is none of the problem's cases, so far without an answer.
    pub fn new_case<'c>(&'c self, input: &'c Data) -> CaseData<'c> {
        let options = &self.problem.new_case_options;
        CaseData {
            name: "input",
            input,
            answer: &NO_ANSWER,
            options,
            credit: &self.credits.ungrouped,
            verbatim: self.is_verbatim(options),
        }
    }

    /// Whether a program checks inputs, beyond what the description says.
    pub fn has_validator(&self) -> bool {
        self.config.validators.iter().any(Option::is_some)
    }

    /// With `--time-scale` applied, or as derived.
    pub fn limits(&self) -> Limits {
        self.config.limits
    }

    pub fn generous_limits(&self) -> Limits {
        self.config.generous_limits()
    }

    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.config.limits = limits;
        self
    }

    /// For a search, which cannot wait long for each answer.
    pub fn with_reference_time(mut self, time: Duration) -> Self {
        self.reference_time = Some(time);
        self
    }

    /// One of the problem's own cases.
    pub(super) fn own_case<'c>(
        &'c self,
        name: &'c str,
        options: &'c CaseOptions,
        input: &'c Data,
        answer: &'c Data,
    ) -> CaseData<'c> {
        let (credit, verbatim) = (self.credits.for_case(name), self.is_verbatim(options));
        CaseData {
            name,
            input,
            answer,
            options,
            credit,
            verbatim,
        }
    }

    pub(super) fn trial<'t>(&'t self, program: &'t Arc<Program>, case: CaseData<'t>) -> Trial<'t> {
        Trial {
            program,
            config: &self.config,
            limits: self.limits(),
            case,
        }
    }

    pub(super) fn is_verbatim(&self, options: &CaseOptions) -> bool {
        self.config.comparison_for(options).mode == Mode::Exact
    }

    pub(super) fn execute_within(
        &self,
        limits: Limits,
        runner: &mut Runner,
        program: &Arc<Program>,
        case: CaseData,
    ) -> Result<Execution> {
        let trial = Trial {
            limits,
            ..self.trial(program, case)
        };
        let attempt = trial.run_unchecked(runner)?;
        let (ruling, outcome) = (attempt.ruling, attempt.outcome);
        Ok(Execution {
            failure: (!ruling.is_accepted())
                .then(|| (ruling.verdict, ruling.message.unwrap_or_default())),
            cpu: outcome.cpu,
            memory: outcome.memory,
            stderr: program.stderr(&outcome),
        })
    }
}
