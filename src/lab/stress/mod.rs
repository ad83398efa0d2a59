//! `judge stress`: a solution against the reference on generated inputs, until one fails.

mod doubts;
mod duel;
mod race;
mod search;
mod witness;

use std::time::{Duration, Instant};

use self::duel::Duel;
pub use self::duel::Failure;
use self::search::Search;
use self::witness::Witness;
use super::inputs::{Inputs, domain};
use super::shrink::{Format, Oracle, shrink};
use super::typed::Aim;
use crate::compile::BuildFailure;
use crate::engine::{Conditions, Engine, Purpose};
use crate::model::{Error, Problem, Result, Solution, Source};

const USUAL_MAX_SIZE: u64 = 1000;
/// A brute force may take this many times the time limit.
const REFERENCE_ALLOWANCE: u32 = 10;
/// The sizes of the inputs from which the shape of plain text is learned.
const EXAMPLE_SIZES: [u64; 4] = [5, 8, 13, 21];

pub struct Plan<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    pub reference: Option<&'a Source>,
    /// That of the first round; each later round has the next.
    pub seed: u64,
    pub runs: Option<u64>,
    pub time: Option<Duration>,
    pub max_size: Option<u64>,
    pub shrink_time: Duration,
}

pub struct Stress {
    pub runs: u64,
    /// The runs whose input the validator rejected.
    pub skipped: u64,
    /// Slow programs may get through few rounds, and so only small sizes.
    pub largest_size: u64,
    /// Of the search, without builds and shrinking.
    pub time: Duration,
    pub is_validated: bool,
    pub found: Option<Finding>,
}

pub struct Finding {
    pub seed: u64,
    pub size: u64,
    /// On the input as it was generated.
    pub original: Failure,
    pub smallest: Failure,
    /// False if shrinking ran out of time, or was interrupted.
    pub is_fully_shrunk: bool,
}

/// After Ctrl-C, gives what it has so far.
pub fn run(engine: &Engine, plan: &Plan) -> Result<Stress> {
    let problem = plan.problem;
    let conditions = &engine.conditions(std::slice::from_ref(problem), Purpose::Judging)?[0];
    let inputs = Inputs::of(engine, problem, conditions)?;
    let inputs = &inputs.for_stress(&mut engine.worker(), plan.max_size);
    let stated = || domain(problem)?.largest_size();
    let search = Search {
        duel: &prepare(engine, plan, conditions)?,
        inputs,
        plan,
        max_size: plan.max_size.or_else(stated).unwrap_or(USUAL_MAX_SIZE),
    };
    let start = Instant::now();
    let searched = search.run(engine)?;
    let time = start.elapsed();
    if searched.found.is_none() {
        doubts::mind_rejections(engine, &search, &searched)?;
        doubts::mind_repeats(engine, inputs, &searched);
    }
    let found = searched.found.map(|(round, failure)| {
        let original = (*failure).clone();
        let (smallest, is_fully_shrunk) = minimise(engine, &search, *failure);
        doubts::mind_chance(engine, search.duel, &smallest);
        Finding {
            seed: round.seed,
            size: round.size,
            original,
            smallest,
            is_fully_shrunk,
        }
    });
    Ok(Stress {
        runs: searched.rounds,
        skipped: searched.skipped,
        largest_size: searched.largest_size,
        time,
        is_validated: search.duel.validates(),
        found,
    })
}

fn prepare(engine: &Engine, plan: &Plan, conditions: &Conditions) -> Result<Duel> {
    let (problem, source) = (plan.problem, &plan.solution.source);
    let mut lenient = conditions.generous();
    lenient.limits.time = (lenient.limits.time).min(conditions.limits.time * REFERENCE_ALLOWANCE);
    let reference = plan.reference.map(|it| engine.build_reference(problem, it));
    let reference = reference.transpose()?.map(|program| (program, lenient));
    let built = engine.build_solution(problem, source, engine.settings.debug)?;
    let solution = built.map_err(|unbuilt| match unbuilt {
        BuildFailure::CompileError(message) => {
            let cause = format!("it does not compile:\n{message}");
            Error::at(&source.path, cause, "fix it, then try again")
        }
        BuildFailure::NoToolchain(reason) => {
            Error::at(&source.path, "it cannot be built here", reason)
        }
    })?;
    Ok(Duel {
        solution,
        conditions: conditions.clone(),
        reference,
    })
}

/// Also says whether it came to its natural end.
fn minimise(engine: &Engine, search: &Search, failure: Failure) -> (Failure, bool) {
    let (plan, input) = (search.plan, failure.input.clone());
    let examples;
    let format = match domain(plan.problem) {
        Some(domain) => Format::Typed(domain),
        None => {
            let mut worker = engine.worker();
            let made = (plan.seed..=u64::MAX)
                .zip(EXAMPLE_SIZES)
                .map(|(seed, size)| {
                    let size = size.min(search.max_size);
                    search.inputs.make(&mut worker, seed, size, Aim::Break)
                });
            examples = made.flatten().collect::<Vec<_>>();
            Format::Plain(&examples)
        }
    };
    let mut witness = Witness::new(engine, search.duel.clone(), failure, plan.shrink_time);
    shrink(&input, format, search.duel.validates(), &mut witness);
    if let Some(error @ Error::Fault(_)) = &witness.error {
        engine.warn(&format!("shrinking stopped: {error}"));
    }
    let is_finished = !witness.is_spent();
    (witness.best, is_finished)
}
