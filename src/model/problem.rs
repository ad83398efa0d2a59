//! A problem, whichever layout it was read from.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::description::Description;
use super::{
    Case, CaseOptions, Comparison, DerivedTime, Expectation, GeneratorCall, Group, Languages,
    Limits, Scope, Signature, Source, Verdict,
};

/// The definition of a problem. What a command is to judge of it is a [`Selection`](super::Selection).
#[derive(Debug, Clone, Default)]
pub struct Problem {
    pub name: String,
    pub title: Option<String>,
    /// Its statement, in Markdown.
    pub statement: Option<PathBuf>,
    /// The folder of the package that it was read from, if it is in another tool's format.
    pub package: Option<PathBuf>,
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
    /// What `input` and `constraints` say.
    pub description: Option<Arc<Description>>,
    pub named_files: NamedFiles,
    pub tools: Tools,
    /// The solution that the problem or the user names to give answers.
    pub reference: Option<Source>,
    /// In case order.
    pub cases: Vec<Case>,
    /// For an input that is none of the cases, such as one of a stress run.
    pub new_case_options: CaseOptions,
    pub scoring: Option<Group>,
    /// The names of the groups as the problem lists them, where that is not the order of their names.
    pub group_order: Vec<String>,
    /// Groups of cases outside the problem's constraints. They are not validated.
    pub advisory_groups: Vec<Scope>,
    pub solutions: Vec<Solution>,
}

impl Problem {
    pub fn is_advisory(&self, case: &str) -> bool {
        self.advisory_groups.iter().any(|group| group.covers(case))
    }

    /// Whether the verdict on `case` counts for `solution`. An advisory case counts only for a
    /// solution that declares a verdict for its group.
    pub fn counts_for(&self, solution: &Solution, case: &str) -> bool {
        !self.is_advisory(case) || solution.expectation.names_group_of(case)
    }

    /// Whether `solution` may get `verdict` on `case`.
    pub fn permits(&self, solution: &Solution, case: &str, verdict: Verdict) -> bool {
        solution.expectation.permits(case, verdict)
            || verdict != Verdict::JudgeError && !self.counts_for(solution, case)
    }

    /// Whether the reference is known to be right on `case`. Outside the constraints, only a
    /// solution that is held to the case's group is.
    pub fn can_answer(&self, reference: &Source, case: &str) -> bool {
        let mut solutions = self.solutions.iter();
        let own = solutions.find(|solution| solution.source.path == reference.path);
        own.is_none_or(|solution| self.counts_for(solution, case))
    }

    /// The solutions that may answer an input: the named reference, or else the first brute
    /// force, or else every accepted solution. The solution `under_test` is never its own reference.
    pub fn references(&self, under_test: Option<&Source>) -> Vec<&Source> {
        let is_other = |source: &&Source| under_test.is_none_or(|own| own.path != source.path);
        if let Some(named) = self.reference.as_ref().filter(is_other) {
            return vec![named];
        }
        let brute_forces = self
            .solutions
            .iter()
            .filter(|it| it.skip.is_none() && it.expectation.is_brute_force());
        if let Some(first) = brute_forces.map(|it| &it.source).find(is_other) {
            return vec![first];
        }
        let trusted = self
            .solutions
            .iter()
            .filter(|solution| solution.is_trusted());
        trusted
            .map(|solution| &solution.source)
            .filter(is_other)
            .collect()
    }
}

#[derive(Debug, Clone)]
pub struct Solution {
    /// Its path among the problem's solutions: `wrong_answer/greedy.rs`.
    pub name: String,
    /// The TARGET that selects just this solution on the command line.
    pub target: String,
    pub source: Source,
    pub expectation: Expectation,
    /// In a survey, whose it is. It then declares nothing.
    pub author: Option<String>,
    /// Whether its times count towards a derived time limit.
    pub sets_time_limit: bool,
    /// Why it is not to be run, where the layout already knows.
    pub skip: Option<String>,
}

impl Solution {
    /// Whether it can be run, and is declared to pass every case.
    pub fn is_trusted(&self) -> bool {
        self.skip.is_none() && self.expectation.is_accepted()
    }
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
    /// The lines of `[generate]` that have a `{}`, where a stress run can put a seed.
    pub numbered_calls: Vec<GeneratorCall>,
    /// For a multi-pass problem: how often a solution may be run on one case.
    pub passes: Option<u32>,
}

impl Tools {
    /// Those that decide a verdict: the checkers and the interactor.
    pub fn judges(&self) -> impl Iterator<Item = &Tool> {
        self.checkers.iter().chain(&self.interactor)
    }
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
