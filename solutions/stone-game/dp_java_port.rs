//! The interval DP, ported from Java: a table of separate rows, with `j` derived from `i`.
//! Cell `[i + 1][j + 1]` is A's lead from piles `i..=j`. A raises it and B lowers it.
//!
//! O(n²) time, O(n²) space.

use std::io;

/// A's stones minus B's, when both play their best.
fn margin(piles: &[i32]) -> i32 {
    let n = piles.len();
    let mut dp = vec![vec![0; n + 2]; n + 2];
    for size in 1..=n {
        for i in 0..=n - size {
            let j = i + size - 1;
            let a_moves = (i + j + n) % 2 == 1;
            dp[i + 1][j + 1] = if a_moves {
                (piles[i] + dp[i + 2][j + 1]).max(piles[j] + dp[i + 1][j])
            } else {
                (-piles[i] + dp[i + 2][j + 1]).min(-piles[j] + dp[i + 1][j])
            };
        }
    }
    dp[1][n]
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers = input.split_whitespace().map(|word| word.parse().unwrap());
    let piles: Vec<i32> = numbers.skip(1).collect();
    println!("{}", if margin(&piles) > 0 { "True" } else { "False" });
}
