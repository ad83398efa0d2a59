//! The audit's new inputs: where they come from, how far they can be trusted, and shrinking them.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::Context;
use crate::engine::Worker;
use crate::inputs::Generator;
use crate::lab::inputs::{InputSource, Inputs};
use crate::lab::shrink::{Candidates, InputFormat, Oracle, shrink};
use crate::lab::stress::Validity;
use crate::model::{Error, Result};
use crate::store::Digest;

pub const MISSING: &str = "nothing makes new inputs, so no hole could be looked for: describe the \
    input in problem.toml, or give --generator";

/// The sizes of the inputs from which the shape of plain text is learned.
const EXAMPLE_SIZES: [u64; 4] = [5, 8, 13, 21];
/// Shrinking is bounded by its work, so that it ends alike on every machine. The time is a backstop.
const MOST_TESTS: usize = 400;
const MOST_BYTES_TESTED: usize = 8 << 20;
/// Shrinking one input may take a third of the search's time, or this if that is less.
const LEAST_SHRINKING_TIME: Duration = Duration::from_secs(10);

/// What makes one input.
#[derive(Debug, Clone, Copy)]
pub struct Draw {
    pub seed: u64,
    pub size: u64,
}

pub struct Supply<'a> {
    context: &'a Context<'a>,
    inputs: Inputs<'a>,
    validity: Validity,
    largest_size: u64,
    /// Only for inputs that have no description.
    examples: Vec<Vec<u8>>,
}

impl<'a> Supply<'a> {
    pub fn of(context: &'a Context<'a>) -> Result<Option<Self>> {
        let (engine, problem) = (context.engine, context.problem);
        if problem.tools.generator.is_none() && Generator::require_ordinary(problem).is_err() {
            return Ok(None);
        }
        let validity = Validity::of(problem);
        // Described inputs reach every bound, but a generator knows the rules that they lack.
        let is_described = Generator::exists_for(problem)
            && problem
                .description
                .as_ref()
                .is_some_and(|it| it.unchecked.is_empty() && !it.rules.is_empty());
        let source = match is_described && !context.options.prefers_generator {
            true => Some(InputSource::Description),
            false => InputSource::usual(problem),
        };
        if source.is_none() {
            return Ok(None);
        }
        let inputs = Inputs::of(engine, context.prepared, source, None)?;
        let largest_size = inputs.largest_size();
        let worker = &mut engine.worker();
        let sizes = EXAMPLE_SIZES
            .into_iter()
            .filter(|_| !Generator::exists_for(problem));
        let examples = (1..)
            .zip(sizes)
            .flat_map(|(seed, size)| inputs.make(worker, seed, size.min(largest_size)))
            .collect();
        Ok(Some(Self {
            context,
            inputs,
            validity,
            largest_size,
            examples,
        }))
    }

    pub fn largest_size(&self) -> u64 {
        self.largest_size
    }

    /// Whether the size limits numbers, since the input has no lengths.
    pub fn sizes_numbers(&self) -> bool {
        matches!(&self.inputs, Inputs::Described(generator) if generator.sizes_numbers())
    }

    /// A seed for each number, whose input aims at no extreme.
    pub fn ordinary_seed(&self, number: u64) -> u64 {
        match &self.inputs {
            Inputs::Described(generator) => generator.ordinary_seed(number),
            Inputs::Generated { .. } => number,
        }
    }

    pub fn make(&self, worker: &mut Worker, Draw { seed, size }: Draw) -> Result<Vec<u8>> {
        self.inputs.make(worker, seed, size)
    }

    /// Why an input that passes validation may still be invalid.
    pub fn doubt(&self) -> Option<String> {
        match (&self.validity, &self.inputs) {
            (Validity::Partial(lines), _) => {
                let rules: Vec<_> = lines
                    .iter()
                    .map(|line| format!("`{}`", line.text.trim()))
                    .collect();
                Some(format!("nothing checks {}", rules.join(", ")))
            }
            (Validity::Unknown, Inputs::Described(_)) if self.context.problem.bounds.is_empty() => {
                Some("the problem states no constraints".to_owned())
            }
            (Validity::Checked | Validity::Unknown, _) => None,
        }
    }

    /// The `[generate]` line that makes an input, if there can be one.
    pub fn line(&self, Draw { seed, size }: Draw) -> Option<String> {
        let is_own = !self.context.options.prefers_generator;
        self.inputs.line(seed, size).filter(|_| is_own)
    }

    /// A smaller input for which `fails` holds. A generator's input is left as it is if nothing
    /// could tell that a smaller one is invalid.
    pub fn shrink(
        &self,
        input: &[u8],
        fails: impl FnMut(&[u8]) -> Result<bool>,
    ) -> Result<Option<Vec<u8>>> {
        let is_checked = self.validity == Validity::Checked;
        if !is_checked && matches!(self.inputs, Inputs::Generated { .. }) {
            return Ok(None);
        }
        let generator = Generator::around(self.context.problem, None, input)
            .ok()
            .flatten();
        let format = generator
            .as_ref()
            .map_or(InputFormat::Plain(&self.examples), InputFormat::Described);
        let deadline = Instant::now() + LEAST_SHRINKING_TIME.max(self.context.options.time / 3);
        let mut oracle = SerialOracle {
            fails,
            tried: HashSet::new(),
            bytes: 0,
            deadline,
            error: None,
        };
        let smallest = shrink(input, format, is_checked, &mut oracle);
        oracle
            .error
            .map_or(Ok(Some(smallest).filter(|it| it != input)), Err)
    }
}

/// Tests candidates one by one, since the other workers are shrinking other holes.
struct SerialOracle<F> {
    fails: F,
    tried: HashSet<Digest>,
    bytes: usize,
    deadline: Instant,
    error: Option<Error>,
}

impl<F: FnMut(&[u8]) -> Result<bool>> Oracle for SerialOracle<F> {
    fn first_failing(&mut self, candidates: Candidates) -> Option<usize> {
        while !self.should_stop() {
            let (id, Some(input)) = candidates.next()? else {
                continue;
            };
            if self.tried.insert(Digest::of_bytes(&input)) {
                self.bytes += input.len();
                match (self.fails)(&input) {
                    Ok(true) => return Some(id),
                    Ok(false) => {}
                    Err(error) => self.error = Some(error),
                }
            }
        }
        None
    }

    fn should_stop(&self) -> bool {
        let is_spent = self.tried.len() >= MOST_TESTS || self.bytes >= MOST_BYTES_TESTED;
        is_spent || self.error.is_some() || Instant::now() >= self.deadline
    }
}
