//! Programs that belong to no workspace, and the cases around them.

use std::path::{Path, PathBuf};

use super::cases::{self, CaseLocation, TOOLS};
use super::config::PROBLEM_FILE;
use super::native::ProblemPaths;
use super::programs::{self, EntryKind};
use super::workspace::Workspace;
use crate::model::{Languages, Result};
use crate::store::paths;
use crate::store::walk;

pub const CASE_FOLDERS: [&str; 3] = ["test", "tests", "cases"];

/// Where to find the settings, tools and cases for the loose programs in `folder`.
pub fn problem_paths(folder: &Path) -> Result<ProblemPaths> {
    let mut case_folders = Vec::from(CASE_FOLDERS.map(|name| folder.join(name)));
    if Workspace::is_at(folder) {
        let workspace = Workspace::open(folder)?;
        if workspace.is_single() {
            return Ok(workspace.problems().remove(0));
        }
        // Leave out `cases/`: here it holds several problems, and only `--cases` can choose one.
        case_folders.pop();
    }
    case_folders.retain(|folder| folder.is_dir());
    let mut candidates = [folder]
        .into_iter()
        .chain(case_folders.iter().map(PathBuf::as_path));
    let with_settings = candidates.find(|candidate| paths::is_taken(&candidate.join(PROBLEM_FILE)));
    let problem_folder = with_settings.or(case_folders.first().map(PathBuf::as_path));
    let among_sources = CaseLocation::AmongSources(folder.to_owned());
    let locations = case_folders.iter().cloned().map(CaseLocation::Folder);
    Ok(ProblemPaths {
        name: walk::name_of(folder),
        folder: problem_folder.unwrap_or(folder).to_owned(),
        tools: problem_folder.map(|folder| folder.join(TOOLS)),
        cases: [among_sources].into_iter().chain(locations).collect(),
        solutions: None,
        workspace_cases: None,
    })
}

/// The folder of the loose programs that `problem_paths` is for, unless a `problem.toml` says that
/// they all solve one problem.
pub fn folder_of_sources(problem_paths: &ProblemPaths) -> Option<PathBuf> {
    let has_settings = || paths::is_taken(&problem_paths.folder.join(PROBLEM_FILE));
    problem_paths
        .cases
        .iter()
        .find_map(|location| match location {
            CaseLocation::AmongSources(folder) if !has_settings() => Some(folder.clone()),
            CaseLocation::AmongSources(_) | CaseLocation::Folder(_) => None,
        })
}

/// Treats a folder of cases as a problem, if it has settings or tools of its own.
pub fn paths_of_case_folder(folder: &Path) -> Option<ProblemPaths> {
    let has_own = [PROBLEM_FILE, TOOLS].map(|name| paths::is_taken(&folder.join(name)));
    has_own.contains(&true).then(|| ProblemPaths {
        name: walk::name_of(folder),
        folder: folder.to_owned(),
        tools: Some(folder.join(TOOLS)),
        cases: vec![CaseLocation::Folder(folder.to_owned())],
        solutions: None,
        workspace_cases: None,
    })
}

/// Returns the folder in which to look for cases, and the programs that `path` stands for. A folder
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
        let kind = programs::classify(file, languages)?;
        if matches!(kind, EntryKind::Program(_)) && !programs::is_binary(file) {
            sources.push(file.path.clone());
        }
    }
    let is_one_program = sources.is_empty() || programs::has_manifest(path, languages);
    Ok((
        path.to_owned(),
        if is_one_program { itself } else { sources },
    ))
}
