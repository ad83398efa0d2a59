//! Draws the wishes for each variable, in the style that a seed asks for.
//!
//! Wishes already keep the rules about many values, such as being a tree or being distinct. The
//! solver then has to move only those that break a comparison or a sum.

pub mod graphs;
mod structures;
pub mod style;
mod tuples;
mod words;

use std::ops;

use self::style::{Distribution, Order, Sampler, Sizes, Style, SubCases};
use super::roles::{Role, Roles};
use super::solver::{Column, Solver, look_ahead};
use crate::inputs::random::{Random, Range};
use crate::model::description::{Check, Expr, Id, Kind, Relation};

pub struct Wishes<'a> {
    roles: &'a Roles,
    random: Random,
    style: Style,
    size: i64,
    /// The size that is as large as it can be.
    pub focus: Option<Id>,
    /// The wishes for variables that were drawn together with an earlier one.
    pending: Vec<Option<Vec<i64>>>,
}

impl<'a> Wishes<'a> {
    /// `sizes` are the variables among which the size is shared out.
    pub fn new(
        roles: &'a Roles,
        mut random: Random,
        style: Style,
        size: i64,
        sizes: &[Id],
    ) -> Self {
        let focus = match style.sizes {
            _ if sizes.is_empty() => None,
            Sizes::Largest | Sizes::Balanced | Sizes::First => Some(sizes[0]),
            Sizes::Any => Some(random.pick(sizes)),
            Sizes::Last => sizes.last().copied(),
        };
        let pending = vec![None; roles.of.len()];
        Self {
            roles,
            random,
            style,
            size,
            focus,
            pending,
        }
    }

    pub fn draw(&mut self, solver: &Solver, column: &Column) -> Option<Vec<i64>> {
        let (system, id) = (solver.system, column.id);
        if self.pending[id].is_none() {
            self.draw_structure(solver, column)?;
        }
        if let Some(wishes) = self.pending[id].take() {
            return (wishes.len() >= column.len()).then_some(wishes);
        }
        let mut ranks = match self.roles.of[id] {
            Role::Value => self.values(solver, column),
            role => self.sizes(solver, column, role),
        };
        self.arrange(solver, column, &mut ranks);
        let mut wishes: Vec<_> = ranks
            .into_iter()
            .map(|rank| system.choices[id].value(rank))
            .collect();
        words::apply_rules(&mut self.random, solver, column, &mut wishes);
        Some(wishes)
    }

