//! Users' files as they really save them: a BOM, CRLF and UTF-16 are cleaned away on reading.

use std::fmt::Write;
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use crate::model::{AtPath, Data, Error, MIB, Result};

const CHUNK: u64 = 64 * 1024;

/// Reads a source, configuration or pasted file of at most `limit` bytes, cleaned.
pub fn read(path: &Path, limit: u64) -> Result<String> {
    clean(&read_bytes(path, limit)?).map(decode).at_path(path)
}

/// Text that is not UTF-8 is taken as Latin-1, which at least keeps its bytes apart.
pub fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect())
}

/// Reads a regular file of at most `limit` bytes, as it is.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let metadata = path.metadata().at_path(path)?;
    if !metadata.is_file() {
        return Err(Error::at(
            path,
            "this is not a regular file",
            "put a file in its place",
        ));
    }
    if metadata.len() > limit {
        let cause = format!("the file is over the limit of {} MiB", limit / MIB);
        return Err(Error::at(
            path,
            cause,
            "check that it is the file you meant, or shorten it",
        ));
    }
    std::fs::read(path).at_path(path)
}

pub fn clean(bytes: &[u8]) -> io::Result<Vec<u8>> {
    if matches!(Encoding::detect(bytes), (Encoding::Utf8, 0)) && !bytes.contains(&b'\r') {
        return Ok(bytes.to_vec());
    }
    let mut cleaned = Vec::with_capacity(bytes.len());
    Cleaned::new(bytes).read_to_end(&mut cleaned)?;
    Ok(cleaned)
}

/// Streams a case's input or answer. Files are cleaned unless `verbatim`.
pub fn open(data: &Data, verbatim: bool) -> io::Result<Box<dyn BufRead + '_>> {
    Ok(match data {
        Data::Bytes(bytes) => Box::new(&bytes[..]),
        Data::File(path) if verbatim => Box::new(io::BufReader::with_capacity(
            CHUNK as usize,
            File::open(path)?,
        )),
        Data::File(path) => Box::new(Cleaned::new(File::open(path)?)),
    })
}

/// Bytes as text, with those that are not UTF-8 written `\xFF`.
pub fn lossless(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02X}");
        }
    }
    text
}

/// At most the first `limit` bytes as text, with `…` at the cut.
pub fn start_of(bytes: &[u8], limit: usize) -> String {
    if bytes.len() <= limit {
        return lossless(bytes);
    }
    let end = (limit.saturating_sub(3)..=limit).rfind(|&at| starts_character(bytes[at]));
    lossless(&bytes[..end.unwrap_or(limit)]) + "…"
}

/// At most the last `limit` bytes as text, with `…` at the cut.
pub fn end_of(bytes: &[u8], limit: usize) -> String {
    if bytes.len() <= limit {
        return lossless(bytes);
    }
    let tail = &bytes[bytes.len() - limit..];
    let start = tail.iter().take(4).position(|&byte| starts_character(byte));
    format!("…{}", lossless(&tail[start.unwrap_or(0)..]))
}

fn starts_character(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    /// The encoding of a file that starts so, and the length of its BOM.
    fn detect(start: &[u8]) -> (Self, usize) {
        let (little, big) = (
            Self::Utf16(u16::from_le_bytes),
            Self::Utf16(u16::from_be_bytes),
        );
        // Without a BOM, UTF-16 shows as ASCII text in which every other byte is zero.
        let is_ascii_in = |half: usize| {
            let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
            let mut units = start.chunks_exact(2).take(8);
            start.len() >= 4
                && start.len().is_multiple_of(2)
                && units.all(|unit| is_text(unit[half]) && unit[1 - half] == 0)
        };
        match start {
            [0xEF, 0xBB, 0xBF, ..] => (Self::Utf8, 3),
            [0xFF, 0xFE, ..] => (little, 2),
            [0xFE, 0xFF, ..] => (big, 2),
            _ if is_ascii_in(0) => (little, 0),
            _ if is_ascii_in(1) => (big, 0),
            _ => (Self::Utf8, 0),
        }
    }
}

