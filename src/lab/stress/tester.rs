//! Testing solutions against the reference on one input.

use std::sync::Arc;

use crate::check::CaseData;
use crate::compile::Program;
use crate::engine::{PreparedProblem, Unanswered, Worker};
use crate::model::{CaseResult, Data, Result, Verdict};

const LONGEST_OUTPUT: u64 = 16 << 20;

#[derive(Clone)]
pub struct Tester<'a> {
    pub prepared: PreparedProblem<'a>,
    /// An interactor can do without one.
    pub reference: Option<Arc<Program>>,
    /// What every input is called. The name tells which group's rules it must keep.
    pub case_name: String,
}

/// An input on which a solution fails.
#[derive(Debug, Clone)]
pub struct Failure {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub output: Vec<u8>,
    pub result: CaseResult,
}

pub enum Outcome {
    Judged {
        answer: Vec<u8>,
        /// One for each solution.
        failures: Vec<Option<Failure>>,
    },
    /// With the validator's complaint.
    Invalid(String),
    Unanswered(Unanswered),
}

impl Outcome {
    /// The first failure, if there is one.
    pub fn failure(self) -> Option<Failure> {
        match self {
            Self::Judged { failures, .. } => failures.into_iter().flatten().next(),
            Self::Invalid(_) | Self::Unanswered(_) => None,
        }
    }

    pub fn all_passed(&self) -> bool {
        matches!(self, Self::Judged { failures, .. } if failures.iter().all(Option::is_none))
    }
}

/// When an input is validated.
#[derive(Clone, Copy, PartialEq)]
pub enum Validation {
    /// For an input that we made up: an invalid one might hang a sound program.
    First,
    /// Only before anyone is blamed, which saves a run in nearly every round.
    OnFailure,
}

impl Tester<'_> {
    pub fn test(
        &self,
        worker: &mut Worker,
        solutions: &[&Arc<Program>],
        input: &[u8],
        when: Validation,
    ) -> Result<Outcome> {
        let data = Data::bytes(input);
        let case = self.case(&data);
        if when == Validation::First
            && let Some(complaint) = self.prepared.validate(worker, case)?
        {
            return Ok(Outcome::Invalid(complaint));
        }
        let outcome = self.answer_and_judge(&self.prepared, worker, solutions, case)?;
        if outcome.all_passed() {
            return Ok(outcome);
        }
        if when == Validation::OnFailure
            && let Some(complaint) = self.prepared.validate(worker, case)?
        {
            return Ok(Outcome::Invalid(complaint));
        }
        if matches!(outcome, Outcome::Judged { .. }) && worker.take_warm_starts() {
            let prepared = self.prepared.clone().with_real_starts();
            let real = self.answer_and_judge(&prepared, worker, solutions, case)?;
            // Two runs near a limit may differ by chance.
            let is_definite = |failure: Failure| {
                matches!(
                    failure.result.verdict,
                    Verdict::WrongAnswer | Verdict::RuntimeError
                )
            };
            if real.all_passed() && outcome.failure().is_some_and(is_definite) {
                self.prepared.distrust_warm_starts(worker);
            }
            return Ok(real);
        }
        Ok(outcome)
    }

    pub fn case<'c>(&'c self, input: &'c Data) -> CaseData<'c> {
        CaseData {
            name: &self.case_name,
            ..self.prepared.new_case(input)
        }
    }

    fn answer_and_judge(
        &self,
        prepared: &PreparedProblem,
        worker: &mut Worker,
        solutions: &[&Arc<Program>],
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
        let judge = |solution: &&Arc<Program>| {
            let result = prepared.judge(worker, solution, answered)?;
            if result.verdict == Verdict::Accepted {
                return Ok(None);
            }
            Ok(Some(Failure {
                input: case.bytes(case.input)?,
                answer: answer.clone(),
                output: worker.solution_output(LONGEST_OUTPUT)?,
                result,
            }))
        };
        let failures = solutions.iter().map(judge).collect::<Result<_>>()?;
        Ok(Outcome::Judged { answer, failures })
    }
}
