//! From a failure to the smallest one that can be found.

use std::sync::Arc;
use std::time::Instant;

use super::oracle::ShrinkOracle;
use super::schedule::{SMALL_SIZE, USUAL_SIZE};
use super::search::Round;
use super::tester::{Failure, Tester};
use super::{StressOptions, Validity, warnings};
use crate::compile::Program;
use crate::engine::Engine;
use crate::inputs::Generator;
use crate::lab::inputs::Inputs;
use crate::lab::shrink::{InputFormat, Oracle, shrink};
use crate::model::{Error, Input};

/// The sizes of the inputs from which the shape of plain text is learned.
const EXAMPLE_SIZES: [u64; 4] = [5, 8, 13, 21];
/// With no generator, stored cases up to this many bytes show the shape.
const LONGEST_EXAMPLE: usize = 10_000;
/// How many inputs of each size are tried in place of a large one that failed.
const TRIES_PER_SIZE: usize = 8;

pub struct Finding {
    pub origin: Origin,
    /// On the input as it was generated or stored.
    pub original: Failure,
    pub smallest: Failure,
    /// False if shrinking ran out of time, or was interrupted.
    pub is_fully_shrunk: bool,
    /// Whether shrinking may have broken a rule that the original keeps, since nothing states it.
    pub may_have_left_the_rules: bool,
}

impl Finding {
    /// The smallest failure whose input is as valid as the original.
    pub fn surest(&self) -> &Failure {
        match self.may_have_left_the_rules {
            true => &self.original,
            false => &self.smallest,
        }
    }
}

pub enum Origin {
    Generated { seed: u64, size: u64 },
    Case(String),
}

impl From<Round> for Origin {
    fn from(Round { seed, size, .. }: Round) -> Self {
        Self::Generated { seed, size }
    }
}

pub struct Reducer<'a> {
    pub engine: &'a Engine<'a>,
    pub options: &'a StressOptions<'a>,
    pub tester: &'a Tester<'a>,
    pub inputs: Option<&'a Inputs<'a>>,
    pub validity: &'a Validity,
}

impl Reducer<'_> {
    pub fn finding(&self, solution: &Arc<Program>, origin: Origin, failure: Failure) -> Finding {
        let (engine, options) = (self.engine, self.options);
        let mut oracle = ShrinkOracle::new(
            engine,
            self.tester.clone(),
            solution,
            failure,
            options.shrink_time,
        );
        let origin = self.smaller_origin(&origin, &mut oracle).unwrap_or(origin);
        let (original, examples) = (oracle.best.clone(), &mut Vec::new());
        let generator = Generator::around(options.problem, options.group, &original.input)
            .ok()
            .flatten();
        let format = match &generator {
            Some(generator) => InputFormat::Described(generator),
            None => {
                *examples = self.examples();
                InputFormat::Plain(examples)
            }
        };
        // Most changes to the text of a graph would leave it unreadable.
        if Generator::require_ordinary(options.problem).is_ok() {
            shrink(
                &original.input,
                format,
                *self.validity == Validity::Checked,
                &mut oracle,
            );
        }
        if let Some(error @ Error::Fault(_)) = &oracle.error {
            engine.warn(&format!("shrinking stopped: {error}"));
        }
        let is_fully_shrunk = !oracle.should_stop();
        warnings::check_repeatable(engine, self.tester, solution, &oracle.best);
        let is_ours = matches!(
            (&origin, self.inputs),
            (Origin::Generated { .. }, Some(Inputs::Described(_)))
        );
        Finding {
            may_have_left_the_rules: *self.validity != Validity::Checked
                && !is_ours
                && oracle.best.input != original.input,
            origin,
            original,
            smallest: oracle.best,
            is_fully_shrunk,
        }
    }

    /// The largest size is tried early, before many small inputs have had their turn. One of those
    /// that fails is a better start than a large input, and is valid without a validator.
    fn smaller_origin(&self, origin: &Origin, oracle: &mut ShrinkOracle) -> Option<Origin> {
        let inputs = self.inputs.filter(|inputs| inputs.takes_a_size())?;
        let &Origin::Generated {
            seed,
            size: failed @ USUAL_SIZE..,
        } = origin
        else {
            return None;
        };
        let larger = std::iter::successors(Some(2 * SMALL_SIZE), |size| size.checked_mul(4));
        let small = (1..=SMALL_SIZE).flat_map(|size| std::iter::repeat_n(size, TRIES_PER_SIZE));
        // From there on the same seed, since its style may be what makes the input fail.
        let larger = larger
            .take_while(|size| size.saturating_mul(2) <= failed)
            .map(|size| (seed, size));
        let draws: Vec<_> = (1..)
            .map(|later| seed.wrapping_add(later))
            .zip(small)
            .chain(larger)
            .collect();
        let (mut worker, halfway) = (
            self.engine.worker(),
            Instant::now() + self.options.shrink_time / 2,
        );
        let in_time = draws.iter().take_while(|_| Instant::now() < halfway);
        let mut candidates = in_time
            .map(|&(seed, size)| inputs.make(&mut worker, seed, size).ok())
            .enumerate();
        let (seed, size) = draws[oracle.first_failing(&mut candidates)?];
        Some(Origin::Generated { seed, size })
    }

    /// Other inputs of the problem, the longest last.
    fn examples(&self) -> Vec<Vec<u8>> {
        let mut examples: Vec<_> = match self.inputs {
            Some(inputs) if inputs.takes_a_size() => {
                let (mut worker, largest) = (
                    self.engine.worker(),
                    self.options.max_size.unwrap_or(u64::MAX),
                );
                let draws = (self.options.seed..=u64::MAX).zip(EXAMPLE_SIZES);
                draws
                    .flat_map(|(seed, size)| inputs.make(&mut worker, seed, size.min(largest)))
                    .collect()
            }
            _ => {
                let stored = self
                    .options
                    .problem
                    .cases
                    .iter()
                    .filter(|it| matches!(it.input, Input::Stored(_)));
                let inputs = stored
                    .take(4 * EXAMPLE_SIZES.len())
                    .flat_map(|case| self.engine.input_of(&self.tester.prepared, case));
                inputs
                    .filter(|input| input.len() <= LONGEST_EXAMPLE)
                    .take(EXAMPLE_SIZES.len())
                    .collect()
            }
        };
        examples.sort_by_key(Vec::len);
        examples
    }
}
