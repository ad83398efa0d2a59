//! One page that works offline: the grid, each run's data a click away, and times against the limit.

mod grid;
mod page;
mod plot;
mod runs;
mod survey;

use std::io;

use maud::{Markup, PreEscaped, html};

use super::RerunCommand;
use super::human::plain_explanation;
use super::summary::{Status, Summary, failures, headline};
use super::text::one_line;
use super::{changes, omissions};
use crate::model::Report;

pub use page::page;

const MAX_FAILURES_UNFOLDED: usize = 3;

pub fn document(report: &Report, rerun: &RerunCommand) -> io::Result<String> {
    let summary = Summary::of(report);
    let unfolds_failures = failures(report).count() <= MAX_FAILURES_UNFOLDED;
    let body = html! {
        style { (PreEscaped(include_str!("report.css"))) }
        main {
            header {
                h1 { (badge(summary.status())) " " (summary) }
                @if !report.is_survey() { (legend()) }
            }
            @if report.is_survey() { (survey::table(report)) }
            @for (status, line) in [omissions::lines(report), changes::lines(report)].concat() { p { (badge(status)) " " (line) } }
            @for (problem, solution) in failures(report) {
                details.failure open[unfolds_failures] {
                    summary { (badge(Status::Fail)) " " (one_line(&headline(problem, solution))) }
                    pre tabindex="0" { (plain_explanation(solution, rerun)) }
                }
            }
            @if report.is_survey() {
                @for problem in &report.problems { (survey::pass_rates(problem)) }
            } @else {
                (grid::sections(report))
            }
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
        let mut report = scored();
        for solution in &mut report.problems[0].solutions {
            solution.cases[23].name = "large/1".to_owned();
        }
        let page = render(ReportFormat::Html, &report);
        assert!(
            page.contains(">40/100<") && page.contains("<th>large</th>") && page.contains(">0/60<")
        );
        assert!(page.contains(">small 40/40<"), "a group with no column");
    }
}
