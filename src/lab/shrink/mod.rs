//! Shrinks a failing input: fewer elements, then smaller values.
//!
//! An input is parsed into a [`Structure`], by a signature (`values`) or by a guess at its format
//! (`text`). The `passes` then offer smaller inputs to an [`Oracle`], in a fixed order.

mod passes;
mod structure;
#[cfg(test)]
mod tests;
mod text;
mod values;

use self::structure::Structure;
use super::typed::Domain;

/// The most times that each codec is tried.
const MAX_ROUNDS: usize = 3;

/// Candidate inputs, each with an id for the oracle to return.
pub type Candidates<'a> = &'a mut (dyn Iterator<Item = (usize, Vec<u8>)> + Send);

/// Decides whether a candidate still fails.
pub trait Oracle {
    /// The id of the first candidate that is valid and fails like the original.
    fn first_failing(&mut self, candidates: Candidates) -> Option<usize>;

    /// Whether shrinking must end: the oracle will test no more candidates.
    fn should_stop(&self) -> bool;
}

/// One way to parse an input into a [`Structure`], and to write it back.
trait Codec: Sync {
    fn read(&self, input: &[u8]) -> Option<Structure>;
    fn write(&self, structure: &Structure) -> Option<Vec<u8>>;
}

/// What is known of the inputs' format.
#[derive(Clone, Copy)]
pub enum InputFormat<'a> {
    Typed(Domain<'a>),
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
    let codecs = codecs(input, format, has_validator);
    let mut best = input.to_vec();
    // Once the turn comes back to the codec that made the last change, none can improve further.
    let mut last_improver = None;
    for (index, codec) in std::iter::repeat_n(codecs.iter().enumerate(), MAX_ROUNDS).flatten() {
        if last_improver == Some(index) || oracle.should_stop() {
            break;
        }
        let smaller = codec.read(&best).and_then(|structure| {
            codec.write(&passes::run(structure, &**codec, has_validator, oracle)?)
        });
        if let Some(smaller) = smaller {
            (best, last_improver) = (smaller, Some(index));
        }
        last_improver.get_or_insert(index);
    }
    best
}

fn codecs<'a>(
    input: &[u8],
    format: InputFormat<'a>,
    has_validator: bool,
) -> Vec<Box<dyn Codec + 'a>> {
    match format {
        InputFormat::Plain(examples) => {
            let shapes = text::shapes(input, examples, has_validator).into_iter();
            shapes.map(|shape| Box::new(shape) as _).collect()
        }
        InputFormat::Typed(domain) => {
            // Equal lengths may be a rule, which only a validator can enforce.
            let choices: &[bool] = if has_validator {
                &[true, false]
            } else {
                &[true]
            };
            let codec = |keeps_lengths_equal| values::Arguments {
                domain,
                keeps_lengths_equal,
                may_change_letters: has_validator,
            };
            choices
                .iter()
                .map(|&choice| Box::new(codec(choice)) as _)
                .collect()
        }
    }
}
