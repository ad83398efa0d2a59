//! Each problem's grid: a row for each solution, and a column for each group of cases.

use std::ops::Range;

use maud::{Markup, html};

use super::{badge, plot};
use crate::model::{GroupResult, ProblemResult, Report, SolutionResult};
use crate::report::summary::{
    CaseStatus, Status, grid_letter, is_peak_time_cached, peak_memory, peak_time, remarks,
};
use crate::report::survey::is_scored;
use crate::report::text::{one_line, printable};
use crate::report::words;
use crate::store::paths::is_within;

const MAX_LARGE_CELLS: usize = 100;
/// With more folders of cases than these, they share one column.
const MAX_COLUMNS: usize = 12;

/// Neighbouring cases of one scored group, or else of one folder.
struct Column<'a> {
    name: &'a str,
    cases: Range<usize>,
    /// The most that it can score, if it is a group.
    max_score: Option<f64>,
}

pub fn sections(report: &Report) -> Markup {
    // The page's script finds a cell's data by its number among all the report's runs.
    let mut runs_before = 0;
    html! {
        @for problem in &report.problems {
            @let (columns, is_scored) = (columns(problem), is_scored(problem));
            section {
                h2 { (one_line(&words::heading(problem))) " " small.quiet { (words::cases_and_limits(problem)) } }
                table.grid {
                    thead { tr {
                        th { "Result" } th { "Solution" } th { "Verdict" }
                        th.figure { "Time" } th.figure { "Memory" }
                        @if is_scored { th.figure { "Score" } }
                        @for column in &columns { th { (one_line(column.name)) } }
                        th.rest {}
                    } }
                    tbody {
                        @for solution in &problem.solutions {
                            @let first_run = runs_before;
                            @let () = runs_before += solution.cases.len();
                            (row(solution, &columns, is_scored, first_run))
                        }
                    }
                }
                (plot::times(problem))
            }
        }
    }
}

/// Those that score nothing come first, then the groups in the order in which they are declared.
fn columns(problem: &ProblemResult) -> Vec<Column<'_>> {
    let fullest = problem
        .solutions
        .iter()
        .max_by_key(|it| (it.groups.len(), it.cases.len()));
    let (cases, groups) = fullest.map_or((&[][..], &[][..]), |it| (&it.cases, &it.groups));
    let mut columns: Vec<Column> = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        let holders = groups
            .iter()
            .filter(|group| is_within(&case.name, &group.name));
        let group = holders.max_by_key(|group| group.name.len());
        let name = group.map_or(words::folder_of(case), |group| &group.name);
        let name = if name.is_empty() { "Cases" } else { name };
        match columns.last_mut().filter(|last| last.name == name) {
            Some(last) => last.cases.end += 1,
            None => columns.push(Column {
                name,
                cases: index..index + 1,
                max_score: group.and_then(|it| it.max_score),
            }),
        }
    }
    if columns.len() > MAX_COLUMNS {
        return vec![Column {
            name: "Cases",
            cases: 0..cases.len(),
            max_score: None,
        }];
    }
    columns.sort_by_key(|column| {
        let position = problem
            .group_order
            .iter()
            .position(|name| name == column.name);
        (column.max_score.is_some(), position)
    });
    columns
}

fn row(solution: &SolutionResult, columns: &[Column], is_scored: bool, first_run: usize) -> Markup {
    let has_column = |group: &&GroupResult| columns.iter().any(|column| column.name == group.name);
    html! {
        tr {
            td { (badge(Status::of(solution))) }
            th scope="row" { div.name { (one_line(&solution.name)) } }
            td { (solution.verdict) }
            td.figure {
                (peak_time(solution))
                @if is_peak_time_cached(solution) { div.quiet { small { "cached" } } }
            }
            td.figure { (peak_memory(solution)) }
            @if is_scored { td.figure { (words::score(solution).unwrap_or_default()) } }
            @for column in columns { td.cases { (cells(solution, column, first_run)) } }
            td.rest.quiet {
                @for group in solution.groups.iter().filter(|it| !has_column(it)) { div.points { (one_line(&words::group(group))) } }
                @for remark in remarks(solution) { div.remark { (printable(remark)) } }
            }
        }
    }
}

fn cells(solution: &SolutionResult, column: &Column, first_run: usize) -> Markup {
    let cases = solution.cases.get(column.cases.clone()).unwrap_or_default();
    let group = solution
        .groups
        .iter()
        .find(|group| group.name == column.name);
    html! {
        div.cells.dense[solution.cases.len() > MAX_LARGE_CELLS] data-run=(first_run + column.cases.start) style={ "--count:" (cases.len()) } {
            @for case in cases {
                button.cell.(CaseStatus::of(case).css_class()) tabindex="-1"
                    title={ (one_line(&case.name)) ": " (case.verdict) } { (grid_letter(case)) }
            }
        }
        @if let Some(group) = group { div.points.quiet { (words::points(group.score, group.max_score)) } }
    }
}
