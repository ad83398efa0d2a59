//! What a run found. Serialised, this is the JSON report, so fields are only ever added.

use serde::{Deserialize, Serialize};

use super::{Award, Change, ChangeKind, Difference, Errors, UnusedFile, Verdict};

pub const REPORT_SCHEMA: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub schema: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    pub problems: Vec<ProblemResult>,
    #[serde(default, skip_serializing_if = "Errors::is_empty")]
    pub errors: Errors,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub passed_over: Vec<UnusedFile>,
    /// Against a baseline, if one was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changes: Option<Vec<Change>>,
}

/// The part of a run that one machine did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
    /// A digest of the whole run's plan, which all of its shards share.
    pub plan: String,
    /// How many problems the whole run has. Older reports do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problems: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProblemResult {
    pub name: String,
    pub title: Option<String>,
    pub time_limit_ms: f64,
    pub memory_limit_kib: u64,
    /// The scored groups as the problem lists them, where that is not the order of their names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub group_order: Vec<String>,
    pub solutions: Vec<SolutionResult>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SolutionResult {
    pub name: String,
    /// The TARGET that selects just this solution.
    pub target: String,
    /// In a survey, whose it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    /// Of its own files, without what they import. Older reports have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_digest: Option<String>,
    pub language: Option<String>,
    pub expected: String,
    /// That of the first failing case, in case order.
    pub verdict: Verdict,
    /// False for SKIP, which is never a pass.
    pub as_expected: bool,
    /// Whether it makes the run fail: it is not as expected, or was skipped under `--strict`.
    pub fails_run: bool,
    /// Whether it may fail by time or memory, so that its verdicts depend on the machine.
    pub machine_dependent: bool,
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    /// The compiler's message, the reason for SKIP, or the declaration that was not met.
    pub message: Option<String>,
    /// Says which part of the file was judged, such as its method in place of its `main`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The compiler's, for a solution that fails the run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warnings: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupResult>,
    /// Every case, in case order; none after CE or without a toolchain.
    pub cases: Vec<CaseResult>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupResult {
    pub name: String,
    pub verdict: Verdict,
    pub score: f64,
    pub max_score: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    /// Whether the solution's declaration rules this verdict out.
    pub unexpected: bool,
    /// The case is outside the constraints, and its verdict decides nothing for this solution.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub advisory: bool,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub memory_kib: u64,
    pub cached: bool,
    /// One line on what went wrong, or a checker's message.
    pub message: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub award: Option<Award>,
    /// Kept for every failure, and for every case when a report will show it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<Box<Detail>>,
    /// Reported as a warning.
    #[serde(skip)]
    pub doubt: Option<Doubt>,
}

/// A reason not to rely on a verdict.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doubt {
    /// Other programs took CPU time from the run, and with that time it would have had TLE.
    Crowded,
    /// The tolerance let an integer pass for a different one.
    InexactInteger,
}

/// What a person needs to understand one run. Unless whole texts are asked for, each is cut to a
/// few hundred bytes, with `…` at the cut. Bytes that are not UTF-8 are written `\xFF`; control characters are kept.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Detail {
    /// The start of each.
    pub input: String,
    pub expected: String,
    pub output: String,
    /// The end of it.
    pub stderr: String,
    pub difference: Option<Difference>,
    /// The end of an interaction: the solution's lines start with `> `, the interactor's `< `.
    pub transcript: Option<String>,
    pub crash: Option<Crash>,
    pub overrun: Option<Overrun>,
    /// With whole texts, the numbers of all the lines that differ, from 1.
    pub differing_lines: Vec<usize>,
}

/// What came of a run that got TLE, when it was repeated with more time.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Overrun {
    pub verdict: Verdict,
    pub cpu_ms: f64,
}

/// Where and why a program crashed, from a second run with checks on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Crash {
    pub cause: String,
    pub file: Option<String>,
    pub line: Option<u32>,
}

impl CaseResult {
    /// A result with nothing measured.
    pub fn bare(name: &str, verdict: Verdict) -> Self {
        Self {
            name: name.to_owned(),
            verdict,
            unexpected: false,
            advisory: false,
            cpu_ms: 0.0,
            wall_ms: 0.0,
            memory_kib: 0,
            cached: false,
            message: None,
            award: None,
            detail: None,
            doubt: None,
        }
    }
}

impl Report {
    pub fn of(problems: Vec<ProblemResult>) -> Self {
        Self {
            schema: REPORT_SCHEMA,
            shard: None,
            problems,
            errors: Errors::default(),
            passed_over: Vec::new(),
            changes: None,
        }
    }

    /// Whether some solution fails the run; against a baseline, whether one newly does.
    pub fn fails(&self) -> bool {
        match &self.changes {
            Some(changes) => changes
                .iter()
                .any(|change| change.kind == ChangeKind::NewlyFails),
            None => self.solutions().any(|solution| solution.fails_run),
        }
    }

    pub fn is_survey(&self) -> bool {
        self.solutions().any(|solution| solution.author.is_some())
    }

    pub fn solutions(&self) -> impl Iterator<Item = &SolutionResult> {
        self.problems.iter().flat_map(|problem| &problem.solutions)
    }
}
