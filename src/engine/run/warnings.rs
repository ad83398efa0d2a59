//! Why a solution's verdict may not hold elsewhere. Each warning follows the solution's name.

use super::reuse::Flake;
use crate::model::{CaseResult, Doubt};

/// An accepted solution that uses more than this share of its time gets a warning.
const CLOSE_TO_THE_LIMIT: f64 = 0.8;

pub fn slowness(cases: &[CaseResult], limit_ms: f64) -> Option<String> {
    let slowest = (cases.iter()).max_by(|one, other| one.cpu_ms.total_cmp(&other.cpu_ms))?;
    (slowest.cpu_ms > limit_ms * CLOSE_TO_THE_LIMIT).then(|| {
        format!(
            "used {:.0}% of the time limit on {}, so it may get TLE on another run or machine",
            100.0 * slowest.cpu_ms / limit_ms,
            slowest.name,
        )
    })
}

pub fn flakiness(Flake { case, verdicts }: &Flake) -> String {
    let [first, second] = verdicts;
    format!(
        "is flaky: the same build got {first} and then {second} on {case}, so its results are not \
         reused; look for randomness, uninitialized memory, or a time or size near the limit"
    )
}

/// One warning for each kind of doubt, on the first case that raised it.
pub fn doubts(cases: &[CaseResult]) -> impl Iterator<Item = String> {
    let describe = |doubt| {
        let case = &cases.iter().find(|case| case.doubt == Some(doubt))?.name;
        Some(match doubt {
            Doubt::Crowded => format!(
                "ran past the time limit by the clock on {case}, while other programs took its \
                 CPU; it may get TLE on a quiet machine, so that result is not cached"
            ),
            Doubt::InexactInteger => format!(
                "passed {case} with an integer that differs from the answer's, within the float \
                 tolerance; if integers must be exact, give --exact-integers, or set \
                 `exact_integers = true` under [compare] (`false` ends this warning)"
            ),
        })
    };
    [Doubt::Crowded, Doubt::InexactInteger]
        .into_iter()
        .filter_map(describe)
}
