//! One page that works offline: the grid, each run's data a click away, and times against the limit.

mod page;
mod plot;
mod runs;

use std::io;

use maud::{Markup, PreEscaped, html};

use super::RerunCommand;
use super::human::plain_explanation;
use super::summary::{
    CaseStatus, Status, Summary, failures, grid_letter, headline, peak_memory, peak_time, remarks,
};
use super::text::{one_line, printable};
use super::words;
use crate::model::{ProblemResult, Report, SolutionResult};

pub use page::page;

const MAX_FAILURES_UNFOLDED: usize = 3;
const MAX_LARGE_CELLS: usize = 100;

pub fn document(report: &Report, rerun: &RerunCommand) -> io::Result<String> {
    let summary = Summary::of(report);
    let unfolds_failures = failures(report).count() <= MAX_FAILURES_UNFOLDED;
    let body = html! {
        style { (PreEscaped(include_str!("report.css"))) }
        main {
            header {
                h1 { (badge(summary.status())) " " (summary) }
                (legend())
            }
            @for (status, line) in super::omissions::lines(report) { p { (badge(status)) " " (line) } }
            @for (problem, solution) in failures(report) {
                details.failure open[unfolds_failures] {
                    summary { (badge(Status::Fail)) " " (one_line(&headline(problem, solution))) }
                    pre tabindex="0" { (plain_explanation(solution, rerun)) }
                }
            }
            @for problem in &report.problems { (section(problem)) }
        }
        aside #run hidden aria-label="The chosen run" {
            button #close type="button" { "Close" }
            h2 aria-live="polite" {}
            dl {}
        }
        script #runs type="application/json" { (PreEscaped(runs::json(report, rerun)?)) }
        script { (PreEscaped(include_str!("report.js"))) }
    };
    Ok(page(&format!("judge: {summary}"), &body))
}

fn badge(status: Status) -> Markup {
    html! { span class={ "badge " (status.label().to_lowercase()) } { (status.label()) } }
}

fn legend() -> Markup {
    html! {
        p.quiet.legend {
            span { span.cell.pass { "." } " accepted" }
            span { span.cell.declared { "w" } " failed as declared, or on an advisory case" }
            span { span.cell.unexpected { "W" } " not as declared" }
            span { span.cell.unrun { "-" } " not run" }
            span { "A letter is the verdict's initial. Click a cell, or use Tab and the arrow keys." }
        }
    }
}

fn section(problem: &ProblemResult) -> Markup {
    let is_scored = problem
        .solutions
        .iter()
        .any(|solution| solution.score.is_some());
    html! {
        section {
            h2 { (one_line(&words::heading(problem))) " " small.quiet { (words::cases_and_limits(problem)) } }
            table.grid {
                thead { tr {
                    th { "Result" } th { "Solution" } th { "Verdict" }
                    th.figure { "Time" } th.figure { "Memory" }
                    @if is_scored { th.figure { "Score" } }
                    th { "Cases" }
                } }
                tbody { @for solution in &problem.solutions { (row(solution, is_scored)) } }
            }
            (plot::times(problem))
        }
    }
}

fn row(solution: &SolutionResult, is_scored: bool) -> Markup {
    let (time, memory) = (peak_time(solution), peak_memory(solution));
    html! {
        tr {
            td { (badge(Status::of(solution))) }
            th scope="row" { div.name { (one_line(&solution.name)) } }
            td { (solution.verdict) }
            td.figure {
                (time)
                @if solution.cases.iter().any(|case| case.cached) { div.quiet { small { "cached" } } }
            }
            td.figure { (memory) }
            @if is_scored { td.figure { (words::score(solution).unwrap_or_default()) } }
            td.cases {
                div.cells.dense[solution.cases.len() > MAX_LARGE_CELLS] { (cells(solution)) }
                @if !solution.groups.is_empty() {
                    ul.groups.quiet { @for group in &solution.groups { li { (one_line(&words::group(group))) } } }
                }
                @for remark in remarks(solution) { div.quiet { (printable(remark)) } }
            }
        }
    }
}

/// A button for each case. The page's script relies on the n-th button being the report's n-th run.
fn cells(solution: &SolutionResult) -> Markup {
    html! {
        @for folder in solution.cases.chunk_by(|a, b| words::folder_of(a) == words::folder_of(b)) {
            @for (index, case) in folder.iter().enumerate() {
                button.cell.(CaseStatus::of(case).css_class()).first[index == 0] tabindex="-1"
                    title={ (one_line(&case.name)) ": " (case.verdict) } { (grid_letter(case)) }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::{failures, hostile, render, scored};
    use super::super::{ReportFormat, text};

    #[test]
    fn hostile_text_adds_no_markup() {
        let page = render(ReportFormat::Html, &hostile());
        assert_eq!(page.matches("</script").count(), 2);
        assert!(!page.contains("<img"));
        assert!(!page.replace('\n', "").contains(text::is_control));
    }

    #[test]
    fn every_run_has_a_cell_and_every_score_is_shown() {
        let page = render(ReportFormat::Html, &failures());
        assert_eq!(page.matches("<button class=\"cell").count(), 48);
        assert!(page.contains("title=\"random/7: RE\">R</button>"));
        let page = render(ReportFormat::Html, &scored());
        assert!(page.contains(">40/100<") && page.contains(">large 0/60 (TLE)<"));
    }
}
