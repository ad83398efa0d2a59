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
use crate::model::{
    Errors, Event, ProblemResult, Result, SelectedProblem, Solution, SolutionResult,
};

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
    /// Judges the problems that it can. The others are left out, and added to `errors`.
    pub fn run(
        &self,
        problems: &[SelectedProblem],
        errors: &mut Errors,
    ) -> Result<Vec<ProblemResult>> {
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
        let mut ready = Vec::new();
        for (selected, prepared) in problems.iter().zip(prepared) {
            let with_cases = prepared.and_then(|prepared| {
                let cases = self.prepare_cases(&prepared, &selected.selection.cases)?;
                Ok((selected, prepared, cases))
            });
            ready.extend(errors.isolate(&selected.problem.name, with_cases)?);
        }
        let mut runs = Vec::new();
        for (selected, prepared, cases) in &ready {
            let mut run = ProblemRun {
                prepared: prepared.clone(),
                solutions: selected.solutions(),
                cases,
                is_partial: selected.selection.cases.is_partial(),
                measured: Measured::default(),
            };
            let derived = self.derive_time_limit_for(&mut run).map(|()| run);
            runs.extend(errors.isolate(&selected.problem.name, derived)?);
        }
        let mut results = Vec::new();
        for (run, result) in runs.iter().zip(self.schedule(&runs, self.observer)?) {
            results.extend(errors.isolate(&run.prepared.problem.name, result)?);
        }
        Ok(results)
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
            group_order: problem.group_order.clone(),
            solutions,
        }
    }

    fn time_limit_ms(&self) -> f64 {
        self.prepared.limits().time.as_micros() as f64 / 1000.0
    }
}
