//! What limits an input besides its rules: the size, the ranges of what no rule bounds, and memory.

use super::Generator;
use super::roles::Role;
use super::solver::{
    Constraint, Demand, INFINITE, Interval, Solver, constant, integers, variables_in,
};
use crate::model::Result;
use crate::model::description::{Check, Expr, Format, Id, Kind, Relation, Rule};

/// What a length without an upper bound is taken to be, where no size says otherwise.
pub const USUAL_LENGTH: i64 = 1000;
const USUAL_WORD_LENGTH: i64 = 10;
const LONGEST_LIST: i64 = 10_000_000;
/// Nested lists together hold this many items at most, unless the size or the rules ask for more.
const MOST_NESTED_ITEMS: i64 = 4_000_000;
/// However small the size, the sub-cases together may be this long.
const LEAST_SUB_CASE_TOTAL: i64 = 100;

impl Generator {
    /// For measuring growth: its inputs have uniform values and the very size that is asked for,
    /// even past the upper bounds. Rows grow with their array, unless a bound keeps them shorter.
    pub fn for_growth(&self) -> Result<Self> {
        let grows = |id: Id| match self.system.variables[id].within {
            _ if !self.roles.of[id].is_size() => false,
            Some(list) if self.roles.of[list] != Role::SubCases => {
                self.hulls[id].high >= self.hulls[list].high
            }
            _ => true,
        };
        let limits_growth = |rule: &Rule| match &rule.check {
            Check::Compare(size, Relation::Less | Relation::AtMost, bound)
            | Check::Compare(bound, Relation::Greater | Relation::AtLeast, size) => {
                let ids = variables_in(size);
                constant(bound).is_some() && !ids.is_empty() && ids.into_iter().all(grows)
            }
            _ => false,
        };
        let rules = self.rules().iter().filter(|rule| !limits_growth(rule));
        let mut generator = Self::new(&self.system.description, rules.cloned().collect())?;
        generator.is_for_growth = true;
        generator.largest_size = generator.find_largest_size(i64::MAX);
        Ok(generator)
    }

    /// `length` is what a length without an upper bound may be.
    pub(super) fn find_largest_size(&self, length: i64) -> u64 {
        let Some(solver) = self.solver_with_defaults(length.min(LONGEST_LIST)) else {
            return 1;
        };
        let sizes = self.system.ids().filter(|id| self.roles.of[*id].is_size());
        let largest = sizes.map(|id| {
            let highest = solver.highest(id).unwrap_or(solver.hulls[id].high);
            match self.roles.of[id] {
                Role::Magnitude => highest.max(-solver.hulls[id].low),
                _ => highest.min(LONGEST_LIST.into()),
            }
        });
        largest.max().unwrap_or(1).clamp(1, i64::MAX.into()) as u64
    }

