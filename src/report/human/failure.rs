//! Explains why a solution did not get the verdict that it declares.

use anstream::adapter::strip_str;

use super::difference::excerpts;
use super::{MARGIN, badge};
use crate::model::{CaseResult, Detail, Difference, ProblemResult, SolutionResult, Verdict};
use crate::report::rerun::{RerunCommand, command, command_lines};
use crate::report::style::{ADVICE, QUIET, STRONG, paint};
use crate::report::summary::{Status, case_to_explain, headline, unexpected_cases};
use crate::report::text::{
    COLUMNS, clip, hang, lines_of, one_line, pad_start, paragraph, width, wrap,
};
use crate::report::words;

const LABEL_COLUMNS: usize = 12;
const VALUE_COLUMNS: usize = COLUMNS - LABEL_COLUMNS - 2;
const DATA_LINES: usize = 6;
const LOG_LINES: usize = 12;
const COMPILER_LINES: usize = 40;
const WARNING_LINES: usize = 20;
const LONGEST_COMPILER_LINE: usize = 1000;
const OTHER_CASES_NAMED: usize = 5;

pub fn lines(
    problem: &ProblemResult,
    solution: &SolutionResult,
    rerun: &RerunCommand,
) -> Vec<String> {
    let heading = headline(problem, solution);
    let heading = wrap(&one_line(&heading), COLUMNS - MARGIN.len());
    let mut lines = hang(
        &badge(Status::Fail),
        heading.iter().map(|line| paint(STRONG, line)),
    );
    lines.push(String::new());
    lines.extend(explanation(solution, rerun));
    lines
}

/// The explanation without styles, for other formats to quote.
pub fn plain_explanation(solution: &SolutionResult, rerun: &RerunCommand) -> String {
    strip_str(&explanation(solution, rerun).join("\n")).to_string()
}

pub fn plain_difference(difference: &Difference) -> String {
    strip_str(&difference_fields(difference).join("\n")).to_string()
}

/// The lines after the heading, down to the command that reruns the failure.
fn explanation(solution: &SolutionResult, rerun: &RerunCommand) -> Vec<String> {
    let case = case_to_explain(solution);
    let message = solution.message.as_deref().unwrap_or_default();
    let mut lines = Vec::new();
    if solution.verdict == Verdict::CompileError {
        lines = compiler_lines(message, COMPILER_LINES);
    } else if !case.is_some_and(|case| is_message_redundant(case, solution)) {
        lines = field("why", message_lines(message));
    }
    if let Some(case) = case {
        lines.extend(case_fields(case));
        lines.extend(field(
            "also",
            paragraph(&other_failures(solution, case), VALUE_COLUMNS),
        ));
    }
    if let Some(warnings) = &solution.warnings {
        lines.extend(field("warnings", ["of its compiler:".to_owned()]));
        lines.extend(compiler_lines(warnings, WARNING_LINES));
    }
    lines.extend(rerun_field(
        &rerun.words(&solution.target, case.map(|case| &*case.name)),
    ));
    lines
}

/// Neither indented nor wrapped, so that an editor's list of errors can read them.
fn compiler_lines(message: &str, max_lines: usize) -> Vec<String> {
    let lines = lines_of(message).map(|line| clip(&line, LONGEST_COMPILER_LINE));
    [truncated(lines.collect(), max_lines), vec![String::new()]].concat()
}

/// Whether the solution's own message would add nothing to this case.
fn is_message_redundant(case: &CaseResult, solution: &SolutionResult) -> bool {
    let is_plain_failure = solution.expected == "AC" && solution.verdict != Verdict::JudgeError;
    is_plain_failure || case.message == solution.message
}

pub fn case_fields(case: &CaseResult) -> Vec<String> {
    let mut lines = field(
        "message",
        message_lines(case.message.as_deref().unwrap_or_default()),
    );
    if matches!(case.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
        lines.extend(field("used", [words::usage(case)]));
    }
    let Some(detail) = &case.detail else {
        return lines;
    };
    lines.extend(field("needs", detail.overrun.map(words::overrun)));
    if let Some(crash) = &detail.crash {
        lines.extend(field("crash", message_lines(&words::crash(crash))));
    }
    lines.extend(field("input", data_lines(&detail.input)));
    lines.extend(output_fields(case.verdict, detail));
    lines.extend(field("stderr", log_tail(&detail.stderr)));
    if let Some(hint) = detail
        .difference
        .as_ref()
        .and_then(|difference| difference.hint)
    {
        lines.extend(field("hint", [paint(ADVICE, words::hint(hint))]));
    }
    lines
}

