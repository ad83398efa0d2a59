//! `generator SEED SIZE` prints SIZE random piles, or one more if SIZE is odd, with an odd total.
//! SIZE may pass the problem's bound, so that `judge growth` can measure further.

use std::env;
use std::error::Error;

/// A linear congruential generator: the same numbers on every machine.
struct Random(u64);

impl Random {
    fn one_to(&mut self, most: u64) -> u64 {
        self.0 = self.0.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
        1 + (self.0 >> 32) % most
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [seed, size] = &arguments[..] else {
        return Err("usage: generator SEED SIZE".into());
    };
    let mut random = Random(seed.parse()?);
    let n = size.parse::<usize>()?.max(2).next_multiple_of(2);

    let mut piles: Vec<u64> = (0..n).map(|_| random.one_to(500)).collect();
    if piles.iter().sum::<u64>() % 2 != 1 {
        piles[0] = if piles[0] == 1 { 2 } else { piles[0] - 1 };
    }
    let words: Vec<String> = piles.iter().map(u64::to_string).collect();
    println!("{n}\n{}", words.join(" "));
    Ok(())
}
