//! The solution against the reference, on one input.

use std::sync::Arc;

use crate::check::CaseData;
use crate::compile::{Program, temporary_fault};
use crate::engine::{Conditions, Trial, Worker};
use crate::lab::inputs::as_stored;
use crate::model::{CaseResult, Data, Result, Verdict};
use crate::notation;
use crate::store::text;

const LONGEST_OUTPUT: u64 = 16 << 20;

#[derive(Clone)]
pub struct Duel {
    pub solution: Arc<Program>,
    pub conditions: Conditions,
    /// With the conditions that it runs under. An interactor can do without one.
    pub reference: Option<(Arc<Program>, Conditions)>,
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

impl Duel {
    pub fn validates(&self) -> bool {
        self.conditions.validators.iter().any(Option::is_some)
    }

    /// What the validator has against an input.
    pub fn complaint(&self, worker: &mut Worker, input: &[u8]) -> Result<Option<String>> {
        let (data, nothing) = (Data::bytes(input), Data::bytes([]));
        let question = self.conditions.sample("stress", &data, &nothing, None);
        worker.validate(&self.conditions, question)
    }

    pub fn play(&self, worker: &mut Worker, input: &[u8], when: Validation) -> Result<Outcome> {
        let (data, nothing) = (Data::bytes(input), Data::bytes([]));
        let question = self.conditions.sample("stress", &data, &nothing, None);
        let validate = |worker: &mut Worker| worker.validate(&self.conditions, question);
        if when == Validation::First
            && let Some(complaint) = validate(worker)?
        {
            return Ok(Outcome::Invalid(complaint));
        }
        let outcome = match self.answer(worker, question)? {
            Ok(answer) => self.judge(worker, question, input, answer)?,
            Err(how) => Outcome::Unanswered(how),
        };
        if when == Validation::OnFailure
            && !matches!(outcome, Outcome::Passed)
            && let Some(complaint) = validate(worker)?
        {
            return Ok(Outcome::Invalid(complaint));
        }
        Ok(outcome)
    }

    fn answer(&self, worker: &mut Worker, sample: CaseData) -> Result<Result<Vec<u8>, String>> {
        let Some((program, conditions)) = &self.reference else {
            return Ok(Ok(Vec::new()));
        };
        let runner = worker.runner()?;
        if conditions.interactor.is_some() {
            runner.tool.folder.clear().map_err(temporary_fault)?;
        }
        let trial = Trial {
            program,
            conditions,
            sample,
        };
        let attempt = trial.execute(runner, false)?;
        if !attempt.ruling.is_accepted() {
            let (verdict, why) = (attempt.ruling.verdict, attempt.ruling.message);
            let stderr = text::end_of(program.stderr(&attempt.outcome).as_bytes(), 400);
            let how = format!("got {verdict}: {}\n{stderr}", why.unwrap_or_default());
            return Ok(Err(how.trim().to_owned()));
        }
        let output = runner.solution.output.to_vec().map_err(temporary_fault)?;
        let output = as_stored(output, conditions);
        Ok(match &conditions.signature {
            Some(signature) => text::decode_strict(output)
                .and_then(|output| notation::answer_to_plain(signature, &output))
                .map_err(|error| format!("did not keep to the signature: {error}")),
            None => Ok(output),
        })
    }

    fn judge(
        &self,
        worker: &mut Worker,
        question: CaseData,
        input: &[u8],
        answer: Vec<u8>,
    ) -> Result<Outcome> {
        let runner = worker.runner()?;
        let trial = Trial {
            program: &self.solution,
            conditions: &self.conditions,
            sample: CaseData {
                answer: &Data::bytes(&answer),
                ..question
            },
        };
        let result = trial.judge(runner, false)?;
        if result.verdict == Verdict::Accepted {
            return Ok(Outcome::Passed);
        }
        let output = runner.solution.output.start(LONGEST_OUTPUT);
        Ok(Outcome::Failed(Box::new(Failure {
            input: input.to_vec(),
            answer,
            output: output.map_err(temporary_fault)?,
            result,
        })))
    }
}
