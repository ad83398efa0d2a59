//! The grid of one problem: a row for each solution, and a letter for each case.
//!
//! Cases and groups that do not fit beside the table of solutions go below it in *bands*: further
//! tables, each of which repeats the solutions' names.

use std::collections::HashMap;

use super::columns::{self, CaseLabels, Column};
use super::{MARGIN, badge};
use crate::model::{ProblemResult, SolutionResult};
use crate::report::style::{BAD, PLAIN, QUIET, STRONG, paint};
use crate::report::summary::{Status, is_peak_time_cached, peak_memory, peak_time, remarks};
use crate::report::text::{COLUMNS, clip, clip_start, hang, one_line, paragraph, width};
use crate::report::words;

/// Cases that would take more bands than this are shown several to a letter.
const MAX_BANDS: usize = 3;
const NAME_COLUMNS_IN_A_BAND: usize = 36;

pub fn lines(problem: &ProblemResult) -> Vec<String> {
    let solutions: Vec<_> = problem.solutions.iter().collect();
    let mut rows = table(&solutions);
    let available = COLUMNS.saturating_sub(width(&rows[0]) + 1);
    let mut judged = solutions.clone();
    judged.retain(|solution| !solution.cases.is_empty());
    let bands = if let Some(cases) = cases_beside_table(&solutions, available) {
        append(&mut rows, &cases);
        group_bands(&judged)
    } else {
        scored_band(&judged).unwrap_or_else(|| [case_bands(&judged), group_bands(&judged)].concat())
    };

    let mut rows = rows.iter().map(|row| row.trim_end().to_owned());
    let mut lines = vec![heading(problem), String::new()];
    lines.extend(rows.next());
    for (solution, row) in solutions.iter().zip(rows) {
        lines.push(row);
        let remarks = remarks(solution).flat_map(|remark| paragraph(remark, COLUMNS - 8));
        lines.extend(hang("        ", remarks.map(|line| paint(QUIET, &line))));
    }
    for band in bands {
        lines.push(String::new());
        lines.extend(band.iter().map(|row| row.trim_end().to_owned()));
    }
    lines
}

pub fn heading(problem: &ProblemResult) -> String {
    let conditions = format!("({})", words::cases_and_limits(problem));
    let available = COLUMNS.saturating_sub(width(&conditions) + 1);
    let name = clip(&one_line(&words::heading(problem)), available);
    format!("{} {}", paint(STRONG, &name), paint(QUIET, &conditions))
}

/// A row of headings, then each solution's status, name, verdict and measurements.
fn table(solutions: &[&SolutionResult]) -> Vec<String> {
    let results = result_columns(solutions);
    let taken: usize = results.iter().map(|column| column.width + 2).sum();
    let available = COLUMNS.saturating_sub(MARGIN.len() + taken);
    let name = |solution: &&SolutionResult| clip_start(&one_line(&solution.name), available);
    let names = Column::left("solution", solutions.iter().map(name));
    let badges = solutions.iter().map(|solution| badge(Status::of(solution)));
    let margins = [MARGIN.to_owned()].into_iter().chain(badges);
    let mut rows: Vec<_> = margins
        .zip(&names.cells)
        .map(|(margin, name)| margin + name)
        .collect();
    for column in results.chunks(1) {
        append(&mut rows, column);
    }
    rows
}

/// The names for a band. The table has shown them in full, so folders are dropped where the file
/// name is unique.
fn short_names(heading: &str, solutions: &[&SolutionResult]) -> Column {
    let mut name_counts = HashMap::new();
    for solution in solutions {
        *name_counts
            .entry(words::base_name(&solution.name))
            .or_insert(0) += 1;
    }
    let name = |solution: &&SolutionResult| {
        let file = words::base_name(&solution.name);
        let name = if name_counts[file] == 1 {
            file
        } else {
            &solution.name
        };
        clip_start(&one_line(name), NAME_COLUMNS_IN_A_BAND)
    };
    Column::left(heading, solutions.iter().map(name))
}

