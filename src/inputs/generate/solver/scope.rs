//! Propagation: narrowing what each open variable can be, until no constraint narrows it further.

use std::cell::Cell;

use super::constraint::{Constraint, Demand};
use super::interval::{INFINITE, Interval};
use super::system::{System, constant};
use crate::inputs::View;
use crate::model::description::{Expr, Id, Relation};

/// Stopping early only leaves intervals wider than they could be.
const MOST_PASSES: usize = 24;
/// How many parts of an interval one search may look at. Halving needs two for each bit.
const SEARCH_STEPS: usize = 400;

/// What a sum is while one of its items is being chosen.
#[derive(Debug, Clone, Copy)]
pub enum Total {
    /// The item is not part of it.
    Apart(Interval),
    /// The item's term, plus this for the others.
    Rest(Interval),
    /// Supposing that this many items all have about the item's term.
    Even(i128),
}

/// One item of an input that is partly chosen. A variable that lies deeper than the item stands for
/// all of its values below it. So with no positions, a scope is about the whole input.
#[derive(Clone)]
pub struct Scope<'a> {
    pub system: &'a System,
    pub constraints: &'a [&'a Constraint],
    pub chosen: &'a View<'a>,
    /// For each variable, an interval that holds all its values in the whole input.
    pub hulls: &'a [Interval],
    pub positions: &'a [usize],
    /// The sums that reach beyond the item, by their address.
    pub sums: &'a [(&'a Expr, Total)],
    /// Counts propagations, so that a hopeless input is given up.
    pub work: &'a Cell<u64>,
    /// For each variable, what it can be here.
    pub open: Vec<Interval>,
}

