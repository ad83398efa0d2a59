//! Writing new problems, cases and packages. No file is ever overwritten.

mod case_writer;
pub mod companion;
pub mod export;
mod first_solution;
mod nesting;
mod settings_file;
mod statement;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

pub use case_writer::CaseWriter;
pub use first_solution::FirstSolution;
pub use settings_file::SettingsFile;

use crate::discover::{CASES, PROBLEM_FILE, SOLUTIONS, find_workspace, is_verdict_folder};
use crate::model::{AtPath, CaseText, Error, Result};
use crate::store::paths;

/// The contents of a problem to create.
pub struct NewProblem {
    pub name: String,
    /// The top-level keys of its `problem.toml`.
    pub settings: Vec<(&'static str, String)>,
    pub solution: FirstSolution,
    pub samples: Vec<CaseText>,
}

/// The files that [`create_problem`] wrote.
pub struct CreatedProblem {
    pub settings: PathBuf,
    pub solution: PathBuf,
    /// If the workspace's only problem had to move into subfolders, their name.
    pub moved_problem: Option<String>,
}

/// Creates a problem in the workspace that contains `folder`, or else in a new workspace there.
pub fn create_problem(folder: &Path, new_problem: &NewProblem) -> Result<CreatedProblem> {
    check_name(&new_problem.name)?;
    let root = workspace_root(folder);
    if is_taken(&root, &new_problem.name)? {
        let cause = format!("the problem `{}` exists already", new_problem.name);
        return Err(Error::at(root, cause, "choose another name"));
    }
    let moved_problem = nesting::nest_only_problem(&root)?;
    let [solutions, cases] = [SOLUTIONS, CASES].map(|side| root.join(side).join(&new_problem.name));
    let created = CreatedProblem {
        settings: cases.join(PROBLEM_FILE),
        solution: solutions.join(&new_problem.solution.file_name),
        moved_problem,
    };
    create_file(&created.settings, settings_text(new_problem).as_bytes())?;
    create_file(&created.solution, &new_problem.solution.content)?;
    for (case, number) in new_problem.samples.iter().zip(1..) {
        create_case(&cases, &format!("sample/{number}"), case)?;
    }
    Ok(created)
}

fn workspace_root(folder: &Path) -> PathBuf {
    let folder = paths::resolve(folder, "");
    find_workspace(&folder).unwrap_or(folder)
}

fn is_taken(root: &Path, name: &str) -> Result<bool> {
    Ok(match nesting::only_problem(root)? {
        Some(only) => only == name,
        None => [SOLUTIONS, CASES]
            .iter()
            .any(|side| paths::is_taken(&root.join(side).join(name))),
    })
}

fn check_name(name: &str) -> Result<()> {
    let is_forbidden = |c: char| c == '/' || c == '\\' || c.is_control();
    let cause = if name.trim().is_empty() || name.len() > 200 || name.contains(is_forbidden) {
        "is not a valid folder name"
    } else if name.starts_with(['.', '-']) {
        "starts with a dot or a dash"
    } else if is_verdict_folder(name) {
        "is the name of a verdict folder"
    } else {
        return Ok(());
    };
    let fix = "choose a name like two-sum";
    Err(Error::new(format!("`{name}` {cause}"), fix))
}

fn settings_text(new_problem: &NewProblem) -> String {
    let mut text = String::new();
    for (key, value) in &new_problem.settings {
        text += &format!("{key} = {}\n", toml::Value::from(value.as_str()));
    }
    for (key, default) in [("time_limit", "2s"), ("memory_limit", "256MiB")] {
        if new_problem.settings.iter().all(|setting| setting.0 != key) {
            text += &format!("# {key} = \"{default}\"\n");
        }
    }
    text
}

/// Writes both files of a case, or neither. Returns the input's path.
fn create_case(folder: &Path, name: &str, case: &CaseText) -> Result<PathBuf> {
    let input_path = folder.join(format!("{name}.in"));
    create_file(&input_path, &case.input)?;
    create_file(&folder.join(format!("{name}.out")), &case.answer).inspect_err(|_| {
        let _ = fs::remove_file(&input_path);
    })?;
    Ok(input_path)
}

fn create_file(path: &Path, content: &[u8]) -> Result<()> {
    let folder = paths::parent(path);
    fs::create_dir_all(folder).at_path(folder)?;
    let mut file = File::create_new(path).at_path(path)?;
    file.write_all(content).at_path(path).inspect_err(|_| {
        let _ = fs::remove_file(path);
    })
}
