//! Turns a description and its rules into a system of constraints.

use std::sync::Arc;

use super::choices::Choices;
use super::constraint::{Constraint, Demand, Keys, rewrite};
use super::integers::{self, product};
use super::interval::Interval;
use crate::model::description::{
    Check, Description, Expr, Format, Graph, GraphProperty, Id, Kind, Number, Operator, Part,
    Relation, Rule, Variable, lists_around,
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

    fn add_shape(&mut self, parts: &[Part]) {
        for part in parts {
            let (length, relation, count) = match part {
                Part::String { length, .. } => (*length, Relation::AtLeast, &Expr::integer(1)),
                Part::Repeat {
                    length,
                    count,
                    body,
                } => {
                    self.add_shape(body);
                    (*length, Relation::Equal, count)
                }
                Part::Scalar(_) | Part::EndOfLine => continue,
            };
            let demand = self.compare(&Expr::Variable(length), relation, count);
            let each = self.variables[length].within;
            self.constraints.push(Constraint::new(None, each, demand));
        }
    }

    fn compare(&self, left: &Expr, relation: Relation, right: &Expr) -> Demand {
        Demand::Compare(integers::comparison(&self.variables, left, relation, right))
    }

    /// How many values `id` has under one item of `each`, if its lists are rectangular.
    fn count(&self, id: Id, each: Option<Id>) -> Expr {
        let lists = self.lists[id].iter().skip(self.item_depth(each));
        (lists.map(|list| Expr::Variable(*list))).fold(Expr::integer(1), product)
    }

    fn add_rule(&mut self, rule: &Rule) {
        let only_if = (rule.only_if.as_ref()).map(|(left, relation, right)| {
            integers::comparison(&self.variables, left, *relation, right)
        });
        let mut demands = self.demands(rule);
        if let Some(keys) = self.keys(&rule.check) {
            let count = self.count(keys.variables()[0], rule.each);
            demands.push((rule.each, Demand::Enough { count, keys }));
        }
        for (each, demand) in demands {
            self.constraints.push(Constraint {
                only_if: only_if.clone(),
                ..Constraint::new(Some(rule.line.clone()), each, demand)
            });
        }
    }

    /// What a rule asks of single values, each with the list for whose items it does. The rest of
    /// a rule about many values is kept when they are drawn.
    fn demands(&self, rule: &Rule) -> Vec<(Option<Id>, Demand)> {
        let whole = |expr: &Expr| integers::floor(&self.variables, expr);
        let demand = match &rule.check {
            Check::Compare(left, relation, right) => self.compare(left, *relation, right),
            Check::OneOf(value, ranges) => {
                let unit = match value {
                    Expr::Variable(id) => integers::unit(self.kind(*id)),
                    _ => 1,
                };
                let end = |end: &Expr| whole(&product(end.clone(), Expr::integer(unit)));
                let ranges = ranges.iter().map(|(low, high)| (end(low), end(high)));
                Demand::OneOf(
                    if unit > 1 {
                        value.clone()
                    } else {
                        whole(value)
                    },
                    ranges.collect(),
                )
            }
            Check::Remainder {
                value,
                modulus,
                remainder,
            } => {
                let modulo = |value| Expr::binary(Operator::Modulo, value, modulus.clone());
                let remainder = match remainder {
                    0 => Expr::integer(0),
                    _ => modulo(Expr::integer(*remainder)),
                };
                self.compare(&modulo(value.clone()), Relation::Equal, &remainder)
            }
            Check::OneOfWords { letter, words } => {
                let Some(length) = self.variables[*letter].within else {
                    return Vec::new();
                };
                let letters = words.iter().flat_map(|word| word.chars());
                let lengths = words.iter().map(|word| word.chars().count() as i64);
                let one_of = |id: Id, values: Vec<i64>| {
                    let ranges = values
                        .iter()
                        .map(|it| (Expr::integer(*it), Expr::integer(*it)));
                    let demand = Demand::OneOf(Expr::Variable(id), ranges.collect());
                    (self.variables[id].within, demand)
                };
                return vec![
                    one_of(length, lengths.collect()),
                    one_of(*letter, letters.map(|it| it as i64).collect()),
                ];
            }
            Check::Among {
                part,
                whole,
                is_permutation,
            } => {
                let [parts, wholes] = [part, whole].map(|id| self.count(*id, rule.each));
                let is_distinct = |rule: &Rule| rule.check == Check::Distinct(vec![*part]);
                match (is_permutation, self.rules.iter().any(is_distinct)) {
                    (true, _) => Demand::Compare((parts, Relation::Equal, wholes)),
                    (_, true) => Demand::Compare((parts, Relation::AtMost, wholes)),
                    _ => {
                        let needed = Expr::binary(Operator::Min, parts, Expr::integer(1));
                        Demand::Compare((needed, Relation::AtMost, wholes))
                    }
                }
            }
            Check::Graph(graph) => return self.graph_demands(graph, rule.each),
            Check::Sorted(..)
            | Check::Distinct(_)
            | Check::NoLeadingZero { .. }
            | Check::SearchTree { .. } => return Vec::new(),
        };
        vec![(rule.each, demand)]
    }

    fn graph_demands(&self, graph: &Graph, each: Option<Id>) -> Vec<(Option<Id>, Demand)> {
        let edge = self.variables[graph.from].within;
        let [from, to] = [graph.from, graph.to].map(Expr::Variable);
        let mut demands = Vec::new();
        for end in [&from, &to] {
            demands.push((edge, self.compare(end, Relation::AtLeast, &graph.first)));
            demands.push((edge, self.compare(end, Relation::AtMost, &graph.last)));
        }
        let in_a_tree = Expr::binary(Operator::Subtract, graph.last.clone(), graph.first.clone());
        let edges = |relation| {
            (
                each,
                self.compare(&self.count(graph.from, each), relation, &in_a_tree),
            )
        };
        demands.extend(match graph.property {
            GraphProperty::Connected => Some(edges(Relation::AtLeast)),
            GraphProperty::Forest => Some(edges(Relation::AtMost)),
            GraphProperty::Acyclic => Some((edge, self.compare(&from, Relation::Unequal, &to))),
            GraphProperty::Tree | GraphProperty::NoParallelEdges => None,
        });
        demands
    }

    /// Makes `grid[0].length` a variable of its own that every row's length equals. It can then be
    /// chosen together with the number of rows.
    fn name_widths(&mut self) {
        for row in self.ids() {
            if self.kind(row) != Kind::Length || self.depth(row) == 0 {
                continue;
            }
            let first = Expr::At(row, vec![Expr::integer(0); self.depth(row)]);
            let is_named = |constraint: &Constraint| constraint.parts().contains(&&first);
            let is_stepped = |constraint: &Constraint| {
                let parts = constraint.parts();
                parts.contains(&&Expr::Variable(row))
                    && parts.iter().any(|it| matches!(it, Expr::Position(_)))
            };
            if !self.constraints.iter().any(is_named) || self.constraints.iter().any(is_stepped) {
                continue;
            }
            let width = Expr::Variable(self.variables.len());
            self.variables.push(Variable {
                name: self.variables[row].name.clone(),
                kind: Kind::Long,
                within: None,
            });
            self.lists.push(Vec::new());
            self.choices.push(Choices::default());
            for expr in self
                .constraints
                .iter_mut()
                .flat_map(Constraint::expressions_mut)
            {
                rewrite(expr, &mut |part| (*part == first).then(|| width.clone()));
            }
            let demand = Demand::Compare((Expr::Variable(row), Relation::Equal, width));
            (self.constraints).push(Constraint::new(None, self.variables[row].within, demand));
        }
    }

    /// Values are chosen from first to last, so `a[i] < a[i+1]` also becomes `a[i-1] < a[i]`.
    fn add_backward_forms(&mut self) {
        let mut forms = Vec::new();
        for constraint in &self.constraints {
            let Some((depth, shift)) = constraint.parts().into_iter().filter_map(look_ahead).max()
            else {
                continue;
            };
            let position = |at: usize| match at == depth {
                true => Expr::binary(Operator::Subtract, Expr::Position(at), Expr::integer(shift)),
                false => Expr::Position(at),
            };
            let mut form = constraint.clone();
            for expr in form.expressions_mut() {
                rewrite(expr, &mut |part| match part {
                    Expr::Position(at) => Some(position(*at)),
                    Expr::Variable(id) if self.depth(*id) > depth => {
                        Some(Expr::At(*id, (0..self.depth(*id)).map(position).collect()))
                    }
                    _ => None,
                });
            }
            forms.push(form);
        }
        self.constraints.extend(forms);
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

/// For `a[i + 2]`: the depth of `i`, and 2.
pub fn look_ahead(expr: &Expr) -> Option<(usize, i128)> {
    let Expr::At(_, positions) = expr else {
        return None;
    };
    let shift = |(depth, position): (usize, &Expr)| {
        let shift = offset(position, depth).filter(|_| constant(position).is_none())?;
        (shift > 0).then_some((depth, shift))
    };
    positions.iter().enumerate().find_map(shift)
}

/// The value of a sum of constants and of the position at `depth`, where that position is 0.
fn offset(expr: &Expr, depth: usize) -> Option<i128> {
    match expr {
        Expr::Position(at) if *at == depth => Some(0),
        Expr::Binary(Operator::Add, left, right) => {
            offset(left, depth)?.checked_add(offset(right, depth)?)
        }
        Expr::Binary(Operator::Subtract, left, right) => {
            offset(left, depth)?.checked_sub(constant(right)?)
        }
        _ => constant(expr),
    }
}
