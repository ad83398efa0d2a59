//! Reads Kattis, Polygon and Library Checker packages in place. A package is never written to.

mod archive;
mod kattis;
mod library_checker;
mod polygon;
mod program;

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use self::archive::{is_zip, unpack};
pub use self::program::asks_for_group;
use crate::model::{AtPath, Diagnostics, Error, Errors, Languages, Problem, Result, Source};
use crate::store::walk;
use crate::store::{Cache, text};

/// How many levels below a folder to search for packages: `contest/day1/problems/a`.
const SEARCH_DEPTH: usize = 3;
/// A folder that macOS adds to zips. It mirrors the real folders, but holds only metadata.
const MACOS_METADATA: &str = "__MACOSX";
const MAX_SETTINGS_BYTES: u64 = 16 << 20;

/// The packages at one path.
#[derive(Default)]
pub struct Packages {
    pub problems: Vec<(Problem, Diagnostics)>,
    /// Those that could not be read.
    pub broken: Errors,
}

/// The problems at `path`: a package, a folder of packages, or a zip of either.
/// Returns `None` if there are no packages at `path`.
pub fn read(path: &Path, languages: &Arc<Languages>, cache: &Cache) -> Result<Option<Packages>> {
    let (mut found, mut broken) = (Vec::new(), Errors::default());
    for location in search(path, SEARCH_DEPTH) {
        let label = label(path, &location);
        if let Some(format) = PackageFormat::detect(&location) {
            let read = broken.isolate(&label, format.read(&location, languages))?;
            found.extend(read.map(|read| (label, read)));
            continue;
        }
        let Some(unpacked) = broken.isolate(&label, archive::unpack(&location, cache))? else {
            continue;
        };
        for root in search(&unpacked, SEARCH_DEPTH) {
            let relative = walk::as_text(root.strip_prefix(&unpacked).unwrap_or(&root));
            let label = format!("{label}/{relative}");
            let label = label.trim_end_matches('/');
            let Some(format) = PackageFormat::detect(&root) else {
                let cause = "a zip inside a zip is not opened";
                broken.record(label, Error::at(&location, cause, "unpack the outer one"))?;
                continue;
            };
            if let Some(mut read) = broken.isolate(label, format.read(&root, languages))? {
                read.0.hidden_paths.push(location.clone());
                found.push((label.to_owned(), read));
            }
        }
    }
    let problems = with_unique_names(found);
    let is_found = !(problems.is_empty() && broken.is_empty());
    Ok(is_found.then_some(Packages { problems, broken }))
}

/// Whether `path` is a package, or a zip that may contain packages.
pub fn is_package(path: &Path) -> bool {
    PackageFormat::detect(path).is_some() || archive::may_hold(path, PackageFormat::MARKERS)
}

/// Adds to an external solution the files that a package builds into each of its own solutions,
/// such as a grader. Does nothing if the problem is not from a package.
pub fn add_package_files(problem: &Problem, source: &mut Source) -> Result<()> {
    let Some(root) = &problem.package else {
        return Ok(());
    };
    match PackageFormat::detect(root) {
        Some(PackageFormat::Kattis) => kattis::add_package_files(root, source, &problem.languages),
        Some(PackageFormat::Polygon) => {
            polygon::add_package_files(root, source, &problem.languages)
        }
        Some(PackageFormat::LibraryChecker) | None => Ok(()),
    }
}

#[derive(Debug, Clone, Copy)]
enum PackageFormat {
    Kattis,
    Polygon,
    LibraryChecker,
}

impl PackageFormat {
    const MARKERS: &[&str] = &[kattis::MARKER, polygon::MARKER, library_checker::MARKER];

    fn detect(folder: &Path) -> Option<Self> {
        let has = |name: &str| folder.join(name).exists();
        if has(polygon::MARKER) {
            Some(Self::Polygon)
        } else if has(kattis::MARKER) || (has("data/secret") && has("submissions")) {
            Some(Self::Kattis)
        } else if has(library_checker::MARKER) && (has("gen") || has("sol")) {
            Some(Self::LibraryChecker)
        } else {
            None
        }
    }

