//! System calls that the launcher answers in the kernel's place, through a seccomp listener.
//!
//! The launcher is under the same filter, and would wait for itself for ever. So it makes these
//! calls only with the [password](super::Jail).

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::path::{Path, PathBuf};

use libc::{AT_FDCWD, c_int, c_long};
use rustix::process::Pid;
use seccompiler::{SeccompAction, SeccompCmpArgLen, SeccompCmpOp};

use super::own_files::{Caller, PathArgument};
use super::seccomp::{self, Pattern, bits, lacks_password};
use super::{check, group_of, syscalls};
use crate::sandbox::Role;
use crate::sandbox::wire::LauncherConfig;

/// The flags with which `tmpfile` opens `/tmp`, whatever `TMPDIR` says.
const TMPFILE: c_int = libc::O_TMPFILE | libc::O_EXCL;

pub struct Listener {
    fd: OwnedFd,
    password: u64,
    role: Role,
    scratch: PathBuf,
}

/// A call whose thread sleeps until it is answered.
pub struct PendingCall(libc::seccomp_notif);

enum Answer {
    Return(io::Result<()>),
    /// The call returns a descriptor of this file.
    Open(File),
    /// The kernel makes the call after all, under Landlock's rules.
    Proceed,
}

impl Listener {
    /// Returns `None` if the kernel has no seccomp listeners, or if a container's runtime already
    /// holds the only one allowed.
    pub(super) fn install(config: &LauncherConfig, password: u64) -> Option<Self> {
        let mut patterns = huge_allocations();
        let tmpfile = |&(call, flags): &(c_long, u8)| (call, vec![bits(flags, TMPFILE, TMPFILE)]);
        patterns.extend(syscalls::OPENING.iter().map(tmpfile));
        let mut calls = syscalls::CHMOD.to_vec();
        if config.features.landlock && !config.features.refer {
            calls.extend(syscalls::RENAME);
        }
        let by_a_program = |call| (call, vec![lacks_password(5, password)]);
        patterns.extend(calls.into_iter().map(by_a_program));

        // seccompiler has no "notify" action, so compile with "log" and patch the result.
        let mut program =
            seccomp::compile(patterns, SeccompAction::Log, SeccompAction::Allow).ok()?;
        let returns = (libc::BPF_RET | libc::BPF_K) as u16;
        for instruction in &mut program {
            if (instruction.code, instruction.k) == (returns, libc::SECCOMP_RET_LOG) {
                instruction.k = libc::SECCOMP_RET_USER_NOTIF;
            }
        }
        let fd = seccomp::install(&program, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER).ok()?;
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
    pub fn answer(&self, call: &PendingCall, folder: Option<&Path>) {
        let caller = Caller {
            thread: call.0.pid,
            password: self.password,
            // A compiler works in a folder of sources, and writes beside it.
            folder: folder.map(|folder| match self.role {
                Role::Program => folder,
                Role::Compiler => &self.scratch,
            }),
        };
        let (result, flags) = match self.decide(call, &caller) {
            Answer::Return(result) => (result.map(|()| 0), 0),
            Answer::Open(file) => (self.hand_over(call, &file), 0),
            Answer::Proceed => (Ok(0), libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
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
    }

    fn decide(&self, call: &PendingCall, caller: &Caller) -> Answer {
        let arguments = call.0.data.args;
        let in_current_folder = |position: usize| PathArgument {
            base: AT_FDCWD,
            address: Some(arguments[position]),
        };
        let after_descriptor = |position: usize| PathArgument {
            base: arguments[position] as c_int,
            ..in_current_folder(position + 1)
        };
        let chmod = |file, mode| match caller.chmod(file, mode) {
            Some(result) => Answer::Return(result),
            None if self.role == Role::Compiler => Answer::Return(Ok(())),
            None => Answer::Return(Err(io::Error::from_raw_os_error(libc::EPERM))),
        };
        let rename = |from, to, flags| {
            let renamed = caller.rename(from, to, flags);
            renamed.map_or(Answer::Proceed, Answer::Return)
        };
        match c_long::from(call.0.data.nr) {
            _ if call.is_allocation() => {
                Answer::Return(Err(io::Error::from_raw_os_error(libc::ENOMEM)))
            }
            number if syscalls::OPENING.iter().any(|&(call, _)| call == number) => {
                caller.nameless_file().map_or(Answer::Proceed, Answer::Open)
            }
            libc::SYS_fchmod => {
                let base = arguments[0] as c_int;
                let address = None;
                chmod(PathArgument { base, address }, arguments[1])
            }
            libc::SYS_fchmodat => chmod(after_descriptor(0), arguments[2]),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_chmod => chmod(in_current_folder(0), arguments[1]),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_rename => rename(in_current_folder(0), in_current_folder(1), 0),
            libc::SYS_renameat2 => rename(after_descriptor(0), after_descriptor(2), arguments[4]),
            syscalls::RENAMEAT => rename(after_descriptor(0), after_descriptor(2), 0),
            _ => Answer::Return(Err(io::Error::from_raw_os_error(libc::ENOSYS))),
        }
    }

    /// Gives the caller a descriptor of `file`, and returns its number.
    fn hand_over(&self, call: &PendingCall, file: &File) -> io::Result<i64> {
        let mut request = libc::seccomp_notif_addfd {
            id: call.0.id,
            flags: 0,
            srcfd: file.as_raw_fd() as u32,
            newfd: 0,
            newfd_flags: 0,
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

    /// Whether it asks for more memory than the machine has.
    pub fn is_allocation(&self) -> bool {
        [libc::SYS_mmap, libc::SYS_mremap].contains(&self.0.data.nr.into())
    }
}

/// The kernel would refuse these, and a C program would then crash on a null pointer with no
/// message. The launcher refuses them itself, and so can report that crash as MLE.
fn huge_allocations() -> Vec<Pattern> {
    let machine = rustix::system::sysinfo();
    let memory = (machine.totalram + machine.totalswap) * u64::from(machine.mem_unit);
    let huge = |position| (position, SeccompCmpArgLen::Qword, SeccompCmpOp::Gt, memory);
    let writable = bits(2, libc::PROT_WRITE, libc::PROT_WRITE);
    vec![
        (
            libc::SYS_mmap,
            vec![huge(1), writable, bits(3, libc::MAP_NORESERVE, 0)],
        ),
        (libc::SYS_mremap, vec![huge(2)]),
    ]
}
