//! The variables of a shape, and the names that rules may call them by.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::term::{Place, Term};
use crate::inputs::show::INDICES;
use crate::model::description::{Argument, Expr, Id, Kind, Line, Rule, Variable, lists_around};
use crate::model::{Signature, Type};

/// What rules say about the shape itself. The shape is built again whenever these grow.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Hints {
    /// The tokens of a standard input that are not integers, by name.
    pub tokens: BTreeMap<String, TokenType>,
    /// The arrays whose length is a constant, by the name of that length.
    pub fixed_lengths: BTreeMap<String, (usize, Arc<Line>)>,
    /// The arrays whose places are named or numbered, likewise.
    pub told_apart: BTreeSet<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TokenType {
    Real,
    Char,
    String,
}

/// How a list of a standard input is indexed.
#[derive(Debug, Clone)]
pub struct Indexing {
    pub first: i128,
    /// `T times:`, for which nothing within has a subscript.
    pub is_block: bool,
    pub count: Option<Expr>,
}

#[derive(Default)]
pub struct Scope {
    pub is_text: bool,
    pub variables: Vec<Variable>,
    /// Parameters, or the names in `input`.
    pub names: Vec<(String, Place)>,
    /// The trees and linked lists among them.
    pub nodes: Vec<Place>,
    pub indexing: BTreeMap<Id, Indexing>,
    /// The name in `input` of each token that is still taken for an integer or a character.
    pub token_names: BTreeMap<Id, String>,
    pub row_lengths: Vec<(Id, Arc<Line>)>,
    /// Names that rules define, without their underscores.
    pub aliases: BTreeMap<String, Term>,
    /// The rules as they were read the last time round, for those that depend on others.
    pub known: Vec<Rule>,
}

const LONGEST_ROW: usize = 16;

impl Scope {
    pub fn of_signature(signature: &Signature, hints: &Hints) -> (Self, Vec<Argument>) {
        let (mut scope, mut arguments) = (Self::default(), Vec::new());
        for parameter in &signature.parameters {
            let node = scope.argument(&parameter.name, &parameter.kind, None, hints);
            let indices = Vec::new();
            arguments.push(node.clone());
            let place = Place { node, indices };
            if matches!(parameter.kind, Type::ListNode | Type::TreeNode) {
                scope.nodes.push(place.clone());
            }
            scope.names.push((parameter.name.clone(), place));
        }
        (scope, arguments)
    }

    pub fn add(&mut self, name: String, kind: Kind, within: Option<Id>) -> Id {
        self.variables.push(Variable { name, kind, within });
        self.variables.len() - 1
    }

    fn argument(&mut self, name: &str, kind: &Type, within: Option<Id>, hints: &Hints) -> Argument {
        let mut scalar = |kind| Argument::Scalar(self.add(name.to_owned(), kind, within));
        let item = match kind {
            Type::Int => return scalar(Kind::Int),
            Type::Long => return scalar(Kind::Long),
            Type::Double => return scalar(Kind::Real),
            Type::Bool => return scalar(Kind::Bool),
            Type::Char => return scalar(Kind::Char),
            Type::String => &Type::Char,
            Type::ListNode | Type::TreeNode => &Type::Int,
            Type::Array(item) => item,
            Type::Node(_) | Type::Nested | Type::Json => {
                unreachable!("a special input has no description")
            }
        };
        let length_name = format!("{name}.length");
        // Pairs and edges are rows even if no rule tells their places apart.
        if let Some((width, line)) = hints.fixed_lengths.get(&length_name)
            && kind.nesting() == 1
            && (1..=LONGEST_ROW).contains(width)
            && (hints.told_apart.contains(&length_name)
                || within.is_some() && (*width == 2 || name.starts_with("edges")))
        {
            self.row_lengths.push((self.variables.len(), line.clone()));
            let place = |place| self.argument(&format!("{name}[{place}]"), item, within, hints);
            return Argument::Row((0..*width).map(place).collect());
        }
        let length = self.add(length_name, Kind::Length, within);
        let index = INDICES[self.lists(length).len() % INDICES.len()];
        let item = self.argument(&format!("{name}[{index}]"), item, Some(length), hints);
        match (kind, item) {
            (Type::String, Argument::Scalar(letter)) => Argument::String { length, letter },
            (Type::TreeNode, Argument::Scalar(value)) => Argument::Tree {
                length,
                value,
                children: self.add(
                    format!("{name}[{index}].children"),
                    Kind::Children,
                    Some(length),
                ),
            },
            (_, item) => Argument::Array {
                length,
                item: Box::new(item),
            },
        }
    }

    pub fn lists(&self, id: Id) -> Vec<Id> {
        lists_around(&self.variables, id)
    }

    /// The index of the first item of `list`.
    pub fn first(&self, list: Id) -> i128 {
        self.indexing
            .get(&list)
            .map_or(0, |indexing| indexing.first)
    }

    /// How many `times:` blocks lie around `id`.
    pub fn blocks(&self, id: Id) -> usize {
        let is_block = |list: &Id| self.indexing.get(list).is_some_and(|it| it.is_block);
        self.lists(id).into_iter().take_while(is_block).count()
    }

    pub fn kind(&self, term: &Term) -> Option<Kind> {
        match term {
            Term::Place(place) => Some(self.variables[place.scalar()?].kind),
            _ => None,
        }
    }

    pub fn declared(&self, name: &str) -> Option<&Place> {
        let found = self.names.iter().find(|(declared, _)| declared == name);
        found.map(|(_, place)| place)
    }

    pub fn get(&self, name: &str) -> Option<Term> {
        let declared = self.declared(name).cloned().map(Term::Place);
        declared.or_else(|| self.aliases.get(&name.replace('_', "")).cloned())
    }

    /// The parameter that a statement calls by another case, or in the singular or plural.
    pub fn similar(&self, name: &str, may_differ_in_number: bool) -> Option<Term> {
        let stem = |name: &str| {
            let name = name.replace('_', "").to_lowercase();
            let singular = name
                .strip_suffix('s')
                .filter(|it| may_differ_in_number && it.len() > 1);
            singular.unwrap_or(&name).to_owned()
        };
        let mut similar = self.names.iter().filter(|it| stem(&it.0) == stem(name));
        match (similar.next(), similar.next()) {
            (Some((_, place)), None) if !self.is_text => Some(Term::Place(place.clone())),
            _ => None,
        }
    }

    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.names.iter().map(|(_, place)| place)
    }
}
