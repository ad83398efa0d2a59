//! Folders in, problems out.
//!
//! `targets` finds where each problem is, `native` or `package` reads it into a `draft`, flags
//! and filters change that, and what comes out no longer shows which layout it had.

pub mod cases;
pub mod config;
pub mod draft;
pub mod loading;
mod loose;
mod native;
mod overrides;
mod picking;
mod programs;
pub mod solutions;
mod targets;
pub mod units;
pub mod workspace;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cases::Filter;
use draft::Draft;
pub use overrides::Overrides;

use crate::model::{Languages, Result, SelectedProblem};
use crate::store::Cache;

/// What the command line asks for.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// The absolute folder from which targets and other paths are taken.
    pub folder: PathBuf,
    pub targets: Vec<String>,
    pub cases: Option<PathBuf>,
    pub case_globs: Vec<String>,
    pub overrides: Overrides,
}

/// The problems to judge. Each has cases and solutions.
pub fn discover(request: &Request, cache: &Cache) -> Result<Vec<SelectedProblem>> {
    let mut drafts = loading::drafts(request, cache)?;
    for draft in &drafts {
        draft.require_solutions()?;
        draft.require_sound_cases()?;
    }
    select_cases(&mut drafts, request)?;
    drafts.retain(|draft| !(draft.cases().is_empty() && draft.faults.is_empty()));
    drafts.iter().try_for_each(Draft::require_sound_cases)?;
    Ok(drafts.into_iter().map(Draft::finish).collect())
}

/// The same for a command that only runs programs: cases may be missing, and unsound ones are.
pub fn discover_programs(request: &Request, cache: &Cache) -> Result<Vec<SelectedProblem>> {
    let mut drafts = loading::drafts(request, cache)?;
    drafts.iter().try_for_each(Draft::require_solutions)?;
    select_cases(&mut drafts, request)?;
    Ok(drafts.into_iter().map(Draft::finish).collect())
}

fn select_cases(drafts: &mut [Draft], request: &Request) -> Result<()> {
    let filter = Filter::new(&request.case_globs, drafts)?;
    for draft in drafts {
        draft.narrow_hidden_paths();
        filter.apply(draft);
        draft.make_plain();
    }
    Ok(())
}

/// The languages, as changed by the `judge.toml` that rules in `folder`.
pub fn languages(folder: &Path) -> Result<Arc<Languages>> {
    Ok(config::Defaults::ruling(folder)?.languages)
}

/// The nearest workspace that is `folder`, or holds it.
pub fn find_workspace(folder: &Path) -> Option<PathBuf> {
    let mut folders = folder.ancestors();
    Some(
        folders
            .find(|it| workspace::Workspace::is_at(it))?
            .to_owned(),
    )
}
