//! Finding the solutions in a folder.

use std::path::{Path, PathBuf};

use super::programs::{self, Nature};
use crate::model::{Diagnostics, Error, Expectation, Problem, Result, Solution, Source};
use crate::store::walk::{self, Entry};

/// Each verdict folder, by the verdict that it declares.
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

/// Adds what `folder` holds to `problem`: first those that must be accepted, then the others.
pub fn read(
    folder: &Path,
    library: &[PathBuf],
    problem: &mut Problem,
    diagnostics: &mut Diagnostics,
) -> Result<()> {
    let mut declared = Vec::new();
    for entry in walk::children(folder)? {
        match Expectation::of_folder(&entry.name).filter(|_| entry.is_folder()) {
            Some(expectation) => declared.push((entry, expectation)),
            None if library.contains(&entry.path) => {
                diagnostics.passed_over.push(entry.passed_over("a library"));
            }
            None => {
                refuse_misspelling(&entry)?;
                add(&entry, "", &Expectation::accepted(), problem, diagnostics)?;
            }
        }
    }
    for (folder, expectation) in declared {
        for entry in walk::children(&folder.path)? {
            add(
                &entry,
                &format!("{}/", folder.name),
                &expectation,
                problem,
                diagnostics,
            )?;
        }
    }
    Ok(())
}

/// A solution that lies outside the problem's own folders. It must be accepted.
pub fn guest(path: &Path, problem: &Problem) -> Result<Solution> {
    let entry = Entry::at(path)?;
    let nature = programs::nature_of(&entry, &problem.languages)?;
    solution(&entry, nature).map_err(|reason| programs::not_a_program(path, reason))
}

fn add(
    entry: &Entry,
    prefix: &str,
    expected: &Expectation,
    problem: &mut Problem,
    diagnostics: &mut Diagnostics,
) -> Result<()> {
    match solution(entry, programs::nature_of(entry, &problem.languages)?) {
        Ok(solution) => problem.solutions.push(Solution {
            name: format!("{prefix}{}", entry.name),
            expectation: expected.clone(),
            ..solution
        }),
        Err(reason) => diagnostics.passed_over.push(entry.passed_over(reason)),
    }
    Ok(())
}

fn solution(entry: &Entry, nature: Nature) -> Result<Solution, &'static str> {
    let (source, skip) = match nature {
        Nature::Program(source) => (source, None),
        Nature::Unknown(reason) => (Source::at(&entry.path), Some(reason)),
        Nature::Other(reason) => return Err(reason),
    };
    Ok(Solution {
        name: entry.name.clone(),
        target: walk::as_text(&entry.path),
        source,
        expectation: Expectation::accepted(),
        sets_time_limit: false,
        skip,
    })
}

/// `wrong-answer/` would be built as one program, and blamed for its wrong answers.
fn refuse_misspelling(entry: &Entry) -> Result<()> {
    let name = entry.name.to_lowercase();
    let mut folders = VERDICT_FOLDERS.iter().map(|(_, folder)| folder);
    let meant = folders.find(|folder| strsim::levenshtein(&name, folder) <= folder.len() / 6);
    match meant.filter(|_| entry.is_folder()) {
        Some(meant) => Err(Error::at(
            &entry.path,
            "this is nearly the name of a verdict folder",
            format!("rename it to {meant}; or, if it is one program, to something else"),
        )),
        None => Ok(()),
    }
}