impl Scope<'_> {
    /// False if the constraints cannot all hold.
    pub fn propagate(&mut self) -> bool {
        self.propagate_for(MOST_PASSES).is_some()
    }

    /// Whether the intervals came to rest within `passes`. `None` if the constraints cannot hold.
    pub fn propagate_for(&mut self, passes: usize) -> Option<bool> {
        self.work.set(self.work.get() + 1);
        let mut before = Vec::new();
        for _ in 0..passes {
            before.clone_from(&self.open);
            if !self.constraints.iter().all(|it| self.revise(it)) {
                return None;
            }
            if before == self.open {
                return Some(true);
            }
        }
        Some(false)
    }

    /// This scope with `id` kept within `interval`, unless the constraints rule that out.
    pub fn with(&self, id: Id, interval: Interval) -> Option<Self> {
        let mut narrowed = self.clone();
        narrowed.open[id] = self.open[id].intersect(interval);
        (!narrowed.open[id].is_empty() && narrowed.propagate()).then_some(narrowed)
    }

    /// This scope with `id` set to a value within `range` that the constraints allow: `wish`, or
    /// else the nearest below it, or else the nearest above it.
    pub fn nearest(&self, id: Id, wish: i128, range: Interval) -> Option<Self> {
        self.with(id, Interval::point(wish)).or_else(|| {
            let value = (self.extreme(id, Interval::new(range.low, wish - 1), End::High))
                .or_else(|| self.extreme(id, Interval::new(wish + 1, range.high), End::Low))?;
            self.with(id, Interval::point(value))
        })
    }

    /// The lowest or highest value within `range` that the constraints allow, found by halving.
    pub fn extreme(&self, id: Id, range: Interval, end: End) -> Option<i128> {
        let mut pending = vec![range];
        for _ in 0..SEARCH_STEPS {
            let Some(narrowed) = self.with(id, pending.pop()?) else {
                continue;
            };
            let Interval { low, high } = narrowed.open[id];
            let (value, low, high) = match end {
                End::Low => (low, low + 1, high),
                End::High => (high, low, high - 1),
            };
            if narrowed.with(id, Interval::point(value)).is_some() {
                return Some(value);
            }
            let middle = (low + high) >> 1;
            let (lower, upper) = (Interval::new(low, middle), Interval::new(middle + 1, high));
            pending.extend(match end {
                End::Low => [upper, lower],
                End::High => [lower, upper],
            });
        }
        None
    }

    /// `None` if the expression is about something that does not exist, or is not known here.
    pub fn eval(&self, expr: &Expr) -> Option<Interval> {
        match expr {
            Expr::Number(_) => Some(constant(expr).map_or(Interval::ALL, Interval::point)),
            Expr::Variable(id) => Some(self.value(*id)?.map_or(self.open[*id], Interval::point)),
            Expr::At(id, at) if self.is_here(at) => self.eval(&Expr::Variable(*id)),
            Expr::At(id, at) => {
                let index = self.chosen.index(*id, &self.resolve(at)?)?;
                let value = self.chosen.columns[*id].get(index);
                let is_fixed = at.iter().all(|position| constant(position).is_some());
                (value.copied().map(Interval::point)).or(is_fixed.then(|| self.hulls[*id]))
            }
            Expr::Position(depth) => Some(match self.positions.get(*depth) {
                Some(position) => Interval::point(*position as i128),
                None => Interval::at_least(0),
            }),
            Expr::Binary(operator, left, right) => {
                Some(self.eval(left)?.apply(*operator, self.eval(right)?))
            }
            Expr::Sum { over, depth, term } if self.positions.len() <= *depth => {
                Some(self.item_count(*over, *depth)?.times(self.eval(term)?))
            }
            Expr::Sum { term, .. } => Some(match self.total(expr)? {
                Total::Apart(total) => total,
                Total::Rest(rest) => rest.plus(self.eval(term)?),
                Total::Even(count) => (self.eval(term)?.times(Interval::point(count)))
                    .plus(Interval::new(0, count - 1)),
            }),
        }
    }

    pub fn is_certain(&self, (left, relation, right): &(Expr, Relation, Expr)) -> bool {
        (self.eval(left).zip(self.eval(right))).is_some_and(|(a, b)| a.is_always(*relation, b))
    }

    /// The value of `id` here, if it is chosen. `None` if the item has no such value.
    fn value(&self, id: Id) -> Option<Option<i64>> {
        if self.system.depth(id) > self.positions.len() {
            return Some(None);
        }
        let index = self.chosen.index(id, self.positions)?;
        Some(self.chosen.columns[id].get(index).copied())
    }

    fn resolve(&self, at: &[Expr]) -> Option<Vec<usize>> {
        let position = |expr| usize::try_from(self.eval(expr)?.value()?).ok();
        at.iter().map(position).collect()
    }

    fn is_here(&self, at: &[Expr]) -> bool {
        self.resolve(at)
            .is_some_and(|at| self.positions.starts_with(&at))
    }

    fn total(&self, sum: &Expr) -> Option<Total> {
        Some(
            self.sums
                .iter()
                .find(|(known, _)| std::ptr::eq(*known, sum))?
                .1,
        )
    }

    fn item_count(&self, over: Id, depth: usize) -> Option<Interval> {
        let mut lists = self.system.lists[over].iter().chain([&over]).skip(depth);
        lists.try_fold(Interval::point(1), |count, list| {
            let length = self.eval(&Expr::Variable(*list))?;
            Some(count.times(length.intersect(Interval::at_least(0))))
        })
    }

    /// A rule about the items of a list that may be empty says nothing about what lies outside that
    /// list. If it cannot hold, the list is empty.
    fn revise(&mut self, constraint: &Constraint) -> bool {
        let around = constraint
            .each
            .iter()
            .flat_map(|each| self.system.lists[*each].iter().chain([each]));
        let mut optional = None;
        for &list in around.skip(self.positions.len()) {
            match self.eval(&Expr::Variable(list)) {
                Some(length) if length.low > 0 => {}
                Some(length) if length.high > 0 => optional = Some(list),
                _ => return true,
            }
        }
        if constraint
            .only_if
            .as_ref()
            .is_some_and(|it| !self.is_certain(it))
        {
            return true;
        }
        let least_depth = self.system.item_depth(optional);
        let holds = self.meet(&constraint.demand, least_depth).unwrap_or(true);
        match optional {
            Some(list) if !holds => {
                self.narrow(&Expr::Variable(list), Interval::at_most(0), 0) != Some(false)
            }
            _ => holds,
        }
    }

    fn meet(&mut self, demand: &Demand, least_depth: usize) -> Option<bool> {
        match demand {
            Demand::Compare((left, relation, right)) => {
                let (a, b) = (self.eval(left)?, self.eval(right)?);
                Some(
                    self.narrow(left, a.such_that(*relation, b), least_depth)?
                        && self.narrow(right, b.such_that(relation.flipped(), a), least_depth)?,
                )
            }
            Demand::OneOf(value, ranges) => {
                let now = self.eval(value)?;
                let mut possible = Interval::new(INFINITE, -INFINITE);
                for (low, high) in ranges {
                    let range =
                        now.intersect(Interval::new(self.eval(low)?.low, self.eval(high)?.high));
                    if !range.is_empty() {
                        possible = possible.hull(range);
                    }
                }
                self.narrow(value, possible, least_depth)
            }
            Demand::Enough { count, keys } => {
                let most = Interval::at_most(self.capacity(keys));
                self.narrow(count, most, least_depth)
            }
        }
    }

    /// Narrows the variables of `expr`, those at `least_depth` or deeper, so that its value can be
    /// within `target`.
    fn narrow(&mut self, expr: &Expr, target: Interval, least_depth: usize) -> Option<bool> {
        let now = self.eval(expr)?;
        let target = now.intersect(target);
        if target.is_empty() || target == now {
            return Some(!target.is_empty());
        }
        Some(match expr {
            Expr::Variable(id) if self.system.depth(*id) >= least_depth => {
                self.open[*id] = target;
                true
            }
            Expr::At(id, at) if self.is_here(at) => {
                self.narrow(&Expr::Variable(*id), target, least_depth)?
            }
            Expr::Binary(operator, left, right) => {
                let (a, b) = (self.eval(left)?, self.eval(right)?);
                self.narrow(left, a.left_operand(*operator, b, target), least_depth)?
                    && self.narrow(right, b.right_operand(*operator, a, target), least_depth)?
            }
            Expr::Sum { over, depth, term } if self.positions.len() <= *depth => {
                let (count, each) = (self.item_count(*over, *depth)?, self.eval(term)?);
                let others = count.minus(Interval::point(1)).times(each);
                let is_direct = self.system.depth(*over) == *depth && each.low > 0;
                (count.low < 1 || self.narrow(term, target.minus(others), least_depth)?)
                    && (!is_direct
                        || self.narrow(&Expr::Variable(*over), target.over(each), least_depth)?)
            }
            Expr::Sum { term, .. } => match self.total(expr)? {
                Total::Apart(_) => true,
                Total::Rest(rest) => self.narrow(term, target.minus(rest), least_depth)?,
                Total::Even(count) => {
                    let share = target
                        .minus(Interval::new(0, count - 1))
                        .over(Interval::point(count));
                    self.narrow(term, share, least_depth)?
                }
            },
            Expr::Number(_) | Expr::Variable(_) | Expr::At(..) | Expr::Position(_) => true,
        })
    }
}

#[derive(Clone, Copy)]
pub enum End {
    Low,
    High,
}
