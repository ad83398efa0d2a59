//! Pairs off rows of numbers that are equal within a tolerance.
//!
//! Sorting both sides is not enough: a rounding error in one column reorders the rows, and a row
//! may be close to several others. So this is a maximum bipartite matching, by augmenting paths.
//! A row's candidates are found by binary search in the column that tells the rows apart best.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::model::Tolerance;

/// All rows of one matching have the same count of numbers, and at least one.
pub struct Row<'a> {
    /// Where the caller has it.
    pub offset: u64,
    pub numbers: &'a [f64],
}

/// The offsets of the rows without a partner: among those wanted, and among those given.
pub fn left_over<'a>(
    tolerance: Tolerance,
    mut wanted: Vec<Row<'a>>,
    mut given: Vec<Row<'a>>,
) -> (Vec<u64>, Vec<u64>) {
    let column = most_varied_column(&wanted);
    for rows in [&mut wanted, &mut given] {
        rows.sort_by(|left, right| {
            let key = |row: &Row| row.numbers[column];
            let order = (key(left), left.numbers).partial_cmp(&(key(right), right.numbers));
            order.expect("numbers are finite")
        });
    }
    let mut matching = Matching::new(tolerance, column, &wanted);
    let unseated = given.iter().filter(|row| !matching.seat(row.numbers));
    let extra = unseated.map(|row| row.offset).collect();
    let benches = matching.benches.iter();
    let empty_seats = benches.flat_map(|bench| &bench.seats[bench.seated.len()..]);
    (empty_seats.map(|row| row.offset).collect(), extra)
}

fn most_varied_column(rows: &[Row]) -> usize {
    let variety = |&column: &usize| {
        let mut values: Vec<_> = rows.iter().map(|row| row.numbers[column]).collect();
        values.sort_unstable_by(f64::total_cmp);
        values.dedup();
        values.len()
    };
    let columns = rows.first().map_or(0, |row| row.numbers.len());
    (0..columns).max_by_key(variety).unwrap_or(0)
}

/// Wanted rows that are all the same, and the given rows paired with them so far.
struct Bench<'a> {
    seats: &'a [Row<'a>],
    seated: Vec<&'a [f64]>,
}

/// A given row that looks for a seat.
#[derive(Clone, Copy)]
struct Seeker<'a> {
    numbers: &'a [f64],
    /// Where it sits now, and who would sit there next. The row being added sits nowhere.
    leaves: Option<Handover>,
}

#[derive(Clone, Copy)]
struct Handover {
    bench: usize,
    seat: usize,
    to_seeker: usize,
}

struct Matching<'a> {
    tolerance: Tolerance,
    column: usize,
    /// In order of `column`.
    benches: Vec<Bench<'a>>,
    with_room: BTreeSet<usize>,
    /// The full benches, less those from which a search has found no way on: it never will.
    searchable: BTreeSet<usize>,
}

impl<'a> Matching<'a> {
    fn new(tolerance: Tolerance, column: usize, wanted: &'a [Row<'a>]) -> Self {
        let alike = wanted.chunk_by(|left, right| left.numbers == right.numbers);
        let bench = |seats| Bench {
            seats,
            seated: Vec::new(),
        };
        let benches: Vec<_> = alike.map(bench).collect();
        Self {
            tolerance,
            column,
            with_room: (0..benches.len()).collect(),
            searchable: BTreeSet::new(),
            benches,
        }
    }

    /// Finds the row a seat, moving others if it must, by breadth-first search.
    fn seat(&mut self, numbers: &'a [f64]) -> bool {
        let mut seekers = vec![Seeker {
            numbers,
            leaves: None,
        }];
        let mut searched = Vec::new();
        let mut next = 0;
        while let Some(&Seeker { numbers, .. }) = seekers.get(next) {
            let free = self.fitting(&self.with_room, numbers).next();
            if let Some(bench) = free {
                self.move_along(&seekers, next, bench);
                self.searchable.extend(searched);
                return true;
            }
            let full: Vec<_> = self.fitting(&self.searchable, numbers).collect();
            for bench in full {
                self.searchable.remove(&bench);
                searched.push(bench);
                let seated = self.benches[bench].seated.iter().enumerate();
                seekers.extend(seated.map(|(seat, &numbers)| Seeker {
                    numbers,
                    leaves: Some(Handover {
                        bench,
                        seat,
                        to_seeker: next,
                    }),
                }));
            }
            next += 1;
        }
        false
    }

    /// Seats the seeker `last` on a bench with room, and hands each freed seat down the path.
    fn move_along(&mut self, seekers: &[Seeker<'a>], last: usize, bench: usize) {
        let mut seeker = seekers[last];
        let Bench { seats, seated } = &mut self.benches[bench];
        seated.push(seeker.numbers);
        if seated.len() == seats.len() {
            self.with_room.remove(&bench);
            self.searchable.insert(bench);
        }
        while let Some(handover) = seeker.leaves {
            seeker = seekers[handover.to_seeker];
            self.benches[handover.bench].seated[handover.seat] = seeker.numbers;
        }
    }

    fn fitting(&self, among: &BTreeSet<usize>, numbers: &[f64]) -> impl Iterator<Item = usize> {
        among.range(self.near(numbers)).copied().filter(|&bench| {
            let mut pairs = self.benches[bench].seats[0]
                .numbers
                .iter()
                .zip(numbers.iter());
            pairs.all(|(&expected, &actual)| self.tolerance.admits(expected, actual))
        })
    }

    fn near(&self, numbers: &[f64]) -> Range<usize> {
        let value = numbers[self.column];
        let reach = reach(self.tolerance, value);
        let key = |bench: &Bench| bench.seats[0].numbers[self.column];
        let benches = &self.benches;
        benches.partition_point(|bench| key(bench) < value - reach)
            ..benches.partition_point(|bench| key(bench) <= value + reach)
    }
}

/// No expected value that `actual` is within the tolerance of lies further from it than this.
fn reach(tolerance: Tolerance, actual: f64) -> f64 {
    if tolerance.relative > 0.25 {
        return f64::INFINITY;
    }
    2.0 * tolerance.absolute.max(tolerance.relative * actual.abs())
}
