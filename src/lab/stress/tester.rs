//! Testing the solution against the reference on one input.

use std::sync::Arc;

use crate::check::CaseData;
use crate::compile::Program;
use crate::engine::{PreparedProblem, Worker};
use crate::model::{CaseResult, Data, Result, Verdict};

const LONGEST_OUTPUT: u64 = 16 << 20;

#[derive(Clone)]
pub struct Tester<'a> {
    pub prepared: PreparedProblem<'a>,
    pub solution: Arc<Program>,
    /// An interactor can do without one.
    pub reference: Option<Arc<Program>>,
}

/// An input on which the solution fails.
#[derive(Debug, Clone)]
pub struct Failure {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub output: Vec<u8>,
    pub result: CaseResult,
}

pub enum Outcome {
    Passed,
    Failed(Box<Failure>),
    /// With the validator's complaint.
    Invalid(String),
    /// With how the reference failed.
    Unanswered(String),
}

/// When the validator runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Validation {
    /// On an input that we made up: an invalid one might hang a sound program.
    First,
    /// Only before anyone is blamed, which saves a run in nearly every round.
    OnFailure,
}

impl Tester<'_> {
    pub fn test(&self, worker: &mut Worker, input: &[u8], when: Validation) -> Result<Outcome> {
        let data = Data::bytes(input);
        let case = self.prepared.new_case(&data);
        if when == Validation::First
            && let Some(complaint) = self.prepared.validate(worker, case)?
        {
            return Ok(Outcome::Invalid(complaint));
        }
        let mut outcome = self.answer_and_judge(&self.prepared, worker, case)?;
        if when == Validation::OnFailure
            && !matches!(outcome, Outcome::Passed)
            && let Some(complaint) = self.prepared.validate(worker, case)?
        {
            return Ok(Outcome::Invalid(complaint));
        }
        if matches!(outcome, Outcome::Failed(_)) && worker.take_warm_starts() {
            let prepared = self.prepared.clone().with_real_starts();
            outcome = self.answer_and_judge(&prepared, worker, case)?;
        }
        Ok(outcome)
    }

    fn answer_and_judge(
        &self,
        prepared: &PreparedProblem,
        worker: &mut Worker,
        case: CaseData,
    ) -> Result<Outcome> {
        let answer = match &self.reference {
            Some(reference) => prepared.answer(worker, reference, case)?,
            None => Ok(Vec::new()),
        };
        let answer = match answer {
            Ok(answer) => answer,
            Err(how) => return Ok(Outcome::Unanswered(how)),
        };
        let answered = CaseData {
            answer: &Data::bytes(&answer),
            ..case
        };
        let result = prepared.judge(worker, &self.solution, answered)?;
        if result.verdict == Verdict::Accepted {
            return Ok(Outcome::Passed);
        }
        Ok(Outcome::Failed(Box::new(Failure {
            input: case.bytes(case.input)?,
            answer,
            output: worker.solution_output(LONGEST_OUTPUT)?,
            result,
        })))
    }
}
