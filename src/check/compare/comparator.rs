//! Reads both texts in step, from one mismatch to the next.
//!
//! [`skip_matching`] is the fast path: it skips what clearly matches within the current buffers,
//! and never rejects. At the end of a buffer or a real difference, [`Comparator`] takes one token
//! or space at a time, and decides.

use std::io;

use super::reader::TokenReader;
use super::scan::{Spaces, common_prefix, find_space, is_space};
use super::token::{self, CHUNK_SIZE};
use crate::model::{Comparison, Mode};

/// The byte offsets at which the texts differ. Each is of a token, a space, or the end of the text.
#[derive(Clone, Copy)]
pub struct Mismatch {
    pub answer: u64,
    pub output: u64,
    /// If two tokens differ, how many bytes they have in common first.
    pub common_prefix_len: u64,
}

pub struct Comparator<'a, 'o> {
    comparison: Comparison,
    answer: TokenReader<'a>,
    output: TokenReader<'o>,
}

impl<'a, 'o> Comparator<'a, 'o> {
    pub fn new(comparison: &Comparison, answer: TokenReader<'a>, output: TokenReader<'o>) -> Self {
        Self {
            comparison: *comparison,
            answer,
            output,
        }
    }

    pub fn bytes_read(&self) -> u64 {
        self.answer.offset() + self.output.offset()
    }

    /// Advances to the next mismatch. If two tokens differ, both are consumed.
    pub fn next_mismatch(&mut self) -> io::Result<Option<Mismatch>> {
        let ignored = Spaces::ignored_by(self.comparison.mode);
        let forgives_blank_ending = matches!(self.comparison.mode, Mode::Lines | Mode::AnyOrder);
        loop {
            let (answer, output) = (self.answer.buffer()?, self.output.buffer()?);
            let (in_answer, in_output) = skip_matching(&self.comparison, answer, output);
            self.answer.consume(in_answer);
            self.output.consume(in_output);

            let mut next = (self.answer.skip(ignored)?, self.output.skip(ignored)?);
            if forgives_blank_ending && (next.0.is_none() || next.1.is_none()) {
                let all = Spaces::ALL;
                next = (self.answer.skip(all)?, self.output.skip(all)?);
            }
            let here = Mismatch {
                answer: self.answer.offset(),
                output: self.output.offset(),
                common_prefix_len: 0,
            };
            match next {
                (None, None) => return Ok(None),
                (Some(expected), Some(actual)) if !is_space(expected) && !is_space(actual) => {
                    if let Some(common_prefix_len) = self.compare_tokens()? {
                        return Ok(Some(Mismatch {
                            common_prefix_len,
                            ..here
                        }));
                    }
                }
                (expected, actual) if expected == actual => {
                    self.answer.consume(1);
                    self.output.consume(1);
                }
                _ => return Ok(Some(here)),
            }
        }
    }

    /// Reads on to the end, and counts the lines with a mismatch after the line of `first`.
    pub fn count_later_differing_lines(&mut self, first: Mismatch) -> io::Result<u64> {
        let (mut count, mut mismatch) = (0, first);
        loop {
            self.skip_rest_of_line(mismatch)?;
            let Some(next) = self.next_mismatch()? else {
                return Ok(count);
            };
            (count, mismatch) = (count + 1, next);
        }
    }

    fn skip_rest_of_line(&mut self, mismatch: Mismatch) -> io::Result<()> {
        let took_tokens = self.output.offset() > mismatch.output;
        if self.comparison.mode != Mode::Tokens || !took_tokens {
            self.answer.skip_line()?;
            return self.output.skip_line();
        }
        // The answer's lines may break elsewhere, so skip as many of its tokens as of the output's.
        while !matches!(self.output.skip(Spaces::BLANKS)?, None | Some(b'\n')) {
            self.output.skip_token()?;
            self.answer.skip(Spaces::ALL)?;
            self.answer.skip_token()?;
        }
        Ok(())
    }

    /// Consumes a token of each text. If they differ, returns the length of their common prefix.
    fn compare_tokens(&mut self) -> io::Result<Option<u64>> {
        let mut equal_bytes = 0;
        loop {
            let (expected, actual) = (self.answer.chunk()?, self.output.chunk()?);
            let same = match equal_bytes {
                0 => token::same(&self.comparison, expected, actual),
                _ => token::same_text(&self.comparison, expected, actual),
            };
            if !same {
                let bytes = expected.chunks(1).zip(actual.chunks(1));
                equal_bytes += bytes
                    .take_while(|(left, right)| token::same_text(&self.comparison, left, right))
                    .count() as u64;
                self.answer.skip_token()?;
                self.output.skip_token()?;
                return Ok(Some(equal_bytes));
            }
            if expected.len() < CHUNK_SIZE {
                return Ok(None);
            }
            equal_bytes += CHUNK_SIZE as u64;
        }
    }
}

/// How many bytes of `answer` and of `output` certainly match. Never starts or stops inside a
/// token.
fn skip_matching(comparison: &Comparison, answer: &[u8], output: &[u8]) -> (usize, usize) {
    let ignored = Spaces::ignored_by(comparison.mode);
    let (mut expected, mut actual) = (answer, output);
    loop {
        let equal = common_prefix(expected, actual);
        let whole_tokens = match (expected.get(equal), actual.get(equal)) {
            (Some(&left), Some(&right)) if is_space(left) && is_space(right) => equal,
            _ => start_of_last_token(&expected[..equal]),
        };
        (expected, actual) = (&expected[whole_tokens..], &actual[whole_tokens..]);
        match (expected, actual) {
            (_, [space, rest @ ..]) if ignored.contains(*space) => actual = rest,
            ([space, rest @ ..], _) if ignored.contains(*space) => expected = rest,
            _ => match (find_space(expected), find_space(actual)) {
                (Some(left @ 1..), Some(right))
                    if token::same(comparison, &expected[..left], &actual[..right]) =>
                {
                    (expected, actual) = (&expected[left..], &actual[right..]);
                }
                _ => return (answer.len() - expected.len(), output.len() - actual.len()),
            },
        }
    }
}

fn start_of_last_token(bytes: &[u8]) -> usize {
    let space = bytes.iter().rposition(|&byte| is_space(byte));
    space.map_or(0, |at| at + 1)
}
