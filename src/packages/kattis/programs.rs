//! The programs of a Kattis package: its validators, and the files included with submissions.

use std::path::{Path, PathBuf};

use super::{Package, children, python2};
use crate::languages::has_entry_point;
use crate::model::{
    Data, Diagnostics, Error, Languages, MIB, PassedOver, Problem, Protocol, Result, Source,
};
use crate::packages::program;
use crate::store::text;
use crate::store::walk::{self, Entry, Kind};

/// The format's language codes that differ from our names, each with our name.
const LANGUAGE_CODES: [(&str, &str); 6] = [
    ("python3", "python"),
    ("python3numpy", "python"),
    ("cppgmp", "cpp"),
    ("cgmp", "c"),
    ("bash", "executable"),
    ("bash", "scripts"),
];
/// An included file with one of these names is a driver, and becomes the entry point.
const ENTRY_POINTS: [&str; 4] = ["__main__.py", "main.py", "Main.java", "main.js"];
const NON_PROGRAM_EXTENSIONS: [&str; 7] = ["md", "txt", "yaml", "h", "hpp", "pyc", "disabled"];

/// The program at `path`. `code` is its language, if the package states one.
pub fn source(package: &Package, path: &Path, code: Option<&str>, languages: &Languages) -> Source {
    let mut source = Source {
        language: code.map(|code| language_name(code).to_owned()),
        substitutions: package.substitutions.clone(),
        ..Source::at(path)
    };
    source.entry = entry_point(&source, languages);
    let main_file = match &source.entry {
        Some(name) => path.join(name),
        None => path.to_owned(),
    };
    if code.is_none() && python2::is_python2(&main_file, package.metadata.is_legacy()) {
        source.language = Some("python2".to_owned());
    }
    source
}

fn language_name(code: &str) -> &str {
    let renamed = LANGUAGE_CODES.iter().find(|(known, _)| *known == code);
    renamed.map_or(code, |(_, name)| name)
}

/// The entry point of a program that is a folder: the file that the format names, or else, as in
/// Kattis's own tools, the first file that can be run.
fn entry_point(source: &Source, languages: &Languages) -> Option<String> {
    let language = languages.named(&program::language(source, languages).ok()?)?;
    let mut files = children(&source.path).ok()?;
    files.retain(|file| {
        languages
            .of_file(&file.path)
            .is_some_and(|own| own.name == language.name)
    });
    files.sort_by(|a, b| a.name.cmp(&b.name));
    let has_stem = |stem: &str| {
        let has = |file: &&Entry| {
            file.path
                .file_stem()
                .is_some_and(|own| own.eq_ignore_ascii_case(stem))
        };
        files.iter().find(has)
    };
    let can_start = |file: &&Entry| {
        language.dialect.is_none_or(|dialect| {
            text::read(&file.path, 16 * MIB).is_ok_and(|text| has_entry_point(dialect, &text))
        })
    };
    let named = has_stem("__main__").or_else(|| has_stem("main"));
    let file = named.or_else(|| files.iter().find(can_start))?;
    Some(file.name.clone())
}

/// Adds `include/LANGUAGE/`, or else `include/default/`, to a submission.
pub fn add_included(package: &Package, source: &mut Source, languages: &Languages) -> Result<()> {
    let Ok(language) = program::language(source, languages) else {
        return Ok(());
    };
    let codes = LANGUAGE_CODES
        .iter()
        .filter(|(_, name)| *name == language)
        .map(|(code, _)| *code);
    let names = codes.take(1).chain([&*language, "default"]);
    let mut folders = names.map(|name| package.root.join("include").join(name));
    let Some(folder) = folders.find(|folder| folder.is_dir()) else {
        return Ok(());
    };
    source.overlay = files_under(&folder)?;
    let is_driver = |name: &&&str| {
        let own = languages.of_file(Path::new(name));
        own.is_some_and(|own| own.name == language) && folder.join(name).is_file()
    };
    if let Some(driver) = ENTRY_POINTS.iter().find(is_driver) {
        source.entry = Some((*driver).to_owned());
    }
    Ok(())
}

