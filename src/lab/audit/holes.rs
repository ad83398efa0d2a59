//! Turns a lead into a hole: the mutant's own source passes every case, and fails a valid input
//! when it is really started.

use std::sync::Arc;
use std::time::Duration;

use super::Hole;
use super::mutants::{Build, Mutants, State, TimedCase};
use super::new_cases::LARGEST_FILE;
use super::panel::Example;
use super::search::{Lead, Search};
use crate::compile::Program;
use crate::engine::Worker;
use crate::model::{CaseResult, Limits, Result, Verdict};

/// A mutant that barely misses the time limit might meet it on the next run.
const TIME_MARGIN: f64 = 1.5;

pub struct Confirmed {
    pub hole: Hole,
    pub example: Example,
    pub program: Arc<Program>,
    /// How long the mutant was given in the search.
    pub time_limit: Duration,
}

pub struct Confirmer<'a> {
    pub search: &'a Search<'a>,
}

impl Confirmer<'_> {
    pub fn settle(&self, mutants: &mut Mutants, leads: &[Lead]) -> Result<()> {
        let context = self.search.context;
        if !leads.is_empty() {
            context.status("confirming holes in", &mutants.member.solution.name);
        }
        let outcomes =
            context.engine.map(
                leads,
                |worker, lead| Ok(self.confirm(worker, mutants, lead)),
            );
        // Those that were confirmed before an interrupt are kept.
        let mut outcome = Ok(());
        for (lead, state) in leads.iter().zip(outcomes?) {
            match state {
                Ok(state) => mutants.states[lead.mutant] = state,
                Err(error) => outcome = Err(error),
            }
        }
        outcome
    }

    fn confirm(&self, worker: &mut Worker, mutants: &Mutants, lead: &Lead) -> Result<State> {
        let context = self.search.context;
        let Some(program) = mutants.build_own(context, lead.mutant)? else {
            return Ok(State::Uncounted);
        };
        let own = Build::Own(program.clone());
        let verdict = own.judge(context, worker, None, lead.timed)?.verdict;
        if verdict == Verdict::Accepted {
            return Ok(State::Alive(own));
        }
        for case in mutants.member.own_cases(context, self.search.cases) {
            if context.confirming.judge(worker, &program, case)?.verdict != Verdict::Accepted {
                return Ok(State::Caught);
            }
        }
        let shrunk = self
            .shrink(worker, &own, lead, verdict)?
            .map(|input| (input, None));
        let original = (lead.example.input_bytes(context)?, lead.example.draw);
        for (input, draw) in shrunk.into_iter().chain([original]) {
            let Some(example) = self.search.panel.vouch_for(context, worker, &input, draw)? else {
                continue;
            };
            // A large case is kept as the line that generates it, which a shrunk one has not.
            if draw.is_none() && example.size() > LARGEST_FILE {
                continue;
            }
            if let Some(result) = self.real_failure(worker, mutants, &program, &example)? {
                let mutant = &mutants.mutation.mutants[lead.mutant];
                let hole = Hole {
                    slip: mutant.slip,
                    line: mutant.line,
                    span: mutant.changes[0].span.clone(),
                    now: mutant.changes[0].text.clone(),
                    places: mutant.changes.len(),
                    input,
                    result,
                    closed_by: None,
                };
                let time_limit = lead.timed.time_limit;
                return Ok(State::Hole(Box::new(Confirmed {
                    hole,
                    example,
                    program,
                    time_limit,
                })));
            }
        }
        // One that is only slow may yet be too slow on a larger input.
        let may_grow = lead
            .example
            .draw
            .is_some_and(|it| it.size < self.search.supply.largest_size());
        Ok(match verdict {
            Verdict::TimeLimit if may_grow => State::Alive(own),
            _ => State::GivenUp,
        })
    }

    fn shrink(
        &self,
        worker: &mut Worker,
        mutant: &Build,
        lead: &Lead,
        verdict: Verdict,
    ) -> Result<Option<Vec<u8>>> {
        let Search {
            context,
            supply,
            panel,
            ..
        } = *self.search;
        // Each smaller input that still hangs would cost the whole wait.
        if verdict == Verdict::TimeLimit {
            return Ok(None);
        }
        supply.shrink(&lead.example.input_bytes(context)?, |input| {
            let Some(Ok(example)) = panel.example(&context.searching, worker, input, None)? else {
                return Ok(false);
            };
            let timed = TimedCase {
                case: example.case(context),
                time_limit: lead.timed.time_limit,
            };
            Ok(mutant.judge(context, worker, None, timed)?.verdict == verdict)
        })
    }

    /// The mutant's result, if the original passes `example` and the mutant reliably fails it.
    fn real_failure(
        &self,
        worker: &mut Worker,
        mutants: &Mutants,
        mutant: &Arc<Program>,
        example: &Example,
    ) -> Result<Option<CaseResult>> {
        let (context, case) = (self.search.context, example.case(self.search.context));
        let original = context
            .confirming
            .judge(worker, &mutants.member.program, case)?;
        let limits = context.confirming.limits();
        let lenient = Limits {
            time: limits.time.mul_f64(TIME_MARGIN),
            ..limits
        };
        let lenient = context.confirming.clone().with_limits(lenient);
        if original.verdict != Verdict::Accepted {
            return Ok(None);
        }
        let result = lenient.judge(worker, mutant, case)?;
        Ok(match result.verdict {
            Verdict::Accepted | Verdict::JudgeError => None,
            Verdict::TimeLimit => Some(CaseResult {
                message: None,
                ..result
            }),
            // A mutant that reads stray memory may fail only now and then.
            verdict => (lenient.judge(worker, mutant, case)?.verdict == verdict).then_some(result),
        })
    }
}
