//! Right, but too slow for 10^6 piles: the interval DP, keeping only the row of the current size.
//! `lead[i]` is the lead of whoever moves, from the `size` piles that start at `i`.
//!
//! O(n²) time, O(n) space.

use std::io;

fn margin(piles: &[i64]) -> i64 {
    let mut lead = piles.to_vec();
    for size in 2..=piles.len() {
        for i in 0..=piles.len() - size {
            lead[i] = (piles[i] - lead[i + 1]).max(piles[i + size - 1] - lead[i]);
        }
    }
    lead[0]
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers = input.split_whitespace().map(|word| word.parse().unwrap());
    let piles: Vec<i64> = numbers.skip(1).collect();
    println!("{}", margin(&piles));
}
