//! The interval DP, played out: always make the move that keeps the best lead.
//!
//! O(n²) time, O(n²) space.

use std::io;

/// `lead[from][to]` is the best lead of whoever moves, from piles `from..to`.
fn leads(piles: &[i32]) -> Vec<Vec<i32>> {
    let n = piles.len();
    let mut lead = vec![vec![0; n + 1]; n + 1];
    for size in 1..=n {
        for (from, to) in (0..).zip(size..=n) {
            let by_left = piles[from] - lead[from + 1][to];
            let by_right = piles[to - 1] - lead[from][to - 1];
            lead[from][to] = by_left.max(by_right);
        }
    }
    lead
}

fn main() {
    let mut lines = io::stdin().lines().map(Result::unwrap);
    let row = lines.nth(1).unwrap();
    let numbers = row.split_whitespace().map(|word| word.parse().unwrap());
    let piles: Vec<i32> = numbers.collect();
    let lead = leads(&piles);

    // Piles `from..to` are left. Standard output is flushed at each newline.
    let (mut from, mut to) = (0, piles.len());
    while from < to {
        let takes_left = piles[from] - lead[from + 1][to] == lead[from][to];
        println!("{}", if takes_left { "L" } else { "R" });
        let b_takes_left = lines.next().unwrap() == "L";
        from += usize::from(takes_left) + usize::from(b_takes_left);
        to -= usize::from(!takes_left) + usize::from(!b_takes_left);
    }
}
