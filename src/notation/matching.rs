//! Pairs off rows of numbers that are equal within a tolerance.
//!
//! Sorting both sides is not enough: a rounding error in one column reorders the rows, and a row
//! may be close to several others. So this is a maximum bipartite matching, by augmenting paths.
//! A row's candidates are found by binary search in the column that tells the rows apart best.

use std::collections::BTreeSet;
use std::num::NonZeroU64;
use std::ops::Range;

use crate::model::Tolerance;

/// All rows of one matching have the same count of numbers, and at least one.
pub struct Row<'a> {
    /// Identifies the row to the caller: an index in a list, or an offset in a file.
    pub position: u64,
    pub numbers: &'a [f64],
    /// For the numbers that must be exact, a hash of their digits. Where both rows have one, the two
    /// must be equal. May be empty.
    pub digits: &'a [Option<NonZeroU64>],
}

impl Row<'_> {
    fn content(&self) -> (&[f64], &[Option<NonZeroU64>]) {
        (self.numbers, self.digits)
    }

    fn admits(&self, actual: &Row, tolerance: Tolerance) -> bool {
        let mut numbers = self.numbers.iter().zip(actual.numbers);
        let mut digits = self.digits.iter().zip(actual.digits);
        numbers.all(|(&expected, &actual)| tolerance.admits(expected, actual))
            && digits.all(|(left, right)| left.is_none() || right.is_none() || left == right)
    }
}

/// The positions of the rows that have no partner.
#[derive(Default)]
pub struct Unmatched {
    /// Expected rows.
    pub missing: Vec<u64>,
    /// Actual rows.
    pub extra: Vec<u64>,
}

/// Matches as many rows as possible, and returns the rest.
pub fn unmatched<'a>(
    tolerance: Tolerance,
    mut expected_rows: Vec<Row<'a>>,
    mut actual_rows: Vec<Row<'a>>,
) -> Unmatched {
    let column = most_varied_column(&expected_rows);
    for rows in [&mut expected_rows, &mut actual_rows] {
        rows.sort_by(|left, right| {
            let key = |row: &Row| row.numbers[column];
            let order = (key(left), left.content()).partial_cmp(&(key(right), right.content()));
            order.expect("numbers are finite")
        });
    }
    let mut matching = Matching::new(tolerance, column, &expected_rows);
    let extra = actual_rows.iter().filter(|row| !matching.insert(row));
    let extra = extra.map(|row| row.position).collect();
    let buckets = matching.buckets.iter();
    let missing = buckets.flat_map(|bucket| &bucket.expected[bucket.matched.len()..]);
    Unmatched {
        missing: missing.map(|row| row.position).collect(),
        extra,
    }
}

fn most_varied_column(rows: &[Row]) -> usize {
    let distinct_values = |&column: &usize| {
        let mut values: Vec<_> = rows.iter().map(|row| row.numbers[column]).collect();
        values.sort_unstable_by(f64::total_cmp);
        values.dedup();
        values.len()
    };
    let columns = rows.first().map_or(0, |row| row.numbers.len());
    (0..columns).max_by_key(distinct_values).unwrap_or(0)
}

/// Identical expected rows, and the actual rows matched to them so far.
struct Bucket<'a> {
    expected: &'a [Row<'a>],
    matched: Vec<&'a Row<'a>>,
}

/// An actual row that the search for an augmenting path has reached.
#[derive(Clone, Copy)]
struct SearchNode<'a> {
    row: &'a Row<'a>,
    /// `None` for the row being inserted, which is the root of the search.
    displaced_from: Option<Displacement>,
}

/// The slot that a matched row would give up, and the node whose row would take it.
#[derive(Clone, Copy)]
struct Displacement {
    bucket: usize,
    slot: usize,
    /// An index into the search queue.
    parent: usize,
}

struct Matching<'a> {
    tolerance: Tolerance,
    column: usize,
    /// Sorted by their value in `column`.
    buckets: Vec<Bucket<'a>>,
    /// The buckets that still have an unmatched expected row.
    open: BTreeSet<usize>,
    /// The full buckets that may lie on an augmenting path. A failed search removes those it
    /// visited, since no later search can succeed through them.
    searchable: BTreeSet<usize>,
}

impl<'a> Matching<'a> {
    fn new(tolerance: Tolerance, column: usize, expected_rows: &'a [Row<'a>]) -> Self {
        let equal_rows = expected_rows.chunk_by(|left, right| left.content() == right.content());
        let bucket = |expected| Bucket {
            expected,
            matched: Vec::new(),
        };
        let buckets: Vec<_> = equal_rows.map(bucket).collect();
        Self {
            tolerance,
            column,
            open: (0..buckets.len()).collect(),
            searchable: BTreeSet::new(),
            buckets,
        }
    }

    /// Tries to match one more actual row, by breadth-first search for an augmenting path.
    fn insert(&mut self, row: &'a Row<'a>) -> bool {
        let mut queue = vec![SearchNode {
            row,
            displaced_from: None,
        }];
        let mut searched = Vec::new();
        let mut next = 0;
        while let Some(&SearchNode { row, .. }) = queue.get(next) {
            let free = self.candidates(&self.open, row).next();
            if let Some(bucket) = free {
                self.augment(&queue, next, bucket);
                self.searchable.extend(searched);
                return true;
            }
            let full: Vec<_> = self.candidates(&self.searchable, row).collect();
            for bucket in full {
                self.searchable.remove(&bucket);
                searched.push(bucket);
                let matched = self.buckets[bucket].matched.iter().enumerate();
                queue.extend(matched.map(|(slot, &row)| SearchNode {
                    row,
                    displaced_from: Some(Displacement {
                        bucket,
                        slot,
                        parent: next,
                    }),
                }));
            }
            next += 1;
        }
        false
    }

    /// Applies the path that ends at `queue[last]`: that row moves to the open `bucket`, and each
    /// row before it takes the slot that its successor gave up.
    fn augment(&mut self, queue: &[SearchNode<'a>], last: usize, bucket: usize) {
        let mut node = queue[last];
        let Bucket { expected, matched } = &mut self.buckets[bucket];
        matched.push(node.row);
        if matched.len() == expected.len() {
            self.open.remove(&bucket);
            self.searchable.insert(bucket);
        }
        while let Some(displacement) = node.displaced_from {
            node = queue[displacement.parent];
            self.buckets[displacement.bucket].matched[displacement.slot] = node.row;
        }
    }

    /// The buckets in `among` whose rows admit `actual`.
    fn candidates(&self, among: &BTreeSet<usize>, actual: &Row) -> impl Iterator<Item = usize> {
        let near = among.range(self.buckets_near(actual.numbers)).copied();
        near.filter(|&bucket| self.buckets[bucket].expected[0].admits(actual, self.tolerance))
    }

    fn buckets_near(&self, numbers: &[f64]) -> Range<usize> {
        let value = numbers[self.column];
        let radius = search_radius(self.tolerance, value);
        let key = |bucket: &Bucket| bucket.expected[0].numbers[self.column];
        let buckets = &self.buckets;
        buckets.partition_point(|bucket| key(bucket) < value - radius)
            ..buckets.partition_point(|bucket| key(bucket) <= value + radius)
    }
}

/// An upper bound on the distance from `actual` to any expected value that it matches.
fn search_radius(tolerance: Tolerance, actual: f64) -> f64 {
    if tolerance.relative > 0.25 {
        return f64::INFINITY;
    }
    2.0 * tolerance.absolute.max(tolerance.relative * actual.abs())
}
