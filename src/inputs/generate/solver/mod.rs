//! Chooses values that keep the rules, one variable after another and without going back.
//!
//! The rules become a [`System`] of constraints. Before a value is chosen, a [`Scope`] narrows by
//! interval propagation what it can be, so that the variables still open keep a solution. The
//! caller *wishes* for values, and gets the nearest ones that fit.

mod capacity;
mod choices;
mod column;
mod constraint;
mod demands;
pub mod integers;
mod interval;
mod positions;
mod scope;
mod sequence;
mod sums;
mod system;

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;

pub use self::column::Column;
pub use self::constraint::{Constraint, Demand, Keys, variables_in};
pub use self::interval::{INFINITE, Interval};
pub use self::positions::look_ahead;
use self::scope::{End, Scope};
pub use self::system::{System, constant};
use crate::inputs::View;
use crate::model::description::{Check, Columns, Expr, Format, Id, Kind, Operator};

/// The most values that one input may have.
pub const MOST_VALUES: usize = 25_000_000;

#[derive(Clone)]
pub struct Solver<'a> {
    pub system: &'a System,
    /// For each variable, an interval that holds all its values.
    pub hulls: Vec<Interval>,
    /// The values chosen so far, as [`integers`].
    pub columns: Vec<Vec<i64>>,
    constraints: Vec<&'a Constraint>,
    is_chosen: Vec<bool>,
    /// For each chosen list, the running total of its lengths.
    starts: Vec<Vec<usize>>,
    work: Cell<u64>,
}

impl<'a> Solver<'a> {
    /// `None` if the constraints are seen to have no solution.
    pub fn new(system: &'a System) -> Option<Self> {
        let mut solver = Self::unpropagated(system, system.constraints.iter().collect());
        let has_choices = |id: Id| system.choices[id].count_within(Interval::ALL) > 0;
        let empty_lists = system.ids().filter(|id| !has_choices(*id));
        for list in empty_lists.map(|id| system.variables[id].within) {
            solver.hulls[list?].high = 0;
        }
        solver.propagate().then_some(solver)
    }

    fn unpropagated(system: &'a System, constraints: Vec<&'a Constraint>) -> Self {
        let count = system.variables.len();
        Self {
            system,
            hulls: vec![Interval::ALL; count],
            columns: vec![Vec::new(); count],
            constraints,
            is_chosen: vec![false; count],
            starts: vec![vec![0]; count],
            work: Cell::new(0),
        }
    }

    /// Keeps all values of `id` within `interval`. If that is impossible, changes nothing.
    pub fn restrict(&mut self, id: Id, interval: Interval) -> bool {
        let narrowed = self.in_whole(|whole| Some(whole.with(id, interval)?.open));
        narrowed.map(|hulls| self.hulls = hulls).is_some()
    }

    /// Adds a constraint, unless it cannot be met.
    pub fn prefer(&mut self, constraint: &'a Constraint) {
        self.constraints.push(constraint);
        if !self.propagate() {
            self.constraints.pop();
        }
    }

    /// Keeps every variable within what its type can hold.
    pub fn restrict_to_types(&mut self) -> bool {
        let is_text = matches!(self.system.description.format, Format::Text(_));
        self.system.ids().all(|id| {
            let limits = match self.system.kind(id) {
                Kind::Int => Interval::new(i32::MIN, i32::MAX),
                Kind::Long | Kind::Real => Interval::new(i64::MIN, i64::MAX),
                Kind::Bool => Interval::new(0, 1),
                // Up to the surrogates. A token of standard input has no blanks.
                Kind::Char => Interval::new(if is_text { b'!' } else { 0 }, 0xD7FF),
                Kind::Length => Interval::new(0, i64::MAX),
                Kind::Children => Interval::new(0, 3),
            };
            let list = self.system.variables[id].within;
            self.restrict(id, limits)
                || list.is_some_and(|it| self.restrict(it, Interval::point(0)))
        })
    }

    /// The lowest value that all of `id` can have at once.
    pub fn lowest(&self, id: Id) -> Option<i128> {
        self.in_whole(|whole| whole.extreme(id, self.hulls[id], End::Low))
    }

    pub fn highest(&self, id: Id) -> Option<i128> {
        self.in_whole(|whole| whole.extreme(id, self.hulls[id], End::High))
    }

    /// Whether comparisons go round in a circle, as in `a < b <= a`. Comparisons of two variables
    /// otherwise come to rest within two passes for each variable, as Bellman-Ford does.
    pub fn has_cycle(&self) -> bool {
        let is_certain = |constraint: &Constraint| {
            let mut lists = constraint
                .each
                .iter()
                .flat_map(|each| self.system.lists[*each].iter().chain([each]));
            lists.all(|list| self.hulls[*list].low > 0)
        };
        let pairwise = self.constraints.iter().copied();
        let pairwise =
            pairwise.filter(|it| it.is_linear() && it.variables().len() <= 2 && is_certain(it));
        let mut solver = Self::unpropagated(self.system, pairwise.collect());
        solver.hulls.clone_from(&self.hulls);
        solver.in_whole(|mut whole| whole.propagate_for(2 * self.hulls.len() + 2)) != Some(true)
    }

