//! Turns a request into drafts: reads each origin, then applies the flags and the selectors.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::config::Defaults;
use super::draft::Draft;
use super::native::{self, ProblemPaths};
use super::targets::{self, Origin, Selector, Targets};
use super::workspace::{CASES, Workspace};
use super::{Request, loose, neighbours, selectors, tool_groups};
use crate::model::{Diagnostics, Error, Errors, Problem, Result, Solution, Unjudged};
use crate::packages;
use crate::store::Cache;
use crate::store::paths;

/// The problems that can be read. The others are added to `errors`.
pub fn drafts(request: &Request, cache: &Cache, errors: &mut Errors) -> Result<Vec<Draft>> {
    let folder = paths::resolve(&request.folder, "");
    if !folder.is_dir() {
        return Err(no_folder(&folder, "-C"));
    }
    let mut loader = Loader::new(request, &folder);
    let targets = Targets::resolve(&folder, &request.targets, cache)?;
    let mut drafts = Vec::new();
    errors.0.extend(targets.misplaced.0);
    for (origin, mut selectors) in targets.chosen {
        let loose_folder = match &origin {
            Origin::Native(paths) if request.cases.is_none() => loose::folder_of_sources(paths),
            Origin::Native(_) | Origin::Packages(..) => None,
        };
        let mut broken = Errors::default();
        let mut read = loader.read(origin, &mut broken)?;
        errors
            .0
            .extend(selected_errors(broken, &read, &mut selectors));
        if read.is_empty() {
            continue;
        }
        selectors::apply(&mut read, &selectors, &folder)?;
        for draft in read {
            match &loose_folder {
                Some(folder) => drafts.extend(neighbours::split(draft, folder)?),
                None => drafts.push(draft),
            }
        }
    }
    if drafts.is_empty() {
        return Ok(drafts);
    }
    drafts[0].diagnostics.passed_over.extend(targets.strays);
    make_problem_names_unique(&mut drafts, &folder);
    match &request.cases {
        Some(cases) => loader.apply_cases_flag(drafts, &paths::resolve(&folder, cases), cache),
        None => Ok(drafts),
    }
}

/// As [`drafts`], for problems that no target names.
pub fn native_drafts(
    request: &Request,
    problems: &[ProblemPaths],
    errors: &mut Errors,
) -> Result<Vec<Draft>> {
    let folder = paths::resolve(&request.folder, "");
    let (mut loader, mut drafts) = (Loader::new(request, &folder), Vec::new());
    for problem_paths in problems {
        drafts.extend(loader.read(Origin::Native(problem_paths.clone()), errors)?);
    }
    Ok(drafts)
}

/// The errors of the broken problems that a selector may mean. Removes the selectors that name one.
fn selected_errors(broken: Errors, read: &[Draft], selectors: &mut Vec<Selector>) -> Vec<Unjudged> {
    let names = |selector: &Selector, problem: &str| matches!(selector, Selector::Named(name) if paths::is_within(name, problem));
    let names_a_draft = |selector: &Selector| {
        read.iter()
            .any(|draft| names(selector, &draft.problem.name))
    };
    if selectors.iter().all(names_a_draft) {
        return Vec::new();
    }
    selectors.retain(|selector| !broken.0.iter().any(|error| names(selector, &error.name)));
    broken.0
}

struct Loader<'a> {
    request: &'a Request,
    folder: &'a Path,
    /// The workspace or package in which names are looked up.
    current_root: Option<&'a Path>,
    /// The defaults read last, with their folder: all problems of a workspace share a `judge.toml`.
    last_defaults: Option<(PathBuf, Defaults)>,
}

impl<'a> Loader<'a> {
    fn new(request: &'a Request, folder: &'a Path) -> Self {
        Self {
            request,
            current_root: targets::enclosing(folder),
            folder,
            last_defaults: None,
        }
    }

    fn read(&mut self, origin: Origin, broken: &mut Errors) -> Result<Vec<Draft>> {
        match origin {
            Origin::Native(problem_paths) => {
                let draft =
                    broken.isolate(&problem_paths.name, self.read_native(&problem_paths))?;
                Ok(Vec::from_iter(draft))
            }
            Origin::Packages(path, packages) => {
                let library = self.defaults(self.folder)?.library;
                let is_only_problem = packages.problems.len() == 1 && packages.broken.is_empty();
                broken.0.extend(packages.broken.0);
                let read = |problem| self.read_package(problem, &path, is_only_problem, &library);
                packages.problems.into_iter().map(read).collect()
            }
        }
    }

    fn defaults(&mut self, folder: &Path) -> Result<Defaults> {
        let known = self.last_defaults.take().filter(|last| last.0 == folder);
        let last = match known {
            Some(last) => last,
            None => (folder.to_owned(), Defaults::nearest_to(folder)?),
        };
        Ok(self.last_defaults.insert(last).1.clone())
    }