/// The solution's output beside the expected one, or the transcript of an interaction.
fn output_fields(verdict: Verdict, detail: &Detail) -> Vec<String> {
    match (&detail.difference, &detail.transcript, verdict) {
        (Some(difference), _, _) => difference_fields(difference),
        (None, Some(transcript), _) => field("transcript", log_tail(transcript)),
        (None, None, Verdict::WrongAnswer | Verdict::JudgeError) => [
            field("expected", data_lines(&detail.expected)),
            field("actual", data_lines(&detail.output)),
        ]
        .concat(),
        (None, None, Verdict::OutputLimit) => field("output", data_lines(&detail.output)),
        _ => Vec::new(),
    }
}

fn difference_fields(difference: &Difference) -> Vec<String> {
    let excerpts = excerpts(difference, VALUE_COLUMNS);
    let position = words::position(difference);
    let mut actual = vec![excerpts.actual];
    if width(&excerpts.underline) + 1 + position.len() <= VALUE_COLUMNS {
        actual.push(format!("{} {position}", excerpts.underline));
    } else {
        actual.extend([excerpts.underline, position]);
    }
    [
        field("expected", [excerpts.expected]),
        field("actual", actual),
    ]
    .concat()
}

fn other_failures(solution: &SolutionResult, shown: &CaseResult) -> String {
    let mut others = unexpected_cases(solution).filter(|case| !std::ptr::eq(*case, shown));
    let named: Vec<_> = others.by_ref().take(OTHER_CASES_NAMED).collect();
    let by_verdict = named.chunk_by(|a, b| a.verdict == b.verdict).map(|cases| {
        let names: Vec<_> = cases.iter().map(|case| one_line(&case.name)).collect();
        format!("{} on {}", cases[0].verdict, names.join(", "))
    });
    let mut parts: Vec<_> = by_verdict.collect();
    if let more @ 1.. = others.count() {
        parts.push(format!("{} failed", words::count(more, "more case")));
    }
    parts.join("; ")
}

fn rerun_field(words: &[String]) -> Vec<String> {
    let whole = command(words);
    if width(&whole) <= VALUE_COLUMNS {
        return field("rerun", [whole]);
    }
    [
        field("rerun", [String::new()]),
        command_lines(words, COLUMNS),
    ]
    .concat()
}

/// A right-aligned label with `lines` beside it. Empty if there are no lines.
pub fn field(label: &str, lines: impl IntoIterator<Item = String>) -> Vec<String> {
    hang(
        &(pad_start(&paint(QUIET, label), LABEL_COLUMNS) + "  "),
        lines,
    )
}

fn message_lines(message: &str) -> Vec<String> {
    truncated(paragraph(message, VALUE_COLUMNS), LOG_LINES)
}

/// The first lines of an input or an output, clipped and not wrapped.
pub fn data_lines(text: &str) -> Vec<String> {
    let mut lines: Vec<_> = lines_of(text)
        .map(|line| clip(&line, VALUE_COLUMNS))
        .collect();
    if lines.is_empty() {
        lines.push(paint(QUIET, "(empty)"));
    } else if lines.len() > DATA_LINES {
        lines.splice(DATA_LINES - 1.., [paint(QUIET, "…")]);
    }
    lines
}

/// The last lines of standard error or of a transcript.
fn log_tail(text: &str) -> Vec<String> {
    let mut lines = paragraph(text.trim_start_matches('\n'), VALUE_COLUMNS);
    if lines.len() > LOG_LINES {
        lines.splice(..=lines.len() - LOG_LINES, [paint(QUIET, "…")]);
    }
    lines
}

fn truncated(mut lines: Vec<String>, max_lines: usize) -> Vec<String> {
    if lines.len() > max_lines {
        let note = format!(
            "… {} more lines; --format json has them",
            lines.len() - max_lines + 1
        );
        lines.splice(max_lines - 1.., [paint(QUIET, &note)]);
    }
    lines
}
