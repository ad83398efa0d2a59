//! How a report differs from an earlier one.

use serde::{Deserialize, Serialize};

use super::Verdict;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub kind: ChangeKind,
    pub problem: String,
    /// `None` for a whole problem, or some of its cases, that are new or gone.
    pub solution: Option<String>,
    /// The cases that it is about.
    pub cases: Vec<String>,
    pub before: Option<ComparedResult>,
    pub now: Option<ComparedResult>,
    /// `None` unless both reports have the solution's digest.
    pub source_changed: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ChangeKind {
    NewlyFails,
    Slower,
    NewlyPasses,
    New,
    Gone,
}

/// A solution's result on the first case of a change, or else as a whole.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ComparedResult {
    pub verdict: Verdict,
    pub cpu_ms: Option<f64>,
}
