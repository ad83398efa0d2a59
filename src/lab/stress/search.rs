//! Round after round, until one fails.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use super::StressOptions;
use super::tester::{Failure, Outcome, Tester, Validation};
use crate::engine::{Engine, Worker};
use crate::lab::inputs::Inputs;
use crate::lab::random::Random;
use crate::lab::typed::InputStyle;
use crate::model::{Data, Error, Event, Result, Verdict};
use crate::store::{Digest, locked, text};

/// The first rounds go through the sizes up to `WARM_UP_SIZES`, in order.
const WARM_UP_SIZES: u64 = 10;
pub const ROUNDS_PER_SIZE: u64 = 20;
/// After those, the largest size doubles this often.
const ROUNDS_PER_DOUBLING: u64 = 100;
/// Most bugs show on a short input, and a long one costs as much as hundreds of those.
const USUAL_SIZE: u64 = 32;
const ROUNDS_PER_LARGE_ONE: usize = 16;
pub const MOST_COUNTED: u64 = 100_000;
/// How many inputs are validated, to see whether the validator accepts any.
const SPOT_CHECKS: u64 = 20;

pub struct Search<'a> {
    pub tester: &'a Tester<'a>,
    pub inputs: &'a Inputs<'a>,
    pub options: &'a StressOptions<'a>,
    pub max_size: u64,
}

pub struct SearchResult {
    /// Up to and including the one that failed.
    pub rounds: u64,
    /// Those of them whose input was invalid.
    pub skipped: u64,
    pub largest_size: u64,
    pub first_complaint: Option<String>,
    /// How many different inputs a generator gave, up to [`MOST_COUNTED`].
    pub different: u64,
    pub found: Option<(Round, Box<Failure>)>,
}

#[derive(Debug, Clone, Copy)]
pub struct Round {
    number: u64,
    pub seed: u64,
    pub size: u64,
}

/// What the rounds have shown of their inputs.
#[derive(Default)]
struct InputLog {
    rejected: Vec<u64>,
    first_complaint: Option<(u64, String)>,
    inputs: HashSet<Digest>,
}

impl InputLog {
    fn record(&mut self, input: Digest) {
        if (self.inputs.len() as u64) < MOST_COUNTED {
            self.inputs.insert(input);
        }
    }

    fn reject(&mut self, round: u64, complaint: String) {
        self.rejected.push(round);
        if self.first_complaint.as_ref().is_none_or(|it| round < it.0) {
            self.first_complaint = Some((round, complaint));
        }
    }
}

