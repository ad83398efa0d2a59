//! Finding the cases in a folder.

mod filter;
mod naming;
mod pairing;
pub mod typed;

use std::path::{Path, PathBuf};

pub use filter::Filter;
use naming::{Half, Role};
use pairing::Pairing;

use super::config::PROBLEM_FILE;
use super::programs;
use crate::model::{Answer, Case, Error, Input, PassedOver, Problem, Result};
use crate::store::order;
use crate::store::walk::{self, Entry, Kind};

pub const TOOLS: &str = "tools";
const NO_CASE: &str = "not named like an input or an answer";

#[derive(Debug, Clone, PartialEq)]
pub enum Place {
    /// A folder that is there to hold cases.
    Folder(PathBuf),
    /// A folder of sources, with perhaps a few cases among them.
    AmongSources(PathBuf),
}

#[derive(Default)]
pub struct Found {
    pub cases: Vec<Case>,
    pub passed_over: Vec<PassedOver>,
    /// What is wrong with the cases. It need not stop a command that judges none.
    pub faults: Vec<Error>,
    /// The files and folders that hold them, wherever links lead.
    pub hidden_paths: Vec<PathBuf>,
}

/// The cases of all `places`, in no order. Where several have some, the folders name groups.
pub fn find(places: &[Place], problem: &Problem) -> Result<Found> {
    let each = places.iter().map(|place| find_in(place, problem));
    let each: Vec<_> = each.collect::<Result<_>>()?;
    let is_spread = each.iter().filter(|found| !found.cases.is_empty()).count() > 1;
    let mut all = Found::default();
    for (place, mut found) in places.iter().zip(each) {
        if let (true, Place::Folder(folder)) = (is_spread, place) {
            for case in &mut found.cases {
                case.name = format!("{}/{}", walk::name_of(folder), case.name);
            }
        }
        all.cases.append(&mut found.cases);
        all.passed_over.append(&mut found.passed_over);
        all.faults.append(&mut found.faults);
        all.hidden_paths.append(&mut found.hidden_paths);
    }
    all.passed_over.sort_by(|a, b| a.path.cmp(&b.path));
    all.faults.sort_by_cached_key(Error::to_string);
    Ok(all)
}

/// Puts cases in order, and refuses two of one name.
pub fn arrange(cases: &mut [Case], folder: &Path) -> Result<()> {
    cases.sort_unstable_by(|a, b| order::natural(&a.name, &b.name));
    match cases.windows(2).find(|pair| pair[0].name == pair[1].name) {
        Some(pair) => {
            let cause = format!("two cases are named `{}`", pair[0].name);
            Err(Error::at(folder, cause, "rename one of them"))
        }
        None => Ok(()),
    }
}

pub fn looks_like_a_case(file: &Entry) -> bool {
    typed::is_named_examples(file) || Half::of(&file.name).is_some_and(|it| it.is_telling(false))
}

fn find_in(place: &Place, problem: &Problem) -> Result<Found> {
    let among_sources = matches!(place, Place::AmongSources(_));
    let (mut found, mut pairing) = (Found::default(), Pairing::default());
    if let Place::Folder(folder) = place {
        found.hidden_paths.push(folder.clone());
    }
    for entry in entries_of(place)? {
        if entry.is_link && !among_sources {
            found.hidden_paths.extend(entry.path.canonicalize());
        }
        // It may have led to a whole group.
        if entry.kind == Kind::BrokenLink && !among_sources {
            found.faults.extend(entry.require_readable().err());
        }
        if entry.is_folder() {
            continue;
        }
        let half = Half::of(&entry.name).filter(|half| !is_program(&entry, half, among_sources));
        match half {
            Some(half) => pairing.add(half, entry, among_sources),
            None => take_other(entry, among_sources, problem, &mut found),
        }
    }
    pairing.finish(problem.tools.interactor.is_some(), &mut found);
    if among_sources {
        found.hidden_paths.extend(files_of(&found.cases));
        found.passed_over.retain(|it| it.reason != NO_CASE);
        let spare_answers = found.passed_over.iter().map(|it| it.path.clone());
        found.hidden_paths.extend(spare_answers);
    }
    Ok(found)
}

fn entries_of(place: &Place) -> Result<Vec<Entry>> {
    match place {
        Place::Folder(folder) => walk::tree(folder, |entry| entry.name != TOOLS),
        Place::AmongSources(folder) => {
            // Without `in/`, a folder `out/` is a compiler's.
            let is_split = ["in", "input", "inputs"].map(|name| folder.join(name).is_dir());
            let is_side = |entry: &Entry| naming::role_of(&entry.name).is_some();
            walk::tree(folder, |entry| is_split.contains(&true) && is_side(entry))
        }
    }
}

/// Compilers write `a.out`, and people ask them for `main.out`. A numbered file is never opened.
fn is_program(entry: &Entry, half: &Half, among_sources: bool) -> bool {
    let is_unnumbered = !half.case.ends_with(|c: char| c.is_ascii_digit());
    half.role == Role::Answer
        && (entry.file_name() == "a.out" || among_sources && is_unnumbered)
        && programs::is_binary(entry)
}

/// A file that is no half of a pair.
fn take_other(entry: Entry, among_sources: bool, problem: &Problem, found: &mut Found) {
    if typed::is_named_examples(&entry) || !among_sources && typed::starts_with_example(&entry) {
        match typed::read_examples(&entry, problem.signature.as_ref()) {
            Ok(mut cases) => found.cases.append(&mut cases),
            Err(fault) => found.faults.push(fault),
        }
        found
            .hidden_paths
            .extend(among_sources.then_some(entry.path));
    } else if entry.file_name() == PROBLEM_FILE && entry.name != PROBLEM_FILE {
        found.faults.push(Error::at(
            entry.path,
            "these settings lie inside a group of cases, where they would not be read",
            "move the file up, or give this problem a folder of the same name in solutions/",
        ));
    } else if ![PROBLEM_FILE, "statement.md"].contains(&entry.name.as_str()) {
        found.passed_over.push(entry.passed_over(NO_CASE));
    }
}

pub fn files_of(cases: &[Case]) -> impl Iterator<Item = PathBuf> {
    let halves = cases
        .iter()
        .flat_map(|case| match (&case.input, &case.answer) {
            (Input::Stored(input), Answer::Stored(answer)) => [input.path(), answer.path()],
            _ => [None, None],
        });
    halves.flatten().map(Path::to_owned)
}
