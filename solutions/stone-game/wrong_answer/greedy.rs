//! Wrong: both players always take the larger end. On `1 1 3 2`, A takes the 2 and uncovers the 3.
//!
//! O(n) time, O(n) space.

use std::io;

fn margin(mut piles: &[i32]) -> i32 {
    let (mut lead, mut sign) = (0, 1);
    while let (Some(left), Some(right)) = (piles.first(), piles.last()) {
        lead += sign * left.max(right);
        sign = -sign;
        piles = if left >= right {
            &piles[1..]
        } else {
            &piles[..piles.len() - 1]
        };
    }
    lead
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers = input.split_whitespace().map(|word| word.parse().unwrap());
    let piles: Vec<i32> = numbers.skip(1).collect();
    println!("{}", if margin(&piles) > 0 { "True" } else { "False" });
}
