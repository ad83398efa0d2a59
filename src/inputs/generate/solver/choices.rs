//! The values that a variable may take whatever the others are: an alphabet, or the odd numbers.

use super::interval::Interval;
use crate::inputs::random::Range;

/// A set of integers, numbered in order by their *ranks*. Ranks have no gaps, so drawing, sorting
/// and keeping values distinct need not know about the set.
#[derive(Debug, Clone)]
pub struct Choices {
    /// Sorted and disjoint. Each starts and ends at a member.
    ranges: Vec<Interval>,
    /// The distance between the members of a range.
    step: i128,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            ranges: vec![Interval::new(i64::MIN, i64::MAX)],
            step: 1,
        }
    }
}

impl Choices {
    /// Keeps the members that lie in one of `allowed`.
    pub fn keep_within(&mut self, mut allowed: Vec<Interval>) {
        allowed.sort_by_key(|range| range.low);
        let mut kept: Vec<Interval> = Vec::new();
        for own in &self.ranges {
            for range in &allowed {
                let unseen = kept.last().map_or(own.low, |last| last.high + 1);
                let shared = own.intersect(*range).intersect(Interval::at_least(unseen));
                kept.extend(aligned(shared, self.step, own.low));
            }
        }
        self.ranges = kept;
    }

    /// Keeps the members with this remainder. False if that is too costly to work out.
    pub fn keep_congruent(&mut self, modulus: i128, remainder: i128) -> bool {
        const MOST_TRIED: i128 = 10_000;
        if self.step > 1 && (modulus > MOST_TRIED || self.step > i64::MAX.into()) {
            return false;
        }
        let old = self.step;
        let (step, member) = match self.ranges.first() {
            Some(first) if old > 1 => {
                let mut members = (0..modulus).map(|count| first.low + count * old);
                let periods = (1..modulus).find(|count| count * old % modulus == 0);
                let member = members.find(|member| (member - remainder) % modulus == 0);
                (periods.unwrap_or(modulus) * old, member)
            }
            _ => (modulus, Some(remainder)),
        };
        let ranges = self.ranges.iter();
        self.ranges = (ranges.filter_map(|range| aligned(*range, step, member?))).collect();
        self.step = step;
        true
    }

    /// The ranks of the members within `values`, if there are any.
    pub fn ranks(&self, values: Interval) -> Option<Range> {
        let (low, high) = (
            self.rank_from(values.low),
            self.rank_from(values.high + 1) - 1,
        );
        (low <= high).then_some((low as i64, high as i64))
    }

    /// The rank of `value`, or else of the nearest member below it, brought within `ranks`.
    pub fn rank_near(&self, value: i64, (low, high): Range) -> i64 {
        (self.rank_from(i128::from(value) + 1) - 1).clamp(low.into(), high.into()) as i64
    }

    pub fn value(&self, rank: i64) -> i64 {
        let mut rest = i128::from(rank) - self.first_rank();
        for range in &self.ranges {
            let count = self.count(*range);
            if rest < count {
                return (range.low + rest * self.step) as i64;
            }
            rest -= count;
        }
        unreachable!("ranks come from `ranks`")
    }

    pub fn values(&self, (low, high): Range) -> Interval {
        Interval::new(self.value(low), self.value(high))
    }

    /// How many members lie within `values`.
    pub fn count_within(&self, values: Interval) -> i128 {
        (self.rank_from(values.high + 1) - self.rank_from(values.low)).max(0)
    }

    /// The rank of the first member that is at least `value`.
    fn rank_from(&self, value: i128) -> i128 {
        let below = |range: &Interval| self.count(range.intersect(Interval::at_most(value - 1)));
        self.first_rank() + self.ranges.iter().map(below).sum::<i128>()
    }

    /// Ranks start at the first member, so that they fit in 64 bits too.
    fn first_rank(&self) -> i128 {
        self.ranges.first().map_or(0, |range| range.low)
    }

    fn count(&self, range: Interval) -> i128 {
        match self.step {
            1 => range.count(),
            step => (range.count() + step - 1) / step,
        }
    }
}

/// `range`, cut to start and end a multiple of `step` away from `member`.
fn aligned(range: Interval, step: i128, member: i128) -> Option<Interval> {
    let low = range.low + (member - range.low).rem_euclid(step);
    let high = range.high - (range.high - member).rem_euclid(step);
    (low <= high).then_some(Interval { low, high })
}
