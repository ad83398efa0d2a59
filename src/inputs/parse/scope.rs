//! The variables of a shape, and the names that rules may call them by.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::term::{Place, Term};
use crate::model::description::{Expr, Id, Kind, Line, Rule, Variable, lists_around};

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
    /// Parameters, or the names in `input`. Several methods may have a parameter of one name.
    pub names: Vec<(String, Place)>,
    /// The trees and linked lists among them.
    pub nodes: Vec<Place>,
    /// The methods of a design problem, each with the list of its calls.
    pub methods: Vec<(String, Id)>,
    pub indexing: BTreeMap<Id, Indexing>,
    /// The name in `input` of each token that is still taken for an integer or a character.
    pub token_names: BTreeMap<Id, String>,
    pub row_lengths: Vec<(Id, Arc<Line>)>,
    /// Names that rules define, without their underscores.
    pub aliases: BTreeMap<String, Term>,
    /// The rules as they were read the last time round, for those that depend on others.
    pub known: Vec<Rule>,
}

impl Scope {
    pub fn add(&mut self, name: String, kind: Kind, within: Option<Id>) -> Id {
        self.variables.push(Variable { name, kind, within });
        self.variables.len() - 1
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

    /// The outermost list around `place`.
    pub fn outermost(&self, place: &Place) -> Option<Id> {
        self.lists(place.fields().first()?.id()?).first().copied()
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
        let declared = self.names.iter().filter(|(declared, _)| declared == name);
        let declared = Term::each(declared.map(|(_, place)| Term::Place(place.clone())));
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
