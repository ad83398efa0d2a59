//! Telling programs from the other files that lie among them.

use std::path::Path;

use crate::compile::{self, identify, language_of_manifest};
use crate::model::{Error, Languages, Result, Source};
use crate::store::walk::{self, Entry};

/// Extensions of what is no program, by the reason that `judge list` gives.
const OTHER_FILES: [(&str, &str); 5] = [
    ("a header", "h hh hpp hxx h++ inc inl ipp tcc tpp pyi"),
    (
        "a note or a data file",
        "md markdown txt rst adoc org tex pdf doc docx rtf html css png jpg jpeg gif svg webp csv \
         tsv json toml yaml yml xml ini cfg conf lock mod sum iml ipynb cmake mk snap zip gz tar",
    ),
    (
        "a case; those belong in cases/",
        "in out ans ok expected input output",
    ),
    (
        "a compiler's product",
        "o obj a so dylib dll exe class jar pyc pyo d gch pch pdb rlib rmeta hi log",
    ),
    (LEFTOVER, "bak orig rej swp swo tmp old save new patch diff"),
];
const LEFTOVER: &str = "an editor's leftover";
const TOOL_FOLDERS: [&str; 4] = ["__pycache__", "__MACOSX", "node_modules", "target"];

pub enum Nature {
    Program(Source),
    /// It looks like a program that we cannot run, for this reason.
    Unknown(String),
    Other(&'static str),
}

pub fn nature_of(entry: &Entry, languages: &Languages) -> Result<Nature> {
    match entry.is_folder() {
        true => nature_of_folder(entry, languages),
        false => nature_of_file(entry, languages),
    }
}

pub fn is_binary(entry: &Entry) -> bool {
    compile::is_binary(&entry.path)
}

pub fn has_manifest(folder: &Path, languages: &Languages) -> bool {
    language_of_manifest(folder, languages).is_some()
}

fn nature_of_file(entry: &Entry, languages: &Languages) -> Result<Nature> {
    let name = entry.file_name();
    let extension = name.rsplit_once('.').map(|(_, end)| end.to_lowercase());
    if name.ends_with(['~', '#']) {
        return Ok(Nature::Other(LEFTOVER));
    }
    if languages.of_file(&entry.path).is_some() {
        entry.require_readable()?;
        return Ok(Nature::Program(Source::at(&entry.path)));
    }
    let shortened = entry.path.with_extension("");
    if extension.as_deref() == Some("txt") && languages.of_file(&shortened).is_some() {
        let reason = "its name ends in .txt: remove that to have it judged";
        return Ok(Nature::Unknown(reason.to_owned()));
    }
    let other = extension.as_deref().and_then(reason_to_pass_over);
    if let Some(reason) = other.filter(|_| !is_named_binary(entry, extension.as_deref())) {
        return Ok(Nature::Other(reason));
    }
    entry.require_readable()?;
    let source = Source::at(&entry.path);
    Ok(match (identify(&source, languages), extension) {
        (Ok(_), _) => Nature::Program(source),
        (Err(reason), Some(_)) => Nature::Unknown(format!("{reason}, or start the file with #!")),
        (Err(_), None) => Nature::Other("it has no extension, and does not start with #!"),
    })
}

/// People call their binaries `a.out` and `main.exe`.
fn is_named_binary(entry: &Entry, extension: Option<&str>) -> bool {
    matches!(extension, Some("out" | "exe")) && is_binary(entry)
}

fn reason_to_pass_over(extension: &str) -> Option<&'static str> {
    let has = |extensions: &str| extensions.split(' ').any(|known| known == extension);
    Some(OTHER_FILES.iter().find(|kind| has(kind.1))?.0)
}

fn nature_of_folder(folder: &Entry, languages: &Languages) -> Result<Nature> {
    let is_a_tools =
        |it: &Entry| TOOL_FOLDERS.contains(&it.file_name()) || it.file_name().ends_with(".dSYM");
    let program = Nature::Program(Source::at(&folder.path));
    if has_manifest(&folder.path, languages) {
        return Ok(program);
    }
    if is_a_tools(folder) {
        return Ok(Nature::Other("a compiler's folder"));
    }
    let mut nature = Nature::Other("a folder without sources");
    let inside = walk::sorted(walk::tree(&folder.path, |it| !is_a_tools(it))?);
    for file in inside.iter().filter(|entry| !entry.is_folder()) {
        match nature_of_file(file, languages)? {
            Nature::Program(_) => return Ok(program),
            unknown @ Nature::Unknown(_) => nature = unknown,
            Nature::Other(_) => {}
        }
    }
    Ok(nature)
}

/// The program at a path that the user gave.
pub fn named_by_user(path: &Path, languages: &Languages) -> Result<Source> {
    match nature_of(&Entry::at(path)?, languages)? {
        Nature::Program(source) => Ok(source),
        Nature::Unknown(reason) => Err(not_a_program(path, &reason)),
        Nature::Other(reason) => Err(not_a_program(path, reason)),
    }
}

pub fn not_a_program(path: &Path, reason: &str) -> Error {
    let fix = "name a source file, an executable, or a folder of sources";
    Error::at(path, format!("this cannot be run: {reason}"), fix)
}
