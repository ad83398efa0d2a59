//! One solution on its way through a run: built, judged on each case, and graded.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::loaded::LoadedCase;
use super::reuse::ResultCache;
use super::{ProblemRun, warnings};
use crate::compile::{BuildFailure, Program, identify};
use crate::engine::{Engine, Worker, baseline, grade};
use crate::model::{CaseResult, Doubt, Event, Observer, Result, Solution, SolutionResult, Verdict};
use crate::store::{Digest, locked};

/// A result, with its key if it may be cached.
type KeyedResult = (CaseResult, Option<Digest>);

#[derive(PartialEq, Eq)]
pub enum Progress {
    CasesRemain,
    Complete,
}

/// A solution that was built.
pub struct SolutionRun<'a> {
    problem: &'a ProblemRun<'a>,
    solution: &'a Solution,
    program: Arc<Program>,
    cache: ResultCache,
    /// By case.
    results: Mutex<Vec<Option<KeyedResult>>>,
    unfinished: AtomicUsize,
    /// The earliest case, so far, with a verdict that the solution does not declare.
    first_unexpected: AtomicUsize,
}

impl<'a> SolutionRun<'a> {
    /// A solution that cannot be run has its result at once.
    pub fn build(
        engine: &Engine,
        problem: &'a ProblemRun,
        solution: &'a Solution,
    ) -> Result<Result<Self, SolutionResult>> {
        let (prepared, cases) = (&problem.prepared, problem.cases.len());
        Ok(match engine.build_solution(prepared.problem, solution)? {
            Ok(program) => Ok(Self {
                problem,
                solution,
                cache: ResultCache::load(&engine.cache, prepared, solution, &program),
                program,
                results: Mutex::new(vec![None; cases]),
                unfinished: AtomicUsize::new(cases),
                first_unexpected: AtomicUsize::new(usize::MAX),
            }),
            Err(BuildFailure::CompileError(message)) => Err(SolutionResult {
                message: Some(message),
                as_expected: solution.author.is_some(),
                fails_run: solution.author.is_none(),
                ..without_cases(problem, solution, Verdict::CompileError)
            }),
            Err(BuildFailure::NoToolchain(reason)) => Err(SolutionResult {
                message: Some(reason),
                fails_run: engine.settings.strict,
                ..without_cases(problem, solution, Verdict::Skipped)
            }),
        })
    }

    /// The indices of the cases in the order to run them: those that failed last time come first.
    pub fn case_order(&self) -> Vec<usize> {
        let cases = self.problem.cases;
        let mut order: Vec<_> = (0..cases.len()).collect();
        order.sort_by_cached_key(|&index| !self.cache.failed_last_time(cases[index].name()));
        order
    }

    pub fn judge_case(
        &self,
        worker: &mut Worker,
        index: usize,
        observer: Observer,
    ) -> Result<Progress> {
        let name = self.problem.cases[index].name();
        let (result, key) = if self.is_cut_short(worker.engine, index) {
            (CaseResult::bare(name, Verdict::Skipped), None)
        } else {
            let (mut result, key) = self.reuse_or_judge(worker, index)?;
            let problem = self.problem.prepared.problem;
            result.unexpected = !problem.permits(self.solution, name, result.verdict);
            (result, key)
        };
        if result.unexpected {
            self.first_unexpected.fetch_min(index, Ordering::SeqCst);
        }
        observer(Event::CaseJudged {
            problem: &self.problem.prepared.problem.name,
            solution: &self.solution.name,
            result: &result,
        });
        locked(&self.results)[index] = Some((result, key));
        Ok(match self.unfinished.fetch_sub(1, Ordering::SeqCst) {
            1 => Progress::Complete,
            _ => Progress::CasesRemain,
        })
    }

    fn is_cut_short(&self, engine: &Engine, index: usize) -> bool {
        engine.settings.fail_fast && index > self.first_unexpected.load(Ordering::SeqCst)
    }

    fn reuse_or_judge(&self, worker: &mut Worker, index: usize) -> Result<KeyedResult> {
        let (prepared, settings) = (&self.problem.prepared, &worker.engine.settings);
        let case = &self.problem.cases[index];
        if let Some(result) = self.problem.measured.get(self.solution, case.name()) {
            return Ok((result.clone(), None));
        }
        let loaded = LoadedCase::new(case, prepared)?;
        // A fresh run does not stop to hash large files, unless that could show a flaky solution.
        let wants_key =
            !settings.fresh || loaded.is_in_memory() || self.cache.failed_last_time(case.name());
        let key_now = || wants_key.then(|| loaded.key())?;
        let key = key_now();
        if let Some(key) = key.filter(|_| !settings.fresh)
            && let Some(mut result) = self.cache.get(case.name(), key, settings.reuses_failures)
        {
            if settings.every_detail && result.verdict == Verdict::Accepted {
                let trial = prepared.trial(&self.program, loaded.data());
                result.detail = Some(Box::new(trial.with_case(result.detail.map(|it| *it))?));
            }
            return Ok((result, Some(key)));
        }
        let result = prepared.judge(worker, &self.program, loaded.data())?;
        let key = match result.verdict {
            _ if result.doubt == Some(Doubt::Crowded) => None,
            verdict if !wants_key && !self.solution.expectation.permits(case.name(), verdict) => {
                loaded.key()
            }
            _ => key.filter(|_| loaded.is_in_memory() || key_now() == key),
        };
        Ok((result, key))
    }

