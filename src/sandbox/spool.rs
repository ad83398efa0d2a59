//! An anonymous file that serves as a program's standard input or output.
//!
//! Unlike a pipe, it never blocks. Unlike the case's own file, it has no path that would show a
//! program where the cases are.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;

use super::wire::FileId;

#[derive(Debug)]
pub struct Spool {
    pub(super) file: File,
    pub(super) id: FileId,
}

impl Spool {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            file: super::system::anonymous_file()?,
            id: FileId::next(),
        })
    }

    pub fn clear(&self) -> io::Result<()> {
        self.file.set_len(0)?;
        (&self.file).rewind()
    }

    /// Replaces the content, ready to be read from the start.
    pub fn fill(&self, mut content: impl BufRead) -> io::Result<()> {
        // Overwriting is faster than truncating, since it keeps the file's pages. But the last
        // program may have set O_APPEND.
        rustix::fs::fcntl_setfl(&self.file, rustix::fs::OFlags::empty())?;
        (&self.file).rewind()?;
        self.file.set_len(copy(&mut content, &self.file)?)?;
        (&self.file).rewind()
    }

    pub fn reader(&self) -> io::Result<impl BufRead + '_> {
        let length = self.file.metadata()?.len();
        let reader = Positioned {
            file: &self.file,
            offset: 0,
        }
        .take(length);
        Ok(BufReader::with_capacity(
            length.clamp(1, 128 * 1024) as usize,
            reader,
        ))
    }

    pub fn to_vec(&self) -> io::Result<Vec<u8>> {
        self.start(u64::MAX)
    }

    /// At most the first `length` bytes of the content.
    pub fn start(&self, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.reader()?.take(length).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl AsFd for Spool {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.file.as_fd()
    }
}

/// Unlike `io::copy`, writes straight from the reader's buffer, however large.
pub(super) fn copy(content: &mut impl BufRead, mut file: &File) -> io::Result<u64> {
    let mut total = 0;
    while let chunk @ [_, ..] = content.fill_buf()? {
        file.write_all(chunk)?;
        let length = chunk.len();
        content.consume(length);
        total += length as u64;
    }
    Ok(total)
}

/// Reads without moving the file's offset, which is shared with the programs.
struct Positioned<'a> {
    file: &'a File,
    offset: u64,
}

impl Read for Positioned<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read_at(buffer, self.offset)?;
        self.offset += length as u64;
        Ok(length)
    }
}
