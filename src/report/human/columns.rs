//! The columns of a grid, each with a cell for every solution.

use std::collections::HashSet;
use std::ops::Range;

use anstyle::Style;

use crate::model::{CaseResult, GroupResult, SolutionResult, Verdict};
use crate::report::style::{CAUTION, GOOD, PLAIN, QUIET, paint};
use crate::report::summary::{CaseStatus, grid_letter};
use crate::report::text::{clip, clip_start, one_line, pad, pad_start, width};
use crate::report::words::{base_name, folder_of, number};

/// Cases come in blocks of this many, so that they can be counted by eye.
const BLOCK_SIZE: usize = 10;

/// A heading, then a cell per solution, all equally wide.
pub struct Column {
    pub cells: Vec<String>,
    pub width: usize,
}

impl Column {
    pub fn left(heading: &str, cells: impl Iterator<Item = String>) -> Self {
        Self::aligned(heading, cells, pad)
    }

    pub fn right(heading: &str, cells: impl Iterator<Item = String>) -> Self {
        Self::aligned(heading, cells, pad_start)
    }

    fn aligned(
        heading: &str,
        cells: impl Iterator<Item = String>,
        align: fn(&str, usize) -> String,
    ) -> Self {
        let cells: Vec<_> = [paint(QUIET, heading)].into_iter().chain(cells).collect();
        let width = cells.iter().map(|cell| width(cell)).max().unwrap_or(0);
        let cells = cells.iter().map(|cell| align(cell, width)).collect();
        Self { cells, width }
    }
}

/// The labels shown with the letters of the cases.
#[derive(Clone, Copy, PartialEq)]
pub enum CaseLabels {
    None,
    Headings,
    /// Headings, and the points after each folder that is a group.
    Points,
}

/// A letter for each case, in blocks that never span two folders.
pub fn of_cases(solutions: &[&SolutionResult], labels: CaseLabels) -> Vec<Column> {
    let mut columns = Vec::new();
    let mut start = 0;
    for cases in folders(solutions) {
        let folder = folder_of(&cases[0]);
        for (index, block) in cases.chunks(BLOCK_SIZE).enumerate() {
            let heading = match (folder, index) {
                _ if labels == CaseLabels::None => "",
                ("", _) => &block[0].name,
                (_, 0) => base_name(folder),
                _ => "",
            };
            let heading = clip(&one_line(heading), BLOCK_SIZE);
            columns.push(letters(&heading, solutions, start..start + block.len(), 1));
            start += block.len();
        }
        if labels == CaseLabels::Points
            && let Some(group) = all_groups(solutions)
                .iter()
                .find(|group| group.name == folder)
        {
            let heading = group.max_score.map(|max| format!("/{}", number(max)));
            columns.push(of_group(
                &heading.unwrap_or_default(),
                solutions,
                group,
                points,
            ));
        }
    }
    columns
}

/// Whether every group is a folder of cases, so that `CaseLabels::Points` shows them all.
pub fn groups_are_folders(solutions: &[&SolutionResult]) -> bool {
    let names: HashSet<_> = folders(solutions)
        .map(|cases| folder_of(&cases[0]))
        .collect();
    all_groups(solutions)
        .iter()
        .all(|group| names.contains(&*group.name))
}

fn folders<'a>(solutions: &[&'a SolutionResult]) -> impl Iterator<Item = &'a [CaseResult]> {
    all_cases(solutions).chunk_by(|a, b| folder_of(a) == folder_of(b))
}

/// A single column for when there are too many cases: each letter shows the worst of several.
pub fn of_buckets(solutions: &[&SolutionResult], available: usize) -> Column {
    let cases = all_cases(solutions).len();
    let cases_per_letter = cases.div_ceil(available);
    let heading = match cases_per_letter {
        1 => "cases".to_owned(),
        _ => format!("the worst of each {cases_per_letter} cases"),
    };
    letters(&heading, solutions, 0..cases, cases_per_letter)
}

pub fn all_cases<'a>(solutions: &[&'a SolutionResult]) -> &'a [CaseResult] {
    let lists = solutions.iter().map(|solution| solution.cases.as_slice());
    lists.max_by_key(|cases| cases.len()).unwrap_or_default()
}

fn letters(
    heading: &str,
    solutions: &[&SolutionResult],
    range: Range<usize>,
    cases_per_letter: usize,
) -> Column {
    let cell = |solution: &&SolutionResult| {
        let cases = solution.cases.get(range.clone()).unwrap_or_default();
        let worst = cases
            .chunks(cases_per_letter)
            .filter_map(|cases| cases.iter().min_by_key(|case| CaseStatus::of(case)));
        let marks: Vec<_> = worst
            .map(|case| (CaseStatus::of(case).style(), grid_letter(case)))
            .collect();
        let paint_run = |run: &[(Style, char)]| {
            paint(run[0].0, &String::from_iter(run.iter().map(|mark| mark.1)))
        };
        marks.chunk_by(|a, b| a.0 == b.0).map(paint_run).collect()
    };
    Column::left(heading, solutions.iter().map(cell))
}

/// A column of points for each group. A verdict other than AC is shown before the points.
pub fn of_groups(solutions: &[&SolutionResult]) -> Vec<Column> {
    let cell = |group: &GroupResult| match group.verdict {
        Verdict::Accepted => points(group),
        verdict => format!(" {} {}", paint(CAUTION, verdict.code()), points(group)),
    };
    let column = |group: &GroupResult| {
        let name = clip_start(&one_line(&group.name), 16);
        let heading = match group.max_score {
            Some(max) => format!(" {name} ({})", number(max)),
            None => format!(" {name}"),
        };
        of_group(&heading, solutions, group, cell)
    };
    all_groups(solutions).iter().map(column).collect()
}

fn all_groups<'a>(solutions: &[&'a SolutionResult]) -> &'a [GroupResult] {
    let lists = solutions.iter().map(|solution| solution.groups.as_slice());
    lists.max_by_key(|groups| groups.len()).unwrap_or_default()
}

fn of_group(
    heading: &str,
    solutions: &[&SolutionResult],
    group: &GroupResult,
    cell: fn(&GroupResult) -> String,
) -> Column {
    let cells = solutions.iter().map(|solution| {
        let own = solution.groups.iter().find(|own| own.name == group.name);
        own.map(cell).unwrap_or_default()
    });
    Column::right(heading, cells)
}

fn points(group: &GroupResult) -> String {
    let is_full =
        group.verdict == Verdict::Accepted && group.max_score.is_none_or(|max| group.score >= max);
    paint(if is_full { GOOD } else { PLAIN }, &number(group.score))
}
