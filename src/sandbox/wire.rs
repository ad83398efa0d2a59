//! The messages between the judge and a launcher. Each is a length and a body, and may carry file
//! descriptors.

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

use super::{Features, Interaction, Job, Outcome, Role, WarmStart};

/// The first message to a launcher.
#[derive(Serialize, Deserialize)]
pub struct LauncherConfig {
    pub features: Features,
    pub role: Role,
    pub slot_folder: OsString,
    pub slots: usize,
    pub jobs: usize,
    /// A folder for the launcher to remove if the judge dies.
    pub scratch: OsString,
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub task: Task,
    /// Run exclusively: wait until no other program runs, in any judge, and let none start.
    pub alone: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Task {
    /// Carries the descriptors of standard input, of standard output if it is captured, and of the
    /// Landlock ruleset if there is one.
    Run {
        job: Job,
        captures_output: bool,
        warm: Option<(WarmStart, StreamIds)>,
    },
    /// As `Run`, for a person to watch: the descriptor to which standard error is copied follows
    /// that of standard input. It may wait for that person, and so takes no job slot.
    RunLive {
        job: Job,
        captures_output: bool,
    },
    /// Carries the Landlock ruleset of each program, if any. The solution may outlive the
    /// interactor only if the interactor exits with `accept_exit_code`.
    Interact {
        solution: Job,
        interactor: Job,
        accept_exit_code: i32,
    },
    Exit,
}

/// Identifies an open file across messages. A descriptor's number cannot: it changes in transit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileId(u64);

impl FileId {
    pub fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The open files of a run. A spare inherits those of the run that left it, so it can only serve a
/// run with the same ones.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct StreamIds {
    pub input: FileId,
    pub output: FileId,
    pub rules: FileId,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Ran(Outcome),
    Interacted(Interaction),
    Failed(String),
}

/// Only Linux can mark descriptors close-on-exec as they arrive.
const RECEIVE: RecvFlags = cfg_select! {
    target_os = "linux" => RecvFlags::CMSG_CLOEXEC,
    _ => RecvFlags::empty(),
};
const USUAL_LENGTH: usize = 4096;
const CONTROL_SPACE: usize = rustix::cmsg_space!(ScmRights(4));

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

/// Waits for a message or a hang-up, and returns false on a timeout. Blocking in [`receive`]
/// instead would cost a needless wake-up whenever the other side reads our last message.
pub fn wait(socket: &UnixStream, timeout: Option<Duration>) -> io::Result<bool> {
    let timeout = timeout.and_then(|time| Timespec::try_from(time).ok());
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
