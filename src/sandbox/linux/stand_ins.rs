//! Stand-ins for files that libraries and solutions open by a fixed path, outside their folder.
//!
//! Each function returns `None` if it has no stand-in, and the call is then left to Landlock.

use std::ffi::{CStr, CString, c_int, c_long};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rustix::fs::{AtFlags, OFlags};
use rustix::process::{Pid, PidfdFlags, pidfd_open};

use super::caller::{Caller, PathArgument};

/// glibc's `tmpfile` opens `/tmp`, whatever `TMPDIR` says.
pub fn nameless_file(caller: &Caller) -> Option<File> {
    let (folder, name) = (own_folder(caller)?, c".tmpfile");
    let file = open_in(caller, &folder, name, libc::O_CREAT | libc::O_EXCL).ok()?;
    rustix::fs::unlinkat(&folder, name, AtFlags::empty()).ok()?;
    Some(file)
}

/// Standard output is a file, so opening it anew would erase what was printed, as a pipe would not.
/// The stand-in is a duplicate of the caller's descriptor.
pub fn standard_output(caller: &Caller, path: &Path) -> Option<File> {
    let names = ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
    names.iter().find(|name| path == Path::new(name))?;
    let status = fs::read_to_string(caller.in_proc("status")).ok()?;
    let process = status.lines().find_map(|line| line.strip_prefix("Tgid:"))?;
    let process = Pid::from_raw(process.trim().parse().ok()?)?;
    let process = pidfd_open(process, PidfdFlags::empty()).ok()?;
    let arguments = [process.as_raw_fd().into(), 1, 0, 0, 0];
    // SAFETY: the call takes only integers, and returns a new descriptor, which is ours alone.
    unsafe {
        let duplicate = caller.syscall(libc::SYS_pidfd_getfd, arguments).ok()?;
        Some(File::from_raw_fd(duplicate as c_int))
    }
}

/// Shared memory and named semaphores, on which Python's `multiprocessing` rests, are files in
/// `/dev/shm`. The real folder is the whole machine's, so each has a stand-in in the caller's own.
pub fn open_shared(caller: &Caller, path: &Path, flags: c_int) -> Option<io::Result<File>> {
    let (name, flags) = (
        shared_name(path)?,
        flags & (libc::O_CREAT | libc::O_EXCL | libc::O_TRUNC),
    );
    Some(open_in(caller, &own_folder(caller)?, &name, flags))
}

/// `sem_open` fills in a file under a temporary name, then links it to the real one.
pub fn link_shared(caller: &Caller, files: [PathArgument; 2]) -> Option<io::Result<()>> {
    let name = |file| shared_name(&caller.read_path(file)?);
    let (from, to, folder) = (name(files[0])?, name(files[1])?, own_folder(caller)?);
    Some(rustix::fs::linkat(&folder, from, &folder, to, AtFlags::empty()).map_err(Into::into))
}

pub fn unlink_shared(caller: &Caller, file: PathArgument) -> Option<io::Result<()>> {
    let name = shared_name(&caller.read_path(file)?)?;
    Some(rustix::fs::unlinkat(own_folder(caller)?, name, AtFlags::empty()).map_err(Into::into))
}

fn shared_name(path: &Path) -> Option<CString> {
    let name = path
        .file_name()
        .filter(|_| path.parent() == Some(Path::new("/dev/shm")))?;
    CString::new([b".shm.", name.as_bytes()].concat()).ok()
}

fn own_folder(caller: &Caller) -> Option<File> {
    File::open(caller.folder?).ok()
}

/// The caller may have put a link or a pipe under `name`, so this neither follows nor waits.
fn open_in(caller: &Caller, folder: &File, name: &CStr, flags: c_int) -> io::Result<File> {
    let flags = flags | libc::O_RDWR | libc::O_NOFOLLOW | libc::O_NONBLOCK | libc::O_CLOEXEC;
    let (folder, name) = (folder.as_raw_fd().into(), name.as_ptr() as c_long);
    // SAFETY: the name outlives the call, which returns a new descriptor that is ours alone.
    let file = unsafe {
        let opened = caller.syscall(libc::SYS_openat, [folder, name, flags.into(), 0o600, 0])?;
        File::from_raw_fd(opened as c_int)
    };
    rustix::fs::fcntl_setfl(&file, OFlags::empty())?;
    Ok(file)
}
