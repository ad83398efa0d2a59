//! Whether the output that a solution left is right.

use std::io::BufRead;

use super::config::JudgeConfig;
use crate::check::compare::{self, Finding};
use crate::check::{CaseData, Ruling};
use crate::compile::{Runner, temporary_fault};
use crate::model::{Hint, Result, Verdict};
use crate::notation;
use crate::store::text;

pub struct OutputCheck<'a> {
    pub config: &'a JudgeConfig,
    pub case: CaseData<'a>,
}

impl OutputCheck<'_> {
    /// `ruling` is that of the run so far, which an interactor may have given an award.
    pub fn rule(&self, runner: &mut Runner, mut ruling: Ruling) -> Result<(Ruling, Finding)> {
        let mut finding = Finding::Same;
        if !self.config.checkers.is_empty() {
            ruling = self.run_checkers(runner, ruling)?;
        } else if self.config.interactor.is_none() {
            finding = self.compare(runner)?;
            if let Finding::Different(difference) = &mut finding {
                ruling.verdict = Verdict::WrongAnswer;
                let has_several_answers = self
                    .config
                    .comparison_for(self.case.options)
                    .several_answers;
                if has_several_answers && difference.hint != Some(Hint::NoOutput) {
                    difference.hint = Some(Hint::SeveralAnswers);
                }
            }
        }
        Ok((ruling, finding))
    }

    fn run_checkers(&self, runner: &mut Runner, mut ruling: Ruling) -> Result<Ruling> {
        if let Some(signature) = &self.config.signature {
            let output = &runner.solution.output;
            let plain =
                notation::output_to_plain(signature, &output.to_vec().map_err(temporary_fault)?);
            plain
                .map_or(Ok(()), |plain| output.fill(&plain[..]))
                .map_err(temporary_fault)?;
        }
        for checker in &self.config.checkers {
            let (case, quota) = (self.case, self.config.tool_quota);
            let next = match self
                .config
                .signature
                .as_ref()
                .filter(|_| checker.program.is_function)
            {
                Some(signature) => checker.call_checker(runner, signature, case, quota)?,
                None => checker.check(runner, case, quota)?,
            };
            ruling = Ruling {
                award: next.award.or(ruling.award),
                ..next
            };
            if !ruling.is_accepted() {
                break;
            }
        }
        Ok(ruling)
    }

    fn compare(&self, runner: &Runner) -> Result<Finding> {
        let (case, output) = (self.case, &runner.solution.output);
        let comparison = self.config.comparison_for(case.options);
        if let Some(signature) = &self.config.signature {
            let output = output.to_vec().map_err(temporary_fault)?;
            let answer = case.bytes(case.answer)?;
            let difference = notation::compare(signature, &comparison, &answer, &output);
            return Ok(difference.map_or(Finding::Same, Finding::Different));
        }
        let open_answer = || text::open(case.answer, case.verbatim);
        let open_output = || Ok(Box::new(output.reader()?) as Box<dyn BufRead>);
        compare::compare(&comparison, &open_answer, &open_output)
            .map_err(|error| CaseData::fault(case.answer, error))
    }
}
