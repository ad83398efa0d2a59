//! Choosing all the values of one variable.

use std::ops;

use super::Solver;
use super::constraint::{Constraint, Demand};
use super::interval::Interval;
use super::scope::{End, Scope, Total};
use super::sequence::Sequence;
use super::sums::RunningSum;
use crate::inputs::random::Range;
use crate::model::description::{Expr, Id};

/// How often a value may be moved on because a rule about the whole list refuses it.
const MOST_REFUSALS: usize = 64;

/// What is known of a variable's values just before they are chosen.
pub struct Column<'a> {
    pub id: Id,
    /// They cover the column, in order.
    pub runs: Vec<Run>,
    /// Those that can still narrow it, directly or through other open variables.
    constraints: Vec<&'a Constraint>,
    sums: Vec<RunningSum<'a>>,
    /// Whether a value within its range may still break a constraint.
    needs_search: bool,
}

/// Values that have the same range.
pub struct Run {
    pub indices: ops::Range<usize>,
    /// Ranks among the variable's `Choices`.
    pub ranks: Range,
}

impl Column<'_> {
    pub fn len(&self) -> usize {
        self.runs.last().map_or(0, |run| run.indices.end)
    }

    pub fn ranks_at(&self, index: usize) -> Range {
        self.runs[self.run_at(index)].ranks
    }

    pub(super) fn run_at(&self, index: usize) -> usize {
        self.runs.partition_point(|run| run.indices.end <= index)
    }
}

