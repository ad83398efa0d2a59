//! The system calls that a program may make with any arguments.
//!
//! Whatever is missing here and in `seccomp.rs` does not exist for a program: io_uring, ptrace,
//! mounts and namespaces, memory that no process owns (memfd, System V), and all future calls.

use libc::*;

#[rustfmt::skip]
pub const HARMLESS: &[c_long] = &[
    // Descriptors that the program already has.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_preadv2, SYS_pwritev2, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2,
    SYS_fstat, SYS_fstatfs, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock, SYS_getdents64,
    SYS_splice, SYS_tee, SYS_vmsplice, SYS_copy_file_range, SYS_sendto, SYS_recvfrom, SYS_sendmsg,
    SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt, SYS_setsockopt, SYS_getpeername,
    // Paths, which Landlock governs.
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getcwd,
    SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_mknodat, SYS_unlinkat, SYS_linkat,
    SYS_symlinkat, SYS_umask, SYS_execve, SYS_execveat,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier, SYS_get_mempolicy, SYS_pkey_alloc, SYS_pkey_free, SYS_pkey_mprotect,
    // Threads and children.
    SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_prctl, SYS_personality, SYS_setrlimit, SYS_pidfd_open,
    // Signals, which Landlock or a second filter keeps inside the sandbox.
    SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn,
    SYS_rt_sigpending, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall,
    // Time and waiting.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_gettimeofday, SYS_nanosleep,
    SYS_times, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime,
    SYS_timer_getoverrun, SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime,
    SYS_timerfd_gettime, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
    SYS_epoll_pwait2, SYS_eventfd2, SYS_signalfd4,
    // Queries.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getrusage, SYS_getrlimit,
    SYS_getpriority, SYS_getcpu, SYS_getrandom, SYS_uname, SYS_sysinfo, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_min, SYS_sched_get_priority_max,
    // With no capability left, these can change nothing; `posix_spawn` calls them all the same.
    SYS_setresuid, SYS_setresgid, SYS_setuid, SYS_setgid,
    // These only ever take rights away.
    SYS_seccomp, SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
pub const HARMLESS_ON_THIS_ARCHITECTURE: &[c_long] = &[
    SYS_arch_prctl, SYS_fork, SYS_vfork, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink,
    SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_link, SYS_symlink, SYS_getdents,
    SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_pause, SYS_alarm, SYS_time, SYS_getpgrp,
    SYS_epoll_create, SYS_epoll_wait, SYS_eventfd, SYS_sendfile, SYS_fadvise64,
];

/// `sendfile` and `fadvise64` in the generic table, for which libc lacks some names.
#[cfg(not(target_arch = "x86_64"))]
pub const HARMLESS_ON_THIS_ARCHITECTURE: &[c_long] = &[71, 223];

/// Calls that open a file, each with the position of its flags.
pub const OPENING: &[(c_long, u8)] = &[
    (SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1),
];

#[cfg(target_arch = "x86_64")]
pub const RENAMEAT: c_long = SYS_renameat;
#[cfg(not(target_arch = "x86_64"))]
pub const RENAMEAT: c_long = 38;

#[rustfmt::skip]
pub const RENAME: &[c_long] = &[
    RENAMEAT, SYS_renameat2,
    #[cfg(target_arch = "x86_64")] SYS_rename,
];

/// Calls that change a file's mode, which Landlock does not govern.
#[rustfmt::skip]
pub const CHMOD: &[c_long] = &[
    SYS_fchmod, SYS_fchmodat,
    #[cfg(target_arch = "x86_64")] SYS_chmod,
];

/// Calls that change a file's owner or date, which Landlock does not govern either.
#[rustfmt::skip]
pub const OWNER_AND_DATE: &[c_long] = &[
    SYS_fchown, SYS_fchownat, SYS_utimensat,
    #[cfg(target_arch = "x86_64")] SYS_chown,
    #[cfg(target_arch = "x86_64")] SYS_utimes,
];

/// Calls that fail as on a file system without the feature, which their callers expect. `fallocate`
/// could fill a disk between two samples, and Landlock does not govern extended attributes.
#[rustfmt::skip]
pub const UNSUPPORTED: &[c_long] = &[
    SYS_fallocate, SYS_listxattr, SYS_llistxattr, SYS_flistxattr, SYS_getxattr, SYS_lgetxattr,
    SYS_fgetxattr, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr,
];

/// Calls that set a thread's priority, and could as well set that of the judge.
pub const PRIORITY: &[c_long] = &[SYS_sched_setscheduler, SYS_sched_setparam, SYS_setpriority];