/// A stream as UTF-8 with `\n` line ends and no BOM, in constant memory.
pub struct Cleaned<R> {
    source: R,
    encoding: Option<Encoding>,
    /// The first half of a UTF-16 pair that a chunk's edge cut in two.
    carried: Vec<u8>,
    /// Whether the last chunk ended with a CR, already given out as `\n`.
    after_return: bool,
    ended: bool,
    chunk: Vec<u8>,
    position: usize,
}

impl<R: Read> Cleaned<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            encoding: None,
            carried: Vec::new(),
            after_return: false,
            ended: false,
            chunk: Vec::with_capacity(CHUNK as usize + 2),
            position: 0,
        }
    }

    fn next_chunk(&mut self) -> io::Result<()> {
        self.position = 0;
        self.chunk.clear();
        self.chunk.append(&mut self.carried);
        let length = self
            .source
            .by_ref()
            .take(CHUNK)
            .read_to_end(&mut self.chunk)?;
        self.ended = (length as u64) < CHUNK;
        let encoding = *self.encoding.get_or_insert_with(|| {
            let (encoding, bom) = Encoding::detect(&self.chunk);
            self.chunk.drain(..bom);
            encoding
        });
        if let Encoding::Utf16(unit) = encoding {
            self.decode_utf16(unit)?;
        }
        self.unify_line_ends();
        Ok(())
    }

    fn decode_utf16(&mut self, unit: fn([u8; 2]) -> u16) -> io::Result<()> {
        let broken = || io::Error::new(io::ErrorKind::InvalidData, "the UTF-16 text is damaged");
        let (pairs, []) = self.chunk.as_chunks::<2>() else {
            return Err(broken());
        };
        let mut pairs = pairs;
        if let Some((last, rest)) = pairs.split_last()
            && (0xD800..0xDC00).contains(&unit(*last))
            && !self.ended
        {
            self.carried.extend(last);
            pairs = rest;
        }
        let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
        self.chunk = text.map_err(|_| broken())?.into_bytes();
        Ok(())
    }

    /// CRLF and a lone CR both become LF.
    fn unify_line_ends(&mut self) {
        let chunk = &mut self.chunk;
        self.position = usize::from(self.after_return && chunk.first() == Some(&b'\n'));
        self.after_return = chunk.last() == Some(&b'\r');
        let Some(first) = memchr::memchr(b'\r', chunk) else {
            return;
        };
        let (mut kept, mut previous) = (first, 0);
        for index in first..chunk.len() {
            let byte = chunk[index];
            chunk[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(!(byte == b'\n' && previous == b'\r'));
            previous = byte;
        }
        chunk.truncate(kept);
    }
}

impl<R: Read> BufRead for Cleaned<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.position == self.chunk.len() && !self.ended {
            self.next_chunk()?;
        }
        Ok(&self.chunk[self.position..])
    }

    fn consume(&mut self, length: usize) {
        self.position += length;
    }
}

impl<R: Read> Read for Cleaned<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    proptest! {
        #![proptest_config(crate::model::seeded(24))]

        #[test]
        fn every_way_of_saving_reads_the_same_across_chunk_edges(
            edge in prop::sample::select(vec![0, CHUNK as usize / 2 - 8, CHUNK as usize - 8]),
            tail in "[a\n\né😀 ]{0,24}",
        ) {
            let text = "1".repeat(edge) + &tail;
            let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            let saved = [
                text.replace('\n', "\r").into_bytes(),
                utf16(&windows, u16::to_le_bytes),
                utf16(&windows, u16::to_be_bytes),
                windows.into_bytes(),
            ];
            for bytes in saved {
                prop_assert!(clean(&bytes).unwrap() == text.as_bytes());
            }
        }
    }

    #[test]
    fn utf16_needs_no_bom() {
        assert_eq!(
            clean(&utf16("4\r\n5 3", u16::to_le_bytes)).unwrap(),
            b"4\n5 3"
        );
    }

    #[test]
    fn damaged_utf16_is_an_error() {
        assert!(clean(b"\xFF\xFE4\0\n").is_err());
    }

    #[test]
    fn cuts_fall_between_characters() {
        assert_eq!(start_of("aéé".as_bytes(), 2), "a…");
        assert_eq!(end_of("ééa".as_bytes(), 2), "…a");
        assert_eq!(start_of(b"\xFFa", 2), "\\xFFa");
    }
}
