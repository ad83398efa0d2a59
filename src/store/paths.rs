//! Paths and `/`-separated names.

use std::path::{Component, Path, PathBuf};

use super::walk::as_text;

/// Joins `path` to the absolute `folder`, and removes `.` and `..`. Symbolic links are not
/// resolved, because a file's role depends on the folder in which the user put it.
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

/// Spells `path` as a command-line target for use in `folder`, so that it is not mistaken for a
/// flag.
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
