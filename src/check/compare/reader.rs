//! Reads a text as tokens and white space, across buffer boundaries.

use std::io::{self, BufRead, Cursor, Read};

use super::Open;
use super::scan::{Spaces, find_space};
use super::token::CHUNK_SIZE;
use crate::model::Mode;

const BOM: &[u8] = "\u{feff}".as_bytes();

pub struct TokenReader<'a> {
    source: Box<dyn BufRead + 'a>,
    offset: u64,
    chunk: Vec<u8>,
}

impl<'a> TokenReader<'a> {
    pub fn open(open: Open<'a>, mode: Mode) -> io::Result<Self> {
        let source = match mode {
            Mode::Exact => open()?,
            _ => without_bom(open()?)?,
        };
        Ok(Self {
            source,
            offset: 0,
            chunk: Vec::new(),
        })
    }

    /// How many bytes have been consumed.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The buffered bytes. Empty only at the end of the text.
    pub fn buffer(&mut self) -> io::Result<&[u8]> {
        self.source.fill_buf()
    }

    pub fn consume(&mut self, length: usize) {
        self.source.consume(length);
        self.offset += length as u64;
    }

    /// Consumes `spaces`, and peeks at the byte after them.
    pub fn skip(&mut self, spaces: Spaces) -> io::Result<Option<u8>> {
        loop {
            let buffer = self.buffer()?;
            let length = spaces.leading(buffer);
            let next = buffer.get(length).copied();
            self.consume(length);
            if next.is_some() || length == 0 {
                return Ok(next);
            }
        }
    }

    pub fn skip_token(&mut self) -> io::Result<()> {
        self.skip_until(find_space)
    }

    /// Consumes the rest of the line, with its newline.
    pub fn skip_line(&mut self) -> io::Result<()> {
        self.skip_until(|buffer| Some(memchr::memchr(b'\n', buffer)? + 1))
    }

    /// Consumes up to `offset` or the end of the text, passing the consumed bytes to `inspect`.
    pub fn skip_to(&mut self, offset: u64, mut inspect: impl FnMut(&[u8])) -> io::Result<()> {
        let mut left = usize::try_from(offset - self.offset).unwrap_or(usize::MAX);
        self.skip_until(|buffer| {
            let length = left.min(buffer.len());
            inspect(&buffer[..length]);
            left -= length;
            (left == 0).then_some(length)
        })
    }

    /// Consumes the rest of a token, up to [`CHUNK_SIZE`] bytes. After a full chunk, the next call
    /// continues the same token.
    pub fn chunk(&mut self) -> io::Result<&[u8]> {
        self.chunk.clear();
        loop {
            let buffer = self.source.fill_buf()?;
            let buffer = &buffer[..buffer.len().min(CHUNK_SIZE - self.chunk.len())];
            let end = find_space(buffer);
            let length = end.unwrap_or(buffer.len());
            self.chunk.extend_from_slice(&buffer[..length]);
            self.consume(length);
            if end.is_some() || length == 0 {
                return Ok(&self.chunk);
            }
        }
    }

    /// Consumes input up to the first position that `find` returns for a buffer.
    fn skip_until(&mut self, mut find: impl FnMut(&[u8]) -> Option<usize>) -> io::Result<()> {
        loop {
            let buffer = self.buffer()?;
            let found = find(buffer);
            let length = found.unwrap_or(buffer.len());
            self.consume(length);
            if found.is_some() || length == 0 {
                return Ok(());
            }
        }
    }
}

fn without_bom<'a>(mut source: Box<dyn BufRead + 'a>) -> io::Result<Box<dyn BufRead + 'a>> {
    if source.fill_buf()?.first() != BOM.first() {
        return Ok(source);
    }
    let mut start = Vec::new();
    (&mut source)
        .take(BOM.len() as u64)
        .read_to_end(&mut start)?;
    if start == BOM {
        return Ok(source);
    }
    Ok(Box::new(Cursor::new(start).chain(source)))
}
