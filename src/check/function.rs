//! A checker that is a function of the arguments, the output and the answer.

use super::{CaseData, Ruling, Tool};
use crate::compile::{Runner, Side, temporary_fault};
use crate::model::{Result, Signature, Verdict};
use crate::notation::{self, Exchange};
use crate::sandbox::Quota;
use crate::store::text;

impl Tool {
    /// Calls the function on the solution's last output. What it prints is the message.
    pub fn call_checker(
        &self,
        runner: &mut Runner,
        signature: &Signature,
        case: CaseData,
        quota: Quota,
    ) -> Result<Ruling> {
        let output = runner.solution.output.to_vec().map_err(temporary_fault)?;
        let Some(output) = notation::output_to_plain(signature, &output) else {
            let message = format!("the output is no {}", signature.answer_type());
            return Ok(Ruling::new(Verdict::WrongAnswer, message));
        };
        let mut input = [case.bytes(case.input)?, output, case.bytes(case.answer)?].concat();
        let checker = signature.of_checker();
        if Exchange::is_needed(&checker) {
            input = Exchange::new(&checker, &input)?.input.into_bytes();
        }
        runner
            .tool
            .input
            .fill(&input[..])
            .map_err(temporary_fault)?;
        let outcome = runner.run(Side::Tool, self.call(&[], quota), false)?;
        let result = text::lossless(&runner.tool.output.start(200).map_err(temporary_fault)?);
        let printed = self.program.stderr(&outcome);
        let fault = match (outcome.breach, result.trim()) {
            (Some(breach), _) => breach.describe(&quota),
            _ if !outcome.succeeded() => outcome.ending.to_string(),
            (_, "true" | "1") => return Ok(Ruling::new(Verdict::Accepted, printed)),
            (_, "false" | "0") => return Ok(Ruling::new(Verdict::WrongAnswer, printed)),
            (_, other) => format!("returned {other}, and not a bool"),
        };
        let printed = text::end_of(printed.trim().as_bytes(), 600);
        Ok(Ruling::new(
            Verdict::JudgeError,
            format!("the checker {fault}\n{printed}"),
        ))
    }
}
