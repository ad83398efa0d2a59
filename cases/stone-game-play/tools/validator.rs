//! Accepts an even number of piles, 2 to 500, each of 1 to 500 stones, with an odd total.
//!
//! The `constraints` of `problem.toml` say the same. This shows how a validator is written, for
//! rules that they cannot say.

use std::io;
use std::ops::RangeInclusive;
use std::process::ExitCode;

/// testlib's exit code for an invalid input.
const INVALID: u8 = 3;

fn number(what: &str, word: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
    let (low, high) = (range.start(), range.end());
    let value = word.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("{what} is `{word}`, but must be from {low} to {high}"))
}

fn validate() -> Result<(), String> {
    let input = io::read_to_string(io::stdin()).map_err(|error| error.to_string())?;
    let mut words = input.split_ascii_whitespace();
    let first = words.next().ok_or("the input is empty")?;
    let n = number("the number of piles", first, 2..=500)?;
    let piles = words.map(|word| number("a pile", word, 1..=500));
    let piles = piles.collect::<Result<Vec<_>, _>>()?;
    if piles.len() != n {
        return Err(format!("n is {n}, but {} piles follow", piles.len()));
    }
    if n % 2 == 1 {
        return Err(format!(
            "there are {n} piles, but their number must be even"
        ));
    }
    let total: usize = piles.iter().sum();
    if total % 2 != 1 {
        return Err(format!(
            "there are {total} stones, but the total must be odd"
        ));
    }
    Ok(())
}

fn main() -> ExitCode {
    let Err(fault) = validate() else {
        return ExitCode::SUCCESS;
    };
    eprintln!("{fault}");
    ExitCode::from(INVALID)
}
