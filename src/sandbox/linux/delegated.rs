//! Which system calls go to the launcher, and how it answers each.
//!
//! The launcher is under the same filter, and would wait for itself for ever. So it makes these
//! calls only with the [password](super::Jail), and removes files only relative to an open folder.

use std::fs::File;
use std::io;

use libc::{AT_FDCWD, c_int, c_long};
use seccompiler::{SeccompCmpArgLen, SeccompCmpOp};

use super::caller::{Caller, PathArgument};
use super::seccomp::{Pattern, bits, int, lacks_password};
use super::{own_files, stand_ins, syscalls};
use crate::sandbox::Role;
use crate::sandbox::wire::LauncherConfig;
use crate::store::text;

/// The flags of `tmpfile`.
const TMPFILE: c_int = libc::O_TMPFILE | libc::O_EXCL;
/// The flags of `shm_open` and `sem_open`, for an object that exists.
const SHARED: c_int = libc::O_RDWR | libc::O_NOFOLLOW;
const MAX_QUOTED_PATH: usize = 200;

pub enum Answer {
    Return(io::Result<()>),
    /// The call returns a descriptor of this file.
    Open {
        file: File,
        flags: c_int,
    },
    /// The kernel makes the call after all, under Landlock's rules.
    Proceed,
    /// As `Proceed`, but Landlock will refuse this path in silence, and few solutions check `fopen`.
    WriteOutside(String),
    OutOfMemory,
}

pub fn patterns(config: &LauncherConfig, password: u64) -> Vec<Pattern> {
    let always = |calls: &'static [c_long]| calls.iter().map(|&call| (call, vec![]));
    let opening = |flags| {
        let calls = syscalls::OPENING.iter();
        calls.map(move |&(call, position)| (call, vec![bits(position, flags, flags)]))
    };
    let mut patterns: Vec<_> = always(syscalls::CHMOD).chain(opening(TMPFILE)).collect();
    if config.features.landlock && !config.features.refer {
        patterns.extend(always(syscalls::RENAME));
    }
    if config.features.landlock && config.role == Role::Program {
        let in_current_folder = || int(0, SeccompCmpOp::Eq, AT_FDCWD);
        let of_a_file = bits(2, libc::AT_REMOVEDIR, 0);
        patterns.extend(opening(libc::O_CREAT).chain(opening(SHARED)));
        patterns.push((libc::SYS_linkat, vec![in_current_folder()]));
        patterns.push((libc::SYS_unlinkat, vec![in_current_folder(), of_a_file]));
        #[cfg(target_arch = "x86_64")]
        patterns.extend(always(&[libc::SYS_link, libc::SYS_unlink]));
    }
    for (_, tests) in &mut patterns {
        tests.push(lacks_password(5, password));
    }
    patterns.extend(huge_allocations());
    patterns
}

/// The kernel would refuse these, and a C program would then crash on a null pointer with no
/// message. The launcher refuses them itself, and so can report that crash as MLE.
fn huge_allocations() -> [Pattern; 2] {
    let machine = rustix::system::sysinfo();
    let memory = (machine.totalram + machine.totalswap) * u64::from(machine.mem_unit);
    let huge = |position| (position, SeccompCmpArgLen::Qword, SeccompCmpOp::Gt, memory);
    let writable = bits(2, libc::PROT_WRITE, libc::PROT_WRITE);
    let reserving = bits(3, libc::MAP_NORESERVE, 0);
    [
        (libc::SYS_mmap, vec![huge(1), writable, reserving]),
        (libc::SYS_mremap, vec![huge(2)]),
    ]
}

pub fn answer(caller: &Caller, role: Role, call: c_long, arguments: [u64; 6]) -> Answer {
    let path = |position: usize| PathArgument {
        base: AT_FDCWD,
        address: Some(arguments[position]),
    };
    let path_at = |position: usize| PathArgument {
        base: arguments[position] as c_int,
        ..path(position + 1)
    };
    let fail = |errno| Answer::Return(Err(io::Error::from_raw_os_error(errno)));
    let chmod = |file, mode| match own_files::chmod(caller, file, mode) {
        Some(result) => Answer::Return(result),
        None if role == Role::Compiler => Answer::Return(Ok(())),
        None => fail(libc::EPERM),
    };
    let or_proceed = |result: Option<_>| result.map_or(Answer::Proceed, Answer::Return);
    let rename = |files, flags| or_proceed(own_files::rename(caller, files, flags));
    let link = |files| or_proceed(stand_ins::link_shared(caller, files));
    let unlink = |file| or_proceed(stand_ins::unlink_shared(caller, file));
    let open = |file, flags| open(caller, file, flags as c_int).unwrap_or(Answer::Proceed);
    match call {
        libc::SYS_mmap | libc::SYS_mremap => Answer::OutOfMemory,
        libc::SYS_openat => open(path_at(0), arguments[2]),
        libc::SYS_fchmod => chmod(
            PathArgument {
                address: None,
                ..path_at(0)
            },
            arguments[1],
        ),
        libc::SYS_fchmodat => chmod(path_at(0), arguments[2]),
        syscalls::RENAMEAT => rename([path_at(0), path_at(2)], 0),
        libc::SYS_renameat2 => rename([path_at(0), path_at(2)], arguments[4]),
        libc::SYS_linkat => link([path_at(0), path_at(2)]),
        libc::SYS_unlinkat => unlink(path_at(0)),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_open => open(path(0), arguments[1]),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_chmod => chmod(path(0), arguments[1]),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_rename => rename([path(0), path(1)], 0),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_link => link([path(0), path(1)]),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_unlink => unlink(path(0)),
        _ => fail(libc::ENOSYS),
    }
}

fn open(caller: &Caller, file: PathArgument, flags: c_int) -> Option<Answer> {
    let hand_over = |file| Answer::Open { file, flags };
    if flags & TMPFILE == TMPFILE {
        return stand_ins::nameless_file(caller).map(hand_over);
    }
    let path = caller.read_path(file)?;
    if let Some(opened) = stand_ins::open_shared(caller, &path, flags) {
        return Some(opened.map_or_else(|error| Answer::Return(Err(error)), hand_over));
    }
    if path.starts_with("/dev") || path.starts_with("/proc") {
        return stand_ins::standard_output(caller, &path).map(hand_over);
    }
    let is_outside = flags & libc::O_CREAT != 0
        && caller.folder.is_some()
        && caller.open_own(caller.resolve(file)?.parent()?).is_none();
    let quoted = || text::start_of(path.as_os_str().as_encoded_bytes(), MAX_QUOTED_PATH);
    is_outside.then(|| Answer::WriteOutside(quoted()))
}
