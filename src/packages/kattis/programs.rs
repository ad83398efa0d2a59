//! The programs of a Kattis package: its validators, and the files included with submissions.

use std::path::{Path, PathBuf};

use super::{Package, children, is_kept, is_valid_name, python2};
use crate::compile::identify;
use crate::languages::has_entry_point;
use crate::model::{
    Data, Diagnostics, Error, Language, Languages, PassedOver, Problem, Protocol, Result, Source,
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
const NON_PROGRAM_EXTENSIONS: [&str; 10] = [
    "md", "txt", "yaml", "h", "hpp", "pyc", "class", "o", "exe", "disabled",
];

/// The program at `path`. `code` is its language, if the package states one.
pub fn source(package: &Package, path: &Path, code: Option<&str>, languages: &Languages) -> Source {
    let mut source = Source {
        language: code.map(|code| language_name(code).to_owned()),
        substitutions: package.substitutions.clone(),
        ..Source::at(path)
    };
    if code.is_none() && python2::is_python2(&source, package.metadata.is_legacy(), languages) {
        source.language = Some("python2".to_owned());
    }
    source.entry = entry_point(&source, languages);
    build_as_kattis_does(&mut source, languages);
    source
}

/// A folder runs among its own files, and C++ is C++23 unless `judge.toml` has chosen otherwise.
pub fn build_as_kattis_does(source: &mut Source, languages: &Languages) {
    source.runs_among_own_files = source.path.is_dir();
    let has_our_standard =
        |language: &Language| language.flags.iter().any(|flag| flag == "-std=gnu++20");
    if identify(source, languages).is_ok_and(has_our_standard) {
        // Older compilers know C++23 only by this name.
        source.flags.push("-std=gnu++2b".to_owned());
    }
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
        let own = languages.of_file(&file.path).map(|own| own.name.as_str());
        own == Some(&language.name) || (own == Some("python") && language.name == "python2")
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
            text::read(&file.path, text::MAX_SOURCE_SIZE)
                .is_ok_and(|text| has_entry_point(dialect, &text))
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
    let mut entries = walk::sorted(walk::tree(folder, |_| true)?);
    entries.retain(|entry| entry.name.split('/').all(is_valid_name));
    entries.iter().try_for_each(Entry::require_readable)?;
    let files = entries.into_iter().filter(|entry| entry.kind == Kind::File);
    Ok(files
        .map(|file| (file.name.into(), Data::File(file.path)))
        .collect())
}

/// The files and folders in `folder` that are meant as programs.
pub fn programs_in(folder: &Path, diagnostics: &mut Diagnostics) -> Result<Vec<Entry>> {
    let mut programs = Vec::new();
    for entry in walk::children(folder)? {
        if !is_kept(&entry, diagnostics) {
            continue;
        }
        let extension = entry.path.extension().unwrap_or_default();
        if NON_PROGRAM_EXTENSIONS
            .iter()
            .any(|other| extension == *other)
            || entry.name == "__pycache__"
        {
            // `a.cpp.txt` is a source, as a download saves it.
            let hides_a_source = extension == "txt" && entry.name.matches('.').count() > 1;
            let file = entry.passed_over("it is not a program");
            diagnostics
                .passed_over
                .push(file.judgeable_if(hides_a_source));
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
                Some("viva") => Err("VIVA is not supported".to_owned()),
                _ => program::language(&source, &problem.languages),
            };
            if let Err(reason) = runnable {
                let warning = format!("{folder}/{} is not run: {reason}", entry.name);
                diagnostics.warnings.push(warning);
            } else {
                // Checktestdata accepts with the exit code 0.
                let protocol = if is_checktestdata(&source) {
                    Protocol::Testlib
                } else {
                    Protocol::Kattis
                };
                let validator = program::tool(source, protocol);
                problem.tools.validators.push(validator);
            }
        }
    }
    Ok(())
}

pub fn is_checktestdata(source: &Source) -> bool {
    source
        .path
        .extension()
        .is_some_and(|extension| extension == "ctd")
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
