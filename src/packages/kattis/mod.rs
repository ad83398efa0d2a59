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

use self::data::Folder;
use self::metadata::Metadata;
use crate::model::{Data, Diagnostics, Languages, Problem, Result, Source};
use crate::packages::refusal;
use crate::store::walk;

pub const MARKER: &str = "problem.yaml";
const BAPCTOOLS_MARKER: &str = "generators/generators.yaml";

/// Parts of a package that we leave alone, and what follows from that.
const IDLE_PARTS: [(&str, &str); 9] = [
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
    substitutions: Vec<(String, String)>,
}

pub fn read(root: &Path, problem: &mut Problem, diagnostics: &mut Diagnostics) -> Result<()> {
    let package = Package::open(root)?;
    package.metadata.apply(problem, diagnostics)?;
    programs::read_input_validators(&package, problem, diagnostics)?;
    programs::read_output_validators(&package, problem, diagnostics)?;
    let data = Folder::read(&package, diagnostics)?;
    cases::read(&package, &data, problem)?;
    let best_score = scoring::read(&package, &data, problem, diagnostics)?;
    submissions::read(&package, best_score, problem, diagnostics)?;

    for (part, consequence) in IDLE_PARTS {
        if root.join(part).exists() {
            diagnostics.warnings.push(format!("{part} {consequence}"));
        }
    }
    Ok(())
}

pub fn equip(root: &Path, source: &mut Source, languages: &Languages) -> Result<()> {
    let package = Package::open(root)?;
    programs::add_included(&package, source, languages)?;
    // Constants hold in the package's own files, and never in a contestant's.
    confine_constants(&package, source);
    Ok(())
}

/// Replaces constants in the files included with `source`, and leaves its own text alone.
fn confine_constants(package: &Package, source: &mut Source) {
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
        // They are made one after another, so such a chain could double a text at each step.
        let is_nested = |name: &str| substitutions.iter().any(|(_, value)| value.contains(name));
        if let Some((name, _)) = substitutions.iter().find(|(name, _)| is_nested(name)) {
            let feature = format!("`{name}` in the value of a constant");
            return Err(refusal(&metadata.path, &feature));
        }
        Ok(Self {
            root,
            substitutions,
            metadata,
        })
    }

    /// A path as the package's author knows it.
    fn name_of(&self, path: &Path) -> String {
        walk::as_text(path.strip_prefix(self.root).unwrap_or(path))
    }
}

/// What is in a folder, less the names that the format says to ignore.
fn children(folder: &Path) -> Result<Vec<walk::Entry>> {
    let mut entries = walk::children(folder)?;
    entries.retain(|entry| !entry.name.starts_with('-'));
    Ok(entries)
}
