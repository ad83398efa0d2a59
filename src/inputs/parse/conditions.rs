//! The conditions of a line: `for i != 0`, `(1 <= i <= N)`, `if n > 1`.

use super::lower::{Binding, linear};
use super::parser::{Comparison, Parser};
use super::term::Term;
use super::tokens::matched;
use crate::model::description::{Check, Expr, Id, Relation};

const QUANTIFIER: &str = "for all|each|every|any? valid? pairs|indices|index?";

impl Parser<'_> {
    /// Takes the conditions off the start or the end of the line.
    pub fn take_conditions(&mut self) {
        let (start, end) = (self.position, self.tokens.len());
        if self.eat(QUANTIFIER) || self.eat("if") || self.find("implies").is_some() {
            // The condition ends at the last comma that leaves it whole, since it may have some.
            for comma in (self.position..end)
                .rev()
                .filter(|&at| self.tokens[at].is(",|:|then|implies"))
                .collect::<Vec<_>>()
            {
                if self.conditions_between(self.position, comma) {
                    self.position = comma + 1;
                    self.eat("then");
                    return;
                }
            }
            self.position = start;
            return;
        }
        for at in start + 1..end {
            let rest = &self.tokens[at..];
            let keyword = matched(rest, &format!(",? {QUANTIFIER}"));
            let span = match keyword.or_else(|| matched(rest, ",? where|if|when")) {
                Some(length) => at + length..end,
                None if rest[0].is("(") && self.closing(at) == Some(end - 1) => {
                    let has_relation = rest.iter().any(|it| it.is("<|<=|!=|>|>="));
                    let keyword = matched(&rest[1..], QUANTIFIER).unwrap_or(0);
                    if !has_relation {
                        continue;
                    }
                    at + 1 + keyword..end - 1
                }
                None => continue,
            };
            if self.conditions_between(span.start, span.end) {
                self.tokens.truncate(at);
                return;
            }
        }
    }

    fn conditions_between(&mut self, start: usize, end: usize) -> bool {
        let (position, rest) = (self.position, self.tokens.split_off(end));
        self.position = start;
        let conditions = self.condition_list().filter(|_| self.at_end());
        self.tokens.extend(rest);
        self.position = position;
        conditions.map(|found| self.conditions = found).is_some()
    }

    /// The one condition that leaves out some items. Those that only give an index its full range,
    /// or all but `slack` items at either end, say nothing.
    pub fn only_if(
        &mut self,
        binding: &Binding,
        slack: i128,
    ) -> Option<Option<(Expr, Relation, Expr)>> {
        let mut only_if = None;
        for condition in self.conditions.clone() {
            let Some((left, relation, right)) = self.condition(condition, binding)? else {
                continue;
            };
            if self.admits_all(&left, relation, &right, binding, slack)
                || self.admits_all(&right, relation.flipped(), &left, binding, slack)
            {
                continue;
            }
            if only_if.replace((left, relation, right)).is_some() {
                return self.refuse("it has more than one condition");
            }
        }
        Some(only_if)
    }

    /// `Some(None)` if the condition is on a letter that this rule does not use.
    fn condition(
        &mut self,
        (left, relation, right): Comparison,
        binding: &Binding,
    ) -> Option<Option<(Expr, Relation, Expr)>> {
        let is_unused = |term: &&Term| matches!(term, Term::Free(name) if ["i", "j", "k"].contains(&name.as_str()) && binding.find(name).is_none());
        if [&left, &right].iter().any(is_unused) {
            return Some(None);
        }
        let left = self.operand(left, &right)?;
        let right = self.operand(right, &left)?;
        Some(Some((
            self.lower(&left, binding)?,
            relation,
            self.lower(&right, binding)?,
        )))
    }

    fn admits_all(
        &self,
        index: &Expr,
        relation: Relation,
        limit: &Expr,
        binding: &Binding,
        slack: i128,
    ) -> bool {
        let ((&Expr::Position(depth), shift), (base, offset)) = (linear(index), linear(limit))
        else {
            return false;
        };
        let Some(list) = binding.list(depth) else {
            return false;
        };
        let reaches_end = |last: i128| {
            let mut lengths = self.lengths_of(list).into_iter();
            lengths.any(|length| linear(&length).0 == base && last + slack >= linear(&length).1 - 1)
        };
        let is_constant = *base == Expr::integer(0);
        match relation {
            Relation::AtLeast => is_constant && offset - shift <= slack,
            Relation::Greater => is_constant && offset - shift < slack,
            Relation::AtMost => reaches_end(offset - shift),
            Relation::Less => reaches_end(offset - shift - 1),
            Relation::Equal | Relation::Unequal => false,
        }
    }

    /// The expressions that the length of `list` is known to equal.
    fn lengths_of(&self, list: Id) -> Vec<Expr> {
        let own = Expr::Variable(list);
        let equal = self
            .scope
            .known
            .iter()
            .filter_map(|rule| match &rule.check {
                Check::Compare(left, Relation::Equal, right) if *left == own => Some(right.clone()),
                Check::Compare(left, Relation::Equal, right) if *right == own => Some(left.clone()),
                _ => None,
            });
        let count = self
            .scope
            .indexing
            .get(&list)
            .and_then(|it| it.count.clone());
        equal.chain(count).chain([own.clone()]).collect()
    }
}
