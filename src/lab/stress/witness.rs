//! The shrinker's oracle: real runs of the validator, the reference and the solution.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::duel::{Duel, Failure, Outcome, Validation};
use super::race;
use crate::engine::Engine;
use crate::lab::shrink::{Candidates, Oracle};
use crate::model::{CaseResult, Error, Event, Verdict};
use crate::store::{Digest, locked};

/// An input shrunk to the very edge of the time limit would pass on the next run.
const TIME_MARGIN: f64 = 1.5;

pub struct Witness<'a> {
    pub best: Failure,
    /// What stopped it: Ctrl-C, or a fault of the machine.
    pub error: Option<Error>,
    engine: &'a Engine<'a>,
    duel: Duel,
    deadline: Instant,
    refused: Mutex<HashSet<Digest>>,
}

impl<'a> Witness<'a> {
    pub fn new(engine: &'a Engine, mut duel: Duel, failure: Failure, time: Duration) -> Self {
        let limit = &mut duel.conditions.limits.time;
        if failure.result.verdict == Verdict::TimeLimit {
            *limit = limit.mul_f64(TIME_MARGIN);
        }
        Self {
            best: failure,
            error: None,
            engine,
            duel,
            deadline: Instant::now() + time,
            refused: Mutex::default(),
        }
    }
}

impl Oracle for Witness<'_> {
    fn first_failing(&mut self, candidates: Candidates) -> Option<usize> {
        let in_time = candidates.take_while(|_| !self.is_spent());
        let chosen = race::first(self.engine, in_time, |worker, (tag, input)| {
            let digest = Digest::of_bytes(&input);
            if locked(&self.refused).contains(&digest) {
                return None;
            }
            match self.duel.play(worker, &input, Validation::First) {
                Ok(Outcome::Failed(failure)) if is_alike(&failure.result, &self.best.result) => {
                    Some(Ok((tag, failure)))
                }
                Ok(_) => {
                    locked(&self.refused).insert(digest);
                    None
                }
                Err(error) => Some(Err(error)),
            }
        });
        let (tag, failure) = chosen?.map_err(|error| self.error = Some(error)).ok()?;
        let text = &format!("shrinking: {} bytes", failure.input.len());
        self.engine.tell(Event::Status { text });
        self.best = *failure;
        Some(tag)
    }

    fn is_spent(&self) -> bool {
        let is_stopped = self.error.is_some() || self.engine.cancel().is_cancelled();
        is_stopped || Instant::now() >= self.deadline
    }
}

/// A crash must also end with the same signal or exit code.
fn is_alike(one: &CaseResult, other: &CaseResult) -> bool {
    one.verdict == other.verdict
        && (one.verdict != Verdict::RuntimeError || one.message == other.message)
}
