//! Pairs the items of two lists, whatever their order.
//!
//! Sorting is enough for exact values. It is not for rows of doubles: noise in the first column
//! reorders rows, and one row may be close to several. Those need a maximum matching.

use std::cmp::Ordering;

use super::Value;
use super::matching::{self, Row};
use crate::model::Tolerance;

/// The first item of each list that has no partner, or the list's length if all have one.
pub fn unpaired(
    expected: &[Value],
    actual: &[Value],
    tolerance: Tolerance,
) -> Option<(usize, usize)> {
    let (left, right) = (sorted(expected), sorted(actual));
    let mut left = left.chunk_by(same_shape).peekable();
    let mut right = right.chunk_by(same_shape).peekable();
    let all_paired = (expected.len(), actual.len());
    let (mut missing, mut extra) = all_paired;
    loop {
        let order = match (left.peek(), right.peek()) {
            (Some(left), Some(right)) => by_shape(left[0].value, right[0].value),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (None, None) => return Some((missing, extra)).filter(|&found| found != all_paired),
        };
        let left = left.next_if(|_| order.is_le()).unwrap_or_default();
        let right = right.next_if(|_| order.is_ge()).unwrap_or_default();
        let (spare_left, spare_right) = leftovers(left, right, tolerance);
        missing = spare_left.into_iter().fold(missing, usize::min);
        extra = spare_right.into_iter().fold(extra, usize::min);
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
        gather_doubles(value, &mut doubles);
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

fn gather_doubles(value: &Value, doubles: &mut Vec<f64>) {
    match value {
        Value::Double(number) => doubles.push(*number),
        Value::Array(items) => items.iter().for_each(|it| gather_doubles(it, doubles)),
        _ => {}
    }
}

/// Total, because no value is NaN.
fn order<T: PartialOrd>(a: &T, b: &T) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}

/// An order in which all doubles are alike.
fn by_shape(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Double(_), Value::Double(_)) => Ordering::Equal,
        (Value::Array(a), Value::Array(b)) => {
            let unequal = a
                .iter()
                .zip(b)
                .map(|(a, b)| by_shape(a, b))
                .find(|it| it.is_ne());
            unequal.unwrap_or(a.len().cmp(&b.len()))
        }
        _ => order(a, b),
    }
}

fn same_shape(a: &Item, b: &Item) -> bool {
    by_shape(a.value, b.value).is_eq()
}

fn fits(expected: &Item, actual: &Item, tolerance: Tolerance) -> bool {
    let mut pairs = expected.doubles.iter().zip(&actual.doubles);
    pairs.all(|(&expected, &actual)| tolerance.admits(expected, actual))
}

/// The indices of the items left over on each side. All have one shape, and are sorted.
fn leftovers(left: &[Item], right: &[Item], tolerance: Tolerance) -> (Vec<usize>, Vec<usize>) {
    if left.iter().zip(right).all(|(a, b)| fits(a, b, tolerance)) {
        let shared = left.len().min(right.len());
        let spare = |items: &[Item]| items[shared..].iter().map(|it| it.index).collect();
        return (spare(left), spare(right));
    }
    let (missing, extra) = matching::left_over(tolerance, rows(left), rows(right));
    let indices = |offsets: Vec<u64>| offsets.into_iter().map(|it| it as usize).collect();
    (indices(missing), indices(extra))
}

fn rows<'a>(items: &'a [Item]) -> Vec<Row<'a>> {
    let row = |item: &'a Item| Row {
        offset: item.index as u64,
        numbers: &item.doubles,
    };
    items.iter().map(row).collect()
}
