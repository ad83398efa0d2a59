//! `--survey`: solutions that declare nothing, and whose they are.
//!
//! A target that is a folder of submissions is sorted into the problems that the other targets, or
//! else the workspace, hold.

use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::lookalikes::{is_archive, looks_like_a_solution};
use super::programs::{self, EntryKind};
use super::suggestions::listing;
use super::workspace::{CASES, SOLUTIONS, Workspace};
use super::{Request, languages, loading, solutions, targets};
use crate::model::{Error, Errors, Expectation, Languages, PassedOver, Result, Solution};
use crate::packages;
use crate::store::walk::{self, Entry};
use crate::store::{Cache, paths};

const MAX_DEPTH: usize = 8;

pub fn drafts(request: &Request, cache: &Cache, errors: &mut Errors) -> Result<Vec<Draft>> {
    let (mut folders, mut problem_request) = (
        Vec::new(),
        Request {
            targets: Vec::new(),
            ..request.clone()
        },
    );
    for target in &request.targets {
        match folder_of_submissions(request, target, cache)? {
            Some(folder) => folders.push(folder),
            None => problem_request.targets.push(target.clone()),
        }
    }
    let has_problems = request.cases.is_some()
        || !problem_request.targets.is_empty()
        || request.folder.join(CASES).is_dir()
        || targets::enclosing(&request.folder).is_some();
    if folders.is_empty() || !has_problems {
        let mut drafts = loading::drafts(request, cache, errors)?;
        for solution in drafts
            .iter_mut()
            .flat_map(|draft| &mut draft.selection.solutions)
        {
            let is_file = solution.source.path.is_file();
            let author = Path::new(&solution.name).with_extension("");
            enrol(
                solution,
                if is_file {
                    walk::as_text(author)
                } else {
                    solution.name.clone()
                },
            );
        }
        return Ok(drafts);
    }

    let languages = languages(&request.folder)?;
    if request.cases.is_some() && problem_request.targets.is_empty() {
        // Any one program makes `--cases` yield its problem.
        let entries = walk::sorted(walk::tree(&folders[0], |_| true)?);
        let program = entries
            .iter()
            .find(|it| !it.is_folder() && is_program(it, &languages));
        problem_request.targets.push(walk::as_text(
            &program.ok_or_else(|| nothing_found(&folders[0], &[]))?.path,
        ));
    }
    let mut drafts = loading::drafts(&problem_request, cache, errors)?;
    for draft in &mut drafts {
        draft.selection.solutions.clear();
    }
    let mut sorter = Sorter {
        drafts: &mut drafts,
        languages: &languages,
        here: &request.folder,
        strays: Vec::new(),
    };
    for folder in &folders {
        for entry in walk::children(folder)? {
            sorter.top_level(folder, &entry)?;
        }
    }
    let (strays, names) = (
        sorter.strays,
        Vec::from_iter(drafts.iter().map(|it| it.problem.name.clone())),
    );
    drafts.retain(|draft| !draft.selection.solutions.is_empty());
    let first = drafts
        .first_mut()
        .ok_or_else(|| nothing_found(&folders[0], &names))?;
    first.diagnostics.passed_over.extend(strays);
    Ok(drafts)
}

fn enrol(solution: &mut Solution, author: String) {
    (solution.expectation, solution.sets_time_limit) = (Expectation::anything(), false);
    solution.author = Some(author);
}

/// The folder that `target` names, unless it is a problem, or a part or a collection of problems.
fn folder_of_submissions(
    request: &Request,
    target: &str,
    cache: &Cache,
) -> Result<Option<PathBuf>> {
    let path = paths::resolve(&request.folder, target);
    let is_in_problem = targets::enclosing(&path).is_some_and(|root| {
        let mut sides = [SOLUTIONS, CASES].into_iter();
        root == path
            || !Workspace::is_at(root)
            || sides.any(|side| path.starts_with(root.join(side)))
    });
    let is_plain = path.is_dir()
        && !is_in_problem
        && targets::read_packages(&path, &request.folder, cache)?.is_none();
    Ok(is_plain.then_some(path))
}

fn nothing_found(folder: &Path, problems: &[String]) -> Error {
    let fix = match problems {
        [] | [_] => "put a source file, or a folder for each author, in it".to_owned(),
        _ => format!(
            "name each file after its problem, one of {}; or add the problem as a target",
            listing(problems)
        ),
    };
    Error::at(folder, "there is no solution to survey here", fix)
}

fn is_program(entry: &Entry, languages: &Languages) -> bool {
    !matches!(
        programs::classify(entry, languages),
        Ok(EntryKind::NotAProgram(_))
    )
}

struct Sorter<'a> {
    drafts: &'a mut [Draft],
    languages: &'a Languages,
    here: &'a Path,
    strays: Vec<PassedOver>,
}

