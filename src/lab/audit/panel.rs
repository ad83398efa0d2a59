//! The accepted solutions, which together vouch for an answer. Where they differ, that is the
//! finding `accepted-disagree`.

use std::path::PathBuf;
use std::sync::Arc;

use super::supply::Draw;
use super::{Audit, Context, Finding, Kind, Run};
use crate::check::CaseData;
use crate::compile::{BuildFailure, Program};
use crate::engine::{PreparedProblem, Produced, Unanswered, Worker};
use crate::model::{CaseResult, Data, Error, Result, SelectedProblem, Solution, Verdict};

pub struct Panel<'a> {
    /// Those that pass every case.
    pub members: Vec<Member<'a>>,
    pub reference_name: String,
    pub reference_path: PathBuf,
    reference: Arc<Program>,
}

pub struct Member<'a> {
    pub solution: &'a Solution,
    pub program: Arc<Program>,
    /// Of its runs on the cases.
    pub slowest: Option<Run>,
}

/// A new input, with the reference's answer.
#[derive(Clone)]
pub struct Example {
    pub input: Data,
    pub answer: Data,
    /// What makes the input again. `None` once it has been shrunk.
    pub draw: Option<Draw>,
}

impl Example {
    pub fn case<'c>(&'c self, context: &'c Context) -> CaseData<'c> {
        CaseData {
            answer: &self.answer,
            ..context.prepared.new_case(&self.input)
        }
    }

    pub fn input_bytes(&self, context: &Context) -> Result<Vec<u8>> {
        self.case(context).bytes(&self.input)
    }

    pub fn size(&self) -> u64 {
        self.input.size() + self.answer.size()
    }
}

impl Member<'_> {
    /// The cases that it must pass.
    pub fn own_cases<'c>(&self, context: &Context, cases: &[CaseData<'c>]) -> Vec<CaseData<'c>> {
        let is_own = |case: &&CaseData| context.problem.counts_for(self.solution, case.name);
        cases.iter().filter(is_own).copied().collect()
    }

    /// Notes its slowest run, and gives its first failure.
    fn judge_on(&mut self, context: &Context, cases: &[CaseData]) -> Result<Option<CaseResult>> {
        context.status("judging", &self.solution.name);
        let cases = self.own_cases(context, cases);
        let results = context.engine.map(&cases, |worker, case| {
            context.prepared.judge(worker, &self.program, *case)
        })?;
        let slowest = results
            .iter()
            .max_by(|one, other| one.cpu_ms.total_cmp(&other.cpu_ms));
        self.slowest = slowest.map(|result| Run::of(self.solution, &self.program, result));
        Ok(results
            .into_iter()
            .find(|result| result.verdict != Verdict::Accepted))
    }
}

impl<'a> Panel<'a> {
    pub fn assemble(
        context: &Context,
        selected: &'a SelectedProblem,
        cases: &[CaseData],
        audit: &mut Audit,
    ) -> Result<Self> {
        let (engine, problem) = (context.engine, context.problem);
        let own = &selected.problem.solutions;
        let from_elsewhere = selected
            .solutions()
            .iter()
            .filter(|it| own.iter().all(|own| own.source != it.source));
        let accepted: Vec<_> = own
            .iter()
            .chain(from_elsewhere)
            .filter(|it| it.is_trusted())
            .collect();
        let built = engine.map(&accepted, |_, solution| {
            engine.build_solution(problem, solution)
        })?;

        let mut members = Vec::new();
        for (solution, built) in accepted.into_iter().zip(built) {
            let name = &solution.name;
            let failure = match built {
                Ok(program) => {
                    let mut member = Member {
                        solution,
                        program,
                        slowest: None,
                    };
                    let Some(result) = member.judge_on(context, cases)? else {
                        members.push(member);
                        continue;
                    };
                    format!("gets {} on {}", result.verdict, result.name)
                }
                Err(BuildFailure::CompileError(_)) => "does not compile".to_owned(),
                Err(BuildFailure::NoToolchain(reason)) => {
                    audit.notes.push(format!("{name} was left out: {reason}"));
                    continue;
                }
            };
            let message = format!("{name} is declared accepted, but {failure}");
            let fix = format!("`judge {}` shows why", solution.target);
            audit
                .findings
                .push(Finding::new(Kind::AcceptedDisagree, message, fix));
        }

        let named = problem.reference.as_ref().filter(|named| {
            // A reference that is an accepted solution must have proved itself like the others.
            let is_named = |solution: &Solution| solution.source.path == named.path;
            !own.iter().any(|it| it.is_trusted() && is_named(it))
                || members.iter().any(|it| is_named(it.solution))
        });
        let (source, reference) = match (named, members.first()) {
            (Some(named), Some(_)) => (named, engine.build_reference(problem, named)?),
            (None, Some(first)) => (&first.solution.source, first.program.clone()),
            (_, None) => {
                let cause = format!(
                    "no accepted solution of {} passes its cases here",
                    problem.name
                );
                return Err(Error::new(
                    cause,
                    "an audit needs one; `judge` shows what fails",
                ));
            }
        };
        Ok(Self {
            reference_name: source.file_name(),
            reference_path: source.path.clone(),
            members,
            reference,
        })
    }

    /// An interactor that has no checker needs no answer.
    pub fn answer(
        &self,
        prepared: &PreparedProblem,
        worker: &mut Worker,
        case: CaseData,
    ) -> Result<Produced<Unanswered>> {
        let tools = &prepared.problem.tools;
        if tools.interactor.is_some() && tools.checkers.is_empty() {
            return Ok(Ok(Vec::new()));
        }
        prepared.answer(worker, &self.reference, case)
    }

    /// `None` if the input is invalid. The inner error says how the reference failed.
    pub fn example(
        &self,
        prepared: &PreparedProblem,
        worker: &mut Worker,
        input: &[u8],
        draw: Option<Draw>,
    ) -> Result<Option<Result<Example, Unanswered>>> {
        let input = Data::bytes(input);
        if prepared
            .validate(worker, prepared.new_case(&input))?
            .is_some()
        {
            return Ok(None);
        }
        let answer = self.answer(prepared, worker, prepared.new_case(&input))?;
        Ok(Some(answer.map(|answer| Example {
            input,
            answer: Data::bytes(answer),
            draw,
        })))
    }

    /// The example, if real starts show that the input is valid and leave its answer in no doubt.
    pub fn vouch_for(
        &self,
        context: &Context,
        worker: &mut Worker,
        input: &[u8],
        draw: Option<Draw>,
    ) -> Result<Option<Example>> {
        let Some(Ok(example)) = self.example(&context.confirming, worker, input, draw)? else {
            return Ok(None);
        };
        for member in &self.members {
            let result =
                context
                    .confirming
                    .judge(worker, &member.program, example.case(context))?;
            if casts_doubt(result.verdict) {
                return Ok(None);
            }
        }
        Ok(Some(example))
    }
}

/// Whether an accepted solution's verdict questions an input or its answer. Running out of time or
/// memory only shows that the solution is too costly.
pub fn casts_doubt(verdict: Verdict) -> bool {
    !matches!(
        verdict,
        Verdict::Accepted | Verdict::TimeLimit | Verdict::MemoryLimit
    )
}
