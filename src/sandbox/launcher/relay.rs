//! One direction of an interactive run: the launcher copies one program's output to the other's
//! input.
//!
//! Copying lets us keep a transcript and count bytes. Above all, a program sees the end of its
//! input only when we close it, and never gets SIGPIPE. So neither program can crash from the
//! other's exit before we have seen which ended first.

use std::io::{self, PipeReader, PipeWriter, Write};

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags};

pub struct Relay {
    /// The sending program's standard output.
    pub stdout: PipeWriter,
    /// The receiving program's standard input.
    pub stdin: PipeReader,
    source: PipeReader,
    sink: Option<PipeWriter>,
    pending: Vec<u8>,
    prefix: &'static [u8; 2],
    pub bytes: u64,
    /// Close the receiver's input, once all pending data has been delivered.
    pub closing: bool,
    /// The receiver has exited, so data is dropped.
    pub discarding: bool,
}

impl Relay {
    pub fn new(prefix: &'static [u8; 2]) -> io::Result<Self> {
        let ((source, stdout), (stdin, sink)) = (io::pipe()?, io::pipe()?);
        rustix::io::ioctl_fionbio(&source, true)?;
        rustix::io::ioctl_fionbio(&sink, true)?;
        Ok(Self {
            stdout,
            stdin,
            source,
            sink: Some(sink),
            pending: Vec::with_capacity(32 * 1024),
            prefix,
            bytes: 0,
            closing: false,
            discarding: false,
        })
    }

    pub fn interest(&self) -> PollFd<'_> {
        match &self.sink {
            Some(sink) if !self.pending.is_empty() => PollFd::new(sink, PollFlags::OUT),
            _ => PollFd::new(&self.source, PollFlags::IN),
        }
    }

    /// Copies what it can without blocking, and returns whether any data moved.
    pub fn pump(&mut self, transcript: &mut Transcript) -> bool {
        let mut moved = 0;
        if self.pending.is_empty() {
            moved = rustix::io::read(&self.source, spare_capacity(&mut self.pending)).unwrap_or(0);
            self.bytes += moved as u64;
            transcript.record(self.prefix, &self.pending);
        }
        match &mut self.sink {
            _ if self.discarding => self.pending.clear(),
            Some(sink) if !self.pending.is_empty() => {
                let written = sink.write(&self.pending).unwrap_or(0);
                self.pending.drain(..written);
                moved += written;
            }
            Some(_) if !self.closing => {}
            _ => {
                self.sink = None;
                self.pending.clear();
            }
        }
        moved > 0
    }
}

#[derive(Default)]
pub struct Transcript {
    pub text: Vec<u8>,
    /// The prefix of a line that has not ended yet.
    open_line: Option<&'static [u8; 2]>,
}

impl Transcript {
    const KEPT: usize = 2048;

    fn record(&mut self, prefix: &'static [u8; 2], bytes: &[u8]) {
        let recent = &bytes[bytes.len().saturating_sub(Self::KEPT)..];
        for line in recent.split_inclusive(|&byte| byte == b'\n') {
            if self.open_line != Some(prefix) {
                self.text.extend(self.open_line.map(|_| b'\n'));
                self.text.extend(prefix);
            }
            self.text.extend(line);
            self.open_line = (!line.ends_with(b"\n")).then_some(prefix);
        }
        if self.text.len() > 2 * Self::KEPT {
            self.text.drain(..self.text.len() - Self::KEPT);
        }
    }
}