    /// The ranks of each value of one list, within its even share of any sum.
    fn shared<'c>(
        &self,
        solver: &Solver,
        column: &'c Column,
        start: usize,
    ) -> impl Fn(usize) -> Range + use<'c> {
        let is_even = self.style.sub_cases != SubCases::Uneven;
        let share = is_even.then(|| solver.even_share(column, start)).flatten();
        move |index| {
            let (low, high) = column.ranks_at(index);
            (low, share.map_or(high, |share| share.clamp(low, high)))
        }
    }

    fn values(&mut self, solver: &Solver, column: &Column) -> Vec<i64> {
        let distribution = self.distribution();
        let mut ranks = Vec::with_capacity(column.len());
        for list in lists(solver, column.id) {
            let range_at = self.shared(solver, column, list.start);
            let sampler =
                self.sampler(solver, column.id, distribution, range_at(list.start), &list);
            ranks.extend(list.map(|index| sampler.draw(&mut self.random, range_at(index), index)));
        }
        ranks
    }

    fn sizes(&mut self, solver: &Solver, column: &Column, role: Role) -> Vec<i64> {
        let (style, distribution) = (self.style, self.distribution());
        let is_large = self.focus == Some(column.id)
            || matches!(style.sizes, Sizes::Largest | Sizes::Balanced);
        let is_largest_number = match style.sizes {
            Sizes::Largest => true,
            Sizes::Balanced | Sizes::First => self.focus == Some(column.id),
            Sizes::Any | Sizes::Last => false,
        };
        let is_varied = style.sub_cases == SubCases::Some && solver.system.depth(column.id) > 0;
        let mut ranks: Vec<i64> = Vec::with_capacity(column.len());
        for list in lists(solver, column.id) {
            let range_at = self.shared(solver, column, list.start);
            let sampler =
                self.sampler(solver, column.id, distribution, range_at(list.start), &list);
            for index in list.clone() {
                let (range @ (low, high), random) = (range_at(index), &mut self.random);
                ranks.push(match role {
                    Role::Derived => high,
                    Role::SubCases => match style.sub_cases {
                        SubCases::One => solver.system.choices[column.id].rank_near(1, range),
                        SubCases::Many => high,
                        SubCases::Uneven => random
                            .within((low.midpoint(high), high))
                            .min(high - (high - low) / 4),
                        SubCases::Some => random.within((low, high.min(low.saturating_add(4)))),
                    },
                    Role::Word => match distribution {
                        Distribution::Lowest | Distribution::Highest => {
                            sampler.draw(random, range, index)
                        }
                        _ => random.within(range),
                    },
                    Role::Row if index > list.start => ranks[list.start],
                    Role::Magnitude
                        if is_largest_number && distribution != Distribution::Lowest =>
                    {
                        high
                    }
                    Role::Magnitude | Role::Value => sampler.draw(random, range, index),
                    Role::Size | Role::Row if is_large && !(is_varied && random.one_in(2)) => high,
                    Role::Size | Role::Row if style.sizes == Sizes::Last => low,
                    Role::Size | Role::Row => any_size(random, range),
                });
            }
        }
        ranks
    }

    fn distribution(&mut self) -> Distribution {
        (self.style.values).unwrap_or_else(|| self.random.pick(&Distribution::ALL))
    }

    fn order(&mut self) -> Order {
        (self.style.order).unwrap_or_else(|| self.random.pick(&Order::MIXED))
    }

    fn sampler(
        &mut self,
        solver: &Solver,
        id: Id,
        distribution: Distribution,
        range: Range,
        list: &ops::Range<usize>,
    ) -> Sampler {
        Sampler {
            distribution,
            zero: solver.system.choices[id].rank_near(0, range),
            size: self.size,
            palette: [(); 3].map(|()| self.random.within(range)),
            exception: list.start + self.random.below(list.len()),
        }
    }

    /// Sorts the lists that a rule or the style wants sorted.
    fn arrange(&mut self, solver: &Solver, column: &Column, ranks: &mut [i64]) {
        let id = column.id;
        let (depth, order) = match required_order(solver, id) {
            Some(required) => required,
            None if self.roles.of[id] != Role::Value => return,
            None => {
                let order = self.order();
                let has_one_range = column.runs.len() <= lists(solver, id).len();
                (
                    solver.system.depth(id).saturating_sub(1),
                    if has_one_range {
                        order
                    } else {
                        Order::Shuffled
                    },
                )
            }
        };
        for group in solver.groups(id, depth) {
            match order {
                Order::Shuffled => {}
                Order::Mirrored => {
                    (0..group.len() / 2)
                        .for_each(|it| ranks[group.end - 1 - it] = ranks[group.start + it]);
                }
                Order::Periodic => {
                    let period = 2 + self.random.below(2);
                    group
                        .skip(period)
                        .for_each(|index| ranks[index] = ranks[index - period]);
                }
                Order::Ascending => ranks[group].sort_unstable(),
                Order::Descending => ranks[group].sort_unstable_by(|a, b| b.cmp(a)),
            }
        }
    }
}

/// The ranges of the column of `id` that make up one list each.
fn lists(solver: &Solver, id: Id) -> Vec<ops::Range<usize>> {
    solver.groups(id, solver.system.depth(id).saturating_sub(1))
}

fn any_size(random: &mut Random, (low, high): Range) -> i64 {
    match random.below(3) {
        0 => low + (random.magnitude(high.abs_diff(low).saturating_add(1)) - 1) as i64,
        _ => random.within((low, high)),
    }
}

/// The order that the rules give `id`, and how many positions the values in that order share.
/// `r[i] < l[i+1]` needs `l` sorted too.
fn required_order(solver: &Solver, id: Id) -> Option<(usize, Order)> {
    let system = solver.system;
    let ahead = |expr: &Expr| match expr {
        Expr::At(own, _) if *own == id && system.kind(id) != Kind::Length => {
            Some(look_ahead(expr)?.0)
        }
        _ => None,
    };
    system.rules.iter().find_map(|rule| {
        let (depth, relation) = match &rule.check {
            Check::Sorted(own, relation) if *own == id => (system.item_depth(rule.each), *relation),
            Check::Compare(left, relation, right) => match (ahead(left), ahead(right)) {
                (Some(depth), _) => (depth, relation.flipped()),
                (_, depth) => (depth?, *relation),
            },
            _ => return None,
        };
        match relation {
            Relation::Less | Relation::AtMost => Some((depth, Order::Ascending)),
            Relation::Greater | Relation::AtLeast => Some((depth, Order::Descending)),
            Relation::Equal | Relation::Unequal => None,
        }
    })
}
