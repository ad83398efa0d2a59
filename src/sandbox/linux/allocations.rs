//! Noticing an allocation that is larger than the machine.
//!
//! The kernel would refuse it, and a C program would then crash on a null pointer with no message.
//! So a seccomp filter passes the call to the launcher, which refuses it itself, and can then
//! report that crash as MLE.

use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};

use rustix::process::{Pid, getpgid};
use seccompiler::{SeccompAction, SeccompCmpArgLen, SeccompCmpOp};

use super::seccomp::{self, bits};

/// Installs the filter, and returns its listener. Returns `None` if the kernel has no seccomp
/// listeners, or if a container's runtime already holds the only one allowed.
pub fn listen() -> Option<OwnedFd> {
    let machine = rustix::system::sysinfo();
    let memory = (machine.totalram + machine.totalswap) * u64::from(machine.mem_unit);
    let huge = |position| (position, SeccompCmpArgLen::Qword, SeccompCmpOp::Gt, memory);
    let writable = bits(2, libc::PROT_WRITE, libc::PROT_WRITE);
    let patterns = vec![
        (
            libc::SYS_mmap,
            vec![huge(1), writable, bits(3, libc::MAP_NORESERVE, 0)],
        ),
        (libc::SYS_mremap, vec![huge(2)]),
    ];
    // seccompiler has no "notify" action, so compile with "log" and patch the result.
    let mut program = seccomp::compile(patterns, SeccompAction::Log, SeccompAction::Allow).ok()?;
    let returns = (libc::BPF_RET | libc::BPF_K) as u16;
    for instruction in &mut program {
        if (instruction.code, instruction.k) == (returns, libc::SECCOMP_RET_LOG) {
            instruction.k = libc::SECCOMP_RET_USER_NOTIF;
        }
    }
    let listener = seccomp::install(&program, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER).ok()?;
    // SAFETY: with this flag the call returns a new descriptor, which is ours alone.
    Some(unsafe { OwnedFd::from_raw_fd(listener as i32) })
}

/// Fails the pending allocation with ENOMEM, and returns the process group that asked for it.
pub fn refuse_allocation(listener: &OwnedFd) -> Option<Pid> {
    // SAFETY: it holds only integers, and the kernel wants it zeroed.
    let mut request: libc::seccomp_notif = unsafe { std::mem::zeroed() };
    // SAFETY: the pointer is to a live local of the type that this request writes.
    if unsafe {
        libc::ioctl(
            listener.as_raw_fd(),
            libc::SECCOMP_IOCTL_NOTIF_RECV,
            &mut request,
        )
    } < 0
    {
        return None;
    }
    let group = getpgid(Pid::from_raw(request.pid as i32)).ok();
    let response = libc::seccomp_notif_resp {
        id: request.id,
        val: 0,
        error: -libc::ENOMEM,
        flags: 0,
    };
    // SAFETY: the pointer is to a live local of the type that this request reads.
    unsafe {
        libc::ioctl(
            listener.as_raw_fd(),
            libc::SECCOMP_IOCTL_NOTIF_SEND,
            &response,
        )
    };
    group
}
