//! Random numbers that are the same on every machine.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// An inclusive range: the lowest value, then the highest.
pub type Range = (i64, i64);

pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A stream of its own, so that how much of it is used does not affect this one.
    pub fn split(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    pub fn within(&mut self, (low, high): Range) -> i64 {
        let choices = u128::from(high.abs_diff(low)) + 1;
        let offset = (u128::from(self.0.next_u64()) * choices) >> 64;
        low.wrapping_add_unsigned(offset as u64)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.within((0, count as i64 - 1)) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A log-uniform number from 1 to `most`: each bit length is equally likely.
    pub fn magnitude(&mut self, most: u64) -> u64 {
        let most = most.clamp(1, i64::MAX as u64);
        let lowest = 1 << self.below(most.ilog2() as usize + 1);
        self.within((lowest as i64, most.min(2 * lowest - 1) as i64)) as u64
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::model::seeded(200))]

        #[test]
        fn draws_stay_in_range(seed: u64, a: i64, b: i64, most in 1..u64::MAX) {
            let mut random = Random::new(seed);
            prop_assert!((a.min(b)..=a.max(b)).contains(&random.within((a.min(b), a.max(b)))));
            prop_assert_eq!(random.within((a, a)), a);
            prop_assert!((1..=most).contains(&random.magnitude(most)));
        }
    }
}
