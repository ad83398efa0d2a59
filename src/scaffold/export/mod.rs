//! Writes a problem as a Kattis package.
//!
//! The whole package is put together in memory, with its cases only named, before any of it is
//! written. `templates/` has the Python validators that take the place of this judge's own code.

mod data;
mod destination;
mod folders;
mod metadata;
mod names;
mod scripts;
mod statement;
mod submissions;
#[cfg(test)]
mod tests;
mod validators;

use std::collections::BTreeMap;

pub use destination::Destination;

use crate::compile::Standalone;
use crate::model::{
    Case, Data, Error, Problem, Result, SelectedProblem, Solution, SolutionResult, Tool,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Version {
    #[value(name = "2025-09")]
    Current,
    Legacy,
}

/// A solution or a tool, with its files or the reason why it cannot stand alone.
pub type Program<'a, T> = (&'a T, Result<Standalone, String>);

/// A problem with its cases made and its programs staged.
pub struct Contents<'a> {
    pub problem: &'a Problem,
    pub version: Version,
    pub cases: Vec<ExportedCase<'a>>,
    pub solutions: Vec<Program<'a, Solution>>,
    pub validators: Vec<Program<'a, Tool>>,
    pub checkers: Vec<Program<'a, Tool>>,
    pub interactor: Option<Program<'a, Tool>>,
    /// Those of the solutions that may fail. Only the legacy format needs them: its folders say
    /// what a whole run gets, which a declaration leaves open.
    pub results: Vec<SolutionResult>,
}

pub struct ExportedCase<'a> {
    pub definition: &'a Case,
    pub input: Data,
    pub answer: Data,
}

#[derive(Default)]
pub struct Package {
    /// By their paths in the package.
    files: BTreeMap<String, File>,
    /// What the package lacks, or does otherwise than the problem.
    pub warnings: Vec<String>,
    cases: usize,
    submissions: usize,
}

struct File {
    data: Data,
    /// Keeps a BOM, CRLF and UTF-16 as they are.
    is_verbatim: bool,
}

/// Refuses, before any work is done, a problem that would not make a whole package.
pub fn check(selected: &SelectedProblem) -> Result<()> {
    let problem = &selected.problem;
    let is_kattis = |root: &&std::path::PathBuf| {
        root.join("problem.yaml").exists() || root.join("data/secret").is_dir()
    };
    if let Some(root) = problem.package.as_ref().filter(is_kattis) {
        return Err(Error::at(
            root,
            "this is a Kattis package already",
            "copy it",
        ));
    }
    if problem.cases.is_empty() {
        let cause = format!("{} has no cases", problem.name);
        return Err(Error::new(cause, "add some, as with `judge add`"));
    }
    selected
        .diagnostics
        .errors
        .first()
        .cloned()
        .map_or(Ok(()), Err)
}

pub fn package(contents: &Contents) -> Result<Package> {
    let mut package = Package::default();
    let folders = folders::arrange(contents);
    validators::add_input_validators(&mut package, contents, &folders);
    let validation = validators::add_output_validator(&mut package, contents, &folders)?;
    data::add(&mut package, contents, &folders, &validation);
    submissions::add(&mut package, contents, &folders);
    statement::add(&mut package, contents)?;
    metadata::add(&mut package, contents, &validation);
    Ok(package)
}

impl Contents<'_> {
    fn is_legacy(&self) -> bool {
        self.version == Version::Legacy
    }

    fn title(&self) -> &str {
        self.problem.title.as_ref().unwrap_or(&self.problem.name)
    }
}

impl Package {
    /// `12 cases and 1 submission`.
    pub fn summary(&self) -> String {
        let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let cases = count(self.cases, "case");
        format!("{cases} and {}", count(self.submissions, "submission"))
    }

    fn add(&mut self, path: impl Into<String>, content: impl AsRef<[u8]>) {
        let (data, is_verbatim) = (Data::bytes(content), true);
        self.files.insert(path.into(), File { data, is_verbatim });
    }

    fn add_program(&mut self, folder: &str, program: &Standalone) {
        for (name, content) in &program.files {
            self.add(format!("{folder}/{}", name.display()), content);
        }
    }

    fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }
}

/// A YAML scalar or list: JSON is YAML.
fn quoted(value: impl Into<serde_json::Value>) -> String {
    value.into().to_string()
}
