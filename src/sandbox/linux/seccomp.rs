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

pub fn int(position: u8, test: SeccompCmpOp, value: impl TryInto<u64>) -> Test {
    (
        position,
        SeccompCmpArgLen::Dword,
        test,
        value.try_into().unwrap_or_default(),
    )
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
pub fn restrict(role: Role, password: u64) -> io::Result<()> {
    let always = |calls: &[c_long]| calls.iter().map(|&call| (call, vec![])).collect::<Vec<_>>();
    // Compilers set the modes and dates of what they write, and fail if they cannot. For them these
    // calls do nothing and report success.
    let metadata_errno = if role == Role::Compiler {
        0
    } else {
        libc::EPERM
    };
    let forbidden = forbidden(password);
    let known = [
        syscalls::HARMLESS,
        syscalls::HARMLESS_ON_THIS_ARCHITECTURE,
        syscalls::METADATA,
        &[libc::SYS_fallocate],
    ];
    let mut known = always(&known.concat());
    known.extend(forbidden.iter().map(|(call, _)| (*call, vec![])));

    let errno = |errno: i32| SeccompAction::Errno(errno as u32);
    let filters = [
        compile(
            always(syscalls::METADATA),
            errno(metadata_errno),
            SeccompAction::Allow,
        )?,
        // `fallocate` could fill a disk between two samples. Linkers expect this error, and write
        // the file instead.
        compile(
            always(&[libc::SYS_fallocate]),
            errno(libc::EOPNOTSUPP),
            SeccompAction::Allow,
        )?,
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
    ];
    const F_SETOWN_EX: libc::c_int = 15;
    let signalling_fcntls = [libc::F_SETOWN, F_SETOWN_EX, libc::F_SETLEASE];

    let lacks_password = |position| (position, SeccompCmpArgLen::Qword, Ne, password);

    let mut patterns = vec![
        (libc::SYS_socket, vec![]),
        // Unlike the connected kinds, a pair of datagram sockets can send to any address.
        (libc::SYS_socketpair, vec![bits(1, 1, 0)]),
        (libc::SYS_socketpair, vec![bits(1, 0xF, libc::SOCK_RAW)]),
        (libc::SYS_socketpair, vec![int(0, Ne, libc::AF_UNIX)]),
        // Nothing leaves the process group, so ending the group ends everything.
        (libc::SYS_setsid, vec![]),
        (libc::SYS_setpgid, vec![lacks_password(2)]),
        (libc::SYS_get_robust_list, vec![int(0, Ne, 0)]),
        (libc::SYS_prlimit64, vec![int(0, Ne, 0)]),
        (
            libc::SYS_sched_setaffinity,
            vec![int(0, Ne, 0), lacks_password(3)],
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
