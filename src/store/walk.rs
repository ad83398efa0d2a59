//! Listing users' folders, with limits on depth and size. Links are followed, and names that start
//! with a dot are left out.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::order;
use crate::model::{Error, PassedOver, Result};
use crate::store::text;

const MAX_DEPTH: usize = 64;
const MAX_ENTRIES: usize = 1_000_000;

#[derive(Debug, Clone)]
pub struct Entry {
    pub path: PathBuf,
    /// The path from the root of the walk. Bytes that are not UTF-8 are written `\xFF`.
    pub name: String,
    pub kind: Kind,
    pub is_link: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    BrokenLink,
    /// A pipe, a socket or a device: reading it could block for ever.
    Special,
}

impl Entry {
    /// What is at `path`, as a walk of its folder would list it.
    pub fn at(path: &Path) -> Result<Self> {
        let kind = match path.metadata() {
            Ok(found) if found.is_file() => Kind::File,
            Ok(found) if found.is_dir() => Kind::Folder,
            Ok(_) => Kind::Special,
            Err(_) if path.is_symlink() => Kind::BrokenLink,
            Err(error) => return Err(Error::io(path, &error)),
        };
        Ok(Self {
            path: path.to_owned(),
            name: name_of(path),
            kind,
            is_link: path.is_symlink(),
        })
    }

    pub fn is_folder(&self) -> bool {
        self.kind == Kind::Folder
    }

    pub fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// Fails unless the entry is a regular file or a folder.
    pub fn require_readable(&self) -> Result<()> {
        let (cause, fix) = match self.kind {
            Kind::File | Kind::Folder => return Ok(()),
            Kind::BrokenLink => ("this link leads nowhere", "fix the link, or remove it"),
            Kind::Special => ("this is not a regular file", "put a file in its place"),
        };
        Err(Error::at(&self.path, cause, fix))
    }

    pub fn passed_over(&self, reason: impl Into<String>) -> PassedOver {
        PassedOver::new(&self.path, reason)
    }
}

/// What is directly in `folder`, in natural order. A missing folder is empty.
pub fn children(folder: &Path) -> Result<Vec<Entry>> {
    Ok(sorted(walk(folder, 1, |_| true)?))
}

/// Everything under `folder`, in no order. A folder that `enter` refuses is listed without its
/// contents. A missing folder is empty.
pub fn tree(folder: &Path, enter: impl FnMut(&Entry) -> bool) -> Result<Vec<Entry>> {
    walk(folder, MAX_DEPTH + 1, enter)
}

/// Whether `folder` holds installed packages or a tool's output, and so none of a program's own
/// code: a virtual environment of any name, for one.
pub fn is_installation(folder: &Path) -> bool {
    const NAMES: [&str; 3] = ["__pycache__", "__MACOSX", "site-packages"];
    const MARKERS: [&str; 3] = ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"];
    NAMES.iter().any(|name| folder.ends_with(name))
        || MARKERS.iter().any(|name| folder.join(name).exists())
}

pub fn sorted(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.sort_unstable_by(|a, b| order::natural(&a.name, &b.name));
    entries
}

pub fn as_text(name: impl AsRef<OsStr>) -> String {
    text::lossless(name.as_ref().as_encoded_bytes())
}

/// The last part of a path, as text.
pub fn name_of(path: &Path) -> String {
    as_text(path.file_name().unwrap_or(path.as_os_str()))
}

fn walk(root: &Path, depth: usize, mut enter: impl FnMut(&Entry) -> bool) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let walk = WalkDir::new(root).follow_links(true).max_depth(depth);
    let mut walk = walk.into_iter();
    while let Some(step) = walk.next() {
        let found = match step {
            Ok(found) if found.depth() == 0 => continue,
            Ok(found) => found,
            Err(error) => {
                entries.extend(broken_link(root, &error, depth)?);
                continue;
            }
        };
        if found.depth() > MAX_DEPTH {
            let cause = format!("folders are nested more than {MAX_DEPTH} deep");
            return Err(Error::at(root, cause, "flatten them, or move them away"));
        }
        let entry = entry_of(found);
        let is_hidden = entry.file_name().starts_with('.');
        if entry.is_folder() && depth > 1 && (is_hidden || !enter(&entry)) {
            walk.skip_current_dir();
        }
        if !is_hidden {
            entries.push(entry);
        }
        if entries.len() > MAX_ENTRIES {
            let cause = format!("this folder holds more than {MAX_ENTRIES} files and folders");
            return Err(Error::at(root, cause, "split it, or move the rest away"));
        }
    }
    Ok(entries)
}

fn entry_of(found: walkdir::DirEntry) -> Entry {
    let kind = match found.file_type() {
        kind if kind.is_file() => Kind::File,
        kind if kind.is_dir() => Kind::Folder,
        _ => Kind::Special,
    };
    Entry {
        name: as_text(found.relative_path()),
        kind,
        is_link: found.path_is_symlink(),
        path: found.into_path(),
    }
}

/// A broken link is a fault only where something needs it, so it is listed like a file.
fn broken_link(root: &Path, error: &walkdir::Error, depth: usize) -> Result<Option<Entry>> {
    let path = error.path().unwrap_or(root);
    if error.depth() > 0 && name_of(path).starts_with('.') {
        return Ok(None);
    }
    let is_loop = |cause: &std::io::Error| cause.raw_os_error() == Some(libc::ELOOP);
    let is_child = depth == 1 && error.depth() == 1;
    match error.io_error() {
        Some(cause) if cause.kind() == ErrorKind::NotFound || (is_child && is_loop(cause)) => {
            Ok((error.depth() > 0).then(|| Entry {
                path: path.to_owned(),
                name: as_text(path.strip_prefix(root).unwrap_or(path)),
                kind: Kind::BrokenLink,
                is_link: true,
            }))
        }
        Some(cause) if !is_loop(cause) => Err(Error::io(path, cause)),
        _ => Err(Error::at(
            path,
            "this symbolic link makes a loop",
            "remove the link, or point it somewhere else",
        )),
    }
}
