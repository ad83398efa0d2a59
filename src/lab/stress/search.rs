//! Round after round, until every solution has failed or the time is up.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::log::Log;
use super::schedule::{CLIMB_FACTOR, SMALL_SIZE, Schedule, USUAL_SIZE};
use super::tester::{Failure, Outcome, Tester, Validation};
use super::{StressOptions, Validity};
use crate::compile::Program;
use crate::engine::{Cause, Engine, Unanswered, Worker};
use crate::lab::inputs::{Inputs, numbers_in};
use crate::model::{Data, Error, Event, Result, Verdict};
use crate::store::{Digest, locked, text};

/// How many inputs are validated, to see whether the validator accepts any.
const SPOT_CHECKS: u64 = 20;
/// A brute force that is too slow on numbers up to this is slow for another reason.
const SMALL_NUMBER: u64 = 1000;
/// How many seeds a round tries for an input whose numbers the reference can bear.
const MOST_REDRAWS: u64 = 32;

pub struct Search<'a> {
    pub tester: &'a Tester<'a>,
    pub inputs: &'a Inputs<'a>,
    pub options: &'a StressOptions<'a>,
    pub validity: &'a Validity,
    pub schedule: Schedule,
}

pub struct SearchResult {
    /// How many rounds a solution that never failed has passed or skipped.
    pub rounds: u64,
    pub log: Log,
    /// One for each solution.
    pub found: Vec<Option<(Round, Failure)>>,
}

#[derive(Debug, Clone, Copy)]
pub struct Round {
    pub number: u64,
    pub seed: u64,
    pub size: u64,
}

