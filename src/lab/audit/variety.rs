//! Picks inputs of the search that differ from each other in their sizes and answers.
//!
//! Mutants share the accepted solution's idea, and a hole's input is shrunk to what its one slip
//! needs. A solution with a wrong idea, such as a greedy one, tends to pass those inputs.

use std::collections::HashMap;

use super::panel::Example;
use super::supply::Draw;
use super::{Context, duplicates};
use crate::model::Result;
use crate::store::Digest;

/// Sizes within this factor of each other count as alike.
const SIZE_STEP: u64 = 4;

/// What is kept of an input of the search.
pub struct Tried {
    pub draw: Draw,
    pub input: Digest,
    /// Of its input and its answer.
    pub bytes: u64,
    answer: Digest,
}

impl Tried {
    /// `None` for an input that cannot be made again.
    pub fn of(context: &Context, example: &Example) -> Result<Option<Self>> {
        let case = example.case(context);
        let (input, answer) = (duplicates::digest(&case)?, case.bytes(case.answer)?);
        Ok(example.draw.map(|draw| Self {
            draw,
            input,
            bytes: example.size(),
            answer: Digest::of_bytes(&answer),
        }))
    }

    fn size_class(&self) -> u32 {
        self.draw.size.max(1).ilog(SIZE_STEP)
    }
}

/// Each next draw has the size and the answer that have been given the least so far. Of several
/// such, it is the one that was tried first.
pub fn most_varied(mut tried: Vec<&Tried>) -> impl Iterator<Item = Draw> {
    let (mut sizes, mut answers) = (HashMap::new(), HashMap::new());
    std::iter::from_fn(move || {
        let uses = |it: &Tried| -> usize {
            sizes.get(&it.size_class()).unwrap_or(&0) + answers.get(&it.answer).unwrap_or(&0)
        };
        let best = (0..tried.len()).min_by_key(|&at| uses(tried[at]))?;
        let next = tried.remove(best);
        *sizes.entry(next.size_class()).or_insert(0_usize) += 1;
        *answers.entry(next.answer).or_insert(0_usize) += 1;
        Some(next.draw)
    })
}
