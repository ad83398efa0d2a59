//! The report for a person at a terminal: a grid per problem, each failure explained, a summary.

mod columns;
mod difference;
mod failure;
mod grid;
pub mod runs;
pub mod screen;
mod survey;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use super::RerunCommand;
use super::style::{QUIET, paint};
use super::summary::{Status, Summary, failures, grid_letter, is_peak_time_cached, is_unexpected};
use super::text::{COLUMNS, hang, labelled, pad_start, wrap};
use crate::model::{Report, Verdict};

pub use failure::{case_fields, data_lines, field, plain_difference, plain_explanation};

/// As wide as a status badge and the gap after it.
const MARGIN: &str = "      ";

pub fn lines(report: &Report, rerun: &RerunCommand) -> Vec<String> {
    let summary = Summary::of(report);
    let mut sections: Vec<_> = match report.is_survey() {
        true => survey::sections(report),
        false => report
            .problems
            .iter()
            .map(grid::lines)
            .chain([legend(report)])
            .collect(),
    };
    sections.extend(
        failures(report).map(|(problem, solution)| failure::lines(problem, solution, rerun)),
    );
    let totals = vec![(summary.status(), summary.to_string())];
    for lines in [
        super::omissions::lines(report),
        totals,
        super::changes::lines(report),
    ] {
        sections.push(
            lines
                .iter()
                .flat_map(|(status, line)| labelled(&badge(*status), line))
                .collect(),
        );
    }
    sections.retain(|section| !section.is_empty());
    sections.join(&String::new())
}

fn badge(status: Status) -> String {
    pad_start(&paint(status.style(), status.label()), 4) + "  "
}

/// Explains the marks that the grids use, if there are any but dots.
fn legend(report: &Report) -> Vec<String> {
    let cases = report.solutions().flat_map(|solution| &solution.cases);
    let mut marks = BTreeMap::<_, BTreeSet<_>>::new();
    for case in cases.filter(|case| case.verdict != Verdict::Accepted || is_unexpected(case)) {
        let mark = (!is_unexpected(case), case.verdict, grid_letter(case));
        let reason = if case.advisory {
            "advisory"
        } else {
            "declared"
        };
        marks.entry(mark).or_default().insert(reason);
    }
    let mut entries: Vec<_> = marks
        .into_iter()
        .map(|((is_allowed, verdict, letter), reasons)| match verdict {
            Verdict::Skipped => format!("{letter} not run"),
            _ if is_allowed => format!(
                "{letter} {} {verdict}",
                Vec::from_iter(reasons).join(" or ")
            ),
            _ => format!("{letter} {verdict}"),
        })
        .collect();
    if report.solutions().any(is_peak_time_cached) {
        entries.push("* cached".to_owned());
    }
    if entries.is_empty() {
        return entries;
    }
    // Underscores stand in for spaces, so that wrapping keeps each mark with its meaning.
    let entries: Vec<_> = entries
        .iter()
        .map(|entry| entry.replace(' ', "_"))
        .collect();
    let lines = wrap(
        &format!("._AC   {}", entries.join("   ")),
        COLUMNS - MARGIN.len(),
    );
    hang(
        MARGIN,
        lines
            .iter()
            .map(|line| paint(QUIET, &line.replace('_', " "))),
    )
}
