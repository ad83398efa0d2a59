//! Right, but too big beyond some 8,000 piles: the interval DP with its whole table.
//! Cell `[i][j]` is the lead of whoever moves, from piles `i..=j`.
//!
//! O(n²) time, O(n²) space.

use std::alloc::{self, Layout};
use std::io;

/// Some systems grant terabytes on credit. Run outside a judge, this must not take them up on it.
const LARGEST_TABLE: usize = 2 << 30;

fn table(cells: usize) -> Vec<i64> {
    let layout = Layout::array::<i64>(cells).unwrap();
    if layout.size() > LARGEST_TABLE {
        alloc::handle_alloc_error(layout);
    }
    vec![0; cells]
}

fn margin(piles: &[i64]) -> i64 {
    let n = piles.len();
    let at = |i: usize, j: usize| i * n + j;
    let mut lead = table(n * n);
    for i in (0..n).rev() {
        lead[at(i, i)] = piles[i];
        for j in i + 1..n {
            lead[at(i, j)] = (piles[i] - lead[at(i + 1, j)]).max(piles[j] - lead[at(i, j - 1)]);
        }
    }
    lead[at(0, n - 1)]
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers = input.split_whitespace().map(|word| word.parse().unwrap());
    let piles: Vec<i64> = numbers.skip(1).collect();
    println!("{}", margin(&piles));
}
