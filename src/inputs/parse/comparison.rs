//! Reads chains of comparisons, such as `1 <= l_i, r_i <= n == nums.length`.

use super::parser::{Comparison, Parser};
use super::scope::TokenType;
use super::term::{Place, Term};
use crate::model::description::{Argument, Check, Kind, Number, Operator, Relation};

pub const RELATIONS: [(&str, Relation); 6] = [
    ("<=", Relation::AtMost),
    ("<", Relation::Less),
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
    (">=", Relation::AtLeast),
    (">", Relation::Greater),
];

/// Lists of terms, with a relation between each list and the next.
struct Chain {
    lists: Vec<Vec<Term>>,
    relations: Vec<Relation>,
}

impl Parser<'_> {
    pub fn comparisons(&mut self) -> Option<()> {
        let is_set = self.sees("{");
        let chain = self.chain().filter(|chain| !chain.relations.is_empty())?;
        let is_bound = |term: &Term| chain.relations.len() > 1 && matches!(term, Term::Number(_));
        for (left, relation, right) in self.pairs(&chain)? {
            match is_bound(&left) || is_bound(&right) {
                // `{u_i, v_i} != {u_j, v_j}` does not care which end of an edge comes first.
                _ if is_set && matches!(left, Term::Tuple(_)) => {
                    (relation == Relation::Unequal && differ_in_row(&left, &right)).then_some(())?;
                    self.distinct_edges(&left)?
                }
                true => self.compare(without_shift(left), relation, without_shift(right))?,
                false => self.compare(left, relation, right)?,
            }
        }
        Some(())
    }

    /// `i`, `i != 0`, `i such that 1 <= i < n`, `1 <= i <= H, 1 <= j <= W`.
    pub fn condition_list(&mut self) -> Option<Vec<Comparison>> {
        let mut conditions = Vec::new();
        loop {
            let chain = self.chain()?;
            if chain.relations.is_empty() {
                let letters = &chain.lists[0];
                let is_letter = |it: &Term| matches!(it, Term::Free(name) if name.len() == 1);
                let is_item = |it: &Term| matches!(it, Term::Place(it) if !it.indices.is_empty());
                letters
                    .iter()
                    .all(|it| is_letter(it) || is_item(it))
                    .then_some(())?;
                let range = self.attempt(|parser| {
                    parser.eat("is|lies");
                    parser.range()
                });
                if let Some((low, high)) = range {
                    for letter in letters {
                        conditions.push((low.clone(), Relation::AtMost, letter.clone()));
                        conditions.push((letter.clone(), Relation::AtMost, high.clone()));
                    }
                }
            }
            conditions.extend(self.pairs(&chain)?);
            if !self.eat_any(&[", and?", "and|where|with", "such? that"]) {
                return Some(conditions);
            }
        }
    }

    fn chain(&mut self) -> Option<Chain> {
        let mut chain = Chain {
            lists: vec![self.term_list(false)?],
            relations: Vec::new(),
        };
        while let Some(relation) = self.choose(&RELATIONS) {
            let first = self.expression()?;
            let rest = self.attempt(|parser| parser.rest_of_list(&chain, relation, &first));
            chain
                .lists
                .push([vec![first], rest.unwrap_or_default()].concat());
            chain.relations.push(relation);
        }
        Some(chain)
    }

    fn term_list(&mut self, is_inside: bool) -> Option<Vec<Term>> {
        let mut terms = vec![self.expression()?];
        while let Some(term) = self.attempt(|parser| {
            parser.eat_any(&[", and?", "and"]).then_some(())?;
            let is_variable = |term: &Term| !is_inside || !matches!(term, Term::Number(_));
            parser.expression().filter(is_variable)
        }) {
            terms.push(term);
        }
        Some(terms)
    }

    /// The comma of `1 <= a, b <= 9` goes on with a list. Those of `1 <= a <= 9, b == 0` and of
    /// `a < b, c < d` start another rule.
    fn rest_of_list(
        &mut self,
        chain: &Chain,
        relation: Relation,
        first: &Term,
    ) -> Option<Vec<Term>> {
        let is_number = |term: &Term| matches!(term, Term::Number(_));
        (!is_number(first) && self.eat(",")).then_some(())?;
        let rest = self.term_list(true)?;
        let start = self.position;
        let Some(next) = self.choose(&RELATIONS) else {
            return self.at_end().then_some(rest);
        };
        let ends_in_number = self.expression().as_ref().is_some_and(is_number);
        self.position = start;
        let starts_with_bound = match &chain.lists[0][0] {
            Term::Binary(Operator::Subtract, zero, _) => is_number(zero),
            other => is_number(other),
        };
        let is_order = |it| !matches!(it, Relation::Equal | Relation::Unequal);
        (is_order(relation) && is_order(next) && (starts_with_bound || ends_in_number))
            .then_some(rest)
    }

    fn pairs(&mut self, chain: &Chain) -> Option<Vec<Comparison>> {
        let mut pairs = Vec::new();
        for (at, &relation) in chain.relations.iter().enumerate() {
            let same = |it: &&Relation| **it == relation;
            let start = at - chain.relations[..at].iter().rev().take_while(same).count();
            let end = at + chain.relations[at..].iter().take_while(same).count();
            let run = &chain.lists[start..=end];
            let (left, right) = (&chain.lists[at], &chain.lists[at + 1]);
            let sides = match relation {
                // `a != b != c` means that all three differ.
                Relation::Unequal => chain.lists[start..=at]
                    .iter()
                    .map(|it| (it, right))
                    .collect(),
                // Each is held against the simplest, since a row may have no partner in another array.
                Relation::Equal if at > start => Vec::new(),
                Relation::Equal => {
                    let simplest = (0..run.len()).min_by_key(|&it| complexity(&run[it][0]))?;
                    let others = (0..run.len()).filter(|&it| it != simplest);
                    others.map(|it| (&run[it], &run[simplest])).collect()
                }
                _ => vec![(left, right)],
            };
            if relation == Relation::Equal && at == start {
                self.define_within(run);
            }
            for (left, right) in sides {
                for left in left {
                    pairs.extend(
                        right
                            .iter()
                            .map(|right| (left.clone(), relation, right.clone())),
                    );
                }
            }
            if pairs.len() > 400 {
                return self.refuse("it compares too many things");
            }
        }
        Some(pairs)
    }

    /// Solves for each unknown name among equal terms, which may stand as `n`, `2 * n` or `n - 1`.
    /// The term with the fewest indices gives its meaning.
    fn define_within(&mut self, equal: &[Vec<Term>]) {
        let terms = || equal.iter().flatten();
        let depth = |term: &&Term| {
            term.deepest_place()
                .map_or(usize::MAX, |it| it.indices.len())
        };
        let Some(meaning) = terms().min_by_key(depth) else {
            return;
        };
        for term in terms() {
            let (name, meaning) = match term {
                Term::Binary(Operator::Multiply, factor, name)
                    if matches!(**factor, Term::Number(_)) =>
                {
                    (
                        &**name,
                        Term::binary(Operator::Divide, meaning.clone(), (**factor).clone()),
                    )
                }
                Term::Binary(operator @ (Operator::Add | Operator::Subtract), name, step)
                    if matches!(**step, Term::Number(_)) =>
                {
                    let inverse = if *operator == Operator::Add {
                        Operator::Subtract
                    } else {
                        Operator::Add
                    };
                    (
                        &**name,
                        Term::binary(inverse, meaning.clone(), (**step).clone()),
                    )
                }
                _ => (term, meaning.clone()),
            };
            if let Term::Free(name) = name
                && !["i", "j"].contains(&name.as_str())
            {
                self.define(name, &meaning);
            }
        }
    }

    pub fn compare(&mut self, left: Term, relation: Relation, right: Term) -> Option<()> {
        if let Some(pairs) = self.pairs_within_calls(&left, &right) {
            return (pairs.into_iter())
                .try_for_each(|(left, right)| self.compare(left, relation, right));
        }
        match (left, right) {
            (Term::Each(_), Term::Each(_)) => {
                self.refuse("it does not say which places to compare")
            }
            (Term::Each(terms), right) => {
                (terms.into_iter()).try_for_each(|left| self.compare(left, relation, right.clone()))
            }
            (left, Term::Each(terms)) => (terms.into_iter())
                .try_for_each(|right| self.compare(left.clone(), relation, right)),
            (left, right) if relation == Relation::Unequal && differ_in_row(&left, &right) => {
                self.distinct_items(&left)
            }
            (left, right) if left == right && relation == Relation::Equal => {
                self.known(left).map(drop)
            }
            (Term::Place(place), Term::Quoted(word))
                if place.is_string() && relation == Relation::Equal =>
            {
                self.one_of_words(&place, vec![word])
            }
            (left, right) => {
                self.note_shape(&left, relation, &right);
                let left = self.operand(left, &right)?;
                let right = self.operand(right, &left)?;
                self.compare_numbers(&left, relation, &right)
            }
        }
    }

    fn note_shape(&mut self, left: &Term, relation: Relation, right: &Term) {
        let Term::Place(place) = left else { return };
        match (right, place.scalar()) {
            (Term::Number(Number::Integer(length)), Some(id))
                if relation == Relation::Equal
                    && place.is_general()
                    && self.conditions.is_empty() =>
            {
                let variable = &self.scope.variables[id];
                if let (Kind::Length, Ok(length)) = (variable.kind, usize::try_from(*length)) {
                    let fixed = self.hints.fixed_lengths.entry(variable.name.clone());
                    fixed.or_insert((length, self.line.clone()));
                }
            }
            (Term::Quoted(_), _) => self.hint_type(place, TokenType::Char),
            _ => {}
        }
    }

    /// Reads a literal as the kind of thing that it is compared with: beside a character, 0 is '0'.
    pub fn operand(&mut self, term: Term, other: &Term) -> Option<Term> {
        let kind = self.scope.kind(other);
        match (term, kind) {
            (Term::Place(place), _) => Some(Term::Place(self.items_if_text(place))),
            (Term::Quoted(text), Some(Kind::Char)) => {
                Some(Term::integer(u32::from(text.parse::<char>().ok()?)))
            }
            (Term::Quoted(text), Some(_)) => Some(Term::integer(text.parse::<i64>().ok()?)),
            (Term::Number(Number::Integer(digit @ 0..=9)), Some(Kind::Char)) => {
                Some(Term::integer(digit + i128::from(b'0')))
            }
            (Term::Number(_), Some(Kind::Char)) => {
                self.refuse("it compares a character with a number")
            }
            (Term::Free(word), Some(Kind::Bool)) if word.parse::<bool>().is_ok() => {
                Some(Term::integer(word == "true"))
            }
            (term, _) => Some(term),
        }
    }

    pub fn one_of_words(&mut self, string: &Place, words: Vec<String>) -> Option<()> {
        let Argument::String { letter, .. } = string.node else {
            return None;
        };
        self.about_whole(
            string,
            string.indices.len(),
            Check::OneOfWords { letter, words },
        )
    }
}

