//! The constraints that the shape and each kind of rule make.

use super::constraint::{Constraint, Demand};
use super::integers::{self, product};
use super::system::System;
use crate::model::description::{
    Check, Expr, Graph, GraphProperty, Id, Operator, Part, Relation, Rule,
};

impl System {
    pub(super) fn add_shape(&mut self, parts: &[Part]) {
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

    pub(super) fn add_rule(&mut self, rule: &Rule) {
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
}
