//! Reads what is said about order and sameness: sorted, distinct, a permutation.

use super::parser::Parser;
use super::sentence::LACKS;
use super::subject::Subject;
use super::term::{Place, Term};
use crate::model::description::{Argument, Check, Kind, Operator, Relation};

/// `Ascending` allows ties unless it is `strictly` so.
const ORDERS: [(&str, Relation); 4] = [
    ("strictly increasing|ascending", Relation::Less),
    ("strictly decreasing|descending", Relation::Greater),
    ("nondecreasing|increasing|ascending", Relation::AtMost),
    ("nonincreasing|decreasing|descending", Relation::AtLeast),
];
const DUPLICATES: &str = "duplicate|duplicates|duplicated|repeated|repeating";
const THINGS: &str =
    "elements|values|integers|numbers|characters|letters|strings|words|pairs|points|point";

impl Parser<'_> {
    pub fn order(&mut self, subjects: &[Subject]) -> Option<()> {
        let is_sorted = self.eat("is? sorted");
        (is_sorted || self.eat("is given?")).then_some(())?;
        let mut key = self.sort_key();
        self.eat("in? a|an?");
        let relation = self
            .choose(&ORDERS)
            .or(is_sorted.then_some(Relation::AtMost))?;
        self.eat("order|array|sequence");
        key = key.or_else(|| self.sort_key());
        self.for_places(subjects, |parser, place| {
            let item = place.item(None).unwrap_or(place.clone());
            let key = key
                .clone()
                .filter(|key| item.fields().iter().any(|it| it.node == key.node));
            let is_tree = matches!(place.node, Argument::Tree { .. });
            let item = key.clone().unwrap_or(item);
            let (id, depth) = (
                item.scalar().filter(|_| !is_tree)?,
                item.indices.len().checked_sub(1)?,
            );
            parser.about_whole(&item, depth, Check::Sorted(id, relation))
        })?;
        // A key that is no place of the rows has not been used.
        let used = self.rules.last().map(|rule| &rule.check);
        key.is_none_or(
            |key| matches!(used, Some(Check::Sorted(id, _)) if key.scalar() == Some(*id)),
        )
        .then_some(())
    }

    fn sort_key(&mut self) -> Option<Place> {
        self.attempt(|parser| {
            parser.expect("by|of")?;
            parser.named()?.place()
        })
    }

    pub fn sameness(&mut self, subjects: &[Subject]) -> Option<()> {
        let lacks_duplicates = self.attempt(|parser| {
            parser.eat_any(&LACKS).then_some(())?;
            parser.expect(&format!("{DUPLICATES} {THINGS}?"))
        });
        if lacks_duplicates.is_some() {
            return self.for_places(subjects, Self::distinct_contents);
        }
        let forms = [
            "is distinct|different integers|values|numbers?",
            "has|have a? distinct value|values",
            "occurs|appears at most once",
        ];
        self.eat_any(&forms).then_some(())?;
        let is_lone = |subject: &Subject| match &subject.term {
            Term::Place(it) => it
                .scalar()
                .is_some_and(|id| self.scope.blocks(id) == it.indices.len()),
            _ => false,
        };
        // `u_i and v_i are distinct`, like `the values of a and b are`, may be about each or about all.
        let is_item = |it: &Subject| {
            it.container_depth.is_some()
                || matches!(&it.term, Term::Place(it) if it.indices.iter().any(Option::is_some))
        };
        match subjects {
            [_, _, ..] if subjects.iter().all(is_lone) => {
                for (at, left) in subjects.iter().enumerate() {
                    for right in &subjects[at + 1..] {
                        self.compare(left.term.clone(), Relation::Unequal, right.term.clone())?;
                    }
                }
                Some(())
            }
            [_, _, ..] if subjects.iter().any(is_item) => None,
            // `graph[i] is unique` may be about the rows, or about the values in each.
            [
                Subject {
                    term: Term::Place(row),
                    ..
                },
            ] if matches!(row.node, Argument::Array { .. })
                && is_item(&subjects[0])
                && !self.tokens.iter().any(|it| it.is("all|each|every")) =>
            {
                None
            }
            _ => subjects.iter().try_for_each(|subject| {
                match (&subject.term, subject.container_depth) {
                    (Term::Place(place), Some(depth)) => self.distinct(&place.fields(), depth),
                    (Term::Place(place), None)
                        if !place.is_string()
                            && place.indices.iter().all(Option::is_none)
                            && place.item(None).is_some() =>
                    {
                        self.distinct_contents(place)
                    }
                    (term, _) => self.distinct_items(term),
                }
            }),
        }
    }

    /// No two of what an array or a string holds are equal.
    pub fn distinct_contents(&mut self, place: &Place) -> Option<()> {
        self.distinct(&place.item(None)?.fields(), place.indices.len())
    }

    /// `term` is an item or a tuple of them, and no two in one sub-case are equal.
    pub fn distinct_items(&mut self, term: &Term) -> Option<()> {
        let fields = self.tuple(term)?;
        let depth = self.scope.blocks(fields.first()?.id()?);
        self.distinct(&fields, depth)
    }

    /// The places of a row, or those that a tuple lists.
    pub fn tuple(&self, term: &Term) -> Option<Vec<Place>> {
        match term {
            Term::Tuple(terms) => terms
                .iter()
                .map(|it| Some(self.items_if_text(it.clone().place()?)))
                .collect(),
            other => Some(other.clone().place()?.fields()),
        }
    }

    pub fn distinct(&mut self, fields: &[Place], depth: usize) -> Option<()> {
        let first = fields.first()?;
        let is_beside = |it: &Place| it.indices.len() == first.indices.len() && it.is_general();
        (first.indices.len() > depth && fields.iter().all(is_beside)).then_some(())?;
        let ids: Option<_> = fields.iter().map(Place::id).collect();
        self.about_whole(first, depth, Check::Distinct(ids?))
    }

    /// `There are no duplicates in nums`, `There are no repeated points`
    pub fn no_duplicates(&mut self) -> Option<()> {
        self.expect(&format!("there is no {DUPLICATES}"))?;
        self.eat(&format!("{THINGS}? in|among the?"));
        // Edges may be repeated in reverse, which the rules of graphs see to.
        let is_graph = self.sees("edges|roads|connections|highways|paths|corridors");
        let list = self.named()?.place().filter(|_| !is_graph)?;
        self.distinct_contents(&list)
    }

    /// `is a permutation of 1..N`, `is an anagram of t`, `also appears in nums2`
    pub fn permutation(&mut self, subjects: &[Subject]) -> Option<()> {
        if self.eat_any(&[
            "will|also? appears|appear|exists|exist|occurs|occur in",
            "is|== an? element|integer|value of|from|in the? array?",
            "is in",
            "is a subset of",
            "is a? node|nodes|values in|of",
            "is the value of one of the nodes in",
        ]) {
            let whole = match (self.eat("the binary? tree|bst|list"), &self.scope.nodes[..]) {
                (true, [only]) => only.clone(),
                _ => self.named()?.place()?,
            };
            return self.for_places(subjects, |parser, part| parser.among(part, &whole, false));
        }
        self.expect(
            "is a|an? permutation|permutations|anagram of all? the? first? integers|numbers?",
        )?;
        let Some((low, high)) = self.range().or_else(|| self.attempt(Self::enumeration)) else {
            let whole = self.named()?.place()?;
            return self.for_places(subjects, |parser, part| {
                parser.compare(part.length()?, Relation::Equal, whole.length()?)?;
                parser.among(part, &whole, true)
            });
        };
        let count = match low {
            Term::Number(_) => {
                Term::binary(Operator::Add, high.clone(), low.clone().negated().plus(1))
            }
            _ => Term::binary(Operator::Subtract, high.clone(), low.clone()).plus(1),
        };
        self.for_places(subjects, |parser, place| {
            let item = place.item(None).unwrap_or(place.clone());
            let list = parser.scope.variables[item.scalar()?].within?;
            let mut length = item.with(Argument::Scalar(list));
            length.indices.pop();
            parser.compare(low.clone(), Relation::AtMost, Term::Place(item.clone()))?;
            parser.compare(Term::Place(item.clone()), Relation::AtMost, high.clone())?;
            parser.distinct(&[item], length.indices.len())?;
            parser.compare(Term::Place(length), Relation::Equal, count.clone())
        })
    }

    /// `(1, 2, ..., N)`
    fn enumeration(&mut self) -> Option<(Term, Term)> {
        let is_bracketed = self.eat("(|[|{");
        let low = self.expression()?;
        let mut expected = low.clone();
        while !self.eat(",? ...|.. ,?") {
            expected = expected.plus(1);
            (self.eat(",") && self.expression()? == expected).then_some(())?;
        }
        let high = self.expression()?;
        (!is_bracketed || self.eat(")|]|}")).then_some((low, high))
    }

    fn among(&mut self, part: &Place, whole: &Place, is_permutation: bool) -> Option<()> {
        let (item, other) = (part.item(None).unwrap_or(part.clone()), whole.item(None)?);
        // That one string is in another says more than that its letters are.
        (is_permutation || !part.is_string()).then_some(())?;
        let (part, whole) = (item.scalar()?, other.scalar()?);
        let depth = self.scope.blocks(whole);
        let is_letter = |id: usize| self.scope.variables[id].kind == Kind::Char;
        let is_flat = other.indices.len() == depth + 1 && self.scope.blocks(part) == depth;
        (is_flat && is_letter(part) == is_letter(whole)).then_some(())?;
        let check = Check::Among {
            part,
            whole,
            is_permutation,
        };
        self.about_whole(&item, depth, check)
    }
}
