//! Shrinks a failing input: fewer elements, then smaller values.
//!
//! An input is parsed by its description (`described`), or else by a guess at its format (`text`).
//! The `passes` then offer smaller inputs to an [`Oracle`], in a fixed order.

mod described;
mod number;
mod passes;
#[cfg(test)]
mod tests;
mod text;

use std::hash::Hash;

use self::described::Described;
use self::number::Number;
use crate::inputs::Generator;

/// The most times that each codec is tried.
const MAX_ROUNDS: usize = 3;

/// Candidate inputs, each with an id for the oracle to return. `None` is a change that gave no
/// input: finding that out takes time too, so the oracle gets the chance to stop.
pub type Candidates<'a> = &'a mut (dyn Iterator<Item = (usize, Option<Vec<u8>>)> + Send);

/// Decides whether a candidate still fails.
pub trait Oracle {
    /// The id of the first candidate that is valid and fails like the original.
    fn first_failing(&mut self, candidates: Candidates) -> Option<usize>;

    /// Whether shrinking must end: the oracle will test no more candidates.
    fn should_stop(&self) -> bool;
}

/// One way to parse an input, and to write it back.
trait Codec: Sync {
    type Input: Shrinkable;

    fn read(&self, input: &[u8]) -> Option<Self::Input>;
    fn write(&self, input: &Self::Input) -> Option<Vec<u8>>;
}

/// A parsed input. A change gives `None` if the result would be inconsistent.
trait Shrinkable: Clone + PartialEq + Sync {
    /// Positions that are removed together from one or more lists.
    type Axis: Copy + Eq + Hash + Sync;

    /// Every accepted change must lower this, so shrinking always ends.
    fn complexity(&self) -> Complexity;

    /// Those that may be able to lose a position, outermost first.
    fn axes(&self) -> Vec<Self::Axis>;

    fn length(&self, axis: Self::Axis) -> usize;

    fn without(&self, axis: Self::Axis, is_removed: impl Fn(usize) -> bool) -> Option<Self>;

    /// The numbers and letters that can be lowered.
    fn numbers(&self) -> Vec<Number>;

    /// A copy in which each number's distance is `distance(position, current distance)`.
    fn with_distances(&self, distance: impl FnMut(usize, u64) -> u64) -> Option<Self>;
}

/// What shrinking minimizes, compared field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Complexity {
    parts: usize,
    /// The sum of every number's distance from its simplest value.
    distance: u128,
}

/// What is known of the inputs' format.
#[derive(Clone, Copy)]
pub enum InputFormat<'a> {
    /// Every candidate keeps the generator's rules.
    Described(&'a Generator),
    /// Plain text. Holds other inputs of the same problem, the longest last.
    Plain(&'a [Vec<u8>]),
}

/// Returns the last input that `oracle` accepted. Changes that might break an unstated rule of the
/// problem are tried only if a validator can reject them.
pub fn shrink(
    input: &[u8],
    format: InputFormat,
    has_validator: bool,
    oracle: &mut dyn Oracle,
) -> Vec<u8> {
    match format {
        InputFormat::Described(generator) => {
            let codecs = Described::codecs(generator, input, has_validator);
            shrink_by(&Vec::from_iter(&codecs), input, has_validator, oracle)
        }
        InputFormat::Plain(examples) => {
            let shapes = text::shapes(input, examples, has_validator);
            shrink_by(&shapes, input, has_validator, oracle)
        }
    }
}

fn shrink_by(
    codecs: &[impl Codec],
    input: &[u8],
    has_validator: bool,
    oracle: &mut dyn Oracle,
) -> Vec<u8> {
    let mut best = input.to_vec();
    // Once the turn comes back to the codec that made the last change, none can improve further.
    let mut last_improver = None;
    for (index, codec) in std::iter::repeat_n(codecs.iter().enumerate(), MAX_ROUNDS).flatten() {
        if last_improver == Some(index) || oracle.should_stop() {
            break;
        }
        let smaller = codec
            .read(&best)
            .and_then(|input| codec.write(&passes::run(input, codec, has_validator, oracle)?));
        if let Some(smaller) = smaller {
            (best, last_improver) = (smaller, Some(index));
        }
        last_improver.get_or_insert(index);
    }
    best
}
