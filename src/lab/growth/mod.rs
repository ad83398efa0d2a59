//! `judge growth`: how each solution's time and memory grow with the size of its input.

mod claim;
mod fit;
mod measure;
#[cfg(test)]
mod tests;

use std::time::Duration;

use serde::Serialize;

pub use self::claim::Claim;
pub use self::fit::{Class, Fit};
use self::fit::{MEMORY, TIME};
use self::measure::{Sampler, Series};
use super::inputs::{InputSource, Inputs};
use crate::compile::BuildFailure;
use crate::engine::{Engine, PreparedProblem, Purpose};
use crate::model::{Error, Limits, MIB, Problem, Result, SelectedProblem, Solution};

/// A table must be seen to grow for a while, whatever the problem allows.
const LEAST_MEMORY: u64 = 512 * MIB;

#[derive(Debug, Clone, Copy)]
pub struct GrowthOptions {
    /// For each solution, roughly.
    pub budget: Duration,
    pub seed: u64,
    pub max_size: u64,
}

/// Serialised, this is an item of the JSON report, so fields are only ever added.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Growth {
    pub problem: String,
    pub name: String,
    pub time: Trend,
    pub memory: Trend,
    /// The largest size within both limits; none if neither cost is seen to grow.
    pub largest_n: Option<u64>,
    /// Whether the problem does not allow the largest input that was used.
    pub past_bounds: bool,
    pub time_limit_ms: f64,
    pub memory_limit_kib: u64,
    /// Why it was not measured, or not further.
    pub message: Option<String>,
    /// By rising size.
    pub points: Vec<Point>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Trend {
    #[serde(flatten)]
    pub fit: Fit,
    /// What the solution's opening comment says.
    pub claim: Option<Claim>,
}

/// The least of several runs on one input, with the cost of starting up.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Point {
    pub n: u64,
    pub cpu_ms: f64,
    pub memory_kib: u64,
}

/// Measures one run at a time, so that none disturbs another. After Ctrl-C, gives the solutions
/// that were finished.
pub fn run(
    engine: &Engine,
    problems: &[SelectedProblem],
    options: GrowthOptions,
) -> Result<Vec<Growth>> {
    let prepared = problems
        .iter()
        .map(|selected| engine.prepare(&selected.problem, Purpose::Judging));
    let prepared: Vec<_> = prepared.collect::<Result<_>>()?;
    // One problem that nothing makes inputs for does not keep the others from being measured.
    let has_inputs = |prepared: &PreparedProblem| {
        InputSource::usual(prepared.problem).is_some_and(|source| source != InputSource::Lines)
    };
    let any_has_inputs = prepared.iter().any(has_inputs);
    let inputs = prepared.iter().map(|prepared| {
        let is_tried = has_inputs(prepared) || !any_has_inputs;
        let source = (!has_inputs(prepared)).then_some(InputSource::Generator);
        is_tried
            .then(|| Inputs::of(engine, prepared, source, None)?.for_growth())
            .transpose()
    });
    let inputs: Vec<_> = inputs.collect::<Result<_>>()?;
    let mut all = Vec::new();
    for ((selected, prepared), inputs) in problems.iter().zip(&prepared).zip(&inputs) {
        let (problem, solutions, limits) =
            (prepared.problem, selected.solutions(), prepared.limits());
        let Some(inputs) = inputs else {
            let series =
                || Series::none("its problem has no generator, no signature and no description");
            all.extend(
                solutions
                    .iter()
                    .map(|solution| describe(problem, limits, solution, series())),
            );
            continue;
        };
        let prepared = &with_measuring_limits(prepared, options);
        let built = engine.map(solutions, |_, solution| {
            engine.build_solution(problem, solution)
        })?;
        for (solution, built) in solutions.iter().zip(built) {
            let series = match &built {
                Ok(program) => Sampler {
                    name: &solution.name,
                    program,
                    prepared,
                    inputs,
                    options,
                }
                .run(&mut engine.worker()),
                Err(BuildFailure::NoToolchain(reason)) => Ok(Series::none(reason)),
                Err(BuildFailure::CompileError(_)) => Ok(Series::none("it does not compile")),
            };
            match series {
                Err(Error::Interrupted) if !all.is_empty() => return Ok(all),
                series => all.push(describe(problem, limits, solution, series?)),
            }
        }
    }
    Ok(all)
}

/// A measured run is limited by the budget, and not by the problem's limits.
fn with_measuring_limits<'a>(
    prepared: &PreparedProblem<'a>,
    options: GrowthOptions,
) -> PreparedProblem<'a> {
    let limits = Limits {
        time: (options.budget / 3).max(Duration::from_secs(1)),
        memory: prepared.limits().memory.max(LEAST_MEMORY),
        ..prepared.generous_limits()
    };
    prepared.clone().with_limits(limits).with_real_starts()
}

fn describe(problem: &Problem, limits: Limits, solution: &Solution, series: Series) -> Growth {
    let points = series.points;
    let (times, memories) = (TIME.series(&points), MEMORY.series(&points));
    let memory = MEMORY.fit(&memories, 0.0);
    let time = TIME.fit(&times, memory.exponent.unwrap_or(0.0));
    let (time_limit_ms, memory_limit_kib) = (limits.time.as_secs_f64() * 1e3, limits.memory / 1024);
    let reaches = [
        TIME.largest_size_within(&time, &times, time_limit_ms),
        MEMORY.largest_size_within(&memory, &memories, memory_limit_kib as f64),
    ];
    let claims = claim::of(&solution.source);
    let trend = |fit: Fit, claim: Option<String>| Trend {
        claim: claim.map(|text| Claim::new(text, &fit)),
        fit,
    };
    Growth {
        problem: problem.name.clone(),
        name: solution.name.clone(),
        time: trend(time, claims.time),
        memory: trend(memory, claims.memory),
        largest_n: reaches.into_iter().flatten().min(),
        past_bounds: series.is_invalid,
        time_limit_ms,
        memory_limit_kib,
        message: series.message,
        points,
    }
}
