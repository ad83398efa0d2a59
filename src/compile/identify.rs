//! Which language a program is in. Discovery, packages and builds all ask here, so they agree.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use walkdir::WalkDir;

use super::stage::MAX_FILES;
use crate::model::{Language, Languages, Source};
use crate::store::walk::is_installation;

/// The row of the language table for a binary, or a script that starts with `#!`.
pub const EXECUTABLE: &str = "executable";
/// The row for a folder with its own `build` or `run` script.
pub const SCRIPTS: &str = "scripts";
/// A program may import from this folder, but never starts there.
pub const NODE_MODULES: &str = "node_modules";
/// ELF, Mach-O, and Mach-O for several architectures.
const BINARY_MAGIC: [&[u8]; 3] = [b"\x7FELF", b"\xCF\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE"];

/// The program's language, or else why it has none and how to fix that.
pub fn identify<'a>(source: &Source, languages: &'a Languages) -> Result<&'a Language, String> {
    let language = match &source.language {
        Some(name) => languages.named(name),
        None if source.path.is_dir() => of_folder(&source.path, languages),
        None => of_file(&source.path, languages),
    };
    language.ok_or_else(|| no_language(source))
}

/// The message for a program that has no language.
pub fn no_language(source: &Source) -> String {
    match (&source.language, source.path.extension()) {
        (Some(name), _) => format!("the language {name} is not set up: add it to judge.toml"),
        (None, Some(extension)) if !source.path.is_dir() => format!(
            "no language has the extension .{}: add one to judge.toml",
            extension.display()
        ),
        (None, _) => format!(
            "no language is known for {}: add one to judge.toml",
            source.file_name()
        ),
    }
}

/// The language whose manifest, such as `Cargo.toml`, is in `folder`.
pub fn language_of_manifest<'a>(folder: &Path, languages: &'a Languages) -> Option<&'a Language> {
    let has = |name: &str| folder.join(name).is_file();
    languages
        .iter()
        .find(|language| language.manifest.as_deref().is_some_and(has))
}

pub fn is_binary(path: &Path) -> bool {
    let start = first_bytes(path);
    BINARY_MAGIC.iter().any(|magic| start.starts_with(magic))
}

/// What follows `#!` on a script's first line.
pub fn shebang(path: &Path) -> Option<String> {
    let start = first_bytes(path);
    let start = String::from_utf8_lossy(start.strip_prefix(b"#!")?);
    Some(start.lines().next().unwrap_or_default().to_owned())
}

/// By its extension, or else by its content. The executable bit does not count: some file systems
/// set it on every file, and archives lose it.
fn of_file<'a>(path: &Path, languages: &'a Languages) -> Option<&'a Language> {
    let asks_for_python2 =
        || shebang(path).is_some_and(|line| line.contains("python2") || line.contains("pypy2"));
    if path.extension().is_some_and(|own| own == "py") && asks_for_python2() {
        return languages.named("python2");
    }
    languages.of_file(path).or_else(|| {
        let can_run = shebang(path).is_some() || is_binary(path);
        languages.named(EXECUTABLE).filter(|_| can_run)
    })
}

/// By its manifest or its `build` script, or else the language that most of its files are in.
fn of_folder<'a>(folder: &Path, languages: &'a Languages) -> Option<&'a Language> {
    let has_build_script = |_: &&Language| folder.join("build").is_file();
    language_of_manifest(folder, languages)
        .or_else(|| languages.named(SCRIPTS).filter(has_build_script))
        .or_else(|| commonest_language(folder, languages))
}

pub(super) fn commonest_language<'a>(
    folder: &Path,
    languages: &'a Languages,
) -> Option<&'a Language> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    let visible = walk.into_iter().filter_entry(|entry| {
        let is_foreign = || entry.file_name() == NODE_MODULES || is_installation(entry.path());
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        !(is_hidden || entry.file_type().is_dir() && is_foreign())
    });
    let entries = visible.flatten().take(2 * MAX_FILES);
    let files = entries.filter(|entry| !entry.file_type().is_dir());
    let mut counts = BTreeMap::<_, usize>::new();
    for language in files.filter_map(|file| languages.of_file(file.path())) {
        *counts.entry(&language.name).or_default() += 1;
    }
    languages.named(counts.into_iter().max_by_key(|(_, count)| *count)?.0)
}

/// Empty for a file that cannot be read, and for a pipe or a device, where reading could block.
fn first_bytes(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    }
    start
}
