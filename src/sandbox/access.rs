//! Which files a program may touch.

use std::fs;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use super::wire::FileId;
use super::{Features, system};
use crate::model::{Error, Result};

/// The system's programs and libraries, and the files from which runtimes learn the machine's size.
const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr",
    "/nix/store",
    "/gnu/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/etc/alternatives",
    "/proc",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
];

/// Distributions keep parts of these runtimes in `/etc`, under names with a version in them.
const RUNTIME_SETTINGS: &[&str] = &[
    "java", "python", "pypy", "perl", "php", "clang", "mono", "fpc",
];

#[derive(Debug, Clone, Default)]
pub struct Access {
    /// Readable in addition to the system's own folders.
    pub readable: Vec<PathBuf>,
    /// Unreadable even inside a readable folder, as a workspace in `/usr/src` would be.
    pub hidden: Vec<PathBuf>,
    /// Readable even inside a hidden folder: the program's own build, for example.
    pub always_readable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
}

/// An [`Access`] compiled into a Landlock ruleset, which serves many runs.
#[derive(Debug)]
pub struct Rules {
    pub(super) ruleset: Option<OwnedFd>,
    pub(super) id: FileId,
}

impl Rules {
    pub fn new(features: Features, access: &Access) -> Result<Self> {
        let ruleset = features.landlock.then(|| Self::ruleset(features, access));
        Ok(Self {
            ruleset: ruleset.transpose()?,
            id: FileId::next(),
        })
    }

    fn ruleset(features: Features, access: &Access) -> Result<OwnedFd> {
        let real = |path: &PathBuf| path.canonicalize().ok();
        let hidden: Vec<_> = access.hidden.iter().filter_map(real).collect();
        let mut readable = access.always_readable.clone();
        for root in system_paths()
            .iter()
            .chain(&access.readable)
            .filter_map(real)
        {
            grant_except(root, &hidden, &mut readable);
        }
        let writable = [&access.writable[..], &["/dev/null".into()]].concat();
        system::ruleset(features, &readable, &writable).map_err(|error| {
            Error::new(
                format!("cannot set up Landlock: {error}"),
                "try `--sandbox off`",
            )
        })
    }
}

fn system_paths() -> &'static [PathBuf] {
    static PATHS: std::sync::OnceLock<Vec<PathBuf>> = std::sync::OnceLock::new();
    PATHS.get_or_init(|| {
        let settings = children(Path::new("/etc")).filter(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            RUNTIME_SETTINGS
                .iter()
                .any(|runtime| name.starts_with(runtime))
        });
        SYSTEM.iter().map(PathBuf::from).chain(settings).collect()
    })
}

/// Landlock can only grant, so a folder that holds a hidden path is granted child by child.
fn grant_except(path: PathBuf, hidden: &[PathBuf], granted: &mut Vec<PathBuf>) {
    if !hidden
        .iter()
        .any(|hidden_path| hidden_path.starts_with(&path))
    {
        granted.push(path);
    } else if !hidden.contains(&path) {
        for child in children(&path).filter(|child| !child.is_symlink()) {
            grant_except(child, hidden, granted);
        }
    }
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hidden_folder_is_cut_out_of_a_readable_one() {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path();
        for folder in ["lib", "src/app/cases", "src/other"] {
            fs::create_dir_all(root.join(folder)).unwrap();
        }
        std::os::unix::fs::symlink("src/app", root.join("shortcut")).unwrap();
        let mut granted = Vec::new();
        grant_except(root.to_owned(), &[root.join("src/app/cases")], &mut granted);
        granted.sort();
        assert_eq!(granted, [root.join("lib"), root.join("src/other")]);
    }
}
