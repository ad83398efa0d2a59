//! A time limit that a package leaves to be derived from its own accepted solutions.

use std::collections::HashMap;
use std::time::Duration;

use super::entry::Contest;
use super::{Conditions, Engine};
use crate::model::{Case, CaseResult, Error, Event, Problem, Result, Solution, Verdict};

/// Results of the measuring runs that hold under the derived limit too, by solution and case.
#[derive(Default)]
pub struct Measured(HashMap<String, HashMap<String, CaseResult>>);

impl Measured {
    pub fn get(&self, solution: &Solution, case: &Case) -> Option<&CaseResult> {
        self.0.get(&solution.name)?.get(&case.name)
    }
}

impl Engine<'_> {
    /// Sets the limit in `conditions`. A selection of solutions or cases does not change it.
    pub(super) fn derive_time_limit(
        &self,
        problem: &Problem,
        conditions: &mut Conditions,
    ) -> Result<Measured> {
        let Some(rule) = problem.derived_time else {
            return Ok(Measured::default());
        };
        self.tell(Event::Preparing {
            problem: &problem.name,
        });
        let solutions = problem.solutions.iter().chain(&problem.other_solutions);
        let mut whole = Problem {
            solutions: solutions
                .filter(|solution| solution.sets_time_limit)
                .cloned()
                .collect(),
            cases: [&problem.cases[..], &problem.other_cases].concat(),
            ..problem.clone()
        };
        if !problem.other_cases.is_empty() {
            self.prepare_cases(&mut whole, conditions)?;
        }
        let mut lenient = conditions.clone();
        lenient.limits.time = conditions.tool_quota.cpu;
        let results = self.schedule(
            &[Contest::new(&whole, &lenient, &Measured::default())],
            &|_| (),
        )?;

        let solutions = results.into_iter().flat_map(|result| result.solutions);
        let by_name = |cases: Vec<CaseResult>| {
            let ended = cases
                .into_iter()
                .filter(|case| !matches!(case.verdict, Verdict::TimeLimit | Verdict::Skipped));
            ended
                .map(|case| (case.name.clone(), case))
                .collect::<HashMap<_, _>>()
        };
        let measured: HashMap<_, _> = solutions
            .map(|solution| (solution.name, by_name(solution.cases)))
            .collect();
        let times = measured
            .values()
            .flat_map(HashMap::values)
            .map(|case| case.cpu_ms);
        let slowest = times.max_by(f64::total_cmp).ok_or_else(|| {
            let cause = format!(
                "{}: its time limit follows from its accepted solutions, and none could be run",
                problem.name
            );
            Error::new(
                cause,
                "give a limit with --time-limit, or install their toolchain",
            )
        })?;
        let wanted = Duration::from_secs_f64(slowest / 1000.0 * rule.factor.max(1.0));
        let steps = wanted.div_duration_f64(rule.resolution).ceil().max(1.0);
        conditions.limits.time = rule.resolution.mul_f64(steps);
        Ok(Measured(measured))
    }
}
