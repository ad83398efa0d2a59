//! Merge every peak, then play greedily.
//!
//! Where three neighbours have `a <= b >= c`, whoever takes an outer one hands `b` to the other
//! player and then takes the third. So the three act as one pile of `a - b + c`, which may be
//! negative. With no such peak left, the row falls and then rises, and the larger end is always
//! the best move.
//!
//! O(n) time, O(n) space.

use std::collections::VecDeque;
use std::io;

fn without_peaks(piles: &[i64]) -> Vec<i64> {
    let mut row = Vec::new();
    for &pile in piles {
        row.push(pile);
        while let [.., a, b, c] = row[..] {
            if b < a || b < c {
                break;
            }
            row.truncate(row.len() - 3);
            row.push(a - b + c);
        }
    }
    row
}

fn take_larger_end(row: &mut VecDeque<i64>) -> Option<i64> {
    if row.front() >= row.back() {
        row.pop_front()
    } else {
        row.pop_back()
    }
}

/// A's stones minus B's, when both play their best.
fn margin(piles: &[i64]) -> i64 {
    let mut row = VecDeque::from(without_peaks(piles));
    let (mut lead, mut sign) = (0, 1);
    while let Some(pile) = take_larger_end(&mut row) {
        lead += sign * pile;
        sign = -sign;
    }
    lead
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers = input.split_whitespace().map(|word| word.parse().unwrap());
    let piles: Vec<i64> = numbers.skip(1).collect();
    println!("{}", margin(&piles));
}
