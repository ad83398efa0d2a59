//! What results come to: which solutions are a problem, and the figures that sum them up.

use std::fmt;

use anstyle::Style;

use super::{style, words};
use crate::model::{CaseResult, ProblemResult, Report, SolutionResult, Verdict};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It got what it declares, be that a failure.
    Ok,
    Skip,
    Fail,
}

impl Standing {
    pub fn of(solution: &SolutionResult) -> Self {
        if solution.fails_run || solution.verdict == Verdict::JudgeError {
            Self::Fail
        } else if solution.as_expected {
            Self::Ok
        } else {
            Self::Skip
        }
    }

    pub fn word(self) -> &'static str {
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

/// How one run looks in a grid, from the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Surprise,
    Declared,
    Unrun,
    Pass,
}

impl Tone {
    pub fn of(case: &CaseResult) -> Self {
        match case.verdict {
            _ if is_surprise(case) => Self::Surprise,
            Verdict::Accepted => Self::Pass,
            Verdict::Skipped => Self::Unrun,
            _ => Self::Declared,
        }
    }

    pub fn style(self) -> Style {
        match self {
            Self::Surprise => style::BAD,
            Self::Declared => style::CAUTION,
            Self::Unrun => style::QUIET,
            Self::Pass => style::GOOD,
        }
    }

    pub fn class(self) -> &'static str {
        match self {
            Self::Surprise => "surprise",
            Self::Declared => "declared",
            Self::Unrun => "unrun",
            Self::Pass => "pass",
        }
    }
}

/// Whether this run counts against its solution, or against the problem.
pub fn is_surprise(case: &CaseResult) -> bool {
    match case.verdict {
        Verdict::Skipped => false,
        Verdict::JudgeError => true,
        _ => case.unexpected,
    }
}

pub fn surprises(solution: &SolutionResult) -> impl Iterator<Item = &CaseResult> {
    solution.cases.iter().filter(|case| is_surprise(case))
}

/// The case to explain: one that the judge could not decide, or else the first surprise.
pub fn culprit(solution: &SolutionResult) -> Option<&CaseResult> {
    let undecided = surprises(solution).find(|case| case.verdict == Verdict::JudgeError);
    undecided.or_else(|| surprises(solution).next())
}

/// What went wrong with a solution that fails the run: `WA on sample/1`.
pub fn complaint(solution: &SolutionResult) -> String {
    match (culprit(solution), solution.verdict) {
        (Some(case), _) => format!("{} on {}", case.verdict, case.name),
        (None, Verdict::CompileError) => "CE, does not compile".to_owned(),
        (None, Verdict::JudgeError) => "JE, could not be judged".to_owned(),
        (None, Verdict::Skipped) => "SKIP, was not run".to_owned(),
        (None, verdict) => format!("{verdict}, but declared {}", solution.expected),
    }
}

/// The same, after the solution's full name.
pub fn headline(problem: &ProblemResult, solution: &SolutionResult) -> String {
    format!(
        "{}/{}: {}",
        problem.name,
        solution.name,
        complaint(solution)
    )
}

pub fn failures(report: &Report) -> impl Iterator<Item = (&ProblemResult, &SolutionResult)> {
    let problems = report.problems.iter();
    problems
        .flat_map(|problem| std::iter::repeat(problem).zip(&problem.solutions))
        .filter(|(_, solution)| Standing::of(solution) == Standing::Fail)
}

/// A case in one character: a capital is a surprise.
pub fn letter(case: &CaseResult) -> char {
    let initial = char::from(case.verdict.code().as_bytes()[0]);
    match Tone::of(case) {
        Tone::Surprise => initial,
        Tone::Declared => initial.to_ascii_lowercase(),
        Tone::Unrun => '-',
        Tone::Pass => '.',
    }
}

pub fn runs(solution: &SolutionResult) -> impl Iterator<Item = &CaseResult> {
    let cases = solution.cases.iter();
    cases.filter(|case| case.verdict != Verdict::Skipped)
}

/// The slowest CPU time and the peak memory, in words; empty if nothing ran.
pub fn peaks(solution: &SolutionResult) -> [String; 2] {
    let slowest = runs(solution).map(|case| case.cpu_ms).reduce(f64::max);
    let largest = runs(solution).map(|case| case.memory_kib).max();
    [slowest.map(words::time), largest.map(words::memory)].map(Option::unwrap_or_default)
}

/// Why a solution that is no problem was skipped, and anything surprising in how it was judged.
pub fn remarks(solution: &SolutionResult) -> impl Iterator<Item = &str> {
    let is_skipped = Standing::of(solution) == Standing::Skip;
    let reason = solution.message.as_deref().filter(|_| is_skipped);
    reason.into_iter().chain(solution.note.as_deref())
}

/// A whole report in a line.
#[derive(Debug, Default)]
pub struct Tally {
    shard: Option<(usize, usize)>,
    failed: usize,
    accepted: usize,
    failed_as_declared: usize,
    skipped: usize,
    runs: usize,
    pub cached: usize,
}

impl Tally {
    pub fn of(report: &Report) -> Self {
        let mut tally = Self {
            shard: report
                .shard
                .as_ref()
                .map(|shard| (shard.index, shard.count)),
            ..Self::default()
        };
        for solution in report.solutions() {
            *match (Standing::of(solution), solution.verdict) {
                (Standing::Fail, _) => &mut tally.failed,
                (Standing::Skip, _) => &mut tally.skipped,
                (Standing::Ok, Verdict::Accepted) => &mut tally.accepted,
                (Standing::Ok, _) => &mut tally.failed_as_declared,
            } += 1;
            tally.runs += runs(solution).count();
            tally.cached += runs(solution).filter(|case| case.cached).count();
        }
        tally
    }

    pub fn standing(&self) -> Standing {
        match (self.failed, self.accepted + self.failed_as_declared) {
            (1.., _) => Standing::Fail,
            (0, 0) => Standing::Skip,
            (0, 1..) => Standing::Ok,
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some((index, count)) = self.shard {
            write!(out, "shard {index}/{count}: ")?;
        }
        let counts = [
            (self.failed, "failed"),
            (self.accepted, "accepted"),
            (self.failed_as_declared, "rejected as declared"),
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
