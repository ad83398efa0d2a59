//! What each TARGET on the command line means.

use std::path::{Path, PathBuf};

use super::config::Defaults;
use super::loose;
use super::native::ProblemPaths;
use super::suggestions::suggest;
use super::workspace::{CASES, SOLUTIONS, Workspace};
use crate::model::{Error, Errors, PassedOver, Result};
use crate::packages::{self, Packages};
use crate::store::Cache;
use crate::store::paths;
use crate::store::walk::{self, Entry};

/// Where problems are read from.
pub enum Origin {
    Native(ProblemPaths),
    /// The path of a package, a zip or a folder of packages, and the problems in it.
    Packages(PathBuf, Packages),
}

/// Which of an origin's solutions a target selects.
#[derive(Debug, Clone, PartialEq)]
pub enum Selector {
    All,
    /// The name of a solution or a verdict folder. For packages, it may start with a problem's
    /// name.
    Named(String),
    /// The path of a solution, of a folder of solutions, or of a file in a solution.
    At(PathBuf),
}

pub struct Targets<'a> {
    folder: &'a Path,
    cache: &'a Cache,
    pub chosen: Vec<(Origin, Vec<Selector>)>,
    /// Files in a workspace that belong to no problem.
    pub strays: Vec<PassedOver>,
    /// Solutions and cases that belong to no problem.
    pub misplaced: Errors,
}

impl<'a> Targets<'a> {
    pub fn resolve(folder: &'a Path, targets: &[String], cache: &'a Cache) -> Result<Self> {
        let mut resolved = Self {
            folder,
            cache,
            chosen: Vec::new(),
            strays: Vec::new(),
            misplaced: Errors::default(),
        };
        if targets.is_empty() {
            resolved.add_everything()?;
        }
        targets.iter().try_for_each(|target| resolved.add(target))?;
        Ok(resolved)
    }

    fn add_everything(&mut self) -> Result<()> {
        let folder = self.folder;
        let has = |side| folder.join(side).is_dir();
        match enclosing(folder) {
            Some(root) => self.add_path(root),
            None if self.add_packages(folder, Selector::All)? => Ok(()),
            None if has(SOLUTIONS) || has(CASES) => self.add_workspace(&Workspace::open(folder)?),
            None => Err(Error::at(
                folder,
                "there are no solutions/ and cases/ here, or in any folder above",
                "name a source file to judge, or start a problem with `judge new NAME`",
            )),
        }
    }

    /// Reads `target` as a file if there is one, else as a problem's or solution's name, else as a
    /// folder.
    fn add(&mut self, target: &str) -> Result<()> {
        let path = paths::resolve(self.folder, target);
        let is_path = target.starts_with(['.', '/']) || path.is_file();
        let root = enclosing(self.folder).filter(|_| !is_path);
        let name = target.trim_end_matches('/');
        let first_part = name.split('/').next().unwrap_or(name);
        match root {
            Some(root) if is_known_name(root, name, first_part)? => self.add_name(root, name),
            Some(root) if !paths::is_taken(&self.folder.join(first_part)) => {
                self.add_name(root, name)
            }
            _ if path.exists() && !target.is_empty() => self.add_path(&path),
            _ => self.add_path_then_name(&path),
        }
    }

    /// `name` is a problem or a solution of the workspace or package at `root`.
    fn add_name(&mut self, root: &Path, name: &str) -> Result<()> {
        if !Workspace::is_at(root) {
            return match self.add_packages(root, Selector::Named(name.to_owned()))? {
                true => Ok(()),
                false => Err(missing(&root.join(name))),
            };
        }
        let workspace = Workspace::open(root)?;
        let (problem, solution) = match name.split_once('/') {
            Some((problem, solution)) => (problem, Selector::Named(solution.to_owned())),
            None => (name, Selector::All),
        };
        let is_solution = workspace.is_single() && root.join(SOLUTIONS).join(name).exists();
        match (workspace.problem_named(problem))
            .or_else(|| workspace.problem_starting_with(problem))
        {
            Some(problem_paths) if !is_solution => self.add_native(problem_paths, solution),
            _ if workspace.is_single() => {
                self.add_native(
                    workspace.problems().remove(0),
                    Selector::Named(name.to_owned()),
                );
            }
            _ => {
                let problems = workspace.problems();
                let fix = suggest(problem, problems.iter().map(|known| known.name.as_str()));
                let cause = format!("there is no problem or file `{name}`");
                return Err(Error::at(root, cause, fix));
            }
        }
        Ok(())
    }

    /// An existing path followed by a name: `contest.zip/a/main.cpp`, `../workspace/stone-game`.
    fn add_path_then_name(&mut self, path: &Path) -> Result<()> {
        let outer = path.ancestors().skip(1).find(|outer| outer.exists());
        let outer = outer.filter(|_| !paths::is_taken(path));
        let outer = outer.ok_or_else(|| missing(path))?;
        let name = walk::as_text(path.strip_prefix(outer).unwrap_or(path));
        // A mistyped file name is no reason to search every folder below for packages.
        let is_mistyped = match Workspace::is_at(outer) {
            true => paths::is_within(&name, SOLUTIONS),
            false => name.contains('.') && !name.contains('/') && !packages::is_package(outer),
        };
        match is_mistyped {
            true => Err(missing(path)),
            false => self.add_name(outer, &name),
        }
    }

