//! Finding the cases in a folder.

mod filter;
mod naming;
mod pairing;
pub mod typed;
mod words;

use std::path::{Path, PathBuf};

pub use filter::Filter;
use naming::{CaseFile, Role};
use pairing::Pairing;

use super::config::PROBLEM_FILE;
use super::lookalikes::{is_archive, is_named_for_tests, may_be_test_data};
use super::loose::CASE_FOLDERS;
use super::programs;
use crate::model::{Answer, Case, Error, Input, PassedOver, Problem, Result};
use crate::store::order;
use crate::store::walk::{self, Entry, Kind};

pub const STATEMENT_FILE: &str = "statement.md";

pub const TOOLS: &str = "tools";
const NOT_A_CASE: &str = "not named like an input or an answer";
const NO_PARTNER: &str = "no file pairs with it: name an input and its answer like 1.in and 1.out";
const NOT_SEARCHED: &str = "it is not searched for cases: name it with --cases";

/// A folder in which to look for cases.
#[derive(Debug, Clone, PartialEq)]
pub enum CaseLocation {
    /// A folder dedicated to cases.
    Folder(PathBuf),
    /// A folder of sources, with perhaps a few cases among them.
    AmongSources(PathBuf),
}

#[derive(Default)]
pub struct FoundCases {
    pub cases: Vec<Case>,
    pub passed_over: Vec<PassedOver>,
    /// Errors in the cases. They stop only the commands that judge cases.
    pub faults: Vec<Error>,
    /// The files and folders that hold the cases, link targets included. Solutions may not read
    /// them.
    pub hidden_paths: Vec<PathBuf>,
}

