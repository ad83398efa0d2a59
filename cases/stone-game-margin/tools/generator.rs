//! `generator SEED SIZE [SHAPE]` prints SIZE piles. SIZE may pass the problem's bound, so that
//! `judge growth` can measure further.
//!
//! | SHAPE | The piles |
//! |---|---|
//! | `random` (default) | are anything up to 10^9 |
//! | `ties` | hold 1 to 3 stones |
//! | `valley` | fall and then rise, so that none can be merged |

use std::env;
use std::error::Error;
use std::io::{self, BufWriter, Write};

const LARGEST_PILE: u64 = 1_000_000_000;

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
    let (seed, size, shape) = match &arguments[..] {
        [seed, size] => (seed, size, "random"),
        [seed, size, shape] => (seed, size, shape.as_str()),
        _ => return Err("usage: generator SEED SIZE [random|ties|valley]".into()),
    };
    let mut random = Random(seed.parse()?);
    let n = size.parse::<usize>()?.max(1);

    let mut draw = |most| (0..n).map(|_| random.one_to(most)).collect::<Vec<_>>();
    let piles = match shape {
        "random" => draw(LARGEST_PILE),
        "ties" => draw(3),
        "valley" => valley(draw(LARGEST_PILE)),
        _ => return Err(format!("there is no shape `{shape}`").into()),
    };

    let mut out = BufWriter::new(io::stdout().lock());
    write!(out, "{n}\n{}", piles[0])?;
    for pile in &piles[1..] {
        write!(out, " {pile}")?;
    }
    writeln!(out)?;
    Ok(out.flush()?)
}

fn valley(mut piles: Vec<u64>) -> Vec<u64> {
    let middle = piles.len() / 2;
    piles[..middle].sort_unstable_by(|left, right| right.cmp(left));
    piles[middle..].sort_unstable();
    piles
}
