//! Which variables make an input large, and which of them go together.

use super::solver::{Constraint, INFINITE, Interval, System, variables_in};
use crate::model::description::{Argument, Check, Expr, Format, Id, Kind, Part, Relation};

/// A number up to this that bounds the values of a list is taken to count something, such as
/// vertices. A larger one is more likely a modulus or a coordinate.
const LARGEST_COUNT: i128 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Value,
    /// A length, or a number that sets one or counts vertices.
    Size,
    /// A number of an input that has no lengths. It follows the size in their place.
    Magnitude,
    /// The number of sub-cases: of items that each have a size of their own.
    SubCases,
    /// A length that follows from other variables.
    Derived,
    /// The length of an array in an array. Statements seldom say that a grid is rectangular, so
    /// all rows get the same.
    Row,
    /// The length of a string in a list.
    Word,
}

impl Role {
    pub fn is_size(self) -> bool {
        self != Self::Value
    }
}

pub struct Roles {
    pub of: Vec<Role>,
    /// For each variable, the first of those that an equation about a length links it to.
    pub family: Vec<Id>,
}

impl Roles {
    /// `hulls` are what the rules alone allow.
    pub fn new(system: &System, hulls: &[Interval]) -> Self {
        let is_length = |id: Id| system.kind(id) == Kind::Length;
        let mut roles = Self {
            of: vec![Role::Value; hulls.len()],
            family: system.ids().collect(),
        };
        for id in system.ids().filter(|id| is_length(*id)) {
            roles.of[id] = match system.variables[id].within {
                Some(list) if !is_summed(system, list, id) => match is_string(system, id) {
                    true => Role::Word,
                    false => Role::Row,
                },
                _ => Role::Size,
            };
        }
        for constraint in &system.constraints {
            roles.link_to_lengths(system, constraint);
        }
        for id in counts_of_things(system) {
            let high = hulls[id].high;
            if roles.of[id] == Role::Value && (high <= LARGEST_COUNT || high == INFINITE) {
                roles.of[id] = Role::Size;
            }
        }
        for list in system.ids().filter(|id| is_length(*id)) {
            if system.members(list).any(|id| roles.of[id] == Role::Size) {
                for id in system
                    .ids()
                    .filter(|id| roles.family[*id] == roles.family[list])
                {
                    roles.of[id] = Role::SubCases;
                }
            }
        }
        if !system
            .ids()
            .any(|id| is_length(id) && hulls[id].value().is_none())
        {
            for id in system.ids().filter(|id| system.depth(*id) == 0) {
                if matches!(system.kind(id), Kind::Int | Kind::Long) {
                    roles.of[id] = Role::Magnitude;
                }
            }
        }
        roles
    }

    /// In an equation about a length, the other numbers are sizes.
    fn link_to_lengths(&mut self, system: &System, constraint: &Constraint) {
        let is_sum = |part: &&Expr| matches!(part, Expr::Sum { .. });
        let mut ids = constraint.variables();
        ids.sort_unstable();
        ids.dedup();
        let lengths = ids
            .iter()
            .copied()
            .filter(|id| system.kind(*id) == Kind::Length);
        let Some(length) = lengths.max_by_key(|id| system.depth(*id)) else {
            return;
        };
        if constraint
            .comparison()
            .is_none_or(|it| it.1 != Relation::Equal)
            || constraint.parts().iter().any(is_sum)
            || ids
                .iter()
                .any(|id| system.depth(*id) > system.depth(length))
        {
            return;
        }
        for &id in ids.iter().filter(|id| system.kind(**id) != Kind::Length) {
            self.of[id] = Role::Size;
            self.of[length] = Role::Derived;
        }
        if let [first, second] = ids[..] {
            let [first, second] = [first, second].map(|id| self.family[id]);
            let merged = self
                .family
                .iter_mut()
                .filter(|it| **it == first.max(second));
            merged.for_each(|it| *it = first.min(second));
        }
    }
}

/// The numbers that bound, from above, the values of a list or the vertices of a graph.
fn counts_of_things(system: &System) -> Vec<Id> {
    let mut ids = Vec::new();
    for rule in &system.rules {
        if let Check::Graph(graph) = &rule.check {
            ids.extend(variables_in(&graph.last));
        }
    }
    for (bounded, bound) in upper_bounds(system) {
        let outer = variables_in(bound).into_iter();
        ids.extend(outer.filter(|id| system.depth(*id) < system.depth(bounded)));
    }
    ids.retain(|id| matches!(system.kind(*id), Kind::Int | Kind::Long));
    ids
}

/// Each variable that a comparison bounds from above, with that bound.
pub fn upper_bounds(system: &System) -> impl Iterator<Item = (Id, &Expr)> {
    system.rules.iter().filter_map(|rule| match &rule.check {
        Check::Compare(Expr::Variable(id), Relation::Less | Relation::AtMost, bound)
        | Check::Compare(bound, Relation::Greater | Relation::AtLeast, Expr::Variable(id)) => {
            Some((*id, bound))
        }
        _ => None,
    })
}

/// Whether a rule adds up `id` over the items of `list`.
pub fn is_summed(system: &System, list: Id, id: Id) -> bool {
    let mut parts = system.constraints.iter().flat_map(Constraint::parts);
    parts.any(|part| matches!(part, Expr::Sum { over, term, .. } if *over == list && variables_in(term).contains(&id)))
}

fn is_string(system: &System, id: Id) -> bool {
    fn in_parts(parts: &[Part], id: Id) -> bool {
        parts.iter().any(|part| match part {
            Part::String { length, .. } => *length == id,
            Part::Repeat { body, .. } => in_parts(body, id),
            Part::Scalar(_) | Part::EndOfLine => false,
        })
    }
    fn in_argument(argument: &Argument, id: Id) -> bool {
        match argument {
            Argument::String { length, .. } => *length == id,
            Argument::Array { item, .. } => in_argument(item, id),
            Argument::Row(places) => places.iter().any(|it| in_argument(it, id)),
            Argument::Scalar(_) | Argument::Tree { .. } => false,
        }
    }
    match &system.description.format {
        Format::Text(parts) => in_parts(parts, id),
        Format::Arguments(_, arguments) => arguments.iter().any(|it| in_argument(it, id)),
    }
}
