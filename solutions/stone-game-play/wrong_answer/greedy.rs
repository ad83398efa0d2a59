//! Wrong: always take the larger end. On `1 1 3 2` that takes the 2, and B takes the 3.
//!
//! O(n) time, O(n) space.

use std::io;

fn main() {
    let mut lines = io::stdin().lines().map(Result::unwrap);
    let row = lines.nth(1).unwrap();
    let numbers = row.split_whitespace().map(|word| word.parse().unwrap());
    let piles: Vec<i32> = numbers.collect();

    // Piles `from..to` are left. Standard output is flushed at each newline.
    let (mut from, mut to) = (0, piles.len());
    while from < to {
        let takes_left = piles[from] >= piles[to - 1];
        println!("{}", if takes_left { "L" } else { "R" });
        let b_takes_left = lines.next().unwrap() == "L";
        from += usize::from(takes_left) + usize::from(b_takes_left);
        to -= usize::from(!takes_left) + usize::from(!b_takes_left);
    }
}
