//! The rules that tie a value to those before it in its list: order, distinctness, a leading zero.

use std::collections::HashMap;

use super::Solver;
use super::column::Column;
use super::interval::Interval;
use crate::inputs::random::Range;
use crate::model::description::{Check, Kind, Relation};

/// All values are ranks.
#[derive(Default)]
pub struct Sequence {
    order: Option<Order>,
    distinct: Option<Distinct>,
    /// The rank of `0`, and the sorted indices at which it may not stand.
    leading_zero: Option<(i64, Vec<usize>)>,
    previous: i64,
    /// What the current value may not be.
    banned: Option<i64>,
}

struct Order {
    /// Of each value to the next.
    relation: Relation,
    starts: Vec<usize>,
    /// For each value, the range that leaves room for all later ones.
    ranges: Vec<Interval>,
}

struct Distinct {
    starts: Vec<usize>,
    /// For each rank that is taken, a higher one such that all between are taken too.
    next: HashMap<i128, i128>,
}

impl Sequence {
    pub fn of(solver: &Solver, column: &Column) -> Self {
        let (system, id) = (solver.system, column.id);
        let mut sequence = Self::default();
        for rule in system.rules.iter().filter(|rule| rule.only_if.is_none()) {
            let groups = || solver.groups(id, system.item_depth(rule.each));
            let starts = || groups().iter().map(|group| group.start).collect();
            match rule.check {
                Check::Sorted(sorted, relation) if sorted == id => {
                    let ranges = column
                        .runs
                        .iter()
                        .flat_map(|run| run.indices.clone().map(|_| run.ranks.into()));
                    let mut ranges: Vec<Interval> = ranges.collect();
                    for index in groups()
                        .into_iter()
                        .flat_map(|group| (group.start + 1..group.end).rev())
                    {
                        ranges[index - 1] = ranges[index - 1].such_that(relation, ranges[index]);
                    }
                    let starts = starts();
                    sequence.order = Some(Order {
                        relation,
                        starts,
                        ranges,
                    });
                }
                Check::Distinct(ref ids) if *ids == [id] && system.kind(id) != Kind::Length => {
                    let (starts, next) = (starts(), HashMap::new());
                    sequence.distinct = Some(Distinct { starts, next });
                }
                Check::NoLeadingZero { letter } if letter == id => {
                    let words = solver.groups(id, system.depth(id) - 1).into_iter();
                    let starts = words.filter(|word| word.len() > 1).map(|word| word.start);
                    let zero = system.choices[id].ranks(Interval::point(b'0'));
                    sequence.leading_zero = zero.map(|(rank, _)| (rank, starts.collect()));
                }
                _ => {}
            }
        }
        sequence
    }

    /// Moves on to the value at `index`, and narrows its `ranks`.
    pub fn ranks_at(&mut self, index: usize, ranks: Range) -> Option<Range> {
        let is_start = |starts: &[usize]| starts.binary_search(&index).is_ok();
        if let Some(distinct) = self.distinct.as_mut().filter(|it| is_start(&it.starts)) {
            distinct.next = HashMap::new();
        }
        let zero = self
            .leading_zero
            .as_ref()
            .filter(|(_, starts)| is_start(starts));
        self.banned = zero.map(|(rank, _)| *rank);
        let Some(order) = &self.order else {
            return Some(ranks);
        };
        let mut range = order.ranges[index];
        if !is_start(&order.starts) {
            range = range.such_that(order.relation.flipped(), Interval::point(self.previous));
            self.banned = (order.relation == Relation::Unequal).then_some(self.previous);
        }
        (!range.is_empty()).then_some((range.low as i64, range.high as i64))
    }

    /// The first allowed rank from `wish` on, going round to the start of `ranks`.
    pub fn allowed_near(&mut self, wish: i64, (low, high): Range) -> Option<i64> {
        let mut allowed_from = |from: i64| {
            let mut rank = self.untaken_from(from.into());
            if self.banned.map(i128::from) == Some(rank) {
                rank = self.untaken_from(rank + 1);
            }
            (rank <= high.into()).then_some(rank as i64)
        };
        allowed_from(wish).or_else(|| allowed_from(low))
    }

    pub fn push(&mut self, rank: i64) {
        self.previous = rank;
        if let Some(distinct) = &mut self.distinct {
            distinct.next.insert(rank.into(), i128::from(rank) + 1);
        }
    }

    fn untaken_from(&mut self, from: i128) -> i128 {
        let Some(Distinct { next, .. }) = &mut self.distinct else {
            return from;
        };
        let mut untaken = from;
        while let Some(&higher) = next.get(&untaken) {
            untaken = higher;
        }
        // Shortening the path keeps many equal wishes from taking quadratic time.
        let mut taken = from;
        while let Some(higher) = next.get_mut(&taken) {
            taken = std::mem::replace(higher, untaken);
        }
        untaken
    }
}