    fn add_path(&mut self, path: &Path) -> Result<()> {
        let is_added = match enclosing(path) {
            Some(root) if Workspace::is_at(root) => {
                self.add_part_of(&Workspace::open(root)?, path)?
            }
            Some(root) if root != path => self.add_packages(root, Selector::At(path.to_owned()))?,
            _ => false,
        };
        if is_added || self.add_packages(path, Selector::All)? {
            return Ok(());
        }
        if path.join(SOLUTIONS).is_dir() {
            return self.add_workspace(&Workspace::open(path)?);
        }
        let (folder, programs) = loose::programs_at(path, &Defaults::nearest_to(path)?.languages)?;
        let problem_paths = loose::problem_paths(&folder)?;
        for program in programs {
            self.add_native(problem_paths.clone(), Selector::At(program));
        }
        Ok(())
    }

    /// Returns false if `path` is under the workspace's root, but belongs to none of its problems.
    fn add_part_of(&mut self, workspace: &Workspace, path: &Path) -> Result<bool> {
        let sides = [SOLUTIONS, CASES].map(|side| workspace.root.join(side));
        if path == workspace.root || sides.iter().any(|side| side == path) {
            return self.add_workspace(workspace).map(|()| true);
        }
        match workspace.problem_containing(path) {
            Some(problem_paths)
                if path == problem_paths.folder
                    || problem_paths.solutions.as_deref() == Some(path) =>
            {
                self.add_native(problem_paths, Selector::All);
            }
            Some(problem_paths) => self.add_native(problem_paths, Selector::At(path.to_owned())),
            None if path.starts_with(&sides[0]) => {
                return Err(workspace.misplaced(&Entry::at(path)?));
            }
            None => return Ok(false),
        }
        Ok(true)
    }

    fn add_workspace(&mut self, workspace: &Workspace) -> Result<()> {
        let defaults = Defaults::nearest_to(&workspace.root)?;
        self.strays
            .extend(workspace.strays(&defaults, &mut self.misplaced)?);
        for problem_paths in workspace.problems() {
            self.add_native(problem_paths, Selector::All);
        }
        Ok(())
    }

    fn add_native(&mut self, problem_paths: ProblemPaths, selector: Selector) {
        let is_same =
            |origin: &Origin| matches!(origin, Origin::Native(known) if *known == problem_paths);
        match self.chosen.iter_mut().find(|(origin, _)| is_same(origin)) {
            Some((_, selectors)) => selectors.push(selector),
            None => self
                .chosen
                .push((Origin::Native(problem_paths), vec![selector])),
        }
    }

    /// Returns false if there are no packages at `path`.
    fn add_packages(&mut self, path: &Path, selector: Selector) -> Result<bool> {
        let is_same =
            |origin: &Origin| matches!(origin, Origin::Packages(known, _) if known == path);
        if let Some((_, selectors)) = self.chosen.iter_mut().find(|(origin, _)| is_same(origin)) {
            selectors.push(selector);
            return Ok(true);
        }
        let origin = read_packages(path, self.folder, self.cache)?;
        let is_found = origin.is_some();
        self.chosen
            .extend(origin.map(|origin| (origin, vec![selector])));
        Ok(is_found)
    }
}

/// Reads the packages at `path`. Languages come from the `judge.toml` for the user's own `folder`:
/// that file names commands to run, so one inside a package is not trusted.
pub fn read_packages(path: &Path, folder: &Path, cache: &Cache) -> Result<Option<Origin>> {
    let problems = packages::read(path, &Defaults::nearest_to(folder)?.languages, cache)?;
    Ok(problems.map(|problems| Origin::Packages(path.to_owned(), problems)))
}

/// The nearest workspace or package that is `path`, or holds it.
pub fn enclosing(path: &Path) -> Option<&Path> {
    let is_root = |folder: &&Path| Workspace::is_at(folder) || packages::is_package(folder);
    path.ancestors()
        .filter(|folder| folder.is_dir())
        .find(is_root)
}

fn is_known_name(root: &Path, name: &str, problem: &str) -> Result<bool> {
    if name.is_empty() || !Workspace::is_at(root) {
        return Ok(false);
    }
    let workspace = Workspace::open(root)?;
    Ok(match workspace.is_single() {
        true => root.join(SOLUTIONS).join(name).exists(),
        false => workspace.problem_named(problem).is_some(),
    })
}

fn missing(path: &Path) -> Error {
    Error::at(
        path,
        "there is no such file, problem or solution",
        "check the name; `judge list` shows those of a workspace",
    )
}
