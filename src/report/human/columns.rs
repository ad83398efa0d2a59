//! The columns of a grid, each with a cell for every solution.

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

/// A letter for each case, in blocks that never span two folders.
pub fn of_cases(solutions: &[&SolutionResult], with_headings: bool) -> Vec<Column> {
    let mut columns = Vec::new();
    let mut start = 0;
    for folder in all_cases(solutions).chunk_by(|a, b| folder_of(a) == folder_of(b)) {
        for (index, block) in folder.chunks(BLOCK).enumerate() {
            let heading = match folder_of(&block[0]) {
                _ if !with_headings => "",
                "" => &block[0].name,
                name if index == 0 => last_part(name),
                _ => "",
            };
            let heading = clip(&one_line(heading), BLOCK);
            columns.push(letters(&heading, solutions, start..start + block.len(), 1));
            start += block.len();
        }
    }
    columns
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
    let lists = solutions.iter().map(|solution| solution.groups.as_slice());
    let groups = lists.max_by_key(|groups| groups.len()).unwrap_or_default();
    let column = |group: &GroupResult| {
        let cell = |solution: &&SolutionResult| {
            let own = solution.groups.iter().find(|own| own.name == group.name);
            own.map(group_cell).unwrap_or_default()
        };
        let name = clip_start(&one_line(&group.name), 16);
        let heading = match group.max_score {
            Some(most) => format!(" {name} ({})", number(most)),
            None => format!(" {name}"),
        };
        Column::right(&heading, solutions.iter().map(cell))
    };
    groups.iter().map(column).collect()
}

fn group_cell(group: &GroupResult) -> String {
    let points = number(group.score);
    match group.verdict {
        Verdict::Accepted if group.max_score.is_some_and(|most| group.score < most) => {
            paint(PLAIN, &points)
        }
        Verdict::Accepted => paint(GOOD, &points),
        verdict => format!(" {} {points}", paint(CAUTION, verdict.code())),
    }
}