    /// The variables in the order in which they must be chosen: outer ones first, and otherwise
    /// by `priority`.
    pub fn order<P: Ord>(&self, priority: impl Fn(Id) -> P) -> Vec<Id> {
        let system = self.system;
        let mut is_divisor = vec![false; system.variables.len()];
        for part in self.constraints.iter().flat_map(|it| it.parts()) {
            if let Expr::Binary(Operator::Modulo, _, divisor) = part {
                variables_in(divisor)
                    .into_iter()
                    .for_each(|id| is_divisor[id] = true);
            }
        }
        let source = |id: Id| {
            system.rules.iter().find_map(|rule| match rule.check {
                Check::Among { part, whole, .. }
                    if part == id && system.kind(id) != Kind::Length =>
                {
                    Some(whole)
                }
                _ => None,
            })
        };
        let mut ids: Vec<_> = system.ids().collect();
        ids.sort_by_cached_key(|&id| {
            let depth = system
                .depth(id)
                .max(source(id).map_or(0, |whole| system.depth(whole)));
            let is_shape = system.kind(id) == Kind::Children;
            (
                depth,
                source(id).is_some(),
                !is_shape,
                priority(id),
                !is_divisor[id],
            )
        });
        ids
    }

    pub fn view(&self) -> View<'_> {
        View::with_starts(
            &self.system.variables,
            &self.columns,
            Cow::Borrowed(&self.starts),
        )
    }

    /// The ranges of the column of `id` whose values share their first `depth` positions. Empty
    /// ones are left out.
    pub fn groups(&self, id: Id, depth: usize) -> Vec<Range<usize>> {
        let (view, lists) = (self.view(), &self.system.lists[id]);
        let list = lists[..depth.min(lists.len())].last().copied();
        let mut groups = Vec::new();
        view.find_item(list, &[], &mut |positions| {
            groups.extend(Some(view.range(id, positions)).filter(|it| !it.is_empty()));
            None::<()>
        });
        groups
    }

    /// The value of an expression that uses only chosen variables.
    pub fn value_at(&self, expr: &Expr, positions: &[usize]) -> Option<i64> {
        let (expr, view) = (integers::floor(&self.system.variables, expr), self.view());
        self.scope(&view, &[], positions)
            .eval(&expr)?
            .value()?
            .try_into()
            .ok()
    }

    /// A measure of the work done so far, the same on every machine.
    pub fn effort(&self) -> u64 {
        self.work.get() + self.columns.iter().map(Vec::len).sum::<usize>() as u64
    }

    /// The input, once every variable is chosen.
    pub fn finish(self) -> Columns {
        let variables = &self.system.description.variables;
        let mut columns = self.columns;
        columns.truncate(variables.len());
        for (variable, column) in variables.iter().zip(&mut columns) {
            column
                .iter_mut()
                .for_each(|it| *it = integers::to_stored(variable.kind, *it));
        }
        Columns(columns)
    }

    /// Takes note of a column that has all its values.
    fn record(&mut self, id: Id) -> Option<()> {
        self.is_chosen[id] = true;
        let column = &self.columns[id];
        if self.system.kind(id) == Kind::Length {
            let mut total = 0usize;
            for &length in column {
                total = total.saturating_add(usize::try_from(length).ok()?);
                self.starts[id].push(total);
            }
            let values = |id: Id| {
                self.system.variables[id]
                    .within
                    .map_or(1, |list| self.starts[list][self.starts[list].len() - 1])
            };
            if self.system.ids().map(values).fold(0, usize::saturating_add) > MOST_VALUES {
                return None;
            }
        }
        if let (Some(low), Some(high)) = (column.iter().min(), column.iter().max()) {
            self.hulls[id] = Interval::new(*low, *high);
        }
        self.propagate().then_some(())
    }

    fn propagate(&mut self) -> bool {
        let narrowed = self.in_whole(|mut whole| whole.propagate().then_some(whole.open));
        narrowed.map(|hulls| self.hulls = hulls).is_some()
    }

    fn in_whole<T>(&self, work: impl FnOnce(Scope) -> T) -> T {
        work(self.scope(&self.view(), &self.constraints, &[]))
    }

    fn scope<'s>(
        &'s self,
        chosen: &'s View<'s>,
        constraints: &'s [&'s Constraint],
        positions: &'s [usize],
    ) -> Scope<'s> {
        Scope {
            system: self.system,
            constraints,
            chosen,
            hulls: &self.hulls,
            positions,
            sums: &[],
            work: &self.work,
            open: self.hulls.clone(),
        }
    }
}
