//! Programs that belong to no workspace, and the cases around them.

use std::path::{Path, PathBuf};

use super::cases::{self, Place, TOOLS};
use super::config::PROBLEM_FILE;
use super::native::ProblemPaths;
use super::programs::{self, Nature};
use super::workspace::Workspace;
use crate::model::{Languages, Result};
use crate::store::paths;
use crate::store::walk;

const CASE_FOLDERS: [&str; 3] = ["test", "tests", "cases"];

/// The problem of the programs in `folder`.
pub fn site(folder: &Path) -> Result<ProblemPaths> {
    let mut inside = Vec::from(CASE_FOLDERS.map(|name| folder.join(name)));
    if Workspace::is_at(folder) {
        let workspace = Workspace::open(folder)?;
        if workspace.is_single() {
            return Ok(workspace.sites().remove(0));
        }
        // Its `cases/` mixes several problems; `--cases` picks one.
        inside.pop();
    }
    inside.retain(|folder| folder.is_dir());
    let mut hidden_paths = [folder].into_iter().chain(inside.iter().map(|it| &**it));
    let settled = hidden_paths.find(|home| paths::is_taken(&home.join(PROBLEM_FILE)));
    let home = settled.or(inside.first().map(|it| &**it));
    let among_sources = Place::AmongSources(folder.to_owned());
    let places = inside.iter().cloned().map(Place::Folder);
    Ok(ProblemPaths {
        name: walk::name_of(folder),
        home: home.unwrap_or(folder).to_owned(),
        tools: home.map(|home| home.join(TOOLS)),
        cases: [among_sources].into_iter().chain(places).collect(),
        solutions: None,
        all_cases: None,
    })
}

/// The problem of a folder of cases that has settings or tools of its own.
pub fn site_of_cases(folder: &Path) -> Option<ProblemPaths> {
    let is_settled = [PROBLEM_FILE, TOOLS].map(|name| paths::is_taken(&folder.join(name)));
    is_settled.contains(&true).then(|| ProblemPaths {
        name: walk::name_of(folder),
        home: folder.to_owned(),
        tools: Some(folder.join(TOOLS)),
        cases: vec![Place::Folder(folder.to_owned())],
        solutions: None,
        all_cases: None,
    })
}

/// The programs that a path means, and the folder in which to look for their cases. A folder
/// with cases of its own holds loose files; any other folder is one program.
pub fn programs_at(path: &Path, languages: &Languages) -> Result<(PathBuf, Vec<PathBuf>)> {
    let itself = vec![path.to_owned()];
    let entries = match path.is_dir() {
        true => walk::children(path)?,
        false => Vec::new(),
    };
    let has_cases = entries.iter().any(|entry| match entry.is_folder() {
        true => CASE_FOLDERS.contains(&entry.name.as_str()) || entry.name == "in",
        false => cases::looks_like_a_case(entry) && !programs::is_binary(entry),
    });
    if !has_cases {
        return Ok((paths::parent(path).to_owned(), itself));
    }
    let mut sources = Vec::new();
    for file in entries.iter().filter(|entry| !entry.is_folder()) {
        let nature = programs::nature_of(file, languages)?;
        if matches!(nature, Nature::Program(_)) && !programs::is_binary(file) {
            sources.push(file.path.clone());
        }
    }
    let is_one_program = sources.is_empty() || programs::has_manifest(path, languages);
    Ok((
        path.to_owned(),
        if is_one_program { itself } else { sources },
    ))
}
