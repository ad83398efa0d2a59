//! From the results of cases to a solution's verdict and score, and whether it declared them.

mod declarations;
mod score;
#[cfg(test)]
mod tests;

use self::score::Scores;
use crate::model::{CaseResult, GroupResult, Problem, Solution, Verdict};

#[derive(Debug, Clone, PartialEq)]
pub struct Grade {
    pub verdict: Verdict,
    pub as_expected: bool,
    /// Known only when every case that counts was judged.
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    /// The groups that hold cases, where all of those were judged.
    pub groups: Vec<GroupResult>,
    /// Why it is not as expected.
    pub message: Option<String>,
}

/// Grades `cases`, which are in case order, and marks the unexpected ones.  On a partial
/// selection of the cases, a declared failure need not show.
pub fn grade(
    problem: &Problem,
    solution: &Solution,
    cases: &mut [CaseResult],
    is_partial: bool,
) -> Grade {
    let scores = Scores::of(problem, cases);
    let expectation = &solution.expectation;
    for case in cases.iter_mut() {
        case.advisory = !problem.counts_for(solution, &case.name);
        case.unexpected = case.verdict != Verdict::Skipped
            && !problem.permits(solution, &case.name, case.verdict);
    }
    let cases = &*cases;
    let counts = |case: &&CaseResult| !case.advisory || case.unexpected;
    let counted: Vec<_> = cases.iter().filter(counts).collect();
    let failure = first_failure(counted.iter().map(|case| case.verdict));
    let unexpected = || cases.iter().filter(|case| case.unexpected);
    let judge_error = unexpected().find(|case| case.verdict == Verdict::JudgeError);
    let (verdict, message) = if let Some(case) = judge_error.or(unexpected().next()) {
        (failure, Some(declarations::forbidden(expectation, case)))
    } else if let Some(excess) = scores.excess() {
        (Verdict::JudgeError, Some(excess))
    } else if let Some(gap) = not_run(cases) {
        (Verdict::Skipped, Some(gap))
    } else {
        let unmet = declarations::unmet(expectation, &counted, &scores, is_partial);
        (failure, unmet)
    };
    Grade {
        verdict,
        as_expected: message.is_none(),
        score: scores.total().map(|total| total.score),
        max_score: scores.total().and_then(|total| total.max),
        groups: scores.results(),
        message,
    }
}

fn first_failure(mut verdicts: impl Iterator<Item = Verdict>) -> Verdict {
    let failure = verdicts.find(|verdict| !matches!(verdict, Verdict::Accepted | Verdict::Skipped));
    failure.unwrap_or(Verdict::Accepted)
}

fn not_run(cases: &[CaseResult]) -> Option<String> {
    let skipped = cases.iter().filter(|case| case.verdict == Verdict::Skipped);
    match (skipped.count(), cases.len()) {
        (skipped, all) if skipped == all => Some("no case was run".to_owned()),
        (0, _) => None,
        (skipped, all) => Some(format!("cut short: {} of {all} cases ran", all - skipped)),
    }
}
