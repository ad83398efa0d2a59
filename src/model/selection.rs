//! What travels beside a problem: which part of it to judge, and what discovery has to report.

use std::path::PathBuf;

use super::{Case, Error, Problem, Solution};

/// A problem as a command asked for it.
#[derive(Debug, Clone, Default)]
pub struct SelectedProblem {
    pub problem: Problem,
    pub selection: Selection,
    pub diagnostics: Diagnostics,
}

#[derive(Debug, Clone, Default)]
pub struct Selection {
    /// Some of the problem's own, or solutions from elsewhere.
    pub solutions: Vec<Solution>,
    pub cases: CaseSelection,
}

#[derive(Debug, Clone, Default)]
pub enum CaseSelection {
    #[default]
    All,
    /// Some of the problem's cases, or others in their place. A declared failure need not show.
    Only(Vec<Case>),
}

#[derive(Debug, Clone, Default)]
pub struct Diagnostics {
    pub passed_over: Vec<PassedOver>,
    /// What the problem or the flags ask for, and the judge does not do.
    pub warnings: Vec<String>,
    /// Why some of the problem's solutions could not be read. The others are judged.
    pub errors: Vec<Error>,
}

/// A file that discovery saw and did not use.
#[derive(Debug, Clone, PartialEq)]
pub struct PassedOver {
    pub path: PathBuf,
    pub reason: String,
    /// Whether it looks like a solution or a case, so that every report names it.
    pub looks_judgeable: bool,
}

impl PassedOver {
    pub fn new(path: impl Into<PathBuf>, reason: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            reason: reason.into(),
            looks_judgeable: false,
        }
    }

    pub fn judgeable_if(self, looks_judgeable: bool) -> Self {
        Self {
            looks_judgeable,
            ..self
        }
    }
}

impl SelectedProblem {
    pub fn solutions(&self) -> &[Solution] {
        &self.selection.solutions
    }

    pub fn cases(&self) -> &[Case] {
        self.selection.cases.of(&self.problem)
    }
}

impl CaseSelection {
    pub fn of<'a>(&'a self, problem: &'a Problem) -> &'a [Case] {
        match self {
            Self::All => &problem.cases,
            Self::Only(cases) => cases,
        }
    }

    pub fn of_mut<'a>(&'a mut self, problem: &'a mut Problem) -> &'a mut Vec<Case> {
        match self {
            Self::All => &mut problem.cases,
            Self::Only(cases) => cases,
        }
    }

    pub fn is_partial(&self) -> bool {
        matches!(self, Self::Only(_))
    }
}
