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
use self::measure::{Climb, Series};
use super::inputs::{Inputs, domain};
use crate::compile::BuildFailure;
use crate::engine::{Conditions, Engine, Purpose};
use crate::model::{Error, Limits, MIB, Problem, Result, Solution};

/// A table must be seen to grow for a while, whatever the problem allows.
const LEAST_MEMORY: u64 = 512 * MIB;

#[derive(Debug, Clone, Copy)]
pub struct Plan {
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
pub fn run(engine: &Engine, problems: &[Problem], plan: Plan) -> Result<Vec<Growth>> {
    let mut all = Vec::new();
    let conditions = engine.conditions(problems, Purpose::Judging)?;
    // One problem that nothing makes inputs for does not keep the others from being measured.
    let has_any = problems.iter().any(Inputs::exist_for);
    let inputs = problems
        .iter()
        .zip(&conditions)
        .map(|(problem, conditions)| {
            let is_tried = Inputs::exist_for(problem) || !has_any;
            (is_tried.then(|| Inputs::of(engine, problem, conditions))).transpose()
        });
    let inputs: Vec<_> = inputs.collect::<Result<_>>()?;
    for ((problem, conditions), inputs) in problems.iter().zip(&conditions).zip(&inputs) {
        let Some(inputs) = inputs else {
            let series = || Series::none("its problem has no generator and no signature");
            let solutions = problem.solutions.iter();
            all.extend(solutions.map(|it| describe(problem, conditions.limits, it, series())));
            continue;
        };
        let built = engine.map(&problem.solutions, |_, solution| match &solution.skip {
            Some(reason) => Ok(Err(BuildFailure::NoToolchain(reason.clone()))),
            None => engine.build_solution(problem, &solution.source, engine.settings.debug),
        })?;
        for (solution, built) in problem.solutions.iter().zip(built) {
            let series = match &built {
                Ok(program) => Climb {
                    name: &solution.name,
                    program,
                    conditions: &roomy(conditions, plan),
                    inputs,
                    plan,
                }
                .run(&mut engine.worker()),
                Err(BuildFailure::NoToolchain(reason)) => Ok(Series::none(reason)),
                Err(BuildFailure::CompileError(_)) => Ok(Series::none("it does not compile")),
            };
            match series {
                Err(Error::Interrupted) if !all.is_empty() => return Ok(all),
                series => all.push(describe(problem, conditions.limits, solution, series?)),
            }
        }
    }
    Ok(all)
}

/// The budget limits a run, and not the problem.
fn roomy(conditions: &Conditions, plan: Plan) -> Conditions {
    let mut roomy = conditions.generous();
    roomy.limits.time = (plan.budget / 3).max(Duration::from_secs(1));
    roomy.limits.memory = conditions.limits.memory.max(LEAST_MEMORY);
    roomy.limits.output = roomy.limits.output.max(conditions.limits.output);
    roomy.starts_anew = true;
    roomy
}

fn describe(problem: &Problem, limits: Limits, solution: &Solution, series: Series) -> Growth {
    let points = series.points;
    let (times, memories) = (TIME.series(&points), MEMORY.series(&points));
    let memory = MEMORY.fit(&memories, 0.0);
    let time = TIME.fit(&times, memory.exponent.unwrap_or(0.0));
    let (time_limit_ms, memory_limit_kib) = (limits.time.as_secs_f64() * 1e3, limits.memory / 1024);
    let reaches = [
        TIME.reach(&time, &times, time_limit_ms),
        MEMORY.reach(&memory, &memories, memory_limit_kib as f64),
    ];
    let bound = domain(problem).and_then(|domain| domain.largest_size());
    let is_over = bound
        .zip(points.last())
        .is_some_and(|(most, it)| it.n > most);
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
        past_bounds: is_over || series.is_invalid,
        time_limit_ms,
        memory_limit_kib,
        message: series.message,
        points,
    }
}
