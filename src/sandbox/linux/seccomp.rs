//! The filter on system calls.
//!
//! Several small filters are stacked, and a call must pass them all. They answer with an `errno`
//! and never kill, since runtimes probe for features and cope with their absence. Only a call
//! through a foreign ABI, such as `int 0x80`, is fatal.

use std::collections::BTreeMap;
use std::io;

use libc::c_long;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch,
};

use super::{check, syscalls};
use crate::sandbox::Role;

/// An argument's position, width, and a test against a value.
pub type Test = (u8, SeccompCmpArgLen, SeccompCmpOp, u64);
/// A call, and tests that must all hold. A call listed twice matches if either entry does.
pub type Pattern = (c_long, Vec<Test>);

/// A test of an argument's low 32 bits. libc's constants differ in width and sign: an ioctl's number
/// is negative under musl.
pub fn int(position: u8, test: SeccompCmpOp, value: impl Into<i128>) -> Test {
    let low_bits = value.into() as u32;
    (position, SeccompCmpArgLen::Dword, test, low_bits.into())
}

pub fn lacks_password(position: u8, password: u64) -> Test {
    let width = SeccompCmpArgLen::Qword;
    (position, width, SeccompCmpOp::Ne, password)
}

pub fn bits(position: u8, mask: libc::c_int, value: libc::c_int) -> Test {
    int(position, SeccompCmpOp::MaskedEq(mask as u64), value)
}

pub fn is_available() -> bool {
    let action = libc::SECCOMP_RET_ERRNO;
    // SAFETY: the kernel reads one `u32`, from a live local.
    let known = unsafe {
        libc::syscall(
            libc::SYS_seccomp,
            libc::SECCOMP_GET_ACTION_AVAIL,
            0,
            &action,
        )
    };
    known == 0 && architecture().is_ok()
}

/// Restricts this process and all that it starts.
pub fn restrict(role: Role, password: u64, has_listener: bool) -> io::Result<()> {
    let always = |calls: &[c_long]| calls.iter().map(|&call| (call, vec![])).collect::<Vec<_>>();
    let mut forbidden = forbidden(password);
    // These do nothing and report success, since `touch`, `cp -p` and Mono fail otherwise.
    let mut ignored = always(&[syscalls::OWNER_AND_DATE, syscalls::PRIORITY].concat());
    match role {
        _ if has_listener => {}
        Role::Compiler => ignored.extend(always(syscalls::CHMOD)),
        Role::Program => forbidden.extend(always(syscalls::CHMOD)),
    }
    let known = [
        syscalls::HARMLESS,
        syscalls::HARMLESS_ON_THIS_ARCHITECTURE,
        syscalls::RENAME,
        syscalls::CHMOD,
        syscalls::OWNER_AND_DATE,
        syscalls::PRIORITY,
        syscalls::UNSUPPORTED,
    ];
    let mut known = always(&known.concat());
    known.extend(forbidden.iter().map(|(call, _)| (*call, vec![])));

    let errno = |errno: i32| SeccompAction::Errno(errno as u32);
    let unsupported = always(syscalls::UNSUPPORTED);
    let filters = [
        compile(ignored, errno(0), SeccompAction::Allow)?,
        compile(unsupported, errno(libc::EOPNOTSUPP), SeccompAction::Allow)?,
        compile(forbidden, errno(libc::EPERM), SeccompAction::Allow)?,
        compile(known, SeccompAction::Allow, errno(libc::ENOSYS))?,
    ];
    filters
        .iter()
        .try_for_each(|filter| install(filter, 0).map(drop))
}