impl<'a> Solver<'a> {
    /// `None` if some value of `id` has no range left.
    pub fn column(&self, id: Id) -> Option<Column<'a>> {
        let constraints = self.constraints_on(&[id]);
        let needs_no_search =
            |it: &&Constraint| it.is_linear() || it.is_in_choices && it.variables() == [id];
        let parts = constraints.iter().flat_map(|constraint| constraint.parts());
        let mut sums: Vec<_> = parts
            .filter_map(|part| RunningSum::of(part, id, self.system))
            .collect();
        let (view, mut runs) = (self.view(), Vec::new());
        for indices in self.groups(id, self.varying_depth(id, &constraints)) {
            let positions = view.positions_of(id, indices.start);
            let mut scope = self.scope(&view, &constraints, &positions);
            scope.propagate().then_some(())?;
            sums.iter_mut().for_each(|sum| sum.note_run(&scope));
            let ranks = self.system.choices[id].ranks(scope.open[id])?;
            runs.push(Run { indices, ranks });
        }
        Some(Column {
            id,
            runs,
            needs_search: !constraints.iter().all(needs_no_search),
            constraints,
            sums,
        })
    }

    /// The ranks that each of `ids` can have, for the value of the first at `index`.
    pub fn ranks_together(&self, ids: &[Id], index: usize) -> Option<Vec<Range>> {
        let (view, constraints) = (self.view(), self.constraints_on(ids));
        let positions = view.positions_of(ids[0], index);
        let mut scope = self.scope(&view, &constraints, &positions);
        scope.propagate().then_some(())?;
        (ids.iter()
            .map(|id| self.system.choices[*id].ranks(scope.open[*id])))
        .collect()
    }

    /// The highest rank that the value at `index` can have if it shares every sum evenly with the
    /// other values. `None` if no sum limits it.
    pub fn even_share(&self, column: &Column, index: usize) -> Option<i64> {
        let own = column.sums.iter().filter(|sum| sum.is_over_the_column);
        own.clone().next()?;
        let (id, view) = (column.id, self.view());
        let positions = view.positions_of(id, index);
        let count = |sum: &RunningSum| view.range(id, &positions[..sum.depth]).len() as i128;
        let sums: Vec<_> = own.map(|sum| (sum.expr, Total::Even(count(sum)))).collect();
        let has_sum = |it: &&Constraint| {
            it.parts()
                .iter()
                .any(|part| matches!(part, Expr::Sum { .. }))
        };
        let constraints: Vec<_> = column.constraints.iter().copied().filter(has_sum).collect();
        let scope = Scope {
            sums: &sums,
            ..self.scope(&view, &constraints, &positions)
        };
        let share = scope.extreme(id, self.hulls[id], End::High)?;
        Some(self.system.choices[id].rank_near(share as i64, (i64::MIN, i64::MAX)))
    }

    /// Gives each value of the column the nearest to its wish that keeps the rules. `None` if one
    /// has none, or if finding them takes too long.
    pub fn choose(&mut self, mut column: Column<'a>, wishes: &[i64]) -> Option<()> {
        let (id, choices) = (column.id, &self.system.choices[column.id]);
        let mut sequence = Sequence::of(self, &column);
        let mut sums = std::mem::take(&mut column.sums);
        let count = column.len() as u64;
        let most_work = self.work.get() + 5000 + 4 * count + (60 * count).min(2_000_000);
        for (number, run) in column.runs.iter().enumerate() {
            for index in run.indices.clone() {
                let ranks = sequence.ranks_at(index, run.ranks)?;
                let wish = sequence.allowed_near(choices.rank_near(wishes[index], ranks), ranks)?;
                let rank = match column.needs_search {
                    true => self.search(
                        &column,
                        &mut sums,
                        &mut sequence,
                        (number, index),
                        wish,
                        ranks,
                    )?,
                    false => wish,
                };
                sequence.push(rank);
                self.columns[id].push(choices.value(rank));
                if self.work.get() > most_work {
                    return None;
                }
            }
        }
        self.record(id)
    }

    fn search(
        &self,
        column: &Column,
        sums: &mut [RunningSum<'a>],
        sequence: &mut Sequence,
        (run, index): (usize, usize),
        mut wish: i64,
        ranks: Range,
    ) -> Option<i64> {
        let (id, view) = (column.id, self.view());
        let (choices, positions) = (&self.system.choices[id], view.positions_of(id, index));
        let totals = sums
            .iter_mut()
            .map(|sum| sum.enter(self, column, run, index, &positions));
        let totals: Vec<_> = totals.collect();
        let scope = Scope {
            sums: &totals,
            ..self.scope(&view, &column.constraints, &positions)
        };
        for _ in 0..MOST_REFUSALS {
            let chosen = scope.nearest(id, choices.value(wish).into(), choices.values(ranks))?;
            let rank = choices.rank_near(chosen.open[id].low as i64, ranks);
            if sequence.allowed_near(rank, ranks) == Some(rank) {
                sums.iter_mut().for_each(|sum| sum.leave(&chosen));
                return Some(rank);
            }
            wish = sequence.allowed_near(if wish < ranks.1 { wish + 1 } else { ranks.0 }, ranks)?;
        }
        None
    }

    /// The constraints that are linked to `ids` through open variables, and may still fail.
    fn constraints_on(&self, ids: &[Id]) -> Vec<&'a Constraint> {
        let system = self.system;
        let is_settled = |constraint: &Constraint, whole: &Scope| match &constraint.demand {
            Demand::Compare(comparison) => whole.is_certain(comparison),
            Demand::OneOf(..) => false,
            Demand::Enough { keys, .. } => {
                system.depth(keys.variables()[0]) <= system.depth(ids[0])
            }
        };
        let open_variables = |constraint: &'a Constraint| {
            let mut ids = constraint.variables();
            ids.extend(
                constraint
                    .each
                    .iter()
                    .flat_map(|each| system.lists[*each].iter().chain([each])),
            );
            ids.retain(|id| !self.is_chosen[*id]);
            (constraint, ids)
        };
        let mut others: Vec<_> = self.in_whole(|whole| {
            let unsettled = self
                .constraints
                .iter()
                .copied()
                .filter(|it| !is_settled(it, &whole));
            unsettled.map(open_variables).collect()
        });
        let (mut linked, mut pending) = (Vec::new(), ids.to_vec());
        while let Some(id) = pending.pop() {
            for (constraint, ids) in others.extract_if(.., |(_, ids)| ids.contains(&id)) {
                linked.push(constraint);
                pending.extend(ids);
            }
        }
        linked
    }

    /// How many of its positions the range of a value of `id` depends on.
    fn varying_depth(&self, id: Id, constraints: &[&Constraint]) -> usize {
        let (system, own) = (self.system, self.system.depth(id));
        let depth = |part: &Expr| match part {
            Expr::Variable(other) => {
                let is_aligned = system.lists[*other]
                    .iter()
                    .zip(&system.lists[id])
                    .all(|(a, b)| a == b);
                let varies = self.is_chosen[*other] && self.hulls[*other].value().is_none();
                match (is_aligned, varies) {
                    (false, _) => own,
                    (true, true) => system.depth(*other),
                    (true, false) => 0,
                }
            }
            Expr::Position(depth) => depth + 1,
            Expr::At(..) => own,
            Expr::Number(_) | Expr::Binary(..) | Expr::Sum { .. } => 0,
        };
        let guards = constraints
            .iter()
            .filter_map(|it| it.each)
            .filter(|each| self.is_chosen[*each]);
        let guards = guards
            .filter(|each| !system.lists[id].contains(each))
            .map(|_| own);
        let parts = constraints.iter().flat_map(|constraint| constraint.parts());
        parts.map(depth).chain(guards).max().unwrap_or(0)
    }
}

impl From<Range> for Interval {
    fn from((low, high): Range) -> Self {
        Self::new(low, high)
    }
}
