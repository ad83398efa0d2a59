//! Expressions as they are written: with index letters, and with whole arrays and strings.

use crate::model::description::{Argument, Id, Number, Operator};

#[derive(Debug, Clone, PartialEq)]
pub enum Term {
    Number(Number),
    Quoted(String),
    /// An index letter, or a name that is not known.
    Free(String),
    Place(Place),
    Binary(Operator, Box<Term>, Box<Term>),
    /// Added up over all but this many of the outermost lists.
    Sum(Box<Term>, usize),
    Tuple(Vec<Term>),
    /// Stands for each of several, as `Node.val` does with two trees.
    Each(Vec<Term>),
}

/// A part of the input: `n`, `grid[i]`, `A_{i+1}`.
#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    pub node: Argument,
    /// One for each list around it. `None` is every item, with no letter to call it by.
    pub indices: Vec<Option<Term>>,
}

impl Term {
    pub fn integer(value: impl Into<i128>) -> Self {
        Self::Number(Number::Integer(value.into()))
    }

    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        match (left, right) {
            (Self::Number(left), Self::Number(right)) => Self::Number(operator.apply(left, right)),
            (left, right) => Self::Binary(operator, Box::new(left), Box::new(right)),
        }
    }

    pub fn plus(self, offset: i128) -> Self {
        Self::binary(Operator::Add, self, Self::integer(offset))
    }

    pub fn negated(self) -> Self {
        Self::binary(Operator::Subtract, Self::integer(0), self)
    }

    /// `None` if there are none.
    pub fn each(terms: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut terms: Vec<_> = terms.into_iter().flat_map(Self::alternatives).collect();
        match terms.len() {
            0 | 1 => terms.pop(),
            _ => Some(Self::Each(terms)),
        }
    }

    pub fn alternatives(self) -> Vec<Self> {
        match self {
            Self::Each(terms) => terms,
            single => vec![single],
        }
    }

    /// Applies `change` to each place that this term stands for.
    pub fn map_places(self, change: impl FnMut(Place) -> Option<Self>) -> Option<Self> {
        let places: Option<Vec<_>> = self.alternatives().into_iter().map(Self::place).collect();
        Self::each(
            places?
                .into_iter()
                .map(change)
                .collect::<Option<Vec<_>>>()?,
        )
    }

    pub fn place(self) -> Option<Place> {
        match self {
            Self::Place(place) => Some(place),
            _ => None,
        }
    }

    /// This term and all those inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let inner: Vec<&Self> = match self {
            Self::Number(_) | Self::Quoted(_) | Self::Free(_) => Vec::new(),
            Self::Place(place) => place.indices.iter().flatten().collect(),
            Self::Binary(_, left, right) => vec![left, right],
            Self::Sum(term, _) => vec![term],
            Self::Tuple(terms) | Self::Each(terms) => terms.iter().collect(),
        };
        let inner = inner.into_iter().flat_map(Self::parts);
        std::iter::once(self).chain(inner).collect()
    }

    /// The place in this term that has the most lists around it.
    pub fn deepest_place(&self) -> Option<&Place> {
        let places = self.parts().into_iter().filter_map(|part| match part {
            Self::Place(place) => Some(place),
            _ => None,
        });
        places.rev().max_by_key(|place| place.indices.len())
    }
}

impl Place {
    pub fn with(&self, node: Argument) -> Self {
        Self {
            node,
            indices: self.indices.clone(),
        }
    }

    /// The variable that holds it: a scalar's own, or else its length. A row has none.
    pub fn id(&self) -> Option<Id> {
        match self.node {
            Argument::Scalar(id) => Some(id),
            Argument::Array { length, .. }
            | Argument::String { length, .. }
            | Argument::Tree { length, .. } => Some(length),
            Argument::Row(_) => None,
        }
    }

    pub fn scalar(&self) -> Option<Id> {
        self.id().filter(|&id| self.node == Argument::Scalar(id))
    }

    pub fn length(&self) -> Option<Term> {
        match &self.node {
            Argument::Scalar(_) => None,
            Argument::Row(places) => Some(Term::integer(places.len() as i128)),
            _ => Some(Term::Place(self.with(Argument::Scalar(self.id()?)))),
        }
    }

    /// An item of a list, a letter of a string or the value of a node.
    pub fn item(&self, index: Option<Term>) -> Option<Self> {
        let mut item = self.with(match &self.node {
            Argument::Scalar(_) | Argument::Row(_) => return None,
            Argument::Array { item, .. } => (**item).clone(),
            Argument::String { letter: id, .. } | Argument::Tree { value: id, .. } => {
                Argument::Scalar(*id)
            }
        });
        item.indices.push(index);
        Some(item)
    }

    /// The places of a row. Anything else is its own only place.
    pub fn fields(&self) -> Vec<Self> {
        match &self.node {
            Argument::Row(nodes) => nodes.iter().map(|node| self.with(node.clone())).collect(),
            _ => vec![self.clone()],
        }
    }

    /// Every item of its arrays and trees, however deep: a scalar, a string or a row.
    pub fn elements(&self) -> Self {
        match self.item(None) {
            Some(item) if !self.is_string() => item.elements(),
            _ => self.clone(),
        }
    }

    pub fn is_string(&self) -> bool {
        matches!(self.node, Argument::String { .. })
    }

    /// Whether its indices take in every item, as those of `a[i][j]` do and `a[0][j]` do not.
    pub fn is_general(&self) -> bool {
        let mut indices = self.indices.iter().enumerate();
        indices.all(|(depth, index)| match index {
            None => true,
            Some(Term::Free(_)) => !self.indices[..depth].contains(index),
            Some(_) => false,
        })
    }
}