/// Every file under `folder`, with its path relative to `folder`.
pub fn files_under(folder: &Path) -> Result<Vec<(PathBuf, Data)>> {
    let entries = walk::sorted(walk::tree(folder, |_| true)?);
    entries.iter().try_for_each(Entry::require_readable)?;
    let files = entries.into_iter().filter(|entry| entry.kind == Kind::File);
    Ok(files
        .map(|file| (file.name.into(), Data::File(file.path)))
        .collect())
}

/// The files and folders in `folder` that are meant as programs.
pub fn programs_in(folder: &Path, diagnostics: &mut Diagnostics) -> Result<Vec<Entry>> {
    let mut programs = Vec::new();
    for entry in children(folder)? {
        let extension = entry.path.extension().unwrap_or_default();
        if NON_PROGRAM_EXTENSIONS
            .iter()
            .any(|other| extension == *other)
            || entry.name.ends_with('~')
            || entry.name == "__pycache__"
        {
            diagnostics
                .passed_over
                .push(entry.passed_over("it is not a program"));
        } else {
            programs.push(entry);
        }
    }
    Ok(programs)
}

pub fn read_input_validators(
    package: &Package,
    problem: &mut Problem,
    diagnostics: &mut Diagnostics,
) -> Result<()> {
    for folder in ["input_validators", "input_format_validators"] {
        for entry in programs_in(&package.root.join(folder), diagnostics)? {
            entry.require_readable()?;
            let source = source(package, &entry.path, None, &problem.languages);
            let runnable = match entry
                .path
                .extension()
                .and_then(|extension| extension.to_str())
            {
                Some("ctd") => Err("Checktestdata is not supported".to_owned()),
                Some("viva") => Err("VIVA is not supported".to_owned()),
                _ => program::language(&source, &problem.languages),
            };
            if let Err(reason) = runnable {
                let warning = format!("{folder}/{} is not run: {reason}", entry.name);
                diagnostics.warnings.push(warning);
            } else {
                let validator = program::tool(source, Protocol::Kattis);
                problem.tools.validators.push(validator);
            }
        }
    }
    Ok(())
}

pub fn read_output_validators(
    package: &Package,
    problem: &mut Problem,
    diagnostics: &mut Diagnostics,
) -> Result<()> {
    let metadata = &package.metadata;
    let is_needed = ["custom", "interactive", "multi-pass"]
        .iter()
        .any(|kind| metadata.has_type(kind));
    let mut tools = Vec::new();
    for path in output_validators(package.root, diagnostics)? {
        if metadata.is_legacy() && !is_needed {
            let reason = "problem.yaml does not say `validation: custom`";
            diagnostics.passed_over.push(PassedOver::new(path, reason));
        } else {
            let source = source(package, &path, None, &problem.languages);
            let source = program::essential(source, &problem.languages)?;
            tools.push(program::tool(source, Protocol::Kattis));
        }
    }
    let fault = |cause, fix| Err(Error::at(&metadata.path, cause, fix));
    match (tools.len(), metadata.has_type("interactive")) {
        (0, _) if is_needed => {
            let fix = "add it as output_validator/, or under output_validators/";
            return fault("this kind of problem needs an output validator", fix);
        }
        (1, true) => problem.tools.interactor = tools.pop(),
        (_, true) => {
            return fault(
                "an interactive problem cannot have several output validators",
                "keep one",
            );
        }
        (_, false) => problem.tools.checkers = tools,
    }
    Ok(())
}

fn output_validators(root: &Path, diagnostics: &mut Diagnostics) -> Result<Vec<PathBuf>> {
    let single = root.join("output_validator");
    let programs = match children(&single)?.len() {
        0 => programs_in(&root.join("output_validators"), diagnostics)?,
        // A single entry is the program itself: a file or, in the 2023-07 drafts, a folder.
        1 => children(&single)?,
        _ => return Ok(vec![single]),
    };
    Ok(programs.into_iter().map(|entry| entry.path).collect())
}
