//! Wrong: the gap between the even-indexed and the odd-indexed piles. With an even number of piles
//! A can win by that much, but may do better by changing sides: on `2 1 2 3` it says 0, not 2.
//!
//! O(n) time, O(n) space.

use std::io;

fn margin(piles: &[i64]) -> i64 {
    let even: i64 = piles.iter().step_by(2).sum();
    let odd: i64 = piles.iter().skip(1).step_by(2).sum();
    (even - odd).abs()
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers = input.split_whitespace().map(|word| word.parse().unwrap());
    let piles: Vec<i64> = numbers.skip(1).collect();
    println!("{}", margin(&piles));
}
