//! `judge stress`: a solution against the reference on generated inputs, until one fails.

mod oracle;
mod search;
mod tester;
mod warnings;

use std::time::{Duration, Instant};

use self::oracle::ShrinkOracle;
use self::search::Search;
pub use self::tester::Failure;
use self::tester::Tester;
use super::inputs::{Inputs, domain};
use super::shrink::{InputFormat, Oracle, shrink};
use super::typed::InputStyle;
use crate::compile::BuildFailure;
use crate::engine::{Engine, PreparedProblem, Purpose};
use crate::model::{Error, Problem, Result, Solution, Source};

const USUAL_MAX_SIZE: u64 = 1000;
/// A brute force may take this many times the time limit.
const REFERENCE_ALLOWANCE: u32 = 10;
/// The sizes of the inputs from which the shape of plain text is learned.
const EXAMPLE_SIZES: [u64; 4] = [5, 8, 13, 21];

pub struct StressOptions<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    pub reference: Option<&'a Source>,
    /// The seed of the first round; each later round has the next.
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
pub fn run(engine: &Engine, options: &StressOptions) -> Result<Stress> {
    let problem = options.problem;
    let prepared = &engine.prepare(problem, Purpose::Judging)?;
    let inputs = Inputs::of(engine, prepared)?;
    let inputs = &inputs.for_stress(&mut engine.worker(), options.max_size);
    let stated = || domain(problem)?.largest_size();
    let search = Search {
        tester: &build_tester(engine, options, prepared)?,
        inputs,
        options,
        max_size: options.max_size.or_else(stated).unwrap_or(USUAL_MAX_SIZE),
    };
    let start = Instant::now();
    let result = search.run(engine)?;
    let time = start.elapsed();
    if result.found.is_none() {
        warnings::check_rejections(engine, &search, &result)?;
        warnings::check_variety(engine, inputs, &result);
    }
    let found = result.found.map(|(round, failure)| {
        let original = (*failure).clone();
        let (smallest, is_fully_shrunk) = shrink_failure(engine, &search, *failure);
        warnings::check_repeatable(engine, search.tester, &smallest);
        Finding {
            seed: round.seed,
            size: round.size,
            original,
            smallest,
            is_fully_shrunk,
        }
    });
    Ok(Stress {
        runs: result.rounds,
        skipped: result.skipped,
        largest_size: result.largest_size,
        time,
        is_validated: search.tester.prepared.can_validate(),
        found,
    })
}

fn build_tester<'a>(
    engine: &Engine,
    options: &StressOptions,
    prepared: &PreparedProblem<'a>,
) -> Result<Tester<'a>> {
    let (problem, source) = (options.problem, &options.solution.source);
    let reference = options
        .reference
        .map(|source| engine.build_reference(problem, source));
    let reference = reference.transpose()?;
    let built = engine.build_solution(problem, options.solution)?;
    let solution = built.map_err(|failure| match failure {
        BuildFailure::CompileError(message) => {
            let cause = format!("it does not compile:\n{message}");
            Error::at(&source.path, cause, "fix it, then try again")
        }
        BuildFailure::NoToolchain(reason) => {
            Error::at(&source.path, "it cannot be built here", reason)
        }
    })?;
    Ok(Tester {
        solution,
        prepared: prepared
            .clone()
            .for_search()
            .with_reference_time(prepared.limits().time * REFERENCE_ALLOWANCE),
        reference,
    })
}

/// Gives the smallest failure found, and whether shrinking ended before its time ran out.
fn shrink_failure(engine: &Engine, search: &Search, failure: Failure) -> (Failure, bool) {
    let (options, input) = (search.options, failure.input.clone());
    let examples;
    let format = match domain(options.problem) {
        Some(domain) => InputFormat::Typed(domain),
        None => {
            let mut worker = engine.worker();
            let made = (options.seed..=u64::MAX)
                .zip(EXAMPLE_SIZES)
                .map(|(seed, size)| {
                    let size = size.min(search.max_size);
                    search
                        .inputs
                        .make(&mut worker, seed, size, InputStyle::Stress)
                });
            examples = made.flatten().collect::<Vec<_>>();
            InputFormat::Plain(&examples)
        }
    };
    let mut oracle = ShrinkOracle::new(engine, search.tester.clone(), failure, options.shrink_time);
    shrink(
        &input,
        format,
        search.tester.prepared.can_validate(),
        &mut oracle,
    );
    if let Some(error @ Error::Fault(_)) = &oracle.error {
        engine.warn(&format!("shrinking stopped: {error}"));
    }
    let is_finished = !oracle.should_stop();
    (oracle.best, is_finished)
}