impl Search<'_> {
    pub fn run(&self, engine: &Engine) -> Result<SearchResult> {
        let deadline = self.options.time.map(|time| Instant::now() + time);
        let has_time = |number: &u64| *number == 0 || deadline.is_none_or(|it| Instant::now() < it);
        let numbers = (0..self.options.runs.unwrap_or(u64::MAX)).take_while(has_time);
        let (finished, log) = (AtomicU64::new(0), Mutex::default());
        let ending = engine.find_first(numbers, |worker, number| {
            let round = self.round(number);
            let failure = self.run_round(worker, round, &log);
            if failure.is_ok() && finished.fetch_add(1, Ordering::Relaxed).is_multiple_of(64) {
                let text = &format!("round {}", number + 1);
                engine.emit(Event::Status { text });
            }
            Some(failure.transpose()?.map(|failure| (round, failure)))
        });
        let found = match ending {
            Some(Err(Error::Interrupted)) => None,
            other => other.transpose()?,
        };
        let rounds = (found.as_ref()).map_or(finished.into_inner(), |(round, _)| round.number + 1);
        let log = std::mem::take(&mut *locked(&log));
        let skipped = log.rejected.iter().filter(|number| **number < rounds);
        let sizes = (0..rounds).map(|number| self.round(number).size);
        Ok(SearchResult {
            rounds,
            skipped: skipped.count() as u64,
            first_complaint: log.first_complaint.map(|(_, complaint)| complaint),
            largest_size: sizes.max().unwrap_or(0),
            different: log.inputs.len() as u64,
            found,
        })
    }

    /// Whether the validator accepts any of some inputs from all over the first `rounds`.
    pub fn has_valid_input(&self, worker: &mut Worker, rounds: u64) -> Result<bool> {
        for number in (0..rounds).step_by(rounds.div_ceil(SPOT_CHECKS).max(1) as usize) {
            let Round { seed, size, .. } = self.round(number);
            let input = Data::bytes(self.inputs.make(worker, seed, size, InputStyle::Stress)?);
            let prepared = &self.tester.prepared;
            if prepared
                .validate(worker, prepared.new_case(&input))?
                .is_none()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn round(&self, number: u64) -> Round {
        let seed = self.options.seed.wrapping_add(number);
        let size = size_of_round(number, seed, self.max_size);
        Round { number, seed, size }
    }

    fn run_round(
        &self,
        worker: &mut Worker,
        Round { number, seed, size }: Round,
        log: &Mutex<InputLog>,
    ) -> Result<Option<Box<Failure>>> {
        worker.engine.cancel().check()?;
        let input = self.inputs.make(worker, seed, size, InputStyle::Stress)?;
        if let Inputs::Generated { .. } = self.inputs {
            // Before the lock, so that no worker waits while another hashes.
            let digest = Digest::of_bytes(&input);
            locked(log).record(digest);
        }
        let validation = match self.inputs {
            Inputs::Typed(_) => Validation::First,
            Inputs::Generated { .. } => Validation::OnFailure,
        };
        let describe_input = || {
            let shown = text::start_of(input.trim_ascii_end(), 300);
            format!("The input, of seed {seed} and size {size}, was:\n{shown}")
        };
        match self.tester.test(worker, &input, validation)? {
            Outcome::Passed => Ok(None),
            Outcome::Invalid(complaint) => {
                locked(log).reject(number, complaint);
                Ok(None)
            }
            Outcome::Unanswered(how) => {
                let cause = format!("the reference {how}\n{}", describe_input());
                let error = Error::new(
                    cause,
                    "fix it, or rule this input out with --max-size, --validator or [bounds]",
                );
                Err(match self.options.reference {
                    Some(reference) => error.in_file(&reference.path),
                    None => error,
                })
            }
            Outcome::Failed(failure) if failure.result.verdict == Verdict::JudgeError => {
                let why = failure.result.message.unwrap_or_default();
                let cause = format!("an output could not be judged: {why}\n{}", describe_input());
                Err(Error::new(cause, "check the problem's tools and reference"))
            }
            Outcome::Failed(failure) => Ok(Some(failure)),
        }
    }
}

fn size_of_round(number: u64, seed: u64, max_size: u64) -> u64 {
    let Some(later) = number.checked_sub(WARM_UP_SIZES * ROUNDS_PER_SIZE) else {
        return max_size.min(1 + number / ROUNDS_PER_SIZE);
    };
    let doublings = (1 + later / ROUNDS_PER_DOUBLING).min(50);
    let largest = max_size.min(WARM_UP_SIZES << doublings);
    // Not the stream from which the same seed draws the input.
    let mut random = Random::new(!seed);
    if !random.one_in(ROUNDS_PER_LARGE_ONE) {
        random.within((1, largest.min(USUAL_SIZE) as i64)) as u64
    } else if random.one_in(8) {
        largest
    } else {
        random.magnitude(largest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_start_small_stay_mostly_small_and_reach_the_largest() {
        let sizes: Vec<_> = (0..4000).map(|it| size_of_round(it, it, 5000)).collect();
        assert!(sizes[..200].is_sorted() && sizes[0] == 1 && sizes[199] == 10);
        assert_eq!(sizes.iter().max(), Some(&5000));
        assert!(sizes.iter().filter(|size| **size > 32).count() < 200);
        assert!((0..4000).all(|it| (1..=3).contains(&size_of_round(it, it, 3))));
    }
}
