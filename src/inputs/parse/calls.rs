//! Reads what is said about the calls of a design problem.

use super::parser::Parser;
use super::term::{Place, Term};
use crate::model::description::{Argument, Id, Operator, Relation};
use crate::notation::loose_name;

impl Parser<'_> {
    /// `At most 3000 calls will be made to get and put`, `get will be called at most 10 times`
    pub fn number_of_calls(&mut self) -> Option<()> {
        let (mut counts, most);
        if self.eat_any(&["at most", "a total of at most", "there is at most"]) {
            most = self.expression()?;
            self.expect("total? calls in? total? is? made? in? total?")?;
            self.eat("to|for|of|on");
            counts = self.attempt(Self::methods).unwrap_or_else(|| {
                self.eat("each|all|the function|functions|method|methods");
                Vec::from_iter(self.scope.methods.iter().map(|(_, id)| count(*id)))
            });
            (!counts.is_empty()).then_some(())?;
        } else {
            counts = self.methods()?;
            self.expect("is called <=|at most?")?;
            most = self.expression()?;
            self.expect("times")?;
        }
        let is_each = self.tokens.iter().any(|it| it.is("each"));
        self.eat("in? total|each|altogether|combined");
        if !is_each {
            let sum = |left, right| Term::binary(Operator::Add, left, right);
            counts = vec![counts.into_iter().reduce(sum)?];
        }
        (counts.into_iter()).try_for_each(|it| self.compare(it, Relation::AtMost, most.clone()))
    }

    /// Where several methods have an argument of one name: the terms of either side that meet in one
    /// call. An argument meets the constructor's if its own method has none of that name.
    pub fn pairs_within_calls(&self, left: &Term, right: &Term) -> Option<Vec<(Term, Term)>> {
        let method = |term: &Term| {
            let list = self.scope.outermost(term.deepest_place()?)?;
            self.scope
                .methods
                .iter()
                .position(|(_, calls)| *calls == list)
        };
        let [left, right] = [left, right].map(|side| side.clone().alternatives());
        let has = |side: &[Term], wanted| side.iter().any(|term| method(term) == wanted);
        let meet = |(one, other): &(Term, Term)| match (method(one), method(other)) {
            (own @ Some(_), None) => !has(&right, own),
            (None, own @ Some(_)) => !has(&left, own),
            (one, other) => one == other,
        };
        let all = left
            .iter()
            .flat_map(|one| right.iter().map(|other| (one.clone(), other.clone())));
        let pairs = Vec::from_iter(all.filter(meet));
        let is_about_calls = left.iter().chain(&right).any(|term| method(term).is_some());
        (is_about_calls && left.len() + right.len() > 2 && !pairs.is_empty()).then_some(pairs)
    }

    /// How often each of `push, pop and top` is called.
    fn methods(&mut self) -> Option<Vec<Term>> {
        self.eat("each? of? the? function|functions|method|methods?");
        let mut counts = vec![self.method()?];
        while let Some(next) = self.attempt(|parser| {
            parser.eat_any(&[", and|or?", "and|or"]).then_some(())?;
            parser.method()
        }) {
            counts.push(next);
        }
        self.eat("function|functions|method|methods");
        Some(counts)
    }

    fn method(&mut self) -> Option<Term> {
        let name = loose_name(&self.word()?);
        self.eat("( )");
        let mut methods = self.scope.methods.iter();
        let (_, id) = methods.find(|(own, _)| loose_name(own) == name)?;
        Some(count(*id))
    }
}

fn count(calls: Id) -> Term {
    Term::Place(Place {
        node: Argument::Scalar(calls),
        indices: Vec::new(),
    })
}
