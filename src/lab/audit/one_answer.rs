//! `one-answer`: a constant output passes every case, or every case of a scored group.

use super::panel::Example;
use super::{Context, Finding, Kind};
use crate::check::CaseData;
use crate::engine::Worker;
use crate::model::{Result, Solution, Verdict};
use crate::notation;
use crate::store::text;

/// Under a checker or a tolerance, one case's answer may fit all although another's does not.
const ANSWERS_TRIED: usize = 4;

/// An output that passes all the cases.
pub struct Constant {
    output: Vec<u8>,
    cases: usize,
    /// The first input of the search that has another answer.
    pub exception: Option<Example>,
}

impl Constant {
    pub fn find(
        context: &Context,
        worker: &mut Worker,
        cases: &[CaseData],
    ) -> Result<Option<Self>> {
        if context.problem.tools.interactor.is_some() {
            return Ok(None);
        }
        'answers: for tried in cases.iter().take(ANSWERS_TRIED) {
            let output = tried.bytes(tried.answer)?;
            let constant = Self {
                output,
                cases: cases.len(),
                exception: None,
            };
            for case in cases {
                if !constant.passes(context, worker, *case)? {
                    continue 'answers;
                }
            }
            return Ok(Some(constant));
        }
        Ok(None)
    }

    pub fn look_for_exception(&mut self, context: &Context, examples: &[Example]) -> Result<()> {
        let worker = &mut context.engine.worker();
        for example in examples {
            if self.exception.is_none() && !self.passes(context, worker, example.case(context))? {
                self.exception = Some(example.clone());
            }
        }
        Ok(())
    }

    /// `inputs` is how many the search tried.
    pub fn finding(&self, context: &Context, inputs: usize) -> Finding {
        let message = self.describe(context, "");
        if self.exception.is_some() || inputs == 0 {
            return Finding::new(Kind::OneAnswer, message, "add a case with another answer");
        }
        let message = format!(
            "{message}, and so do all {inputs} other valid inputs that were tried: within the \
             constraints, no case can expose a broken solution that gives this answer"
        );
        let problem = context.problem;
        let is_held = |solution: &&Solution| {
            let mut cases = problem.cases.iter().map(|case| &case.name);
            cases.any(|case| problem.is_advisory(case) && problem.counts_for(solution, case))
        };
        let held = problem.solutions.iter().filter(is_held).count();
        let fix = match &problem.advisory_groups[..] {
            [] => "put cases outside the constraints in a group with `advisory = true`, and hold \
                   solutions to it under [expect]"
                .to_owned(),
            [group, ..] if held == 0 => {
                format!("only the advisory group {group} can; hold solutions to it under [expect]")
            }
            [group, ..] => format!(
                "only the advisory group {group} can, and [expect] holds {held} of the {} \
                 solutions to it",
                problem.solutions.len()
            ),
        };
        Finding::new(Kind::OneAnswer, message, fix)
    }

    fn passes(&self, context: &Context, worker: &mut Worker, case: CaseData) -> Result<bool> {
        let result = context.prepared.judge_output(worker, case, &self.output)?;
        Ok(result.verdict == Verdict::Accepted)
    }

    fn describe(&self, context: &Context, place: &str) -> String {
        let signature = context.problem.signature.as_ref();
        let typed = signature.and_then(|signature| notation::show_answer(signature, &self.output));
        let output = typed.as_ref().map_or(&self.output[..], String::as_bytes);
        let answer = text::start_of(output.trim_ascii(), 40);
        match self.cases {
            1 => format!("the only case{place} has the answer {answer}"),
            count => format!("all {count} cases{place} have the answer {answer}"),
        }
    }
}

/// A finding for each group whose points a constant output earns.
pub fn check_groups(
    context: &Context,
    worker: &mut Worker,
    cases: &[CaseData],
) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for group in context.problem.scoring.iter().flat_map(|root| root.all()) {
        let is_own = |case: &&CaseData| group.cases.iter().any(|name| name == case.name);
        let own: Vec<_> = cases.iter().filter(is_own).copied().collect();
        let has_worth = group.worths().any(|(_, worth)| worth > 0.0);
        if has_worth
            && own.len() > 1
            && let Some(constant) = Constant::find(context, worker, &own)?
        {
            let message = constant.describe(context, &format!(" of the group {}", group.name));
            findings.push(Finding::new(
                Kind::OneAnswer,
                message,
                "give the group a case with another answer",
            ));
        }
    }
    Ok(findings)
}
