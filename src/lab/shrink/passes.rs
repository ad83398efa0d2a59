//! The changes that make a sketch smaller, boldest first.
//!
//! Validators often have a rule of parity, such as an even count or an odd total. So runs and
//! steps are powers of two, elements also go in pairs, values also fall in pairs, and a change
//! is tried again with one value nudged by 1.

use super::sketch::{Axis, Sketch};
use super::{Oracle, Reading};
use crate::lab::random::Random;

/// A long list is cut into at most this many runs, lest it use up all the time.
const MOST_RUNS: usize = 128;
/// Up to this many elements or values, every pair is tried.
const FEW: usize = 14;
const REDRAWS: usize = 400;

/// A smaller sketch, if there is one.
pub fn run(
    sketch: Sketch,
    reading: &dyn Reading,
    validates: bool,
    oracle: &mut dyn Oracle,
) -> Option<Sketch> {
    let start = sketch.weight();
    let mut shrinker = Shrinker {
        best: sketch,
        reading,
        validates,
        oracle,
    };
    // A costly pass runs only when the cheap ones are stuck.
    while shrinker.improves(&[
        Shrinker::cut_runs,
        Shrinker::lower_all,
        Shrinker::lower_each,
    ]) || shrinker.improves(&[Shrinker::cut_pairs, Shrinker::lower_pairs])
        || shrinker.improves(&[Shrinker::redraw])
    {}
    Some(shrinker.best).filter(|best| best.weight() < start)
}

struct Shrinker<'a> {
    best: Sketch,
    reading: &'a dyn Reading,
    validates: bool,
    oracle: &'a mut dyn Oracle,
}

