//! Detects misplaced or misnamed settings and tools. Ignoring them would silently change verdicts.

use std::path::Path;

use super::ProblemPaths;
use super::tools::{self, Toolbox};
use crate::discover::config::PROBLEM_FILE;
use crate::discover::draft::Draft;
use crate::model::Error;
use crate::store::paths;

/// The error for the first such file. Only workspaces are checked: among loose files, a stray
/// `problem.toml` or checker may belong to something else.
pub fn find(problem_paths: &ProblemPaths, toolbox: &Toolbox, draft: &Draft) -> Option<Error> {
    let problem = &draft.problem;
    let solutions = problem_paths.solutions.as_ref()?;
    let workspace_cases = problem_paths.workspace_cases.as_ref()?;
    let root = paths::parent(workspace_cases);
    let folder = paths::as_target(root, &problem_paths.folder);

    let mut candidates = vec![
        solutions.join(PROBLEM_FILE),
        problem_paths.folder.join(format!("{PROBLEM_FILE}.txt")),
    ];
    candidates.extend((problem_paths.folder == *workspace_cases).then(|| root.join(PROBLEM_FILE)));
    if let Some(path) = candidates.into_iter().find(|path| path.is_file()) {
        let fix = format!("move them to {folder}/{PROBLEM_FILE}");
        return Some(Error::at(path, "these settings would not be read", fix));
    }

    let roles = [
        ("checker", problem.tools.checkers.is_empty()),
        ("interactor", problem.tools.interactor.is_none()),
    ];
    let mut missing = roles.into_iter().filter(|(_, is_missing)| *is_missing);
    missing.find_map(|(role, _)| {
        let path = misnamed(role, toolbox).or_else(|| among_cases(role, problem_paths, draft))?;
        let cause = format!("this looks like the {role}, but would not be used");
        let fix = format!("make it {folder}/tools/{role}.*, or rename it if it is not the {role}");
        Some(Error::at(path, cause, fix))
    })
}

/// A tool whose name is nearly `role`: a typo, or `check.cpp` as Polygon names its checker.
fn misnamed<'a>(role: &str, toolbox: &'a Toolbox) -> Option<&'a Path> {
    let is_similar = |stem: String| {
        let is_shortened = stem.len() + 2 == role.len() && role.starts_with(&stem);
        is_shortened || strsim::osa_distance(&stem, role) == 1
    };
    let similar = (toolbox.entries()).find(|entry| is_similar(tools::stem(entry).to_lowercase()));
    similar.map(|entry| &*entry.path)
}

fn among_cases<'a>(role: &str, problem_paths: &ProblemPaths, draft: &'a Draft) -> Option<&'a Path> {
    let mut others = draft.diagnostics.passed_over.iter().map(|file| &*file.path);
    others.find(|path| {
        paths::parent(path) == problem_paths.folder
            && (path.file_stem()).is_some_and(|stem| stem.eq_ignore_ascii_case(role))
            && draft.problem.languages.of_file(path).is_some()
    })
}