    /// To be called once, after the last case.
    pub fn finish(&self, worker: &mut Worker) -> Result<SolutionResult> {
        let (engine, problem) = (worker.engine, self.problem);
        let (mut cases, mut cacheable) = (Vec::new(), Vec::new());
        let results = std::mem::take(&mut *locked(&self.results));
        for (index, (mut result, key)) in results.into_iter().flatten().enumerate() {
            cacheable.extend(key.map(|key| (key, result.clone())));
            if result.verdict == Verdict::Accepted && !engine.settings.every_detail {
                result.detail = None;
            }
            // Which later cases were already under way is down to chance, so none of them counts.
            cases.push(match self.is_cut_short(engine, index) {
                true => CaseResult::bare(&result.name, Verdict::Skipped),
                false => result,
            });
        }
        let grade = grade::grade(
            problem.prepared.problem,
            self.solution,
            &mut cases,
            problem.is_partial,
        );
        self.explain_failures(worker, &mut cases)?;
        let is_kept = grade.as_expected || engine.settings.reuses_failures;
        if is_kept {
            let failures = cases.iter().filter(|case| case.unexpected);
            let explained: HashMap<_, _> =
                failures.map(|case| (&case.name, &case.detail)).collect();
            for (_, result) in &mut cacheable {
                explained
                    .get(&result.name)
                    .inspect(|detail| result.detail.clone_from(detail));
            }
            cacheable.retain(|(_, result)| result.verdict != Verdict::JudgeError);
            let is_partial = problem.is_partial || cacheable.len() < cases.len();
            self.cache
                .save_results(&engine.cache, &cacheable, is_partial);
        }
        self.cache.save_failures(&engine.cache, &cases);
        let flake = (self.cache).save_history(&engine.cache, &cacheable, is_kept);

        let is_timed = grade.verdict == Verdict::Accepted && !self.program.debug;
        let limit_ms = problem.time_limit_ms() * self.program.language.time_factor();
        let slowness = is_timed.then(|| warnings::slowness(&cases, limit_ms));
        let flakiness = flake.as_ref().map(warnings::flakiness);
        for warning in warnings::doubts(&cases)
            .chain(slowness.flatten())
            .chain(flakiness)
        {
            engine.warn(&format!("{} {warning}", self.solution.target));
        }
        Ok(SolutionResult {
            as_expected: grade.as_expected,
            fails_run: !grade.as_expected,
            score: grade.score,
            max_score: grade.max_score,
            message: grade.message,
            note: self.program.note.clone(),
            warnings: self.program.warnings.clone().filter(|_| !grade.as_expected),
            groups: grade.groups,
            cases,
            ..without_cases(problem, self.solution, grade.verdict)
        })
    }

    /// Runs the first unexpected RE and TLE once more, to say where it crashes and what time it needs.
    fn explain_failures(&self, worker: &mut Worker, results: &mut [CaseResult]) -> Result<()> {
        let (prepared, program) = (&self.problem.prepared, &self.program);
        for verdict in [Verdict::RuntimeError, Verdict::TimeLimit] {
            let mut judged = results.iter_mut().zip(self.problem.cases);
            let first = judged.find(|(result, _)| result.unexpected && result.verdict == verdict);
            if let Some((result, case)) = first.filter(|(result, _)| !result.cached)
                && let Ok(loaded) = LoadedCase::new(case, prepared)
                && let Some(mut detail) = result.detail.take()
            {
                let (source, case) = (&self.solution.source, loaded.data());
                match verdict {
                    Verdict::TimeLimit => {
                        detail.overrun = prepared.measure_overrun(worker, program, case, result)?
                    }
                    _ => {
                        detail.crash =
                            prepared.explain_crash(worker, source, program, case, &detail.stderr)?
                    }
                }
                result.detail = Some(detail);
            }
        }
        Ok(())
    }
}

/// The result of a solution, before anything is known of its cases.
fn without_cases(problem: &ProblemRun, solution: &Solution, verdict: Verdict) -> SolutionResult {
    let language = identify(&solution.source, &problem.prepared.problem.languages).ok();
    SolutionResult {
        name: solution.name.clone(),
        target: solution.target.clone(),
        author: solution.author.clone(),
        source_digest: baseline::digest_of(&solution.source),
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
        warnings: None,
        groups: Vec::new(),
        cases: Vec::new(),
    }
}
