//! The interval DP, ported from C++: one flat table, with `i` and `j` advancing together.
//! Cell `[i + 1][j + 1]` is A's lead from piles `i..=j`. A raises it and B lowers it.
//!
//! O(n²) time, O(n²) space.

use std::io;

/// A's stones minus B's, when both play their best.
fn margin(piles: &[i32]) -> i32 {
    let n = piles.len();
    let at = |row: usize, column: usize| row * (n + 2) + column;
    let mut dp = vec![0; (n + 2) * (n + 2)];
    for size in 1..=n {
        for (i, j) in (0..).zip(size - 1..n) {
            let without_left = dp[at(i + 2, j + 1)];
            let without_right = dp[at(i + 1, j)];
            let a_moves = (i + j + n) % 2 == 1;
            dp[at(i + 1, j + 1)] = if a_moves {
                (without_left + piles[i]).max(without_right + piles[j])
            } else {
                (without_left - piles[i]).min(without_right - piles[j])
            };
        }
    }
    dp[at(1, n)]
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers = input.split_whitespace().map(|word| word.parse().unwrap());
    let piles: Vec<i32> = numbers.skip(1).collect();
    println!("{}", if margin(&piles) > 0 { "True" } else { "False" });
}
