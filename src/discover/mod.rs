//! Turns the command line's targets into problems.
//!
//! `targets` finds where each problem is, and `native` or `crate::packages` reads it into a
//! `Draft`. Flags and selectors then adjust the draft. The result is the same type for every
//! layout.

mod cases;
mod config;
mod draft;
mod loading;
mod lookalikes;
mod loose;
mod native;
mod neighbours;
mod overrides;
mod programs;
mod selectors;
mod solutions;
mod suggestions;
mod survey;
mod targets;
mod tool_groups;
pub mod units;
mod workspace;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cases::Filter;
pub use cases::TOOLS;
pub use cases::typed::examples_as_typed;
pub use config::{Defaults, FileName, PROBLEM_FILE, ProblemConfig};
use draft::Draft;
pub use overrides::Overrides;
pub use solutions::is_verdict_folder;
use suggestions::listing;
pub use suggestions::suggest;
pub use workspace::{CASES, SOLUTIONS, Workspace};

use crate::model::{Error, Errors, Languages, PassedOver, Result, SelectedProblem, UnusedFile};
use crate::store::{Cache, paths};

/// What the command line asks for.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// The absolute path against which targets and other relative paths are resolved.
    pub folder: PathBuf,
    pub targets: Vec<String>,
    pub cases: Option<PathBuf>,
    pub case_globs: Vec<String>,
    pub overrides: Overrides,
    /// The solutions declare nothing, and a target may be a folder of submissions.
    pub is_survey: bool,
}

/// What a request comes to.
pub struct Discovery {
    /// Each has cases and solutions.
    pub problems: Vec<SelectedProblem>,
    /// What was asked for and cannot be judged.
    pub errors: Errors,
}

impl Discovery {
    /// The files that look like solutions or cases and were passed over, by their path from
    /// `folder`.
    pub fn unused_files(&self, folder: &Path) -> Vec<UnusedFile> {
        let files = (self.problems.iter()).flat_map(|selected| &selected.diagnostics.passed_over);
        let mut seen = HashSet::new();
        let files = files.filter(|file| file.looks_judgeable && seen.insert(&file.path));
        let unused = |file: &PassedOver| UnusedFile {
            path: paths::as_target(folder, &file.path),
            reason: file.reason.clone(),
        };
        files.map(unused).collect()
    }
}

/// The problems to judge. A broken problem does not stop the others; a wrong request does.
pub fn discover(request: &Request, cache: &Cache) -> Result<Discovery> {
    let mut errors = Errors::default();
    let mut drafts = Vec::new();
    let load = if request.is_survey {
        survey::drafts
    } else {
        loading::drafts
    };
    for draft in load(request, cache, &mut errors)? {
        let name = draft.problem.name.clone();
        for error in (draft.diagnostics.errors.iter()).filter(|_| draft.all_selected) {
            errors.record(&name, error.clone())?;
        }
        let checked = draft.require_solutions().and(draft.require_valid_cases());
        drafts.extend(errors.isolate(&name, checked.map(|()| draft))?);
    }
    if !drafts.is_empty() {
        select_cases(&mut drafts, request)?;
    }
    drafts.retain(|draft| !(draft.cases().is_empty() && draft.faults.is_empty()));
    let mut problems = Vec::new();
    for draft in drafts {
        let checked = errors.isolate(&draft.problem.name, draft.require_valid_cases())?;
        problems.extend(checked.map(|()| draft.finish()));
    }
    Ok(Discovery { problems, errors })
}

/// Like [`discover`], for commands that only run programs. A problem may have no cases, invalid
/// cases are left out, and any other error stops the command.
pub fn discover_programs(request: &Request, cache: &Cache) -> Result<Vec<SelectedProblem>> {
    let mut drafts = every_draft(request, cache)?;
    drafts.iter().try_for_each(Draft::require_solutions)?;
    select_cases(&mut drafts, request)?;
    Ok(drafts.into_iter().map(Draft::finish).collect())
}

/// The one problem that `request` selects. It may have no cases and no solutions.
pub fn discover_problem(request: &Request, cache: &Cache) -> Result<SelectedProblem> {
    let mut drafts = every_draft(request, cache)?;
    select_cases(&mut drafts, request)?;
    let [draft] = <[Draft; 1]>::try_from(drafts).map_err(|drafts| {
        let names: Vec<_> = drafts.iter().map(|draft| &draft.problem.name).collect();
        Error::new(
            "this is more than one problem",
            format!("name one of {}", listing(&names)),
        )
    })?;
    Ok(draft.finish())
}

fn every_draft(request: &Request, cache: &Cache) -> Result<Vec<Draft>> {
    let mut errors = Errors::default();
    let drafts = loading::drafts(request, cache, &mut errors)?;
    errors.require_none().map(|()| drafts)
}

/// A problem to which cases can be added.
pub struct WritableProblem {
    pub selected: SelectedProblem,
    /// The folder of `problem.toml`.
    pub folder: PathBuf,
    /// Where new cases go.
    pub case_folder: PathBuf,
    /// Whether the target was the whole problem, rather than some of its solutions.
    pub all_selected: bool,
}

/// The one problem that `request` selects. It may have no cases and no solutions yet.
pub fn discover_writable(request: &Request, cache: &Cache) -> Result<WritableProblem> {
    let [draft] = <[Draft; 1]>::try_from(every_draft(request, cache)?).map_err(|drafts| {
        let names: Vec<_> = drafts.iter().map(|draft| &draft.problem.name).collect();
        let fix = format!("name one of {}", listing(&names));
        Error::new("a case can only be added to one problem", fix)
    })?;
    let Some(case_folder) = draft.case_folder.clone() else {
        let cause = "this is a package or a zip, and judge never writes into one";
        let fix = "add the case with the package's own tools";
        return Err(Error::at(draft.folder, cause, fix));
    };
    Ok(WritableProblem {
        folder: draft.folder.clone(),
        case_folder,
        all_selected: draft.all_selected,
        selected: draft.finish(),
    })
}

fn select_cases(drafts: &mut [Draft], request: &Request) -> Result<()> {
    let filter = Filter::new(&request.case_globs, drafts)?;
    for draft in drafts {
        draft.narrow_hidden_paths();
        filter.apply(draft);
        draft.convert_to_plain_form();
    }
    Ok(())
}

/// The library folders that the nearest `judge.toml` lists.
pub fn library_folders(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(config::Defaults::nearest_to(folder)?.library)
}

/// The built-in languages, with the changes that the nearest `judge.toml` makes.
pub fn languages(folder: &Path) -> Result<Arc<Languages>> {
    Ok(config::Defaults::nearest_to(folder)?.languages)
}

/// The nearest workspace that is `folder`, or holds it.
pub fn find_workspace(folder: &Path) -> Option<PathBuf> {
    folder
        .ancestors()
        .find(|folder| Workspace::is_at(folder))
        .map(Path::to_owned)
}
