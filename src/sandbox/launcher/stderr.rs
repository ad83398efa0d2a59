//! A program's standard error. We read it from a pipe and keep only the start and the end of the
//! text, so that no amount of it fills a disk or changes a verdict.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};

use rustix::fs::{OFlags, fcntl_setfl};

/// Compilers and sanitizers put what matters first; most runtimes put it last.
const KEPT_AT_EACH_END: usize = 16 * 1024;

pub struct Stderr {
    reader: PipeReader,
    /// Kept open, so that the pipe never reports a hang-up.
    pub writer: PipeWriter,
    /// In a live run, where all of the text goes too.
    pub copy: Option<File>,
    kept: Vec<u8>,
    cut: bool,
}

impl Stderr {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        Ok(Self {
            reader,
            writer,
            copy: None,
            kept: Vec::new(),
            cut: false,
        })
    }

    /// Prepares the pipe for a spare's run, since the previous run may have changed its flags.
    pub fn reset_flags(&self) -> io::Result<()> {
        Ok(fcntl_setfl(&self.writer, OFlags::empty())?)
    }

    /// Reads at most one pipe's capacity, so that a flood cannot delay the checks on limits.
    /// Returns whether it read that much, in which case more may be waiting.
    pub fn collect(&mut self) -> bool {
        const PIPE_CAPACITY: u64 = 64 * 1024;
        let known = self.kept.len();
        let filled = (&self.reader)
            .take(PIPE_CAPACITY)
            .read_to_end(&mut self.kept)
            .is_ok();
        if let Some(copy) = &mut self.copy {
            let _ = copy.write_all(&self.kept[known..]);
        }
        if self.kept.len() > 2 * KEPT_AT_EACH_END {
            self.kept
                .drain(KEPT_AT_EACH_END..self.kept.len() - KEPT_AT_EACH_END);
            self.cut = true;
        }
        filled
    }

    pub fn finish(&mut self) -> Vec<u8> {
        // A pipe can be enlarged to 1 MiB, and no further.
        let _ = (0..16).all(|_| self.collect());
        if std::mem::take(&mut self.cut) {
            self.kept
                .splice(KEPT_AT_EACH_END..KEPT_AT_EACH_END, "\n…\n".bytes());
        }
        std::mem::take(&mut self.kept)
    }
}

impl AsFd for Stderr {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }
}
