//! A survey at a terminal: authors by problems, then how many pass each case.

use super::MARGIN;
use super::columns::Column;
use super::grid::{bands, heading};
use crate::model::{ProblemResult, Report};
use crate::report::style::{GOOD, PLAIN, QUIET, paint};
use crate::report::survey::{Survey, cell, is_accepted, pass_rates};
use crate::report::text::{COLUMNS, clip, clip_start, one_line, pad, width};
use crate::report::words;

/// Of more cases than these, only the hardest are shown.
const MAX_RATES: usize = 48;

pub fn sections(report: &Report) -> Vec<Vec<String>> {
    let survey = Survey::of(report);
    let rows = || survey.rows.iter();
    let authors = rows().map(|row| clip_start(&one_line(row.author), 30));
    let authors = Column::left("author", authors.chain([paint(QUIET, "solved by")]));
    let mut columns = Vec::new();
    for (index, problem) in survey.problems.iter().enumerate() {
        let cells = rows().map(|row| row.cells[index]);
        let cells = cells.map(|it| {
            paint(
                if it.is_some_and(is_accepted) {
                    GOOD
                } else {
                    PLAIN
                },
                &cell(it),
            ) + " "
        });
        let name = clip(&one_line(&problem.name), 16) + " ";
        columns.push(Column::left(
            &name,
            cells.chain([paint(QUIET, &survey.solvers(index))]),
        ));
    }
    let total = |heading, figures: Vec<String>| {
        Column::right(heading, figures.into_iter().chain([String::new()]))
    };
    columns.push(total(
        "solved",
        rows().map(|row| row.solved().to_string()).collect(),
    ));
    if survey.is_scored() {
        columns.push(total(
            " score",
            rows().map(|row| words::number(row.score())).collect(),
        ));
    }
    let trimmed = |band: Vec<String>| band.iter().map(|row| row.trim_end().to_owned()).collect();
    let table = bands(&authors, &columns).into_iter().map(trimmed);
    table
        .chain(survey.problems.iter().map(rate_lines))
        .collect()
}

fn rate_lines(problem: &ProblemResult) -> Vec<String> {
    let mut rates = pass_rates(problem);
    let mut lines = vec![heading(problem)];
    if rates.len() > MAX_RATES {
        rates.sort_by_key(|rate| rate.percent());
        rates.truncate(MAX_RATES);
        lines.push(paint(
            QUIET,
            &format!("{MARGIN}the {MAX_RATES} hardest cases:"),
        ));
    }
    let entries = rates.iter().map(|rate| {
        format!(
            "{:>3}% {}",
            rate.percent(),
            clip_start(&one_line(rate.case), 30)
        )
    });
    let entries: Vec<_> = entries.collect();
    let widest = entries
        .iter()
        .map(|entry| width(entry) + 2)
        .max()
        .unwrap_or(1);
    for line in entries.chunks((COLUMNS - MARGIN.len()) / widest) {
        let padded: String = line.iter().map(|entry| pad(entry, widest)).collect();
        lines.push(format!("{MARGIN}{}", padded.trim_end()));
    }
    lines
}
