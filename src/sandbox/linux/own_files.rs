//! What the launcher does to a program's own files on its behalf, because Landlock cannot allow it
//! there and forbid it elsewhere. Each function returns `None` if the file is not the caller's.

use std::ffi::{CString, c_long};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;

use super::caller::{Caller, PathArgument, link_to};

/// A linker needs this to make its output executable.
pub fn chmod(caller: &Caller, file: PathArgument, mode: u64) -> Option<io::Result<()>> {
    let file = match caller.open_own(&caller.resolve(file)?)? {
        Ok(file) => file,
        Err(error) => return Some(Err(error)),
    };
    // A folder must stay open to its owner, who measures and empties it.
    let is_folder = file.metadata().ok()?.is_dir();
    let mode = mode as c_long & 0o777 | if is_folder { 0o700 } else { 0 };
    let path = CString::new(link_to(&file)).ok()?;
    let arguments = [libc::AT_FDCWD.into(), path.as_ptr() as c_long, mode, 0, 0];
    // SAFETY: the path outlives the call.
    Some(unsafe { caller.syscall(libc::SYS_fchmodat, arguments) }.map(drop))
}

/// For Landlock's first version, which forbids every move from one folder to another.
pub fn rename(caller: &Caller, files: [PathArgument; 2], flags: u64) -> Option<io::Result<()>> {
    let place = |file| {
        let path = caller.resolve(file)?;
        let name = CString::new(path.file_name()?.as_bytes()).ok()?;
        Some((caller.open_own(path.parent()?)?.ok()?, name))
    };
    let (from, to) = (place(files[0])?, place(files[1])?);
    let arguments = [
        from.0.as_raw_fd().into(),
        from.1.as_ptr() as c_long,
        to.0.as_raw_fd().into(),
        to.1.as_ptr() as c_long,
        flags as c_long,
    ];
    // SAFETY: both names outlive the call.
    Some(unsafe { caller.syscall(libc::SYS_renameat2, arguments) }.map(drop))
}
