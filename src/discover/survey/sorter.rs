//! Tells from a submission's path whose it is, and for which problem.

use std::path::Path;

use super::enrol;
use crate::discover::draft::Draft;
use crate::discover::lookalikes::{is_archive, looks_like_a_solution};
use crate::discover::programs::{self, EntryKind};
use crate::discover::solutions;
use crate::model::{Languages, PassedOver, Result};
use crate::packages;
use crate::store::paths;
use crate::store::walk::{self, Entry};

const MAX_DEPTH: usize = 8;

pub fn is_program(entry: &Entry, languages: &Languages) -> bool {
    !matches!(
        programs::classify(entry, languages),
        Ok(EntryKind::NotAProgram(_))
    )
}

pub struct Sorter<'a> {
    pub drafts: &'a mut [Draft],
    pub languages: &'a Languages,
    pub here: &'a Path,
    pub strays: Vec<PassedOver>,
}

impl Sorter<'_> {
    /// `PROBLEM/AUTHOR.py`, `AUTHOR/PROBLEM.py`, `AUTHOR_PROBLEM.py`, or `AUTHOR.py` with one problem.
    pub fn top_level(&mut self, root: &Path, entry: &Entry) -> Result<()> {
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

    fn problem_in_name(&self, entry: &Entry) -> Option<(usize, String)> {
        problem_in_name(entry, self.drafts.iter().map(|it| it.problem.name.as_str()))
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

/// The one of `problems` whose name starts or ends the entry's, and the rest of that. Letter case and
/// the marks between words do not matter, and the longest name wins.
pub fn problem_in_name<'a>(
    entry: &Entry,
    problems: impl Iterator<Item = &'a str>,
) -> Option<(usize, String)> {
    let is_mark = |character: char| !character.is_alphanumeric();
    let letters = |text: &str| text.replace(is_mark, "").to_lowercase();
    let name = stem(entry);
    let cuts = name.match_indices(is_mark).map(|(at, _)| name.split_at(at));
    let splits: Vec<_> = cuts
        .flat_map(|(start, end)| [(start, end), (end, start)])
        .chain([(name, "")])
        .collect();
    let matches = problems.enumerate().filter_map(|(index, problem)| {
        let wanted = letters(problem);
        let (_, rest) = splits.iter().find(|(part, _)| letters(part) == wanted)?;
        Some((index, rest.trim_matches(is_mark).to_owned()))
    });
    matches.min_by_key(|(_, rest)| rest.len())
}

fn stem(entry: &Entry) -> &str {
    let name = entry.file_name();
    match name.rsplit_once('.') {
        Some((stem, _)) if !entry.is_folder() => stem,
        _ => name,
    }
}