impl Sorter<'_> {
    /// `PROBLEM/AUTHOR.py`, `AUTHOR/PROBLEM.py`, `AUTHOR_PROBLEM.py`, or `AUTHOR.py` with one problem.
    fn top_level(&mut self, root: &Path, entry: &Entry) -> Result<()> {
        let only = (self.drafts.len() == 1).then_some(0);
        match (self.problem_in_name(entry), entry.is_folder()) {
            (Some((problem, rest)), true) if rest.is_empty() => {
                let samples = walk::children(&entry.path)?;
                samples
                    .iter()
                    .try_for_each(|sample| self.add(root, sample, problem, stem(sample)))
            }
            (_, true) => {
                let mut others = Vec::new();
                let found = self.of_author(root, entry, &entry.name, &mut others, 0)?;
                let mut programs = others.iter().filter(|it| is_program(it, self.languages));
                match (
                    only.filter(|_| found == 0),
                    programs.next(),
                    programs.next(),
                ) {
                    (Some(problem), Some(single), None) => {
                        self.add(root, single, problem, &entry.name)
                    }
                    (Some(problem), Some(_), Some(_)) => {
                        self.add(root, entry, problem, &entry.name)
                    }
                    _ => {
                        others.iter().for_each(|other| self.pass_over(other));
                        Ok(())
                    }
                }
            }
            (_, false) if let Some(problem) = only => self.add(root, entry, problem, stem(entry)),
            (Some((problem, rest)), false) if !rest.is_empty() => {
                self.add(root, entry, problem, &rest)
            }
            (Some((problem, _)), false) => self.add(root, entry, problem, &walk::name_of(root)),
            (None, false) => {
                self.pass_over(entry);
                Ok(())
            }
        }
    }

    /// Adds the programs in an author's `folder` that are named after a problem, and counts them.
    fn of_author(
        &mut self,
        root: &Path,
        folder: &Entry,
        author: &str,
        others: &mut Vec<Entry>,
        depth: usize,
    ) -> Result<usize> {
        let mut found = 0;
        for entry in walk::children(&folder.path)? {
            match self
                .problem_in_name(&entry)
                .filter(|_| is_program(&entry, self.languages))
            {
                Some((problem, _)) => {
                    self.add(root, &entry, problem, author)?;
                    found += 1;
                }
                None if !entry.is_folder() => others.push(entry),
                None if depth < MAX_DEPTH && is_program(&entry, self.languages) => {
                    found += self.of_author(root, &entry, author, others, depth + 1)?;
                }
                None => {}
            }
        }
        Ok(found)
    }

    /// The problem whose name starts or ends the entry's, and the rest of that. Letter case and the
    /// marks between words do not matter, and the longest name wins.
    fn problem_in_name(&self, entry: &Entry) -> Option<(usize, String)> {
        let is_mark = |character: char| !character.is_alphanumeric();
        let letters = |text: &str| text.replace(is_mark, "").to_lowercase();
        let name = stem(entry);
        let cuts = name.match_indices(is_mark).map(|(at, _)| name.split_at(at));
        let splits: Vec<_> = cuts
            .flat_map(|(start, end)| [(start, end), (end, start)])
            .chain([(name, "")])
            .collect();
        let matches = self.drafts.iter().enumerate().filter_map(|(index, draft)| {
            let wanted = letters(&draft.problem.name);
            let (_, rest) = splits.iter().find(|(part, _)| letters(part) == wanted)?;
            Some((index, rest.trim_matches(is_mark).to_owned()))
        });
        matches.min_by_key(|(_, rest)| rest.len())
    }

    fn add(&mut self, root: &Path, entry: &Entry, problem: usize, author: &str) -> Result<()> {
        let draft = &mut self.drafts[problem];
        match solutions::of_entry(entry, &draft.problem) {
            Ok(mut solution) => {
                solution.name = paths::as_target(root, &entry.path);
                solution.target = paths::as_target(self.here, &entry.path);
                enrol(&mut solution, author.to_owned());
                packages::add_package_files(&draft.problem, &mut solution.source)?;
                draft.selection.solutions.push(solution);
            }
            Err(reason) => {
                let is_judgeable = looks_like_a_solution(entry) || is_archive(entry);
                self.strays
                    .push(entry.passed_over(reason).judgeable_if(is_judgeable));
            }
        }
        Ok(())
    }

    fn pass_over(&mut self, entry: &Entry) {
        let is_judgeable =
            is_program(entry, self.languages) || looks_like_a_solution(entry) || is_archive(entry);
        let file = entry.passed_over("it is not a program named after a problem");
        self.strays.push(file.judgeable_if(is_judgeable));
    }
}

fn stem(entry: &Entry) -> &str {
    let name = entry.file_name();
    match name.rsplit_once('.') {
        Some((stem, _)) if !entry.is_folder() => stem,
        _ => name,
    }
}
