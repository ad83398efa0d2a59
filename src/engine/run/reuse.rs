//! Reusing results, and never a stale one.
//!
//! **The rule.** A result is reused only if running again would be the very same run:
//!
//! - the same judge, down to the binary;
//! - the same program: its sources, all that they import, its flags and its toolchain;
//! - the same [`JudgeConfig`](crate::engine::config::JudgeConfig): limits, comparison, sandbox, checkers, interactor and the rest;
//! - the same input, answer, case options and rule for partial credit.
//!
//! All of these count by content, never by size or date. They are hashed as whole structures, and
//! a trial is given nothing else, so a setting that is added later joins the key by itself.
//!
//! Results are kept only from a solution that got what it declares, and a case on which a solution
//! failed last time is run again, first, whatever is kept; only `--watch` keeps and reuses failures.
//! A case file that changes during its run
//! leaves no result. A looser limit does not keep a result valid: it is just another key.
//!
//! A program that has given two verdicts for one key is *flaky*: running again is not the very same
//! run after all, and none of its results is reused.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::compile::Program;
use crate::engine::PreparedProblem;
use crate::model::{Award, CaseResult, Detail, Doubt, Solution, Verdict};
use crate::store::{Cache, Digest, judge_identity};

#[derive(Serialize, Deserialize)]
struct StoredResult {
    verdict: Verdict,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
    message: Option<String>,
    award: Option<Award>,
    /// For an accepted run, it may lack what the case's own files say.
    detail: Option<Box<Detail>>,
    doubt: Option<Doubt>,
}

/// What a program's runs showed besides the results that were kept.
#[derive(Default, Clone, PartialEq, Serialize, Deserialize)]
struct History {
    /// The verdicts of the runs whose results were not kept.
    verdicts: HashMap<Digest, Verdict>,
    flake: Option<Flake>,
}

/// Two verdicts of one program on one case.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Flake {
    pub case: String,
    pub verdicts: [Verdict; 2],
}

/// What is known of one solution from earlier runs.
pub struct ResultCache {
    results_key: Digest,
    results: HashMap<Digest, StoredResult>,
    history_key: Digest,
    history: History,
    /// By the solution's path, so that it outlasts an edit.
    failures_key: Digest,
    failures: HashSet<String>,
}

impl ResultCache {
    pub fn load(
        cache: &Cache,
        prepared: &PreparedProblem,
        solution: &Solution,
        program: &Program,
    ) -> Self {
        // A record is replaced whole, so two problems must not share one, even for the same source.
        let problem = &prepared.problem.name;
        let results_key = Digest::of(&(
            "results",
            judge_identity(),
            problem,
            program,
            &prepared.config,
            &solution.expectation.label,
        ));
        let history_key = Digest::of(&("history", results_key));
        let failures_key = Digest::of(&("failures", problem, solution.source.path.as_os_str()));
        Self {
            results_key,
            results: cache.load(results_key).unwrap_or_default(),
            history_key,
            history: cache.load(history_key).unwrap_or_default(),
            failures_key,
            failures: cache.load(failures_key).unwrap_or_default(),
        }
    }

    pub fn failed_last_time(&self, case: &str) -> bool {
        self.failures.contains(case)
    }

    pub fn get(&self, case: &str, key: Digest, reuses_failures: bool) -> Option<CaseResult> {
        let must_rerun = self.failed_last_time(case) && !reuses_failures;
        let stored = self
            .results
            .get(&key)
            .filter(|_| !must_rerun && self.history.flake.is_none())?;
        Some(CaseResult {
            cpu_ms: stored.cpu_ms,
            wall_ms: stored.wall_ms,
            memory_kib: stored.memory_kib,
            cached: true,
            message: stored.message.clone(),
            award: stored.award,
            doubt: stored.doubt,
            detail: stored.detail.clone(),
            ..CaseResult::bare(case, stored.verdict)
        })
    }

    /// Keeps results, as they were before grading. Earlier ones stay only after a `partial` run.
    pub fn save_results(&self, cache: &Cache, results: &[(Digest, CaseResult)], partial: bool) {
        if results.iter().all(|(_, result)| result.cached) {
            return;
        }
        let new = results.iter().map(|(key, result)| {
            let CaseResult {
                verdict,
                cpu_ms,
                wall_ms,
                memory_kib,
                award,
                doubt,
                ..
            } = *result;
            let (message, detail) = (result.message.clone(), result.detail.clone());
            (
                *key,
                StoredResult {
                    verdict,
                    cpu_ms,
                    wall_ms,
                    memory_kib,
                    message,
                    award,
                    detail,
                    doubt,
                },
            )
        });
        let new: Vec<_> = new.collect();
        let mut all: HashMap<_, _> = self.results.iter().filter(|_| partial).collect();
        all.extend(new.iter().map(|(key, stored)| (key, stored)));
        cache.save(self.results_key, &all);
    }

    /// Holds new results against all earlier ones, and returns the evidence if the program is flaky.
    /// `are_kept` says whether [`Self::save_results`] remembers them.
    pub fn save_history(
        &self,
        cache: &Cache,
        results: &[(Digest, CaseResult)],
        are_kept: bool,
    ) -> Option<Flake> {
        let mut history = self.history.clone();
        // A JE says nothing about the solution.
        let is_news = |result: &CaseResult| !result.cached && result.verdict != Verdict::JudgeError;
        for (key, result) in results.iter().filter(|(_, result)| is_news(result)) {
            let kept = self.results.get(key).map(|stored| stored.verdict);
            match kept.or(history.verdicts.get(key).copied()) {
                Some(earlier) if earlier != result.verdict => {
                    history.flake.get_or_insert_with(|| Flake {
                        case: result.name.clone(),
                        verdicts: [earlier, result.verdict],
                    });
                }
                None if !are_kept => _ = history.verdicts.insert(*key, result.verdict),
                _ => {}
            }
        }
        if history != self.history {
            cache.save(self.history_key, &history);
        }
        history.flake
    }

    pub fn save_failures(&self, cache: &Cache, results: &[CaseResult]) {
        let mut failures = self.failures.clone();
        for result in results
            .iter()
            .filter(|result| result.verdict != Verdict::Skipped)
        {
            if result.unexpected {
                failures.insert(result.name.clone());
            } else {
                failures.remove(&result.name);
            }
        }
        if failures != self.failures {
            cache.save(self.failures_key, &failures);
        }
    }
}
