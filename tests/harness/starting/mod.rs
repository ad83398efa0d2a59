//! `judge new`, `judge add` and `judge listen`: from an empty folder to a verdict.

mod add;
mod listen;
mod new;

use crate::support::{ECHO, Workspace};
use predicates::str::contains;
use walkdir::WalkDir;

/// Every file in the workspace, by its path from there.
fn files(workspace: &Workspace) -> Vec<String> {
    let entries = WalkDir::new(workspace.root()).sort_by_file_name();
    let files = entries.into_iter().map(Result::unwrap);
    let files = files.filter(|entry| !entry.file_type().is_dir());
    Vec::from_iter(files.map(|file| file.relative_path().to_str().unwrap().to_owned()))
}
