//! Holds an input against rules.

use std::collections::HashMap;
use std::ops::Range;

use super::{View, Violation, graph, show};
use crate::model::description::{Check, Expr, Id, Kind, Number, Operator, Relation, Rule};

/// How `rule` is first broken, if it is.
pub fn broken(view: &View, rule: &Rule) -> Option<Violation> {
    if is_plainly_kept(view, rule) {
        return None;
    }
    let violation = view.find_item(rule.each, &[], &mut |at| {
        applies(view, rule, at).then(|| broken_at(view, &rule.check, at))?
    })?;
    Some(Violation {
        rule: Some(rule.line.clone()),
        ..violation
    })
}

pub fn applies(view: &View, rule: &Rule, at: &[usize]) -> bool {
    (rule.only_if.as_ref()).is_none_or(|(left, relation, right)| {
        compare(view, left, *relation, right, at) == Some(true)
    })
}

fn compare(
    view: &View,
    left: &Expr,
    relation: Relation,
    right: &Expr,
    at: &[usize],
) -> Option<bool> {
    Some(view.eval(left, at)?.is(relation, view.eval(right, at)?))
}

/// Settles the commonest rules, bounds and alphabets, with one scan of a column. The slower
/// general check decides whatever this does not confirm.
fn is_plainly_kept(view: &View, rule: &Rule) -> bool {
    let column = |expr: &Expr| match *expr {
        Expr::Variable(id) if view.variables[id].kind != Kind::Real => Some(&view.columns[id]),
        _ => None,
    };
    // Without positions, only what is the same for every item has a value.
    let constant = |expr: &Expr| match view.eval(expr, &[])? {
        Number::Integer(integer) => i64::try_from(integer).ok(),
        Number::Real(_) => None,
    };
    let is_bounded = |values: &Expr, relation: Relation, bound: &Expr| {
        let (Some(values), Some(bound)) = (column(values), constant(bound)) else {
            return false;
        };
        values.iter().all(|it| relation.holds(it.cmp(&bound)))
    };
    match &rule.check {
        Check::Compare(left, relation, right) => {
            is_bounded(left, *relation, right) || is_bounded(right, relation.flipped(), left)
        }
        Check::OneOf(value, ranges) => {
            let ranges = ranges.iter();
            let ranges = ranges.filter_map(|(low, high)| Some(constant(low)?..=constant(high)?));
            let ranges: Vec<_> = ranges.collect();
            let is_listed = |value| ranges.iter().any(|range| range.contains(value));
            column(value).is_some_and(|values| values.iter().all(is_listed))
        }
        _ => false,
    }
}

fn broken_at(view: &View, check: &Check, at: &[usize]) -> Option<Violation> {
    let values = |id: Id| &view.columns[id][view.range(id, at)];
    let about = |id: Id, offset: usize| about_value(view, id, view.range(id, at).start + offset);
    match check {
        Check::Compare(left, relation, right) => (!compare(view, left, *relation, right, at)?)
            .then(|| about_all(view, &[left, right], at)),
        Check::OneOf(value, ranges) => {
            let is_ordered = |low: &Expr, high: &Expr| {
                compare(view, low, Relation::AtMost, high, at) != Some(false)
            };
            let contains =
                |(low, high): &(Expr, Expr)| is_ordered(low, value) && is_ordered(value, high);
            (!ranges.iter().any(contains)).then(|| about_all(view, &[value], at))
        }
        Check::Remainder {
            value,
            modulus,
            remainder,
        } => {
            let actual = Operator::Modulo.apply(view.eval(value, at)?, view.eval(modulus, at)?);
            let is_kept = actual.is(Relation::Equal, Number::Integer((*remainder).into()));
            (!is_kept).then(|| about_all(view, &[value, modulus], at))
        }
        Check::OneOfWords { letter, words } => {
            let word = || values(*letter).iter().map(|&it| show::letter(it));
            let is_listed = words.iter().any(|listed| listed.chars().eq(word()));
            (!is_listed).then(|| about_string(view, *letter, at))?
        }
        Check::NoLeadingZero { letter } => {
            let has_one = matches!(values(*letter), [first, _, ..] if show::letter(*first) == '0');
            has_one.then(|| about(*letter, 0))
        }
        Check::Sorted(id, relation) => {
            let number = |stored| Number::of(view.variables[*id].kind, stored);
            let mut pairs = values(*id).windows(2);
            let first = pairs.position(|pair| !number(pair[0]).is(*relation, number(pair[1])))?;
            let (earlier, mut later) = (about(*id, first), about(*id, first + 1));
            later.cause = format!("{}, and then {}", earlier.cause, later.cause);
            Some(later)
        }
        Check::Distinct(ids) => repeated(view, ids, at),
        Check::Among {
            part,
            whole,
            is_permutation,
        } => {
            let mut left = HashMap::new();
            for value in values(*whole) {
                *left.entry(value).or_insert(0) += 1;
            }
            let extra = values(*part).iter().position(|value| {
                let count = left.get_mut(value).filter(|count| **count > 0);
                count.map(|it| *it -= i64::from(*is_permutation)).is_none()
            });
            Some(about(*part, extra?))
        }
        Check::Graph(edges) => graph::broken(view, edges, at),
        Check::SearchTree {
            value,
            children,
            allows_equal,
        } => graph::misplaced_node(values(*value), values(*children), *allows_equal)
            .map(|node| about(*value, node)),
    }
}

