//! Summaries of results that every format shares: what passed, what failed, and the totals.

use std::fmt;

use anstyle::Style;

use super::{style, words};
use crate::model::{CaseResult, ProblemResult, Report, SolutionResult, Verdict};

/// Whether a solution passes the run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// The solution got the verdict that it declares, even if that is a failure.
    Ok,
    Skip,
    Fail,
}

impl Status {
    pub fn of(solution: &SolutionResult) -> Self {
        if solution.fails_run || solution.verdict == Verdict::JudgeError {
            Self::Fail
        } else if solution.as_expected {
            Self::Ok
        } else {
            Self::Skip
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Skip => "skip",
            Self::Fail => "FAIL",
        }
    }

    pub fn style(self) -> Style {
        match self {
            Self::Ok => style::GOOD,
            Self::Skip => style::CAUTION,
            Self::Fail => style::BAD,
        }
    }
}

/// How one case is shown in a grid. Ordered from worst to best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum CaseStatus {
    Unexpected,
    Declared,
    NotRun,
    Pass,
}

impl CaseStatus {
    pub fn of(case: &CaseResult) -> Self {
        match case.verdict {
            _ if is_unexpected(case) => Self::Unexpected,
            Verdict::Accepted => Self::Pass,
            Verdict::Skipped => Self::NotRun,
            _ => Self::Declared,
        }
    }

    pub fn style(self) -> Style {
        match self {
            Self::Unexpected => style::BAD,
            Self::Declared => style::CAUTION,
            Self::NotRun => style::QUIET,
            Self::Pass => style::GOOD,
        }
    }

    pub fn css_class(self) -> &'static str {
        match self {
            Self::Unexpected => "unexpected",
            Self::Declared => "declared",
            Self::NotRun => "unrun",
            Self::Pass => "pass",
        }
    }
}

/// Whether the case's verdict fails the run: the solution does not declare it, or it is a judge
/// error.
pub fn is_unexpected(case: &CaseResult) -> bool {
    match case.verdict {
        Verdict::Skipped => false,
        Verdict::JudgeError => true,
        _ => case.unexpected,
    }
}

pub fn unexpected_cases(solution: &SolutionResult) -> impl Iterator<Item = &CaseResult> {
    solution.cases.iter().filter(|case| is_unexpected(case))
}

/// The first case with a judge error, or else the first with an unexpected verdict.
pub fn case_to_explain(solution: &SolutionResult) -> Option<&CaseResult> {
    let judge_error = unexpected_cases(solution).find(|case| case.verdict == Verdict::JudgeError);
    judge_error.or_else(|| unexpected_cases(solution).next())
}

/// What went wrong with a solution that fails the run: `WA on sample/1`.
pub fn failure_summary(solution: &SolutionResult) -> String {
    match (case_to_explain(solution), solution.verdict) {
        (Some(case), _) => format!("{} on {}", case.verdict, case.name),
        (None, Verdict::CompileError) => "CE, does not compile".to_owned(),
        (None, Verdict::JudgeError) => "JE, could not be judged".to_owned(),
        (None, Verdict::Skipped) => "SKIP, was not run".to_owned(),
        (None, verdict) => format!("{verdict}, but declared {}", solution.expected),
    }
}

/// The `failure_summary`, after the solution's full name.
pub fn headline(problem: &ProblemResult, solution: &SolutionResult) -> String {
    format!(
        "{}/{}: {}",
        problem.name,
        solution.name,
        failure_summary(solution)
    )
}

pub fn failures(report: &Report) -> impl Iterator<Item = (&ProblemResult, &SolutionResult)> {
    let problems = report.problems.iter();
    problems
        .flat_map(|problem| std::iter::repeat(problem).zip(&problem.solutions))
        .filter(|(_, solution)| Status::of(solution) == Status::Fail)
}

/// A case as one character. A capital letter marks an unexpected verdict.
pub fn grid_letter(case: &CaseResult) -> char {
    let initial = char::from(case.verdict.code().as_bytes()[0]);
    match CaseStatus::of(case) {
        CaseStatus::Unexpected => initial,
        CaseStatus::Declared => initial.to_ascii_lowercase(),
        CaseStatus::NotRun => '-',
        CaseStatus::Pass => '.',
    }
}

