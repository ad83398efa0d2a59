//! Reads what a sentence is about: `s and t`, `all the values of nums`, `both strings`.

use super::parser::Parser;
use super::scope::TokenType;
use super::term::{Place, Term};
use crate::model::description::Argument;

pub struct Subject {
    pub term: Term,
    /// For `the values of grid[i]`, the number of lists around `grid[i]`.
    pub container_depth: Option<usize>,
}

/// What a noun picks out of an array or a string.
#[derive(Clone, Copy, PartialEq)]
enum Noun {
    Letters,
    Values,
    Strings,
    Rows,
}

const NOUNS: [(&str, Noun); 4] = [
    (
        "character|characters|letter|letters|digit|digits",
        Noun::Letters,
    ),
    (
        "value|values|integer|integers|number|numbers|element|elements|entries|items",
        Noun::Values,
    ),
    ("string|strings|word|words", Noun::Strings),
    (
        "pair|pairs|point|points|row|rows|tuples|coordinates|positions|edges|intervals",
        Noun::Rows,
    ),
];

impl Parser<'_> {
    pub fn subjects(&mut self) -> Option<Vec<Subject>> {
        self.eat("all|each|every|both? of? the? given?");
        self.attempt(Self::contents)
            .or_else(|| self.attempt(Self::named_subjects))
            .or_else(|| self.attempt(Self::all_of_a_kind))
    }

    /// `values of nums1 and nums2`
    fn contents(&mut self) -> Option<Vec<Subject>> {
        // `The number of nodes` counts them.
        (!self.sees("number of")).then_some(())?;
        let noun = self.choose(&NOUNS)?;
        self.expect("of|in each|both|all? the? given?")?;
        let containers = self
            .attempt(Self::named_subjects)
            .or_else(|| self.all_of_a_kind())?;
        if noun == Noun::Letters {
            let places = containers.iter().filter_map(|it| it.term.clone().place());
            places.for_each(|it| self.hint_type(&it.elements(), TokenType::String));
        }
        let contents = |container: Subject| {
            let container = container.term.place()?;
            let inner = match noun {
                Noun::Values | Noun::Letters if container.is_string() => container.item(None)?,
                Noun::Letters => container
                    .elements()
                    .item(None)
                    .unwrap_or(container.elements()),
                Noun::Values => container.elements(),
                Noun::Strings => container.item(None).filter(Place::is_string)?,
                Noun::Rows => container.item(None)?,
            };
            let depth = container.indices.len();
            Some(Subject {
                container_depth: (inner.indices.len() > depth).then_some(depth),
                term: Term::Place(inner),
            })
        };
        containers.into_iter().map(contents).collect()
    }

    /// `s, t and words[i]`, `pairs (u_i, v_i)`, `nums array`
    fn named_subjects(&mut self) -> Option<Vec<Subject>> {
        let after_noun = self.attempt(|parser| {
            parser
                .choose(&NOUNS)
                .map(drop)
                .or_else(|| parser.expect("array|arrays|list|graph"))?;
            parser.named_subject()
        });
        let mut terms = vec![after_noun.or_else(|| self.named_subject())?];
        while let Some(term) = self.attempt(|parser| {
            parser.eat_any(&[", and?", "and"]).then_some(())?;
            parser.named_subject()
        }) {
            terms.push(term);
        }
        self.eat("array|arrays|string|values|graph? both?");
        // `each value_i in items` names the array again.
        if let [term] = &terms[..]
            && let Some(field) = term.deepest_place()
        {
            self.attempt(|parser| {
                parser.expect("in")?;
                let fields = parser.named()?.place()?.elements().fields();
                let is_only = !matches!(term, Term::Each(_));
                (is_only && fields.iter().any(|it| it.node == field.node)).then_some(())
            });
        }
        Some(subjects(terms))
    }

    fn named_subject(&mut self) -> Option<Term> {
        self.attempt(|parser| {
            let term = parser.expression()?;
            // A row's length is a constant, but a bare number is no subject.
            let is_counted = parser.tokens[parser.position - 1].is("length");
            (term.deepest_place().is_some() || is_counted).then_some(term)
        })
    }

    /// `strings`, `tree`, `node values`: whatever of that kind the input has.
    fn all_of_a_kind(&mut self) -> Option<Vec<Subject>> {
        self.eat("input?");
        let places: Vec<Place> = if self.eat("binary? tree|trees|list|lists|bst") {
            self.scope.nodes.clone()
        } else if self.eat_any(&["nodes|node in|of the tree|list", "nodes|node values|value?"]) {
            self.scope.nodes.iter().map(Place::elements).collect()
        } else if self.eat("strings") {
            let fields = self.scope.places().flat_map(|it| it.elements().fields());
            fields.filter(Place::is_string).collect()
        } else if self.eat("string") {
            only(self.scope.places().filter(|it| it.is_string()))
        } else {
            let arrays = self
                .scope
                .places()
                .filter(|it| matches!(it.node, Argument::Array { .. }));
            let array = only(arrays).pop()?;
            match self.choose(&NOUNS) {
                Some(Noun::Rows) => vec![array.item(None).filter(|it| it.scalar().is_none())?],
                Some(Noun::Values) if self.scope.names.len() == 1 => vec![array.elements()],
                Some(_) => return None,
                None => self.eat("array|grid|matrix").then_some(vec![array])?,
            }
        };
        Some(subjects(vec![Term::each(
            places.into_iter().map(Term::Place),
        )?]))
    }
}

fn subjects(terms: Vec<Term>) -> Vec<Subject> {
    let subject = |term| Subject {
        term,
        container_depth: None,
    };
    terms
        .into_iter()
        .flat_map(Term::alternatives)
        .map(subject)
        .collect()
}

/// The place, if there is exactly one.
fn only<'a>(places: impl Iterator<Item = &'a Place>) -> Vec<Place> {
    let places: Vec<_> = places.cloned().collect();
    if places.len() == 1 {
        places
    } else {
        Vec::new()
    }
}
