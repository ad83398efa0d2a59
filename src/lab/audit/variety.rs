//! Picks ordinary inputs that differ from each other in their sizes and answers.
//!
//! Mutants share the accepted solution's idea, and a hole's input is shrunk to what its one slip
//! needs. A solution with a wrong idea, such as a greedy one, tends to pass those inputs, and the
//! extreme ones that reach the bounds.

use std::collections::HashMap;
use std::time::Instant;

use super::panel::Panel;
use super::supply::{Draw, Supply};
use super::{Context, duplicates};
use crate::engine::Worker;
use crate::inputs::Random;
use crate::model::Result;
use crate::store::Digest;

/// How many inputs there are to pick from, if a third of the search's time allows.
const CANDIDATES: u64 = 256;
/// Below this size, the inputs of the holes leave little to add.
const LEAST_SIZE: u64 = 4;
/// Sizes within this factor of each other count as alike.
const SIZE_STEP: u64 = 4;

pub struct Candidate {
    pub draw: Draw,
    pub input: Digest,
    /// Of its input and its answer.
    pub bytes: u64,
    answer: Digest,
}

pub fn candidates(context: &Context, supply: &Supply, panel: &Panel) -> Result<Vec<Candidate>> {
    let deadline = Instant::now() + context.options.time / 3;
    let candidate = |worker: &mut Worker, number: &u64| {
        if Instant::now() >= deadline {
            return Ok(None);
        }
        let draw = draw(supply, context.options.seed.wrapping_add(*number));
        let input = supply.make(worker, draw)?;
        let Some(Ok(example)) = panel.example(&context.searching, worker, &input, None)? else {
            return Ok(None);
        };
        let case = example.case(context);
        Ok(Some(Candidate {
            draw,
            input: duplicates::digest(&case)?,
            bytes: example.size(),
            answer: Digest::of_bytes(&case.bytes(case.answer)?),
        }))
    };
    let made = (context.engine).map(&Vec::from_iter(0..CANDIDATES), candidate)?;
    Ok(made.into_iter().flatten().collect())
}

/// Each magnitude of size is as likely as any other.
fn draw(supply: &Supply, number: u64) -> Draw {
    let (mut random, largest) = (Random::new(number), supply.largest_size());
    // A size that only limits numbers costs nothing, and leaves them room to be small too.
    let size = match supply.sizes_numbers() && random.one_in(2) {
        true => largest,
        false => random.magnitude(largest.div_ceil(LEAST_SIZE)) * LEAST_SIZE,
    };
    Draw {
        seed: supply.ordinary_seed(number),
        size: size.min(largest),
    }
}

/// Each next draw has the size and the answer that have been given the least so far. Of several
/// such, it is the first.
pub fn most_varied(mut candidates: Vec<Candidate>) -> impl Iterator<Item = Draw> {
    let size_class = |it: &Candidate| it.draw.size.max(1).ilog(SIZE_STEP);
    let (mut sizes, mut answers) = (HashMap::new(), HashMap::new());
    std::iter::from_fn(move || {
        let uses = |it: &Candidate| -> usize {
            sizes.get(&size_class(it)).unwrap_or(&0) + answers.get(&it.answer).unwrap_or(&0)
        };
        let best = (0..candidates.len()).min_by_key(|&at| uses(&candidates[at]))?;
        let next = candidates.remove(best);
        *sizes.entry(size_class(&next)).or_insert(0_usize) += 1;
        *answers.entry(next.answer).or_insert(0_usize) += 1;
        Some(next.draw)
    })
}
