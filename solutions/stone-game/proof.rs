//! A always wins, so the input need not be read.
//!
//! The number of piles is even, so one end has an even index and the other an odd one. Whichever
//! A takes, B is left with two ends of the other parity. A can thus collect every even-indexed
//! pile, or every odd-indexed one. The total is odd, so one of those two sums is the larger.
//!
//! O(1) time, O(1) space.

fn main() {
    println!("True");
}
