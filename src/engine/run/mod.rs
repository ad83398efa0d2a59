//! `judge run`: the selected solutions on the selected cases.

mod cases;
mod loaded;
mod reuse;
mod schedule;
mod solution;
mod time_limit;
mod warnings;

use self::cases::ReadyCase;
use self::time_limit::Measured;
use super::{Engine, PreparedProblem, Purpose};
use crate::model::{Event, ProblemResult, Result, SelectedProblem, Solution, SolutionResult};

/// A problem that is ready for its solutions.
struct ProblemRun<'a> {
    prepared: PreparedProblem<'a>,
    solutions: &'a [Solution],
    cases: &'a [ReadyCase<'a>],
    /// Whether `cases` are not all of the problem's own.
    is_partial: bool,
    measured: Measured,
}

impl Engine<'_> {
    pub fn run(&self, problems: &[SelectedProblem]) -> Result<Vec<ProblemResult>> {
        let runs = problems
            .iter()
            .map(|selected| selected.solutions().len() * selected.cases().len());
        self.emit(Event::Planned { runs: runs.sum() });
        for selected in problems {
            for warning in &selected.diagnostics.warnings {
                self.warn(&format!("{}: {warning}", selected.problem.name));
            }
        }
        let definitions: Vec<_> = problems.iter().map(|selected| &selected.problem).collect();
        let prepared = self.build_tools(&definitions, Purpose::Judging)?;
        let cases = problems
            .iter()
            .zip(&prepared)
            .map(|(selected, prepared)| self.prepare_cases(prepared, &selected.selection.cases));
        let cases: Vec<_> = cases.collect::<Result<_>>()?;
        let mut runs = Vec::new();
        for ((selected, prepared), cases) in problems.iter().zip(prepared).zip(&cases) {
            let mut run = ProblemRun {
                prepared,
                solutions: selected.solutions(),
                cases,
                is_partial: selected.selection.cases.is_partial(),
                measured: Measured::default(),
            };
            self.derive_time_limit_for(&mut run)?;
            runs.push(run);
        }
        self.schedule(&runs, self.observer)
    }
}

impl ProblemRun<'_> {
    fn result(&self, solutions: Vec<SolutionResult>) -> ProblemResult {
        let problem = self.prepared.problem;
        ProblemResult {
            name: problem.name.clone(),
            title: problem.title.clone(),
            time_limit_ms: self.time_limit_ms(),
            memory_limit_kib: self.prepared.limits().memory / 1024,
            solutions,
        }
    }

    fn time_limit_ms(&self) -> f64 {
        self.prepared.limits().time.as_micros() as f64 / 1000.0
    }
}
