//! From an offset in a text to its line, its token and the words around it.

use std::io;

use super::reader::Reader;
use super::scan::{Spaces, find_space, is_space};
use crate::model::Snippet;
use crate::store::text::{end_of, start_of};

/// The most bytes shown on either side of a token.
const CONTEXT: usize = 24;
/// The most bytes shown of a token, and how many of them may come before the byte that differs.
const TOKEN: usize = 40;
const LEAD_IN: u64 = 24;

pub struct Excerpt {
    pub line: u64,
    pub token: u64,
    /// Whether the offset is the end of the text.
    pub ended: bool,
    pub snippet: Snippet,
}

impl Excerpt {
    /// What starts at `offset`, cut to show the byte that lies `shared` bytes further on.
    pub fn read(mut text: Reader, offset: u64, shared: u64) -> io::Result<Self> {
        let mut passed = Passed::default();
        text.skip_to(offset, |bytes| passed.add(bytes))?;
        let ended = text.buffer()?.is_empty();

        let start = text.offset() + shared.saturating_sub(LEAD_IN);
        let mut rest = Vec::new();
        text.skip_to(start, |_| ())?;
        text.skip_to(start + (TOKEN + CONTEXT + 8) as u64, |bytes| {
            rest.extend_from_slice(bytes);
        })?;
        Ok(Self {
            line: passed.newlines + 1,
            token: passed.tokens + 1,
            ended,
            snippet: snippet(&passed.tail, &rest, shared > LEAD_IN),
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
    token += &start_of(&line[..length], TOKEN);
    let after = if length > TOKEN { &[] } else { &line[length..] };
    Snippet {
        before: end_of(before, CONTEXT),
        token,
        after: start_of(after, CONTEXT),
    }
}

/// What is remembered of the text before an offset.
#[derive(Default)]
struct Passed {
    newlines: u64,
    /// How many tokens the current line has had.
    tokens: u64,
    /// The end of the current line: a byte more than is shown, to tell whether it was cut.
    tail: Vec<u8>,
}

impl Passed {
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
        let excess = |length: usize| length.saturating_sub(CONTEXT + 1);
        self.tail.extend_from_slice(&bytes[excess(bytes.len())..]);
        self.tail.drain(..excess(self.tail.len()));
    }
}
