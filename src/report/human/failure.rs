//! A solution that did not get what it declares, explained.

use anstream::adapter::strip_str;

use super::difference::excerpts;
use super::{MARGIN, badge};
use crate::model::{CaseResult, Detail, Difference, ProblemResult, SolutionResult, Verdict};
use crate::report::rerun::{View, command, command_lines};
use crate::report::standing::{Standing, culprit, headline, surprises};
use crate::report::style::{ADVICE, QUIET, STRONG, paint};
use crate::report::text::{
    COLUMNS, clip, hang, lines_of, one_line, pad_start, paragraph, width, wrap,
};
use crate::report::words;

const LABEL_COLUMNS: usize = 12;
const ROOM: usize = COLUMNS - LABEL_COLUMNS - 2;
const DATA_LINES: usize = 6;
const LOG_LINES: usize = 12;
const COMPILER_LINES: usize = 40;
const OTHER_CASES_NAMED: usize = 5;

pub fn lines(problem: &ProblemResult, solution: &SolutionResult, view: &View) -> Vec<String> {
    let heading = headline(problem, solution);
    let heading = wrap(&one_line(&heading), COLUMNS - MARGIN.len());
    let mut lines = hang(
        &badge(Standing::Fail),
        heading.iter().map(|line| paint(STRONG, line)),
    );
    lines.push(String::new());
    lines.extend(explanation(solution, view));
    lines
}

/// The explanation without styles, for other formats to quote.
pub fn plain_explanation(solution: &SolutionResult, view: &View) -> String {
    strip_str(&explanation(solution, view).join("\n")).to_string()
}

pub fn plain_difference(difference: &Difference) -> String {
    strip_str(&difference_fields(difference).join("\n")).to_string()
}

/// All that follows the heading, down to the command that repeats the failure.
fn explanation(solution: &SolutionResult, view: &View) -> Vec<String> {
    let case = culprit(solution);
    let message = solution.message.as_deref().unwrap_or_default();
    let mut lines = Vec::new();
    if solution.verdict == Verdict::CompileError {
        // Compilers point into the line above, which wrapping at a narrow margin would spoil.
        lines = hang("  ", first(paragraph(message, COLUMNS - 2), COMPILER_LINES));
        lines.push(String::new());
    } else if !case.is_some_and(|case| speaks_for_itself(case, solution)) {
        lines = field("why", prose(message));
    }
    if let Some(case) = case {
        lines.extend(case_fields(case));
        lines.extend(field(
            "also",
            paragraph(&other_failures(solution, case), ROOM),
        ));
    }
    lines.extend(rerun(
        &view.rerun(&solution.target, case.map(|case| &*case.name)),
    ));
    lines
}

/// Whether the solution's own message would add nothing to this case.
fn speaks_for_itself(case: &CaseResult, solution: &SolutionResult) -> bool {
    let is_plain_failure = solution.expected == "AC" && solution.verdict != Verdict::JudgeError;
    is_plain_failure || case.message == solution.message
}

pub fn case_fields(case: &CaseResult) -> Vec<String> {
    let mut lines = field(
        "message",
        prose(case.message.as_deref().unwrap_or_default()),
    );
    if matches!(case.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
        lines.extend(field("used", [words::usage(case)]));
    }
    let Some(detail) = &case.detail else {
        return lines;
    };
    if let Some(crash) = &detail.crash {
        lines.extend(field("crash", prose(&words::crash(crash))));
    }
    lines.extend(field("input", data(&detail.input)));
    lines.extend(exchange(case.verdict, detail));
    lines.extend(field("stderr", log(&detail.stderr)));
    if let Some(hint) = detail
        .difference
        .as_ref()
        .and_then(|difference| difference.hint)
    {
        lines.extend(field("hint", [paint(ADVICE, words::hint(hint))]));
    }
    lines
}

/// What the solution said, against what it should have said.
fn exchange(verdict: Verdict, detail: &Detail) -> Vec<String> {
    match (&detail.difference, &detail.transcript, verdict) {
        (Some(difference), _, _) => difference_fields(difference),
        (None, Some(transcript), _) => field("transcript", log(transcript)),
        (None, None, Verdict::WrongAnswer | Verdict::JudgeError) => [
            field("expected", data(&detail.expected)),
            field("actual", data(&detail.output)),
        ]
        .concat(),
        (None, None, Verdict::OutputLimit) => field("output", data(&detail.output)),
        _ => Vec::new(),
    }
}

fn difference_fields(difference: &Difference) -> Vec<String> {
    let excerpts = excerpts(difference, ROOM);
    let place = words::place(difference);
    let mut actual = vec![excerpts.actual];
    if width(&excerpts.underline) + 1 + place.len() <= ROOM {
        actual.push(format!("{} {place}", excerpts.underline));
    } else {
        actual.extend([excerpts.underline, place]);
    }
    [
        field("expected", [excerpts.expected]),
        field("actual", actual),
    ]
    .concat()
}

fn other_failures(solution: &SolutionResult, shown: &CaseResult) -> String {
    let mut others = surprises(solution).filter(|case| !std::ptr::eq(*case, shown));
    let named: Vec<_> = others.by_ref().take(OTHER_CASES_NAMED).collect();
    let alike = named.chunk_by(|a, b| a.verdict == b.verdict).map(|cases| {
        let names: Vec<_> = cases.iter().map(|case| one_line(&case.name)).collect();
        format!("{} on {}", cases[0].verdict, names.join(", "))
    });
    let mut parts: Vec<_> = alike.collect();
    if let more @ 1.. = others.count() {
        parts.push(format!("{} failed", words::count(more, "more case")));
    }
    parts.join("; ")
}

fn rerun(words: &[String]) -> Vec<String> {
    let whole = command(words);
    if width(&whole) <= ROOM {
        return field("rerun", [whole]);
    }
    [
        field("rerun", [String::new()]),
        command_lines(words, COLUMNS),
    ]
    .concat()
}

/// Nothing at all if there are no lines.
pub fn field(label: &str, lines: impl IntoIterator<Item = String>) -> Vec<String> {
    hang(
        &(pad_start(&paint(QUIET, label), LABEL_COLUMNS) + "  "),
        lines,
    )
}

fn prose(message: &str) -> Vec<String> {
    first(paragraph(message, ROOM), LOG_LINES)
}

/// The start of an input or an output, a line for a line.
pub fn data(text: &str) -> Vec<String> {
    let mut lines: Vec<_> = lines_of(text).map(|line| clip(&line, ROOM)).collect();
    if lines.is_empty() {
        lines.push(paint(QUIET, "(empty)"));
    } else if lines.len() > DATA_LINES {
        lines.splice(DATA_LINES - 1.., [paint(QUIET, "…")]);
    }
    lines
}

/// The end of something that a program kept writing.
fn log(text: &str) -> Vec<String> {
    let mut lines = paragraph(text.trim_start_matches('\n'), ROOM);
    if lines.len() > LOG_LINES {
        lines.splice(..=lines.len() - LOG_LINES, [paint(QUIET, "…")]);
    }
    lines
}

fn first(mut lines: Vec<String>, most: usize) -> Vec<String> {
    if lines.len() > most {
        let note = format!(
            "… {} more lines; --format json has them",
            lines.len() - most + 1
        );
        lines.splice(most - 1.., [paint(QUIET, &note)]);
    }
    lines
}
