//! Keeping the solutions that the targets mean.

use std::collections::HashSet;
use std::path::Path;

use super::config::suggest;
use super::draft::Draft;
use super::targets::Pick;
use super::{programs, solutions};
use crate::model::{Error, Result, Solution};
use crate::packages;
use crate::store::paths;
use crate::store::walk;

/// Selects the solutions that the picks mean, and drops the problems that no pick touches. A path
/// that is none of their solutions is selected too.
pub fn apply(drafts: &mut Vec<Draft>, picks: &[Pick], folder: &Path) -> Result<()> {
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
    drafts.retain(|draft| draft.is_whole || !draft.selection.solutions.is_empty());
    Ok(())
}

/// Whether `pick` means anything in `draft`, even what an earlier pick took.
fn take(draft: &mut Draft, pick: &Pick) -> bool {
    let (problem, selected) = (&draft.problem, &mut draft.selection.solutions);
    let is_whole = *pick == Pick::All || *pick == Pick::Named(problem.name.clone());
    draft.is_whole |= is_whole;
    let is_meant = |solution: &Solution| is_whole || means(pick, &problem.name, solution);
    let earlier: HashSet<_> = selected.iter().map(|it| it.source.path.clone()).collect();
    let is_new =
        |solution: &&Solution| is_meant(solution) && !earlier.contains(&solution.source.path);
    selected.extend(problem.solutions.iter().filter(is_new).cloned());
    is_whole || selected.iter().any(is_meant)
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
    if draft
        .selection
        .solutions
        .iter()
        .any(|own| own.name == guest.name)
    {
        guest.name = walk::as_text(path);
    }
    packages::equip(problem, &mut guest.source)?;
    draft.selection.solutions.push(guest);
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
    let mut passed_over = draft.diagnostics.passed_over.iter();
    if let Some(passed) = passed_over.find(|passed| passed.path == path) {
        return programs::not_a_program(&path, &passed.reason);
    }
    let all = draft.problem.solutions.iter();
    let fix = suggest(&wanted, all.map(|solution| solution.name.as_str()));
    let cause = format!("there is no solution or file `{wanted}`");
    Error::at(&draft.solutions_folder, cause, fix)
}
