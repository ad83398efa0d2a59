//! Tells programs from the headers, notes and build outputs that share their folder.

use std::path::Path;

use crate::compile::{self, identify, language_of_manifest};
use crate::model::{Error, Languages, Result, Source};
use crate::store::walk::{self, Entry};

/// The kinds of file that are not programs: the reason that `judge list` gives, and the extensions.
const NON_PROGRAM_FILES: [(&str, &str); 5] = [
    ("a header", "h hh hpp hxx h++ inc inl ipp tcc tpp pyi"),
    (
        "a note or a data file",
        "md markdown txt rst adoc org tex pdf doc docx rtf html css png jpg jpeg gif svg webp csv \
         tsv json toml yaml yml xml ini cfg conf lock mod sum iml ipynb cmake mk snap zip gz tar",
    ),
    (MISPLACED_CASE, "in out ans ok expected input output"),
    (
        "a compiler's product",
        "o obj a so dylib dll exe class jar pyc pyo d gch pch pdb rlib rmeta hi log",
    ),
    (
        EDITOR_BACKUP,
        "bak orig rej swp swo tmp old save new patch diff",
    ),
];
pub const MISPLACED_CASE: &str = "a case; those belong in cases/";
const EDITOR_BACKUP: &str = "an editor's leftover";
const GENERATED_FOLDERS: [&str; 2] = ["node_modules", "target"];

pub enum EntryKind {
    Program(Source),
    /// Probably a program, but one that cannot be run, with the reason. A solution gets SKIP.
    Unsupported(String),
    /// A file or folder to pass over, with the reason.
    NotAProgram(&'static str),
}

pub fn classify(entry: &Entry, languages: &Languages) -> Result<EntryKind> {
    match entry.is_folder() {
        true => classify_folder(entry, languages),
        false => classify_file(entry, languages),
    }
}

pub fn is_binary(entry: &Entry) -> bool {
    compile::is_binary(&entry.path)
}

pub fn has_manifest(folder: &Path, languages: &Languages) -> bool {
    language_of_manifest(folder, languages).is_some()
}

fn classify_file(entry: &Entry, languages: &Languages) -> Result<EntryKind> {
    let name = entry.file_name();
    let extension = name.rsplit_once('.').map(|(_, end)| end.to_lowercase());
    if name.ends_with(['~', '#']) {
        return Ok(EntryKind::NotAProgram(EDITOR_BACKUP));
    }
    if languages.of_file(&entry.path).is_some() {
        entry.require_readable()?;
        return Ok(EntryKind::Program(Source::at(&entry.path)));
    }
    let without_extension = entry.path.with_extension("");
    if extension.as_deref() == Some("txt") && languages.of_file(&without_extension).is_some() {
        let reason = "its name ends in .txt: remove that to have it judged";
        return Ok(EntryKind::Unsupported(reason.to_owned()));
    }
    let reason = extension.as_deref().and_then(reason_to_pass_over);
    if let Some(reason) = reason.filter(|_| !is_named_binary(entry, extension.as_deref())) {
        return Ok(EntryKind::NotAProgram(reason));
    }
    entry.require_readable()?;
    let source = Source::at(&entry.path);
    Ok(match (identify(&source, languages), extension) {
        (Ok(_), _) => EntryKind::Program(source),
        (Err(reason), Some(_)) => {
            EntryKind::Unsupported(format!("{reason}, or start the file with #!"))
        }
        (Err(_), None) => EntryKind::NotAProgram("it has no extension, and does not start with #!"),
    })
}

/// `a.out` and `main.exe` may be programs, although their extensions are normally passed over.
fn is_named_binary(entry: &Entry, extension: Option<&str>) -> bool {
    matches!(extension, Some("out" | "exe")) && is_binary(entry)
}

pub fn reason_to_pass_over(extension: &str) -> Option<&'static str> {
    let has = |extensions: &str| extensions.split(' ').any(|known| known == extension);
    let (reason, _) = NON_PROGRAM_FILES
        .iter()
        .find(|(_, extensions)| has(extensions))?;
    Some(reason)
}

fn classify_folder(folder: &Entry, languages: &Languages) -> Result<EntryKind> {
    let is_generated = |entry: &Entry| {
        let name = entry.file_name();
        GENERATED_FOLDERS.contains(&name)
            || name.ends_with(".dSYM")
            || walk::is_installation(&entry.path)
    };
    let program = EntryKind::Program(Source::at(&folder.path));
    if has_manifest(&folder.path, languages) {
        return Ok(program);
    }
    if is_generated(folder) {
        return Ok(EntryKind::NotAProgram(
            "a folder that tools fill, by its name or its contents",
        ));
    }
    let mut kind = EntryKind::NotAProgram("a folder without sources");
    let contents = walk::sorted(walk::tree(&folder.path, |entry| !is_generated(entry))?);
    for file in contents.iter().filter(|entry| !entry.is_folder()) {
        match classify_file(file, languages)? {
            EntryKind::Program(_) => return Ok(program),
            unknown @ EntryKind::Unsupported(_) => kind = unknown,
            EntryKind::NotAProgram(_) => {}
        }
    }
    Ok(kind)
}

/// The program at a path that the user gave.
pub fn named_by_user(path: &Path, languages: &Languages) -> Result<Source> {
    match classify(&Entry::at(path)?, languages)? {
        EntryKind::Program(source) => Ok(source),
        EntryKind::Unsupported(reason) => Err(not_a_program(path, &reason)),
        EntryKind::NotAProgram(reason) => Err(not_a_program(path, reason)),
    }
}

pub fn not_a_program(path: &Path, reason: &str) -> Error {
    let fix = "name a source file, an executable, or a folder of sources";
    Error::at(path, format!("this cannot be run: {reason}"), fix)
}
