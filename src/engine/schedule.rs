//! Sharing builds and cases among the workers. Builds go first, being the longest waits; a
//! solution's cases join the queue as soon as it is built.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};

use super::entry::{Contest, Entry};
use super::{Engine, Worker};
use crate::model::{Error, Event, Observer, ProblemResult, Result, Solution, SolutionResult};
use crate::store::locked;

/// A solution, and the place for its result.
struct Seat<'a> {
    contest: &'a Contest<'a>,
    solution: &'a Solution,
    result: OnceLock<SolutionResult>,
}

enum Task<'a> {
    Build(&'a Seat<'a>),
    Run(&'a Seat<'a>, Arc<Entry<'a>>, usize),
}

struct Queue<'a> {
    state: Mutex<State<'a>>,
    changed: Condvar,
}

struct State<'a> {
    tasks: VecDeque<Task<'a>>,
    /// Builds not yet finished, each of which may add tasks.
    builds: usize,
    failure: Option<Error>,
}

impl<'a> Queue<'a> {
    fn next(&self) -> Option<Task<'a>> {
        let must_wait = |state: &mut State| {
            state.tasks.is_empty() && state.builds > 0 && state.failure.is_none()
        };
        let waited = self.changed.wait_while(locked(&self.state), must_wait);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        if state.failure.is_some() {
            None
        } else {
            state.tasks.pop_front()
        }
    }

    fn update(&self, change: impl FnOnce(&mut State<'a>)) {
        change(&mut locked(&self.state));
        self.changed.notify_all();
    }
}

impl Engine<'_> {
    pub(super) fn schedule(
        &self,
        contests: &[Contest],
        observer: Observer,
    ) -> Result<Vec<ProblemResult>> {
        let seats = contests.iter().flat_map(|contest| {
            let solutions = contest.problem.solutions.iter();
            solutions.map(move |solution| Seat {
                contest,
                solution,
                result: OnceLock::new(),
            })
        });
        let seats: Vec<_> = seats.collect();
        let queue = Queue {
            state: Mutex::new(State {
                tasks: seats.iter().map(Task::Build).collect(),
                builds: seats.len(),
                failure: None,
            }),
            changed: Condvar::new(),
        };
        let runs = seats
            .iter()
            .map(|seat| seat.contest.problem.cases.len())
            .sum();
        self.on_workers(runs, |worker| {
            while let Some(task) = queue.next() {
                if let Err(error) = self
                    .cancel()
                    .check()
                    .and_then(|()| perform(task, worker, &queue, observer))
                {
                    queue.update(|state| _ = state.failure.get_or_insert(error));
                }
            }
        });
        if let Some(error) = locked(&queue.state).failure.take() {
            return Err(error);
        }
        drop(queue);
        let mut results = seats
            .into_iter()
            .filter_map(|seat| seat.result.into_inner());
        let result = |contest: &Contest| {
            contest.result(
                results
                    .by_ref()
                    .take(contest.problem.solutions.len())
                    .collect(),
            )
        };
        Ok(contests.iter().map(result).collect())
    }
}

fn perform<'a>(
    task: Task<'a>,
    worker: &mut Worker,
    queue: &Queue<'a>,
    observer: Observer,
) -> Result<()> {
    let conclude = |seat: &Seat, result: SolutionResult| {
        let problem = seat.contest.problem;
        let unrun = problem.cases.len() - result.cases.len();
        observer(Event::SolutionJudged {
            problem: &problem.name,
            result: &result,
            unrun,
        });
        let _ = seat.result.set(result);
    };
    match task {
        Task::Build(seat) => {
            let mut runs = Vec::new();
            match Entry::build(worker.engine, seat.contest, seat.solution)?.map(Arc::new) {
                Ok(entry) => runs.extend(
                    entry
                        .running_order()
                        .into_iter()
                        .map(|case| Task::Run(seat, entry.clone(), case)),
                ),
                Err(result) => conclude(seat, result),
            }
            queue.update(|state| {
                state.tasks.extend(runs);
                state.builds -= 1;
            });
        }
        Task::Run(seat, entry, case) => {
            let (problem, solution) = (&seat.contest.problem.name, &seat.solution.name);
            if entry.run(worker, case, |result| {
                observer(Event::CaseJudged {
                    problem,
                    solution,
                    result,
                })
            })? {
                conclude(seat, entry.finish(worker)?);
            }
        }
    }
    Ok(())
}
