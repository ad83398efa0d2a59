//! The parts of a trial that only a problem with a signature has.

use super::trial::{Attempt, Trial};
use crate::check::Ruling;
use crate::check::compare::Finding;
use crate::compile::{Call, Runner, Side, temporary_fault};
use crate::model::{Result, Signature};
use crate::notation::{self, Exchange};

impl Trial<'_> {
    /// The signature, if the program's driver cannot simply read the case and print the answer.
    pub(super) fn translated_signature(&self) -> Option<&Signature> {
        let signature = self.config.signature.as_ref();
        signature.filter(|it| self.program.is_function && Exchange::is_needed(it))
    }

    /// Runs a driver, and leaves its answer in the notation as the output.
    pub(super) fn run_translated(
        &self,
        runner: &mut Runner,
        signature: &Signature,
        call: Call,
        alone: bool,
    ) -> Result<Attempt> {
        let exchange = Exchange::new(signature, &self.case.bytes(self.case.input)?)?;
        runner
            .solution
            .input
            .fill(exchange.input.as_bytes())
            .map_err(temporary_fault)?;
        let outcome = runner.run(Side::Solution, call, alone)?;
        let output = &runner.solution.output;
        let printed = output.to_vec().map_err(temporary_fault)?;
        let mut failure = self.failure(&outcome, &call.quota);
        if let Some(ruling) = &mut failure {
            let place = exchange
                .unfinished_call(&printed)
                .map(|call| format!(" {call}"));
            ruling.message.get_or_insert_default().extend(place);
            output.clear().map_err(temporary_fault)?;
        } else if !printed.is_empty() {
            output
                .fill(&exchange.answer(&printed)[..])
                .map_err(temporary_fault)?;
        }
        Ok(Attempt {
            outcome,
            ruling: failure.unwrap_or(Ruling::ACCEPTED),
            finding: Finding::Same,
            transcript: None,
        })
    }

    /// For a design problem: the call whose result is wrong, and the calls before it.
    pub(super) fn wrong_call(&self, finding: &Finding) -> Result<Option<String>> {
        let class = self
            .config
            .signature
            .as_ref()
            .filter(|it| it.methods().is_some());
        let (Some(class), Some(difference)) = (class, finding.difference()) else {
            return Ok(None);
        };
        let place = notation::wrong_call(class, &self.case.bytes(self.case.input)?, difference);
        Ok(place.map(|call| format!("wrong result {call}")))
    }
}
