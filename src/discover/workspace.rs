//! A folder with `solutions/` and `cases/`, and the problems in it.

use std::path::{Path, PathBuf};

use super::cases::{self, Place, TOOLS};
use super::config::{Defaults, PROBLEM_FILE, listing};
use super::native::ProblemPaths;
use super::programs::{self, Nature};
use super::solutions;
use crate::model::{Error, PassedOver, Result};
use crate::store::paths;
use crate::store::walk::{self, Entry};

pub const SOLUTIONS: &str = "solutions";
pub const CASES: &str = "cases";

pub struct Workspace {
    pub root: PathBuf,
    /// The folders of `solutions/` that have a namesake in `cases/`.
    problems: Vec<Entry>,
}

impl Workspace {
    pub fn is_at(folder: &Path) -> bool {
        folder.join(SOLUTIONS).is_dir() && folder.join(CASES).is_dir()
    }

    pub fn open(root: &Path) -> Result<Self> {
        let mut problems = walk::children(&root.join(SOLUTIONS))?;
        problems
            .retain(|entry| could_be_problem(entry) && namesake(root, CASES, &entry.path).is_dir());
        let root = root.to_owned();
        Ok(Self { root, problems })
    }

    /// Whether the `<problem>` level is left out.
    pub fn is_single(&self) -> bool {
        self.problems.is_empty()
    }

    pub fn sites(&self) -> Vec<ProblemPaths> {
        if self.is_single() {
            return vec![self.site(None)];
        }
        let folders = self.problems.iter();
        folders.map(|it| self.site(Some(&it.path))).collect()
    }

    /// The problem that `path` belongs to, even if half of it is still missing.
    pub fn site_around(&self, path: &Path) -> Option<ProblemPaths> {
        let mut parts = path.strip_prefix(&self.root).ok()?.iter();
        let half = parts.next().filter(|it| *it == SOLUTIONS || *it == CASES)?;
        if self.is_single() {
            return Some(self.site(None));
        }
        let folder = self.root.join(half).join(parts.next()?);
        folder.is_dir().then(|| self.site(Some(&folder)))
    }

    /// The problem called `name`, even if half of it is still missing.
    pub fn site_named(&self, name: &str) -> Option<ProblemPaths> {
        if self.is_single() {
            return Some(self.site(None)).filter(|site| site.name == name);
        }
        let whole = self.problems.iter().find(|entry| entry.name == name);
        let halves = [SOLUTIONS, CASES].map(|half| self.root.join(half).join(name));
        let mut folders = whole.map(|it| &it.path).into_iter().chain(&halves);
        let folder = folders.find(|folder| folder.is_dir() && walk::name_of(folder) == name)?;
        Some(self.site(Some(folder)))
    }

    fn site(&self, folder: Option<&Path>) -> ProblemPaths {
        let part = |half| match folder {
            Some(folder) => namesake(&self.root, half, folder),
            None => self.root.join(half),
        };
        ProblemPaths {
            name: walk::name_of(folder.unwrap_or(&self.root)),
            home: part(CASES),
            tools: Some(part(CASES).join(TOOLS)),
            cases: vec![Place::Folder(part(CASES))],
            solutions: Some(part(SOLUTIONS)),
            all_cases: Some(self.root.join(CASES)),
        }
    }

    /// What lies outside every problem's folders. A solution or a case there is an error.
    pub fn strays(&self, defaults: &Defaults) -> Result<Vec<PassedOver>> {
        let mut strays = Vec::new();
        for half in [SOLUTIONS, CASES].into_iter().filter(|_| !self.is_single()) {
            for entry in walk::children(&self.root.join(half))? {
                let other = if half == CASES { SOLUTIONS } else { CASES };
                if could_be_problem(&entry) && namesake(&self.root, other, &entry.path).is_dir() {
                    continue;
                }
                if matters(&entry, half, defaults)? {
                    return Err(self.misplaced(&entry));
                }
                strays.push(entry.passed_over("outside every problem's folder"));
            }
        }
        Ok(strays)
    }

    pub fn misplaced(&self, entry: &Entry) -> Error {
        let half = walk::name_of(paths::parent(&entry.path));
        let other = if half == CASES { SOLUTIONS } else { CASES };
        let folders = self
            .problems
            .iter()
            .map(|it| format!("{half}/{}/", it.name));
        let fix = format!("move it into {}", listing(&folders.collect::<Vec<_>>()));
        match could_be_problem(entry) {
            true => Error::at(
                &entry.path,
                format!("this problem has no {other}"),
                format!("add them in {other}/{}/, or {fix}", entry.name),
            ),
            false => Error::at(&entry.path, "this lies outside every problem's folder", fix),
        }
    }
}

pub fn could_be_problem(entry: &Entry) -> bool {
    entry.is_folder() && !solutions::is_verdict_folder(&entry.name)
}

fn namesake(root: &Path, half: &str, folder: &Path) -> PathBuf {
    root.join(half).join(folder.file_name().unwrap_or_default())
}

/// Whether `entry` is, or holds, something that its owner expects to be judged.
fn matters(entry: &Entry, half: &str, defaults: &Defaults) -> Result<bool> {
    let is_case = |entry: &Entry| {
        !entry.is_folder() && (entry.file_name() == PROBLEM_FILE || cases::looks_like_a_case(entry))
    };
    if defaults.library.contains(&entry.path) {
        return Ok(false);
    }
    Ok(match (half, entry.is_folder()) {
        (CASES, false) => is_case(entry),
        (CASES, true) => walk::tree(&entry.path, |_| true)?.iter().any(is_case),
        _ => {
            let nature = programs::nature_of(entry, &defaults.languages)?;
            !matches!(nature, Nature::Other(_))
        }
    })
}
