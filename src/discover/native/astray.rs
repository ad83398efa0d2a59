//! Settings and tools that narrowly miss their place. Passed over, they would change verdicts.

use std::path::Path;

use super::ProblemPaths;
use super::tools::{self, Toolbox};
use crate::discover::config::PROBLEM_FILE;
use crate::discover::draft::Draft;
use crate::model::Error;
use crate::store::paths;

/// Only a workspace is searched: among loose files, these may be meant for something else.
pub fn find(site: &ProblemPaths, toolbox: &Toolbox, draft: &Draft) -> Option<Error> {
    let problem = &draft.problem;
    let (solutions, all_cases) = site.solutions.as_ref().zip(site.all_cases.as_ref())?;
    let root = paths::parent(all_cases);
    let home = paths::as_target(root, &site.home);

    let mut settings = vec![
        solutions.join(PROBLEM_FILE),
        site.home.join(format!("{PROBLEM_FILE}.txt")),
    ];
    settings.extend((site.home == *all_cases).then(|| root.join(PROBLEM_FILE)));
    if let Some(path) = settings.into_iter().find(|path| path.is_file()) {
        let fix = format!("move them to {home}/{PROBLEM_FILE}");
        return Some(Error::at(path, "these settings would not be read", fix));
    }

    let roles = [
        ("checker", problem.tools.checkers.is_empty()),
        ("interactor", problem.tools.interactor.is_none()),
    ];
    let mut vacant = roles.into_iter().filter(|(_, is_vacant)| *is_vacant);
    vacant.find_map(|(role, _)| {
        let path = misnamed(role, toolbox).or_else(|| among_cases(role, site, draft))?;
        let cause = format!("this looks like the {role}, but would not be used");
        let fix = format!("make it {home}/tools/{role}.*; or, if it is none, rename it");
        Some(Error::at(path, cause, fix))
    })
}

/// `check.cpp`, as Polygon calls it, or a slip of the hand.
fn misnamed<'a>(role: &str, toolbox: &'a Toolbox) -> Option<&'a Path> {
    let is_near = |stem: String| {
        let is_shortened = stem.len() + 2 == role.len() && role.starts_with(&stem);
        is_shortened || strsim::osa_distance(&stem, role) == 1
    };
    let near = (toolbox.entries()).find(|entry| is_near(tools::stem(entry).to_lowercase()));
    near.map(|entry| &*entry.path)
}

fn among_cases<'a>(role: &str, site: &ProblemPaths, draft: &'a Draft) -> Option<&'a Path> {
    let mut others = draft.diagnostics.passed_over.iter().map(|it| &*it.path);
    others.find(|path| {
        paths::parent(path) == site.home
            && (path.file_stem()).is_some_and(|stem| stem.eq_ignore_ascii_case(role))
            && draft.problem.languages.of_file(path).is_some()
    })
}
