//! The messages between the judge and a launcher: a length, a body, and descriptors alongside.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Features, Interaction, Job, Outcome, Role};

/// The first message to a launcher.
#[derive(Serialize, Deserialize)]
pub struct Greeting {
    pub features: Features,
    pub role: Role,
    pub slot_folder: OsString,
    pub slots: usize,
    pub jobs: usize,
    /// To be removed if the judge dies.
    pub scratch: OsString,
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub task: Task,
    /// Wait until no other program runs, in any judge, and let none start.
    pub alone: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Task {
    /// Comes with standard input, standard output if it is captured, and the rules if any.
    Run {
        job: Job,
        captures_output: bool,
        /// Only for a program that can leave spares.
        kit: Option<Kit>,
    },
    /// Comes with the rules of each, if any. The interactor exits with `accept_exit_code` to let the solution finish.
    Converse {
        solution: Job,
        interactor: Job,
        accept_exit_code: i32,
    },
    Leave,
}

/// Tells open files apart, which their descriptors' numbers do not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Serial(u64);

impl Serial {
    pub fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Which files come with a run. A spare has those of the run that left it.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kit {
    pub input: Serial,
    pub output: Serial,
    pub rules: Serial,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Ran(Outcome),
    Conversed(Interaction),
    Failed(String),
}

/// Only Linux can mark descriptors close-on-exec as they arrive.
const RECEIVE: RecvFlags = cfg_select! {
    target_os = "linux" => RecvFlags::CMSG_CLOEXEC,
    _ => RecvFlags::empty(),
};
const USUAL_LENGTH: usize = 1024;
const CONTROL_SPACE: usize = rustix::cmsg_space!(ScmRights(3));

pub fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    fds: &[BorrowedFd],
) -> io::Result<()> {
    let mut bytes = Vec::with_capacity(USUAL_LENGTH);
    bytes.extend([0; 4]);
    let mut bytes = postcard::to_extend(message, bytes).map_err(io::Error::other)?;
    let length = u32::try_from(bytes.len() - 4).map_err(io::Error::other)?;
    bytes[..4].copy_from_slice(&length.to_ne_bytes());

    let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !fds.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(fds));
    }
    let body = [IoSlice::new(&bytes)];
    let sent = retry_on_intr(|| sendmsg(socket, &body, &mut control, SendFlags::empty()))?;
    socket.write_all(&bytes[sent..])
}

/// Whether a message or a hang-up came in time. Asleep in [`receive`], we would also be woken
/// whenever the other side reads our last message.
pub fn wait(socket: &UnixStream, patience: Option<Duration>) -> io::Result<bool> {
    let timeout = patience.and_then(|time| Timespec::try_from(time).ok());
    let mut fds = [PollFd::new(socket, PollFlags::IN)];
    Ok(retry_on_intr(|| poll(&mut fds, timeout.as_ref()))? > 0)
}

pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    // The two sides take turns, so all that can be read belongs to this message.
    let mut bytes = vec![0; USUAL_LENGTH];
    let received = retry_on_intr(|| {
        recvmsg(
            socket,
            &mut [IoSliceMut::new(&mut bytes)],
            &mut control,
            RECEIVE,
        )
    })?;
    let mut fds = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            fds.extend(rights);
        }
    }
    for fd in fds.iter().filter(|_| RECEIVE.is_empty()) {
        fcntl_setfd(fd, FdFlags::CLOEXEC)?;
    }
    let read = received.bytes.max(4);
    socket.read_exact(&mut bytes[received.bytes..read])?;
    let length = u32::from_ne_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]) as usize;
    bytes.resize(read.max(4 + length), 0);
    socket.read_exact(&mut bytes[read..])?;
    Ok((
        postcard::from_bytes(&bytes[4..]).map_err(io::Error::other)?,
        fds,
    ))
}
