//! Sharing builds and cases among the workers. Builds go first, being the longest waits; a
//! solution's cases join the queue as soon as it is built.

use std::sync::{Arc, OnceLock};

use super::ProblemRun;
use super::solution::{Progress, SolutionRun};
use crate::engine::queue::TaskQueue;
use crate::engine::{Engine, Worker};
use crate::model::{Error, Event, Observer, ProblemResult, Result, Solution, SolutionResult};

/// A solution, and the place for its result.
struct ResultSlot<'a> {
    problem: &'a ProblemRun<'a>,
    solution: &'a Solution,
    result: OnceLock<SolutionResult>,
    /// What stopped the problem, such as a case that cannot be read. Its slots share this.
    error: &'a OnceLock<Error>,
}

enum Task<'a> {
    Build(&'a ResultSlot<'a>),
    /// With the index of the case.
    Judge(&'a ResultSlot<'a>, Arc<SolutionRun<'a>>, usize),
}

impl Engine<'_> {
    pub(super) fn schedule(
        &self,
        problems: &[ProblemRun],
        observer: Observer,
    ) -> Result<Vec<Result<ProblemResult>>> {
        let errors = vec![OnceLock::new(); problems.len()];
        let slots = problems.iter().zip(&errors).flat_map(|(problem, error)| {
            let solutions = problem.solutions.iter();
            solutions.map(move |solution| ResultSlot {
                problem,
                solution,
                result: OnceLock::new(),
                error,
            })
        });
        let slots: Vec<_> = slots.collect();
        let queue = TaskQueue::new(slots.iter().map(Task::Build));
        let runs = slots.iter().map(|slot| slot.problem.cases.len()).sum();
        let endings = self.on_workers(runs, |worker| {
            queue.work(|task| {
                self.cancel().check()?;
                let (Task::Build(slot) | Task::Judge(slot, ..)) = task;
                if slot.error.get().is_none() {
                    match task.perform(worker, observer) {
                        Err(error @ Error::Fault(_)) => _ = slot.error.set(error),
                        other => return other,
                    }
                }
                Ok(Vec::new())
            })
        });
        endings.into_iter().collect::<Result<()>>()?;
        drop(queue);
        let mut results = slots.into_iter().map(|slot| slot.result.into_inner());
        let result = |(problem, error): (&ProblemRun, &OnceLock<Error>)| {
            let own = results.by_ref().take(problem.solutions.len());
            let result = problem.result(own.flatten().collect());
            error.get().cloned().map_or(Ok(result), Err)
        };
        Ok(problems.iter().zip(&errors).map(result).collect())
    }
}

impl Task<'_> {
    /// Gives the tasks that follow from this one.
    fn perform(self, worker: &mut Worker, observer: Observer) -> Result<Vec<Self>> {
        match self {
            Self::Build(slot) => {
                match SolutionRun::build(worker.engine, slot.problem, slot.solution)? {
                    Ok(run) => {
                        let (cases, run) = (run.case_order().into_iter(), Arc::new(run));
                        return Ok(cases
                            .map(|case| Self::Judge(slot, run.clone(), case))
                            .collect());
                    }
                    Err(result) => slot.fill(result, observer),
                }
            }
            Self::Judge(slot, run, case) => {
                if run.judge_case(worker, case, observer)? == Progress::Complete {
                    slot.fill(run.finish(worker)?, observer);
                }
            }
        }
        Ok(Vec::new())
    }
}

impl ResultSlot<'_> {
    fn fill(&self, result: SolutionResult, observer: Observer) {
        observer(Event::SolutionJudged {
            problem: &self.problem.prepared.problem.name,
            result: &result,
            unrun: self.problem.cases.len() - result.cases.len(),
        });
        let _ = self.result.set(result);
    }
}
