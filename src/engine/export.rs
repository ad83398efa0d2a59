//! Makes all that goes into an exported package.

use super::prepare::{checker_signature, request};
use super::{Engine, Purpose};
use crate::compile::BuildRequest;
use crate::model::{
    Errors, Problem, Result, SelectedProblem, Selection, Signature, Solution, SolutionResult,
    Source, Tool,
};
use crate::scaffold::export::{Contents, ExportedCase, Version};

impl Engine<'_> {
    /// Generated cases lie in the cache, so the package must be written while this engine lives.
    pub fn contents<'a>(&self, problem: &'a Problem, version: Version) -> Result<Contents<'a>> {
        let prepared = self.prepare(problem, Purpose::Judging)?;
        let cases = problem.cases.iter().zip(self.data_of(&prepared)?);
        let cases = cases.map(|(definition, [input, answer])| ExportedCase {
            definition,
            input,
            answer,
        });
        let standalone = |source: &Source, signature: Option<&Signature>| {
            self.builder.standalone(BuildRequest {
                signature,
                ..request(problem, source)
            })
        };
        let solution = |solution: &'a Solution| {
            let program = standalone(&solution.source, problem.signature.as_ref());
            (solution, solution.skip.clone().map_or(program, Err))
        };
        let tool = |tool: &'a Tool| {
            let signature = checker_signature(problem, &tool.source);
            (tool, standalone(&tool.source, signature.as_ref()))
        };
        Ok(Contents {
            problem,
            version,
            cases: cases.collect(),
            solutions: problem.solutions.iter().map(solution).collect(),
            validators: problem.tools.validators.iter().map(tool).collect(),
            checkers: problem.tools.checkers.iter().map(tool).collect(),
            interactor: problem.tools.interactor.as_ref().map(tool),
            results: match version {
                Version::Legacy => self.judge_failing_solutions(problem)?,
                Version::Current => Vec::new(),
            },
        })
    }

    fn judge_failing_solutions(&self, problem: &Problem) -> Result<Vec<SolutionResult>> {
        let failing = problem.solutions.iter().filter(|it| !it.is_trusted());
        let selected = SelectedProblem {
            problem: problem.clone(),
            selection: Selection {
                solutions: failing.cloned().collect(),
                ..Selection::default()
            },
            ..SelectedProblem::default()
        };
        let mut errors = Errors::default();
        let results = self.run(&[selected], &mut errors)?;
        errors.require_none()?;
        Ok(results.into_iter().flat_map(|it| it.solutions).collect())
    }
}
