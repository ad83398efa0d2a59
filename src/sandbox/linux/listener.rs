//! The seccomp listener, through which the launcher answers [some system calls](super::delegated)
//! in the kernel's place.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::path::{Path, PathBuf};

use libc::{c_int, c_long};
use rustix::io::Errno;
use rustix::process::Pid;
use seccompiler::SeccompAction;

use super::caller::Caller;
use super::delegated::{self, Answer};
use super::{check, group_of, seccomp};
use crate::sandbox::wire::LauncherConfig;
use crate::sandbox::{Refusal, Role};

pub struct Listener {
    fd: OwnedFd,
    password: u64,
    role: Role,
    scratch: PathBuf,
}

/// A call whose thread sleeps until it is answered.
pub struct PendingCall(libc::seccomp_notif);

impl Listener {
    /// Returns `None` if the kernel has no seccomp listeners, or if a container's runtime already
    /// holds the only one allowed.
    pub(super) fn install(config: &LauncherConfig, password: u64) -> Option<Self> {
        let patterns = delegated::patterns(config, password);
        // seccompiler has no "notify" action, so compile with "log" and patch the result.
        let mut program =
            seccomp::compile(patterns, SeccompAction::Log, SeccompAction::Allow).ok()?;
        let returns = (libc::BPF_RET | libc::BPF_K) as u16;
        for instruction in &mut program {
            if (instruction.code, instruction.k) == (returns, libc::SECCOMP_RET_LOG) {
                instruction.k = libc::SECCOMP_RET_USER_NOTIF;
            }
        }
        let mut flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
        // A signal then cannot restart a call that the launcher has made. Both came in Linux 5.19.
        if config.features.refer {
            flags |= libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
        }
        let fd = seccomp::install(&program, flags).ok()?;
        Some(Self {
            // SAFETY: with this flag the call returns a new descriptor, which is ours alone.
            fd: unsafe { OwnedFd::from_raw_fd(fd as i32) },
            password,
            role: config.role,
            scratch: config.scratch.clone().into(),
        })
    }

    /// To be called when the listener is readable. The caller may have died since.
    pub fn receive(&self) -> Option<PendingCall> {
        // SAFETY: it holds only integers, and the kernel wants it zeroed.
        let mut call: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: this request writes a `seccomp_notif`.
        unsafe { self.ioctl(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) }.ok()?;
        Some(PendingCall(call))
    }

    /// `folder` is the caller's working folder, if it belongs to a run.
    pub fn answer(&self, call: &PendingCall, folder: Option<&Path>) -> Option<Refusal> {
        let caller = Caller {
            thread: call.0.pid,
            password: self.password,
            // A compiler works in a folder of sources, and writes beside it.
            folder: folder.map(|folder| match self.role {
                Role::Program => folder,
                Role::Compiler => &self.scratch,
            }),
        };
        let (number, arguments) = (call.0.data.nr.into(), call.0.data.args);
        let proceed = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
        let (result, flags, refused) =
            match delegated::answer(&caller, self.role, number, arguments) {
                Answer::Return(result) => (result.map(|()| 0), 0, None),
                Answer::Open { file, flags } => (self.hand_over(call, &file, flags), 0, None),
                Answer::Proceed => (Ok(0), proceed, None),
                Answer::WriteOutside(path) => (Ok(0), proceed, Some(Refusal::File(path))),
                Answer::OutOfMemory => (Err(Errno::NOMEM.into()), 0, Some(Refusal::Memory)),
            };
        let errno = |error: &io::Error| -error.raw_os_error().unwrap_or(libc::EPERM);
        let mut response = libc::seccomp_notif_resp {
            id: call.0.id,
            error: result.as_ref().err().map_or(0, errno),
            val: result.unwrap_or(0),
            flags,
        };
        // SAFETY: this request reads a `seccomp_notif_resp`.
        let _ = unsafe { self.ioctl(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response) };
        refused
    }

    /// Gives the caller a descriptor of `file`, and returns its number.
    fn hand_over(&self, call: &PendingCall, file: &File, open_flags: c_int) -> io::Result<i64> {
        let mut request = libc::seccomp_notif_addfd {
            id: call.0.id,
            flags: 0,
            srcfd: file.as_raw_fd() as u32,
            newfd: 0,
            newfd_flags: (open_flags & libc::O_CLOEXEC) as u32,
        };
        // SAFETY: this request reads a `seccomp_notif_addfd`.
        unsafe { self.ioctl(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut request) }
    }

    /// # Safety
    ///
    /// `T` must be the type that `request` reads or writes.
    unsafe fn ioctl<T>(&self, request: libc::Ioctl, data: &mut T) -> io::Result<c_long> {
        // SAFETY: the pointer is live, and the caller vouches for its type.
        check(unsafe { libc::ioctl(self.fd.as_raw_fd(), request, &raw mut *data) }.into())
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.fd.as_fd()
    }
}

impl PendingCall {
    pub fn group(&self) -> Option<Pid> {
        group_of(Pid::from_raw(self.0.pid as i32)?)
    }
}
