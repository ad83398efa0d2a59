//! Turns terms into rules: decides what each index letter runs over.

use super::parser::Parser;
use super::term::{Place, Term};
use crate::model::description::{Check, Expr, Id, Number, Operator, Relation, Rule};

/// The lists that a rule runs over, by depth, and the letter for each.
#[derive(Clone, Default)]
pub struct Binding(Vec<Level>);

#[derive(Clone, Default)]
struct Level {
    list: Option<Id>,
    letter: Option<String>,
}

impl Binding {
    fn innermost(&self) -> Option<Id> {
        self.0.iter().rev().find_map(|level| level.list)
    }

    pub fn list(&self, depth: usize) -> Option<Id> {
        self.0.get(depth)?.list
    }

    /// The depth and the list of an index letter.
    pub fn find(&self, letter: &str) -> Option<(usize, Id)> {
        let depth = self
            .0
            .iter()
            .position(|it| it.letter.as_deref() == Some(letter))?;
        Some((depth, self.0[depth].list?))
    }
}

impl Parser<'_> {
    pub fn bind(&mut self, terms: &[&Term]) -> Option<Binding> {
        let mut places = Vec::new();
        terms
            .iter()
            .for_each(|term| outer_places(term, &mut places));
        self.bind_places(places)
    }

    fn bind_places(&mut self, mut places: Vec<(&Place, usize)>) -> Option<Binding> {
        // In `col[j] <= grid[i][j]`, it is the grid that tells how deep `j` is.
        places.sort_by_key(|(_, depth)| std::cmp::Reverse(*depth));
        let deepest = places.first().map_or(0, |(_, depth)| *depth);
        let mut lists = Vec::from_iter(places.iter().filter_map(|it| self.scope.outermost(it.0)));
        lists.dedup();
        if lists.len() > 1
            && self
                .scope
                .methods
                .iter()
                .any(|(_, calls)| lists.contains(calls))
        {
            return self.refuse("it relates a call's argument to something outside that call");
        }
        let mut binding = Binding(vec![Level::default(); deepest]);
        for (place, depth) in places {
            let lists = self.scope.lists(place.fields()[0].id()?);
            for (at, (index, list)) in place.indices.iter().zip(lists).take(depth).enumerate() {
                match index {
                    None => _ = binding.0[at].list.get_or_insert(list),
                    Some(Term::Free(name)) if is_index(name) && binding.find(name).is_none() => {
                        if binding.0[at].letter.replace(name.clone()).is_some() {
                            return self.refuse("it relates every item to every other");
                        }
                        binding.0[at].list = Some(list);
                    }
                    Some(_) => {}
                }
            }
        }
        Some(binding)
    }

    pub fn lower(&mut self, term: &Term, binding: &Binding) -> Option<Expr> {
        match term {
            Term::Number(number) if number.real().is_nan() => self.refuse("it divides by zero"),
            Term::Number(number) => Some(Expr::Number(*number)),
            Term::Free(name) => match binding.find(name) {
                Some((depth, list)) => Some(plus(Expr::Position(depth), self.scope.first(list))),
                None => self.refuse_name(name),
            },
            Term::Place(place) => self.lower_place(place, binding),
            // Only a flattened subscript writes this, as in `ki - ki - 1`.
            Term::Binary(Operator::Subtract, left, right) if left == right => {
                self.refuse("it takes something from itself")
            }
            Term::Binary(operator, left, right) => {
                let (left, right) = (self.lower(left, binding)?, self.lower(right, binding)?);
                Some(match (operator, small(&right)) {
                    (Operator::Add, Some(offset)) => plus(left, offset),
                    (Operator::Subtract, Some(offset)) => plus(left, -offset),
                    _ => Expr::binary(*operator, left, right),
                })
            }
            Term::Sum(term, depth) => {
                if term
                    .parts()
                    .iter()
                    .any(|part| matches!(part, Term::Sum(..)))
                {
                    return self.refuse("it has a sum within a sum");
                }
                let inner = self.bind(&[term])?;
                if inner
                    .0
                    .iter()
                    .skip(*depth)
                    .all(|level| level.list.is_none())
                {
                    return self.refuse("it adds up something that there is only one of");
                }
                Some(Expr::Sum {
                    over: inner.innermost()?,
                    depth: *depth,
                    term: Box::new(self.lower(term, &inner)?),
                })
            }
            Term::Quoted(_) | Term::Tuple(_) | Term::Each(_) => {
                self.refuse("it compares more than numbers")
            }
        }
    }

    fn lower_place(&mut self, place: &Place, binding: &Binding) -> Option<Expr> {
        let Some(id) = place.scalar() else {
            return self.refuse("it takes a whole array or string for a number");
        };
        let mut positions = Vec::new();
        for (depth, (index, list)) in place.indices.iter().zip(self.scope.lists(id)).enumerate() {
            positions.push(match index {
                Some(index) => plus(self.lower(index, binding)?, -self.scope.first(list)),
                None => Expr::Position(depth),
            });
        }
        let is_current = |(depth, position): (usize, &Expr)| *position == Expr::Position(depth);
        Some(match positions.iter().enumerate().all(is_current) {
            true => Expr::Variable(id),
            false => Expr::At(id, positions),
        })
    }

    pub fn compare_numbers(&mut self, left: &Term, relation: Relation, right: &Term) -> Option<()> {
        let binding = self.bind(&[left, right])?;
        let (left, right) = (self.lower(left, &binding)?, self.lower(right, &binding)?);
        let order = neighbours(&left, &right).map(|id| (id, relation));
        let order = order.or_else(|| neighbours(&right, &left).map(|id| (id, relation.flipped())));
        if let Some((id, relation)) = order
            && self.only_if(&binding, 1)?.is_none()
        {
            let list = self.scope.variables[id].within?;
            return self.push(
                self.scope.variables[list].within,
                None,
                Check::Sorted(id, relation),
            );
        }
        let check = match (left, relation, right) {
            (Expr::Number(left), _, Expr::Number(right)) => {
                return left
                    .is(relation, right)
                    .then_some(())
                    .or_else(|| self.refuse("it is never true"));
            }
            (left, Relation::Equal, right) if left == right => return Some(()),
            (Expr::Binary(Operator::Modulo, value, modulus), Relation::Equal, right)
                if small(&right).is_some() =>
            {
                Check::Remainder {
                    value: *value,
                    modulus: *modulus,
                    remainder: small(&right)? as i64,
                }
            }
            (left, _, right) => match multiple(&left, &right).or_else(|| multiple(&right, &left)) {
                Some(check) if relation == Relation::Equal => check,
                _ => Check::Compare(left, relation, right),
            },
        };
        self.about_each(&binding, check)
    }

    pub fn one_of(&mut self, value: &Term, ranges: &[(Term, Term)]) -> Option<()> {
        let ends = ranges.iter().flat_map(|(low, high)| [low, high]);
        let binding = self.bind(&Vec::from_iter([value].into_iter().chain(ends)))?;
        let mut lowered = Vec::new();
        for (low, high) in ranges {
            lowered.push((self.lower(low, &binding)?, self.lower(high, &binding)?));
        }
        let value = self.lower(value, &binding)?;
        self.about_each(&binding, Check::OneOf(value, lowered))
    }

    fn about_each(&mut self, binding: &Binding, check: Check) -> Option<()> {
        let only_if = self.only_if(binding, 0)?;
        self.push(binding.innermost(), only_if, check)
    }

    /// Adds a check of all that lies below the first `depth` lists around `place`.
    pub fn about_whole(&mut self, place: &Place, depth: usize, check: Check) -> Option<()> {
        if !place.is_general() {
            return self.refuse("it is about only some rows");
        }
        let whole = self.bind_places(vec![(place, place.indices.len())])?;
        if self.only_if(&whole, 0)?.is_some() {
            return self.refuse("this kind of rule takes no condition");
        }
        let each = depth
            .checked_sub(1)
            .and_then(|depth| whole.0.get(depth)?.list);
        self.push(each, None, check)
    }

    fn push(
        &mut self,
        each: Option<Id>,
        only_if: Option<(Expr, Relation, Expr)>,
        check: Check,
    ) -> Option<()> {
        let line = self.line.clone();
        self.rules.push(Rule {
            line,
            each,
            only_if,
            check,
        });
        (self.rules.len() <= 1000).then_some(())
    }
}

