//! The thread that made a system call, and the files that its arguments name.
//!
//! A program can change a path, or the files along it, at any moment. So each path is read once and
//! opened, and it is the open descriptor that is checked and then used.

use std::ffi::{CStr, OsStr, c_int, c_long};
use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};

use super::check;

pub struct Caller<'a> {
    pub thread: u32,
    /// The real path of the folder that it may change, if it belongs to a run.
    pub folder: Option<&'a Path>,
    pub password: u64,
}

/// A file as a system call names it.
#[derive(Clone, Copy)]
pub struct PathArgument {
    /// The caller's descriptor from which a relative path starts, or `AT_FDCWD`.
    pub base: c_int,
    /// Where the path is in the caller's memory. Without one, the file is `base` itself.
    pub address: Option<u64>,
}

impl Caller<'_> {
    pub fn in_proc(&self, name: impl AsRef<Path>) -> PathBuf {
        Path::new(&format!("/proc/{}", self.thread)).join(name)
    }

    /// The path as the caller wrote it.
    pub fn read_path(&self, file: PathArgument) -> Option<PathBuf> {
        let mut bytes = [0; libc::PATH_MAX as usize];
        let memory = File::open(self.in_proc("mem")).ok()?;
        let length = memory.read_at(&mut bytes, file.address?).ok()?;
        let path = CStr::from_bytes_until_nul(&bytes[..length]).ok()?;
        Some(OsStr::from_bytes(path.to_bytes()).into())
    }

    /// The path by which the launcher reaches what the caller named.
    pub fn resolve(&self, file: PathArgument) -> Option<PathBuf> {
        let base = match file.base {
            libc::AT_FDCWD => self.in_proc("cwd"),
            descriptor => self.in_proc(format!("fd/{descriptor}")),
        };
        if file.address.is_none() {
            return Some(base);
        }
        let path = self.read_path(file)?;
        Some(match path.strip_prefix("/proc/self") {
            Ok(rest) => self.in_proc(rest),
            Err(_) => base.join(path),
        })
    }

    /// `None` if the file lies outside the caller's folder.
    pub fn open_own(&self, path: &Path) -> Option<io::Result<File>> {
        let file = match rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
            Ok(file) => File::from(file),
            Err(errno) => return Some(Err(errno.into())),
        };
        let real_path = fs::read_link(link_to(&file)).ok()?;
        real_path.starts_with(self.folder?).then_some(Ok(file))
    }

    /// Makes a system call with the password as its sixth argument, which the kernel ignores.
    ///
    /// # Safety
    ///
    /// Any address among `arguments` must be valid for the call.
    pub unsafe fn syscall(&self, call: c_long, arguments: [c_long; 5]) -> io::Result<c_long> {
        let [a, b, c, d, e] = arguments;
        // SAFETY: the caller vouches for the arguments.
        check(unsafe { libc::syscall(call, a, b, c, d, e, self.password) })
    }
}

pub fn link_to(file: &File) -> String {
    format!("/proc/self/fd/{}", file.as_raw_fd())
}
