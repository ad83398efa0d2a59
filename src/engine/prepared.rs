//! The engine's API: generate, validate, answer and judge an input.

use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::Worker;
use super::config::JudgeConfig;
use super::output::OutputCheck;
use super::starts::{self, News};
use super::trial::Trial;
use crate::check::{CaseData, Credits, Ruling};
use crate::compile::{Call, Program, Runner, Side, Starts, temporary_fault};
use crate::inputs;
use crate::model::{
    CaseOptions, CaseResult, Data, Error, Limits, Mode, Problem, Result, Signature, Verdict,
};
use crate::notation;
use crate::store::text;

/// How much of its standard error is quoted when a generator or a reference fails.
const QUOTED_STDERR: usize = 600;

pub(super) static NO_ANSWER: LazyLock<Data> = LazyLock::new(|| Data::bytes([]));

/// A problem with its tools built.
#[derive(Clone)]
pub struct PreparedProblem<'a> {
    pub problem: &'a Problem,
    pub(super) config: JudgeConfig,
    credits: Arc<Credits>,
    /// Left out, a reference has the generous limits.
    reference_time: Option<Duration>,
    /// Real starts overruled a warm failure, so all later runs are real starts.
    distrusts_warm_starts: Arc<AtomicBool>,
}

/// An input or an answer as programs read it; or how the program that was to make it failed,
/// worded to follow that program's name.
pub type Produced = Result<Vec<u8>, String>;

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

    /// Lets `reference` answer an input. The problem's limits do not bind it.
    pub fn answer(
        &self,
        worker: &mut Worker,
        reference: &Arc<Program>,
        case: CaseData,
    ) -> Result<Produced> {
        let mut limits = self.generous_limits();
        limits.time = self
            .reference_time
            .map_or(limits.time, |time| time.min(limits.time));
        self.produce(worker, |runner| {
            let execution = self.execute_within(limits, runner, reference, case)?;
            if let Some((verdict, reason)) = execution.failure {
                let how = format!("got {verdict}: {reason}");
                return Ok(Err(with_stderr(&how, &execution.stderr)));
            }
            let output = runner.solution.output.to_vec().map_err(temporary_fault)?;
            let answer = self.normalize(output, case.options, notation::answer_to_plain);
            Ok(answer.map_err(misfit))
        })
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

    /// An input that a person typed, as programs must get it.
    pub fn typed_input(&self, typed: Vec<u8>) -> Result<Data> {
        let options = &self.problem.new_case_options;
        self.normalize(typed, options, notation::input_to_plain)
            .map(Data::bytes)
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

    /// For measurements, and for confirming what a search found.
    pub fn with_real_starts(mut self) -> Self {
        self.config.starts = Starts::Cold;
        self
    }

    /// For thousands of runs. Inputs, answers and failures may then come from warm starts, so the
    /// caller must confirm [with real starts](Self::with_real_starts) what it reports or saves.
    pub fn for_search(mut self) -> Self {
        if self.config.starts == Starts::Warm {
            self.config.starts = Starts::Search;
        }
        self
    }

    /// For when real starts did not confirm a warm failure. A program that fails at random would
    /// otherwise have to fail twice in a row to be caught.
    pub fn distrust_warm_starts(&self, worker: &Worker) {
        if !self.distrusts_warm_starts.swap(true, Ordering::Relaxed) {
            worker.engine.warn(&format!(
                "{}: a program failed after a warm start, but passed when it was started from \
                 scratch: it may fail now and then. The problem's later runs all start cold",
                self.problem.name
            ));
        }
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

    /// Does `work` under [the rule for warm starts](starts).
    fn attempt<T>(
        &self,
        worker: &mut Worker,
        work: impl FnMut(&mut Runner) -> Result<T>,
        news: impl Fn(&T) -> News,
    ) -> Result<T> {
        let starts = match self.distrusts_warm_starts.load(Ordering::Relaxed) {
            true => Starts::Cold,
            false => self.config.starts,
        };
        let decided = starts::attempt(starts, worker.runner()?, work, news)?;
        worker.has_warm_results |= decided.is_warm;
        if decided.was_overruled {
            self.distrust_warm_starts(worker);
        }
        Ok(decided.result)
    }

    /// Makes an input or an answer. Outside a search it will be kept, and so needs a real start.
    fn produce(
        &self,
        worker: &mut Worker,
        mut work: impl FnMut(&mut Runner) -> Result<Produced>,
    ) -> Result<Produced> {
        if self.config.starts != Starts::Search {
            return work(worker.runner()?);
        }
        let news = |produced: &Produced| produced.as_ref().map_or(News::Bad, |_| News::Good);
        self.attempt(worker, work, news)
    }

    fn execute_within(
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

    /// Reads `bytes` as a case's file is read: cleaned, and in the plain form under a signature.
    fn normalize(
        &self,
        bytes: Vec<u8>,
        options: &CaseOptions,
        to_plain: fn(&Signature, &str) -> Result<Vec<u8>>,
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
    format!("did not keep to the signature: {error}")
}

fn with_stderr(how: &str, stderr: &str) -> String {
    let quoted = text::end_of(stderr.as_bytes(), QUOTED_STDERR);
    format!("{how}\n{quoted}").trim().to_owned()
}
