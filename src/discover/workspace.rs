//! A folder with `solutions/` and `cases/`, and the problems in it.

use std::path::{Path, PathBuf};

use super::cases::{self, CaseLocation, TOOLS};
use super::config::{Defaults, PROBLEM_FILE};
use super::lookalikes::looks_like_a_solution;
use super::native::ProblemPaths;
use super::programs::{self, EntryKind};
use super::solutions;
use super::suggestions::listing;
use crate::model::{Error, Errors, PassedOver, Result};
use crate::store::paths;
use crate::store::walk::{self, Entry};

// The two sides of a workspace. Each problem has a folder on both.
pub const SOLUTIONS: &str = "solutions";
pub const CASES: &str = "cases";

pub struct Workspace {
    pub root: PathBuf,
    /// The folders of `solutions/` for which `cases/` has a folder of the same name.
    problem_folders: Vec<Entry>,
}

impl Workspace {
    pub fn is_at(folder: &Path) -> bool {
        folder.join(SOLUTIONS).is_dir() && folder.join(CASES).is_dir()
    }

    pub fn open(root: &Path) -> Result<Self> {
        let mut problem_folders = walk::children(&root.join(SOLUTIONS))?;
        problem_folders.retain(|entry| {
            could_be_problem(entry) && counterpart(root, CASES, &entry.path).is_dir()
        });
        let root = root.to_owned();
        Ok(Self {
            root,
            problem_folders,
        })
    }

    /// Whether `solutions/` and `cases/` hold one problem directly, without a folder for it.
    pub fn is_single(&self) -> bool {
        self.problem_folders.is_empty()
    }

    pub fn problems(&self) -> Vec<ProblemPaths> {
        if self.is_single() {
            return vec![self.paths_of(None)];
        }
        let folders = self.problem_folders.iter();
        folders
            .map(|folder| self.paths_of(Some(&folder.path)))
            .collect()
    }

    /// Like [`Self::is_single`], but false if the workspace is empty or has only incomplete
    /// problems.
    pub fn has_single_problem(&self) -> Result<bool> {
        if !self.is_single() {
            return Ok(false);
        }
        let solutions = walk::children(&self.root.join(SOLUTIONS))?;
        let cases = walk::children(&self.root.join(CASES))?;
        // Subfolders on only one side are incomplete problems, not the contents of a single one.
        let is_one_sided = solutions.is_empty() || cases.is_empty();
        let is_folder_or_note =
            |entry: &Entry| could_be_problem(entry) || entry.name.ends_with(".md");
        Ok(!(is_one_sided && solutions.iter().chain(&cases).all(is_folder_or_note)))
    }

    /// The problem that `path` belongs to, even if it has a folder on only one side.
    pub fn problem_containing(&self, path: &Path) -> Option<ProblemPaths> {
        let mut parts = path.strip_prefix(&self.root).ok()?.iter();
        let side = parts
            .next()
            .filter(|part| *part == SOLUTIONS || *part == CASES)?;
        if self.is_single() {
            return Some(self.paths_of(None));
        }
        let folder = self.root.join(side).join(parts.next()?);
        folder.is_dir().then(|| self.paths_of(Some(&folder)))
    }

    /// The problem called `name`, even if it has a folder on only one side.
    pub fn problem_named(&self, name: &str) -> Option<ProblemPaths> {
        if self.is_single() {
            return Some(self.paths_of(None)).filter(|only| only.name == name);
        }
        let complete = self.problem_folders.iter().find(|entry| entry.name == name);
        let partial = [SOLUTIONS, CASES].map(|side| self.root.join(side).join(name));
        let mut folders = complete
            .map(|entry| &entry.path)
            .into_iter()
            .chain(&partial);
        let folder = folders.find(|folder| folder.is_dir() && walk::name_of(folder) == name)?;
        Some(self.paths_of(Some(folder)))
    }

