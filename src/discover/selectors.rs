//! Narrows problems down to the solutions that the targets select.

use std::collections::HashSet;
use std::path::Path;

use super::draft::Draft;
use super::suggestions::suggest;
use super::targets::Selector;
use super::{programs, solutions};
use crate::model::{Error, Result, Solution};
use crate::packages;
use crate::store::paths;
use crate::store::walk;

/// Selects the solutions that any selector matches, and drops the problems with no match. A path
/// that is not one of the problem's solutions is selected as an external solution.
pub fn apply(drafts: &mut Vec<Draft>, selectors: &[Selector], folder: &Path) -> Result<()> {
    for selector in selectors {
        let mut is_found = false;
        for draft in drafts.iter_mut() {
            is_found |= select(draft, selector);
        }
        match (selector, &mut drafts[..]) {
            _ if is_found => {}
            (Selector::At(path), [draft]) => add_external(draft, path, folder)?,
            _ => return Err(no_match(selector, drafts)),
        }
    }
    drafts.retain(|draft| draft.all_selected || !draft.selection.solutions.is_empty());
    Ok(())
}

/// Selects the solutions that match. Returns whether any do, counting those selected earlier.
fn select(draft: &mut Draft, selector: &Selector) -> bool {
    let (problem, selected) = (&draft.problem, &mut draft.selection.solutions);
    let all_selected =
        *selector == Selector::All || *selector == Selector::Named(problem.name.clone());
    draft.all_selected |= all_selected;
    let is_selected =
        |solution: &Solution| all_selected || matches(selector, &problem.name, solution);
    let earlier: HashSet<_> = selected
        .iter()
        .map(|solution| solution.source.path.clone())
        .collect();
    let is_new =
        |solution: &&Solution| is_selected(solution) && !earlier.contains(&solution.source.path);
    selected.extend(problem.solutions.iter().filter(is_new).cloned());
    all_selected || selected.iter().any(is_selected)
}

fn matches(selector: &Selector, problem: &str, solution: &Solution) -> bool {
    let source = &solution.source.path;
    match selector {
        Selector::All => true,
        Selector::Named(name) => {
            paths::is_within(&solution.name, name)
                || paths::is_within(&format!("{problem}/{}", solution.name), name)
        }
        Selector::At(path) => source.starts_with(path) || path.starts_with(source),
    }
}

fn add_external(draft: &mut Draft, path: &Path, folder: &Path) -> Result<()> {
    let problem = &draft.problem;
    let mut external = solutions::external(path, problem)?;
    external.target = paths::as_target(folder, path);
    if draft
        .selection
        .solutions
        .iter()
        .any(|own| own.name == external.name)
    {
        external.name = walk::as_text(path);
    }
    packages::add_package_files(problem, &mut external.source)?;
    draft.selection.solutions.push(external);
    Ok(())
}

fn no_match(selector: &Selector, drafts: &[Draft]) -> Error {
    let wanted = match selector {
        Selector::Named(name) => name.clone(),
        Selector::At(path) => walk::as_text(path),
        Selector::All => String::new(),
    };
    let [draft] = drafts else {
        let problems = drafts.iter().map(|draft| draft.problem.name.as_str());
        let cause = format!("there is no problem or solution `{wanted}`");
        return Error::new(cause, suggest(&wanted, problems));
    };
    if let Some(error) = draft.diagnostics.errors.first() {
        return error.clone();
    }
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