    fn read(self, root: &Path, languages: &Arc<Languages>) -> Result<(Problem, Diagnostics)> {
        let mut diagnostics = Diagnostics::default();
        let mut problem = Problem {
            name: walk::name_of(&root.canonicalize().at_path(root)?),
            package: Some(root.to_owned()),
            hidden_paths: vec![root.to_owned()],
            languages: Arc::clone(languages),
            ..Problem::default()
        };
        match self {
            Self::Kattis => kattis::read(root, &mut problem, &mut diagnostics),
            Self::Polygon => polygon::read(root, &mut problem, &mut diagnostics),
            Self::LibraryChecker => library_checker::read(root, &mut problem, &mut diagnostics),
        }?;
        Ok((problem, diagnostics))
    }
}

/// The packages and zips at or below `path`, in natural order.
fn search(path: &Path, depth: usize) -> Vec<PathBuf> {
    if is_package(path) {
        return vec![path.to_owned()];
    }
    if depth == 0 || !path.is_dir() || path.ends_with(MACOS_METADATA) {
        return Vec::new();
    }
    // The search enters unrelated folders too, so one that cannot be listed is not an error.
    let children = walk::children(path).unwrap_or_default();
    let found = children
        .iter()
        .flat_map(|child| search(&child.path, depth - 1));
    let found: Vec<_> = found.collect();
    // A damaged zip is worth reporting only if there are real packages beside it.
    if found.iter().all(|location| archive::is_damaged(location)) {
        return Vec::new();
    }
    found
}

/// `location` relative to `start`, or its file name if the two are the same path.
fn label(start: &Path, location: &Path) -> String {
    match location.strip_prefix(start) {
        Ok(relative) if !relative.as_os_str().is_empty() => walk::as_text(relative),
        _ => walk::name_of(location),
    }
}

/// Renames problems that share a name to their labels, which are unique.
fn with_unique_names(found: Vec<(String, (Problem, Diagnostics))>) -> Vec<(Problem, Diagnostics)> {
    let mut name_counts = HashMap::<String, usize>::new();
    for (_, (problem, _)) in &found {
        *name_counts.entry(problem.name.clone()).or_default() += 1;
    }
    let rename = |(label, (mut problem, diagnostics)): (String, (Problem, _))| {
        if name_counts[&problem.name] > 1 {
            problem.name = label;
        }
        (problem, diagnostics)
    };
    found.into_iter().map(rename).collect()
}

fn read_settings(path: &Path) -> Result<String> {
    text::read(path, MAX_SETTINGS_BYTES)
}

/// Resolves a path that the file `settings` mentions. Fails if the path leaves the package.
fn path_in_package(settings: &Path, name: &str) -> Result<PathBuf> {
    let name = name.replace('\\', "/");
    let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if name.is_empty() || !Path::new(&name).components().all(stays_inside) {
        let cause = format!("`{name}` is not a path inside the package");
        return Err(Error::at(
            settings,
            cause,
            "make the path relative to the package's folder, without `..`",
        ));
    }
    Ok(settings.with_file_name(name))
}

/// Like [`path_in_package`], but also fails if the file is missing.
fn required_file(settings: &Path, name: &str) -> Result<PathBuf> {
    let path = path_in_package(settings, name)?;
    if !path.is_file() {
        let cause = format!(
            "{} needs this file, and it is missing",
            walk::name_of(settings)
        );
        return Err(Error::at(
            path,
            cause,
            "restore it, or download the package again",
        ));
    }
    Ok(path)
}

fn time_limit(settings: &Path, seconds: f64) -> Result<Duration> {
    if !(0.001..=86_400.0).contains(&seconds) {
        let cause = format!("{seconds} seconds cannot be a time limit");
        return Err(Error::at(
            settings,
            cause,
            "set a limit between a millisecond and a day",
        ));
    }
    Ok(Duration::from_secs_f64(seconds))
}

fn size_limit(settings: &Path, bytes: f64) -> Result<u64> {
    if !(1024.0..=(1u64 << 40) as f64).contains(&bytes) {
        let cause = format!("{bytes} bytes cannot be a limit");
        return Err(Error::at(
            settings,
            cause,
            "set a limit between 1 KiB and 1 TiB",
        ));
    }
    Ok(bytes as u64)
}

/// The error for an unsupported feature that cannot be ignored, as verdicts or scores depend on it.
fn unsupported_error(settings: &Path, feature: &str) -> Error {
    let fix = "judge this package with its own tools; docs/packages.md lists what is supported";
    Error::at(settings, format!("{feature} is not supported"), fix)
}
