//! A description and its rules, as a system of constraints.

use std::sync::Arc;

use super::choices::Choices;
use super::constraint::{Constraint, Demand, Keys};
use super::interval::Interval;
use crate::model::description::{
    Check, Description, Expr, Format, GraphProperty, Id, Kind, Number, Operator, Relation, Rule,
    Variable, lists_around,
};

pub struct System {
    pub description: Arc<Description>,
    pub rules: Vec<Rule>,
    /// The description's, and after them one for the width of each rectangular grid.
    pub variables: Vec<Variable>,
    /// For each variable, the lists around it.
    pub lists: Vec<Vec<Id>>,
    pub choices: Vec<Choices>,
    pub constraints: Vec<Constraint>,
}

impl System {
    pub fn new(description: &Arc<Description>, rules: Vec<Rule>) -> Self {
        let variables = description.variables.clone();
        let mut system = Self {
            description: description.clone(),
            rules: rules.clone(),
            lists: Vec::from_iter((0..variables.len()).map(|id| lists_around(&variables, id))),
            choices: vec![Choices::default(); variables.len()],
            variables,
            constraints: Vec::new(),
        };
        if let Format::Text(parts) = &description.format {
            system.add_shape(parts);
        }
        for rule in &rules {
            system.add_rule(rule);
        }
        system.name_widths();
        system.add_backward_forms();
        system.find_choices();
        system
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.variables.len()
    }

    pub fn kind(&self, id: Id) -> Kind {
        self.variables[id].kind
    }

    /// How many lists are around `id`.
    pub fn depth(&self, id: Id) -> usize {
        self.lists[id].len()
    }

    /// How many positions name an item of the list `each`.
    pub fn item_depth(&self, each: Option<Id>) -> usize {
        each.map_or(0, |list| self.depth(list) + 1)
    }

    /// The variables that each item of `list` has one of.
    pub fn members(&self, list: Id) -> impl Iterator<Item = Id> {
        (self.ids()).filter(move |id| self.variables[*id].within == Some(list))
    }

    /// The strictest relation that a rule states between two variables.
    pub fn relation_between(&self, first: Id, second: Id) -> Option<Relation> {
        let stated = |relation: Relation| {
            let is_stated = |left, relation, right| {
                let check = Check::Compare(Expr::Variable(left), relation, Expr::Variable(right));
                (self.rules.iter()).any(|rule| rule.check == check && rule.only_if.is_none())
            };
            is_stated(first, relation, second) || is_stated(second, relation.flipped(), first)
        };
        use Relation::*;
        match [Less, Greater, AtMost, AtLeast, Unequal]
            .into_iter()
            .find(|it| stated(*it))
        {
            Some(AtMost) if stated(Unequal) => Some(Less),
            Some(AtLeast) if stated(Unequal) => Some(Greater),
            relation => relation,
        }
    }

    /// What no two items may share, if `check` says so.
    pub fn keys(&self, check: &Check) -> Option<Keys> {
        let pairs = |ends: [Id; 2], is_ordered| Keys::Pairs {
            ends,
            relation: (self.relation_between(ends[0], ends[1]))
                .or(self.is_acyclic(ends[0]).then_some(Relation::Unequal)),
            is_ordered,
        };
        Some(match check {
            Check::Sorted(id, Relation::Less | Relation::Greater) => Keys::Tuples(vec![*id]),
            Check::Distinct(ids) => match (
                ids.iter().find(|id| self.kind(**id) == Kind::Length),
                &ids[..],
            ) {
                (Some(&length), [_]) => Keys::Words {
                    length,
                    letter: self.members(length).next()?,
                },
                (Some(_), _) => return None,
                (None, &[first, second]) => pairs([first, second], !self.is_acyclic(first)),
                (None, _) => Keys::Tuples(ids.clone()),
            },
            Check::Graph(graph) if graph.property == GraphProperty::NoParallelEdges => {
                pairs([graph.from, graph.to], false)
            }
            _ => return None,
        })
    }

    /// An acyclic graph has no edge in both directions.
    fn is_acyclic(&self, end: Id) -> bool {
        self.rules.iter().any(|rule| {
            matches!(&rule.check, Check::Graph(graph) if graph.property == GraphProperty::Acyclic && [graph.from, graph.to].contains(&end))
        })
    }

    fn find_choices(&mut self) {
        for constraint in self
            .constraints
            .iter_mut()
            .filter(|it| it.only_if.is_none())
        {
            match &constraint.demand {
                Demand::OneOf(Expr::Variable(id), ranges) => {
                    let range =
                        |(low, high): &_| Some(Interval::new(constant(low)?, constant(high)?));
                    if let Some(ranges) = ranges.iter().map(range).collect() {
                        self.choices[*id].keep_within(ranges);
                        constraint.is_in_choices = true;
                    }
                }
                Demand::Compare((
                    Expr::Binary(Operator::Modulo, value, modulus),
                    Relation::Equal,
                    rest,
                )) => {
                    if let (
                        Expr::Variable(id),
                        Some(modulus @ 1..0x1_0000_0000_0000_0000),
                        Some(rest),
                    ) = (&**value, constant(modulus), constant(rest))
                        && (0..modulus).contains(&rest)
                    {
                        constraint.is_in_choices = self.choices[*id].keep_congruent(modulus, rest);
                    }
                }
                _ => {}
            }
        }
    }
}

pub fn constant(expr: &Expr) -> Option<i128> {
    match expr {
        Expr::Number(Number::Integer(value)) => Some(*value),
        _ => None,
    }
}
