//! From a request to drafts: reading each origin, with its flags and its picks.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::config::Defaults;
use super::draft::Draft;
use super::native::{self, ProblemPaths};
use super::targets::{self, Origin, Targets};
use super::workspace::{CASES, Workspace};
use super::{Request, loose, picking};
use crate::model::{Diagnostics, Error, Problem, Result, Solution};
use crate::store::Cache;
use crate::store::paths;

pub fn drafts(request: &Request, cache: &Cache) -> Result<Vec<Draft>> {
    let folder = paths::resolve(&request.folder, "");
    if !folder.is_dir() {
        return Err(no_folder(&folder, "-C"));
    }
    let mut loader = Loader {
        request,
        here: targets::enclosing(&folder),
        folder: &folder,
        last_defaults: None,
    };
    let targets = Targets::resolve(&folder, &request.targets, cache)?;
    let mut drafts = Vec::new();
    for (origin, picks) in targets.chosen {
        let mut read = loader.read(origin)?;
        picking::apply(&mut read, &picks, &folder)?;
        drafts.append(&mut read);
    }
    if let Some(first) = drafts.first_mut() {
        first.diagnostics.passed_over.extend(targets.strays);
    }
    name_apart(&mut drafts, &folder);
    match &request.cases {
        Some(cases) => loader.on_cases(drafts, &paths::resolve(&folder, cases), cache),
        None => Ok(drafts),
    }
}

struct Loader<'a> {
    request: &'a Request,
    folder: &'a Path,
    /// The workspace or package in which names are looked up.
    here: Option<&'a Path>,
    /// The problems of a workspace share one `judge.toml`.
    last_defaults: Option<(PathBuf, Defaults)>,
}

impl Loader<'_> {
    fn read(&mut self, origin: Origin) -> Result<Vec<Draft>> {
        match origin {
            Origin::Native(site) => Ok(vec![self.read_site(&site)?]),
            Origin::Packages(path, problems) => {
                let library = self.defaults(self.folder)?.library;
                let is_alone = problems.len() == 1;
                let read = |problem| self.read_package(problem, &path, is_alone, &library);
                problems.into_iter().map(read).collect()
            }
        }
    }

    fn defaults(&mut self, folder: &Path) -> Result<Defaults> {
        let known = self.last_defaults.take().filter(|last| last.0 == folder);
        let last = match known {
            Some(last) => last,
            None => (folder.to_owned(), Defaults::ruling(folder)?),
        };
        Ok(self.last_defaults.insert(last).1.clone())
    }

    fn read_site(&mut self, site: &ProblemPaths) -> Result<Draft> {
        let root = site.all_cases.as_deref().map(paths::parent);
        let (mut draft, cases) = native::read(site, &self.defaults(root.unwrap_or(&site.home))?)?;
        let overrides = &self.request.overrides;
        if let Some(protocol) = overrides.protocol {
            let tools = &mut draft.problem.tools;
            let own = tools.validators.iter_mut().chain(&mut tools.checkers);
            (own.chain(&mut tools.interactor)).for_each(|tool| tool.protocol = protocol);
        }
        overrides.apply(&mut draft, self.folder)?;
        cases.add_to(&mut draft)?;
        let is_single = site.all_cases.as_ref() == Some(&site.home);
        for solution in &mut draft.problem.solutions {
            let name = match is_single {
                true => solution.name.clone(),
                false => format!("{}/{}", site.name, solution.name),
            };
            let is_reachable = root == self.here
                && !name.starts_with(['-', '.'])
                && !paths::is_taken(&self.folder.join(&name));
            solution.target = match is_reachable {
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
        is_alone: bool,
        library: &[PathBuf],
    ) -> Result<Draft> {
        for solution in &mut problem.solutions {
            let place = match (solution.source.path.starts_with(path), is_alone) {
                (true, _) => solution.source.path.clone(),
                (false, true) => path.join(&solution.name),
                (false, false) => path.join(&problem.name).join(&solution.name),
            };
            solution.target = paths::as_target(self.folder, &place);
        }
        let mut draft = Draft::new(problem, diagnostics, path);
        draft.library = library.to_owned();
        self.request.overrides.apply(&mut draft, self.folder)?;
        Ok(draft)
    }

    /// `--cases`: a folder that belongs to a problem brings that problem's settings with it.
    fn on_cases(
        &mut self,
        mut drafts: Vec<Draft>,
        cases: &Path,
        cache: &Cache,
    ) -> Result<Vec<Draft>> {
        let Some(owner) = self.owner_of(cases, cache)? else {
            drafts
                .iter_mut()
                .try_for_each(|it| it.replace_cases(cases))?;
            return Ok(drafts);
        };
        let Ok([mut host]) = <[Draft; 1]>::try_from(self.read(owner)?) else {
            return Err(several_problems(cases));
        };

        for draft in drafts {
            host.is_whole |= draft.is_whole;
            host.library.extend(draft.library);
            host.problem.hidden_paths.extend(draft.problem.hidden_paths);
            host.adopt(draft.selection.solutions)?;
        }
        distinguish(&mut host.selection.solutions);
        if host.home != cases {
            host.replace_cases(cases)?;
        }
        Ok(vec![host])
    }

    fn owner_of(&self, cases: &Path, cache: &Cache) -> Result<Option<Origin>> {
        if !cases.is_dir() {
            let zip = targets::read_packages(cases, self.folder, cache)?;
            return zip.map(Some).ok_or_else(|| no_folder(cases, "--cases"));
        }
        let site = match targets::enclosing(cases) {
            Some(root) if Workspace::is_at(root) => {
                let site = Workspace::open(root)?.site_around(cases);
                if site.is_none() && cases == root.join(CASES) {
                    return Err(several_problems(cases));
                }
                site
            }
            Some(package) => return targets::read_packages(package, self.folder, cache),
            None => None,
        };
        Ok(site
            .or_else(|| loose::site_of_cases(cases))
            .map(Origin::Native))
    }
}

/// Problems of one name from different places also say where they are from.
fn name_apart(drafts: &mut [Draft], folder: &Path) {
    let mut names = HashSet::new();
    for Draft { problem, home, .. } in drafts {
        if !names.insert(problem.name.clone()) {
            problem.name = format!("{} ({})", problem.name, paths::as_target(folder, home));
        }
    }
}

/// Programs of one name from different folders go by their targets.
fn distinguish(solutions: &mut [Solution]) {
    let names: Vec<_> = solutions.iter().map(|it| it.name.clone()).collect();
    for solution in solutions {
        if names.iter().filter(|name| **name == solution.name).count() > 1 {
            solution.name.clone_from(&solution.target);
        }
    }
}

fn no_folder(path: &Path, flag: &str) -> Error {
    let fix = format!("give {flag} the path of a folder");
    Error::at(path, "there is no such folder", fix)
}

fn several_problems(path: &Path) -> Error {
    let fix = "give --cases the folder of one of them";
    Error::at(path, "this holds several problems", fix)
}
