//! Turns a byte offset in a text into a line number, a token number and a snippet.

use std::io;

use super::reader::TokenReader;
use super::scan::{Spaces, find_space, is_space};
use crate::model::Snippet;
use crate::store::text::{end_of, start_of};

/// The most bytes shown on either side of a token.
const CONTEXT_BYTES: usize = 24;
/// The most bytes shown of a token.
const TOKEN_BYTES: usize = 40;
/// The most bytes of a token that are shown before the byte that differs.
const LEAD_IN_BYTES: u64 = 24;

pub struct Excerpt {
    pub line: u64,
    pub token: u64,
    /// Whether the offset is the end of the text.
    pub is_at_end: bool,
    pub snippet: Snippet,
}

impl Excerpt {
    /// Reads the token at `offset`. A long one is cut to show its first differing byte, which
    /// follows `common_prefix_len` equal bytes.
    pub fn read(mut text: TokenReader, offset: u64, common_prefix_len: u64) -> io::Result<Self> {
        let mut prefix = Prefix::default();
        text.skip_to(offset, |bytes| prefix.add(bytes))?;
        let is_at_end = text.buffer()?.is_empty();

        let start = text.offset() + common_prefix_len.saturating_sub(LEAD_IN_BYTES);
        let mut rest = Vec::new();
        text.skip_to(start, |_| ())?;
        text.skip_to(start + (TOKEN_BYTES + CONTEXT_BYTES + 8) as u64, |bytes| {
            rest.extend_from_slice(bytes);
        })?;
        Ok(Self {
            line: prefix.newlines + 1,
            token: prefix.tokens + 1,
            is_at_end,
            snippet: snippet(&prefix.tail, &rest, common_prefix_len > LEAD_IN_BYTES),
        })
    }
}

fn snippet(before: &[u8], rest: &[u8], starts_inside_token: bool) -> Snippet {
    let mut line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
    let mut token = String::new();
    if starts_inside_token {
        let is_continuation = |byte: &&u8| **byte & 0xC0 == 0x80;
        line = &line[line.iter().take(3).take_while(is_continuation).count()..];
        token.push('…');
    }
    // Where spacing counts, what differs may be a run of blanks.
    let length = match Spaces::BLANKS.leading(line) {
        0 => find_space(line).unwrap_or(line.len()),
        blanks => blanks,
    };
    token += &start_of(&line[..length], TOKEN_BYTES);
    let after = if length > TOKEN_BYTES {
        &[]
    } else {
        &line[length..]
    };
    Snippet {
        before: end_of(before, CONTEXT_BYTES),
        token,
        after: start_of(after, CONTEXT_BYTES),
    }
}

/// A running summary of the text before an offset.
#[derive(Default)]
struct Prefix {
    newlines: u64,
    /// The number of tokens so far on the current line.
    tokens: u64,
    /// The end of the current line: a byte more than is shown, to tell whether it was cut.
    tail: Vec<u8>,
}

impl Prefix {
    fn add(&mut self, mut bytes: &[u8]) {
        if let Some(last) = memchr::memrchr(b'\n', bytes) {
            self.newlines += memchr::memchr_iter(b'\n', bytes).count() as u64;
            self.tokens = 0;
            self.tail.clear();
            bytes = &bytes[last + 1..];
        }
        let mut after_space = self.tail.last().is_none_or(|&byte| is_space(byte));
        for &byte in bytes {
            self.tokens += u64::from(after_space && !is_space(byte));
            after_space = is_space(byte);
        }
        let excess = |length: usize| length.saturating_sub(CONTEXT_BYTES + 1);
        self.tail.extend_from_slice(&bytes[excess(bytes.len())..]);
        self.tail.drain(..excess(self.tail.len()));
    }
}
