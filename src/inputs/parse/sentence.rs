//! Reads the rules that are sentences: a subject, and what is said about it.

use super::choices::Choice;
use super::comparison::RELATIONS;
use super::parser::Parser;
use super::scope::TokenType;
use super::subject::Subject;
use super::term::{Place, Term};
use crate::model::description::{Argument, Check, Kind, Operator, Relation};

pub const LACKS: [&str; 3] = [
    "does not contain|have any?",
    "contains|contain|has|have no",
    "with no",
];

impl Parser<'_> {
    pub fn sentence(&mut self) -> Option<()> {
        let subjects = self.subjects()?;
        self.predicate(&subjects)?;
        while (self.attempt(|parser| {
            parser.eat(",? and?");
            parser.predicate(&subjects)
        }))
        .is_some()
        {}
        Some(())
    }

    fn predicate(&mut self, subjects: &[Subject]) -> Option<()> {
        let forms = [
            Self::order,
            Self::sameness,
            Self::permutation,
            Self::graph_predicate,
            Self::divisibility,
            Self::kind_of_value,
            Self::size,
            Self::form_of_string,
            Self::alphabet,
            Self::allowed_values,
        ];
        (forms.iter()).find_map(|form| self.attempt(|parser| form(parser, subjects)))
    }

    /// Applies `rule` to each subject, which must be a place.
    pub fn for_places(
        &mut self,
        subjects: &[Subject],
        mut rule: impl FnMut(&mut Self, &Place) -> Option<()>,
    ) -> Option<()> {
        (subjects.iter()).try_for_each(|subject| rule(self, &subject.term.clone().place()?))
    }

    /// Applies `rule` to each number in the subjects.
    pub fn for_values(
        &mut self,
        subjects: &[Subject],
        mut rule: impl FnMut(&mut Self, Term) -> Option<()>,
    ) -> Option<()> {
        subjects.iter().try_for_each(|subject| match &subject.term {
            Term::Place(place) => (place.elements().fields().into_iter())
                .try_for_each(|field| rule(self, Term::Place(field))),
            other => rule(self, other.clone()),
        })
    }

    fn divisibility(&mut self, subjects: &[Subject]) -> Option<()> {
        self.expect("is a|an?")?;
        let (modulus, remainder) = match self.choose(&[("even", 0), ("odd", 1)]) {
            Some(remainder) => {
                self.eat("integer|integers|number|numbers");
                (Term::integer(2), remainder)
            }
            None => {
                self.eat_any(&["divisible by", "multiple|multiples of"])
                    .then_some(())?;
                (self.expression()?, 0)
            }
        };
        self.for_values(subjects, |parser, value| {
            let rest = Term::binary(Operator::Modulo, value, modulus.clone());
            parser.compare(rest, Relation::Equal, Term::integer(remainder))
        })
    }

    /// `is a positive integer`, `is a real number`, `is a binary string`, `is a valid BST`
    fn kind_of_value(&mut self, subjects: &[Subject]) -> Option<()> {
        self.expect("is a|an?")?;
        if self.eat("valid? bst") {
            return self.for_places(subjects, |parser, tree| {
                let Argument::Tree {
                    value, children, ..
                } = tree.node
                else {
                    return None;
                };
                let check = Check::SearchTree {
                    value,
                    children,
                    allows_equal: false,
                };
                parser.about_whole(tree, tree.indices.len(), check)
            });
        }
        if self.eat("real|decimal number|numbers") {
            return self.typed(subjects, TokenType::Real);
        }
        if self.eat("single? character|characters") && self.at_end() {
            return self.typed(subjects, TokenType::Char);
        }
        let is_filled = self.eat("nonempty");
        let is_binary = self.eat("binary");
        if self.eat("string|strings") {
            self.typed(subjects, TokenType::String)?;
        } else if !is_filled && !is_binary {
            return self.integers(subjects);
        } else if is_binary {
            self.expect("array|matrix|grid")?;
        }
        self.for_places(subjects, |parser, place| {
            if is_filled {
                parser.compare(place.length()?, Relation::AtLeast, Term::integer(1))?;
            }
            let bits = [Choice::Range(Term::integer(0), Term::integer(1))];
            if is_binary {
                parser.consists_of(place, &bits)
            } else {
                Some(())
            }
        })
    }

    fn typed(&mut self, subjects: &[Subject], hint: TokenType) -> Option<()> {
        self.for_places(subjects, |parser, place| {
            let element = place.elements();
            parser.hint_type(&element, hint);
            let kind = parser.scope.kind(&Term::Place(element));
            let expected = match hint {
                TokenType::Real => Some(Kind::Real),
                TokenType::Char => Some(Kind::Char),
                TokenType::String => None,
            };
            (kind == expected).then_some(())
        })
    }

    pub fn integers(&mut self, subjects: &[Subject]) -> Option<()> {
        let signs = [
            ("positive", Relation::Greater),
            ("nonnegative", Relation::AtLeast),
            ("negative", Relation::Less),
            ("nonzero", Relation::Unequal),
        ];
        let sign = self.choose(&signs);
        (self.eat("integer|integers") || sign.is_some()).then_some(())?;
        let range = self.range().map(|(low, high)| [Choice::Range(low, high)]);
        self.for_values(subjects, |parser, value| {
            let is_integer = matches!(
                parser.scope.kind(&value),
                Some(Kind::Int | Kind::Long | Kind::Length)
            );
            is_integer.then_some(())?;
            if let Some(range) = &range {
                parser.is_one_of(&value, range, false)?;
            }
            sign.map_or(Some(()), |sign| {
                parser.compare(value, sign, Term::integer(0))
            })
        })
    }

    /// `is 0 or 1`, `is in the range [1, n]`, `does not exceed n`
    fn allowed_values(&mut self, subjects: &[Subject]) -> Option<()> {
        let relation = self
            .choose(&RELATIONS)
            .or_else(|| self.eat("is not").then_some(Relation::Unequal));
        if let Some(relation) = relation.filter(|it| *it != Relation::Equal) {
            let limit = self.expression()?;
            return self.for_values(subjects, |parser, it| {
                parser.compare(it, relation, limit.clone())
            });
        }
        (relation.is_some()
            || self.sees("in")
            || self.eat_any(&["is|lies|lie", "has|have a? value|values of?", "can only be"]))
        .then_some(())?;
        self.eat("one of the? following? :?");
        let is_single = self.sees("either? a|an");
        let choices = self.choices()?;
        for subject in subjects {
            if let [Choice::Range(Term::Free(name), _)] = &choices[..] {
                self.define(name, &subject.term);
            }
            self.is_one_of(&subject.term, &choices, is_single)?;
        }
        Some(())
    }

    /// The sentences that have no variable for a subject.
    pub fn whole_input(&mut self) -> Option<()> {
        let integers = [
            "all of? the? input|given? values|numbers in|of? the? input? is integers",
            "the? input? values in? the? input? is integers",
            "all? the? inputs|input is integers",
        ];
        if self.eat_any(&integers) {
            return Some(());
        }
        let forms = [
            Self::spacing,
            Self::no_duplicates,
            Self::graph_sentence,
            Self::name_for_count,
            Self::number_of_calls,
        ];
        forms.iter().find_map(|form| self.attempt(form))
    }

    /// `The number of nodes in the tree is n`
    fn name_for_count(&mut self) -> Option<()> {
        let count = self.expression()?;
        self.expect("is")?;
        let name = self
            .word()
            .filter(|name| name.len() <= 2 && self.scope.get(name).is_none())?;
        let is_length = self.scope.kind(&count) == Some(Kind::Length);
        (is_length && self.at_end()).then(|| self.define(&name, &count))
    }
}
