//! A problem, whichever layout it was read from.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Case, Comparison, DerivedTime, Expectation, Group, Languages, Limits, Signature, Source,
};

#[derive(Debug, Clone, Default)]
pub struct Problem {
    pub name: String,
    pub title: Option<String>,
    /// The folders and files that hold its cases and settings. No solution may read them.
    pub hidden_paths: Vec<PathBuf>,
    pub languages: Arc<Languages>,
    pub limits: Limits,
    /// Where set, it replaces `limits.time`.
    pub derived_time: Option<DerivedTime>,
    pub comparison: Comparison,
    pub signature: Option<Signature>,
    /// The lowest and highest value or length of random arguments, by name: `piles`, `piles[]`.
    pub bounds: Vec<(String, (i64, i64))>,
    pub named_files: NamedFiles,
    pub tools: Tools,
    /// Answers generated cases, and is the oracle of stress runs.
    pub reference: Option<Source>,
    /// In case order.
    pub cases: Vec<Case>,
    /// Whether `cases` is only a selection, on which a declared failure need not show.
    pub filtered: bool,
    pub scoring: Option<Group>,
    pub solutions: Vec<Solution>,
    /// Solutions that the targets left out. Those that set a derived time limit still do.
    pub other_solutions: Vec<Solution>,
    /// Cases that `--case` left out, kept only where the time limit is derived from all of them.
    pub other_cases: Vec<Case>,
    pub passed_over: Vec<PassedOver>,
    /// What the problem asks for and we do not do. Each is shown as a warning.
    pub unsupported: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Solution {
    /// Its path among the problem's solutions: `wrong_answer/greedy.rs`.
    pub name: String,
    /// The TARGET that selects just this solution on the command line.
    pub target: String,
    pub source: Source,
    pub expectation: Expectation,
    /// Whether its times count towards a derived time limit.
    pub sets_time_limit: bool,
    /// Why it is not to be run, where the layout already knows.
    pub skip: Option<String>,
}

/// Files in the working folder that stand in for the standard streams.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

/// A problem's own programs.
#[derive(Debug, Clone, Default)]
pub struct Tools {
    /// All must accept an input.
    pub validators: Vec<Tool>,
    /// All must accept an output. With none, the built-in comparison decides.
    pub checkers: Vec<Tool>,
    pub interactor: Option<Tool>,
    /// Called with `SEED SIZE` by stress and growth runs.
    pub generator: Option<Source>,
    /// For a multi-pass problem: how often a solution may be run on one case.
    pub passes: Option<u32>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Tool {
    pub source: Source,
    pub protocol: Protocol,
    pub arguments: Vec<String>,
}

/// How a tool is called, and what its exit code means.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

/// A file that discovery saw and did not use.
#[derive(Debug, Clone, PartialEq)]
pub struct PassedOver {
    pub path: PathBuf,
    pub reason: String,
}