/// Any other unknown name in an index is more likely a mistake.
fn is_index(name: &str) -> bool {
    name.len() == 1 || ["row", "col"].contains(&name)
}

/// The places in `term`, each with the number of its indices that no sum runs over.
fn outer_places<'a>(term: &'a Term, places: &mut Vec<(&'a Place, usize)>) {
    match term {
        Term::Place(place) => {
            places.push((place, place.indices.len()));
            place
                .indices
                .iter()
                .flatten()
                .for_each(|index| outer_places(index, places));
        }
        Term::Binary(_, left, right) => {
            [left, right].iter().for_each(|it| outer_places(it, places))
        }
        Term::Sum(term, depth) => places.extend(term.deepest_place().map(|it| (it, *depth))),
        Term::Number(_) | Term::Quoted(_) | Term::Free(_) | Term::Tuple(_) | Term::Each(_) => {}
    }
}

/// An integer that offsets can be added to without overflow.
fn small(expr: &Expr) -> Option<i128> {
    match *expr {
        Expr::Number(Number::Integer(value)) => i64::try_from(value).ok().map(i128::from),
        _ => None,
    }
}

/// Splits off a constant that is added. A constant is 0 plus itself.
pub fn linear(expr: &Expr) -> (&Expr, i128) {
    static ZERO: Expr = Expr::Number(Number::Integer(0));
    let split = match expr {
        Expr::Binary(Operator::Add, base, offset) => small(offset).map(|it| (&**base, it)),
        Expr::Binary(Operator::Subtract, base, offset) => small(offset).map(|it| (&**base, -it)),
        _ => small(expr).map(|it| (&ZERO, it)),
    };
    split.unwrap_or((expr, 0))
}

