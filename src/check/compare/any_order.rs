//! Lines in any order: each line of the output needs a line of the answer to itself.
//!
//! Blank lines do not count, since any order could put them at the end, where they are forgiven.

use std::hash::{BuildHasher, Hasher, RandomState};
use std::io;
use std::ops::Range;

use super::Texts;
use super::reader::Reader;
use super::scan::Spaces;
use super::token::{self, PIECE};
use super::walk::{Mismatch, Walk};
use crate::model::Comparison;
use crate::notation::matching::{self, Row};

/// Where the first line left over in the output differs from the first left over in the answer,
/// and how many more are left over.
pub fn mismatch(comparison: &Comparison, texts: Texts) -> io::Result<Option<(Mismatch, u64)>> {
    // A fresh random key, so that no output can be made to collide with the answer.
    let key = RandomState::new();
    let (answer, output) = texts.open(comparison.mode)?;
    let expected = Lines::read(answer, comparison, &key)?;
    let actual = Lines::read(output, comparison, &key)?;
    let (missing, extra) = left_over(comparison, &expected, &actual);
    let Some(more_lines) = missing.len().max(extra.len()).checked_sub(1) else {
        return Ok(None);
    };

    let first_or_end = |offsets: Vec<u64>| offsets.into_iter().min().unwrap_or(u64::MAX);
    let (mut answer, mut output) = texts.open(comparison.mode)?;
    answer.skip_to(first_or_end(missing), |_| ())?;
    output.skip_to(first_or_end(extra), |_| ())?;
    let mismatch = Walk::new(comparison, answer, output).next_mismatch()?;
    let changed = || io::Error::other("the file changed while it was being compared");
    Ok(Some((mismatch.ok_or_else(changed)?, more_lines as u64)))
}

/// The offsets of the lines without a partner: in the answer, and in the output.
fn left_over(comparison: &Comparison, expected: &Lines, actual: &Lines) -> (Vec<u64>, Vec<u64>) {
    let (mut missing, mut extra) = (Vec::new(), Vec::new());
    let (mut wanted, mut given) = (&expected.lines[..], &actual.lines[..]);
    while let Some(line) =
        (wanted.first().into_iter().chain(given.first())).min_by_key(|line| line.shape)
    {
        let wanted = take_shape(&mut wanted, line.shape);
        let given = take_shape(&mut given, line.shape);
        match comparison.tolerance {
            Some(tolerance) if !line.numbers.is_empty() => {
                let (wanted, given) = (expected.rows(wanted), actual.rows(given));
                let unmatched = matching::left_over(tolerance, wanted, given);
                missing.extend(unmatched.0);
                extra.extend(unmatched.1);
            }
            _ => {
                missing.extend(wanted.iter().skip(given.len()).map(|line| line.offset));
                extra.extend(given.iter().skip(wanted.len()).map(|line| line.offset));
            }
        }
    }
    (missing, extra)
}

fn take_shape<'a>(lines: &mut &'a [Line], shape: u64) -> &'a [Line] {
    let count = lines.iter().take_while(|line| line.shape == shape).count();
    let (taken, rest) = lines.split_at(count);
    *lines = rest;
    taken
}

/// What is kept of a text.
#[derive(Default)]
struct Lines {
    /// In order of shape.
    lines: Vec<Line>,
    /// Under a tolerance, every number.
    numbers: Vec<f64>,
}

struct Line {
    /// A digest of its tokens, in which all numbers under a tolerance look alike.
    shape: u64,
    offset: u64,
    numbers: Range<usize>,
}

impl Lines {
    fn read(mut text: Reader, comparison: &Comparison, key: &RandomState) -> io::Result<Self> {
        let mut all = Self::default();
        while text.skip(Spaces::ALL)?.is_some() {
            let (offset, first_number) = (text.offset(), all.numbers.len());
            let mut shape = key.build_hasher();
            while !matches!(text.skip(Spaces::BLANKS)?, None | Some(b'\n')) {
                let number = read_token(&mut text, comparison, &mut shape)?;
                all.numbers.extend(number);
                shape.write_u8(b' ');
            }
            all.lines.push(Line {
                shape: shape.finish(),
                offset,
                numbers: first_number..all.numbers.len(),
            });
        }
        all.lines
            .sort_unstable_by_key(|line| (line.shape, line.offset));
        Ok(all)
    }

    fn rows(&self, lines: &[Line]) -> Vec<Row<'_>> {
        let row = |line: &Line| Row {
            offset: line.offset,
            numbers: &self.numbers[line.numbers.clone()],
        };
        lines.iter().map(row).collect()
    }
}

/// Consumes a token. A number under a tolerance is returned; text goes into `shape`.
fn read_token(
    text: &mut Reader,
    comparison: &Comparison,
    shape: &mut impl Hasher,
) -> io::Result<Option<f64>> {
    let mut piece = text.piece()?;
    if let Some(number) = comparison.tolerance.and_then(|_| token::number(piece)) {
        return Ok(Some(number));
    }
    loop {
        if comparison.ignore_case {
            shape.write(&piece.to_ascii_lowercase());
        } else {
            shape.write(piece);
        }
        if piece.len() < PIECE {
            return Ok(None);
        }
        piece = text.piece()?;
    }
}
