//! What the launcher does to a program's own files on its behalf, because Landlock cannot allow it
//! there and forbid it elsewhere.
//!
//! A program can change a path, or the files along it, at any moment. So each path is read once and
//! opened, and it is the open descriptor that is checked and then used.

use std::ffi::{CStr, CString, OsStr, c_int};
use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};

use super::check;

/// The thread that made a system call.
pub struct Caller<'a> {
    pub thread: u32,
    /// The real path of the folder that it may change.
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
    /// A linker needs this to make its output executable. `None` if the file is not the caller's.
    pub fn chmod(&self, file: PathArgument, mode: u64) -> Option<io::Result<()>> {
        let file = match self.open_own(&self.resolve(file)?)? {
            Ok(file) => file,
            Err(error) => return Some(Err(error)),
        };
        // A folder must stay open to its owner, who measures and empties it.
        let is_folder = file.metadata().ok()?.is_dir();
        let mode = mode & 0o777 | if is_folder { 0o700 } else { 0 };
        let path = CString::new(link_to(&file)).ok()?;
        let (call, base) = (libc::SYS_fchmodat, libc::AT_FDCWD);
        // SAFETY: the path outlives the call. The kernel ignores the last three arguments.
        let result = unsafe { libc::syscall(call, base, path.as_ptr(), mode, 0, 0, self.password) };
        Some(check(result).map(drop))
    }

    /// For Landlock's first version, which forbids every move from one folder to another. `None` if
    /// either folder is not the caller's.
    pub fn rename(
        &self,
        from: PathArgument,
        to: PathArgument,
        flags: u64,
    ) -> Option<io::Result<()>> {
        let place = |argument| {
            let path = self.resolve(argument)?;
            let name = CString::new(path.file_name()?.as_bytes()).ok()?;
            Some((self.open_own(path.parent()?)?.ok()?, name))
        };
        let (from, to) = (place(from)?, place(to)?);
        // SAFETY: both names outlive the call. The kernel ignores the last argument.
        let result = unsafe {
            libc::syscall(
                libc::SYS_renameat2,
                from.0.as_raw_fd(),
                from.1.as_ptr(),
                to.0.as_raw_fd(),
                to.1.as_ptr(),
                flags,
                self.password,
            )
        };
        Some(check(result).map(drop))
    }

    /// A new file in the caller's folder, in place of the one that it wants in `/tmp`.
    pub fn nameless_file(&self) -> Option<File> {
        let file = tempfile::NamedTempFile::new_in(self.folder?).ok()?;
        Some(file.into_file())
    }

    /// The path by which the launcher reaches what the caller named.
    fn resolve(&self, PathArgument { base, address }: PathArgument) -> Option<PathBuf> {
        let process = PathBuf::from(format!("/proc/{}", self.thread));
        let base = match base {
            libc::AT_FDCWD => process.join("cwd"),
            descriptor => process.join(format!("fd/{descriptor}")),
        };
        let Some(address) = address else {
            return Some(base);
        };
        let mut bytes = [0; libc::PATH_MAX as usize];
        let memory = File::open(process.join("mem")).ok()?;
        let length = memory.read_at(&mut bytes, address).ok()?;
        let path = CStr::from_bytes_until_nul(&bytes[..length]).ok()?;
        let path = Path::new(OsStr::from_bytes(path.to_bytes()));
        Some(match path.strip_prefix("/proc/self") {
            Ok(rest) => process.join(rest),
            Err(_) => base.join(path),
        })
    }

    /// `None` if the file lies outside the caller's folder.
    fn open_own(&self, path: &Path) -> Option<io::Result<File>> {
        let file = match rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
            Ok(file) => File::from(file),
            Err(errno) => return Some(Err(errno.into())),
        };
        let real_path = fs::read_link(link_to(&file)).ok()?;
        real_path.starts_with(self.folder?).then_some(Ok(file))
    }
}

fn link_to(file: &File) -> String {
    format!("/proc/self/fd/{}", file.as_raw_fd())
}
