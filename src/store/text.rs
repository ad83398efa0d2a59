//! Reading users' files. *Cleaning* removes a BOM, turns UTF-16 with a BOM into UTF-8, and turns
//! CRLF into LF. Every other byte passes through, so case data need not be text at all.

use std::fmt::Write;
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::ops::Range;
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::model::{AtPath, Data, Error, MIB, Result};

const CHUNK: usize = 64 * 1024;
/// The most that one source file may hold.
pub const MAX_SOURCE_SIZE: u64 = 16 * MIB;

/// Reads a file of at most `limit` bytes, cleaned and [decoded](decode).
pub fn read(path: &Path, limit: u64) -> Result<String> {
    clean(&read_bytes(path, limit)?).map(decode).at_path(path)
}

/// As [`read`], for a file that holds only values: any byte that is not UTF-8 is an error.
pub fn read_strict(path: &Path, limit: u64) -> Result<String> {
    let cleaned = clean(&read_bytes(path, limit)?).at_path(path)?;
    decode_strict(cleaned).map_err(|error| error.in_file(path))
}

/// Bytes that are not UTF-8 become U+FFFD. That is harmless in comments and prose; a parser calls
/// [`require_decoded`] on the parts that are values.
pub fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// Fails at the first byte that is not UTF-8.
pub fn decode_strict(bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let offset = error.utf8_error().valid_up_to();
        not_utf8().at_offset(&decode(error.into_bytes()), offset)
    })
}

/// Fails at the first character of `text[value]` that could not be [decoded](decode).
pub fn require_decoded(text: &str, value: Range<usize>) -> Result<()> {
    match text[value.clone()].find(char::REPLACEMENT_CHARACTER) {
        Some(offset) => Err(not_utf8().at_offset(text, value.start + offset)),
        None => Ok(()),
    }
}

pub(super) fn not_utf8() -> Error {
    Error::new("this value is not valid UTF-8", "save the file as UTF-8")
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

/// Reads a source file, cleaned.
pub fn read_source(path: &Path) -> Result<Vec<u8>> {
    clean(&read_bytes(path, MAX_SOURCE_SIZE)?).at_path(path)
}

pub fn clean(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut cleaned = Vec::with_capacity(bytes.len());
    Cleaned::new(bytes, bytes.len().clamp(16, CHUNK)).read_to_end(&mut cleaned)?;
    Ok(cleaned)
}

/// Streams a case's input or answer. Files are cleaned unless `verbatim`.
pub fn open(data: &Data, verbatim: bool) -> io::Result<Box<dyn BufRead + '_>> {
    Ok(match data {
        Data::Bytes(bytes) => Box::new(&bytes[..]),
        Data::File(path) if verbatim => {
            Box::new(io::BufReader::with_capacity(CHUNK, File::open(path)?))
        }
        Data::File(path) => Box::new(Cleaned::new(File::open(path)?, CHUNK)),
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

/// Cleans a stream in constant memory.
struct Cleaned<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// The part of `buffer` that is cleaned and not yet consumed.
    unread: Range<usize>,
    /// The last chunk ended with a CR, so an LF that starts the next one is to be skipped.
    after_cr: bool,
}

impl<R: Read> Cleaned<R> {
    fn new(source: R, buffer_size: usize) -> Self {
        Self {
            source: DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .strip_bom(true)
                .build(source),
            buffer: vec![0; buffer_size],
            unread: 0..0,
            after_cr: false,
        }
    }
}

/// Turns CRLF and a lone CR into LF, in place, and returns the new length.
fn unify_line_ends(chunk: &mut [u8]) -> usize {
    let Some(first) = memchr::memchr(b'\r', chunk) else {
        return chunk.len();
    };
    let (mut kept, mut previous) = (first, 0);
    for index in first..chunk.len() {
        let byte = chunk[index];
        chunk[kept] = if byte == b'\r' { b'\n' } else { byte };
        kept += usize::from(!(byte == b'\n' && previous == b'\r'));
        previous = byte;
    }
    kept
}

impl<R: Read> BufRead for Cleaned<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.unread.is_empty() {
            let length = match self.source.read(&mut self.buffer) {
                Ok(0) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                length => length?,
            };
            let chunk = &mut self.buffer[..length];
            let start = usize::from(self.after_cr && chunk.starts_with(b"\n"));
            self.after_cr = chunk.ends_with(b"\r");
            self.unread = start..unify_line_ends(chunk);
        }
        Ok(&self.buffer[self.unread.clone()])
    }

    fn consume(&mut self, length: usize) {
        self.unread.start += length;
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
            edge in prop::sample::select(vec![0, CHUNK / 2 - 8, CHUNK - 8]),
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
    fn a_bom_alone_is_an_empty_file() {
        for bom in [&b"\xEF\xBB\xBF"[..], b"\xFF\xFE", b"\xFE\xFF"] {
            assert_eq!(clean(bom).unwrap(), b"");
        }
    }

    #[test]
    fn bytes_that_are_not_utf8_pass_through() {
        for bytes in [&b"caf\xE9\n"[..], b"\xFF", b"4\0\n\0"] {
            assert_eq!(clean(bytes).unwrap(), bytes);
        }
        assert_eq!(clean(b"\xEF\xBB\xBFcaf\xE9\r\n").unwrap(), b"caf\xE9\n");
    }

    #[test]
    fn strict_decoding_points_at_the_first_bad_byte() {
        let error = decode_strict(b"a\n\xEF\xBF\xBDb\xE9".to_vec()).unwrap_err();
        assert_eq!(error, not_utf8().on_line(2, 3));
    }

    #[test]
    fn cuts_fall_between_characters() {
        assert_eq!(start_of("aéé".as_bytes(), 2), "a…");
        assert_eq!(end_of("ééa".as_bytes(), 2), "…a");
        assert_eq!(start_of(b"\xFFa", 2), "\\xFFa");
    }
}