    /// The only problem whose name starts with `prefix`. `a` means `a-plus-b` rather than `apples`.
    pub fn problem_starting_with(&self, prefix: &str) -> Option<ProblemPaths> {
        let prefix = prefix.to_lowercase();
        let rest =
            |entry: &Entry| Some(entry.name.to_lowercase().strip_prefix(&prefix)?.to_owned());
        let mut matches: Vec<_> = self
            .problem_folders
            .iter()
            .filter(|it| rest(it).is_some())
            .collect();
        if matches.len() > 1 {
            matches
                .retain(|it| rest(it).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric)));
        }
        match matches[..] {
            [only] if !prefix.is_empty() => Some(self.paths_of(Some(&only.path))),
            _ => None,
        }
    }

    /// The paths of the problem that has `folder` on either side, or of the only problem.
    fn paths_of(&self, folder: Option<&Path>) -> ProblemPaths {
        let part = |side| match folder {
            Some(folder) => counterpart(&self.root, side, folder),
            None => self.root.join(side),
        };
        problem_paths(
            walk::name_of(folder.unwrap_or(&self.root)),
            part(CASES),
            Some(part(SOLUTIONS)),
            self.root.join(CASES),
        )
    }

    /// The entries that belong to no problem. Solutions and cases among them go to `errors`.
    pub fn strays(&self, defaults: &Defaults, errors: &mut Errors) -> Result<Vec<PassedOver>> {
        let mut strays = Vec::new();
        for side in [SOLUTIONS, CASES].into_iter().filter(|_| !self.is_single()) {
            for entry in walk::children(&self.root.join(side))? {
                let other = if side == CASES { SOLUTIONS } else { CASES };
                if could_be_problem(&entry) && counterpart(&self.root, other, &entry.path).is_dir()
                {
                    continue;
                }
                let name = format!("{side}/{}", entry.name);
                match is_meant_for_judging(&entry, side, defaults) {
                    Ok(true) => errors.record(&name, self.misplaced(&entry))?,
                    Err(error) => errors.record(&name, error)?,
                    Ok(false) => {
                        let stray = entry.passed_over("outside every problem's folder");
                        strays.push(
                            stray.judgeable_if(side == SOLUTIONS && looks_like_a_solution(&entry)),
                        );
                    }
                }
            }
        }
        Ok(strays)
    }

    /// The error for a solution or a case that belongs to no problem.
    pub fn misplaced(&self, entry: &Entry) -> Error {
        let side = walk::name_of(paths::parent(&entry.path));
        let other = if side == CASES { SOLUTIONS } else { CASES };
        let folders = self
            .problem_folders
            .iter()
            .map(|folder| format!("{side}/{}/", folder.name));
        let fix = format!("move it into {}", listing(&folders.collect::<Vec<_>>()));
        match could_be_problem(entry) {
            true => Error::at(
                &entry.path,
                format!("this problem has no {other}"),
                format!("add them in {other}/{}/, or {fix}", entry.name),
            ),
            false => Error::at(&entry.path, "this is not in any problem's folder", fix),
        }
    }
}

/// A problem whose settings, tools and cases are in `folder`, which is or lies in `all_cases`.
pub fn problem_paths(
    name: String,
    folder: PathBuf,
    solutions: Option<PathBuf>,
    all_cases: PathBuf,
) -> ProblemPaths {
    ProblemPaths {
        name,
        tools: Some(folder.join(TOOLS)),
        cases: vec![CaseLocation::Folder(folder.clone())],
        folder,
        solutions,
        workspace_cases: Some(all_cases),
    }
}

fn could_be_problem(entry: &Entry) -> bool {
    entry.is_folder() && !solutions::is_verdict_folder(&entry.name)
}

/// The folder on `side` that has the same name as `folder`.
fn counterpart(root: &Path, side: &str, folder: &Path) -> PathBuf {
    root.join(side).join(folder.file_name().unwrap_or_default())
}

/// Whether `entry` is or contains a solution, a case or settings.
fn is_meant_for_judging(entry: &Entry, side: &str, defaults: &Defaults) -> Result<bool> {
    let is_case = |entry: &Entry| {
        !entry.is_folder() && (entry.file_name() == PROBLEM_FILE || cases::looks_like_a_case(entry))
    };
    if defaults.library.contains(&entry.path) {
        return Ok(false);
    }
    Ok(match (side, entry.is_folder()) {
        (CASES, false) => is_case(entry),
        (CASES, true) => walk::tree(&entry.path, |_| true)?.iter().any(is_case),
        _ => {
            let kind = programs::classify(entry, &defaults.languages)?;
            !matches!(kind, EntryKind::NotAProgram(_))
        }
    })
}