fn result_columns(solutions: &[&SolutionResult]) -> Vec<Column> {
    let is_cached = is_peak_time_cached;
    let any_cached = solutions.iter().any(|solution| is_cached(solution));
    let mark = |cached| match (cached, any_cached) {
        (true, _) => paint(QUIET, "*"),
        (false, true) => " ".to_owned(),
        (false, false) => String::new(),
    };
    let verdict = |solution: &&SolutionResult| match Status::of(solution) {
        Status::Fail => paint(BAD, solution.verdict.code()),
        _ => paint(PLAIN, solution.verdict.code()),
    };
    let time = |solution: &&SolutionResult| peak_time(solution) + &mark(is_cached(solution));
    let mut columns = vec![
        Column::left("", solutions.iter().map(verdict)),
        Column::right(&format!("time{}", mark(false)), solutions.iter().map(time)),
        Column::right(
            "memory",
            solutions.iter().map(|&solution| peak_memory(solution)),
        ),
    ];
    if solutions.iter().any(|solution| solution.score.is_some()) {
        let scores = solutions
            .iter()
            .map(|solution| words::score(solution).unwrap_or_default());
        columns.push(Column::right("score", scores));
    }
    columns
}

/// Adds columns to the right of `rows`, two spaces from them and one from each other.
fn append(rows: &mut [String], columns: &[Column]) {
    for (index, row) in rows.iter_mut().enumerate() {
        row.push(' ');
        row.extend(
            columns
                .iter()
                .flat_map(|column| [" ", &column.cells[index]]),
        );
    }
}

fn total_width(columns: &[Column]) -> usize {
    columns.iter().map(|column| column.width + 1).sum()
}

/// The case columns, if they fit beside the table with their headings or without.
fn cases_beside_table(solutions: &[&SolutionResult], available: usize) -> Option<Vec<Column>> {
    if columns::all_cases(solutions).len() > available {
        return None;
    }
    let choices =
        [CaseLabels::Headings, CaseLabels::None].map(|labels| columns::of_cases(solutions, labels));
    choices
        .into_iter()
        .find(|columns| total_width(columns) <= available)
}

/// Cases and groups together, if a single band holds them.
fn scored_band(judged: &[&SolutionResult]) -> Option<Vec<Vec<String>>> {
    if columns::all_cases(judged).len() > COLUMNS || !columns::groups_are_folders(judged) {
        return None;
    }
    let cases = columns::of_cases(judged, CaseLabels::Points);
    Some(bands(&short_names("cases", judged), &cases)).filter(|bands| bands.len() == 1)
}

fn case_bands(judged: &[&SolutionResult]) -> Vec<Vec<String>> {
    let names = short_names("cases", judged);
    if columns::all_cases(judged).len() <= MAX_BANDS * COLUMNS {
        let bands = bands(&names, &columns::of_cases(judged, CaseLabels::Headings));
        if bands.len() <= MAX_BANDS {
            return bands;
        }
    }
    bands(
        &names,
        &[columns::of_buckets(judged, width_beside(&names) - 1)],
    )
}

fn group_bands(solutions: &[&SolutionResult]) -> Vec<Vec<String>> {
    let mut scored = solutions.to_vec();
    scored.retain(|solution| !solution.groups.is_empty());
    bands(
        &short_names("groups", &scored),
        &columns::of_groups(&scored),
    )
}

fn width_beside(names: &Column) -> usize {
    COLUMNS - MARGIN.len() - names.width - 1
}

/// Splits `columns` into bands that fit the terminal, each starting with `names`.
pub fn bands(names: &Column, mut columns: &[Column]) -> Vec<Vec<String>> {
    let mut bands = Vec::new();
    while !columns.is_empty() {
        let counts = (1..=columns.len())
            .take_while(|&count| total_width(&columns[..count]) <= width_beside(names));
        let (band, rest) = columns.split_at(counts.last().unwrap_or(1));
        let mut rows: Vec<_> = names
            .cells
            .iter()
            .map(|name| format!("{MARGIN}{name}"))
            .collect();
        append(&mut rows, band);
        bands.push(rows);
        columns = rest;
    }
    bands
}
