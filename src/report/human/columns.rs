//! The columns of a grid, each with a cell for every solution.

use std::collections::HashSet;
use std::ops::Range;

use anstyle::Style;

use crate::model::{CaseResult, GroupResult, SolutionResult, Verdict};
use crate::report::standing::{Tone, letter};
use crate::report::style::{CAUTION, GOOD, PLAIN, QUIET, paint};
use crate::report::text::{clip, clip_start, one_line, pad, pad_start, width};
use crate::report::words::{folder_of, last_part, number};

/// Cases come in blocks of this many, so that they can be counted by eye.
const BLOCK: usize = 10;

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

/// What goes with the letters of the cases.
#[derive(Clone, Copy, PartialEq)]
pub enum Trim {
    Bare,
    Headings,
    /// Headings, and the points after each folder that is a group.
    Points,
}

/// A letter for each case, in blocks that never span two folders.
pub fn of_cases(solutions: &[&SolutionResult], trim: Trim) -> Vec<Column> {
    let mut columns = Vec::new();
    let mut start = 0;
    for cases in folders(solutions) {
        let folder = folder_of(&cases[0]);
        for (index, block) in cases.chunks(BLOCK).enumerate() {
            let heading = match (folder, index) {
                _ if trim == Trim::Bare => "",
                ("", _) => &block[0].name,
                (_, 0) => last_part(folder),
                _ => "",
            };
            let heading = clip(&one_line(heading), BLOCK);
            columns.push(letters(&heading, solutions, start..start + block.len(), 1));
            start += block.len();
        }
        if trim == Trim::Points
            && let Some(group) = all_groups(solutions)
                .iter()
                .find(|group| group.name == folder)
        {
            let heading = group.max_score.map(|most| format!("/{}", number(most)));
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

/// Whether `Trim::Points` shows every group.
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

/// Too many cases for a letter each: one column, whose letters show the worst of a stretch.
pub fn of_stretches(solutions: &[&SolutionResult], room: usize) -> Column {
    let cases = all_cases(solutions).len();
    let stretch = cases.div_ceil(room);
    let heading = match stretch {
        1 => "cases".to_owned(),
        _ => format!("the worst of each {stretch} cases"),
    };
    letters(&heading, solutions, 0..cases, stretch)
}

pub fn all_cases<'a>(solutions: &[&'a SolutionResult]) -> &'a [CaseResult] {
    let lists = solutions.iter().map(|solution| solution.cases.as_slice());
    lists.max_by_key(|cases| cases.len()).unwrap_or_default()
}

fn letters(
    heading: &str,
    solutions: &[&SolutionResult],
    range: Range<usize>,
    stretch: usize,
) -> Column {
    let cell = |solution: &&SolutionResult| {
        let cases = solution.cases.get(range.clone()).unwrap_or_default();
        let worst = cases
            .chunks(stretch)
            .filter_map(|cases| cases.iter().min_by_key(|case| Tone::of(case)));
        let marks: Vec<_> = worst
            .map(|case| (Tone::of(case).style(), letter(case)))
            .collect();
        let paint_run = |run: &[(Style, char)]| {
            paint(run[0].0, &String::from_iter(run.iter().map(|mark| mark.1)))
        };
        marks.chunk_by(|a, b| a.0 == b.0).map(paint_run).collect()
    };
    Column::left(heading, solutions.iter().map(cell))
}

/// The points in each group, after the verdict where that is not AC.
pub fn of_groups(solutions: &[&SolutionResult]) -> Vec<Column> {
    let cell = |group: &GroupResult| match group.verdict {
        Verdict::Accepted => points(group),
        verdict => format!(" {} {}", paint(CAUTION, verdict.code()), points(group)),
    };
    let column = |group: &GroupResult| {
        let name = clip_start(&one_line(&group.name), 16);
        let heading = match group.max_score {
            Some(most) => format!(" {name} ({})", number(most)),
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
    let is_full = group.verdict == Verdict::Accepted
        && group.max_score.is_none_or(|most| group.score >= most);
    paint(if is_full { GOOD } else { PLAIN }, &number(group.score))
}