    fn read_native(&mut self, problem_paths: &ProblemPaths) -> Result<Draft> {
        let root = problem_paths.workspace_cases.as_deref().map(paths::parent);
        let defaults = self.defaults(root.unwrap_or(&problem_paths.folder))?;
        let (mut draft, cases) = native::read(problem_paths, &defaults)?;
        let overrides = &self.request.overrides;
        if let Some(protocol) = overrides.protocol {
            let tools = &mut draft.problem.tools;
            let own = tools.validators.iter_mut().chain(&mut tools.checkers);
            (own.chain(&mut tools.interactor)).for_each(|tool| tool.protocol = protocol);
        }
        overrides.apply(&mut draft, self.folder)?;
        cases.add_to(&mut draft)?;
        tool_groups::assign(&mut draft.problem);
        let is_single = problem_paths.workspace_cases.as_ref() == Some(&problem_paths.folder);
        for solution in &mut draft.problem.solutions {
            let name = match is_single {
                true => solution.name.clone(),
                false => format!("{}/{}", problem_paths.name, solution.name),
            };
            let name_resolves = root == self.current_root
                && !name.starts_with(['-', '.'])
                && !paths::is_taken(&self.folder.join(&name));
            solution.target = match name_resolves {
                true => name,
                false => paths::as_target(self.folder, &solution.source.path),
            };
        }
        Ok(draft)
    }

    fn read_package(
        &self,
        (mut problem, diagnostics): (Problem, Diagnostics),
        path: &Path,
        is_only_problem: bool,
        library: &[PathBuf],
    ) -> Result<Draft> {
        for solution in &mut problem.solutions {
            let target_path = match (solution.source.path.starts_with(path), is_only_problem) {
                (true, _) => solution.source.path.clone(),
                (false, true) => path.join(&solution.name),
                (false, false) => path.join(&problem.name).join(&solution.name),
            };
            solution.target = paths::as_target(self.folder, &target_path);
        }
        let folder = match problem
            .package
            .clone()
            .filter(|root| root.starts_with(path))
        {
            Some(root) => root,
            None if is_only_problem => path.to_owned(),
            None => path.join(&problem.name),
        };
        let mut draft = Draft::new(problem, diagnostics, &folder);
        draft.library = library.to_owned();
        self.request.overrides.apply(&mut draft, self.folder)?;
        Ok(draft)
    }

    /// If the `--cases` folder belongs to a problem, the selected solutions are judged under that
    /// problem's settings. Otherwise only the cases are replaced.
    fn apply_cases_flag(
        &mut self,
        mut drafts: Vec<Draft>,
        cases: &Path,
        cache: &Cache,
    ) -> Result<Vec<Draft>> {
        if packages::is_zip(cases) && !packages::is_package(cases) {
            let mut drafts =
                self.apply_cases_flag(drafts, &packages::unpack(cases, cache)?, cache)?;
            for draft in &mut drafts {
                draft.problem.hidden_paths.push(cases.to_owned());
                (draft.folder, draft.case_folder) = (cases.to_owned(), None);
            }
            return Ok(drafts);
        }
        let Some(owner) = self.owner_of(cases, cache)? else {
            drafts
                .iter_mut()
                .try_for_each(|draft| draft.replace_cases(cases))?;
            return Ok(drafts);
        };
        let mut broken = Errors::default();
        let owners = self.read(owner, &mut broken)?;
        broken.require_none()?;
        let Ok([mut owner]) = <[Draft; 1]>::try_from(owners) else {
            return Err(several_problems(cases));
        };

        owner.diagnostics.errors.clear();
        for draft in drafts {
            owner.all_selected |= draft.all_selected;
            owner.library.extend(draft.library);
            let hidden_paths = &mut owner.problem.hidden_paths;
            hidden_paths.extend(draft.problem.hidden_paths);
            owner.diagnostics.errors.extend(draft.diagnostics.errors);
            owner.adopt(draft.selection.solutions)?;
        }
        make_solution_names_unique(&mut owner.selection.solutions);
        if owner.folder != cases {
            owner.replace_cases(cases)?;
        }
        Ok(vec![owner])
    }

    fn owner_of(&self, cases: &Path, cache: &Cache) -> Result<Option<Origin>> {
        if !cases.is_dir() {
            let zip = targets::read_packages(cases, self.folder, cache)?;
            return zip.map(Some).ok_or_else(|| no_folder(cases, "--cases"));
        }
        let problem_paths = match targets::enclosing(cases) {
            Some(root) if Workspace::is_at(root) => {
                let problem_paths = Workspace::open(root)?.problem_containing(cases);
                if problem_paths.is_none() && cases == root.join(CASES) {
                    return Err(several_problems(cases));
                }
                problem_paths
            }
            Some(package) => return targets::read_packages(package, self.folder, cache),
            None => None,
        };
        Ok(problem_paths
            .or_else(|| loose::paths_of_case_folder(cases))
            .map(Origin::Native))
    }
}

/// If an earlier problem has the same name, appends the problem's folder to its name.
fn make_problem_names_unique(drafts: &mut [Draft], folder: &Path) {
    let mut names = HashSet::new();
    for draft in drafts {
        let name = &mut draft.problem.name;
        if !names.insert(name.clone()) {
            *name = format!("{name} ({})", paths::as_target(folder, &draft.folder));
        }
    }
}

/// Renames solutions that share a name to their targets, which are unique.
fn make_solution_names_unique(solutions: &mut [Solution]) {
    let names: Vec<_> = solutions
        .iter()
        .map(|solution| solution.name.clone())
        .collect();
    for solution in solutions {
        if names.iter().filter(|name| **name == solution.name).count() > 1 {
            solution.name.clone_from(&solution.target);
        }
    }
}

fn no_folder(path: &Path, flag: &str) -> Error {
    let fix = format!("give {flag} the path of a folder or a zip");
    Error::at(path, "there is no such folder", fix)
}

fn several_problems(path: &Path) -> Error {
    let fix = "give --cases the folder of one of them";
    Error::at(path, "this holds several problems", fix)
}
