//! Pairs the items of two lists, whatever their order.
//!
//! Sorting is enough for exact values, but not for rows of doubles: noise in the first column
//! reorders rows, and one row may be close to several. Those need a maximum matching.

use std::cmp::Ordering;

use super::Value;
use super::matching::{self, Row, Unmatched};
use crate::model::Tolerance;

/// The indices of the first unmatched item in `expected` and in `actual`; a list with no such item
/// gives its length. `None` if the lists match.
pub fn first_unmatched(
    expected: &[Value],
    actual: &[Value],
    tolerance: Tolerance,
) -> Option<(usize, usize)> {
    let (left, right) = (sorted(expected), sorted(actual));
    let mut left = left.chunk_by(same_shape).peekable();
    let mut right = right.chunk_by(same_shape).peekable();
    let all_paired = (expected.len() as u64, actual.len() as u64);
    let (mut missing, mut extra) = all_paired;
    loop {
        let order = match (left.peek(), right.peek()) {
            (Some(left), Some(right)) => by_shape(left[0].value, right[0].value),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (None, None) if (missing, extra) == all_paired => return None,
            (None, None) => return Some((missing as usize, extra as usize)),
        };
        let left = left.next_if(|_| order.is_le()).unwrap_or_default();
        let right = right.next_if(|_| order.is_ge()).unwrap_or_default();
        let unmatched = unmatched_of_one_shape(left, right, tolerance);
        missing = unmatched.missing.into_iter().fold(missing, u64::min);
        extra = unmatched.extra.into_iter().fold(extra, u64::min);
    }
}

struct Item<'a> {
    index: usize,
    value: &'a Value,
    doubles: Vec<f64>,
}

fn sorted(values: &[Value]) -> Vec<Item<'_>> {
    let items = values.iter().enumerate().map(|(index, value)| {
        let mut doubles = Vec::new();
        collect_doubles(value, &mut doubles);
        Item {
            index,
            value,
            doubles,
        }
    });
    let mut items: Vec<_> = items.collect();
    items.sort_by(|a, b| by_shape(a.value, b.value).then_with(|| order(&a.doubles, &b.doubles)));
    items
}

fn collect_doubles(value: &Value, doubles: &mut Vec<f64>) {
    match value {
        Value::Double(number) => doubles.push(*number),
        Value::Array(items) => items.iter().for_each(|item| collect_doubles(item, doubles)),
        _ => {}
    }
}

/// A total order, because no value is NaN.
pub fn order<T: PartialOrd>(a: &T, b: &T) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}

/// Orders values by their *shape*: everything but their doubles, which all compare equal.
fn by_shape(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Double(_), Value::Double(_)) => Ordering::Equal,
        (Value::Array(a), Value::Array(b)) => {
            let unequal = a
                .iter()
                .zip(b)
                .map(|(a, b)| by_shape(a, b))
                .find(|order| order.is_ne());
            unequal.unwrap_or(a.len().cmp(&b.len()))
        }
        _ => order(a, b),
    }
}

fn same_shape(a: &Item, b: &Item) -> bool {
    by_shape(a.value, b.value).is_eq()
}

fn is_within_tolerance(expected: &Item, actual: &Item, tolerance: Tolerance) -> bool {
    let mut pairs = expected.doubles.iter().zip(&actual.doubles);
    pairs.all(|(&expected, &actual)| tolerance.admits(expected, actual))
}

/// Matches two sorted lists whose items all have the same shape.
fn unmatched_of_one_shape(left: &[Item], right: &[Item], tolerance: Tolerance) -> Unmatched {
    if left
        .iter()
        .zip(right)
        .all(|(a, b)| is_within_tolerance(a, b, tolerance))
    {
        let shared = left.len().min(right.len());
        let surplus = |items: &[Item]| {
            items[shared..]
                .iter()
                .map(|item| item.index as u64)
                .collect()
        };
        return Unmatched {
            missing: surplus(left),
            extra: surplus(right),
        };
    }
    matching::unmatched(tolerance, rows(left), rows(right))
}

fn rows<'a>(items: &'a [Item]) -> Vec<Row<'a>> {
    let row = |item: &'a Item| Row {
        position: item.index as u64,
        numbers: &item.doubles,
        digits: &[],
    };
    items.iter().map(row).collect()
}
