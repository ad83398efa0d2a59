//! `-v`: every run in full, with its output beside the answer.

use super::badge;
use crate::model::{CaseResult, Detail, Report, Verdict};
use crate::report::style::{BAD, PLAIN, QUIET, STRONG, paint};
use crate::report::summary::{Status, is_unexpected, runs};
use crate::report::text::{COLUMNS, labelled, lines_of, one_line, pad, width, wrap};
use crate::report::words;

pub fn lines(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    for problem in &report.problems {
        for solution in &problem.solutions {
            for case in runs(solution) {
                let status = if is_unexpected(case) {
                    Status::Fail
                } else {
                    Status::Ok
                };
                let heading = one_line(&format!(
                    "{}/{}: {} on {}",
                    problem.name, solution.name, case.verdict, case.name
                ));
                lines.extend(labelled(
                    &badge(status),
                    &format!("{heading} ({})", words::usage(case)),
                ));
                lines.extend(sections(case));
                lines.push(String::new());
            }
        }
    }
    lines
}

fn sections(case: &CaseResult) -> Vec<String> {
    let Some(detail) = &case.detail else {
        return Vec::new();
    };
    // Texts start at the margin, so that they can be copied.
    let section = |label: &str, text: &str| match text.is_empty() {
        true => Vec::new(),
        false => [paint(QUIET, &format!("── {label}"))]
            .into_iter()
            .chain(lines_of(text))
            .collect(),
    };
    let exchange = match &detail.transcript {
        Some(transcript) => section("transcript", transcript),
        None if case.verdict == Verdict::Accepted && detail.expected == detail.output => {
            section("output, as expected", &detail.output)
        }
        None => side_by_side(detail),
    };
    let message = case.message.as_deref().unwrap_or_default();
    [
        section("input", &detail.input),
        exchange,
        section("message", message),
        section("stderr", &detail.stderr),
    ]
    .concat()
}

/// A line that is too long for its side goes on below.
fn side_by_side(detail: &Detail) -> Vec<String> {
    let [expected, actual] =
        [&detail.expected, &detail.output].map(|text| Vec::from_iter(lines_of(text)));
    let count = expected.len().max(actual.len());
    let digits = count.to_string().len();
    let side = (COLUMNS - digits - 6) / 2;
    let left = expected
        .iter()
        .map(|line| width(line))
        .max()
        .unwrap_or(0)
        .clamp("expected".len(), side);
    let headings = format!(
        "{} {} │ actual",
        "─".repeat(digits + 2),
        pad("expected", left)
    );
    let mut lines = vec![paint(QUIET, &headings)];
    for index in 0..count {
        let differs = detail.differing_lines.binary_search(&(index + 1)).is_ok();
        let pieces = |lines: &[String], columns| {
            lines
                .get(index)
                .map_or(vec![paint(QUIET, "(none)")], |it| wrap(it, columns))
        };
        let (expected, actual) = (pieces(&expected, left), pieces(&actual, 2 * side - left));
        for row in 0..expected.len().max(actual.len()) {
            let [expected, actual] =
                [&expected, &actual].map(|it| it.get(row).map_or("", String::as_str));
            let (mark, style) = if differs {
                (paint(STRONG, "!"), BAD)
            } else {
                (" ".to_owned(), PLAIN)
            };
            let number = if row == 0 {
                (index + 1).to_string()
            } else {
                String::new()
            };
            let number = paint(QUIET, &format!("{number:>digits$}"));
            lines.push(
                format!(
                    "{number} {mark} {} │ {}",
                    pad(expected, left),
                    paint(style, actual)
                )
                .trim_end()
                .to_owned(),
            );
        }
    }
    lines
}