/// The cases that were not skipped.
pub fn runs(solution: &SolutionResult) -> impl Iterator<Item = &CaseResult> {
    let cases = solution.cases.iter();
    cases.filter(|case| case.verdict != Verdict::Skipped)
}

/// The CPU time of the slowest case, formatted. Empty if nothing ran.
pub fn peak_time(solution: &SolutionResult) -> String {
    let slowest = runs(solution).map(|case| case.cpu_ms).reduce(f64::max);
    slowest.map(words::time).unwrap_or_default()
}

/// Whether that time is from an earlier run.
pub fn is_peak_time_cached(solution: &SolutionResult) -> bool {
    let slowest = runs(solution).max_by(|one, other| one.cpu_ms.total_cmp(&other.cpu_ms));
    slowest.is_some_and(|case| case.cached)
}

/// The peak memory over all cases, formatted. Empty if nothing ran.
pub fn peak_memory(solution: &SolutionResult) -> String {
    let largest = runs(solution).map(|case| case.memory_kib).max();
    largest.map(words::memory).unwrap_or_default()
}

/// The reason why a solution was skipped, and any note on how it was judged.
pub fn remarks(solution: &SolutionResult) -> impl Iterator<Item = &str> {
    let is_skipped = Status::of(solution) == Status::Skip;
    let reason = solution.message.as_deref().filter(|_| is_skipped);
    reason.into_iter().chain(solution.note.as_deref())
}

/// The totals of a report, which display as its last line.
#[derive(Debug, Default)]
pub struct Summary {
    shard: Option<(usize, usize)>,
    errors: usize,
    is_survey: bool,
    /// In a survey, where a failure is only a result, a baseline can still fail the run.
    fails: bool,
    failed: usize,
    accepted: usize,
    failed_as_declared: usize,
    skipped: usize,
    runs: usize,
    pub cached: usize,
}

impl Summary {
    pub fn of(report: &Report) -> Self {
        let mut summary = Self {
            shard: report
                .shard
                .as_ref()
                .map(|shard| (shard.index, shard.count)),
            errors: report.errors.0.len(),
            is_survey: report.is_survey(),
            fails: report.fails(),
            ..Self::default()
        };
        for solution in report.solutions() {
            *match (Status::of(solution), solution.verdict) {
                (Status::Fail, _) => &mut summary.failed,
                (Status::Skip, _) => &mut summary.skipped,
                (Status::Ok, Verdict::Accepted) => &mut summary.accepted,
                (Status::Ok, _) => &mut summary.failed_as_declared,
            } += 1;
            summary.runs += runs(solution).count();
            summary.cached += runs(solution).filter(|case| case.cached).count();
        }
        summary
    }

    pub fn status(&self) -> Status {
        match (
            self.failed + self.errors + usize::from(self.fails),
            self.accepted + self.failed_as_declared,
        ) {
            (1.., _) => Status::Fail,
            (0, 0) => Status::Skip,
            (0, 1..) => Status::Ok,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some((index, count)) = self.shard {
            write!(out, "shard {index}/{count}: ")?;
        }
        let counts = [
            (self.errors, "not judged"),
            (self.failed, "failed"),
            (self.accepted, "accepted"),
            (
                self.failed_as_declared,
                if self.is_survey {
                    "rejected"
                } else {
                    "rejected as declared"
                },
            ),
            (self.skipped, "skipped"),
        ];
        let found = counts.iter().filter(|(count, _)| *count > 0);
        let parts: Vec<_> = found
            .map(|(count, what)| format!("{count} {what}"))
            .collect();
        if parts.is_empty() {
            return out.write_str("no solutions");
        }
        write!(
            out,
            "{} ({}",
            parts.join(", "),
            words::count(self.runs, "run")
        )?;
        if self.cached > 0 {
            write!(out, ", {} cached", self.cached)?;
        }
        out.write_str(")")
    }
}
