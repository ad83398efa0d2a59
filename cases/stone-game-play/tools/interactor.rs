//! Plays B perfectly. Called as testlib's interactors are: `interactor INPUT ...`.

use std::error::Error;
use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;
use std::{env, fs};

const WRONG_ANSWER: u8 = 1;
const BROKEN_CASE: u8 = 3;

/// `lead[from][to]` is the best lead of whoever moves, from piles `from..to`.
fn leads(piles: &[i64]) -> Vec<Vec<i64>> {
    let n = piles.len();
    let mut lead = vec![vec![0; n + 1]; n + 1];
    for from in (0..n).rev() {
        for to in from + 1..=n {
            let left = piles[from] - lead[from + 1][to];
            lead[from][to] = left.max(piles[to - 1] - lead[from][to - 1]);
        }
    }
    lead
}

/// A solution that has stopped listening is judged by its moves, so a failed write is no fault.
fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// Whether A takes the left end.
fn hear(turn: usize) -> Result<bool, String> {
    const LONGEST_LINE: u64 = 64;
    loop {
        let mut line = Vec::new();
        let mut moves = io::stdin().lock().take(LONGEST_LINE);
        if moves.read_until(b'\n', &mut line).unwrap_or(0) == 0 {
            return Err(format!("the output ended before move {turn}"));
        }
        match String::from_utf8_lossy(&line).trim() {
            "" => {}
            "L" => return Ok(true),
            "R" => return Ok(false),
            other => return Err(format!("move {turn} is {other:?}, not L or R")),
        }
    }
}

/// A's stones and B's.
fn play(piles: &[i64]) -> Result<[i64; 2], String> {
    let lead = leads(piles);
    let words: Vec<String> = piles.iter().map(i64::to_string).collect();
    say(&format!("{}\n{}", piles.len(), words.join(" ")));

    let (mut from, mut to) = (0, piles.len());
    let mut stones = [0, 0];
    for turn in 0..piles.len() {
        let player = turn % 2;
        let takes_left = if player == 0 {
            hear(turn / 2 + 1)?
        } else {
            let left_is_best = piles[from] - lead[from + 1][to] == lead[from][to];
            say(if left_is_best { "L" } else { "R" });
            left_is_best
        };
        if takes_left {
            stones[player] += piles[from];
            from += 1;
        } else {
            to -= 1;
            stones[player] += piles[to];
        }
    }
    Ok(stones)
}

fn read_piles() -> Result<Vec<i64>, Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: interactor INPUT")?;
    let input = fs::read_to_string(path)?;
    let piles = input.split_whitespace().skip(1).map(str::parse);
    Ok(piles.collect::<Result<_, _>>()?)
}

fn main() -> ExitCode {
    let (code, message) = match read_piles().map(|piles| play(&piles)) {
        Ok(Ok([a, b])) if a > b => (0, format!("A wins {a} to {b}")),
        Ok(Ok([a, b])) => (WRONG_ANSWER, format!("A loses {a} to {b}")),
        Ok(Err(foul)) => (WRONG_ANSWER, foul),
        Err(error) => (BROKEN_CASE, format!("cannot read the case: {error}")),
    };
    eprintln!("{message}");
    ExitCode::from(code)
}