/// Whether these are one thing in two rows: `a[i]` and `a[j]`, or `(u_i, v_i)` and `(u_j, v_j)`.
fn differ_in_row(left: &Term, right: &Term) -> bool {
    match (left, right) {
        (Term::Tuple(left), Term::Tuple(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(a, b)| differ_in_row(a, b))
        }
        (Term::Place(left), Term::Place(right)) => {
            let letters = |place: &Place| place.indices.iter().flatten().count();
            left.node == right.node
                && left.indices != right.indices
                && [left, right]
                    .iter()
                    .all(|it| it.is_general() && letters(it) == 1)
        }
        _ => false,
    }
}

/// In `1 <= a[i] < a[i + 1] <= 9`, the last bound is on every item.
fn without_shift(term: Term) -> Term {
    let Term::Place(mut place) = term else {
        return term;
    };
    for index in place.indices.iter_mut().flatten() {
        if let Term::Binary(Operator::Add | Operator::Subtract, letter, step) = index
            && matches!(**letter, Term::Free(_))
            && **step == Term::integer(1)
        {
            *index = (**letter).clone();
        }
    }
    Term::Place(place)
}

/// Orders constants first, then terms by their number of indices.
fn complexity(term: &Term) -> usize {
    match term {
        Term::Number(_) => 0,
        _ => term
            .deepest_place()
            .map_or(usize::MAX, |it| 1 + it.indices.len()),
    }
}
