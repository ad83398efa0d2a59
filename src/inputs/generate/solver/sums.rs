//! Keeps track of a sum while the values that it adds up are chosen one by one.

use super::column::Column;
use super::constraint::variables_in;
use super::interval::Interval;
use super::scope::{Scope, Total};
use super::{Solver, System};
use crate::model::description::{Expr, Id};

/// Terms are cut to this, so that adding all of them cannot overflow.
const LARGEST_TERM: i128 = 1 << 94;

pub struct RunningSum<'a> {
    pub expr: &'a Expr,
    /// How many positions its items share.
    pub depth: usize,
    /// Whether it has one term for each value of the column.
    pub is_over_the_column: bool,
    over: Id,
    term: &'a Expr,
    /// For each run of the column, what a term can be before its value is chosen.
    terms: Vec<Interval>,
    /// The index at which the values under the current sum end.
    end: usize,
    total: Interval,
}

impl<'a> RunningSum<'a> {
    /// `None` unless `expr` is a sum that reaches beyond one value of `id`, over items that exist
    /// by the time that `id` is chosen.
    pub fn of(expr: &'a Expr, id: Id, system: &System) -> Option<Self> {
        let Expr::Sum { over, depth, term } = expr else {
            return None;
        };
        let (own, items) = (system.depth(id), system.item_depth(Some(*over)));
        let is_related =
            system.variables[id].within == Some(*over) || variables_in(term).contains(&id);
        (*depth < own && items <= own).then(|| Self {
            expr,
            depth: *depth,
            is_over_the_column: items == own && is_related,
            over: *over,
            term,
            terms: Vec::new(),
            end: 0,
            total: Interval::point(0),
        })
    }

    pub fn note_run(&mut self, scope: &Scope) {
        self.terms.push(self.term_in(scope));
    }

    /// What the sum is while the value at `index` is chosen.
    pub fn enter(
        &mut self,
        solver: &Solver,
        column: &Column,
        run: usize,
        index: usize,
        positions: &[usize],
    ) -> (&'a Expr, Total) {
        if index >= self.end {
            self.start(solver, column, &positions[..self.depth]);
        }
        if !self.is_over_the_column {
            return (self.expr, Total::Apart(self.total));
        }
        self.total.low -= self.terms[run].low;
        self.total.high -= self.terms[run].high;
        (self.expr, Total::Rest(self.total))
    }

    /// Counts in the value that `chosen` has.
    pub fn leave(&mut self, chosen: &Scope) {
        if self.is_over_the_column {
            self.total = self.total.plus(self.term_in(chosen));
        }
    }

    fn start(&mut self, solver: &Solver, column: &Column, outer: &[usize]) {
        let view = solver.view();
        let indices = view.range(column.id, outer);
        self.end = indices.end;
        let mut total = Interval::point(0);
        if self.is_over_the_column {
            indices.for_each(|index| total = total.plus(self.terms[column.run_at(index)]));
        } else {
            view.find_item(Some(self.over), outer, &mut |positions| {
                total = total.plus(self.term_in(&solver.scope(&view, &[], positions)));
                None::<()>
            });
        }
        self.total = total;
    }

    fn term_in(&self, scope: &Scope) -> Interval {
        let Interval { low, high } = scope.eval(self.term).unwrap_or(Interval::point(0));
        let cut = |end: i128| end.clamp(-LARGEST_TERM, LARGEST_TERM);
        Interval::new(cut(low), cut(high))
    }
}
