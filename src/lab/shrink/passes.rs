//! The passes that shrink an input, the largest changes first.
//!
//! Validators often have a rule of parity, such as an even count or an odd total. So chunks and
//! steps are powers of two, elements are also removed in pairs, values are also lowered in pairs,
//! and a change is retried with one value moved by 1.

use super::{Codec, Oracle, Shrinkable};
use crate::inputs::Random;

/// The most chunks or values that one pass tries, so that a long list cannot use up the time.
const MAX_CHUNKS: usize = 128;
/// Up to this many elements or values, every pair is tried.
const PAIRWISE_LIMIT: usize = 14;
const RANDOM_TRIES: usize = 400;

/// Runs the passes until none helps. `None` if the input could not be shrunk at all.
pub fn run<C: Codec>(
    input: C::Input,
    codec: &C,
    has_validator: bool,
    oracle: &mut dyn Oracle,
) -> Option<C::Input> {
    let start = input.complexity();
    let mut shrinker = Shrinker {
        best: input,
        codec,
        has_validator,
        oracle,
    };
    // A costly pass runs only when the cheap ones are stuck.
    while shrinker.improves(&[
        Shrinker::remove_chunks,
        Shrinker::lower_all,
        Shrinker::lower_each,
    ]) || shrinker.improves(&[Shrinker::remove_pairs, Shrinker::lower_pairs])
        || shrinker.improves(&[Shrinker::try_random_values])
    {}
    Some(shrinker.best).filter(|best| best.complexity() < start)
}

struct Shrinker<'a, C: Codec> {
    best: C::Input,
    codec: &'a C,
    has_validator: bool,
    oracle: &'a mut dyn Oracle,
}

