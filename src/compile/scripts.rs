//! Programs with their own `build` script, which may assume that its folder stays where it is.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use walkdir::WalkDir;

use super::identify::{SCRIPTS, commonest_language};
use super::{BuildRequest, Toolchain, Toolchains};
use crate::model::{Data, Language};

/// The toolchain of the sources beside the scripts, which may be installed outside the system's
/// folders. `None` for any other kind of program.
pub fn toolchain(
    request: BuildRequest,
    language: &Language,
    toolchains: &Toolchains,
) -> Option<Arc<Toolchain>> {
    let folder = (language.name == SCRIPTS).then_some(&request.source.path)?;
    toolchains
        .find(commonest_language(folder, request.languages)?)
        .ok()
}

/// The files beside `run` after the build, which it may expect in its working folder.
pub fn products(build: &Path) -> impl Iterator<Item = (PathBuf, Data)> {
    let entries = build.join("out").read_dir().into_iter().flatten().flatten();
    let files = entries.filter(|entry| entry.file_name() != "run" && entry.path().is_file());
    files.map(|file| (file.file_name().into(), Data::File(file.path())))
}

/// A place in `scratch` for a build whose path is no shorter than that of its `destination`.
pub fn build_root(scratch: &Path, destination: &Path) -> io::Result<PathBuf> {
    let mut root = scratch.to_owned();
    while root.as_os_str().len() < destination.as_os_str().len() {
        root.push("build");
    }
    fs::create_dir_all(&root).map(|()| root)
}

/// Replaces the path of the build by its destination in all that it made. Slashes pad the new path
/// to the old one's length, so that a binary stays whole.
pub fn relocate(root: &Path, destination: &Path) -> io::Result<()> {
    let old = root.as_os_str().as_encoded_bytes();
    let mut new = destination.as_os_str().as_encoded_bytes().to_vec();
    new.resize(old.len(), b'/');
    for entry in WalkDir::new(root.join("out")).follow_root_links(false) {
        let entry = entry.map_err(io::Error::other)?;
        if entry.file_type().is_file() {
            let mut content = fs::read(entry.path())?;
            let starts: Vec<_> = memchr::memmem::find_iter(&content, old).collect();
            for &start in &starts {
                content[start..start + old.len()].copy_from_slice(&new);
            }
            if !starts.is_empty() {
                // The file may be read-only, or have another name elsewhere.
                fs::remove_file(entry.path())?;
                fs::write(entry.path(), content)?;
            }
        }
    }
    Ok(())
}
