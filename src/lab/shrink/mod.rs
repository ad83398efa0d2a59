//! Cutting a failing input down: fewer elements, then smaller values.
//!
//! An input is read into a `sketch`, from the `values` of a signature or from plain `text`.
//! The `passes` then offer smaller sketches to an [`Oracle`], in an order that never varies.

mod passes;
mod sketch;
#[cfg(test)]
mod tests;
mod text;
mod values;

use self::sketch::Sketch;
use super::typed::Domain;

/// How often each way of reading an input gets its turn, at most.
const LAPS: usize = 3;

/// Inputs, each with a tag by which its maker knows it.
pub type Candidates<'a> = &'a mut (dyn Iterator<Item = (usize, Vec<u8>)> + Send);

pub trait Oracle {
    /// The tag of the first candidate that is valid and fails like the original.
    fn first_failing(&mut self, candidates: Candidates) -> Option<usize>;

    /// Whether it will look at no more candidates.
    fn is_spent(&self) -> bool;
}

/// One way to see structure in an input.
trait Reading: Sync {
    fn read(&self, input: &[u8]) -> Option<Sketch>;
    fn write(&self, sketch: &Sketch) -> Option<Vec<u8>>;
}

/// What is known of the inputs' format.
#[derive(Clone, Copy)]
pub enum Format<'a> {
    Typed(Domain<'a>),
    /// With other inputs of the same problem, the longest last.
    Plain(&'a [Vec<u8>]),
}

/// Gives the last input that `oracle` chose. Only where it `validates` are changes tried that
/// might break a rule which the format does not show.
pub fn shrink(input: &[u8], format: Format, validates: bool, oracle: &mut dyn Oracle) -> Vec<u8> {
    let readings = readings(input, format, validates);
    let mut best = input.to_vec();
    // The reading that made the last change has nothing more to give.
    let mut last_useful = None;
    for (index, reading) in std::iter::repeat_n(readings.iter().enumerate(), LAPS).flatten() {
        if last_useful == Some(index) || oracle.is_spent() {
            break;
        }
        let smaller = reading
            .read(&best)
            .and_then(|sketch| reading.write(&passes::run(sketch, &**reading, validates, oracle)?));
        if let Some(smaller) = smaller {
            (best, last_useful) = (smaller, Some(index));
        }
        last_useful.get_or_insert(index);
    }
    best
}

fn readings<'a>(input: &[u8], format: Format<'a>, validates: bool) -> Vec<Box<dyn Reading + 'a>> {
    match format {
        Format::Plain(examples) => {
            let shapes = text::shapes(input, examples, validates).into_iter();
            shapes.map(|shape| Box::new(shape) as _).collect()
        }
        Format::Typed(domain) => {
            let ties = [true].into_iter().chain(validates.then_some(false));
            let reading = |tied| values::Arguments {
                domain,
                tied,
                changes_letters: validates,
            };
            ties.map(|tied| Box::new(reading(tied)) as _).collect()
        }
    }
}