/// The first item that equals an earlier one in all of `ids`.
fn repeated(view: &View, ids: &[Id], at: &[usize]) -> Option<Violation> {
    let ranges: Vec<_> = ids.iter().map(|&id| view.range(id, at)).collect();
    let count = ranges.iter().map(Range::len).min()?;
    let (mut keys, mut ends) = (Vec::new(), vec![0]);
    for item in 0..count {
        for (&id, range) in ids.iter().zip(&ranges) {
            let index = range.start + item;
            gather(view, id, index..index + 1, &mut keys);
        }
        ends.push(keys.len());
    }
    let key = |item: usize| &keys[ends[item]..ends[item + 1]];
    // The first value is copied into the sorted array, so that few comparisons look further.
    let mut items: Vec<_> = (0..count).map(|item| (key(item)[0], item)).collect();
    items.sort_unstable_by(|a, b| {
        (a.0.cmp(&b.0)).then_with(|| (key(a.1), a.1).cmp(&(key(b.1), b.1)))
    });
    let is_equal =
        |pair: &&[(i64, usize)]| pair[0].0 == pair[1].0 && key(pair[0].1) == key(pair[1].1);
    let item = items
        .windows(2)
        .filter(is_equal)
        .map(|pair| pair[1].1)
        .min()?;
    let facts = ids.iter().zip(&ranges).map(|(&id, range)| {
        let index = range.start + item;
        match view.variables[id].kind {
            Kind::Length => whole_name(view, id, &view.positions_of(id, index)) + " is the same",
            _ => show::fact(view, id, index),
        }
    });
    let facts: Vec<_> = facts.collect();
    Some(Violation {
        value: Some((ids[0], ranges[0].start + item)),
        ..Violation::new(facts.join(" and ") + ", as in an earlier item")
    })
}

/// Appends the values of `id` in `range`, with everything within them.
fn gather(view: &View, id: Id, range: Range<usize>, out: &mut Vec<i64>) {
    out.extend(&view.columns[id][range.clone()]);
    if view.variables[id].kind == Kind::Length {
        let ids = id..view.variables.len();
        for inner in ids.filter(|&inner| view.variables[inner].within == Some(id)) {
            gather(view, inner, view.items(id, range.clone()), out);
        }
    }
}

fn whole_name(view: &View, length: Id, at: &[usize]) -> String {
    let name = show::name_at(view.variables, length, at);
    name.trim_end_matches(".length")
        .trim_matches('|')
        .to_owned()
}

fn about_value(view: &View, id: Id, index: usize) -> Violation {
    Violation {
        value: Some((id, index)),
        ..Violation::new(show::fact(view, id, index))
    }
}

fn about_string(view: &View, letter: Id, at: &[usize]) -> Option<Violation> {
    let length = view.variables[letter].within?;
    let letters = view.columns[letter][view.range(letter, at)].iter();
    let start: String = letters.take(40).map(|&it| show::letter(it)).collect();
    Some(Violation {
        value: Some((length, view.index(length, at)?)),
        ..Violation::new(format!("{} is {start:?}", whole_name(view, length, at)))
    })
}

/// Gives the values that `exprs` depend on, and points at the one that comes last in the input.
fn about_all(view: &View, exprs: &[&Expr], at: &[usize]) -> Violation {
    let mut violation = Violation::new(String::new());
    let (mut facts, mut pending) = (Vec::new(), Vec::from_iter(exprs.iter().rev().copied()));
    while let Some(expr) = pending.pop() {
        let value = match expr {
            Expr::Variable(id) => view.index(*id, at).map(|index| (*id, index)),
            Expr::At(id, there) => (view.positions(there, at))
                .and_then(|there| view.index(*id, &there))
                .map(|index| (*id, index)),
            Expr::Binary(_, left, right) => {
                pending.extend([&**right, left]);
                None
            }
            Expr::Sum { .. } => {
                let total = view.eval(expr, at).map(show::number).unwrap_or_default();
                facts.push(format!("{} is {total}", show::expr(view.variables, expr)));
                None
            }
            Expr::Number(_) | Expr::Position(_) => None,
        };
        let fact = value.map(|(id, index)| show::fact(view, id, index));
        facts.extend(fact.filter(|fact| !facts.contains(fact)));
        violation.value = violation.value.max(value);
    }
    violation.cause = facts.join(" and ");
    violation
}