    /// A solver in which no size is above `size`, unless it cannot be lower.
    pub(super) fn solver_within(&self, size: i64) -> Option<Solver<'_>> {
        let mut solver = self.solver_with_defaults(size.clamp(1, LONGEST_LIST))?;
        for id in self.system.ids() {
            let Interval { low, high } = solver.hulls[id];
            let size = i128::from(size);
            match self.roles.of[id] {
                Role::Value => {}
                Role::Magnitude if low < 0 => {
                    solver.restrict(
                        id,
                        Interval::new((-size).clamp(low, high), size.clamp(low, high)),
                    );
                }
                role => {
                    let size = if role == Role::Magnitude {
                        size
                    } else {
                        size.min(LONGEST_LIST.into())
                    };
                    let lowest = solver.lowest(id).unwrap_or(low);
                    solver.restrict(id, Interval::at_most(size.max(lowest)));
                }
            }
        }
        Some(solver)
    }

    /// A solver in which every variable has a lowest and a highest value.
    fn solver_with_defaults(&self, length: i64) -> Option<Solver<'_>> {
        const BILLION: i64 = 1_000_000_000;
        let mut solver = Solver::new(&self.system)?;
        let is_text = matches!(self.description().format, Format::Text(_));
        // Sizes come first, since they may bound the values.
        let mut ids: Vec<_> = self.system.ids().collect();
        ids.sort_by_key(|id| {
            (
                self.roles.of[*id] == Role::Value,
                self.roles.of[*id] == Role::Derived,
            )
        });
        for id in ids {
            let (low, high) = match (self.roles.of[id], self.system.kind(id)) {
                (Role::Word, _) => (1, USUAL_WORD_LENGTH),
                (Role::Size | Role::SubCases | Role::Derived | Role::Row, _) => (1, length),
                (_, Kind::Char) => ('a' as i64, 'z' as i64),
                (_, Kind::Real) => (
                    -1000 * integers::unit(Kind::Real),
                    1000 * integers::unit(Kind::Real),
                ),
                (_, Kind::Long) if !is_text => (-1000 * BILLION, 1000 * BILLION),
                (_, Kind::Long | Kind::Int) => (-BILLION, BILLION),
                (_, Kind::Bool | Kind::Length | Kind::Children) => continue,
            };
            if solver.hulls[id].low == -INFINITE {
                solver.restrict(id, Interval::at_least(low));
            }
            if solver.hulls[id].high == INFINITE {
                solver.restrict(id, Interval::at_most(high));
            }
        }
        solver.restrict_to_types().then_some(solver)
    }

    /// Limits on how many items the inner lists have together. Sub-cases share the size, unless it
    /// is the largest: then only the rules and memory limit them.
    pub(super) fn budgets(&self, size: i64) -> Vec<Constraint> {
        let (system, mut budgets) = (&self.system, Vec::new());
        let most = if self.is_for_growth {
            2 * LONGEST_LIST
        } else {
            size.clamp(MOST_NESTED_ITEMS, LONGEST_LIST)
        };
        for list in system.ids().filter(|id| system.kind(*id) == Kind::Length) {
            let around = &system.lists[list];
            let is_shared = matches!(around[..], [outer] if self.roles.of[outer] == Role::SubCases)
                && (size as u64) < self.largest_size;
            let most = if is_shared {
                size.max(LEAST_SUB_CASE_TOTAL)
            } else {
                most
            };
            // Once for each list around it, so that the limit is known when that list's sizes are chosen.
            for (depth, over) in around.iter().enumerate() {
                let lengths = around[depth + 1..]
                    .iter()
                    .chain([&list])
                    .map(|id| Expr::Variable(*id));
                let term = Box::new(lengths.fold(Expr::integer(1), integers::product));
                let total = Expr::Sum {
                    over: *over,
                    depth: 0,
                    term,
                };
                let demand = Demand::Compare((total, Relation::AtMost, Expr::integer(most)));
                budgets.push(Constraint::new(None, None, demand));
            }
        }
        budgets
    }

    /// The sizes that can still be chosen, one for each family.
    pub(super) fn free_sizes(&self, solver: &Solver) -> Vec<Id> {
        let mut sizes: Vec<Id> = Vec::new();
        for id in self.system.ids() {
            if matches!(self.roles.of[id], Role::Size | Role::Row | Role::Magnitude)
                && solver.hulls[id].value().is_none()
                && sizes
                    .iter()
                    .all(|other| self.roles.family[*other] != self.roles.family[id])
            {
                sizes.push(id);
            }
        }
        sizes
    }
}

/// Raises the lowest value of all `sizes` together, as far as the rules allow.
pub fn balance(solver: &mut Solver, sizes: &[Id]) {
    // A rule about one item, as in `rows[0].length == 1`, is not seen until the items exist.
    let parts = solver.system.constraints.iter().flat_map(Constraint::parts);
    let is_indexed = |id: &Id| (parts.clone()).any(|it| matches!(it, Expr::At(of, _) if of == id));
    let sizes = Vec::from_iter(sizes.iter().copied().filter(|id| !is_indexed(id)));
    let highs: Vec<_> = sizes.iter().map(|id| solver.hulls[*id].high).collect();
    let (mut low, mut high) = (0, highs.iter().copied().max().unwrap_or(0));
    while low < high {
        let (middle, mut raised) = (high - (high - low) / 2, solver.clone());
        let mut ends = sizes.iter().zip(&highs);
        match ends.all(|(id, high)| raised.restrict(*id, Interval::at_least(middle.min(*high)))) {
            true => (*solver, low) = (raised, middle),
            false => high = middle - 1,
        }
    }
}