impl Shrinker<'_> {
    fn improves(&mut self, passes: &[fn(&mut Self)]) -> bool {
        let before = self.best.weight();
        for pass in passes {
            if !self.oracle.is_spent() {
                pass(self);
            }
        }
        self.best.weight() < before
    }

    /// Tries the changes numbered `0..count` in order. One that works is kept, and tried again.
    fn sweep(&mut self, count: usize, change: impl Fn(&Sketch, usize) -> Option<Sketch> + Sync) {
        let mut next = 0;
        while !self.oracle.is_spent() {
            let (best, reading, weight) = (&self.best, self.reading, self.best.weight());
            let mut candidates = (next..count).filter_map(|index| {
                let smaller = change(best, index).filter(|it| it.weight() < weight)?;
                Some((index, reading.write(&smaller)?))
            });
            let chosen = self.oracle.first_failing(&mut candidates);
            let Some((index, smaller)) = chosen.and_then(|it| Some((it, change(best, it)?))) else {
                return;
            };
            (next, self.best) = (index, smaller);
        }
    }

    /// As `sweep`, with each change also nudged, if a validator may be in the way.
    fn sweep_nudged(
        &mut self,
        count: usize,
        change: impl Fn(&Sketch, usize) -> Option<Sketch> + Sync,
    ) {
        let is_worthwhile = self.validates && self.best.numbers().len() <= 4 * FEW;
        let ways = if is_worthwhile { 3 } else { 1 };
        self.sweep(count * ways, |best, index| {
            let changed = change(best, index / ways).filter(|it| it != best)?;
            match index % ways {
                0 => Some(changed),
                way => nudged(&changed, way == 1),
            }
        });
    }

    fn for_each_axis(&mut self, mut work: impl FnMut(&mut Self, Axis)) {
        let mut done = std::collections::HashSet::new();
        // Cutting one axis takes others away with it.
        while !self.oracle.is_spent()
            && let Some(axis) = (self.best.loose_axes().into_iter()).find(|it| !done.contains(it))
        {
            done.insert(axis);
            work(self, axis);
        }
    }

    fn cut_runs(&mut self) {
        self.for_each_axis(|this, axis| {
            for power in (0..=this.best.axes[axis].length.ilog2()).rev() {
                let runs = this.best.axes[axis].length.div_ceil(1 << power);
                if runs > MOST_RUNS {
                    break;
                }
                this.sweep_nudged(runs, |best, run| {
                    best.without(axis, |it| it >> power == run)
                });
            }
        });
    }

    fn cut_pairs(&mut self) {
        self.for_each_axis(|this, axis| {
            let pairs = pairs(this.best.axes[axis].length);
            this.sweep_nudged(pairs.len(), |best, index| {
                best.without(axis, |it| pairs[index].contains(&it))
            });
        });
    }

    /// Changes that keep ties, and mostly the order too.
    fn lower_all(&mut self) {
        self.sweep_nudged(5, |best, way| {
            let levels = levels(best);
            let lowest = *levels.first()?;
            Some(best.with_distances(|_, distance| match way {
                0 => 0,
                1 => levels.partition_point(|level| *level < distance) as u64,
                2 => distance - lowest,
                3 => distance >> 4,
                _ => distance / 2,
            }))
        });
    }

    /// Equal values together, then each alone.
    fn lower_each(&mut self) {
        for level in levels(&self.best).into_iter().rev().take(MOST_RUNS) {
            if self.oracle.is_spent() {
                return;
            }
            let numbers = self.best.numbers();
            let is_level = |place: &usize| numbers[*place].distance() == level;
            let places: Vec<_> = (0..numbers.len()).filter(is_level).collect();
            if places.len() > 1 {
                self.lower(&places);
            }
        }
        for place in 0..self.best.numbers().len().min(MOST_RUNS) {
            self.lower(&[place]);
        }
    }

    fn lower_pairs(&mut self) {
        for pair in pairs(self.best.numbers().len()) {
            self.lower(&pair);
        }
    }

    /// Lowers the values at `places`, which are in order, all by as much as they can go.
    fn lower(&mut self, places: &[usize]) {
        let room = |sketch: &Sketch| {
            let numbers = sketch.numbers();
            let distances = places.iter().map(|place| numbers[*place].distance());
            distances.min().unwrap_or(0)
        };
        let most = if self.oracle.is_spent() {
            0
        } else {
            room(&self.best)
        };
        let Some(highest) = most.checked_ilog2() else {
            return;
        };
        let powers = (0..=highest).rev().map(|power| 1 << power);
        let steps: Vec<u64> = [most, most - 1].into_iter().chain(powers).collect();
        self.sweep(steps.len(), |best, index| {
            let step = Some(steps[index]).filter(|step| *step <= room(best))?;
            Some(best.with_distances(|place, distance| {
                distance - places.binary_search(&place).map_or(0, |_| step)
            }))
        });
    }

    /// No small step helps, but a smaller input with other values may still fail.
    fn redraw(&mut self) {
        if !self.validates || self.best.numbers().len() > FEW {
            return;
        }
        self.sweep(REDRAWS, |best, index| {
            let mut random = Random::new(index as u64);
            let (axes, mut smaller) = (best.loose_axes(), best.clone());
            for _ in 0..random.below(3) {
                let axis = *axes.get(random.below(axes.len().max(1)))?;
                let gone = random.below(smaller.axes[axis].length.max(1));
                smaller = smaller.without(axis, |it| it == gone)?;
            }
            let reach = random.magnitude(levels(best).last()?.saturating_add(2)) as i64;
            Some(smaller.with_distances(|_, _| random.within((0, reach)) as u64))
        });
    }
}

/// The distances that occur, rising.
fn levels(sketch: &Sketch) -> Vec<u64> {
    let mut levels: Vec<_> = sketch.numbers().iter().map(|it| it.distance()).collect();
    levels.sort_unstable();
    levels.dedup();
    levels
}

fn pairs(count: usize) -> Vec<[usize; 2]> {
    let count = if count <= FEW { count } else { 0 };
    let with_earlier = |second| (0..second).map(move |first| [first, second]);
    (0..count).flat_map(with_earlier).collect()
}

/// With the largest value changed by 1, which turns the parity of the total.
fn nudged(sketch: &Sketch, upwards: bool) -> Option<Sketch> {
    let numbers = sketch.numbers();
    let largest = (0..numbers.len()).max_by_key(|place| numbers[*place].distance())?;
    let step = if upwards { 1 } else { -1 };
    Some(sketch.with_distances(|place, distance| {
        distance.saturating_add_signed(if place == largest { step } else { 0 })
    }))
}
