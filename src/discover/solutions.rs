//! Finding the solutions in a folder.

use std::path::{Path, PathBuf};

use super::lookalikes::looks_like_a_solution;
use super::programs::{self, EntryKind};
use crate::model::{Diagnostics, Error, Expectation, Problem, Result, Solution, Source};
use crate::store::walk::{self, Entry};

/// Each verdict that a folder can declare, with the folder's name.
pub const VERDICT_FOLDERS: [(&str, &str); 6] = [
    ("AC", "accepted"),
    ("WA", "wrong_answer"),
    ("TLE", "time_limit_exceeded"),
    ("MLE", "memory_limit_exceeded"),
    ("RE", "run_time_error"),
    ("rejected", "rejected"),
];

pub fn is_verdict_folder(name: &str) -> bool {
    VERDICT_FOLDERS.iter().any(|(_, folder)| *folder == name)
}

/// Adds the solutions in `folder`: first those directly in it, then those in verdict folders.
pub fn read(
    folder: &Path,
    library: &[PathBuf],
    problem: &mut Problem,
    diagnostics: &mut Diagnostics,
) -> Result<()> {
    let mut verdict_folders = Vec::new();
    for entry in walk::children(folder)? {
        match Expectation::of_folder(&entry.name).filter(|_| entry.is_folder()) {
            Some(expectation) => verdict_folders.push((entry, expectation)),
            None if holds_brute_forces(&entry, problem)? => {
                verdict_folders.push((entry, Expectation::brute_force()))
            }
            None if library.contains(&entry.path) => {
                diagnostics.passed_over.push(entry.passed_over("a library"));
            }
            None => match refuse_misspelling(&entry) {
                Ok(()) => add(&entry, "", &Expectation::accepted(), problem, diagnostics),
                Err(error) => diagnostics.errors.push(error),
            },
        }
    }
    for (folder, expectation) in verdict_folders {
        for entry in walk::children(&folder.path)? {
            add(
                &entry,
                &format!("{}/", folder.name),
                &expectation,
                problem,
                diagnostics,
            );
        }
    }
    Ok(())
}

/// A folder of this name that is a package, or has a `main`, is one ordinary program.
fn holds_brute_forces(entry: &Entry, problem: &Problem) -> Result<bool> {
    if entry.name != "brute_force"
        || !entry.is_folder()
        || programs::has_manifest(&entry.path, &problem.languages)
    {
        return Ok(false);
    }
    let is_main = |file: &Entry| {
        file.name
            .to_lowercase()
            .trim_start_matches('_')
            .split(['.', '_'])
            .next()
            == Some("main")
    };
    Ok(!walk::children(&entry.path)?.iter().any(is_main))
}

/// The files in `src/bin` of a Cargo package that has several binaries, and none called `main`.
fn several_binaries(entry: &Entry) -> Vec<Entry> {
    let has = |name| entry.path.join(name).is_file();
    if !entry.is_folder() || !has("Cargo.toml") || has("src/bin/main.rs") {
        return Vec::new();
    }
    let mut files = walk::children(&entry.path.join("src/bin")).unwrap_or_default();
    files.retain(|file| file.name.ends_with(".rs"));
    if files.len() > 1 { files } else { Vec::new() }
}

/// A solution from outside the problem's own folders. It is expected to be accepted.
pub fn external(path: &Path, problem: &Problem) -> Result<Solution> {
    let entry = Entry::at(path)?;
    let kind = programs::classify(&entry, &problem.languages)?;
    solution(&entry, kind).map_err(|reason| programs::not_a_program(path, reason))
}

fn add(
    entry: &Entry,
    prefix: &str,
    expected: &Expectation,
    problem: &mut Problem,
    diagnostics: &mut Diagnostics,
) {
    if let binaries @ [_, ..] = &several_binaries(entry)[..] {
        let prefix = format!("{prefix}{}/", entry.name);
        return binaries
            .iter()
            .for_each(|binary| add(binary, &prefix, expected, problem, diagnostics));
    }
    match of_entry(entry, problem) {
        Ok(solution) => problem.solutions.push(Solution {
            name: format!("{prefix}{}", entry.name),
            expectation: expected.clone(),
            ..solution
        }),
        Err(reason) => {
            let file = entry.passed_over(reason);
            (diagnostics.passed_over).push(file.judgeable_if(looks_like_a_solution(entry)));
        }
    }
}

/// The error says why `entry` is no program. One that cannot be read fails when it is built, and
/// fails alone.
pub fn of_entry(entry: &Entry, problem: &Problem) -> Result<Solution, &'static str> {
    let kind = programs::classify(entry, &problem.languages);
    solution(
        entry,
        kind.unwrap_or_else(|_| EntryKind::Program(Source::at(&entry.path))),
    )
}

fn solution(entry: &Entry, kind: EntryKind) -> Result<Solution, &'static str> {
    let (source, skip) = match kind {
        EntryKind::Program(source) => (source, None),
        EntryKind::Unsupported(reason) => (Source::at(&entry.path), Some(reason)),
        EntryKind::NotAProgram(reason) => return Err(reason),
    };
    Ok(Solution {
        name: entry.name.clone(),
        target: walk::as_text(&entry.path),
        source,
        expectation: Expectation::accepted(),
        author: None,
        sets_time_limit: false,
        skip,
    })
}

/// Rejects a misspelt verdict folder such as `wrong-answer/`, which would otherwise be built as one
/// program and expected to pass.
fn refuse_misspelling(entry: &Entry) -> Result<()> {
    let name = entry.name.to_lowercase();
    let mut folders = VERDICT_FOLDERS.iter().map(|(_, folder)| folder);
    let intended = folders.find(|folder| strsim::levenshtein(&name, folder) <= folder.len() / 6);
    match intended.filter(|_| entry.is_folder()) {
        Some(intended) => Err(Error::at(
            &entry.path,
            "this is nearly the name of a verdict folder",
            format!("rename it to {intended}, or to a different name if it is one program"),
        )),
        None => Ok(()),
    }
}
