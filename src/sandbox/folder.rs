//! A program's working folder. Whatever a program left in it is not to be trusted.

use std::fs::{self, File, Permissions};
use std::io::{self, BufRead};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

const MAX_ENTRIES: usize = 20_000;
const MAX_DEPTH: usize = 64;

#[derive(Debug)]
pub struct WorkingFolder(PathBuf);

impl WorkingFolder {
    pub fn create(path: PathBuf) -> io::Result<Self> {
        fs::create_dir(&path)?;
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Empties the folder but keeps it, since Landlock's rules are tied to it.
    pub fn clear(&self) -> io::Result<()> {
        clear(&self.0)
    }

    pub fn put(&self, name: impl AsRef<Path>, mut content: impl BufRead) -> io::Result<()> {
        let path = self.0.join(name);
        if let Some(folder) = path.parent().filter(|folder| *folder != self.0) {
            fs::create_dir_all(folder)?;
        }
        let _ = fs::remove_file(&path);
        // It may be one of the program's own executables.
        let mut options = File::options();
        let file = options
            .write(true)
            .create_new(true)
            .mode(0o777)
            .open(path)?;
        super::spool::copy(&mut content, &file).map(drop)
    }

    /// Opens a regular file that the program wrote. A link could lead to the answer, and a pipe
    /// could block, so both are refused.
    pub fn open(&self, name: impl AsRef<Path>) -> Option<File> {
        let flags = libc::O_NOFOLLOW | libc::O_NONBLOCK;
        let file = File::options()
            .read(true)
            .custom_flags(flags)
            .open(self.0.join(name))
            .ok()?;
        file.metadata().ok()?.is_file().then_some(file)
    }
}

impl Drop for WorkingFolder {
    fn drop(&mut self) {
        let _ = self.clear();
    }
}

pub(super) fn remove(folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder).or_else(|_| clear(folder).and_then(|()| fs::remove_dir(folder)))
}

/// Empties `folder`, whatever the depth and the permissions of its contents. Nested folders are
/// moved up a level rather than entered, so that no path gets too long.
fn clear(folder: &Path) -> io::Result<()> {
    let unlock = |path: &Path| fs::set_permissions(path, Permissions::from_mode(0o700));
    let list = |path: &Path| fs::read_dir(path)?.collect::<io::Result<Vec<_>>>();
    loop {
        // An unconfined program can remove or lock the folder itself.
        let entries = list(folder).or_else(|_| {
            fs::create_dir_all(folder)?;
            unlock(folder)?;
            list(folder)
        })?;
        if entries.is_empty() {
            return Ok(());
        }
        for entry in entries {
            let path = entry.path();
            if !entry.file_type()?.is_dir() {
                fs::remove_file(path)?;
                continue;
            }
            let _ = unlock(&path);
            for inner in list(&path)? {
                if inner.file_type()?.is_dir() {
                    let _ = unlock(&inner.path());
                    let new_name = tempfile::tempdir_in(folder)?.keep();
                    fs::rename(inner.path(), new_name)?;
                } else {
                    fs::remove_file(inner.path())?;
                }
            }
            fs::remove_dir(path)?;
        }
    }
}

/// Whether `folder` holds more than `limit` bytes, too many entries, or a folder that we may not
/// list.
pub(super) fn is_overfull(folder: &Path, limit: u64) -> bool {
    let mut bytes = 0;
    WalkDir::new(folder)
        .min_depth(1)
        .into_iter()
        .enumerate()
        .any(|(count, entry)| match entry {
            Ok(entry) => {
                bytes += fs::symlink_metadata(entry.path()).map_or(0, |file| file.blocks() * 512);
                bytes > limit || count > MAX_ENTRIES || entry.depth() > MAX_DEPTH
            }
            Err(error) => error
                .io_error()
                .is_some_and(|error| error.kind() == io::ErrorKind::PermissionDenied),
        })
}