/// Calls that are refused, always or with these arguments, and otherwise allowed.
fn forbidden(password: u64) -> Vec<Pattern> {
    use SeccompCmpOp::{Eq, Ne};
    // Not CLONE_PARENT, which spares use: such a child stays in the group, and is just an orphan.
    let escapes = [
        libc::CLONE_NEWUSER,
        libc::CLONE_NEWNS,
        libc::CLONE_NEWPID,
        libc::CLONE_NEWNET,
        libc::CLONE_NEWIPC,
        libc::CLONE_NEWUTS,
        libc::CLONE_NEWCGROUP,
    ];
    let plain_ioctls = [
        libc::TCGETS,
        libc::TCGETS2,
        libc::TIOCGWINSZ,
        libc::FIONREAD,
        libc::FIONBIO,
        libc::FIOCLEX,
        libc::FIONCLEX,
        // For the launcher, which is under this filter too. No program holds a listener.
        libc::SECCOMP_IOCTL_NOTIF_RECV,
        libc::SECCOMP_IOCTL_NOTIF_SEND,
        libc::SECCOMP_IOCTL_NOTIF_ADDFD,
    ];
    const F_SETOWN_EX: libc::c_int = 15;
    let signalling_fcntls = [libc::F_SETOWN, F_SETOWN_EX, libc::F_SETLEASE];

    let listener = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER as libc::c_int;

    let mut patterns = vec![
        (libc::SYS_socket, vec![]),
        // Unlike the connected kinds, a pair of datagram sockets can send to any address.
        (libc::SYS_socketpair, vec![bits(1, 1, 0)]),
        (libc::SYS_socketpair, vec![bits(1, 0xF, libc::SOCK_RAW)]),
        (libc::SYS_socketpair, vec![int(0, Ne, libc::AF_UNIX)]),
        // Nothing leaves the process group, so ending the group ends everything.
        (libc::SYS_setsid, vec![]),
        (libc::SYS_setpgid, vec![lacks_password(2, password)]),
        // With a listener of its own, a program could answer the calls that are the launcher's to.
        (libc::SYS_seccomp, vec![bits(1, listener, listener)]),
        (libc::SYS_pidfd_getfd, vec![lacks_password(5, password)]),
        (libc::SYS_get_robust_list, vec![int(0, Ne, 0)]),
        (libc::SYS_prlimit64, vec![int(0, Ne, 0)]),
        (
            libc::SYS_sched_setaffinity,
            vec![int(0, Ne, 0), lacks_password(3, password)],
        ),
        (
            libc::SYS_ioctl,
            plain_ioctls.map(|request| int(1, Ne, request)).to_vec(),
        ),
    ];
    patterns.extend(escapes.map(|flag| (libc::SYS_clone, vec![bits(0, flag, flag)])));
    patterns.extend(signalling_fcntls.map(|command| (libc::SYS_fcntl, vec![int(1, Eq, command)])));
    // Before Linux 6.2, Landlock lets a file be truncated by opening it without write access.
    for &(call, flags) in syscalls::OPENING {
        for mode in [libc::O_RDONLY, 3] {
            patterns.push((
                call,
                vec![bits(flags, 3 | libc::O_TRUNC, mode | libc::O_TRUNC)],
            ));
        }
    }
    patterns
}

/// The fallback where Landlock cannot scope signals: a program may signal only its first process
/// and its whole group.
pub struct SignalFilter {
    program: BpfProgram,
    /// The instructions that hold the pid, and those that hold its negative.
    pid_at: Vec<usize>,
    group_at: Vec<usize>,
}

impl SignalFilter {
    pub fn new() -> io::Result<Self> {
        const PID: u32 = 0x5EED_0001;
        const GROUP: u32 = 0x5EED_0002;
        let none_of = |ids: &[u32]| ids.iter().map(|&id| int(0, SeccompCmpOp::Ne, id)).collect();
        let patterns = vec![
            (libc::SYS_kill, none_of(&[0, PID, GROUP])),
            (libc::SYS_tkill, none_of(&[PID])),
            (libc::SYS_tgkill, none_of(&[PID])),
        ];
        let program = compile(
            patterns,
            SeccompAction::Errno(libc::EPERM as u32),
            SeccompAction::Allow,
        )?;
        let holding = |value| {
            (0..program.len())
                .filter(|&at| program[at].k == value)
                .collect()
        };
        Ok(Self {
            pid_at: holding(PID),
            group_at: holding(GROUP),
            program,
        })
    }

    /// Runs in the child, and so allocates nothing.
    pub fn install(&mut self) -> io::Result<()> {
        let pid = rustix::process::getpid().as_raw_pid();
        for (places, value) in [(&self.pid_at, pid), (&self.group_at, -pid)] {
            for &at in places {
                self.program[at].k = value as u32;
            }
        }
        install(&self.program, 0).map(drop)
    }
}

fn architecture() -> io::Result<TargetArch> {
    std::env::consts::ARCH.try_into().map_err(io::Error::other)
}

pub fn compile(
    patterns: Vec<Pattern>,
    matched: SeccompAction,
    other: SeccompAction,
) -> io::Result<BpfProgram> {
    let architecture = architecture()?;
    let build = || {
        let mut rules = BTreeMap::<i64, Vec<SeccompRule>>::new();
        for (call, tests) in patterns {
            let alternatives = rules.entry(call).or_default();
            if !tests.is_empty() {
                let conditions = tests.into_iter().map(|(position, width, test, value)| {
                    SeccompCondition::new(position, width, test, value)
                });
                alternatives.push(SeccompRule::new(conditions.collect::<Result<_, _>>()?)?);
            }
        }
        SeccompFilter::new(rules, other, matched, architecture)?.try_into()
    };
    build().map_err(|error: seccompiler::BackendError| io::Error::other(error))
}

pub fn install(program: &BpfProgram, flags: libc::c_ulong) -> io::Result<c_long> {
    let program = libc::sock_fprog {
        len: program.len() as u16,
        filter: program.as_ptr().cast_mut().cast(),
    };
    // Older kernels would otherwise turn on a Spectre mitigation that slows the program down.
    let flags = flags | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    // SAFETY: the kernel only reads `len` instructions, whose layout is its own.
    check(unsafe {
        libc::syscall(
            libc::SYS_seccomp,
            libc::SECCOMP_SET_MODE_FILTER,
            flags,
            &program,
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ioctl_is_the_same_whether_libc_makes_it_signed_or_not() {
        let tested = |(_, _, _, value): Test| value;
        let number = 0xC050_2100_u64;
        assert_eq!(tested(int(1, SeccompCmpOp::Ne, number)), number);
        assert_eq!(tested(int(1, SeccompCmpOp::Ne, number as i32)), number);
    }
}
