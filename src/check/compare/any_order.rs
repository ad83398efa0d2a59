//! Lines in any order: the output's lines must pair one to one with the answer's.
//!
//! Blank lines do not count, since any order could put them at the end, where they are forgiven.

use std::hash::{BuildHasher, Hasher, RandomState};
use std::io;
use std::num::NonZeroU64;
use std::ops::Range;

use super::TextPair;
use super::comparator::{Comparator, Mismatch};
use super::reader::TokenReader;
use super::scan::Spaces;
use super::token::{self, CHUNK_SIZE, Digits};
use crate::model::Comparison;
use crate::notation::matching::{self, Row, Unmatched};

pub struct LineMismatch {
    /// Where the first unmatched lines of the answer and of the output differ.
    pub first: Mismatch,
    /// How many more lines are unmatched.
    pub more_lines: u64,
}

pub fn mismatch(comparison: &Comparison, texts: TextPair) -> io::Result<Option<LineMismatch>> {
    // A fresh random key, so that no output can be made to collide with the answer.
    let key = RandomState::new();
    let (answer, output) = texts.open(comparison.mode)?;
    let expected = HashedLines::read(answer, comparison, &key, token::demanded_integer)?;
    let actual = HashedLines::read(output, comparison, &key, token::offered_integer)?;
    let Unmatched { missing, extra } = unmatched_lines(comparison, &expected, &actual);
    let Some(more_lines) = missing.len().max(extra.len()).checked_sub(1) else {
        return Ok(None);
    };

    let first_or_end = |offsets: Vec<u64>| offsets.into_iter().min().unwrap_or(u64::MAX);
    let (mut answer, mut output) = texts.open(comparison.mode)?;
    answer.skip_to(first_or_end(missing), |_| ())?;
    output.skip_to(first_or_end(extra), |_| ())?;
    let mismatch = Comparator::new(comparison, answer, output).next_mismatch()?;
    let changed = || io::Error::other("the file changed while it was being compared");
    Ok(Some(LineMismatch {
        first: mismatch.ok_or_else(changed)?,
        more_lines: more_lines as u64,
    }))
}

/// The byte offsets of the lines that have no partner.
fn unmatched_lines(
    comparison: &Comparison,
    expected: &HashedLines,
    actual: &HashedLines,
) -> Unmatched {
    let (mut missing, mut extra) = (Vec::new(), Vec::new());
    let (mut expected_rest, mut actual_rest) = (&expected.lines[..], &actual.lines[..]);
    while let Some(line) = [expected_rest.first(), actual_rest.first()]
        .into_iter()
        .flatten()
        .min_by_key(|line| line.shape)
    {
        let expected_lines = take_shape(&mut expected_rest, line.shape);
        let actual_lines = take_shape(&mut actual_rest, line.shape);
        match comparison.tolerance {
            Some(tolerance) if !line.numbers.is_empty() => {
                let (expected, actual) = (expected.rows(expected_lines), actual.rows(actual_lines));
                let unmatched = matching::unmatched(tolerance, expected, actual);
                missing.extend(unmatched.missing);
                extra.extend(unmatched.extra);
            }
            _ => {
                let paired = expected_lines.len().min(actual_lines.len());
                missing.extend(expected_lines[paired..].iter().map(|line| line.offset));
                extra.extend(actual_lines[paired..].iter().map(|line| line.offset));
            }
        }
    }
    Unmatched { missing, extra }
}

/// Splits off the leading `lines` that have this `shape`.
fn take_shape<'a>(lines: &mut &'a [HashedLine], shape: u64) -> &'a [HashedLine] {
    let count = lines.iter().take_while(|line| line.shape == shape).count();
    let (taken, rest) = lines.split_at(count);
    *lines = rest;
    taken
}

/// The lines of a text, reduced to what matching needs.
#[derive(Default)]
struct HashedLines {
    /// Sorted by `shape`.
    lines: Vec<HashedLine>,
    /// The numbers of all lines. Empty without a tolerance.
    numbers: Vec<f64>,
    /// Beside each number, as [`Row::digits`] wants them.
    digits: Vec<Option<NonZeroU64>>,
}

struct HashedLine {
    /// A hash of the line's tokens. Under a tolerance, all numbers hash alike.
    shape: u64,
    offset: u64,
    /// This line's part of `HashedLines::numbers`.
    numbers: Range<usize>,
}

impl HashedLines {
    fn read(
        mut text: TokenReader,
        comparison: &Comparison,
        key: &RandomState,
        digits_of: for<'t> fn(&Comparison, &'t [u8]) -> Option<Digits<'t>>,
    ) -> io::Result<Self> {
        let mut all = Self::default();
        while text.skip(Spaces::ALL)?.is_some() {
            let (offset, first_number) = (text.offset(), all.numbers.len());
            let mut shape = key.build_hasher();
            while !matches!(text.skip(Spaces::BLANKS)?, None | Some(b'\n')) {
                let chunk = text.chunk()?;
                if let Some(number) = comparison.tolerance.and_then(|_| token::number(chunk)) {
                    let hash = |digits| NonZeroU64::MIN | key.hash_one(digits);
                    all.numbers.push(number);
                    all.digits.push(digits_of(comparison, chunk).map(hash));
                } else {
                    let mut is_cut = hash_chunk(chunk, comparison, &mut shape);
                    while is_cut {
                        is_cut = hash_chunk(text.chunk()?, comparison, &mut shape);
                    }
                }
                shape.write_u8(b' ');
            }
            all.lines.push(HashedLine {
                shape: shape.finish(),
                offset,
                numbers: first_number..all.numbers.len(),
            });
        }
        all.lines
            .sort_unstable_by_key(|line| (line.shape, line.offset));
        Ok(all)
    }

    fn rows(&self, lines: &[HashedLine]) -> Vec<Row<'_>> {
        let row = |line: &HashedLine| Row {
            position: line.offset,
            numbers: &self.numbers[line.numbers.clone()],
            digits: &self.digits[line.numbers.clone()],
        };
        lines.iter().map(row).collect()
    }
}

/// Adds a chunk of text to `shape`, and returns whether its token goes on.
fn hash_chunk(chunk: &[u8], comparison: &Comparison, shape: &mut impl Hasher) -> bool {
    if comparison.ignore_case {
        shape.write(&chunk.to_ascii_lowercase());
    } else {
        shape.write(chunk);
    }
    chunk.len() == CHUNK_SIZE
}
