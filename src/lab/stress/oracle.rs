//! The shrinker's oracle: real runs of the validator, the reference and the solution.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::tester::{Failure, Outcome, Tester, Validation};
use crate::compile::Program;
use crate::engine::Engine;
use crate::lab::shrink::{Candidates, Oracle};
use crate::model::{CaseResult, Error, Event, Verdict};
use crate::store::{Digest, locked};

/// An input shrunk to the very edge of the time limit would pass on the next run.
const TIME_MARGIN: f64 = 1.5;

pub struct ShrinkOracle<'a> {
    pub best: Failure,
    /// What stopped the shrinking: Ctrl-C, or a fault of the machine.
    pub error: Option<Error>,
    engine: &'a Engine<'a>,
    tester: Tester<'a>,
    solution: &'a Arc<Program>,
    deadline: Instant,
    tried: Mutex<HashSet<Digest>>,
}

impl<'a> ShrinkOracle<'a> {
    pub fn new(
        engine: &'a Engine,
        mut tester: Tester<'a>,
        solution: &'a Arc<Program>,
        failure: Failure,
        time: Duration,
    ) -> Self {
        if failure.result.verdict == Verdict::TimeLimit {
            let mut limits = tester.prepared.limits();
            limits.time = limits.time.mul_f64(TIME_MARGIN);
            tester.prepared = tester.prepared.with_limits(limits);
        }
        Self {
            best: failure,
            error: None,
            engine,
            tester,
            solution,
            deadline: Instant::now() + time,
            tried: Mutex::default(),
        }
    }
}

impl Oracle for ShrinkOracle<'_> {
    fn first_failing(&mut self, candidates: Candidates) -> Option<usize> {
        let in_time = candidates.take_while(|_| !self.should_stop());
        let chosen = self.engine.find_first(in_time, |worker, (tag, input)| {
            let input = input?;
            let digest = Digest::of_bytes(&input);
            if locked(&self.tried).contains(&digest) {
                return None;
            }
            let outcome = self
                .tester
                .test(worker, &[self.solution], &input, Validation::First);
            match outcome.map(Outcome::failure) {
                Ok(Some(failure)) if is_same_failure(&failure.result, &self.best.result) => {
                    Some(Ok((tag, failure)))
                }
                Ok(_) => {
                    locked(&self.tried).insert(digest);
                    None
                }
                Err(error) => Some(Err(error)),
            }
        });
        let (tag, failure) = chosen?.map_err(|error| self.error = Some(error)).ok()?;
        let text = &format!("shrinking: {} bytes", failure.input.len());
        self.engine.emit(Event::Status { text });
        self.best = failure;
        Some(tag)
    }

    fn should_stop(&self) -> bool {
        let is_stopped = self.error.is_some() || self.engine.cancel().is_cancelled();
        is_stopped || Instant::now() >= self.deadline
    }
}

/// A crash must also end with the same signal or exit code.
fn is_same_failure(one: &CaseResult, other: &CaseResult) -> bool {
    one.verdict == other.verdict
        && (one.verdict != Verdict::RuntimeError || one.message == other.message)
}
