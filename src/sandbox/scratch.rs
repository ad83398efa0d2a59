//! The judge's folders in the system's temporary folder, which must not outlast a killed judge.
//!
//! A judge holds a lock on each of its folders, and the kernel drops that lock however the judge
//! ends. So a folder that can be locked is abandoned.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use super::folder;

const PREFIX: &str = "judge-";
/// Tells our folders from a user's own `judge-master`, and from those of versions that took no lock.
const SUFFIX: &str = ".locked-scratch";

/// Removed when dropped.
#[derive(Debug)]
pub struct Scratch {
    path: PathBuf,
    _lock: File,
}

impl Scratch {
    /// Its path is a real one, as compilers and the kernel report it.
    pub fn new() -> io::Result<Self> {
        let parent = parent()?;
        loop {
            let path = (tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX))
                .permissions(Permissions::from_mode(0o700))
                .tempdir_in(&parent)?
                .keep();
            // Until it is locked, another judge may take it for abandoned and remove it.
            let lock = File::open(&path).inspect(|folder| _ = folder.lock());
            if path.exists() {
                return Ok(Self { path, _lock: lock? });
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn remove_abandoned() {
        let entries = parent().and_then(fs::read_dir).into_iter().flatten();
        for entry in entries.flatten().filter(is_ours) {
            if let Ok(lock) = File::open(entry.path())
                && lock.try_lock().is_ok()
            {
                let _ = folder::remove(&entry.path());
            }
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = folder::remove(&self.path);
    }
}

fn parent() -> io::Result<PathBuf> {
    let folder = std::env::temp_dir().canonicalize()?;
    // Compilers put their folders in search paths, where a colon is the separator.
    match folder.as_os_str().as_bytes().contains(&b':') {
        true => fs::canonicalize("/tmp"),
        false => Ok(folder),
    }
}

fn is_ours(entry: &fs::DirEntry) -> bool {
    let (name, user) = (entry.file_name(), rustix::process::geteuid().as_raw());
    name.as_bytes().starts_with(PREFIX.as_bytes())
        && name.as_bytes().ends_with(SUFFIX.as_bytes())
        && (entry.metadata()).is_ok_and(|file| file.is_dir() && file.uid() == user)
}