impl Search<'_> {
    pub fn run(&self, engine: &Engine, solutions: &[Arc<Program>]) -> Result<SearchResult> {
        let deadline = self.options.time.map(|time| Instant::now() + time);
        let has_time = |number: &u64| *number == 0 || deadline.is_none_or(|it| Instant::now() < it);
        let (log, mut first) = (Mutex::new(Log::default()), 0);
        let mut found: Vec<Option<(Round, Failure)>> = vec![None; solutions.len()];
        while found.iter().any(Option::is_none) {
            let standing = solutions
                .iter()
                .zip(&found)
                .filter(|(_, found)| found.is_none());
            let standing: Vec<_> = standing.map(|(solution, _)| solution).collect();
            let numbers = (first..self.options.runs.unwrap_or(u64::MAX)).take_while(has_time);
            let ending = engine.find_first(numbers, |worker, number| {
                if number.is_multiple_of(64) {
                    let text = &format!("round {}", number + 1);
                    engine.emit(Event::Status { text });
                }
                self.run_round(worker, number, &standing, &log).transpose()
            });
            let (round, failures) = match ending {
                None | Some(Err(Error::Interrupted)) => break,
                Some(ending) => ending?,
            };
            for (slot, failure) in found.iter_mut().filter(|it| it.is_none()).zip(failures) {
                *slot = failure.map(|failure| (round, failure));
            }
            first = round.number + 1;
        }
        let log = std::mem::take(&mut *locked(&log));
        Ok(SearchResult {
            rounds: log.rounds,
            log,
            found,
        })
    }

    /// Whether the validator accepts any of some inputs from all over the first `rounds`.
    pub fn has_valid_input(&self, worker: &mut Worker, rounds: u64) -> Result<bool> {
        for number in (0..rounds).step_by(rounds.div_ceil(SPOT_CHECKS).max(1) as usize) {
            let Round { seed, size, .. } = self.round(number);
            let input = Data::bytes(self.inputs.make(worker, seed, size)?);
            if self
                .tester
                .prepared
                .validate(worker, self.tester.case(&input))?
                .is_none()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn round(&self, number: u64) -> Round {
        let seed = self.options.seed.wrapping_add(number);
        let size = self.schedule.size(number, seed);
        Round { number, seed, size }
    }

    /// Gives the round and each solution's failure, if any solution failed.
    fn run_round(
        &self,
        worker: &mut Worker,
        number: u64,
        solutions: &[&Arc<Program>],
        log: &Mutex<Log>,
    ) -> Result<Option<(Round, Vec<Option<Failure>>)>> {
        worker.engine.cancel().check()?;
        let (round, input) = self.input(worker, number, log)?;
        let validation = match self.inputs {
            Inputs::Described(_) if !self.options.problem.tools.validators.is_empty() => {
                Validation::First
            }
            Inputs::Described(_) | Inputs::Generated { .. } => Validation::OnFailure,
        };
        let outcome = self.tester.test(worker, solutions, &input, validation)?;
        // Before the lock, so that no worker waits while another hashes.
        let digest =
            matches!(self.inputs, Inputs::Generated { .. }).then(|| Digest::of_bytes(&input));
        let mut log = locked(log);
        log.note_round(number, digest);
        match outcome {
            Outcome::Invalid(complaint) => log.invalid.note(number, complaint),
            Outcome::Unanswered(Unanswered { cause, how }) => {
                let is_excused = match cause {
                    Cause::TooCostly => self.lower_limits(round, &input, &mut log),
                    // Statements promise that the answer fits, which no rule can check.
                    Cause::Overflow => {
                        log.overflows.note(number, how.clone());
                        true
                    }
                    Cause::Fault => false,
                };
                if !is_excused && !matches!(self.validity, Validity::Partial(_)) {
                    return Err(
                        self.fault_of_reference(&format!("{how}\n{}", about(round, &input)))
                    );
                }
                log.unanswered.note(number, how);
            }
            Outcome::Judged { answer, failures } => {
                let mut results = failures.iter().flatten().map(|failure| &failure.result);
                if let Some(result) = results.find(|result| result.verdict == Verdict::JudgeError) {
                    let why = result.message.as_deref().unwrap_or_default();
                    let cause = format!(
                        "an output could not be judged: {why}\n{}",
                        about(round, &input)
                    );
                    return Err(Error::new(cause, "check the problem's tools and reference"));
                }
                log.note_answer(round, answer);
                return Ok(failures
                    .iter()
                    .any(Option::is_some)
                    .then_some((round, failures)));
            }
        }
        Ok(None)
    }

    /// An input within what the reference has shown that it can bear.
    fn input(
        &self,
        worker: &mut Worker,
        number: u64,
        log: &Mutex<Log>,
    ) -> Result<(Round, Vec<u8>)> {
        let (mut round, limits) = (self.round(number), locked(log).limits);
        round.size = round.size.min(limits.size.unwrap_or(u64::MAX));
        let mut input = self.inputs.make(worker, round.seed, round.size)?;
        for _ in 0..MOST_REDRAWS {
            if limits
                .number
                .is_none_or(|most| numbers_in(&input).all(|it| it <= most))
            {
                break;
            }
            // Far from the seeds of other rounds, and of another style.
            round.seed = round.seed.wrapping_add((1 << 32) + 1);
            input = self.inputs.make(worker, round.seed, round.size)?;
        }
        Ok((round, input))
    }

    /// A brute force is expected to run out of time or memory on large inputs. If `input` is one,
    /// keeps later inputs smaller, and returns true.
    fn lower_limits(&self, Round { size, .. }: Round, input: &[u8], log: &mut Log) -> bool {
        let lower =
            |limit: &mut Option<u64>, to: u64| *limit = Some(limit.map_or(to, |it| it.min(to)));
        let (limits, largest) = (&mut log.limits, numbers_in(input).max().unwrap_or(0));
        let is_partial = matches!(self.validity, Validity::Partial(_));
        match self.inputs {
            inputs if !inputs.takes_a_size() => return true,
            _ if size > USUAL_SIZE => lower(&mut limits.size, size / CLIMB_FACTOR),
            Inputs::Described(_) if size <= SMALL_SIZE && largest > SMALL_NUMBER => {
                lower(&mut limits.number, largest.isqrt().max(SMALL_NUMBER));
            }
            // An input that breaks an unchecked rule may hang a sound reference.
            _ if size <= 2 || is_partial && size <= SMALL_SIZE / 2 => return false,
            _ => lower(&mut limits.size, size * 2 / 3),
        }
        true
    }

    pub fn fault_of_reference(&self, how: &str) -> Error {
        let fix = "fix it, or rule this input out with `constraints`, --max-size or --validator";
        let error = Error::new(format!("the reference {how}"), fix);
        match self.options.reference {
            Some(reference) => error.in_file(&reference.path),
            None => error,
        }
    }
}

fn about(Round { seed, size, .. }: Round, input: &[u8]) -> String {
    let shown = text::start_of(input.trim_ascii_end(), 300);
    format!("The input, of seed {seed} and size {size}, was:\n{shown}")
}
