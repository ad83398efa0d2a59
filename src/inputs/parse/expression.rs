//! Reads arithmetic, and the quantities that statements spell out in words.

use super::parser::Parser;
use super::scope::TokenType;
use super::term::{Place, Term};
use super::tokens::Class;
use crate::model::description::{Kind, Number, Operator};

const DEEPEST_NESTING: usize = 24;

impl Parser<'_> {
    pub fn expression(&mut self) -> Option<Term> {
        let mut term = self.product()?;
        while let Some(operator) = self.choose(&[("+", Operator::Add), ("-", Operator::Subtract)]) {
            term = Term::binary(operator, term, self.product()?);
        }
        Some(term)
    }

    /// Expressions with commas between them, up to `close`.
    pub fn expressions(&mut self, close: &str) -> Option<Vec<Term>> {
        let mut terms = vec![self.expression()?];
        while self.eat(",") {
            terms.push(self.expression()?);
        }
        self.eat(close).then_some(terms)
    }

    fn product(&mut self) -> Option<Term> {
        let mut term = self.factor()?;
        loop {
            let written = [
                ("*", Operator::Multiply),
                ("/ /", Operator::FloorDivide),
                ("/", Operator::Divide),
                ("%|mod", Operator::Modulo),
            ];
            let is_times = self.sees("x 10") && matches!(term, Term::Number(_)) && self.eat("x");
            let is_implied = is_times
                || (self.peek())
                    .is_some_and(|it| !it.is_spaced && (it.class == Class::Word || it.is("(")));
            match self
                .choose(&written)
                .or(is_implied.then_some(Operator::Multiply))
            {
                Some(operator) => term = Term::binary(operator, term, self.factor()?),
                None => return Some(term),
            }
        }
    }

    /// All recursion passes through here.
    fn factor(&mut self) -> Option<Term> {
        if self.nesting == DEEPEST_NESTING {
            return self.refuse("it is nested too deeply");
        }
        self.nesting += 1;
        let factor = self.power();
        self.nesting -= 1;
        factor
    }

    fn power(&mut self) -> Option<Term> {
        if self.eat("-") {
            return Some(self.factor()?.negated());
        }
        let base = self.primary()?;
        match self.eat("^") {
            true => Some(Term::binary(Operator::Power, base, self.factor()?)),
            false => Some(base),
        }
    }

    fn primary(&mut self) -> Option<Term> {
        let token = self.peek()?.clone();
        let literal = match token.class {
            Class::Number(number) => Term::Number(number),
            Class::Quoted => Term::Quoted(token.text),
            Class::Word => return self.worded(),
            Class::Symbol if self.eat("|") => return self.between_bars(),
            Class::Symbol => {
                let close = self.choose(&[("(", ")"), ("{", "}"), ("[", "]")])?;
                let mut terms = self.expressions(close)?;
                return match terms.len() {
                    1 if close != "]" => terms.pop(),
                    _ => Some(Term::Tuple(terms)),
                };
            }
        };
        self.advance(1);
        Some(literal)
    }

    /// `|S|` is a length and `|x|` a magnitude. Where nothing else tells, S and T are strings.
    fn between_bars(&mut self) -> Option<Term> {
        let is_string_name = self.sees("s|t|s_i|t_i") && self.scope.is_text;
        let inner = self.expression()?;
        self.expect("|")?;
        match &inner {
            Term::Place(place) if place.scalar().is_none() || is_string_name => {
                self.length_of(inner)
            }
            _ => Some(magnitude(inner)),
        }
    }

    pub fn length_of(&mut self, term: Term) -> Option<Term> {
        term.map_places(|place| {
            self.hint_type(&place, TokenType::String);
            let is_letter = self.scope.kind(&Term::Place(place.clone())) == Some(Kind::Char);
            place.length().or(is_letter.then(|| Term::integer(1)))
        })
    }

    fn worded(&mut self) -> Option<Term> {
        if self.eat("the? total? number of the? nodes|node") {
            return self.node_count();
        }
        if self.eat_any(&["the? total length of", "the? sum of the? lengths|length of"]) {
            self.eat("all? the?");
            let is_of_items = self.eat("strings|words in|of");
            let term = self.factor()?;
            let term = term.map_places(|it| {
                Some(Term::Place(it.elements()))
                    .filter(|_| is_of_items || it.elements().is_string() || it.scalar().is_some())
            })?;
            let lengths = self.length_of(term)?;
            return self.sum_of(lengths);
        }
        if self.eat("the? length|lengths|size of the?") {
            let term = self.factor()?;
            return self.length_of(term);
        }
        if self.eat_any(&["the? total? sum of all? the?", "the? total of"]) {
            self.eat("values|elements|integers|numbers of|in");
            let term = self.product()?;
            return self.sum_of(term);
        }
        if self.eat("frac") {
            return Some(Term::binary(
                Operator::Divide,
                self.primary()?,
                self.factor()?,
            ));
        }
        if self.sees("sum") && (self.sees("sum (") || self.scope.get("sum").is_none()) {
            return self.sigma();
        }
        if self.sees("min|max|abs|len|length|size|floor|ceil|sqrt|pow (|{") {
            return self.call();
        }
        self.named()
    }

    fn node_count(&mut self) -> Option<Term> {
        let named = self.attempt(|parser| {
            parser.expect("in|of the? given?")?;
            parser.named()?.place().map(Term::Place)
        });
        let trees = match named {
            Some(named) => named,
            None => {
                let place =
                    "in|of the? each|both? given|input? two? binary? tree|trees|list|lists|bst";
                // `The number of nodes in the tree` would not say which of two.
                let is_each = self.sees("in|of the? each|both|two");
                self.eat(place);
                let nodes = self.scope.nodes.iter().cloned().map(Term::Place);
                Term::each(nodes).filter(|it| is_each || !matches!(it, Term::Each(_)))?
            }
        };
        trees.map_places(|place| self.scope.nodes.contains(&place).then(|| place.length())?)
    }

    /// `sum(a)`, or `\sum_{i=1}^N A_i`, whose limits are taken to be those of the list.
    fn sigma(&mut self) -> Option<Term> {
        self.advance(1);
        let has_limits = self.eat("_");
        if has_limits {
            self.position = self.closing(self.position)? + 1;
            if self.eat("^") {
                self.position = self.closing(self.position)? + 1;
            }
        }
        let term = match self.sees("(") {
            true => self.factor()?,
            false => self
                .attempt(Self::factor)
                .or_else(|| self.refuse("`sum` of what?"))?,
        };
        let indices = term.deepest_place()?.indices.iter().flatten().count();
        self.sum_of(term).filter(|_| !has_limits || indices <= 1)
    }

    /// A sum runs over the items within one sub-case. If there are none, as in `sum of N`, it runs
    /// over the sub-cases.
    fn sum_of(&mut self, term: Term) -> Option<Term> {
        let (term, outer) = match term {
            Term::Place(list) if list.scalar().is_none() => {
                (Term::Place(list.elements()), list.indices.len())
            }
            _ => {
                let place = term.deepest_place()?;
                let blocks = self.scope.blocks(place.id()?);
                let outer = if blocks == place.indices.len() {
                    0
                } else {
                    blocks
                };
                (term, outer)
            }
        };
        let outer = if self.spans_cases { 0 } else { outer };
        Some(Term::Sum(Box::new(term), outer))
    }

    fn call(&mut self) -> Option<Term> {
        let is_first = self.position == 0;
        let name = self.word()?.to_lowercase();
        let close = self.choose(&[("(", ")"), ("{", "}")])?;
        let mut arguments = self.expressions(close)?;
        let fold = |operator, arguments: Vec<Term>| {
            (arguments.into_iter()).reduce(|left, right| Term::binary(operator, left, right))
        };
        let floor = |term| Term::binary(Operator::FloorDivide, term, Term::integer(1));
        match (name.as_str(), arguments.len()) {
            ("min", 2..) => fold(Operator::Min, arguments),
            ("max", 2..) => fold(Operator::Max, arguments),
            // `max(a) <= x` bounds every item.
            ("max", 1) if is_first && self.sees("<|<=") => arguments
                .pop()?
                .map_places(|it| Some(Term::Place(it.elements()))),
            ("pow", 2) => fold(Operator::Power, arguments),
            ("len" | "length" | "size", 1) => self.length_of(arguments.pop()?),
            ("abs", 1) => arguments.pop().map(magnitude),
            ("floor", 1) => arguments.pop().map(floor),
            ("ceil", 1) => Some(floor(arguments.pop()?.negated()).negated()),
            ("sqrt", 1) => fold(
                Operator::Power,
                vec![arguments.pop()?, Term::Number(Number::Real(0.5))],
            ),
            (_, count) => self.refuse(format!("`{name}` is not known with {count} arguments")),
        }
    }

    /// Notes that a token of a standard input is no integer.
    pub fn hint_type(&mut self, place: &Place, hint: TokenType) {
        if let Some(name) = place
            .scalar()
            .and_then(|id| self.scope.token_names.get(&id))
        {
            let known = self.hints.tokens.entry(name.clone()).or_insert(hint);
            *known = hint.max(*known);
        }
    }
}

/// The result holds `term` twice, so nesting would double it again and again without the limit.
fn magnitude(term: Term) -> Term {
    match term.parts().len() {
        ..=32 => Term::binary(Operator::Max, term.clone(), term.negated()),
        _ => Term::Free("a magnitude this long".to_owned()),
    }
}
