//! Paths and `/`-separated names.

use std::path::{Component, Path, PathBuf};

use super::walk::as_text;

/// `path` from the absolute `folder`, without `.` or `..`. Links keep their own names, since a
/// file's place says what it is.
pub fn resolve(folder: &Path, path: impl AsRef<Path>) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in folder.join(path).components() {
        if part == Component::ParentDir {
            if resolved.is_symlink() {
                resolved = resolved.canonicalize().unwrap_or(resolved);
            }
            resolved.pop();
        } else {
            resolved.push(part);
        }
    }
    resolved
}

/// How to type `path` as a target in `folder`, so that it is taken for no name and no flag.
pub fn as_target(folder: &Path, path: &Path) -> String {
    let inside = path.strip_prefix(folder).map(as_text);
    match inside {
        Ok(inside) if inside.is_empty() => ".".to_owned(),
        Ok(inside) if inside.starts_with('-') => format!("./{inside}"),
        Ok(inside) => inside,
        Err(_) => as_text(path),
    }
}

/// Whether anything has this name, a broken link included.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Whether `name` is `group`, or lies inside it.
pub fn is_within(name: &str, group: &str) -> bool {
    let rest = name.strip_prefix(group);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
