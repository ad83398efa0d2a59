//! The size of each round.
//!
//! Most bugs show on a short input, and a long one costs as much as hundreds of those. But an
//! overflow or a slow path shows only on the longest, and a slow program gets through few rounds.
//! So a search starts small, climbs to the largest size at once, and then stays mostly small.

use crate::inputs::Random;
use crate::lab::inputs::Inputs;

/// The sizes at which any brute force is quick.
pub const SMALL_SIZE: u64 = 10;
pub const USUAL_SIZE: u64 = 32;
/// One for each style of described input.
const OPENING_ROUNDS: u64 = 16;
/// Before this round, the ordinary sizes are all small.
const SMALL_ROUNDS: u64 = 200;
pub const CLIMB_FACTOR: u64 = 4;
/// Odd, so that the rounds at the largest size go through every style.
const ROUNDS_PER_LARGEST: u64 = 7;

#[derive(Clone, Copy)]
pub struct Schedule {
    pub least: u64,
    pub largest: u64,
    /// How many early rounds have the largest size.
    largest_rounds: u64,
    /// One in this many of the other rounds may have any size.
    rounds_per_large: usize,
}

impl Schedule {
    pub fn new(inputs: &Inputs, largest: u64) -> Self {
        let (least, largest_rounds, rounds_per_large) = match inputs {
            Inputs::Generated { .. } => (1, 4, 16),
            // A large number is as quick to write and to read as a small one.
            Inputs::Described(generator) if generator.sizes_numbers() => (0, OPENING_ROUNDS, 2),
            Inputs::Described(_) => (0, OPENING_ROUNDS, 16),
        };
        Self {
            least,
            largest,
            largest_rounds,
            rounds_per_large,
        }
    }

    pub fn size(self, round: u64, seed: u64) -> u64 {
        let Some(later) = round.checked_sub(OPENING_ROUNDS) else {
            return (self.least + round * (SMALL_SIZE + 1 - self.least) / OPENING_ROUNDS)
                .min(self.largest);
        };
        let climb = u64::from((self.largest / SMALL_SIZE).max(1).ilog(CLIMB_FACTOR));
        let Some(after) = later.checked_sub(climb) else {
            return SMALL_SIZE * CLIMB_FACTOR.pow(later as u32 + 1);
        };
        if after.is_multiple_of(ROUNDS_PER_LARGEST)
            && after / ROUNDS_PER_LARGEST < self.largest_rounds
        {
            return self.largest;
        }
        // Not the stream from which the same seed draws the input.
        let mut random = Random::new(!seed);
        if !random.one_in(self.rounds_per_large) {
            let usual = if round < SMALL_ROUNDS {
                SMALL_SIZE
            } else {
                USUAL_SIZE
            };
            return random.within((self.least as i64, usual.min(self.largest) as i64)) as u64;
        }
        match random.below(16) {
            0 => self.largest,
            1 => random.within((1, self.largest as i64)) as u64,
            _ => random.magnitude(self.largest),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_start_small_reach_the_largest_early_and_stay_mostly_small() {
        let schedule = |largest| Schedule {
            least: 1,
            largest,
            largest_rounds: 4,
            rounds_per_large: 16,
        };
        let sizes: Vec<_> = (0..4000).map(|it| schedule(200_000).size(it, it)).collect();
        assert!(sizes[..24].is_sorted());
        assert_eq!(
            [sizes[0], sizes[15], sizes[16], sizes[23]],
            [1, 10, 40, 200_000]
        );
        assert_eq!(sizes.iter().max(), Some(&200_000));
        assert!(sizes.iter().filter(|size| **size > USUAL_SIZE).count() < 250);
        for largest in [1, 3, 39, 40, 41] {
            assert!((0..400).all(|it| (1..=largest).contains(&schedule(largest).size(it, it))));
        }
    }
}
