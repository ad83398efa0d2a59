//! Reads what is said about the length, the letters and the spacing of strings and arrays.

use super::choices::Choice;
use super::parser::Parser;
use super::sentence::LACKS;
use super::subject::Subject;
use super::term::{Place, Term};
use crate::model::description::{Argument, Check, Kind, Operator, Relation};

const CONSISTS: [&str; 4] = [
    "will? both|each? only? consists|consist|consisting|consisted only|solely|entirely? of",
    "is? only? composed|made|comprised up? only? of",
    "will? both|each? only? contains|contain|containing",
    "has|have only",
];

impl Parser<'_> {
    /// `has an even length`, `of length N`, `have the same length`, `is not empty`
    pub fn size(&mut self, subjects: &[Subject]) -> Option<()> {
        let lengths = |parser: &mut Self| -> Option<Vec<Subject>> {
            let length = |subject: &Subject| {
                let term = match subject.term.clone() {
                    Term::Place(place) => Term::Place(parser.items_if_text(place)),
                    other => other,
                };
                Some(Subject {
                    term: parser.length_of(term)?,
                    container_depth: None,
                })
            };
            subjects.iter().map(length).collect()
        };
        if self.eat("is not empty") {
            let lengths = lengths(self)?;
            return self.for_values(&lengths, |parser, it| {
                parser.compare(it, Relation::AtLeast, Term::integer(1))
            });
        }
        self.eat_any(&["has|have|with", "is? of"]).then_some(())?;
        if self.eat("the? same|equal length|lengths|size") {
            let lengths = lengths(self)?;
            if let [
                Subject {
                    term: Term::Place(length),
                    ..
                },
            ] = &lengths[..]
            {
                let id = length.id()?;
                let depth = self.scope.blocks(id);
                (length.indices.len() > depth).then_some(())?;
                return self.about_whole(length, depth, Check::Sorted(id, Relation::Equal));
            }
            return (lengths.windows(2)).try_for_each(|it| {
                self.compare(it[0].term.clone(), Relation::Equal, it[1].term.clone())
            });
        }
        self.eat("a|an?");
        let parity = self.choose(&[("even", 0), ("odd", 1)]);
        self.expect("length of?")?;
        let lengths = lengths(self)?;
        if let Some(remainder) = parity {
            return self.for_values(&lengths, |parser, length| {
                let rest = Term::binary(Operator::Modulo, length, Term::integer(2));
                parser.compare(rest, Relation::Equal, Term::integer(remainder))
            });
        }
        let (low, high) = match self.range() {
            Some(range) => range,
            None if self.eat("at most") => (Term::integer(1), self.expression()?),
            None => self.expression().map(|length| (length.clone(), length))?,
        };
        let range = [Choice::Range(low, high)];
        self.for_values(&lengths, |parser, length| {
            parser.is_one_of(&length, &range, false)
        })
    }

    /// `has no leading zeros`, `does not contain leading or trailing spaces`
    pub fn form_of_string(&mut self, subjects: &[Subject]) -> Option<()> {
        (self.eat_any(&LACKS) || self.eat("without any?")).then_some(())?;
        if self.eat("leading zeros|zeroes|zero|0") {
            self.eat(",? except for? the? number? zero|0 itself");
            return self.for_places(subjects, |parser, place| {
                let string = place.elements();
                let Argument::String { letter, .. } = string.node else {
                    // An integer of a standard input never has one.
                    return parser.scope.is_text.then_some(());
                };
                parser.about_whole(
                    &string,
                    string.indices.len(),
                    Check::NoLeadingZero { letter },
                )
            });
        }
        self.expect("leading or|and trailing spaces")?;
        self.for_places(subjects, Self::trimmed)
    }

    fn trimmed(&mut self, place: &Place) -> Option<()> {
        let string = Some(place.elements()).filter(Place::is_string)?;
        [Term::integer(0), string.length()?.plus(-1)]
            .into_iter()
            .try_for_each(|end| {
                let letter = Term::Place(string.item(Some(end))?);
                self.compare(letter, Relation::Unequal, Term::Quoted(" ".to_owned()))
            })
    }

    /// `The words in s are separated by a single space`, `There are no leading or trailing spaces`
    pub fn spacing(&mut self) -> Option<()> {
        let is_about_ends = self.eat("there is no leading or|and trailing spaces");
        (is_about_ends || self.eat("all? the? words|tokens")).then_some(())?;
        let string = match self.eat("in|of") {
            true => self.named()?.place()?.elements(),
            false => self
                .scope
                .places()
                .next()
                .filter(|_| self.scope.names.len() == 1)?
                .clone(),
        };
        if is_about_ends {
            return self.trimmed(&string);
        }
        (string.is_string() && self.eat("is separated by a|exactly? single|one space|spaces"))
            .then_some(())?;
        let index = Term::Free("z".to_owned());
        let space = Term::Quoted(" ".to_owned());
        let [here, next] =
            [index.clone(), index.plus(1)].map(|it| string.item(Some(it)).map(Term::Place));
        self.conditions
            .push((next?, Relation::Equal, space.clone()));
        let added = self.compare(here?, Relation::Unequal, space);
        self.conditions.pop();
        added
    }

    pub fn alphabet(&mut self, subjects: &[Subject]) -> Option<()> {
        let start = self.position;
        let follows_string = self.tokens[..start]
            .last()
            .is_some_and(|it| it.is("string|strings"));
        (self.eat_any(&CONSISTS) || follows_string && self.eat("of")).then_some(())?;
        let may_have_others = self.tokens[self.position - 1].is("contains|contain|containing");
        self.eat("only");
        if self.eat("all? distinct") {
            self.for_places(subjects, Self::distinct_contents)?;
            let things =
                "integers|values|numbers|elements|strings|words|characters|coordinates|points";
            let after_distinct = self.position;
            if self.eat(things) && !self.sees("from|in|between") {
                return Some(());
            }
            self.position = after_distinct;
            if self.sees("positive|nonnegative integers") {
                return self.integers(subjects);
            }
        } else if self.eat("integers") && self.at_end() {
            return self.for_values(subjects, |parser, it| {
                parser
                    .scope
                    .kind(&it)
                    .filter(|it| *it != Kind::Char)
                    .map(drop)
            });
        }
        let choices = self.choices()?;
        // `s contains '1'` says nothing of what else it holds.
        let is_complete = self.tokens[start..self.position]
            .iter()
            .any(|it| it.is("only"))
            || choices.iter().any(|it| matches!(it, Choice::Class(_)));
        (!may_have_others || is_complete).then_some(())?;
        self.for_places(subjects, |parser, place| {
            parser.consists_of(place, &choices)
        })
    }
}