pub fn plus(expr: Expr, offset: i128) -> Expr {
    let (base, earlier) = linear(&expr);
    match (base.clone(), earlier + offset) {
        (base, 0) => base,
        (base, total @ ..0) => Expr::binary(Operator::Subtract, base, Expr::integer(-total)),
        (base, total) => Expr::binary(Operator::Add, base, Expr::integer(total)),
    }
}

/// Once `2 * n == a.length` has defined `n`, what it still says is that the length is even.
fn multiple(product: &Expr, value: &Expr) -> Option<Check> {
    let Expr::Binary(Operator::Multiply, modulus, quotient) = product else {
        return None;
    };
    let (value, modulus) = (value.clone(), (**modulus).clone());
    let is_it = **quotient == Expr::binary(Operator::Divide, value.clone(), modulus.clone());
    is_it.then_some(Check::Remainder {
        value,
        modulus,
        remainder: 0,
    })
}

/// The variable of which `later` is the value after `earlier`, as in `a[i - 1]` and `a[i]`.
fn neighbours(earlier: &Expr, later: &Expr) -> Option<Id> {
    let (id, at, step) = match (earlier, later) {
        (Expr::Variable(id), Expr::At(other, at)) if id == other => (id, at, 1),
        (Expr::At(other, at), Expr::Variable(id)) if id == other => (id, at, -1),
        _ => return None,
    };
    let mut expected: Vec<_> = (0..at.len()).map(Expr::Position).collect();
    let last = expected.pop()?;
    expected.push(plus(last, step));
    (*at == expected).then_some(*id)
}
