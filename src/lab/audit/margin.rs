//! The time limit, between the slowest accepted run and the fastest solution that is too slow. Too
//! near either, it is the finding `thin-margin`.

use std::cmp::Reverse;

use super::panel::Panel;
use super::{Context, Finding, Kind, Run, Timing};
use crate::check::CaseData;
use crate::model::{Limits, Result, Solution, Verdict};

/// A limit should be this many times the slowest accepted run, and a slow solution should need that
/// many times the limit. These are the defaults of Kattis's 2025-09 format.
const ACCEPTED_MARGIN: f64 = 2.0;
const TOO_SLOW_MARGIN: f64 = 1.5;
/// A slow solution is stopped at this many times the limit.
const MEASURED_UP_TO: u32 = 3;

pub fn measure(context: &Context, panel: &Panel, cases: &[CaseData]) -> Result<Option<Timing>> {
    let runs = panel
        .members
        .iter()
        .filter_map(|member| member.slowest.as_ref());
    let Some(slowest_accepted) = runs
        .max_by(|one, other| one.cpu_ms.total_cmp(&other.cpu_ms))
        .cloned()
    else {
        return Ok(None);
    };
    let must_time_out = |solution: &&Solution| {
        solution
            .expectation
            .rules
            .iter()
            .any(|rule| rule.required == [Verdict::TimeLimit])
    };
    let too_slow: Vec<_> = context
        .problem
        .solutions
        .iter()
        .filter(must_time_out)
        .collect();
    let mut cases = cases.to_vec();
    cases.sort_by_cached_key(|case| Reverse(case.input.size()));
    let measured = context.engine.map(&too_slow, |worker, solution| {
        let Ok(program) = context.engine.build_solution(context.problem, solution)? else {
            return Ok(None);
        };
        context.status("timing", &solution.name);
        let limits = context.confirming.limits();
        let patient = context.confirming.clone().with_limits(Limits {
            time: limits.time * MEASURED_UP_TO,
            ..limits
        });
        let mut slowest: Option<Run> = None;
        for case in &cases {
            let run = Run::of(solution, &program, &patient.judge(worker, &program, *case)?);
            let was_stopped = run.was_stopped;
            slowest = slowest.filter(|it| it.cpu_ms >= run.cpu_ms).or(Some(run));
            if was_stopped {
                break;
            }
        }
        Ok(slowest)
    })?;
    let fastest_too_slow = measured
        .into_iter()
        .flatten()
        .min_by(|one, other| one.cpu_ms.total_cmp(&other.cpu_ms));
    Ok(Some(Timing {
        limit_ms: context.prepared.limits().time.as_secs_f64() * 1e3,
        suggested_ms: suggest(
            slowest_accepted.cpu_ms,
            fastest_too_slow.as_ref().map(|it| it.cpu_ms),
        ),
        slowest_accepted,
        fastest_too_slow,
    }))
}

pub fn finding(timing: &Timing) -> Option<Finding> {
    let share = |run: &Run| {
        format!(
            "{} takes {:.0}% of the time limit on {}",
            run.solution,
            100.0 * run.cpu_ms / timing.limit_ms,
            run.case
        )
    };
    let accepted =
        Some(&timing.slowest_accepted).filter(|it| it.cpu_ms * ACCEPTED_MARGIN > timing.limit_ms);
    let too_slow = timing
        .fastest_too_slow
        .as_ref()
        .filter(|it| !it.was_stopped && it.cpu_ms < timing.limit_ms * TOO_SLOW_MARGIN);
    let parts = accepted
        .map(share)
        .into_iter()
        .chain(too_slow.map(|it| share(it) + ", and no more on any case"));
    let message = Vec::from_iter(parts).join("; ");
    let fix = match timing.suggested_ms {
        Some(limit) => format!("set time_limit = \"{}s\"", limit / 1e3),
        None => {
            "no limit separates them safely: add larger cases, or speed up the accepted solution"
                .to_owned()
        }
    };
    (!message.is_empty()).then(|| Finding::new(Kind::ThinMargin, message, fix))
}

/// The roundest limit that keeps both margins: whole seconds if possible, else halves or tenths.
fn suggest(accepted_ms: f64, too_slow_ms: Option<f64>) -> Option<f64> {
    let lowest = (accepted_ms * ACCEPTED_MARGIN).max(1.0);
    let highest = too_slow_ms.map_or(f64::INFINITY, |time| time / TOO_SLOW_MARGIN);
    let mut limits = [1000.0, 500.0, 100.0]
        .into_iter()
        .map(|step| (lowest / step).ceil() * step);
    limits.find(|limit| *limit <= highest)
}

#[cfg(test)]
mod tests {
    use super::suggest;

    #[test]
    fn the_suggestion_is_round_and_keeps_both_margins() {
        assert_eq!(suggest(3.0, None), Some(1000.0));
        assert_eq!(suggest(700.0, Some(6000.0)), Some(2000.0));
        assert_eq!(suggest(120.0, Some(600.0)), Some(300.0));
        assert_eq!(suggest(400.0, Some(1000.0)), None);
    }
}
