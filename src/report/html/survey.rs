//! A survey's table, which the page's script sorts and filters, and each case's pass rate.

use std::collections::HashMap;

use maud::{Markup, html};

use crate::model::{ProblemResult, Report, SolutionResult, Verdict};
use crate::report::survey::{self, Survey};
use crate::report::text::one_line;
use crate::report::words;

pub fn table(report: &Report) -> Markup {
    let survey = Survey::of(report);
    // The page's script finds a cell's data by its number among the report's solutions.
    let numbers: HashMap<_, _> = report
        .solutions()
        .map(std::ptr::from_ref)
        .zip(0usize..)
        .collect();
    let heading = |text: &str| html! { button type="button" { (one_line(text)) } };
    html! {
        input #filter type="search" placeholder="Filter by author or verdict" aria-label="Filter by author or verdict";
        div.scroller {
            table #survey {
                thead { tr {
                    th scope="col" aria-sort="ascending" { (heading("Author")) }
                    @for (index, problem) in survey.problems.iter().enumerate() {
                        th scope="col" { (heading(&problem.name)) div { small { "solved by " (survey.solvers(index)) } } }
                    }
                    th.figure scope="col" { (heading("Solved")) }
                    @if survey.is_scored() { th.figure scope="col" { (heading("Score")) } }
                } }
                tbody {
                    @for (position, row) in survey.rows.iter().enumerate() {
                        tr {
                            th scope="row" data-key=(position) { (one_line(row.author)) }
                            @for solution in &row.cells {
                                @match solution {
                                    Some(solution) => (cell(solution, numbers[&std::ptr::from_ref(*solution)])),
                                    None => td.quiet data-key="-1" { (survey::cell(None)) },
                                }
                            }
                            td.figure data-key=(row.solved()) { (row.solved()) }
                            @if survey.is_scored() { td.figure data-key=(row.score()) { (words::number(row.score())) } }
                        }
                    }
                }
            }
        }
    }
}

fn cell(solution: &SolutionResult, number: usize) -> Markup {
    let class = match solution.verdict {
        Verdict::Accepted => "pass",
        Verdict::Skipped => "unrun",
        Verdict::JudgeError => "unexpected",
        _ => "declared",
    };
    let key = solution.score.unwrap_or(survey::passed(solution) as f64);
    html! { td data-key=(key) { button.result.(class) data-run=(number) { (survey::cell(Some(solution))) } } }
}

pub fn pass_rates(problem: &ProblemResult) -> Markup {
    html! {
        section {
            h2 { (one_line(&words::heading(problem))) " " small.quiet { (words::cases_and_limits(problem)) } }
            ul.rates {
                @for rate in survey::pass_rates(problem) {
                    li title={ "passed by " (rate.passed) " of " (rate.tried) } style={ "--rate:" (rate.percent()) "%" } {
                        span { (one_line(rate.case)) } span { (rate.percent()) "%" }
                    }
                }
            }
        }
    }
}
