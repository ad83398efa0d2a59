//! Keeping the solutions that the targets mean.

use std::path::Path;

use super::config::suggest;
use super::draft::Draft;
use super::targets::Pick;
use super::{programs, solutions};
use crate::model::{Error, Result, Solution};
use crate::packages;
use crate::store::paths;
use crate::store::walk;

/// Moves every solution that no pick means to `other_solutions`, and drops the problems that no
/// pick touches. A path that is none of their solutions joins them as a guest.
pub fn apply(drafts: &mut Vec<Draft>, picks: &[Pick], folder: &Path) -> Result<()> {
    for draft in drafts.iter_mut() {
        let problem = &mut draft.problem;
        problem.other_solutions = std::mem::take(&mut problem.solutions);
    }
    for pick in picks {
        let mut is_found = false;
        for draft in drafts.iter_mut() {
            is_found |= take(draft, pick);
        }
        match (pick, &mut drafts[..]) {
            _ if is_found => {}
            (Pick::At(path), [draft]) => add_guest(draft, path, folder)?,
            _ => return Err(no_match(pick, drafts)),
        }
    }
    drafts.retain(|draft| draft.is_whole || !draft.problem.solutions.is_empty());
    Ok(())
}

/// Whether `pick` means anything in `draft`, even what an earlier pick took.
fn take(draft: &mut Draft, pick: &Pick) -> bool {
    let problem = &mut draft.problem;
    let is_whole = *pick == Pick::All || *pick == Pick::Named(problem.name.clone());
    draft.is_whole |= is_whole;
    let is_meant = |solution: &Solution| is_whole || means(pick, &problem.name, solution);
    let taken = problem.other_solutions.extract_if(.., |it| is_meant(it));
    problem.solutions.extend(taken);
    is_whole || problem.solutions.iter().any(is_meant)
}

fn means(pick: &Pick, problem: &str, solution: &Solution) -> bool {
    let source = &solution.source.path;
    match pick {
        Pick::All => true,
        Pick::Named(name) => {
            paths::is_within(&solution.name, name)
                || paths::is_within(&format!("{problem}/{}", solution.name), name)
        }
        Pick::At(path) => source.starts_with(path) || path.starts_with(source),
    }
}

fn add_guest(draft: &mut Draft, path: &Path, folder: &Path) -> Result<()> {
    let problem = &draft.problem;
    let mut guest = solutions::guest(path, problem)?;
    guest.target = paths::as_target(folder, path);
    if problem.solutions.iter().any(|own| own.name == guest.name) {
        guest.name = walk::as_text(path);
    }
    packages::equip(problem, &mut guest.source)?;
    draft.problem.solutions.push(guest);
    Ok(())
}

fn no_match(pick: &Pick, drafts: &[Draft]) -> Error {
    let wanted = match pick {
        Pick::Named(name) => name.clone(),
        Pick::At(path) => walk::as_text(path),
        Pick::All => String::new(),
    };
    let [draft] = drafts else {
        let problems = drafts.iter().map(|draft| draft.problem.name.as_str());
        let cause = format!("there is no problem or solution `{wanted}`");
        return Error::new(cause, suggest(&wanted, problems));
    };
    let path = draft.solutions_folder.join(&wanted);
    let mut passed_over = draft.problem.passed_over.iter();
    if let Some(passed) = passed_over.find(|passed| passed.path == path) {
        return programs::not_a_program(&path, &passed.reason);
    }
    let all = (draft.problem.solutions.iter()).chain(&draft.problem.other_solutions);
    let fix = suggest(&wanted, all.map(|solution| solution.name.as_str()));
    let cause = format!("there is no solution or file `{wanted}`");
    Error::at(&draft.solutions_folder, cause, fix)
}
