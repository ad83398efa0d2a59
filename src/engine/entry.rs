//! One solution on its way through a run: built, tried on each case, and graded.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::reuse::{Fingerprint, Loaded, Memory};
use super::time_limit::Measured;
use super::{Conditions, Engine, Trial, Worker, crash, grade};
use crate::compile::{BuildFailure, Program, identify};
use crate::model::{
    CaseResult, Crash, Problem, ProblemResult, Result, Solution, SolutionResult, Verdict,
};
use crate::store::{Digest, locked};

/// An accepted solution that uses more than this share of its time gets a warning.
const CLOSE_TO_THE_LIMIT: f64 = 0.8;

/// A problem that is ready for its solutions.
pub struct Contest<'a> {
    pub problem: &'a Problem,
    conditions: &'a Conditions,
    measured: &'a Measured,
    fingerprints: Vec<Fingerprint>,
}

impl<'a> Contest<'a> {
    pub fn new(problem: &'a Problem, conditions: &'a Conditions, measured: &'a Measured) -> Self {
        let fingerprints = problem.cases.iter().map(|_| Fingerprint::new()).collect();
        Self {
            problem,
            conditions,
            measured,
            fingerprints,
        }
    }

    pub fn result(&self, solutions: Vec<SolutionResult>) -> ProblemResult {
        ProblemResult {
            name: self.problem.name.clone(),
            title: self.problem.title.clone(),
            time_limit_ms: self.time_limit_ms(),
            memory_limit_kib: self.conditions.limits.memory / 1024,
            solutions,
        }
    }

    fn time_limit_ms(&self) -> f64 {
        self.conditions.limits.time.as_micros() as f64 / 1000.0
    }

    /// The result of a solution, before anything is known of its cases.
    fn blank(&self, solution: &Solution, verdict: Verdict) -> SolutionResult {
        let language = identify(&solution.source, &self.problem.languages).ok();
        SolutionResult {
            name: solution.name.clone(),
            target: solution.target.clone(),
            language: language
                .filter(|_| solution.skip.is_none())
                .map(|language| language.name.clone()),
            expected: solution.expectation.label.clone(),
            verdict,
            as_expected: false,
            fails_run: true,
            machine_dependent: solution.expectation.is_machine_dependent(),
            score: None,
            max_score: None,
            message: None,
            note: None,
            groups: Vec::new(),
            cases: Vec::new(),
        }
    }
}

/// A result, with its key if it may be kept.
type Keyed = (CaseResult, Option<Digest>);

/// A solution that was built.
pub struct Entry<'a> {
    contest: &'a Contest<'a>,
    solution: &'a Solution,
    program: Arc<Program>,
    memory: Memory,
    /// By case.
    results: Mutex<Vec<Option<Keyed>>>,
    unfinished: AtomicUsize,
    /// The earliest case, so far, with a verdict that the solution does not declare.
    first_surprise: AtomicUsize,
}

impl<'a> Entry<'a> {
    /// A solution that cannot be run has its result at once.
    pub fn build(
        engine: &Engine,
        contest: &'a Contest,
        solution: &'a Solution,
    ) -> Result<Result<Self, SolutionResult>> {
        let built = match &solution.skip {
            Some(reason) => Err(BuildFailure::NoToolchain(reason.clone())),
            None => {
                engine.build_solution(contest.problem, &solution.source, engine.settings.debug)?
            }
        };
        let cases = contest.problem.cases.len();
        Ok(match built {
            Ok(program) => Ok(Self {
                contest,
                solution,
                memory: Memory::load(&engine.cache, solution, &program, contest.conditions),
                program,
                results: Mutex::new(vec![None; cases]),
                unfinished: AtomicUsize::new(cases),
                first_surprise: AtomicUsize::new(usize::MAX),
            }),
            Err(BuildFailure::CompileError(message)) => Err(SolutionResult {
                message: Some(message),
                ..contest.blank(solution, Verdict::CompileError)
            }),
            Err(BuildFailure::NoToolchain(reason)) => Err(SolutionResult {
                message: Some(reason),
                fails_run: engine.settings.strict,
                ..contest.blank(solution, Verdict::Skipped)
            }),
        })
    }

    /// The cases in the order to run them: those that failed last time come first.
    pub fn running_order(&self) -> Vec<usize> {
        let cases = &self.contest.problem.cases;
        let mut order: Vec<_> = (0..cases.len()).collect();
        order.sort_by_cached_key(|&index| !self.memory.failed_last_time(&cases[index].name));
        order
    }

    /// Judges one case and shows it to `tell`. Says whether it was the last.
    pub fn run(
        &self,
        worker: &mut Worker,
        index: usize,
        tell: impl FnOnce(&CaseResult),
    ) -> Result<bool> {
        let name = &self.contest.problem.cases[index].name;
        let (result, key) = if self.is_cut_short(worker.engine, index) {
            (CaseResult::bare(name, Verdict::Skipped), None)
        } else {
            let (mut result, key) = self.recall_or_judge(worker, index)?;
            result.unexpected = !self.solution.expectation.permits(name, result.verdict);
            (result, key)
        };
        if result.unexpected {
            self.first_surprise.fetch_min(index, Ordering::SeqCst);
        }
        tell(&result);
        locked(&self.results)[index] = Some((result, key));
        Ok(self.unfinished.fetch_sub(1, Ordering::SeqCst) == 1)
    }

