//! Kattis and ICPC packages: the legacy format, 2025-09, and the drafts between them.
//!
//! Real packages mix the versions, so each feature is recognised under any of its spellings. The
//! stated version decides only where the defaults differ.

mod cases;
mod data;
mod declarations;
mod metadata;
mod programs;
mod python2;
mod scoring;
mod submissions;
mod yaml;

use std::fs;
use std::path::Path;

use self::data::DataFolder;
use self::metadata::Metadata;
use crate::model::{Data, Diagnostics, Languages, Problem, Result, Source};
use crate::packages::unsupported_error;
use crate::store::walk;

pub const MARKER: &str = "problem.yaml";
const BAPCTOOLS_MARKER: &str = "generators/generators.yaml";

/// Parts of a package that the judge ignores, each with the text of its warning.
const IGNORED_PARTS: [(&str, &str); 9] = [
    (BAPCTOOLS_MARKER, "is not run: only stored cases are judged"),
    ("static_validator", "is not run"),
    ("answer_validators", "is not run"),
    ("input_visualizer", "is not run"),
    ("output_visualizer", "is not run"),
    ("data/invalid_input", "is not used to test the validators"),
    ("data/invalid_answer", "is not used to test the validators"),
    ("data/invalid_output", "is not used to test the validators"),
    ("data/valid_output", "is not used to test the validators"),
];

struct Package<'a> {
    root: &'a Path,
    metadata: Metadata,
    /// Each `{{constant}}`, with its value.
    substitutions: Vec<(String, String)>,
}

pub fn read(root: &Path, problem: &mut Problem, diagnostics: &mut Diagnostics) -> Result<()> {
    let package = Package::open(root)?;
    package.metadata.apply(problem, diagnostics)?;
    programs::read_input_validators(&package, problem, diagnostics)?;
    programs::read_output_validators(&package, problem, diagnostics)?;
    let data = DataFolder::read(&package, diagnostics)?;
    cases::read(&package, &data, problem)?;
    let best_score = scoring::read(&package, &data, problem, diagnostics)?;
    submissions::read(&package, best_score, problem, diagnostics)?;

    for (part, consequence) in IGNORED_PARTS {
        if root.join(part).exists() {
            diagnostics.warnings.push(format!("{part} {consequence}"));
        }
    }
    Ok(())
}

pub fn add_package_files(root: &Path, source: &mut Source, languages: &Languages) -> Result<()> {
    let package = Package::open(root)?;
    programs::build_as_kattis_does(source, languages);
    programs::add_included(&package, source, languages)?;
    // Constants are replaced in the package's own files, never in a contestant's source.
    substitute_in_included_files_only(&package, source);
    Ok(())
}

/// Replaces constants in the files included with `source`, and leaves its own text alone.
fn substitute_in_included_files_only(package: &Package, source: &mut Source) {
    source.substitutions.clear();
    if package.substitutions.is_empty() {
        return;
    }
    for (_, data) in &mut source.overlay {
        if let Some(path) = data.path()
            && let Ok(text) = fs::read_to_string(path)
        {
            *data = Data::bytes(substituted(text, &package.substitutions));
        }
    }
}

fn substituted(text: String, substitutions: &[(String, String)]) -> String {
    let substitute = |text: String, (from, to): &(String, String)| text.replace(from, to);
    substitutions.iter().fold(text, substitute)
}

impl<'a> Package<'a> {
    fn open(root: &'a Path) -> Result<Self> {
        let metadata = Metadata::read(root)?;
        let substitutions = metadata.substitutions();
        // Substitutions run one after another, so nested constants could grow a text exponentially.
        let is_nested = |name: &str| substitutions.iter().any(|(_, value)| value.contains(name));
        if let Some((name, _)) = substitutions.iter().find(|(name, _)| is_nested(name)) {
            let feature = format!("`{name}` in the value of a constant");
            return Err(unsupported_error(&metadata.path, &feature));
        }
        Ok(Self {
            root,
            substitutions,
            metadata,
        })
    }

    /// `path` relative to the package, for messages.
    fn relative_name(&self, path: &Path) -> String {
        walk::as_text(path.strip_prefix(self.root).unwrap_or(path))
    }
}

/// The entries of a folder, except those that the format ignores.
fn children(folder: &Path) -> Result<Vec<walk::Entry>> {
    let mut entries = walk::children(folder)?;
    entries.retain(|entry| is_valid_name(&entry.name));
    Ok(entries)
}

/// The format treats a file with any other name as absent. It lists `.c++` as an extension itself.
fn is_valid_name(name: &str) -> bool {
    let is_valid = |c: char| c.is_ascii_alphanumeric() || "_.-".contains(c);
    !name.starts_with(['-', '.']) && name.trim_end_matches(".c++").chars().all(is_valid)
}

/// Whether the format sees `entry`. A leading dash sets a file aside on purpose, but another
/// invalid name may be a slip, and is reported.
fn is_kept(entry: &walk::Entry, diagnostics: &mut Diagnostics) -> bool {
    let name = entry.file_name();
    if !is_valid_name(name) {
        let reason = "the format ignores such a name: use only A-Z a-z 0-9 _ . and an inner -";
        let is_on_purpose = name.starts_with('-') || name.ends_with(['~', '#']);
        let file = entry.passed_over(reason).judgeable_if(!is_on_purpose);
        diagnostics.passed_over.push(file);
    }
    is_valid_name(name)
}
