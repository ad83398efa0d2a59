//! Pairs the items of two lists, whatever their order.
//!
//! Sorting is enough for exact values. It is not for rows of doubles: noise in the first column
//! reorders rows, and one row may be close to several. Those need a maximum matching.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::ops::Range;

use super::Value;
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
    let mut matching = Matching::new(left, right, tolerance);
    let missing = (0..left.len()).filter(|&item| !matching.place(item));
    let missing = missing.map(|item| left[item].index).collect();
    let extra = (0..right.len()).filter(|&slot| matching.holder[slot].is_none());
    (
        missing,
        extra.map(|slot| matching.slots[slot].index).collect(),
    )
}

/// Gives each expected item a slot: an item of the output that is close to it.
struct Matching<'a> {
    items: &'a [Item<'a>],
    /// Sorted by the column that tells them apart best, so that few need to be tried.
    slots: Vec<&'a Item<'a>>,
    windows: Vec<Range<usize>>,
    holder: Vec<Option<usize>>,
    held: Vec<Option<usize>>,
    /// The item from which a search reached each slot. A failed search leaves its marks, as no
    /// later one can succeed through them.
    reached_from: Vec<Option<usize>>,
    tolerance: Tolerance,
}

impl<'a> Matching<'a> {
    fn new(items: &'a [Item<'a>], right: &'a [Item<'a>], tolerance: Tolerance) -> Self {
        let by_column = (0..items[0].doubles.len()).map(|column| {
            let mut slots: Vec<_> = right.iter().collect();
            slots.sort_by(|a, b| order(&a.doubles[column], &b.doubles[column]));
            let windows = items.iter().map(|item| {
                let wanted = item.doubles[column];
                let is_near = |slot: &Item| tolerance.admits(wanted, slot.doubles[column]);
                let is_less = |slot: &Item| slot.doubles[column] < wanted;
                slots.partition_point(|slot| is_less(slot) && !is_near(slot))
                    ..slots.partition_point(|slot| is_less(slot) || is_near(slot))
            });
            let windows: Vec<_> = windows.collect();
            (slots, windows)
        });
        let best =
            by_column.min_by_key(|(_, windows)| windows.iter().map(Range::len).sum::<usize>());
        let (slots, windows) = best.expect("items without doubles always fit");
        Self {
            items,
            slots,
            windows,
            holder: vec![None; right.len()],
            held: vec![None; items.len()],
            reached_from: vec![None; right.len()],
            tolerance,
        }
    }

    /// Searches, breadth first, for a chain of moves that frees a slot for `newcomer`.
    fn place(&mut self, newcomer: usize) -> bool {
        let mut queue = VecDeque::from([newcomer]);
        let mut reached = Vec::new();
        while let Some(item) = queue.pop_front() {
            let is_close = |slot: usize| fits(&self.items[item], self.slots[slot], self.tolerance);
            let mut window = self.windows[item].clone();
            if let Some(free) = window.find(|&slot| self.holder[slot].is_none() && is_close(slot)) {
                self.shift(item, free);
                reached
                    .into_iter()
                    .for_each(|it: usize| self.reached_from[it] = None);
                return true;
            }
            for slot in self.windows[item].clone() {
                if self.reached_from[slot].is_none() && is_close(slot) {
                    self.reached_from[slot] = Some(item);
                    reached.push(slot);
                    queue.extend(self.holder[slot]);
                }
            }
        }
        false
    }

    /// Moves `item` to a free slot, and each earlier item of the chain to the slot just left.
    fn shift(&mut self, item: usize, free: usize) {
        let mut step = Some((item, free));
        while let Some((item, slot)) = step {
            self.holder[slot] = Some(item);
            let left = self.held[item].replace(slot);
            step = left.and_then(|left| Some((self.reached_from[left]?, left)));
        }
    }
}
