//! Both texts side by side, from one mismatch to the next.
//!
//! [`skim`] races over whatever plainly agrees in the buffers at hand, and never rejects. At a
//! buffer's edge or a real difference, [`Walk`] takes one careful step and decides.

use std::io;

use super::reader::Reader;
use super::scan::{Spaces, common_prefix, find_space, is_space};
use super::token::{self, PIECE};
use crate::model::{Comparison, Mode};

/// The offsets of two things that should be the same: tokens, spaces, or the end of a text.
#[derive(Clone, Copy)]
pub struct Mismatch {
    pub answer: u64,
    pub output: u64,
    /// How many bytes two tokens agree in before they differ.
    pub shared: u64,
}

pub struct Walk<'a, 'o> {
    comparison: Comparison,
    answer: Reader<'a>,
    output: Reader<'o>,
}

impl<'a, 'o> Walk<'a, 'o> {
    pub fn new(comparison: &Comparison, answer: Reader<'a>, output: Reader<'o>) -> Self {
        Self {
            comparison: *comparison,
            answer,
            output,
        }
    }

    pub fn bytes_read(&self) -> u64 {
        self.answer.offset() + self.output.offset()
    }

    /// Stops at a mismatch, or just after it if it is between two tokens.
    pub fn next_mismatch(&mut self) -> io::Result<Option<Mismatch>> {
        let ignored = Spaces::ignored_by(self.comparison.mode);
        let forgives_blank_ending = matches!(self.comparison.mode, Mode::Lines | Mode::AnyOrder);
        loop {
            let (answer, output) = (self.answer.buffer()?, self.output.buffer()?);
            let (in_answer, in_output) = skim(&self.comparison, answer, output);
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
                shared: 0,
            };
            match next {
                (None, None) => return Ok(None),
                (Some(expected), Some(actual)) if !is_space(expected) && !is_space(actual) => {
                    if let Some(shared) = self.compare_tokens()? {
                        return Ok(Some(Mismatch { shared, ..here }));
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

    /// Walks on to the end from `first`, and counts the later lines that hold a mismatch.
    pub fn count_later_lines(&mut self, first: Mismatch) -> io::Result<u64> {
        let (mut count, mut mismatch) = (0, first);
        loop {
            self.leave_line(mismatch)?;
            let Some(next) = self.next_mismatch()? else {
                return Ok(count);
            };
            (count, mismatch) = (count + 1, next);
        }
    }

    fn leave_line(&mut self, mismatch: Mismatch) -> io::Result<()> {
        let took_tokens = self.output.offset() > mismatch.output;
        if self.comparison.mode != Mode::Tokens || !took_tokens {
            self.answer.skip_line()?;
            return self.output.skip_line();
        }
        // The answer may be laid out otherwise: it gives up as many tokens as the output does.
        while !matches!(self.output.skip(Spaces::BLANKS)?, None | Some(b'\n')) {
            self.output.skip_token()?;
            self.answer.skip(Spaces::ALL)?;
            self.answer.skip_token()?;
        }
        Ok(())
    }

    /// Consumes a token of each text. If they differ, says after how many bytes.
    fn compare_tokens(&mut self) -> io::Result<Option<u64>> {
        let mut agreed = 0;
        loop {
            let (expected, actual) = (self.answer.piece()?, self.output.piece()?);
            let same = match agreed {
                0 => token::same(&self.comparison, expected, actual),
                _ => token::same_text(&self.comparison, expected, actual),
            };
            if !same {
                let bytes = expected.chunks(1).zip(actual.chunks(1));
                agreed += bytes
                    .take_while(|(left, right)| token::same_text(&self.comparison, left, right))
                    .count() as u64;
                self.answer.skip_token()?;
                self.output.skip_token()?;
                return Ok(Some(agreed));
            }
            if expected.len() < PIECE {
                return Ok(None);
            }
            agreed += PIECE as u64;
        }
    }
}

/// How far two buffers surely agree. It starts and stops outside tokens.
fn skim(comparison: &Comparison, answer: &[u8], output: &[u8]) -> (usize, usize) {
    let ignored = Spaces::ignored_by(comparison.mode);
    let (mut expected, mut actual) = (answer, output);
    loop {
        let equal = common_prefix(expected, actual);
        let whole = match (expected.get(equal), actual.get(equal)) {
            (Some(&left), Some(&right)) if is_space(left) && is_space(right) => equal,
            _ => start_of_last_token(&expected[..equal]),
        };
        (expected, actual) = (&expected[whole..], &actual[whole..]);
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
