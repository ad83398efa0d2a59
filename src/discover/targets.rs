//! What each TARGET on the command line means.

use std::path::{Path, PathBuf};

use super::config::{Defaults, suggest};
use super::loose;
use super::native::ProblemPaths;
use super::workspace::{CASES, SOLUTIONS, Workspace};
use crate::model::{Diagnostics, Error, PassedOver, Problem, Result};
use crate::packages;
use crate::store::Cache;
use crate::store::paths;
use crate::store::walk::{self, Entry};

/// Where problems are read from.
pub enum Origin {
    Native(ProblemPaths),
    /// A package, a zip or a folder of packages, and what it holds.
    Packages(PathBuf, Vec<(Problem, Diagnostics)>),
}

/// Which solutions of an origin are meant.
#[derive(Debug, Clone, PartialEq)]
pub enum Pick {
    All,
    /// A solution or a folder of them; among packages, perhaps after a problem's name.
    Named(String),
    At(PathBuf),
}

pub struct Targets<'a> {
    folder: &'a Path,
    cache: &'a Cache,
    pub chosen: Vec<(Origin, Vec<Pick>)>,
    pub strays: Vec<PassedOver>,
}

impl<'a> Targets<'a> {
    pub fn resolve(folder: &'a Path, targets: &[String], cache: &'a Cache) -> Result<Self> {
        let mut resolved = Self {
            folder,
            cache,
            chosen: Vec::new(),
            strays: Vec::new(),
        };
        if targets.is_empty() {
            resolved.add_everything()?;
        }
        targets.iter().try_for_each(|it| resolved.add(it))?;
        Ok(resolved)
    }

    fn add_everything(&mut self) -> Result<()> {
        let folder = self.folder;
        let has = |half| folder.join(half).is_dir();
        match enclosing(folder) {
            Some(root) => self.add_path(root),
            None if self.add_packages(folder, Pick::All)? => Ok(()),
            None if has(SOLUTIONS) || has(CASES) => self.add_workspace(&Workspace::open(folder)?),
            None => Err(Error::at(
                folder,
                "there are no solutions/ and cases/ here, or in any folder above",
                "name a source file to judge, or start a problem with `judge new NAME`",
            )),
        }
    }

    /// A file is taken first, then a name, then a folder.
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
            _ => self.add_inner_name(&path),
        }
    }

    /// `name` is a problem or a solution of the workspace or package at `root`.
    fn add_name(&mut self, root: &Path, name: &str) -> Result<()> {
        if !Workspace::is_at(root) {
            return match self.add_packages(root, Pick::Named(name.to_owned()))? {
                true => Ok(()),
                false => Err(missing(&root.join(name))),
            };
        }
        let workspace = Workspace::open(root)?;
        let (problem, solution) = match name.split_once('/') {
            Some((problem, solution)) => (problem, Pick::Named(solution.to_owned())),
            None => (name, Pick::All),
        };
        let is_solution = workspace.is_single() && root.join(SOLUTIONS).join(name).exists();
        match workspace.site_named(problem) {
            Some(site) if !is_solution => self.add_site(site, solution),
            _ if workspace.is_single() => {
                self.add_site(workspace.sites().remove(0), Pick::Named(name.to_owned()));
            }
            _ => {
                let sites = workspace.sites();
                let fix = suggest(problem, sites.iter().map(|site| site.name.as_str()));
                let cause = format!("there is no problem or file `{name}`");
                return Err(Error::at(root, cause, fix));
            }
        }
        Ok(())
    }

    /// A path that goes on with a name: `contest.zip/a/main.cpp`, `../workspace/stone-game`.
    fn add_inner_name(&mut self, path: &Path) -> Result<()> {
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
            Some(root) if root != path => self.add_packages(root, Pick::At(path.to_owned()))?,
            _ => false,
        };
        if is_added || self.add_packages(path, Pick::All)? {
            return Ok(());
        }
        if path.join(SOLUTIONS).is_dir() {
            return self.add_workspace(&Workspace::open(path)?);
        }
        let (folder, programs) = loose::programs_at(path, &Defaults::ruling(path)?.languages)?;
        let site = loose::site(&folder)?;
        for program in programs {
            self.add_site(site.clone(), Pick::At(program));
        }
        Ok(())
    }

    /// False if `path` only happens to lie under the workspace.
    fn add_part_of(&mut self, workspace: &Workspace, path: &Path) -> Result<bool> {
        let halves = [SOLUTIONS, CASES].map(|half| workspace.root.join(half));
        if path == workspace.root || halves.iter().any(|half| half == path) {
            return self.add_workspace(workspace).map(|()| true);
        }
        match workspace.site_around(path) {
            Some(site) if path == site.home || site.solutions.as_deref() == Some(path) => {
                self.add_site(site, Pick::All);
            }
            Some(site) => self.add_site(site, Pick::At(path.to_owned())),
            None if path.starts_with(&halves[0]) => {
                return Err(workspace.misplaced(&Entry::at(path)?));
            }
            None => return Ok(false),
        }
        Ok(true)
    }

    fn add_workspace(&mut self, workspace: &Workspace) -> Result<()> {
        let defaults = Defaults::ruling(&workspace.root)?;
        self.strays.extend(workspace.strays(&defaults)?);
        for site in workspace.sites() {
            self.add_site(site, Pick::All);
        }
        Ok(())
    }

    fn add_site(&mut self, site: ProblemPaths, pick: Pick) {
        let is_same = |origin: &Origin| matches!(origin, Origin::Native(known) if *known == site);
        match self.chosen.iter_mut().find(|(origin, _)| is_same(origin)) {
            Some((_, picks)) => picks.push(pick),
            None => self.chosen.push((Origin::Native(site), vec![pick])),
        }
    }

    /// False if there are no packages at `path`.
    fn add_packages(&mut self, path: &Path, pick: Pick) -> Result<bool> {
        let is_same = |it: &Origin| matches!(it, Origin::Packages(known, _) if known == path);
        if let Some((_, picks)) = self.chosen.iter_mut().find(|(origin, _)| is_same(origin)) {
            picks.push(pick);
            return Ok(true);
        }
        let origin = read_packages(path, self.folder, self.cache)?;
        let is_found = origin.is_some();
        self.chosen.extend(origin.map(|it| (it, vec![pick])));
        Ok(is_found)
    }
}

/// Packages are other people's, so the languages are those of the user's own `folder`.
pub fn read_packages(path: &Path, folder: &Path, cache: &Cache) -> Result<Option<Origin>> {
    let problems = packages::read(path, &Defaults::ruling(folder)?.languages, cache)?;
    Ok(problems.map(|problems| Origin::Packages(path.to_owned(), problems)))
}

/// The nearest workspace or package that is `path`, or holds it.
pub fn enclosing(path: &Path) -> Option<&Path> {
    let is_root = |folder: &&Path| Workspace::is_at(folder) || packages::is_package(folder);
    path.ancestors().filter(|it| it.is_dir()).find(is_root)
}

fn is_known_name(root: &Path, name: &str, problem: &str) -> Result<bool> {
    if name.is_empty() || !Workspace::is_at(root) {
        return Ok(false);
    }
    let workspace = Workspace::open(root)?;
    Ok(match workspace.is_single() {
        true => root.join(SOLUTIONS).join(name).exists(),
        false => workspace.site_named(problem).is_some(),
    })
}

fn missing(path: &Path) -> Error {
    Error::at(
        path,
        "there is no such file, problem or solution",
        "check the name; `judge list` shows those of a workspace",
    )
}