/// The cases of all `locations`, unsorted. If several locations have cases, each folder's name
/// becomes a group.
pub fn find(locations: &[CaseLocation], problem: &Problem) -> Result<FoundCases> {
    let per_location = locations.iter().map(|location| find_in(location, problem));
    let per_location: Vec<_> = per_location.collect::<Result<_>>()?;
    let needs_prefix = per_location
        .iter()
        .filter(|found| !found.cases.is_empty())
        .count()
        > 1;
    let mut all = FoundCases::default();
    for (location, mut found) in locations.iter().zip(per_location) {
        if let (true, CaseLocation::Folder(folder)) = (needs_prefix, location) {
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

/// Sorts cases in natural order, and fails if two have the same name.
pub fn sort_and_check_names(cases: &mut [Case], folder: &Path) -> Result<()> {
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
    let is_numbered_text = naming::without_txt(&file.name)
        .is_some_and(|stem| stem.contains(|c: char| c.is_ascii_digit()));
    typed::is_named_examples(file)
        || (is_numbered_text && !words::readings(file.file_name()).is_empty())
        || CaseFile::parse(&file.name).is_some_and(|name| name.is_unambiguous(false))
}

fn find_in(location: &CaseLocation, problem: &Problem) -> Result<FoundCases> {
    let among_sources = matches!(location, CaseLocation::AmongSources(_));
    let (mut found, mut pairing) = (FoundCases::default(), Pairing::default());
    if let CaseLocation::Folder(folder) = location {
        found.hidden_paths.push(folder.clone());
    }
    for entry in entries_of(location)? {
        if entry.is_link && !among_sources {
            found.hidden_paths.extend(entry.path.canonicalize());
        }
        // A broken link may stand for a whole group of cases, so it cannot be ignored.
        if entry.kind == Kind::BrokenLink && !among_sources {
            found.faults.extend(entry.require_readable().err());
        }
        if entry.is_folder() {
            if among_sources && holds_unsearched_cases(&entry) {
                found
                    .passed_over
                    .push(entry.passed_over(NOT_SEARCHED).judgeable_if(true));
            }
            continue;
        }
        let case_file = CaseFile::parse(&entry.name)
            .filter(|case_file| !is_program(&entry, case_file, among_sources));
        match case_file {
            Some(case_file) => pairing.add(case_file, entry, among_sources),
            None if read_special_file(&entry, among_sources, problem, &mut found) => {}
            None if may_be_test_data(&entry, &problem.languages) => pairing.add_other(entry),
            None if is_archive(&entry) && (!among_sources || may_hold_cases(&entry)) => {
                found
                    .passed_over
                    .push(entry.passed_over(NOT_SEARCHED).judgeable_if(true));
            }
            None if among_sources => {}
            None => found.passed_over.push(entry.passed_over(NOT_A_CASE)),
        }
    }
    let unpaired = pairing.finish(problem.tools.interactor.is_some(), &mut found);
    if among_sources {
        found.hidden_paths.extend(files_of(&found.cases));
        let examples = found
            .passed_over
            .iter()
            .filter(|file| !file.looks_judgeable);
        found
            .hidden_paths
            .extend(examples.map(|file| file.path.clone()));
    }
    for file in unpaired {
        if looks_like_half_a_case(&file, among_sources) {
            found
                .passed_over
                .push(file.passed_over(NO_PARTNER).judgeable_if(true));
        } else if !among_sources {
            found.passed_over.push(file.passed_over(NOT_A_CASE));
        }
    }
    Ok(found)
}

fn looks_like_half_a_case(file: &Entry, among_sources: bool) -> bool {
    let name = file.file_name();
    let is_numbered =
        name.contains(|c: char| c.is_ascii_digit()) && (!among_sources || name.contains('.'));
    (is_numbered || is_named_for_tests(name) || !words::readings(name).is_empty())
        && !programs::is_binary(file)
}

/// For an archive beside loose files, such as `samples.zip` or `2.in.gz`.
fn may_hold_cases(archive: &Entry) -> bool {
    let packed = archive.name.rsplit_once('.');
    let packed = packed.and_then(|(name, _)| CaseFile::parse(name));
    is_named_for_tests(&archive.name) || packed.is_some_and(|case| case.is_unambiguous(true))
}

/// For a folder beside loose files, such as `samples/`.
fn holds_unsearched_cases(folder: &Entry) -> bool {
    is_named_for_tests(&folder.name)
        && !folder.name.contains('/')
        && !CASE_FOLDERS.contains(&folder.name.as_str())
        && walk::children(&folder.path).is_ok_and(|files| files.iter().any(looks_like_a_case))
}

fn entries_of(location: &CaseLocation) -> Result<Vec<Entry>> {
    match location {
        CaseLocation::Folder(folder) => walk::tree(folder, |entry| entry.name != TOOLS),
        CaseLocation::AmongSources(folder) => {
            // Without an `in/` beside it, `out/` is build output rather than answers.
            let has_input_folder = ["in", "input", "inputs"].map(|name| folder.join(name).is_dir());
            let is_role_folder = |entry: &Entry| naming::role_of(&entry.name).is_some();
            walk::tree(folder, |entry| {
                has_input_folder.contains(&true) && is_role_folder(entry)
            })
        }
    }
}

/// Whether a file that is named like an answer is really a binary, such as `a.out` or `main.out`.
/// Numbered files are assumed to be answers, which saves opening each of them.
fn is_program(entry: &Entry, case_file: &CaseFile, among_sources: bool) -> bool {
    let is_unnumbered = !case_file.case_name.ends_with(|c: char| c.is_ascii_digit());
    case_file.role == Role::Answer
        && (entry.file_name() == "a.out" || among_sources && is_unnumbered)
        && programs::is_binary(entry)
}

/// Handles a file of examples, of settings or with the statement. Returns false for any other.
fn read_special_file(
    entry: &Entry,
    among_sources: bool,
    problem: &Problem,
    found: &mut FoundCases,
) -> bool {
    if typed::is_named_examples(entry) || !among_sources && typed::starts_with_example(entry) {
        match typed::read_examples(entry, problem.signature.as_ref()) {
            Ok(mut cases) => found.cases.append(&mut cases),
            Err(fault) => found.faults.push(fault),
        }
        found
            .hidden_paths
            .extend(among_sources.then(|| entry.path.clone()));
    } else if entry.file_name() == PROBLEM_FILE && entry.name != PROBLEM_FILE {
        found.faults.push(Error::at(
            &entry.path,
            "these settings are inside a group of cases, where they would not be read",
            "move the file up, or give this problem a folder of the same name in solutions/",
        ));
    } else {
        return [PROBLEM_FILE, STATEMENT_FILE].contains(&entry.name.as_str());
    }
    true
}

/// The input and answer files of the stored cases.
pub fn files_of(cases: &[Case]) -> impl Iterator<Item = PathBuf> {
    let files = cases
        .iter()
        .flat_map(|case| match (&case.input, &case.answer) {
            (Input::Stored(input), Answer::Stored(answer)) => [input.path(), answer.path()],
            _ => [None, None],
        });
    files.flatten().map(Path::to_owned)
}
