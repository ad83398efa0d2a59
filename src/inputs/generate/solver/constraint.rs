//! What the solver propagates: the rules, and what follows from them.

use std::sync::Arc;

use super::integers::Comparison;
use crate::model::description::{Expr, Id, Line, Operator, Relation};

#[derive(Debug, Clone)]
pub struct Constraint {
    /// `None` if it comes from the shape of the input.
    pub line: Option<Arc<Line>>,
    pub each: Option<Id>,
    pub only_if: Option<Comparison>,
    pub demand: Demand,
    /// Whether its variable's `Choices` already say all of it.
    pub is_in_choices: bool,
}

/// Its expressions use integers only.
#[derive(Debug, Clone)]
pub enum Demand {
    Compare(Comparison),
    OneOf(Expr, Vec<(Expr, Expr)>),
    /// There are enough different `keys` for `count` items.
    Enough {
        count: Expr,
        keys: Keys,
    },
}

/// What tells the items of a list apart.
#[derive(Debug, Clone, PartialEq)]
pub enum Keys {
    Tuples(Vec<Id>),
    Pairs {
        ends: [Id; 2],
        /// Of the first to the second.
        relation: Option<Relation>,
        is_ordered: bool,
    },
    Words {
        length: Id,
        letter: Id,
    },
}

impl Keys {
    pub fn variables(&self) -> Vec<Id> {
        match self {
            Self::Tuples(ids) => ids.clone(),
            Self::Pairs { ends, .. } => ends.to_vec(),
            Self::Words { length, letter } => vec![*length, *letter],
        }
    }
}

impl Constraint {
    pub fn new(line: Option<Arc<Line>>, each: Option<Id>, demand: Demand) -> Self {
        Self {
            line,
            each,
            only_if: None,
            demand,
            is_in_choices: false,
        }
    }

    pub fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        let mut all = match &mut self.demand {
            Demand::Compare((left, _, right)) => vec![left, right],
            Demand::OneOf(value, ranges) => {
                let ends = ranges.iter_mut().flat_map(|(low, high)| [low, high]);
                ends.chain([value]).collect()
            }
            Demand::Enough { count, .. } => vec![count],
        };
        all.extend((self.only_if.iter_mut()).flat_map(|(left, _, right)| [left, right]));
        all
    }

    /// Every expression in it, at any depth.
    pub fn parts(&self) -> Vec<&Expr> {
        let mut whole = match &self.demand {
            Demand::Compare((left, _, right)) => vec![left, right],
            Demand::OneOf(value, ranges) => {
                let ends = ranges.iter().flat_map(|(low, high)| [low, high]);
                ends.chain([value]).collect()
            }
            Demand::Enough { count, .. } => vec![count],
        };
        whole.extend((self.only_if.iter()).flat_map(|(left, _, right)| [left, right]));
        let mut parts = Vec::new();
        for expr in whole {
            expr.walk(&mut |part| parts.push(part));
        }
        parts
    }

    /// The variables that it names, each as often as it does.
    pub fn variables(&self) -> Vec<Id> {
        let mut ids: Vec<_> = self.parts().into_iter().filter_map(variable_of).collect();
        if let Demand::Enough { keys, .. } = &self.demand {
            ids.extend(keys.variables());
        }
        ids
    }

    /// The comparison, if it holds without a condition.
    pub fn comparison(&self) -> Option<&Comparison> {
        match &self.demand {
            Demand::Compare(comparison) if self.only_if.is_none() => Some(comparison),
            _ => None,
        }
    }

    /// Whether it only adds and subtracts different variables. Then every value that propagation
    /// leaves is possible, and none need be tried out.
    pub fn is_linear(&self) -> bool {
        let is_simple = |part: &&Expr| match part {
            Expr::Number(_) | Expr::Variable(_) | Expr::Position(_) => true,
            Expr::Binary(operator, ..) => matches!(operator, Operator::Add | Operator::Subtract),
            Expr::At(..) | Expr::Sum { .. } => false,
        };
        let mut ids = self.variables();
        ids.sort_unstable();
        (self.comparison()).is_some_and(|(_, relation, _)| *relation != Relation::Unequal)
            && self.parts().iter().all(is_simple)
            && ids.windows(2).all(|pair| pair[0] != pair[1])
    }
}

/// The variable that `expr` itself names. A sum names its list.
fn variable_of(expr: &Expr) -> Option<Id> {
    match expr {
        Expr::Variable(id) | Expr::At(id, _) | Expr::Sum { over: id, .. } => Some(*id),
        Expr::Number(_) | Expr::Position(_) | Expr::Binary(..) => None,
    }
}

pub fn variables_in(expr: &Expr) -> Vec<Id> {
    let mut ids = Vec::new();
    expr.walk(&mut |part| ids.extend(variable_of(part)));
    ids
}

/// Replaces each outermost part of `expr` for which `replacement` gives something.
pub fn rewrite(expr: &mut Expr, replacement: &mut impl FnMut(&Expr) -> Option<Expr>) {
    if let Some(new) = replacement(expr) {
        *expr = new;
        return;
    }
    match expr {
        Expr::Number(_) | Expr::Variable(_) | Expr::Position(_) => {}
        Expr::At(_, positions) => positions.iter_mut().for_each(|it| rewrite(it, replacement)),
        Expr::Binary(_, left, right) => {
            rewrite(left, replacement);
            rewrite(right, replacement);
        }
        Expr::Sum { term, .. } => rewrite(term, replacement),
    }
}