    fn is_cut_short(&self, engine: &Engine, index: usize) -> bool {
        engine.settings.fail_fast && index > self.first_surprise.load(Ordering::SeqCst)
    }

    fn recall_or_judge(&self, worker: &mut Worker, index: usize) -> Result<Keyed> {
        let (contest, settings) = (self.contest, &worker.engine.settings);
        let case = &contest.problem.cases[index];
        if let Some(result) = contest.measured.get(self.solution, case) {
            return Ok((result.clone(), None));
        }
        let loaded = Loaded::new(case, contest.conditions)?;
        // A fresh run does not stop to hash large files.
        let key_now = || {
            (!settings.fresh || loaded.is_in_memory())
                .then(|| loaded.key(&contest.fingerprints[index]))?
        };
        let key = key_now();
        let recalled = key
            .filter(|_| !settings.fresh)
            .and_then(|key| self.memory.recall(&case.name, key, settings.every_detail));
        if let Some(result) = recalled {
            return Ok((result, key));
        }
        let trial = Trial {
            program: &self.program,
            conditions: contest.conditions,
            sample: loaded.sample(contest.conditions),
        };
        let result = trial.judge(worker.runner()?, settings.every_detail)?;
        Ok((
            result,
            key.filter(|_| loaded.is_in_memory() || key_now() == key),
        ))
    }

    /// To be called once, after the last case.
    pub fn finish(&self, worker: &mut Worker) -> Result<SolutionResult> {
        let (engine, problem) = (worker.engine, self.contest.problem);
        let (mut cases, mut keepable) = (Vec::new(), Vec::new());
        for (index, (result, key)) in std::mem::take(&mut *locked(&self.results))
            .into_iter()
            .flatten()
            .enumerate()
        {
            keepable.extend(key.map(|key| (key, result.clone())));
            // Which later cases were already under way is down to chance, so none of them counts.
            let is_cut = self.is_cut_short(engine, index);
            cases.push(if is_cut {
                CaseResult::bare(&result.name, Verdict::Skipped)
            } else {
                result
            });
        }
        let grade = grade::grade(problem, self.solution, &mut cases);
        if grade.as_expected {
            let partial = problem.filtered || keepable.len() < cases.len();
            self.memory.save_results(&engine.cache, &keepable, partial);
        }
        self.memory.save_failures(&engine.cache, &cases);

        let crashed = cases
            .iter()
            .position(|case| case.unexpected && case.verdict == Verdict::RuntimeError);
        if let Some(index) = crashed
            && let Some(detail) = &mut cases[index].detail
        {
            detail.crash = self.explain_crash(worker, index, &detail.stderr)?;
        }
        if grade.verdict == Verdict::Accepted && !self.program.debug {
            self.warn_if_slow(engine, &cases);
        }
        Ok(SolutionResult {
            as_expected: grade.as_expected,
            fails_run: !grade.as_expected,
            score: grade.score,
            max_score: grade.max_score,
            message: grade.message,
            note: self.program.note.clone(),
            groups: grade.groups,
            cases,
            ..self.contest.blank(self.solution, grade.verdict)
        })
    }

    /// Runs the case once more, with checks on. Failing that, the first run's words must do.
    fn explain_crash(
        &self,
        worker: &mut Worker,
        index: usize,
        stderr: &str,
    ) -> Result<Option<Crash>> {
        let (problem, conditions) = (self.contest.problem, self.contest.conditions);
        let read = |stderr: &str| {
            crash::read_report(&self.program.language, &self.program.file_names, stderr)
        };
        let mut rerun = || {
            let program = match self.program.language.debug_flags.is_empty() {
                true => self.program.clone(),
                false => worker
                    .engine
                    .build_solution(problem, &self.solution.source, true)
                    .ok()?
                    .ok()?,
            };
            let loaded = Loaded::new(&problem.cases[index], conditions).ok()?;
            let trial = Trial {
                program: &program,
                conditions,
                sample: loaded.sample(conditions),
            };
            read(&program.stderr(&trial.attempt(worker.runner().ok()?).ok()?.outcome))
        };
        let crash = if self.program.language.crash_causes.is_empty() {
            None
        } else {
            rerun()
        };
        worker.engine.cancel().check()?;
        Ok(crash.or_else(|| read(stderr)))
    }

    fn warn_if_slow(&self, engine: &Engine, cases: &[CaseResult]) {
        let limit = self.contest.time_limit_ms();
        let slowest = cases
            .iter()
            .max_by(|one, other| one.cpu_ms.total_cmp(&other.cpu_ms));
        if let Some(case) = slowest.filter(|case| case.cpu_ms > limit * CLOSE_TO_THE_LIMIT) {
            engine.warn(&format!(
                "{} used {:.0}% of the time limit on {}, so it may get TLE on another run or machine",
                self.solution.target,
                100.0 * case.cpu_ms / limit,
                case.name,
            ));
        }
    }
}