impl<C: Codec> Shrinker<'_, C> {
    /// Runs `passes`, and returns whether any made progress.
    fn improves(&mut self, passes: &[fn(&mut Self)]) -> bool {
        let before = self.best.complexity();
        for pass in passes {
            if !self.oracle.should_stop() {
                pass(self);
            }
        }
        self.best.complexity() < before
    }

    /// Tries the changes numbered `0..count` in order. A change that still fails is kept, and
    /// applied again.
    fn try_changes(
        &mut self,
        count: usize,
        change: impl Fn(&C::Input, usize) -> Option<C::Input> + Sync,
    ) {
        let mut next = 0;
        while !self.oracle.should_stop() {
            let (best, codec, complexity) = (&self.best, self.codec, self.best.complexity());
            let mut candidates = (next..count).map(|index| {
                let smaller =
                    change(best, index).filter(|candidate| candidate.complexity() < complexity);
                (index, smaller.and_then(|smaller| codec.write(&smaller)))
            });
            let chosen = self.oracle.first_failing(&mut candidates);
            let Some((index, smaller)) =
                chosen.and_then(|index| Some((index, change(best, index)?)))
            else {
                return;
            };
            (next, self.best) = (index, smaller);
        }
    }

    /// Like `try_changes`. If a validator might reject a change for its parity, also tries it with
    /// the largest value 1 higher and 1 lower.
    fn try_changes_with_parity_fix(
        &mut self,
        count: usize,
        change: impl Fn(&C::Input, usize) -> Option<C::Input> + Sync,
    ) {
        let is_worthwhile = self.has_validator && self.best.numbers().len() <= 4 * PAIRWISE_LIMIT;
        let variants = if is_worthwhile { 3 } else { 1 };
        self.try_changes(count * variants, |best, index| {
            let changed = change(best, index / variants).filter(|changed| changed != best)?;
            match index % variants {
                0 => Some(changed),
                variant => with_parity_flipped(&changed, variant == 1),
            }
        });
    }

    fn for_each_axis(&mut self, mut work: impl FnMut(&mut Self, <C::Input as Shrinkable>::Axis)) {
        let mut done = std::collections::HashSet::new();
        // Removing positions from one axis can remove nested axes, so look again each time.
        while !self.oracle.should_stop()
            && let Some(axis) = (self.best.axes().into_iter()).find(|axis| !done.contains(axis))
        {
            done.insert(axis);
            work(self, axis);
        }
    }

    fn remove_chunks(&mut self) {
        self.for_each_axis(|this, axis| {
            for power in (0..=this.best.length(axis).max(1).ilog2()).rev() {
                let chunks = this.best.length(axis).div_ceil(1 << power);
                if chunks > MAX_CHUNKS {
                    break;
                }
                this.try_changes_with_parity_fix(chunks, |best, chunk| {
                    best.without(axis, |position| position >> power == chunk)
                });
            }
        });
    }

    fn remove_pairs(&mut self) {
        self.for_each_axis(|this, axis| {
            let pairs = pairs(this.best.length(axis));
            this.try_changes_with_parity_fix(pairs.len(), |best, index| {
                best.without(axis, |position| pairs[index].contains(&position))
            });
        });
    }

    /// Lowers all values at once, keeping equal values equal and mostly keeping their order.
    fn lower_all(&mut self) {
        self.try_changes_with_parity_fix(5, |best, variant| {
            let levels = distinct_distances(best);
            let lowest = *levels.first()?;
            best.with_distances(|_, distance| match variant {
                0 => 0,
                1 => levels.partition_point(|level| *level < distance) as u64,
                2 => distance - lowest,
                3 => distance >> 4,
                _ => distance / 2,
            })
        });
    }

    /// Lowers each set of equal values together, then each value alone.
    fn lower_each(&mut self) {
        for level in distinct_distances(&self.best)
            .into_iter()
            .rev()
            .take(MAX_CHUNKS)
        {
            if self.oracle.should_stop() {
                return;
            }
            let numbers = self.best.numbers();
            let is_level = |position: &usize| numbers[*position].distance() == level;
            let positions: Vec<_> = (0..numbers.len()).filter(is_level).collect();
            if positions.len() > 1 {
                self.lower(&positions);
            }
        }
        for position in 0..self.best.numbers().len().min(MAX_CHUNKS) {
            self.lower(&[position]);
        }
    }

    fn lower_pairs(&mut self) {
        for pair in pairs(self.best.numbers().len()) {
            self.lower(&pair);
        }
    }

    /// Lowers the values at the sorted `positions` by the same amount, as far as possible.
    fn lower(&mut self, positions: &[usize]) {
        let largest_step = |input: &C::Input| {
            let numbers = input.numbers();
            let distances = positions
                .iter()
                .map(|position| numbers[*position].distance());
            distances.min().unwrap_or(0)
        };
        let most = if self.oracle.should_stop() {
            0
        } else {
            largest_step(&self.best)
        };
        let Some(highest) = most.checked_ilog2() else {
            return;
        };
        let powers = (0..=highest).rev().map(|power| 1 << power);
        let steps: Vec<u64> = [most, most - 1].into_iter().chain(powers).collect();
        self.try_changes(steps.len(), |best, index| {
            let step = Some(steps[index]).filter(|step| *step <= largest_step(best))?;
            best.with_distances(|position, distance| {
                distance - positions.binary_search(&position).map_or(0, |_| step)
            })
        });
    }

    /// The last resort: when no small step helps, a smaller input with random values may still
    /// fail.
    fn try_random_values(&mut self) {
        if !self.has_validator || self.best.numbers().len() > PAIRWISE_LIMIT {
            return;
        }
        self.try_changes(RANDOM_TRIES, |best, index| {
            let mut random = Random::new(index as u64);
            let (axes, mut smaller) = (best.axes(), best.clone());
            for _ in 0..random.below(3) {
                let axis = *axes.get(random.below(axes.len().max(1)))?;
                let removed = random.below(smaller.length(axis).max(1));
                smaller = smaller.without(axis, |position| position == removed)?;
            }
            let max_distance =
                random.magnitude(distinct_distances(best).last()?.saturating_add(2)) as i64;
            smaller.with_distances(|_, _| random.within((0, max_distance)) as u64)
        });
    }
}

/// The distances of the numbers from their simplest values, sorted and without repeats.
fn distinct_distances(input: &impl Shrinkable) -> Vec<u64> {
    let mut distances: Vec<_> = input
        .numbers()
        .iter()
        .map(|number| number.distance())
        .collect();
    distances.sort_unstable();
    distances.dedup();
    distances
}

/// Every pair of indices below `count`, or none if `count` is over `PAIRWISE_LIMIT`.
fn pairs(count: usize) -> Vec<[usize; 2]> {
    let count = if count <= PAIRWISE_LIMIT { count } else { 0 };
    let with_earlier = |second| (0..second).map(move |first| [first, second]);
    (0..count).flat_map(with_earlier).collect()
}

/// A copy with the largest value changed by 1, which flips the parity of the total.
fn with_parity_flipped<S: Shrinkable>(input: &S, upwards: bool) -> Option<S> {
    let numbers = input.numbers();
    let largest = (0..numbers.len()).max_by_key(|position| numbers[*position].distance())?;
    let step = if upwards { 1 } else { -1 };
    input.with_distances(|position, distance| {
        distance.saturating_add_signed(if position == largest { step } else { 0 })
    })
}
