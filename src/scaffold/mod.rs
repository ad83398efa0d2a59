//! Writing new problems and cases. No file is ever overwritten.

mod case_writer;
pub mod companion;
mod first_solution;
mod nesting;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

pub use case_writer::CaseWriter;
pub use first_solution::FirstSolution;

use crate::discover::config::PROBLEM_FILE;
use crate::discover::workspace::{CASES, SOLUTIONS};
use crate::discover::{find_workspace, solutions};
use crate::model::{AtPath, Error, Result};
use crate::store::paths;

/// An input and its answer, as they are to be saved.
pub type Texts = (Vec<u8>, Vec<u8>);

/// A problem to lay out.
pub struct Plan {
    pub name: String,
    /// The top-level keys of its `problem.toml`.
    pub settings: Vec<(&'static str, String)>,
    pub solution: FirstSolution,
    pub samples: Vec<Texts>,
}

pub struct Started {
    pub settings: PathBuf,
    pub solution: PathBuf,
    /// The folder that the workspace's only problem moved into, to make room.
    pub nested: Option<String>,
}

/// Lays out a problem in the workspace around `folder`, or in a new one there.
pub fn start(folder: &Path, plan: &Plan) -> Result<Started> {
    check_name(&plan.name)?;
    let root = root_for(folder);
    if is_taken(&root, &plan.name)? {
        let cause = format!("the problem `{}` exists already", plan.name);
        return Err(Error::at(root, cause, "choose another name"));
    }
    let nested = nesting::make_room(&root)?;
    let [solutions, cases] = [SOLUTIONS, CASES].map(|half| root.join(half).join(&plan.name));
    let started = Started {
        settings: cases.join(PROBLEM_FILE),
        solution: solutions.join(&plan.solution.file_name),
        nested,
    };
    create(&started.settings, settings_text(plan).as_bytes())?;
    create(&started.solution, &plan.solution.content)?;
    for (texts, number) in plan.samples.iter().zip(1..) {
        create_case(&cases, &format!("sample/{number}"), texts)?;
    }
    Ok(started)
}

fn root_for(folder: &Path) -> PathBuf {
    let folder = paths::resolve(folder, "");
    find_workspace(&folder).unwrap_or(folder)
}

fn is_taken(root: &Path, name: &str) -> Result<bool> {
    Ok(match nesting::only_problem(root)? {
        Some(only) => only == name,
        None => [SOLUTIONS, CASES]
            .iter()
            .any(|half| paths::is_taken(&root.join(half).join(name))),
    })
}

fn check_name(name: &str) -> Result<()> {
    let is_odd = |c: char| c == '/' || c == '\\' || c.is_control();
    let cause = if name.trim().is_empty() || name.len() > 200 || name.contains(is_odd) {
        "is not a plain name of a folder"
    } else if name.starts_with(['.', '-']) {
        "starts with a dot or a dash"
    } else if solutions::is_verdict_folder(name) {
        "is the name of a verdict folder"
    } else {
        return Ok(());
    };
    let fix = "choose a name like two-sum";
    Err(Error::new(format!("`{name}` {cause}"), fix))
}

fn settings_text(plan: &Plan) -> String {
    let mut text = String::new();
    for (key, value) in &plan.settings {
        text += &format!("{key} = {}\n", toml::Value::from(value.as_str()));
    }
    for (key, default) in [("time_limit", "2s"), ("memory_limit", "256MiB")] {
        if plan.settings.iter().all(|setting| setting.0 != key) {
            text += &format!("# {key} = \"{default}\"\n");
        }
    }
    text
}

/// Writes both files of a case, or neither.
fn create_case(folder: &Path, name: &str, (input, answer): &Texts) -> Result<PathBuf> {
    let input_path = folder.join(format!("{name}.in"));
    create(&input_path, input)?;
    create(&folder.join(format!("{name}.out")), answer).inspect_err(|_| {
        let _ = fs::remove_file(&input_path);
    })?;
    Ok(input_path)
}

fn create(path: &Path, content: &[u8]) -> Result<()> {
    let folder = paths::parent(path);
    fs::create_dir_all(folder).at_path(folder)?;
    let mut file = File::create_new(path).at_path(path)?;
    file.write_all(content).at_path(path).inspect_err(|_| {
        let _ = fs::remove_file(path);
    })
}
