//! Counts how many items can all differ, which limits the length of their list.

use super::constraint::Keys;
use super::interval::Interval;
use super::scope::Scope;
use crate::model::description::{Id, Relation};

impl Scope<'_> {
    /// The most items that can differ in `keys`.
    pub(super) fn capacity(&self, keys: &Keys) -> i128 {
        /// No list is this long, and products of such counts do not overflow.
        const PLENTY: i128 = 1 << 50;
        let count = |id: Id| {
            self.system.choices[id]
                .count_within(self.open[id])
                .min(PLENTY)
        };
        match *keys {
            Keys::Tuples(ref ids) => ids.iter().fold(1, |all, id| (all * count(*id)).min(PLENTY)),
            Keys::Words { length, letter } => {
                let lengths = self.open[length].intersect(Interval::at_least(0));
                let words = |length: i128| count(letter).saturating_pow(length.min(64) as u32);
                match lengths.count() {
                    64.. => PLENTY,
                    _ => (lengths.low..=lengths.high)
                        .map(|it| words(it).min(PLENTY))
                        .sum(),
                }
            }
            Keys::Pairs { ends, .. } if ends.iter().any(|id| self.open[*id].count() >= PLENTY) => {
                PLENTY
            }
            Keys::Pairs {
                ends,
                relation,
                is_ordered,
            } => {
                let [first, second] = ends.map(|id| self.open[id]);
                let both = first.hull(second);
                let unordered = match relation {
                    _ if is_ordered || both.count() >= PLENTY => PLENTY,
                    Some(Relation::Unequal) => pairs(both, Some(Relation::Less), both),
                    _ => pairs(both, Some(Relation::AtMost), both),
                };
                (pairs(first, relation, second).min(unordered)).min(count(ends[0]) * count(ends[1]))
            }
        }
    }
}

/// How many pairs of a value of `first` and one of `second` stand in `relation`.
fn pairs(first: Interval, relation: Option<Relation>, second: Interval) -> i128 {
    let (all, equal) = (
        first.count() * second.count(),
        first.intersect(second).count(),
    );
    // How many pairs `from <= a < b <= to` there are.
    let triangle = |from: i128, to: i128| (to - from).max(0) * (to - from + 1) / 2;
    let less = match equal {
        0 if first.low < second.low => all,
        0 => 0,
        _ => {
            triangle(first.low, second.high)
                - triangle(first.high + 1, second.high)
                - triangle(first.low, second.low - 1)
                + triangle(first.high + 1, second.low - 1)
        }
    };
    match relation {
        None => all,
        Some(Relation::Less) => less,
        Some(Relation::AtMost) => less + equal,
        Some(Relation::Equal) => equal,
        Some(Relation::Unequal) => all - equal,
        Some(Relation::AtLeast) => all - less,
        Some(Relation::Greater) => all - less - equal,
    }
}
