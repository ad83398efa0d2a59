//! Which language a package's program is in, and whether we can run it at all.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::model::{Error, Expectation, Languages, Protocol, Result, Solution, Source, Tool};
use crate::store::walk::{self, Kind};

/// The row of the language table for a script or a binary.
const EXECUTABLE: &str = "executable";

/// The name of the program's language, or why it cannot be run.
pub fn language(source: &Source, languages: &Languages) -> Result<String, String> {
    let name = match &source.language {
        Some(name) => Some(name.clone()),
        None if source.path.is_dir() => of_folder(&source.path, languages),
        None => of_file(&source.path, languages),
    };
    let unknown = match (name, source.path.extension()) {
        (Some(name), _) if languages.named(&name).is_some() => return Ok(name),
        (Some(name), _) => format!("the language {name} is not set up"),
        (None, Some(extension)) if !source.path.is_dir() => {
            format!("no language is set up for .{} files", extension.display())
        }
        (None, _) => "no language is set up for it".to_owned(),
    };
    Err(format!("{unknown}; judge.toml can add one"))
}

pub fn solution(
    name: String,
    source: Source,
    expectation: Expectation,
    languages: &Languages,
) -> Solution {
    Solution {
        name,
        target: walk::as_text(&source.path),
        skip: language(&source, languages).err(),
        source,
        expectation,
        sets_time_limit: false,
    }
}

/// Fails for a program that nothing can be judged without, if it cannot be run.
pub fn essential(source: Source, languages: &Languages) -> Result<Source> {
    match language(&source, languages) {
        Ok(_) => Ok(source),
        Err(reason) => Err(Error::at(
            source.path,
            format!("the problem needs this program, but {reason}"),
            "see docs/languages.md",
        )),
    }
}

pub fn tool(source: Source, protocol: Protocol) -> Tool {
    Tool {
        source,
        protocol,
        arguments: Vec::new(),
    }
}

/// The first line of a file if it starts with `#!`.
pub fn shebang(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    let file = path.is_file().then(|| File::open(path).ok())??;
    file.take(256).read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(start.strip_prefix(b"#!")?);
    start.lines().next().map(str::to_owned)
}

fn of_file(path: &Path, languages: &Languages) -> Option<String> {
    if let Some(language) = languages.of_file(path) {
        return Some(language.name.clone());
    }
    // Other scripts would get RE, and not SKIP, where their interpreter is missing.
    let is_shell = path.extension().is_none_or(|it| it == "sh" || it == "bash");
    (is_shell && shebang(path).is_some()).then(|| EXECUTABLE.to_owned())
}

/// That of its manifest or its scripts, or else of most of its files.
fn of_folder(folder: &Path, languages: &Languages) -> Option<String> {
    let has = |name: &str| folder.join(name).is_file();
    if has("build") || has("run") {
        return Some(EXECUTABLE.to_owned());
    }
    let mut rows = languages.iter();
    if let Some(language) = rows.find(|it| it.manifest.as_deref().is_some_and(has)) {
        return Some(language.name.clone());
    }
    let mut counts = BTreeMap::<String, usize>::new();
    let entries = walk::tree(folder, |_| true).ok()?;
    let files = entries.iter().filter(|entry| entry.kind == Kind::File);
    for language in files.filter_map(|file| languages.of_file(&file.path)) {
        *counts.entry(language.name.clone()).or_default() += 1;
    }
    let commonest = counts.into_iter().max_by_key(|(_, count)| *count);
    commonest.map(|(name, _)| name)
}
