//! What an audit found.

use std::ops::{Add, Range};
use std::path::PathBuf;

use serde::Serialize;

use crate::compile::Program;
use crate::languages::mutation::Slip;
use crate::model::{CaseResult, CaseText, Signature, Solution, Verdict};

/// The audit of one problem.
#[derive(Default)]
pub struct Audit {
    pub name: String,
    pub signature: Option<Signature>,
    /// The solution that answers new cases.
    pub reference: PathBuf,
    pub findings: Vec<Finding>,
    pub solutions: Vec<MutatedSolution>,
    pub timing: Option<Timing>,
    /// What was not checked, and why.
    pub notes: Vec<String>,
    /// How many valid inputs the search tried.
    pub inputs: usize,
    /// False if the search ran out of time, or was interrupted.
    pub is_complete: bool,
    /// The cases that would close the holes and fix the findings.
    pub new_cases: Vec<NewCase>,
    /// Why no new case may be saved: its input could be invalid.
    pub doubt: Option<String>,
}

pub struct Finding {
    pub kind: Kind,
    pub message: String,
    pub fix: String,
    /// An input that shows it.
    pub input: Option<Vec<u8>>,
    /// The index of the new case that fixes it.
    pub fixed_by: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    OneAnswer,
    DuplicateCases,
    BoundNotReached,
    NoLargeCase,
    LaxChecker,
    RandomGenerator,
    AcceptedDisagree,
    ThinMargin,
}

#[derive(Serialize)]
pub struct Timing {
    pub limit_ms: f64,
    /// `None` if no limit is far enough from both runs.
    pub suggested_ms: Option<f64>,
    pub slowest_accepted: Run,
    /// Of the solutions that must get TLE, the one whose slowest run is the fastest.
    pub fastest_too_slow: Option<Run>,
}

#[derive(Clone, Serialize)]
pub struct Run {
    pub solution: String,
    pub case: String,
    /// Divided by its language's `time_factor`.
    pub cpu_ms: f64,
    /// It would have needed more.
    pub was_stopped: bool,
}

impl Run {
    pub(super) fn of(solution: &Solution, program: &Program, result: &CaseResult) -> Self {
        Self {
            solution: solution.name.clone(),
            case: result.name.clone(),
            cpu_ms: result.cpu_ms / program.language.time_factor(),
            was_stopped: result.verdict == Verdict::TimeLimit,
        }
    }
}

pub struct MutatedSolution {
    pub name: String,
    pub source: Vec<u8>,
    pub tally: Tally,
    pub holes: Vec<Hole>,
}

/// Mutants that do not compile are not counted.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Tally {
    pub total: usize,
    pub caught: usize,
    pub holes: usize,
    /// They pass every case, and every input that was tried.
    pub undecided: usize,
}

/// A mutant that passes every case, and a valid input on which it fails.
pub struct Hole {
    pub slip: Slip,
    pub line: usize,
    /// What the slip replaces in the source; the first place, if there are several.
    pub span: Range<usize>,
    pub now: String,
    pub places: usize,
    pub input: Vec<u8>,
    /// The mutant's result on the input, from a real start of its own source.
    pub result: CaseResult,
    /// The index of the new case that catches the mutant.
    pub closed_by: Option<usize>,
}

pub struct NewCase {
    pub content: Content,
    /// Its name, once it has been saved.
    pub saved_as: Option<String>,
}

pub enum Content {
    Files(CaseText),
    /// The value of a `[generate]` line.
    Generated(String),
}

impl Audit {
    pub fn tally(&self) -> Tally {
        let tallies = self.solutions.iter().map(|solution| solution.tally);
        tallies.fold(Tally::default(), Add::add)
    }

    pub fn holes(&self) -> impl Iterator<Item = (&MutatedSolution, &Hole)> {
        (self.solutions.iter())
            .flat_map(|solution| std::iter::repeat(solution).zip(&solution.holes))
    }

    /// The name under which the new case with this index was saved. An interrupt can come after
    /// a case got its index, and before it was made.
    pub fn saved_as(&self, index: Option<usize>) -> Option<&str> {
        self.new_cases.get(index?)?.saved_as.as_deref()
    }

    /// The findings and holes that no saved case has dealt with.
    pub fn weaknesses_left(&self) -> usize {
        let findings = self.findings.iter().map(|finding| finding.fixed_by);
        let remedies = findings.chain(self.holes().map(|(_, hole)| hole.closed_by));
        remedies
            .filter(|&index| self.saved_as(index).is_none())
            .count()
    }
}

impl Finding {
    pub(super) fn new(kind: Kind, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            fix: fix.into(),
            input: None,
            fixed_by: None,
        }
    }
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::OneAnswer => "one-answer",
            Self::DuplicateCases => "duplicate-cases",
            Self::BoundNotReached => "bound-not-reached",
            Self::NoLargeCase => "no-large-case",
            Self::LaxChecker => "lax-checker",
            Self::RandomGenerator => "random-generator",
            Self::AcceptedDisagree => "accepted-disagree",
            Self::ThinMargin => "thin-margin",
        }
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            total: self.total + other.total,
            caught: self.caught + other.caught,
            holes: self.holes + other.holes,
            undecided: self.undecided + other.undecided,
        }
    }
}
