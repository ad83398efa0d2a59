//! Other tools' problem packages, read in place. Nothing is ever written into one.

mod archive;
mod kattis;
mod library_checker;
mod polygon;
mod program;

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::model::{AtPath, Diagnostics, Error, Languages, Problem, Result, Source};
use crate::store::walk;
use crate::store::{Cache, text};

/// How far below a folder its packages may lie: `contest/day1/problems/a`.
const SEARCH_DEPTH: usize = 3;
/// What macOS adds to a zip: the same folders again, without their files.
const MACOS_SHADOW: &str = "__MACOSX";
const MAX_SETTINGS_BYTES: u64 = 16 << 20;

/// The problems at `path`: a package, a folder of packages, or a zip of either.
/// `None` if it is none of those.
pub fn read(
    path: &Path,
    languages: &Arc<Languages>,
    cache: &Cache,
) -> Result<Option<Vec<(Problem, Diagnostics)>>> {
    let mut found = Vec::new();
    for place in search(path, SEARCH_DEPTH) {
        let label = label(path, &place);
        if let Some(format) = Format::of(&place) {
            found.push((label, format.read(&place, languages)?));
            continue;
        }
        let unpacked = archive::unpack(&place, cache)?;
        for root in search(&unpacked, SEARCH_DEPTH) {
            if let Some(format) = Format::of(&root) {
                let (mut problem, diagnostics) = format.read(&root, languages)?;
                problem.hidden_paths.push(place.clone());
                let within = root.strip_prefix(&unpacked).unwrap_or(&root);
                let label = format!("{label}/{}", walk::as_text(within));
                found.push((
                    label.trim_end_matches('/').to_owned(),
                    (problem, diagnostics),
                ));
            }
        }
    }
    Ok((!found.is_empty()).then(|| named_apart(found)))
}

/// Whether `path` is one package, or a zip that holds some.
pub fn is_package(path: &Path) -> bool {
    Format::of(path).is_some() || archive::may_hold(path, Format::MARKERS)
}

/// Gives a solution from elsewhere the files that the package of `problem` builds into every
/// solution. Does nothing for other problems.
pub fn equip(problem: &Problem, source: &mut Source) -> Result<()> {
    let Some(root) = &problem.package else {
        return Ok(());
    };
    match Format::of(root) {
        Some(Format::Kattis) => kattis::equip(root, source, &problem.languages),
        Some(Format::Polygon) => polygon::equip(root, source, &problem.languages),
        Some(Format::LibraryChecker) | None => Ok(()),
    }
}

#[derive(Debug, Clone, Copy)]
enum Format {
    Kattis,
    Polygon,
    LibraryChecker,
}

impl Format {
    const MARKERS: &[&str] = &[kattis::MARKER, polygon::MARKER, library_checker::MARKER];

    fn of(folder: &Path) -> Option<Self> {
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
    if depth == 0 || !path.is_dir() || path.ends_with(MACOS_SHADOW) {
        return Vec::new();
    }
    // Any folder at all may be searched, so one that cannot be listed is no fault.
    let children = walk::children(path).unwrap_or_default();
    let found = children.iter().flat_map(|it| search(&it.path, depth - 1));
    let found: Vec<_> = found.collect();
    // Nor is a stray damaged zip, unless there are packages beside it.
    if found.iter().all(|place| archive::is_damaged(place)) {
        return Vec::new();
    }
    found
}

/// The path from `start` to `place`, or its name where they are the same.
fn label(start: &Path, place: &Path) -> String {
    match place.strip_prefix(start) {
        Ok(within) if !within.as_os_str().is_empty() => walk::as_text(within),
        _ => walk::name_of(place),
    }
}

/// Problems that share a name go by their labels instead.
fn named_apart(found: Vec<(String, (Problem, Diagnostics))>) -> Vec<(Problem, Diagnostics)> {
    let mut uses = HashMap::<String, usize>::new();
    for (_, (problem, _)) in &found {
        *uses.entry(problem.name.clone()).or_default() += 1;
    }
    let rename = |(label, (mut problem, diagnostics)): (String, (Problem, _))| {
        if uses[&problem.name] > 1 {
            problem.name = label;
        }
        (problem, diagnostics)
    };
    found.into_iter().map(rename).collect()
}

fn read_settings(path: &Path) -> Result<String> {
    text::read(path, MAX_SETTINGS_BYTES)
}

/// The path that a package's `settings` file means by `name`, which may not leave the package.
fn inside(settings: &Path, name: &str) -> Result<PathBuf> {
    let name = name.replace('\\', "/");
    let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if name.is_empty() || !Path::new(&name).components().all(stays) {
        let cause = format!("`{name}` is not a path inside the package");
        return Err(Error::at(
            settings,
            cause,
            "give it from the package's folder, without `..`",
        ));
    }
    Ok(settings.with_file_name(name))
}

/// As [`inside`], for a file that must be there.
fn existing(settings: &Path, name: &str) -> Result<PathBuf> {
    let path = inside(settings, name)?;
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
            "give between a millisecond and a day",
        ));
    }
    Ok(Duration::from_secs_f64(seconds))
}

fn size_limit(settings: &Path, bytes: f64) -> Result<u64> {
    if !(1024.0..=(1u64 << 40) as f64).contains(&bytes) {
        let cause = format!("{bytes} bytes cannot be a limit");
        return Err(Error::at(settings, cause, "give between 1 KiB and 1 TiB"));
    }
    Ok(bytes as u64)
}

/// For a feature without which verdicts or scores would be wrong.
fn refusal(settings: &Path, feature: &str) -> Error {
    let fix = "judge this package with its own tools; docs/packages.md lists what is supported";
    Error::at(settings, format!("{feature} is not supported"), fix)
}
