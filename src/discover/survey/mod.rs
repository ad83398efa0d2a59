//! `--survey`: solutions that declare nothing, and whose they are.
//!
//! A target that is a folder of submissions is sorted into the problems that the other targets, or
//! else the workspace, hold.

mod sorter;

use std::path::{Path, PathBuf};

use self::sorter::{Sorter, is_program, problem_in_name};
use super::cases::{TOOLS, looks_like_a_case};
use super::config::PROBLEM_FILE;
use super::draft::Draft;
use super::native::ProblemPaths;
use super::suggestions::listing;
use super::workspace::{CASES, SOLUTIONS, Workspace, problem_paths};
use super::{Request, languages, loading, targets};
use crate::model::{Error, Errors, Expectation, Result, Solution};
use crate::packages;
use crate::store::walk::{self, Entry};
use crate::store::{Cache, order, paths};

pub fn drafts(request: &Request, cache: &Cache, errors: &mut Errors) -> Result<Vec<Draft>> {
    let (mut folders, mut problem_request) = (
        Vec::new(),
        Request {
            targets: Vec::new(),
            ..request.clone()
        },
    );
    for target in &request.targets {
        match folder_of_submissions(request, target, cache)? {
            Some(folder) => folders.push(folder),
            None => problem_request.targets.push(target.clone()),
        }
    }
    let has_problems = request.cases.is_some()
        || !problem_request.targets.is_empty()
        || request.folder.join(CASES).is_dir()
        || targets::enclosing(&request.folder).is_some();
    if folders.is_empty() || !has_problems {
        let mut drafts = loading::drafts(request, cache, errors)?;
        for solution in drafts
            .iter_mut()
            .flat_map(|draft| &mut draft.selection.solutions)
        {
            let is_file = solution.source.path.is_file();
            let author = Path::new(&solution.name).with_extension("");
            enrol(
                solution,
                if is_file {
                    walk::as_text(author)
                } else {
                    solution.name.clone()
                },
            );
        }
        return Ok(drafts);
    }

    let languages = languages(&request.folder)?;
    let names_no_problem = problem_request.targets.is_empty();
    let mut drafts = if names_no_problem && let Some(problems) = case_folders(request, &folders)? {
        loading::native_drafts(request, &problems, errors)?
    } else {
        if names_no_problem && request.cases.is_some() {
            // Any one program makes `--cases` yield its problem.
            let entries = walk::sorted(walk::tree(&folders[0], |_| true)?);
            let program = entries
                .iter()
                .find(|it| !it.is_folder() && is_program(it, &languages));
            problem_request.targets.push(walk::as_text(
                &program.ok_or_else(|| nothing_found(&folders[0], &[]))?.path,
            ));
        }
        loading::drafts(&problem_request, cache, errors)?
    };
    for draft in &mut drafts {
        draft.selection.solutions.clear();
    }
    let mut sorter = Sorter {
        drafts: &mut drafts,
        languages: &languages,
        here: &request.folder,
        strays: Vec::new(),
    };
    for folder in &folders {
        for entry in walk::children(folder)? {
            sorter.top_level(folder, &entry)?;
        }
    }
    let (strays, names) = (
        sorter.strays,
        Vec::from_iter(drafts.iter().map(|it| it.problem.name.clone())),
    );
    drafts.retain(|draft| !draft.selection.solutions.is_empty());
    let first = drafts
        .first_mut()
        .ok_or_else(|| nothing_found(&folders[0], &names))?;
    first.diagnostics.passed_over.extend(strays);
    Ok(drafts)
}

/// A problem for each subfolder of the cases, unless they are the groups of one problem. A workspace
/// tells that by its `solutions/`, which a teacher need not have: here the submissions' names do.
fn case_folders(request: &Request, submissions: &[PathBuf]) -> Result<Option<Vec<ProblemPaths>>> {
    let root = targets::enclosing(&request.folder).unwrap_or(&request.folder);
    let cases = match &request.cases {
        Some(cases) => paths::resolve(&request.folder, cases),
        None => root.join(CASES),
    };
    if !cases.is_dir() || packages::is_package(&cases) {
        return Ok(None);
    }
    let (mut folders, files): (Vec<_>, Vec<_>) =
        (walk::children(&cases)?.into_iter()).partition(Entry::is_folder);
    let is_of_one_problem = |entry: &Entry| match entry.is_folder() {
        true => entry.name == TOOLS || order::is_sample(&entry.name),
        false => entry.name == PROBLEM_FILE || looks_like_a_case(entry),
    };
    let solutions = |folder: &Entry| paths::parent(&cases).join(SOLUTIONS).join(&folder.name);
    let has_solutions = |folder: &Entry| solutions(folder).is_dir();
    let mut are_problems = folders
        .iter()
        .any(|it| has_solutions(it) || it.path.join(PROBLEM_FILE).is_file());
    if !are_problems && !folders.iter().chain(&files).any(is_of_one_problem) {
        // Samples and groups are both often numbered.
        let names = folders.iter().map(|it| it.name.as_str());
        let names = names.filter(|name| name.contains(char::is_alphabetic));
        for folder in submissions {
            let is_named = |entry: &Entry| problem_in_name(entry, names.clone()).is_some();
            are_problems |= walk::tree(folder, |_| true)?.iter().any(is_named);
        }
    }
    folders.retain(|it| it.name != TOOLS);
    let paths_of = |folder: &Entry| {
        let solutions = Some(solutions(folder)).filter(|it| it.is_dir());
        problem_paths(
            folder.name.clone(),
            folder.path.clone(),
            solutions,
            cases.clone(),
        )
    };
    Ok(are_problems.then(|| folders.iter().map(paths_of).collect()))
}

fn enrol(solution: &mut Solution, author: String) {
    (solution.expectation, solution.sets_time_limit) = (Expectation::anything(), false);
    solution.author = Some(author);
}

/// The folder that `target` names, unless it is a problem, or a part or a collection of problems.
fn folder_of_submissions(
    request: &Request,
    target: &str,
    cache: &Cache,
) -> Result<Option<PathBuf>> {
    let path = paths::resolve(&request.folder, target);
    let is_in_problem = targets::enclosing(&path).is_some_and(|root| {
        let mut sides = [SOLUTIONS, CASES].into_iter();
        root == path
            || !Workspace::is_at(root)
            || sides.any(|side| path.starts_with(root.join(side)))
    });
    let is_plain = path.is_dir()
        && !is_in_problem
        && targets::read_packages(&path, &request.folder, cache)?.is_none();
    Ok(is_plain.then_some(path))
}

fn nothing_found(folder: &Path, problems: &[String]) -> Error {
    let fix = match problems {
        [] | [_] => "put a source file, or a folder for each author, in it".to_owned(),
        _ => format!(
            "name each file after its problem, one of {}; or add the problem as a target",
            listing(problems)
        ),
    };
    Error::at(folder, "there is no solution to survey here", fix)
}
