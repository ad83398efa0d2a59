//! The proof that A wins, played out: collect the even-indexed piles or the odd-indexed ones,
//! whichever hold more. On A's turn, exactly one end has the chosen parity.
//!
//! O(n) time, O(n) space.

use std::io;

fn richer_parity(piles: &[i32]) -> usize {
    let even: i32 = piles.iter().step_by(2).sum();
    let odd: i32 = piles.iter().skip(1).step_by(2).sum();
    usize::from(odd > even)
}

fn main() {
    let mut lines = io::stdin().lines().map(Result::unwrap);
    let row = lines.nth(1).unwrap();
    let numbers = row.split_whitespace().map(|word| word.parse().unwrap());
    let piles: Vec<i32> = numbers.collect();
    let parity = richer_parity(&piles);

    // Piles `from..to` are left. Standard output is flushed at each newline.
    let (mut from, mut to) = (0, piles.len());
    while from < to {
        let takes_left = from % 2 == parity;
        println!("{}", if takes_left { "L" } else { "R" });
        let b_takes_left = lines.next().unwrap() == "L";
        from += usize::from(takes_left) + usize::from(b_takes_left);
        to -= usize::from(!takes_left) + usize::from(!b_takes_left);
    }
}
